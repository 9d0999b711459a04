"""What every client is told of a survival run: its seed, its upgrades, and who has taken which."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from engine.api import (
    Colour,
    Cvar,
    CvarFlag,
    Image,
    Media,
    Stat,
    UserError,
    decode_info,
    encode_info,
    leading_number,
)

WINNING_WAVE = 15
DAILY = "daily"  # as a seed, it stands for the date
MAX_SEED = 16  # characters
FINISH, PLAY_ON = "finish", "play_on"  # these are offered as upgrades are, once the run is won

CS_RUN, CS_UPGRADES = 300, 301
CS_BUILDS = 304  # one for each slot: the names of the upgrades that they have taken, in order
OFFERS = Stat("offers", 60, str, length=80)  # the names of those on offer, with spaces between

Strings = Callable[[int], str]  # a host's `configstring` method


def check_seed(text: str) -> None:
    if not re.fullmatch(f"[A-Za-z0-9_-]{{0,{MAX_SEED}}}", text):
        raise UserError(f'a seed is up to {MAX_SEED} letters, digits, - and _, not "{text[:40]}"')


# fmt: off
SEED = Cvar(
    "g_survivalSeed", "", CvarFlag.NONE, "match",
    "Decides the next survival run's waves and offers. Empty is a new one; daily is today's.",
    on_change=check_seed)
# fmt: on


def todays_seed() -> str:
    """The date in UTC, so that it is the same all over the world."""
    return f"{datetime.now(UTC):%Y-%m-%d}"


class RunState(NamedTuple):
    """At CS_RUN."""

    seed: str = ""
    choosing: int = 0  # how many players have yet to choose from an offer
    deadline: int = 0  # the tick at which the first on offer is taken for them
    began: int = 0  # the tick at which this wave began
    newcomer: int = -1  # the DroneKind that this wave is the first to have, or its boss
    won: int = 0  # 1 once the winning wave has been cleared

    def write(self) -> str:
        return " ".join(map(str, self))


def read_run(strings: Strings) -> RunState:
    seed, *numbers = strings(CS_RUN).split()[: len(RunState._fields)] or [""]
    return RunState(seed, *(int(leading_number(each)) for each in numbers))


# fmt: off
FAMILY_COLOURS = MappingProxyType({
    "Rockets": (255, 150, 60), "Nails": (255, 226, 90), "Dash": (96, 220, 255),
    "Kills": (255, 96, 120), "Gear": (130, 240, 150), "Victory": (255, 214, 90),
})
# fmt: on
OTHER_COLOUR = (214, 170, 255)


class Card(NamedTuple):
    """What a player is shown of an upgrade. The server sends it, so only that needs a mod."""

    name: str
    family: str
    title: str
    help: str

    @property
    def colour(self) -> Colour:
        return FAMILY_COLOURS.get(self.family, OTHER_COLOUR)

    def icon(self, media: Media) -> Image:
        """A star, for the upgrade of a mod that this client lacks."""
        try:
            return media.image(f"upgrade_{self.name}")
        except UserError:
            return media.image("upgrade_other")


ENDINGS = (
    Card(FINISH, "Victory", "Finish", "End the run here, as a win."),
    Card(PLAY_ON, "Victory", "Play on", "The waves go on growing. Your win stands."),
)


def write_cards(cards: Iterable[Card]) -> str:
    return encode_info({name: "|".join(rest) for name, *rest in cards})


def read_card(strings: Strings, name: str) -> Card:
    return _parse_cards(strings(CS_UPGRADES)).get(name) or Card(name, "", name, "")


@lru_cache(maxsize=2)
def _parse_cards(text: str) -> Mapping[str, Card]:
    fields = ((name, *f"{rest}||".split("|")[:3]) for name, rest in decode_info(text).items())
    return MappingProxyType({each[0]: Card(*each) for each in fields})


def read_build(strings: Strings, slot: int) -> list[str]:
    return strings(CS_BUILDS + slot).split()
