"""TAB completion of commands, cvars and their arguments."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.common.console.binds import KEY_NAMES
from engine.common.console.language import parse, quote
from engine.common.console.shell import Shell
from engine.common.world import MapLibrary


class Completion(NamedTuple):
    text: str  # the line, extended by the prefix that all the candidates share
    candidates: list[str]


def complete(shell: Shell, text: str) -> Completion:
    """Complete the last word of `text`."""
    start = max(text.rfind(each) for each in ' ;"') + 1
    if start == 0 and text[:1] in ("/", "\\"):
        start = 1
    head, word = text[:start], text[start:]
    # "_" takes the word's place, so that the last statement is always the one being typed.
    statements = list(parse(head.lstrip("/\\") + "_"))
    before = statements[-1].args[:-1] if statements else ()
    options = _options(shell, before)
    found = sorted({each for each in options if each.lower().startswith(word.lower())})
    if len(found) == 1:
        return Completion(f"{head}{found[0] if head.endswith(chr(34)) else quote(found)} ", found)
    columns = zip(*(each.lower() for each in found), strict=False)
    shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, columns)))
    return Completion(head + found[0][:shared] if found else text, found)


def _options(shell: Shell, before: Sequence[str]) -> Iterable[str]:
    """Every word that could follow the arguments `before`."""
    if not before:
        return shell.names()
    if variable := shell.cvars.find(before[0]):
        return variable.cvar.choices if len(before) == 1 else ()
    registered = shell.commands.find(before[0])
    usage = [word.strip("[]") for word in registered.command.usage.split()] if registered else []
    if "COMMAND..." in usage[: len(before)]:
        return _options(shell, before[usage.index("COMMAND...") + 1 :])
    match usage[len(before) - 1] if len(before) <= len(usage) else "":
        case "COMMAND":
            return shell.names()
        case "CVAR":
            return [each.name for each in shell.cvars]
        case "KEY":
            return KEY_NAMES
        case "MAP":
            return MapLibrary(shell.files).names()
        case "CONFIG":
            return shell.files.names("", ".cfg")
        case word if names := shell.completers.get(word.removesuffix("...")):
            return names()
        case word:
            return word.split("|") if "|" in word else ()
