"""The eight kinds of drone. Each shows that it is about to attack, and each has its own answer."""

import math
from typing import ClassVar

from engine.api import TICK, ZERO, Vec, clamp, heading, ticks, turn
from game.mod import Attack, Avatar, Danger, blast
from game.modes.survival.attacks import HEAVY_DAMAGE, Laser, Shell, fan
from game.modes.survival.drone import Drone
from game.shared.modes.drones import BOMB_SPLASH, DroneKind

TOUCH = 38  # units between centres, within which a drone can strike a player
BITE_DANGER = 46  # units that bots keep from a drone that bites


class Chaser(Drone):
    """It chases the nearest player. Within `attack_range` it winds up, and then strikes."""

    first_wave: ClassVar[int]
    pack: ClassVar[int] = 1  # how many come together
    attack_range: ClassVar[float]  # units
    wind_up: ClassVar[int]  # ticks
    reload: ClassVar[int]  # ticks
    wound_at = reloaded = 0  # ticks

    def act(self) -> None:
        tick = self.match.tick
        if not self.winding_up:
            if self.is_time_to_plan:
                self.plan()
        elif tick >= self.wound_at + self.wind_up:
            self.winding_up = False
            self.reloaded = tick + self.reload
            self.strike()

    def plan(self) -> None:
        self.wish = ZERO
        if not (prey := self.choose_prey()):
            return
        if self.can_attack(prey):
            self.engaged = self.match.tick
            self.face(self.bearing(prey.origin))
            if self.match.tick >= self.reloaded:
                self.winding_up = True
                self.wound_at = self.match.tick
        elif way := self.chase(prey.origin):
            self.face(way.angle_degrees)

    def can_attack(self, prey: Avatar) -> bool:
        return self.has_line_to(prey, self.attack_range)

    def face(self, degrees: float) -> None:
        self.angle = degrees

    def strike(self) -> None:
        """Attack, the way that it faces."""
        raise NotImplementedError


class Mite(Chaser):
    """Weak and quick. They come in packs, and bite."""

    kind, first_wave, cost, pack, base_health, pace = DroneKind.MITE, 1, 1, 4, 24, 0.66
    attack_range, wind_up, reload = TOUCH, ticks(0.2), ticks(0.6)

    @property
    def danger(self) -> Danger:
        return Danger(self, 0, self.origin, BITE_DANGER)

    def strike(self) -> None:
        self.strike_those_touching(10)


class Spitter(Chaser):
    """It stands off, and fires slow bolts."""

    kind, first_wave, cost, pack, base_health, pace = DroneKind.SPITTER, 2, 2, 2, 48, 0.45
    attack_range, wind_up, reload = 300, ticks(0.5), ticks(1.3)
    bolt_speed = 340  # units a second

    def strike(self) -> None:
        if self.prey:
            self.angle = self.bearing(self.prey.origin)
        self.shoot(heading(self.angle), self.bolt_speed)


class Bomber(Chaser):
    """It blows up beside a player. Shot early, it blows up among the other drones instead."""

    kind, first_wave, cost, pack, base_health, pace = DroneKind.BOMBER, 4, 2, 2, 24, 0.75
    attack_range, wind_up, reload = 64, ticks(0.55), 0
    threat = 1.5
    damage = 60

    @property
    def danger(self) -> Danger:
        return Danger(self, 0, self.origin, BOMB_SPLASH)

    def strike(self) -> None:
        self.die(self.attack(0))

    def die(self, attack: Attack) -> None:
        super().die(attack)
        blast(
            self.match,
            self.origin,
            BOMB_SPLASH,
            self.attack(self.damage)._replace(attacker=attack.attacker),
            None,
        )


class Ram(Chaser):
    """Slow and tough. It takes aim, and charges in a straight line."""

    kind, first_wave, cost, base_health, pace = DroneKind.RAM, 6, 6, 170, 0.4
    attack_range, wind_up, reload = 280, ticks(0.6), ticks(1.6)
    knockback = 1.0
    charge_speed, charge_time, charge_length = 950, ticks(0.55), 340
    _charge_ends = 0  # a tick

    @property
    def danger(self) -> Danger | None:
        charging = self.winding_up or self.match.tick < self._charge_ends
        return self.lane(self.charge_length, self.wound_at) if charging else None

    def strike(self) -> None:
        self._charge_ends = self.match.tick + self.charge_time
        self.wish = heading(self.angle)
        self.push(self.wish * self.charge_speed)

    def act(self) -> None:
        if self.match.tick >= self._charge_ends:
            super().act()
        elif self.strike_those_touching(26):
            self._charge_ends = 0


