"""Player movement: one pure function of a state, a command and the world.

The server runs it to move a player, and the client runs it to predict itself. The state is
rounded to its wire form after each step, so both hold the very same numbers, and a client that
meets nothing but the map is never wrong.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.api import (
    ALT,
    ATTACK,
    DASH,
    FULL_TILT,
    MAX_SPEED,
    TICK,
    ZERO,
    Hit,
    UserCommand,
    Vec,
    World,
    WrongResultError,
    clamp,
    heading,
    snap,
    ticks,
)
from game.shared.messages import CueKind, PlayerUpdate
from game.shared.pads import Pad, read_pads
from game.shared.shapes import PLAYER_RADIUS, Box, Shape
from game.shared.weapons import MAX_RELOAD, SWITCH_TIME, Weapon

RUN_SPEED = 300  # units a second
ACCELERATION = 2600  # units a second, each second
SLIDE = 1200  # the same, above running speed; it is low so that a blast or a boost carries far
FLY_SPEED = 520  # units a second, with noclip
DASH_SPEED = 840  # units a second
DASH_TIME = ticks(1 / 6)  # for which a dash keeps that speed, and cannot be steered
DASH_INTERVAL = ticks(1.5)  # from the start of one dash to the start of the next
SKIN = 0.25  # units kept from a wall: more than rounding for the wire can move a player
MAX_SHOVE = 6  # units a tick by which a player who overlaps an obstacle is pushed out
SMASH_SPEED = 480  # units a second, square on, at which a player goes through a fragile box
TOUCH = 46  # units between centres, beyond which a player at rest touches no obstacle
ARRIVAL = 0.1  # seconds from its point at which a pull starts to ease off
MAX_PULL = 2000  # units a second
MAX_COORD = 8191  # units: the furthest point that can be sent
FACTOR_STEPS, MAX_FACTOR = 50, 5  # a factor is sent as one byte, in fiftieths


class Factors(NamedTuple):
    """What a mod multiplies a player's figures by."""

    speed: float = 1.0  # of running
    grip: float = 1.0  # how quickly it speeds up, turns and stops
    fire_rate: float = 1.0

    def times(self, other: "Factors") -> "Factors":
        """The product, rounded as the wire will round it."""
        products = (clamp(a * b, 0, MAX_FACTOR) for a, b in zip(self, other, strict=True))
        return Factors.read(Factors(*products).write())

    def write(self) -> bytes:
        return bytes(round(each * FACTOR_STEPS) for each in self)

    @classmethod
    def read(cls, data: bytes) -> "Factors":
        return cls(*(each / FACTOR_STEPS for each in data[: len(cls._fields)]))


USUAL = Factors()


class Pull(NamedTuple):
    """It carries a player towards a point as a current does, so they can still run across it."""

    point: Vec
    speed: int  # units a second

    def velocity_at(self, origin: Vec) -> Vec:
        return ((self.point - origin) / ARRIVAL).limited(self.speed)


class MoveState(NamedTuple):
    """All of a player that a user command changes, and so all that a client predicts."""

    origin: Vec
    velocity: Vec = ZERO
    warped: bool = False  # flips at each teleport
    noclip: bool = False
    weapon: int = 0  # the number of the one in hand
    cooldown: int = 0  # ticks until it can fire
    owned: int = 0  # bit n is set if it has weapon n
    ammo: bytes = b""  # the rounds for each weapon, from weapon 1 on, with no zeros at the end
    dash: int = 0  # ticks until it can dash; the first DASH_TIME of them are the dash itself
    factors: Factors = USUAL
    pull: Pull | None = None

    @property
    def dashing(self) -> bool:
        """Whether it is in the middle of a dash."""
        return self.dash > DASH_INTERVAL - DASH_TIME

    @property
    def reach(self) -> float:
        """Obstacles further off than this cannot affect its next move."""
        speed = self.velocity.length
        return TOUCH + (speed if speed > DASH_SPEED else DASH_SPEED) * TICK

    def rounds(self, weapon: int) -> int:
        return self.ammo[weapon - 1] if 0 < weapon <= len(self.ammo) else 0

    def can_fire(self, weapon: int) -> bool:
        """Whether it has this weapon, and ammo for it. The cooldown is not considered."""
        return self.rounds(weapon) > 0 and self.owned >> weapon & 1 == 1

    def with_rounds(self, weapon: int, rounds: int) -> "MoveState":
        ammo = bytearray(self.ammo.ljust(weapon, b"\0"))
        ammo[weapon - 1] = rounds
        return self._replace(ammo=bytes(ammo).rstrip(b"\0"))

    def pushed(self, kick: Vec) -> "MoveState":
        """This state with `kick` added to its velocity, up to the fastest that can be sent."""
        velocity = self.velocity + kick
        velocity = snap(velocity.limited(MAX_SPEED))
        return MoveState(self.origin, velocity, *self[2:])

    def pulled(self, point: Vec | None, speed: float = 0) -> "MoveState":
        """This state with a pull towards a point, which lasts until it is given None."""
        if point is None:
            return self._replace(pull=None)
        on_map = Vec(clamp(point.x, 0, MAX_COORD), clamp(point.y, 0, MAX_COORD))
        return self._replace(pull=Pull(snap(on_map), round(clamp(speed, 0, MAX_PULL))))

    def scaled(self, speed: float = 1, grip: float = 1, fire_rate: float = 1) -> "MoveState":
        """This state with further factors, each from 0 to 5. They count for this command alone."""
        return self._replace(factors=self.factors.times(Factors(speed, grip, fire_rate)))


