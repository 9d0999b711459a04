"""The three bosses. Each repeats one pattern, which ends in a rest, when it is hurt twice as much.

A pattern is a generator that yields the ticks to wait. Below half health, a boss does more in it.
Each time that it loses a quarter of its health it is immune until it next rests, so that no build
skips the pattern.
"""

import math
from collections.abc import Iterator

from engine.api import ZERO, Vec, heading, ticks
from game.mod import Attack, Danger
from game.modes.survival.attacks import HEAVY_DAMAGE, Laser, Shell, fan
from game.modes.survival.drone import Drone, Horde
from game.modes.survival.drones import Bomber, Mite, Spitter
from game.shared.modes.drones import BOSS_RADIUS, BOSS_SEGMENTS, DroneKind

Pattern = Iterator[int]

RESTING_WEAKNESS = 2  # times the damage
WARNING = ticks(0.7)  # for which it glows before each attack
FIGHT_RANGE = 260  # units: it walks until it has a line to a player who is this near
WALK_TIME = ticks(1), ticks(6)  # the least and the most
MAX_BROOD = 10  # it calls no drones while so many are alive
KEEP_OFF = 90  # units that bots keep from it


class Boss(Drone):
    radius = BOSS_RADIUS
    arrival_time = ticks(2.5)
    knockback = 0.0
    threat = 0.7  # bots see to its brood first

    def __init__(self, horde: Horde, origin: Vec) -> None:
        super().__init__(horde, origin)
        self._pattern: Pattern = iter(())
        self._resumes = 0  # a tick
        self._floor = 1 - 1 / BOSS_SEGMENTS  # the share of its health at which it is next immune

    def pattern(self) -> Pattern:
        raise NotImplementedError

    @property
    def angry(self) -> bool:
        return self.health < self.full_health / 2

    @property
    def is_immune(self) -> bool:
        return self.health <= self._floor * self.full_health

    @property
    def danger(self) -> Danger | None:
        return None if self.exposed else Danger(self, 0, self.origin, KEEP_OFF)

    def act(self) -> None:
        self.engaged = self.match.tick
        self.mark_as_straggler()
        if self.match.tick >= self._resumes:
            if (wait := next(self._pattern, None)) is None:
                self._pattern = self.pattern()
            self._resumes = self.match.tick + (wait or 0)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        factor = RESTING_WEAKNESS if self.exposed else 1
        super().hurt(attack._replace(damage=attack.damage * factor), direction)

    # The steps that patterns are made of:

    def approach(self) -> Pattern:
        least, most = WALK_TIME
        for walked in range(most):
            if self.is_time_to_plan and (prey := self.choose_prey()):
                if walked >= least and self.has_line_to(prey, FIGHT_RANGE):
                    break
                self.angle = self.chase(prey.origin).angle_degrees
            yield 1
        self.wish = ZERO

    def aim(self) -> None:
        if prey := self.choose_prey():
            self.angle = self.bearing(prey.origin)

    def warn(self, time: int = WARNING) -> Pattern:
        self.aim()
        self.winding_up = True
        yield time
        self.winding_up = False

    def rest(self, seconds: float) -> Pattern:
        self.exposed = True
        if self.is_immune:
            self._floor -= 1 / BOSS_SEGMENTS
        yield ticks(seconds)
        self.exposed = False

    def ring(self, count: int, speed: float, degrees: float, gap: int = 0) -> None:
        """Bolts all round, less the `gap` of them that are opposite `degrees`."""
        for way in fan(degrees, count - gap, 360 / count):
            self.shoot(way, speed)

    def call(self, *kinds: type[Drone]) -> None:
        for kind, way in zip(kinds, fan(self.angle, len(kinds), 360 / len(kinds)), strict=True):
            place = self.origin + way * (self.radius + 20)
            if len(self.horde.drones) < MAX_BROOD and not self.match.collision.trace(
                self.origin, place
            ):
                self.horde.add(kind, place)


class Queen(Boss):
    """Three rings of bolts, each with a gap that moves on; then her brood; then she rests."""

    kind, cost, base_health, pace = DroneKind.QUEEN, 60, 2600, 0.4

    def pattern(self) -> Pattern:
        yield from self.approach()
        yield from self.warn()
        for ring in range(4 if self.angry else 3):
            self.ring(36, 210, self.angle + 180 + 35 * (ring + 1), gap=5)
            yield ticks(0.9)
        yield from self.warn()
        self.call(*[Mite] * 5, *[Spitter] * self.angry)
        yield ticks(1.5)
        yield from self.rest(2.5)


class Juggernaut(Boss):
    """Three charges, each along a line that it shows; then a slam; then it rests."""

    kind, cost, base_health, pace = DroneKind.JUGGERNAUT, 120, 3700, 0.5
    charge_speed, charge_time, charge_length = 780, ticks(0.6), 480
    slam_radius = 170  # units
    _aimed = 0  # the tick at which it showed its line; 0 unless it is about to charge, or charging

    @property
    def danger(self) -> Danger | None:
        return self.lane(self.charge_length, self._aimed) if self._aimed else super().danger

    def pattern(self) -> Pattern:
        yield from self.approach()
        for _ in range(3):
            yield from self._charge()
            for way in fan(self.angle + 180, 9, 24) if self.angry else ():
                self.shoot(way, 260)
            yield ticks(0.4)
        Shell(self, self.origin, self.attack(HEAVY_DAMAGE), ticks(1), self.slam_radius).spawn()
        yield ticks(1)
        self.ring(18, 260, self.angle)
        self.call(Bomber, Mite, Bomber, Mite)
        yield from self.rest(3)

    def _charge(self) -> Pattern:
        self._aimed = self.match.tick
        yield from self.warn()
        way = heading(self.angle)
        for _ in range(self.charge_time):
            self.push(way * self.charge_speed - self.velocity)
            yield 1
            if self.strike_those_touching(35) or self.velocity.dot(way) < self.charge_speed / 2:
                break
        self.push(-self.velocity)
        self._aimed = 0


class Lighthouse(Boss):
    """Lasers that sweep round; then shells at every player; then a spiral; then it rests."""

    kind, cost, base_health, pace = DroneKind.LIGHTHOUSE, 200, 3400, 0.4
    sweep_time, sweep_rate = ticks(4), 32  # degrees a second
    _clockwise = False

    def pattern(self) -> Pattern:
        yield from self.approach()
        yield from self._sweep()
        for _ in range(6 if self.angry else 4):
            for avatar in self.match.avatars():
                Shell(self, avatar.origin, self.attack(HEAVY_DAMAGE), ticks(1)).spawn()
            yield ticks(0.45)
        yield from self.warn()
        for _ in range(14):
            self.angle = math.fmod(self.angle + 13, 360)
            self.ring(4 if self.angry else 3, 230, self.angle)
            yield ticks(0.16)
        self.call(Mite, Spitter, Mite, Mite, Spitter, Mite)
        yield from self.rest(3)

    def _sweep(self) -> Pattern:
        """The nearest player starts half way between two lasers. It turns each way in turn."""
        self.aim()
        self._clockwise = not self._clockwise
        rate = self.sweep_rate if self._clockwise else -self.sweep_rate
        count, delay = (4 if self.angry else 3), ticks(1.1)
        yield ticks(0.2)  # to come to a stop
        for index in range(count):
            degrees = self.angle + 360 * (index + 0.5) / count
            Laser(self, degrees, self.attack(HEAVY_DAMAGE), delay, self.sweep_time, rate).spawn()
        yield delay + self.sweep_time


BOSSES = Queen, Juggernaut, Lighthouse
