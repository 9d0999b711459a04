"""Which weapon a bot holds, where it aims, and when it is safe to fire."""

import math
from types import MappingProxyType
from typing import NamedTuple

from engine.api import TICK, ZERO, Vec, clamp, heading, ticks, turn
from game.bots.senses import LastKnownPosition, Sighting
from game.bots.skills import Skill
from game.entities.props import BARREL_SPLASH, Barrel
from game.match import Avatar
from game.mode import Mode
from game.shared.shapes import PLAYER_RADIUS
from game.shared.weapons import GRENADES, NAILS, RAILGUN, ROCKETS, Weapon

IN_HAND_BONUS = 1.1  # the weapon in hand is rated this much higher, because a change takes time
FALL_OFF = 100  # units outside its range at which a weapon is half as good
SAFE_RANGE = 320  # units: a shot that hits nothing within this cannot harm its shooter
POINT_BLANK_HEALTH = 45  # with more health, a bot accepts its own splash to hit an enemy


class WeaponProfile(NamedTuple):
    """What a bot knows of how to use a weapon."""

    near: float  # units: it is at its best between `near` and `far`
    far: float
    rating: float  # how good it is there
    mean_speed: float = 1  # of its shot, as a share of the launch speed
    bounce_room: float = 0  # units that it needs ahead, besides its splash, if its shot bounces

    def worth(self, distance: float) -> float:
        """Its rating against an enemy this far away."""
        return self.rating / (1 + max(0, self.near - distance, distance - self.far) / FALL_OFF)


# fmt: off
_PROFILES = MappingProxyType({
    ROCKETS.number:  WeaponProfile(130, 380, 1.0),
    NAILS.number:    WeaponProfile(200, 340, 1.6),
    GRENADES.number: WeaponProfile(120, 200, 1.4, mean_speed=0.75, bounce_room=100),
    RAILGUN.number:  WeaponProfile(300, 900, 1.8),
})
# fmt: on


def profile_of(weapon: Weapon) -> WeaponProfile:
    """A weapon that is not in the table, such as a mod's, counts as average at middle range."""
    return _PROFILES.get(weapon.number) or WeaponProfile(weapon.splash, 400, 1.0)


def best_weapon(avatar: Avatar, distance: float) -> Weapon:
    """The best weapon that it can fire at an enemy this far away."""
    held = avatar.weapon
    if avatar.state.owned == 1 << held.number:
        return held
    weapons = avatar.match.weapons.values()
    return max(
        (each for each in weapons if avatar.state.can_fire(each.number)),
        key=lambda each: profile_of(each).worth(distance) * (IN_HAND_BONUS if each is held else 1),
        default=held,
    )


def is_safe(avatar: Avatar, degrees: float) -> bool:
    """Whether it can fire this way without hitting a team-mate or being caught in a blast."""
    match, origin, weapon = avatar.match, avatar.origin, avatar.weapon
    end = origin + heading(degrees, SAFE_RANGE)
    danger = weapon.splash and weapon.splash + PLAYER_RADIUS
    if wall := match.collision.trace(origin, end):
        end = wall.origin
    hits = match.targets.along(origin, end, avatar.player)
    impact = origin.interpolate_to(end, hits[0][0]) if hits else end
    if hits and (victim := hits[0][1]).threat:
        if isinstance(victim, Avatar) and victim.player.is_ally(avatar.player):
            return False
        if isinstance(victim, Avatar) and avatar.health > POINT_BLANK_HEALTH and not avatar.quad:
            danger = 0
    else:
        danger += profile_of(weapon).bounce_room
    return math.dist(origin, impact) >= danger and not _lights_barrel(avatar, impact, weapon)


def _lights_barrel(avatar: Avatar, impact: Vec, weapon: Weapon) -> bool:
    """Whether the shot would set off a barrel that is near enough to hurt the shooter."""
    near = avatar.match.targets.within(avatar.origin, BARREL_SPLASH + PLAYER_RADIUS)
    reach = max(weapon.splash, 2 * PLAYER_RADIUS)
    return any(isinstance(each, Barrel) and math.dist(each.origin, impact) < reach for each in near)


TURN_EASING = 0.3  # the share of the remaining angle that it turns in a tick
TURN_LAG = (1 - TURN_EASING) / TURN_EASING  # ticks by which such turning trails a moving point
IDLE_TURN_RATE = 300  # degrees a second, at the most, with nobody to shoot at
ERROR_DECAY = 0.8  # the share of its aim's error that is left at the next plan
FIRST_ERROR = 0.7, 1.5  # the range of its error on first sight, as multiples of the usual
WARY_RANGE = 420  # units within which it faces where an enemy was, and not the way that it runs
USUAL_RANGE = 300  # units: between fights it holds the best weapon for this range
BURST = ticks(0.6)  # it keeps firing a rapid weapon for this long between pauses
WEAPON_CHANGE_INTERVAL = ticks(1)  # the least time between changes of weapon


