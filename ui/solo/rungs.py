"""The ladder's rungs, the medals that they give, and the fighters that those unlock."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import NamedTuple

from game.shared import modes
from game.shared.catalogue import Gametype
from game.shared.fighters import FIGHTERS, SOL, Fighter
from game.shared.opponents import BRICK, CINDER, MAGPIE, PIP, PRISM, SKITTER, VESPER, Opponent
from game.shared.teams import Team


class Medal(IntEnum):
    NONE = 0
    BRONZE = 1  # for a win
    SILVER = 2  # for a win with few deaths
    GOLD = 3  # for one that is quick as well


class Rung(NamedTuple):
    key: str  # its name in the saved progress, which must never change
    title: str
    star: Opponent  # whose portrait stands for it
    mode: Gametype
    map: str
    limit: int  # the mode's first
    enemies: Mapping[Opponent, int]  # each one's skill
    deaths: int  # the most for silver
    seconds: int  # the most for gold
    mutator: str = ""
    allies: Mapping[Opponent, int] = {}

    @property
    def number(self) -> int:
        """Its place on the ladder, from 1."""
        return RUNGS.index(self) + 1

    @property
    def fighter(self) -> Fighter:
        """Its star's."""
        return Fighter(self.star.name)

    @property
    def sides(self) -> tuple[Team, Team]:
        """The team of the player and the allies, and that of the enemies."""
        return (Team.RED, Team.BLUE) if self.mode.teams else (Team.FREE, Team.FREE)

    def medal(self, deaths: int, seconds: float) -> Medal:
        """What a win earns."""
        if deaths > self.deaths:
            return Medal.BRONZE
        return Medal.GOLD if seconds <= self.seconds else Medal.SILVER


# fmt: off
RUNGS = (
    Rung("first_day", "First day", PIP, modes.FREE_FOR_ALL, "atrium", 3,
         {PIP: 1}, deaths=1, seconds=30),
    Rung("crowd", "Three's a crowd", BRICK, modes.FREE_FOR_ALL, "conduit", 6,
         {PIP: 1, BRICK: 1}, deaths=2, seconds=40),
    Rung("high_ground", "High ground", MAGPIE, modes.KING_OF_THE_HILL, "carousel", 15,
         {PIP: 2, MAGPIE: 1}, deaths=2, seconds=45),
    Rung("colours", "Show your colours", BRICK, modes.CAPTURE_THE_FLAG, "foundry", 2,
         {BRICK: 2, CINDER: 1}, deaths=1, seconds=60, allies={PIP: 2}),
    Rung("powder_keg", "Powder keg", CINDER, modes.FREE_FOR_ALL, "powder", 8,
         {CINDER: 1, MAGPIE: 2}, deaths=3, seconds=70, mutator="vampire"),
    Rung("swarm", "The swarm", BRICK, modes.SURVIVAL, "airlock", 4,
         {}, deaths=1, seconds=210, allies={BRICK: 2}),
    Rung("one_shot", "One shot", VESPER, modes.FREE_FOR_ALL, "lattice", 8,
         {VESPER: 2, PIP: 2}, deaths=3, seconds=45, mutator="instagib"),
    Rung("echoes", "Echoes", SKITTER, modes.LAST_ONE_STANDING, "vestry", 3,
         {SKITTER: 3, CINDER: 2}, deaths=1, seconds=70, mutator="ricochet"),
    Rung("lucky_dip", "Lucky dip", MAGPIE, modes.TEAM_DEATHMATCH, "reactor", 12,
         {MAGPIE: 3, SKITTER: 3}, deaths=3, seconds=90, mutator="randomweapons",
         allies={CINDER: 3}),
    Rung("raid", "The raid", CINDER, modes.CAPTURE_THE_FLAG, "abbey", 3,
         {SKITTER: 4, MAGPIE: 3, CINDER: 3}, deaths=3, seconds=90, allies={BRICK: 3, VESPER: 3}),
    Rung("summit", "The summit", VESPER, modes.KING_OF_THE_HILL, "orangery", 20,
         {VESPER: 3, SKITTER: 4}, deaths=5, seconds=70),
    Rung("mirror", "The mirror", PRISM, modes.FREE_FOR_ALL, "atrium", 7,
         {PRISM: 5}, deaths=4, seconds=100),
)
# fmt: on


def unlocked_fighters(medal_at: Callable[[Rung], Medal]) -> list[Fighter]:
    return [it for it in FIGHTERS if all(medal_at(rung) >= least for rung, least in _price(it))]


def how_to_unlock(fighter: Fighter) -> str:
    (rung, medal), *more = _price(fighter)
    where = "every rung" if more else f"rung {rung.number}, {rung.title}"
    return f"Win {medal.name.lower()} on {where}."


def _price(fighter: Fighter) -> list[tuple[Rung, Medal]]:
    """The medals that unlock it. An opponent takes silver on the first rung that it stars in."""
    if fighter is SOL:
        return [(rung, Medal.GOLD) for rung in RUNGS]
    return [(rung, Medal.SILVER) for rung in RUNGS if rung.fighter == fighter][:1]
