"""Reading a config file into statements."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from engine.common.console.language import LINE_BREAK, Statement, open_comment, parse
from engine.common.errors import UserError
from engine.common.log import Log

MAX_CONFIG = 16 * 1024 * 1024  # bytes
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def read_config(path: Path) -> str:
    """A config's text. Bytes that are not UTF-8 are kept, in a form that can be written back."""
    with path.open("rb") as file:
        data = file.read(MAX_CONFIG + 1)
    if len(data) > MAX_CONFIG:
        raise UserError(f"{path.name} is refused: a config may have at most 16 MiB")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UserError(f"{path.name} is refused: it is UTF-16, and must be saved as UTF-8")
    return data.decode("utf-8-sig", "surrogateescape")


def parse_config(text: str, name: str, log: Log) -> Iterator[Statement]:
    """The statements of a config that are fit to run. `log` is told what is left out, and why."""
    lines = LINE_BREAK.split(text) if _NOT_TEXT.search(text) else ()
    bad = {number: line for number, line in enumerate(lines, 1) if _NOT_TEXT.search(line)}
    for number in bad:
        log.error(f"{name}:{number}: this line is not UTF-8; save the file as UTF-8")
    if number := open_comment(text):
        log.warn(f"{name}:{number}: this /* is never closed, so the rest of the file is ignored")
    for each in parse(text):
        # If a line's bad bytes are only in its comment, its command still runs.
        line = bad.get(each.line)
        if not line or not ("\0" in line or _NOT_TEXT.search("".join(each.args))):
            yield each
