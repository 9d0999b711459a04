"""Writes the tables of docs/console.md from the declarations: python -m tests.console_doc"""

import tempfile
from itertools import groupby
from pathlib import Path

import main
from tests.rig import Rig

PAGE = main.ROOT / "docs" / "console.md"
MARK = "<!-- The rest of this page is written by `python -m tests.console_doc`. -->\n"


def _row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _values(cvar):
    return " ".join(cvar.choices) or ("{:.9g} to {:.9g}".format(*cvar.range) if cvar.range else "")


def page(shell):
    lines = [
        "",
        "## Commands",
        "",
        _row("Command", "Module", "Kind", "What it does"),
        "|---" * 4 + "|",
    ]
    for _, registered in sorted(
        shell.commands.by_name.items(), key=lambda it: (it[0].lstrip("+-"), it[0])
    ):
        each = registered.command
        kind = each.kind.value + ", cheat" * each.cheat
        lines.append(
            _row(f"`{f'{each.name} {each.usage}'.strip()}`", registered.owner, kind, each.help)
        )
    cvars = [each.cvar for each in shell.cvars.visible_to(1) if each.declared]
    lines += ["", "## Cvars"]
    cvars.sort(key=lambda cvar: (cvar.group, cvar.name.lower()))
    for group, members in groupby(cvars, key=lambda cvar: cvar.group):
        lines += [
            "",
            f"### {group}",
            "",
            _row("Cvar", "Default", "Values", "Flags", "What it is"),
            "|---" * 5 + "|",
        ]
        for cvar in members:
            default = f"`{cvar.default}`" if cvar.default else ""
            lines.append(
                _row(
                    f"`{cvar.name}`",
                    default,
                    _values(cvar),
                    " ".join(cvar.flags.names()),
                    cvar.help,
                )
            )
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        PAGE.write_text(page(Rig(Path(home)).shell), "utf-8", newline="\n")
