"""What all of survival's enemies share: arriving, chasing a player, being protected, and dying."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from engine.api import ZERO, Vec, heading, ticks
from game.mod import Attack, Avatar, Danger, Match, Monster
from game.modes.survival.attacks import Bolt, first_in_the_way
from game.shared.modes.drones import DRONE, FULL_HEALTH, DroneKind, DroneUpdate, Wreck

PLAN_INTERVAL = 8  # ticks; the drones plan in different ticks, to spread the work
CLAW_LENGTH = 10  # units: it can strike what is this far from its edge
PANE_DAMAGE = 8  # for a pane or a barrel that is in its way
BOLT_DAMAGE = 11
STUCK_TIME, STUCK_RADIUS = ticks(1), 20  # if it goes no further in this time, it steps aside


@dataclass
class Horde:
    """The living drones, and how strong the next ones will be."""

    match: Match
    on_death: Callable[["Drone", Attack], None]
    toughness: float = 1  # multiplies their health
    haste: float = 1  # multiplies their pace
    ferocity: float = 1  # multiplies their damage
    drones: list["Drone"] = field(default_factory=list)

    def add(self, kind: type["Drone"], origin: Vec) -> "Drone":
        drone = kind(self, origin)
        drone.spawn()
        self.drones.append(drone)
        return drone


class Drone(Monster):
    """A subclass gives these figures, and `act`."""

    type = DRONE
    kind: ClassVar[DroneKind]
    cost: ClassVar[int]  # how much of a wave's strength it is, and a tenth of its points
    base_health: ClassVar[float]
    pace: ClassVar[float]  # the share of a player's running speed
    arrival_time: ClassVar[int] = ticks(0.8)

    def __init__(self, horde: Horde, origin: Vec) -> None:
        super().__init__(horde.match, origin, self.base_health * horde.toughness)
        self.horde = horde
        self.full_health = self.health
        self.prey: Avatar | None = None
        self.wish = ZERO  # the way that it walks
        self.engaged = self.match.tick  # when it last had a player in its line of fire
        self.winding_up = self.exposed = self.straggler = False
        self.guardian: Drone | None = None  # which protects it
        self._arrives = self.match.tick + self.arrival_time
        self._looks: object = None  # as clients were last told
        self._was_at = self.origin
        self._sidestep = ZERO
        self._death_tick = 0

    def send(self, viewer: int | None) -> DroneUpdate:
        left = math.ceil(FULL_HEALTH * max(0, self.health) / self.full_health)
        return DroneUpdate(
            self.origin,
            self.angle,
            self.kind,
            self.warped,
            self.match.tick < self._arrives,
            self.winding_up,
            self.straggler,
            self.exposed,
            self.slowed,
            self.is_immune,
            left if left < FULL_HEALTH else None,
            self.guardian.id if self.guardian else None,
        )

    def send_removal(self, viewer: int | None) -> Wreck:
        return Wreck(self.origin, self._death_tick, self.kind)

    def think(self) -> None:
        arrived = self.match.tick >= self._arrives
        if arrived and self.match.scoring:
            self.act()
        else:
            self.wish = ZERO
        if self.alive and (self.wish or self.velocity):
            self.walk(self.wish)
        looks = arrived, self.angle, self.winding_up, self.exposed, self.slowed, self.guardian
        if (looks, self.health) != self._looks:
            self._looks = looks, self.health
            self.changed()

    def act(self) -> None:
        """Called each tick once it has arrived. It sets `wish` and `angle`, and attacks."""
        raise NotImplementedError

    @property
    def danger(self) -> Danger | None:
        """Where bots should not be."""
        return None

    @property
    def is_immune(self) -> bool:
        """Whether nothing hurts it just now."""
        return self.guardian is not None

    @property
    def shielded(self) -> bool:
        return self.is_immune

    def hurt(self, attack: Attack, direction: Vec) -> None:
        if not self.is_immune:
            super().hurt(attack, direction)

    def die(self, attack: Attack) -> None:
        self.destroy()
        self.horde.on_death(self, attack)

    def destroy(self) -> None:
        if self.alive:
            self._death_tick = self.match.tick
            self.horde.drones.remove(self)
        super().destroy()

    def mark_as_straggler(self) -> None:
        """Have every client told where it is."""
        if not self.straggler:
            self.straggler = True
            self.set_reach(math.inf)
            self.changed()

    # For `act`:

    @property
    def is_time_to_plan(self) -> bool:
        return (self.match.tick + self.id) % PLAN_INTERVAL == 0

    def choose_prey(self) -> Avatar | None:
        avatars = self.match.avatars()
        self.prey = min(avatars, key=lambda it: math.dist(it.origin, self.origin), default=None)
        return self.prey

    def bearing(self, point: Vec) -> float:
        return (point - self.origin).angle_degrees

    def has_line_to(self, avatar: Avatar, reach: float) -> bool:
        """Whether a player's centre is within `reach`, with no wall, pane or prop between."""
        if math.dist(self.origin, avatar.origin) >= reach:
            return False
        return isinstance(first_in_the_way(self.match, self.origin, avatar.origin), Avatar)

    def chase(self, goal: Vec) -> Vec:
        """Set out along the route to a place, clawing at what is in the way. Returns the way."""
        way = self._unstuck(self.way_to(goal))
        self.wish = way * min(1, self.pace * self.horde.haste)
        claw = self.origin + way * (self.radius + CLAW_LENGTH + 2)
        obstacle = first_in_the_way(self.match, self.origin, claw) if way else None
        if obstacle and not isinstance(obstacle, Avatar):
            obstacle.hurt(self.attack(PANE_DAMAGE), way)
        return way

    def strike_those_touching(self, damage: float) -> bool:
        """Returns whether there were any."""
        reach = self.radius + CLAW_LENGTH
        touching = [it for it in self.match.avatars() if self.has_line_to(it, reach + it.radius)]
        for avatar in touching:
            avatar.hurt(self.attack(damage), (avatar.origin - self.origin).normalized())
        return bool(touching)

    def attack(self, damage: float) -> Attack:
        return Attack(None, self.kind.name.lower(), damage * self.horde.ferocity)

    def shoot(self, way: Vec, speed: float) -> None:
        Bolt(self, way * speed, self.attack(BOLT_DAMAGE)).spawn()

    def lane(self, length: float, since: int) -> Danger:
        """The ground that a charge from here would cover."""
        end = self.origin + heading(self.angle, length)
        return Danger(self, since, self.origin, self.radius + CLAW_LENGTH, end)

    def _unstuck(self, way: Vec) -> Vec:
        """Routes take no account of crates, or of other drones."""
        if (self.match.tick + self.id) % STUCK_TIME < PLAN_INTERVAL:
            stuck = math.dist(self.origin, self._was_at) < STUCK_RADIUS
            side = self.match.random.choice((-1.5, 1.5))
            self._was_at = self.origin
            self._sidestep = way.perpendicular() * side * stuck
        return (way + self._sidestep).normalized()
