"""What an upgrade must declare, so that every client can be sent its card."""

import re

from engine.api import UserError
from game.match import Upgrade
from game.shared.modes.survival import FINISH, PLAY_ON

MAX_UPGRADES = 56  # so that all of their cards fit in one configstring
MAX_LENGTHS = {"family": 12, "title": 20, "help": 90}  # characters


def add_upgrade(table: dict[str, type[Upgrade]], kind: type[Upgrade]) -> None:
    """Add an upgrade to a registry's table. Raises UserError for one that could not be shown."""
    name = getattr(kind, "name", "")
    if not re.fullmatch("[a-z0-9_]{1,16}", name):
        raise UserError(f"the upgrade {kind.__name__} needs a name of up to 16 of a-z, 0-9 and _")
    for field, most in MAX_LENGTHS.items():
        if not re.fullmatch(rf'[^\\";|\r\n]{{0,{most}}}', getattr(kind, field, "|")):
            limits = f'up to {most} characters, with no \\ " ; or |'
            raise UserError(f"the upgrade {name} needs a {field} of {limits}")
    if name in (*table, FINISH, PLAY_ON):
        raise UserError(f"the upgrade {name} clashes with another of that name")
    if len(table) >= MAX_UPGRADES:
        raise UserError(f"there is no room for the upgrade {name}: there are {MAX_UPGRADES}")
    table[name] = kind
