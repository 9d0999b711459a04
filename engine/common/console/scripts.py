"""Reading a config file into statements."""

import re
from pathlib import Path
from typing import NamedTuple

from engine.common.console.language import LINE_BREAK, Statement, open_comment, parse
from engine.common.errors import UserError
from engine.common.log import Log

MAX_CONFIG = 16 * 1024 * 1024  # bytes
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


class ConfigText(NamedTuple):
    text: str
    statements: list[Statement]
    undecodable: list[str]  # lines that are not UTF-8, in a form that writes back byte for byte


def read_config(path: Path, name: str, log: Log) -> ConfigText:
    with path.open("rb") as file:
        data = file.read(MAX_CONFIG + 1)
    if len(data) > MAX_CONFIG:
        raise UserError(f"{name} is refused: a config may have at most 16 MiB")
    text = data.decode("utf-8-sig", "surrogateescape")
    lines = LINE_BREAK.split(text)
    bad = {number: line for number, line in enumerate(lines, 1) if _NOT_TEXT.search(line)}
    for number in bad:
        log.error(f"{name}:{number}: this line is not UTF-8; save the file as UTF-8")
    if number := open_comment(text):
        log.warn(f"{name}:{number}: this /* is never closed, so the rest of the file is ignored")
    # If a line's bad bytes are only in its comment, its command still runs.
    statements = [
        each
        for each in parse(text)
        if each.line not in bad
        or not ("\0" in bad[each.line] or _NOT_TEXT.search("".join(each.args)))
    ]
    ran = {each.line for each in statements}
    return ConfigText(text, statements, [bad[number] for number in bad if number not in ran])
