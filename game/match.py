"""The state that all the rules act on: a Match, its entities, its players and their avatars.

These classes refer to each other, so they share a file, as their counterparts do in Quake's
g_local.h. The rules are in the files that import this one. Where a Match must call one of them, it
does so through a Protocol or an abstract method, which entry_points.py supplies.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from engine.api import (
    ZERO,
    Entity,
    GameHost,
    ShotTraced,
    Stat,
    UserCommand,
    Vec,
    heading,
    ticks,
    uncoloured,
)
from game.lag_compensation import ShapeHistory, rewind_time
from game.physics import Physics
from game.referee import Referee
from game.roster import Roster, RosterEntry
from game.settings import FRIENDLY_FIRE
from game.shared.items import MAX_HEALTH, ItemKind
from game.shared.messages import CUE, PLAYER, Cue, CueKind, PlayerUpdate
from game.shared.modes import Gametype
from game.shared.movement import MoveState, MoveWorld, owner_update
from game.shared.obstacles import PLAYER_RADIUS, Obstacle, Shape
from game.shared.teams import Team
from game.shared.weapons import ROCKETS, Weapon
from game.targets import TargetGrid

S = TypeVar("S")

NOISES_KEPT = 64
QUAD_FACTOR = 3  # times the usual damage
SPARE_ROCKET_INTERVAL = ticks(2)  # a player with no rockets gets one after this long


class Match(ABC):
    """One map being played. Every entity, command and system is handed it."""

    mode: ModeHooks

    def __init__(self, host: GameHost, registry: Content) -> None:
        self.host, self.registry = host, registry
        self.world, self.cvars, self.random = host.world, host.cvars, host.random
        self.collision = host.world.collision
        self.move_world = MoveWorld(host.world, registry.weapons)
        self.entities: dict[GameEntity, None] = {}  # a set, in order of spawning
        self.noises: deque[Noise] = deque(maxlen=NOISES_KEPT)
        self.players: Roster[Player] = Roster(host)
        self.targets: TargetGrid[Target] = TargetGrid(self.collision)
        self.physics = Physics(self.collision)
        self.referee = Referee(host, self.announce)
        self._systems: list[System] = []

    @property
    def tick(self) -> int:
        return self.host.tick

    def system(self, kind: type[S]) -> S:
        """This match's instance of a registered system."""
        return next(each for each in self._systems if isinstance(each, kind))

    def avatars(self) -> list[Avatar]:
        """The avatars of all the players who are alive."""
        return [each.avatar for each in self.players if each.avatar]

    def announce(self, text: str) -> None:
        """Print a line for every player, and in the server's log."""
        self.host.send_command(None, "print", text)
        self.log(text)

    def log(self, text: str) -> None:
        """Print on the server's console, unless a local player's cgame prints there already."""
        if not any(each.client.local and not each.client.bot for each in self.players):
            self.host.print(uncoloured(text))

    def centre_print(self, player: Player | None, text: str) -> None:
        """Put text in the middle of one player's view, or with None of every view."""
        self.host.send_command(player.slot if player else None, "cp", text)

    def make_noise(self, origin: Vec, maker: Player | None) -> None:
        """Record a sound for the bots to hear. Nothing is sent to clients."""
        self.noises.append(Noise(self.tick, origin, maker))

    @abstractmethod
    def hurt_avatar(self, avatar: Avatar, attack: Attack, direction: Vec) -> None:
        """Apply the rules of combat.py, for `Avatar.hurt`."""


class System(Protocol):
    """A part of the rules that is no entity, such as voting. Each match has one of each."""

    def think(self) -> None:
        """Called once a tick, before any entity thinks."""


class Content(Protocol):
    """The tables of GameRegistry that the rules read during play."""

    weapons: dict[int, Weapon]
    fire_functions: dict[int, Callable[[Avatar], None]]
    items: dict[ItemKind, Callable[[Avatar], None]]
    stats: dict[Stat[Any], Callable[[Player], int | float | str]]


class ModeHooks(Protocol):
    """What the rules that all modes share ask of the present one. See modes/mode.py."""

    gametype: ClassVar[Gametype]

    def team_for(self, player: Player, wish: str) -> Team: ...

    def killed(self, victim: Player, killer: Player | None) -> None: ...

    def removing_avatar(self, avatar: Avatar) -> None: ...