# A mod's own step of movement. Both ends call it before each move, so it must be pure.
MoveRule = Callable[[MoveState, UserCommand, World], MoveState]


class MoveResult(NamedTuple):
    """The result of one move. The caller makes the shot and the sounds, as `move` is pure."""

    state: MoveState
    fired: Weapon | None
    pad: Pad | None  # the pad that it stepped on in this move
    smashed: Sequence[Box] = ()  # the fragile boxes that it went through
    alt: bool = False  # what it fired was the weapon's other shot

    def cues(self) -> list[tuple[CueKind, Vec]]:
        """What is seen and heard of it, and where. Both ends show a move by this."""
        cues = []
        if self.pad and self.pad.exit is not None:
            cues = [(CueKind.TELEPORT, self.pad.origin), (CueKind.TELEPORT, self.state.origin)]
        elif self.pad:
            cues = [(CueKind.BOOST, self.state.origin)]
        if self.state.dash == DASH_INTERVAL:  # it began in this move
            cues.append((CueKind.DASH, self.state.origin))
        return cues


class MoveWorld:
    """What `move` needs that lasts for a map: its walls and pads, the weapons, and mods' rules."""

    def __init__(
        self, world: World, weapons: Mapping[int, Weapon], rules: Sequence[MoveRule] = ()
    ) -> None:
        self.world = world
        self.rules = rules
        self.collision = world.collision
        self.size = world.level.size
        self.weapons = weapons
        self.pads: Sequence[Pad] = read_pads(world.level)

    def standing_room(self, point: Vec) -> Vec:
        """The nearest place to `point` where a player fits, rounded as the wire will round it."""
        return snap(self.collision.push_out(point, PLAYER_RADIUS + SKIN))


def move(
    state: MoveState, command: UserCommand, world: MoveWorld, obstacles: Sequence[Shape]
) -> MoveResult:
    """Run one user command: accelerate, slide past obstacles and walls, take a pad, and fire."""
    factors = state.factors
    if world.rules and state.weapon:  # a spectator or a monster has no weapon, and no rules
        state = _follow_rules(state, command, world)
    origin, _, warped, noclip, weapon, cooldown, owned, ammo, _, (_, _, fire_rate), pull = state
    velocity, dash = _steer(state, command)
    pad = None
    smashed: Sequence[Box] = ()
    if noclip:
        x, y = origin + velocity * TICK
        origin = snap(Vec(clamp(x, 0, world.size.x), clamp(y, 0, world.size.y)))
    else:
        origin, velocity, smashed = _travel(origin, velocity, world, obstacles)
        for each in world.pads:
            if math.dist(origin, each.origin) < each.radius:
                velocity = each.velocity
                dash = min(dash, DASH_INTERVAL - DASH_TIME)
                pad = each if math.dist(state.origin, each.origin) >= each.radius else None
                if each.exit is not None:
                    origin = world.standing_room(each.exit)
                    warped = not warped
                    pull = None
                    pad = each
                break
    cooldown -= cooldown > 0
    state = MoveState(
        origin, snap(velocity), warped, noclip, weapon, cooldown, owned, ammo, dash, factors, pull
    )
    state, fired, alt = _use_weapon(state, command, world.weapons, fire_rate)
    return MoveResult(state, fired, pad, smashed, alt)


