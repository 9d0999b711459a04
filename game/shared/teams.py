"""Teams, and the colours that players choose."""

import re
from enum import StrEnum

from engine.api import Colour


class Team(StrEnum):
    FREE = "free"
    RED = "red"
    BLUE = "blue"
    SPECTATOR = "spectator"

    @property
    def opponent(self) -> "Team":
        return {Team.RED: Team.BLUE, Team.BLUE: Team.RED}[self]


SIDES = (Team.RED, Team.BLUE)  # in the order of the flag status, and of the scores
TEAM_COLOURS: dict[Team, Colour] = {Team.RED: (255, 84, 72), Team.BLUE: (72, 156, 255)}

PLAYER_COLOURS: dict[str, Colour] = {
    "orange": (255, 150, 50),
    "cyan": (70, 225, 240),
    "green": (110, 230, 90),
    "pink": (255, 120, 200),
    "yellow": (255, 226, 80),
    "violet": (170, 130, 255),
    "red": (255, 84, 72),
    "blue": (72, 156, 255),
}


def parse_colour(text: str) -> Colour | None:
    """Read the cvar `color`: a name, its number from 1, or #rrggbb. None if it is none of those."""
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        red, green, blue = bytes.fromhex(text[1:])
        return red, green, blue
    numbered = {str(number): each for number, each in enumerate(PLAYER_COLOURS.values(), 1)}
    return (PLAYER_COLOURS | numbered).get(text.lower())
