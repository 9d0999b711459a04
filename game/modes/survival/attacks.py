"""What drones attack with from afar. Each is sent once, and shows where it will hurt."""

import math

from engine.api import Vec, heading, snap, ticks
from game.mod import Attack, Avatar, Danger, Flight, GameEntity, Impact, Match, Monster, Target
from game.shared.modes.drones import BOLT, LASER, SHELL, BoltUpdate, LaserUpdate, ShellUpdate

HEAVY_DAMAGE = 30  # of a shell or a laser, in the first wave
BOLT_RADIUS, SHELL_RADIUS, LASER_RADIUS = 5, 64, 5  # units
LASER_FLASH = ticks(0.15)  # for which one that does not turn burns
BURN_INTERVAL = ticks(0.6)  # a laser hurts one player no oftener


class Hazard(GameEntity):
    """An attack that is under way."""

    def __init__(self, source: Monster, origin: Vec, attack: Attack) -> None:
        super().__init__(source.match, snap(origin))
        self.source = source
        self.attack = attack
        self.shown = self.match.tick

    @property
    def danger(self) -> Danger:
        raise NotImplementedError


class Bolt(Hazard):
    """It goes through other drones. A dash into it sends a rocket back."""

    type = BOLT

    def __init__(self, source: Monster, velocity: Vec, attack: Attack) -> None:
        super().__init__(source, source.origin, attack)
        self._update = BoltUpdate(self.origin, snap(velocity), self.match.tick)
        self._flight = Flight(self.origin, self._update.velocity, self.match.world)
        self._age = 0

    @property
    def danger(self) -> Danger:
        velocity = self._update.velocity
        return Danger(self, self.shown, self.origin, BOLT_RADIUS, velocity=velocity)

    def send(self, viewer: int | None) -> BoltUpdate:
        return self._update

    def send_removal(self, viewer: int | None) -> Impact:
        return Impact(snap(self.origin), self._update.fired_tick + self._age)

    def think(self) -> None:
        self._age += 1
        ahead = self._flight.at(self._age)
        target = first_in_the_way(self.match, self.origin, ahead, BOLT_RADIUS)
        self.move_to(ahead)
        if target or self._age >= self._flight.wall_age:
            self.destroy()
        way = self._update.velocity.normalized()
        if isinstance(target, Avatar) and target.dashing:
            target.parry((self.source.origin - target.origin).normalized() or -way)
        elif target:
            target.hurt(self.attack, way)


class Shell(Hazard):
    """It comes from above, so walls are no cover."""

    type = SHELL

    def __init__(
        self, source: Monster, origin: Vec, attack: Attack, delay: int, radius: int = SHELL_RADIUS
    ) -> None:
        super().__init__(source, origin, attack)
        self._update = ShellUpdate(self.origin, radius, self.shown, self.shown + delay)

    @property
    def danger(self) -> Danger:
        return Danger(self, self.shown, self.origin, self._update.radius)

    def send(self, viewer: int | None) -> ShellUpdate:
        return self._update

    def think(self) -> None:
        if self.match.tick >= self._update.lands:
            self.destroy()
            for avatar in self.match.avatars():
                if math.dist(avatar.origin, self.origin) < self._update.radius:
                    away = (avatar.origin - self.origin).normalized()
                    avatar.hurt(self.attack, away)


class Laser(Hazard):
    """Only walls stop it. It goes out if its source dies."""

    type = LASER

    def __init__(
        self,
        source: Monster,
        degrees: float,
        attack: Attack,
        delay: int,
        burns: int = LASER_FLASH,
        turn: int = 0,
    ) -> None:
        super().__init__(source, source.origin, attack)
        fires = self.shown + delay
        times = self.shown, fires, fires + burns
        self._update = LaserUpdate(self.origin, round(degrees) % 360, turn, *times)
        self._next_burn: dict[Avatar, int] = {}  # ticks

    @property
    def danger(self) -> Danger:
        """One that turns is given as it will be in a moment."""
        end = self._update.end(self.match.tick + ticks(0.25), self.match.world)
        return Danger(
            self, self.shown, self.origin, LASER_RADIUS * (4 if self._update.turn else 1), end
        )

    def send(self, viewer: int | None) -> LaserUpdate:
        return self._update

    def think(self) -> None:
        match = self.match
        if match.tick >= self._update.ends or not self.source.alive:
            self.destroy()
        elif match.tick >= self._update.fires:
            end = self._update.end(match.tick, match.world)
            for _, it in match.trace(self.origin, end, LASER_RADIUS):
                if isinstance(it, Avatar) and match.tick >= self._next_burn.get(it, 0):
                    self._next_burn[it] = match.tick + BURN_INTERVAL
                    it.hurt(self.attack, (end - self.origin).normalized())


def first_in_the_way(match: Match, start: Vec, end: Vec, radius: float = 0) -> Target | None:
    """The first player, prop or solid on a line. Drones are not counted."""
    hits = match.trace(start, end, radius)
    return next((each for _, each in hits if not isinstance(each, Monster)), None)


def fan(degrees: float, count: int, step: float) -> list[Vec]:
    """Unit vectors that are `step` degrees apart, and centred on `degrees`."""
    return [heading(degrees + step * (index - (count - 1) / 2)) for index in range(count)]
