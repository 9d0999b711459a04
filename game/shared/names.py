"""What a player may be called."""

from engine.api import UserError, one_line, uncoloured
from game.shared.modes import MAX_NAME, MAX_ROSTER

_RESERVED = '";\\'  # these would break the info strings and config files that hold a name
_MAX_STORED = 3 * MAX_NAME  # characters, counting colour codes


def check_name(name: str) -> None:
    """Raise UserError for a name that cannot be stored. This is for names as they are typed."""
    if any(each in name for each in _RESERVED):
        raise UserError('a name cannot hold ", ; or \\')
    if len(name) > _MAX_STORED:
        raise UserError(f"a name cannot have more than {_MAX_STORED} characters")


def clean_name(name: str) -> str:
    """Turn whatever a client sent into a name that is short, safe and not empty."""
    kept = "".join(each for each in one_line(name[:_MAX_STORED]) if each not in _RESERVED)
    name = " ".join(kept.split())
    while len(uncoloured(name)) > MAX_NAME:
        name = name[:-1]
    return name.strip() if uncoloured(name).strip() else "Player"


def plain(name: str) -> str:
    """A name without its colours or case, for comparing with another."""
    return uncoloured(name).casefold()


def read_roster(text: str) -> list[str]:
    """The names in a value of `g_roster`."""
    return [clean_name(name) for name in text.split(",") if name.strip()]


def check_roster(text: str) -> None:
    """Raise UserError for a value that `g_roster` cannot take."""
    for name in text.split(","):
        check_name(name)
    names = read_roster(text)
    if len(names) == 1 or len(names) > MAX_ROSTER or len(set(map(plain, names))) < len(names):
        raise UserError(f"g_roster takes 2 to {MAX_ROSTER} different names, with commas between")