class Noise(NamedTuple):
    """A shot or an explosion, which a bot nearby can hear."""

    tick: int
    origin: Vec
    maker: Player | None


class GameEntity(Entity):
    """The server's half of anything in the arena. A subclass sets `type` and defines `send`."""

    def __init__(self, match: Match, origin: Vec) -> None:
        self.match, self.origin = match, origin

    @property
    def alive(self) -> bool:
        """Whether it has been spawned, and not yet destroyed."""
        return self in self.match.entities

    def spawn(self) -> None:
        """Enter the arena: from now on it thinks, and clients that can see it are told of it."""
        self.match.entities[self] = None
        self.match.host.entities.add(self)

    def think(self) -> None:
        """Called once a tick."""

    def changed(self) -> None:
        """Have the engine call `send` again, for each client that can see it."""
        self.match.host.entities.changed(self)

    def move_to(self, origin: Vec) -> None:
        """Move in a way that clients work out for themselves.

        Nothing is sent, except to a client whose view it has entered or left.
        """
        self.origin = origin
        self.match.host.entities.moved(self)

    def set_reach(self, reach: float) -> None:
        """Once spawned, have it sent from further off than its type is. `math.inf` is anywhere."""
        self.match.host.entities.set_reach(self, reach)

    def destroy(self) -> None:
        """Leave the arena. The engine sends clients the result of `send_removal`."""
        del self.match.entities[self]
        self.match.host.entities.destroy(self)

    def reset(self) -> None:
        """Called when play starts afresh, after a warm-up or between duels."""


class Attack(NamedTuple):
    """An amount of damage, and who and what it comes from."""

    attacker: Player | None
    cause: str  # for the obituary: a weapon's name, "barrel" or "suicide"
    damage: float


class Target(GameEntity):
    """An entity that can be hit. It keeps its place in `match.targets` up to date."""

    blocks_splash = False  # whether it protects what is behind it from a blast
    extent = 0.0  # units from its centre to its far end, if it is much larger than a player

    def __init__(self, match: Match, origin: Vec) -> None:
        super().__init__(match, origin)
        self.history = ShapeHistory()

    @property
    def obstacle(self) -> Shape | None:
        """Its shape. With None, shots and players pass through, and only blasts reach it."""
        return None

    def hurt(self, attack: Attack, direction: Vec) -> None:
        """Take damage, and a push along the unit vector `direction`."""
        raise NotImplementedError(f"{type(self).__name__} has no hurt")

    def stops(self, shooter: RosterEntry | None) -> bool:
        """Whether this player's shots hit it. If not, they pass through."""
        return True

    def bumped(self, player_origin: Vec, direction: Vec) -> None:
        """Called when a player close to it runs in this direction."""

    def spawn(self) -> None:
        super().spawn()
        self.match.targets.place(self)
        self.history.record(self.match.tick, self.obstacle)

    def changed(self) -> None:
        super().changed()
        self.match.targets.place(self)
        self.history.record(self.match.tick, self.obstacle)

    def destroy(self) -> None:
        self.match.targets.remove(self)
        super().destroy()


@dataclass(eq=False)
class Player(RosterEntry):
    """One client in the match, alive, dead or watching. Its name and team are in RosterEntry."""

    begun: bool = False  # its client has loaded the map
    command: UserCommand = field(default_factory=UserCommand)  # the last that it sent
    avatar: Avatar | None = None  # its body, while it is alive
    spectator: GameEntity | None = None  # its Spectator, while it is watching
    following: Player | None = None  # whose view a spectator shares
    origin: Vec = ZERO  # where it looks from, alive or not
    respawn_tick: int = 0  # 0 unless it is waiting to respawn
    hits: int = 0  # how many times it has hurt another player
    hurt_from: float = 0  # degrees, towards the last damage that it took
    killer: str = ""  # the name of whoever ended its last life
    flood_tick: int = 0  # each line of chat moves this on; see chat.py


