"""What each wave holds, which follows from the seed, and how it is let into the arena."""

import math
from collections import deque
from random import Random

from engine.api import Vec, heading, ticks
from game.modes.survival.bosses import BOSSES, Boss
from game.modes.survival.drone import Drone, Horde
from game.modes.survival.drones import KINDS, Chaser, Mite

BOSS_EVERY = 5  # waves
FIRST_LENGTH, LENGTH_GROWTH, LONGEST = 30, 5, 85  # seconds over which a wave's drones arrive
FIRST_RATE, RATE_GROWTH = 1.3, 0.5  # the cost of the drones that arrive in a second
# Each wave multiplies the drones' health and damage by these, as upgrades multiply too.
TOUGHNESS_GROWTH, FEROCITY_GROWTH = 1.21, 1.09
HASTE_GROWTH = 0.03  # a share of their pace, for each wave after the first
PER_EXTRA_PLAYER = 0.6  # the share by which each player after the first strengthens a wave
FAVOURED_WEIGHT = 2  # mites, and the kind that a wave introduces, are so much likelier
MAX_DRONES = 24  # at once; the rest of a wave waits
PACK_RADIUS = 30  # units
ARRIVAL_DISTANCE = 460  # units: about how far from the nearest player a pack appears
LULL = ticks(0.5)  # the longest that the arena stays empty
STRAGGLERS = 3  # the HUD points to the last this many
LOST_TIME = ticks(20)  # a drone that finds nobody for this long leaves, and arrives again

Pack = list[type[Drone]]


def boss_of(number: int) -> type[Boss] | None:
    turn, remainder = divmod(number, BOSS_EVERY)
    return None if remainder else BOSSES[(turn - 1) % len(BOSSES)]


class Wave:
    """One wave, from its start until its last drone dies."""

    def __init__(self, horde: Horde, number: int, seed: str, places: list[Vec]) -> None:
        self._horde = horde
        self._match = horde.match
        self._places = places
        self._random = Random(f"{seed} wave {number}")
        self._kinds = [each for each in KINDS if each.first_wave <= number]
        self._first = next((each for each in KINDS if each.first_wave == number), None)
        self._rate = FIRST_RATE + RATE_GROWTH * (number - 1)
        self._length = min(LONGEST, FIRST_LENGTH + LENGTH_GROWTH * (number - 1))
        self._boss_kind = boss_of(number)
        self._boss: Drone | None = None
        self._crowd = 0.0  # how many times as strong it is as a wave for one player
        self._strength = 0  # the total cost of the packs that it has been given
        self._waiting: deque[Pack] = deque()
        self._next_pack = 0  # a tick
        self.newcomer = self._boss_kind or self._first
        horde.toughness = TOUGHNESS_GROWTH ** (number - 1)
        horde.ferocity = FEROCITY_GROWTH ** (number - 1)
        horde.haste = 1 + HASTE_GROWTH * (number - 1)
        if self._boss_kind:
            self._waiting.append([self._boss_kind])
        elif self._first:
            self._add_pack(self._first)
        self._suit_the_players()

    @property
    def drones_left(self) -> int:
        return len(self._horde.drones) + sum(map(len, self._waiting))

    def think(self) -> None:
        match, drones = self._match, self._horde.drones
        self._suit_the_players()
        for drone in list(drones):
            if self._boss and not self._boss.alive:  # its brood goes with it
                drone.destroy()
            elif match.tick - drone.engaged > LOST_TIME:
                drone.destroy()
                self._waiting.append([type(drone)])
            elif not (self._waiting or self._boss) and len(drones) <= STRAGGLERS:
                drone.mark_as_straggler()
        if self._boss and not self._boss.alive:
            self._waiting.clear()
        if not drones:
            self._next_pack = min(self._next_pack, match.tick + LULL)
        due = self._waiting and match.tick >= self._next_pack
        if due and len(drones) < MAX_DRONES and match.avatars():
            self._send(self._waiting.popleft())

    def _suit_the_players(self) -> None:
        """It grows when somebody joins, so that watching as it starts makes it no weaker."""
        crowd = 1 + PER_EXTRA_PLAYER * (len(self._match.players.playing()) - 1)
        if crowd <= self._crowd:
            return
        if boss := self._boss:
            boss.health *= crowd / self._crowd
            boss.full_health *= crowd / self._crowd
        self._crowd = crowd
        weights = [FAVOURED_WEIGHT if it in (self._first, Mite) else 1 for it in self._kinds]
        while not self._boss_kind and self._strength < self._rate * self._length * crowd:
            self._add_pack(*self._random.choices(self._kinds, weights))

    def _add_pack(self, kind: type[Chaser]) -> None:
        self._waiting.append([kind] * kind.pack)
        self._strength += kind.cost * kind.pack

    def _send(self, pack: Pack) -> None:
        match, avatars = self._match, self._match.avatars()

        def unsuitability(place: Vec) -> float:
            return abs(min(math.dist(place, it.origin) for it in avatars) - ARRIVAL_DISTANCE)

        place = min(self._random.choices(self._places, k=6), key=unsuitability)
        for index, kind in enumerate(pack):
            origin = place + heading(360 * index / len(pack), PACK_RADIUS)
            origin = place if match.collision.trace(place, origin) else origin
            drone = self._horde.add(kind, origin)
            if kind is self._boss_kind:
                self._boss = drone
                drone.health = drone.full_health = drone.health * self._crowd
        cost = sum(each.cost for each in pack)
        self._next_pack = match.tick + ticks(cost / (self._rate * self._crowd))
