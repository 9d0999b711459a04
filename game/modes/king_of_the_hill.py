"""King of the hill: a point for each second alone on the hill, which moves every so often."""

import math
from collections import Counter

from engine.api import TICK_RATE, Vec, ticks
from game.mod import (
    Attack,
    Avatar,
    Duty,
    GameEntity,
    GameRegistry,
    Match,
    Mission,
    Mode,
    Player,
    open_places,
)
from game.shared.modes import KING_OF_THE_HILL
from game.shared.modes.hill import HILL, RADIUS, HillUpdate

STAY = ticks(20)  # in each place
STRIDE = 650  # units: about how far it moves


class Hill(GameEntity):
    type = HILL

    def __init__(self, match: Match) -> None:
        self._places = open_places(match.world, RADIUS)
        middle = match.world.level.size / 2
        self._first = min(self._places, key=lambda place: math.dist(place, middle))
        super().__init__(match, self._first)
        self._moves = match.tick + STAY
        self.players: list[Player] = []  # who is on it

    def send(self, viewer: int | None) -> HillUpdate:
        king = self.players[0].slot if len(self.players) == 1 else None
        return HillUpdate(self.origin, self._moves, king, contested=len(self.players) > 1)

    def think(self) -> None:
        match = self.match
        if match.tick >= self._moves:
            self._places.sort(key=lambda place: abs(math.dist(place, self.origin) - STRIDE))
            self._go_to(match.random.choice(self._places[: len(self._places) // 4 + 1]))
        near = (each for each in match.avatars() if math.dist(each.origin, self.origin) < RADIUS)
        if (players := [each.player for each in near]) != self.players:
            self.players = players
            self.changed()

    def reset(self) -> None:
        self._go_to(self._first)

    def _go_to(self, place: Vec) -> None:
        self.origin, self._moves = place, self.match.tick + STAY
        self.changed()


class KingOfTheHill(Mode):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._held: Counter[Player] = Counter()  # ticks as king
        self.hill = Hill(match)
        self.hill.spawn()

    def think(self) -> None:
        if len(self.hill.players) == 1 and self.match.scoring:
            (king,) = self.hill.players
            self._held[king] += 1
            if self._held[king] % TICK_RATE == 0:
                self.award(king, 1)

    def killed(self, victim: Player, attack: Attack) -> None:
        """Frags score nothing."""

    def mission(self, avatar: Avatar, duty: Duty) -> Mission:
        return Mission(self.hill.origin, RADIUS / 2, urgent=True, detour=0.15)


def register(registry: GameRegistry) -> None:
    registry.entity_type(HILL)
    registry.mode(KING_OF_THE_HILL, KingOfTheHill)
