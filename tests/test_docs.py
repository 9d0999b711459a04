import re

import main
from tests.console_doc import PAGE, page


def test_the_console_page_lists_what_is_declared(rig):
    assert PAGE.read_text("utf-8") == page(rig.shell), "run: python -m tests.console_doc"


def test_every_link_in_the_docs_leads_somewhere():
    for doc in (main.ROOT / "README.md", *(main.ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#:]+)[#)]", doc.read_text("utf-8")):
            assert (doc.parent / target).exists(), f"{doc.name}: {target}"