class Avatar(Target):
    """A player's body, for one life. user_commands.py moves it, and combat.py hurts it."""

    type = PLAYER

    def __init__(self, match: Match, player: Player, origin: Vec) -> None:
        super().__init__(match, origin)
        self.player = player
        self.state = MoveState(origin, weapon=ROCKETS.number)  # all that its owner predicts
        self.give_weapon(ROCKETS)
        self.health, self.armor = MAX_HEALTH, 0
        self.quad_ends = 0  # a tick; 0 without the quad
        self.god = False
        self.next_pain_tick = 0  # the first at which it may cry out again
        self._had_rockets_tick = 0
        self._warped = self.state.warped  # as of the last `changed`
        self._update_for_others: PlayerUpdate | None = None  # cached until the next change

    @property
    def aim(self) -> Vec:
        """The way that it faces, as a unit vector."""
        return heading(self.player.command.degrees)

    @property
    def quad(self) -> bool:
        return self.quad_ends > 0

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, PLAYER_RADIUS)

    def send(self, viewer: int | None) -> PlayerUpdate:
        """Its owner gets the whole state, to predict from. Others get what they need to draw it."""
        player, state = self.player, self.state
        if viewer == player.slot:
            return owner_update(player.slot, state, player.command, self.quad)
        if not self._update_for_others:
            self._update_for_others = PlayerUpdate(
                player.slot,
                state.origin,
                player.command.degrees,
                state.weapon,
                self.quad,
                state.warped,
            )
        return self._update_for_others

    def changed(self) -> None:
        """Call this after any change to `state`: it also copies the origin out of it."""
        self._update_for_others = None
        if self.state.warped != self._warped:
            self._warped = self.state.warped
            self.history.clear()
        self.origin = self.player.origin = self.state.origin
        super().changed()

    def think(self) -> None:
        tick = self.match.tick
        if 0 < self.quad_ends <= tick:
            self.quad_ends = 0
            self.changed()
        if self.state.rounds(ROCKETS.number):
            self._had_rockets_tick = tick
        elif tick - self._had_rockets_tick >= SPARE_ROCKET_INTERVAL:
            self.give_ammo(ROCKETS, 1)
            self.changed()

    def attack(self, weapon: Weapon) -> Attack:
        """The damage of one shot from this weapon, if it were fired now."""
        return Attack(self.player, weapon.name, weapon.damage * (QUAD_FACTOR if self.quad else 1))

    def trace(self, end: Vec, radius: float = 0) -> list[tuple[Vec, Target]]:
        """What an instant shot from here to `end` hits before any wall, and where, nearest first.

        Targets are taken as this player's screen showed them: see lag_compensation.py.
        """
        match, start = self.match, self.origin
        if wall := match.collision.trace(start, end):
            end = wall.origin
        time = rewind_time(self.player.command, match.tick, match.cvars)
        shapes = [(it, it.history.at(time)) for it in match.targets if it.stops(self.player)]
        hits = match.targets.hits_among(shapes, start, end, radius)
        match.host.tap_shot(ShotTraced(end, radius, tuple(target.id for _, target in hits)))
        return [(start.interpolate_to(end, fraction), target) for fraction, target in hits]

    def is_immune_to(self, attacker: RosterEntry | None) -> bool:
        """Whether the attacker is a team-mate, and friendly fire is off."""
        ally = attacker is not None and attacker.is_ally(self.player)
        return ally and not self.match.cvars[FRIENDLY_FIRE].integer

    def stops(self, shooter: RosterEntry | None) -> bool:
        return shooter is not self.player and not self.is_immune_to(shooter)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        self.match.hurt_avatar(self, attack, direction)

    def give_weapon(self, weapon: Weapon) -> None:
        """Give it the weapon, with one pick-up's worth of ammo."""
        self.state = self.state._replace(owned=self.state.owned | 1 << weapon.number)
        self.give_ammo(weapon, weapon.ammo)

    def give_ammo(self, weapon: Weapon, rounds: int) -> None:
        rounds = min(weapon.max_ammo, self.state.rounds(weapon.number) + rounds)
        self.state = self.state.with_rounds(weapon.number, rounds)

    def warp(self, point: Vec) -> None:
        """Teleport it to the nearest place to `point` where it fits, and stop it."""
        origin = self.match.move_world.standing_room(point)
        self.state = self.state._replace(origin=origin, velocity=ZERO, warped=not self.state.warped)
        self.changed()

    def cue(self, kind: CueKind, origin: Vec | None = None) -> None:
        """Emit the event for a sound and effect on this player, such as pain or a teleport."""
        self.match.host.entities.emit(CUE, Cue(kind, self.player.slot), origin or self.origin)
