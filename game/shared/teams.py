"""Teams, and the colours that players choose."""

import math
import re
from enum import StrEnum
from functools import lru_cache

from engine.api import Colour, MapObject, UserError


class Team(StrEnum):
    """The side that a player is on. In a mode with no teams, all who play are FREE."""

    FREE = "free"
    RED = "red"
    BLUE = "blue"
    SPECTATOR = "spectator"

    @property
    def opponent(self) -> "Team":
        """Blue for red, and red for blue."""
        return {Team.RED: Team.BLUE, Team.BLUE: Team.RED}[self]


SIDES = (Team.RED, Team.BLUE)  # in the order of the flag status, and of the scores
TEAM_COLOURS: dict[Team, Colour] = {Team.RED: (255, 84, 72), Team.BLUE: (72, 156, 255)}

# The first four, which the seats start with, differ the most for colour-blind players too.
PLAYER_COLOURS: dict[str, Colour] = {
    "orange": (242, 112, 0),
    "cyan": (91, 249, 249),
    "green": (106, 192, 134),
    "pink": (235, 72, 221),
    "yellow": (255, 240, 100),
    "violet": (214, 170, 255),
    "red": (255, 84, 72),
    "blue": (72, 156, 255),
}
# The shape that goes with each of those colours, so that nothing depends on colour alone.
MARKINGS = ("triangle", "square", "cross", "star", "diamond", "hourglass", "wedge", "hexagon")


def team_of(placed: MapObject) -> Team:
    """A map object's `team`; FREE if it has none."""
    name = placed.properties.get("team", "").strip().lower() or Team.FREE
    if name not in (*SIDES, Team.FREE):
        raise UserError(f'has the team "{name}", which is neither red nor blue')
    return Team(name)


@lru_cache(maxsize=256)
def marking_of(colour: Colour) -> str:
    """The sprite of a colour's marking. A custom colour has that of the nearest named one."""
    distances = (math.dist(colour, each) for each in PLAYER_COLOURS.values())
    return f"marking_{min(zip(distances, MARKINGS, strict=True))[1]}"


def parse_colour(text: str) -> Colour | None:
    """Read the cvar `color`: a name, its number from 1, or #rrggbb. None if it is none of those."""
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        red, green, blue = bytes.fromhex(text[1:])
        return red, green, blue
    numbered = {str(number): each for number, each in enumerate(PLAYER_COLOURS.values(), 1)}
    return (PLAYER_COLOURS | numbered).get(text.lower())
