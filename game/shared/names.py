"""What a player may be called."""

from engine.api import UserError, one_line, uncoloured
from game.shared.modes import MAX_NAME, MAX_ROSTER

_RESERVED = '";\\'  # a name travels in info strings
_MAX_STORED = 3 * MAX_NAME  # with its colour codes


def check_name(name: str) -> None:
    if any(each in name for each in _RESERVED):
        raise UserError('a name cannot hold ", ; or \\')
    if len(name) > _MAX_STORED:
        raise UserError(f"a name cannot have more than {_MAX_STORED} characters")


def clean_name(name: str) -> str:
    """What the server makes of a name, whatever a client sent."""
    kept = "".join(each for each in one_line(name[:_MAX_STORED]) if each not in _RESERVED)
    name = " ".join(kept.split())
    while len(uncoloured(name)) > MAX_NAME:
        name = name[:-1]
    return name.strip() if uncoloured(name).strip() else "Player"


def plain(name: str) -> str:
    """The form in which two names are the same."""
    return uncoloured(name).casefold()


def read_roster(text: str) -> list[str]:
    return [clean_name(name) for name in text.split(",") if name.strip()]


def check_roster(text: str) -> None:
    for name in text.split(","):
        check_name(name)
    names = read_roster(text)
    if len(names) == 1 or len(names) > MAX_ROSTER or len(set(map(plain, names))) < len(names):
        raise UserError(f"g_roster takes 2 to {MAX_ROSTER} different names, with commas between")