def only_turning(command: UserCommand) -> UserCommand:
    """What is left of a command during the countdown. Both ends apply this before `move`."""
    return UserCommand(command.number, aim=command.aim)


def _follow_rules(state: MoveState, command: UserCommand, world: MoveWorld) -> MoveState:
    for rule in world.rules:
        state = rule(state, command, world.world)
        if not isinstance(state, MoveState):
            raise WrongResultError(rule, state, "a MoveState")
    return state


def _steer(state: MoveState, command: UserCommand) -> tuple[Vec, int]:
    """Start a dash, go on with one, or run. Returns the new velocity, and the new `dash`."""
    velocity = state.velocity
    dash = state.dash and state.dash - 1
    if command.buttons & DASH and not (dash or state.noclip):
        way = Vec(command.move_x, command.move_y).normalized() or heading(command.degrees)
        return way * DASH_SPEED, DASH_INTERVAL
    if dash > DASH_INTERVAL - DASH_TIME:
        return velocity, dash
    speed, grip, _ = state.factors
    top_speed = (FLY_SPEED if state.noclip else RUN_SPEED) * speed
    ending = dash == DASH_INTERVAL - DASH_TIME
    if ending and top_speed < velocity.length < DASH_SPEED + 1:  # faster is a blast's doing
        velocity *= top_speed / velocity.length
    if state.pull:
        current = state.pull.velocity_at(state.origin)
        across = _accelerate(velocity - current, command, top_speed, grip, ACCELERATION)
        return current + across, dash
    return _accelerate(velocity, command, top_speed, grip, SLIDE), dash


def _accelerate(
    velocity: Vec, command: UserCommand, top_speed: float, grip: float, slide: float
) -> Vec:
    """Turn the velocity towards the one that is wished for, by as much as one tick allows."""
    x, y = velocity.x, velocity.y
    wish_x, wish_y = command.move_x, command.move_y
    tilt = math.sqrt(wish_x * wish_x + wish_y * wish_y)
    scale = top_speed / (tilt if tilt > FULL_TILT else FULL_TILT)
    dx, dy = wish_x * scale - x, wish_y * scale - y
    most = (slide if math.sqrt(x * x + y * y) > top_speed + 1 else ACCELERATION) * TICK * grip
    change = math.sqrt(dx * dx + dy * dy)
    share = most / change if change > most else 1.0
    return Vec(x + dx * share, y + dy * share)


def _travel(
    origin: Vec, velocity: Vec, world: MoveWorld, obstacles: Sequence[Shape]
) -> tuple[Vec, Vec, Sequence[Box]]:
    """Go on for one tick. Returns the origin, the velocity, and the boxes that it went through."""
    step, velocity = _avoid(origin, velocity, obstacles)
    boxes = [each for each in obstacles if isinstance(each, Box)] if obstacles else []
    # Most steps need no trace. One that ends with this much room cannot have grazed a corner.
    end, room = origin + step, math.sqrt((PLAYER_RADIUS + SKIN) ** 2 + step.dot(step))
    if boxes or world.collision.blocked(end, room):
        return _slide(origin, step, velocity, world, boxes)
    return snap(end), velocity, ()


def _avoid(origin: Vec, velocity: Vec, obstacles: Iterable[Shape]) -> tuple[Vec, Vec]:
    """Bend this tick's step round players and props. Returns the step, and the new velocity.

    A box matters here only if it has moved or grown into the player. `_slide` stops at the rest.
    """
    step = velocity * TICK
    for obstacle in obstacles:
        tested = origin if isinstance(obstacle, Box) else origin + step
        if out := obstacle.overlap(tested, PLAYER_RADIUS):
            normal = out.normalized()
            step += normal * min(out.length, step.length + MAX_SHOVE)
            velocity -= normal * min(0, velocity.dot(normal))
    return step, velocity