class Knight(Chaser):
    """Its shield stops all that comes from in front. It turns slowly, and lowers it to shoot."""

    kind, first_wave, cost, base_health, pace = DroneKind.KNIGHT, 8, 5, 90, 0.5
    attack_range, wind_up, reload = 150, ticks(0.6), ticks(2.2)
    knockback = 2.0
    shield_arc = 70  # degrees each way
    turn_step = 14  # degrees in each plan
    exposed_time = ticks(1.1)  # after it shoots
    bolt_speed = 420  # units a second

    @property
    def shielded(self) -> bool:
        return super().shielded or bool(self.prey and self._covers(self.bearing(self.prey.origin)))

    @property
    def danger(self) -> Danger | None:
        return self.lane(self.attack_range, self.wound_at) if self.winding_up else None

    def hurt(self, attack: Attack, direction: Vec) -> None:
        if not (direction and self._covers((-direction).angle_degrees)):
            super().hurt(attack, direction)

    def act(self) -> None:
        self.exposed = self.match.tick < self.reloaded - self.reload + self.exposed_time
        if not self.exposed:
            super().act()

    def face(self, degrees: float) -> None:
        self.angle += clamp(turn(self.angle, degrees), -self.turn_step, self.turn_step)

    def strike(self) -> None:
        for way in fan(self.angle, 3, 20):
            self.shoot(way, self.bolt_speed)

    def _covers(self, degrees: float) -> bool:
        return not self.exposed and abs(turn(self.angle, degrees)) < self.shield_arc


class Sniper(Chaser):
    """From far off, it aims a laser at where a player is about to be."""

    kind, first_wave, cost, base_health, pace = DroneKind.SNIPER, 9, 4, 50, 0.45
    attack_range, wind_up, reload = 480, ticks(0.7), ticks(2.6)
    knockback = 0.0  # or it would be pushed away from its laser
    threat = 1.5
    laser_delay = ticks(0.55)

    def act(self) -> None:
        if self.winding_up and self.prey:
            self.angle = self.bearing(self.prey.origin)
        if self.match.tick > self.reloaded - self.reload + self.laser_delay:
            super().act()

    def strike(self) -> None:
        if prey := self.prey:
            self.angle = self.bearing(prey.origin + prey.velocity * self.laser_delay * TICK)
        Laser(self, self.angle, self.attack(HEAVY_DAMAGE), self.laser_delay).spawn()


class Guardian(Spitter):
    """Nothing hurts the drones that it is linked to."""

    kind, first_wave, cost, pack, base_health, pace = DroneKind.GUARDIAN, 11, 6, 1, 90, 0.55
    attack_range, reload = 320, ticks(2.4)
    threat = 3.0
    link_range, links = 260, 3

    def plan(self) -> None:
        super().plan()
        self._link([each for each in self.horde.drones if self._may_protect(each)])

    def destroy(self) -> None:
        self._link([])
        super().destroy()

    def _may_protect(self, drone: Drone) -> bool:
        if isinstance(drone, Guardian) or drone.kind.is_boss or drone.guardian not in (None, self):
            return False
        near = math.dist(drone.origin, self.origin) < self.link_range
        return near and not self.match.collision.trace(self.origin, drone.origin)

    def _link(self, drones: list[Drone]) -> None:
        """It keeps those that it has, and then takes the strongest."""
        drones.sort(key=lambda each: (each.guardian is not self, -each.cost))
        for each in self.horde.drones:
            if each in drones[: self.links]:
                each.guardian = self
            elif each.guardian is self:
                each.guardian = None


class Mortar(Chaser):
    """It lobs shells over walls: one at a player, and one at where they are going."""

    kind, first_wave, cost, base_health, pace = DroneKind.MORTAR, 13, 6, 130, 0.35
    attack_range, wind_up, reload = 440, ticks(0.4), ticks(2.6)
    knockback = 1.0
    shell_delay = ticks(1.1)
    lead = 0.7  # seconds of running

    def can_attack(self, prey: Avatar) -> bool:
        return math.dist(self.origin, prey.origin) < self.attack_range

    def strike(self) -> None:
        if prey := self.prey:
            for place in dict.fromkeys((prey.origin, prey.origin + prey.velocity * self.lead)):
                Shell(self, place, self.attack(HEAVY_DAMAGE), self.shell_delay).spawn()


KINDS = Mite, Spitter, Bomber, Ram, Knight, Sniper, Guardian, Mortar
