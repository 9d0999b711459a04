"""The fighters that a player can be. They differ only in their looks."""

from functools import lru_cache
from typing import NamedTuple

from game.shared.opponents import OPPONENTS


class Fighter(NamedTuple):
    name: str
    has_crest: bool = True

    @property
    def key(self) -> str:
        """Its value of the cvar `fighter`."""
        return self.name.lower()

    @property
    def portrait(self) -> str:
        """The sprite of its head and shoulders."""
        return f"face_{self.key}"

    @property
    def crest(self) -> str:
        """The sprite that is drawn over its body in the arena; "" if there is none."""
        return f"crest_{self.key}" if self.has_crest else ""


ACE = Fighter("Ace", has_crest=False)  # for anybody who has not said otherwise
SOL = Fighter("Sol")
ROBOT = Fighter("Bot", has_crest=False)  # every bot that is no named opponent
FIGHTERS = (
    ACE,
    *map(Fighter, ("Fennec", "Lancer", "Axel", "Nori", "Bones")),
    *(Fighter(each.name) for each in OPPONENTS),
    SOL,
)


@lru_cache(maxsize=64)  # ui reads the players in every frame
def parse_fighter(text: str) -> Fighter | None:
    """Read the cvar `fighter`: a name, or its number from 1. None if it is neither."""
    found = (it for number, it in enumerate(FIGHTERS, 1) if text.lower() in (it.key, str(number)))
    return next(found, None)