class AimControl:
    """Sets the aim (`degrees`), the weapon (`impulse`) and the trigger of a bot's user commands."""

    def __init__(self, avatar: Avatar, skill: Skill) -> None:
        self._avatar = avatar
        self._match = avatar.match
        self._skill = skill
        self.degrees = self._idle_degrees = avatar.player.command.degrees
        self.impulse = 0
        self._idle_turn_rate = min(skill.turn_rate, IDLE_TURN_RATE)
        self._aim_point: Sighting | None = None  # it moves as the bot expects the enemy to move
        self._error = 0.0  # degrees
        self._next_shot = self._burst_ends = self._next_choice = 0  # ticks
        self._holding_fire = False

    def plan(self, enemy: Sighting | None, last_known: LastKnownPosition | None, move: Vec) -> None:
        """Pick a weapon, and the point to aim at. With no enemy, pick the way to face."""
        origin = self._avatar.origin
        self._holding_fire = False
        self._choose_weapon(math.dist(origin, enemy.origin) if enemy else USUAL_RANGE)
        if enemy:
            self._error = self._drifted_error() if self._aim_point else self._first_error()
        elif last_known and math.dist(origin, last_known.origin) < WARY_RANGE:
            self._idle_degrees = (last_known.origin - origin).angle_degrees
        else:
            self._idle_degrees = move.angle_degrees
        self._aim_point = enemy and self._lead(enemy)

    def track(self) -> bool:
        """Turn for one tick, and say whether to fire."""
        aim_point, skill = self._aim_point, self._skill
        if not aim_point:
            self._turn_to(self._idle_degrees, self._idle_turn_rate)
            return False
        self._turn_to(self._bearing(aim_point, TURN_LAG), skill.turn_rate)
        return self._is_ready() and self._is_aimed_at(aim_point) and self._pull_trigger()

    def _first_error(self) -> float:
        """It is never close to 0, so a poor bot's first rocket misses, and warns its target."""
        random = self._match.random
        return random.choice((-1, 1)) * random.uniform(*FIRST_ERROR) * self._skill.aim_error

    def _drifted_error(self) -> float:
        """The next step of a random walk whose standard deviation is the skill's `aim_error`."""
        wobble = self._skill.aim_error * math.sqrt(1 - ERROR_DECAY**2)
        return self._error * ERROR_DECAY + self._match.random.gauss(0, wobble)

    def _turn_to(self, degrees: float, rate: float) -> None:
        self.degrees += clamp(turn(self.degrees, degrees) * TURN_EASING, -rate * TICK, rate * TICK)

    def _bearing(self, aim_point: Sighting, ahead: float) -> float:
        """The angle, with its error, at which to fire `ahead` ticks from now."""
        own = self._avatar.state
        own_time = (ahead + 1) * TICK  # a user command moves the player before it fires
        _, origin, velocity, seen_tick = aim_point
        time = (self._match.tick + ahead - seen_tick) * TICK
        x = origin.x + velocity.x * time - (own.origin.x + own.velocity.x * own_time)
        y = origin.y + velocity.y * time - (own.origin.y + own.velocity.y * own_time)
        return math.degrees(math.atan2(y, x)) + self._error

    def _is_aimed_at(self, aim_point: Sighting) -> bool:
        return abs(turn(self.degrees, self._bearing(aim_point, 0))) < self._skill.aim_error

    def _is_ready(self) -> bool:
        if self._avatar.state.cooldown > 1:  # a move takes off 1 before it fires
            return False
        waiting = self._holding_fire or self._avatar.shielded  # firing would end the shield
        return self._match.tick >= self._next_shot and not waiting

    def _choose_weapon(self, distance: float) -> None:
        self.impulse = 0
        if self._match.tick >= self._next_choice:
            advised = self._match.system(Mode).weapon_for(self._avatar, distance)
            weapon = self._skill.favourite or advised
            if not (weapon and self._avatar.state.can_fire(weapon.number)):
                weapon = best_weapon(self._avatar, distance)
            if weapon.number != self._avatar.state.weapon:
                self.impulse = weapon.number
                self._next_choice = self._match.tick + WEAPON_CHANGE_INTERVAL

    def _lead(self, enemy: Sighting) -> Sighting:
        """Where a shot would meet an enemy who kept going, or the wall that would stop them."""
        origin, weapon = self._avatar.origin, self._avatar.weapon
        velocity = enemy.velocity * self._skill.lead
        meeting = enemy.origin
        speed = weapon.speed * profile_of(weapon).mean_speed or math.inf
        for _ in range(2):
            meeting = enemy.origin.moved(velocity, math.dist(origin, meeting) / speed)
        if wall := self._match.collision.trace(enemy.origin, meeting, PLAYER_RADIUS / 2):
            return Sighting(enemy.target, wall.origin, ZERO, enemy.tick)
        return Sighting(enemy.target, meeting, velocity, enemy.tick)

    def _pull_trigger(self) -> bool:
        """Returns whether it is safe to fire. At the end of a burst, it also sets a pause."""
        avatar, tick = self._avatar, self._match.tick
        if not is_safe(avatar, self.degrees):
            self._holding_fire = True  # until the next plan
            return False
        reload = avatar.weapon.reload
        if tick >= self._burst_ends:
            self._burst_ends = tick + BURST
        if tick + reload >= self._burst_ends:
            pause = self._skill.hesitation * self._match.random.random()
            self._next_shot = tick + reload + ticks(pause)
        return True
