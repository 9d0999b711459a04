"""What the server tells everybody when a match ends: accuracy, awards and the deciding moment."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.api import Vec, decode_info, encode_info, leading_number
from game.shared.configstrings import CS_SUMMARY, Strings

# Each award's title, and its caption, in which {} is the figure that earned it.
AWARDS = {
    "flawless": ("Flawless", "won without dying"),
    "parries": ("Return to sender", "rockets turned back: {}"),
    "streak": ("Unstoppable", "{} frags in one life"),
    "multiple": ("All at once", "{} frags in quick succession"),
    "accuracy": ("Sharpshooter", "{}% of shots hit"),
    "weapons": ("Collector", "frags with {} weapons"),
}


class Award(NamedTuple):
    kind: str  # a key of AWARDS
    slot: int
    figure: int


class Highlight(NamedTuple):
    """When and where something happened."""

    tick: int
    origin: Vec


class Summary(NamedTuple):
    accuracy: Mapping[int, int]  # percent, by slot, of each player who fired
    awards: list[Award]
    deciding: Highlight | None  # the moment to replay

    def write(self) -> str:
        info = {str(slot): str(percent) for slot, percent in self.accuracy.items()}
        info |= {kind: f"{slot} {figure}" for kind, slot, figure in self.awards}
        if self.deciding:
            tick, (x, y) = self.deciding
            info["deciding"] = f"{tick} {x:.0f} {y:.0f}"
        return encode_info(info)


def read_summary(strings: Strings) -> Summary:
    """It is empty until the match has ended."""
    accuracy, awards, deciding = {}, [], None
    for key, value in decode_info(strings(CS_SUMMARY)).items():
        match [int(leading_number(word)) for word in value.split()]:
            case [percent] if key.isdecimal():
                accuracy[int(leading_number(key))] = percent
            case [slot, figure] if key in AWARDS:
                awards.append(Award(key, slot, figure))
            case [tick, x, y] if key == "deciding":
                deciding = Highlight(tick, Vec(x, y))
    return Summary(accuracy, awards, deciding)