def _slide(
    origin: Vec, step: Vec, velocity: Vec, world: MoveWorld, boxes: list[Box]
) -> tuple[Vec, Vec, list[Box]]:
    """Take the step, sliding along each wall and box that it meets."""
    collision = world.collision
    smashed: list[Box] = []
    for _ in range(3):
        wall = collision.trace(origin, origin + step, PLAYER_RADIUS)
        for hit, box in _boxes_met(boxes, origin, step):
            if wall and wall.fraction < hit.fraction:
                break
            if not (box.fragile and box.speed_across(velocity) >= SMASH_SPEED):
                wall = hit
                break
            boxes.remove(box)
            smashed.append(box)
        if not wall:
            origin += step
            break
        origin = wall.origin + wall.normal * SKIN
        step *= 1 - wall.fraction
        step -= wall.normal * min(0, step.dot(wall.normal))
        velocity -= wall.normal * min(0, velocity.dot(wall.normal))
    origin = snap(origin)
    if collision.blocked(origin, PLAYER_RADIUS + SKIN / 8):
        origin = world.standing_room(origin)
    return origin, velocity, smashed


def _boxes_met(boxes: list[Box], origin: Vec, step: Vec) -> list[tuple[Hit, Box]]:
    """Nearest first. A tie goes by their places, as the two ends list them in different orders."""
    hits = ((box.trace(origin, origin + step, PLAYER_RADIUS), box) for box in boxes)
    return sorted((hit, box) for hit, box in hits if hit)


def _use_weapon(
    state: MoveState, command: UserCommand, weapons: Mapping[int, Weapon], fire_rate: float
) -> tuple[MoveState, Weapon | None, bool]:
    """Change weapon, or fire. Returns the state, any weapon that fired, and if by its other shot.

    The command's impulse selects a weapon. An empty one is swapped for the first that has ammo.
    """
    wanted = command.impulse
    if not (wanted or state.cooldown or state.can_fire(state.weapon)):
        wanted = next((number for number in weapons if state.can_fire(number)), 0)
    if wanted and wanted != state.weapon and state.can_fire(wanted):
        cooldown = max(state.cooldown, SWITCH_TIME)
        return state._replace(weapon=wanted, cooldown=cooldown), None, False
    ready = command.buttons & (ATTACK | ALT) and fire_rate and not state.cooldown
    weapon = weapons.get(state.weapon) if ready else None
    if not (weapon and state.can_fire(weapon.number)):
        return state, None, False
    rounds = state.rounds(weapon.number)
    alt = bool(command.buttons & ALT and weapon.alt_reload and rounds >= weapon.alt_ammo)
    if not (alt or command.buttons & ATTACK):
        return state, None, False
    cost, reload = (weapon.alt_ammo, weapon.alt_reload) if alt else (1, weapon.reload)
    state = state.with_rounds(weapon.number, rounds - cost)
    return state._replace(cooldown=round(clamp(reload / fire_rate, 1, MAX_RELOAD))), weapon, alt


def public_update(
    slot: int, state: MoveState, aim: float, quad: bool, shielded: bool
) -> PlayerUpdate:
    """The message that tells the other clients what they need to draw a player."""
    seen = slot, state.origin, aim, state.weapon, quad, state.warped, shielded
    if state.pull:
        return PlayerUpdate(*seen, pull=state.pull.point, pull_speed=state.pull.speed)
    return PlayerUpdate(*seen)


def owner_update(
    slot: int, state: MoveState, command: UserCommand, quad: bool, shielded: bool = False
) -> PlayerUpdate:
    """The message that tells a player its state after a command. A None takes no bytes."""
    return PlayerUpdate(
        *(slot, state.origin, command.degrees, state.weapon, quad, state.warped, shielded),
        command=command.number,
        velocity=state.velocity or None,
        cooldown=state.cooldown or None,
        owned=state.owned,
        ammo=state.ammo,
        dash=state.dash or None,
        noclip=state.noclip,
        factors=None if state.factors == USUAL else state.factors.write(),
        pull=state.pull.point if state.pull else None,
        pull_speed=state.pull.speed if state.pull else None,
    )


def state_of(update: PlayerUpdate) -> MoveState:
    """The state that an `owner_update` holds, from which a client predicts."""
    return MoveState(
        update.origin,
        update.velocity or ZERO,
        update.warped,
        update.noclip,
        update.weapon,
        update.cooldown or 0,
        update.owned or 0,
        update.ammo or b"",
        update.dash or 0,
        Factors.read(update.factors) if update.factors else USUAL,
        pull_of(update),
    )


def pull_of(update: PlayerUpdate) -> Pull | None:
    return None if update.pull is None else Pull(update.pull, update.pull_speed or 0)
