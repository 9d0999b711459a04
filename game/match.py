"""The state that all the rules act on: a Match, its entities, its players, and its hooks.

These classes refer to each other, so they share a file, as their counterparts do in Quake's
g_local.h. The rules are in the files that import this one: entry_points.py completes Match, and
entities/player.py completes Avatar, with all that it does as an entity and as a Target.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import reduce
from random import Random
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from engine.api import (
    ZERO,
    Collision,
    Cvars,
    Entity,
    GameHost,
    Stat,
    Table,
    UserCommand,
    UserError,
    Vec,
    World,
    clamp,
    heading,
    uncoloured,
)
from game.arena.entity_index import EntityIndex
from game.arena.lag_compensation import ShapeHistory, Sight
from game.arena.physics import Physics
from game.arena.targets import TargetGrid
from game.bot_api import BotFunction
from game.navigation.navigator import Navigator
from game.referee import Referee
from game.roster import Roster, RosterEntry
from game.shared.catalogue import Gametype, Mutator
from game.shared.configstrings import CS_WEAPONS, Stage
from game.shared.items import MAX_HEALTH, ItemKind
from game.shared.messages import CUE, Cue, CueKind
from game.shared.movement import USUAL, Factors, MoveRule, MoveState, MoveWorld, Pull
from game.shared.shapes import PLAYER_RADIUS, Shape
from game.shared.teams import Team
from game.shared.weapons import MAX_RELOAD, ROCKETS, Weapon, read_tuning, write_tuning

S = TypeVar("S")

MAX_NOISES = 64
QUAD_FACTOR = 3  # times the usual damage


class Match(ABC):
    """One map being played. Every entity, command and system is handed it."""

    hooks: Hooks  # calls every Hooks of this match, in order

    def __init__(
        self, host: GameHost, registry: Content, gametype: Gametype, mutators: Collection[Mutator]
    ) -> None:
        self.host: GameHost = host  # the engine
        # The server's clock. There are 60 ticks to a second.
        self.tick: int = host.tick
        self.registry = registry
        self.gametype: Gametype = gametype  # the mode that is being played
        self.world: World = host.world  # the map
        self.collision: Collision = host.world.collision  # its walls
        self.cvars: Cvars = host.cvars  # those that game has declared
        self.random: Random = host.random  # use no other, so that one seed gives one match
        # By number, as `retune` has left them
        self.weapons: dict[int, Weapon] = Table(_no_such_weapon, registry.weapons)
        self.move_world = MoveWorld(host.world, self.weapons, registry.move_rules(mutators))
        self.upgrades: Mapping[str, type[Upgrade]] = registry.upgrades  # survival's, by name
        self.navigator: Navigator = Navigator(host.world)  # the ways through the map
        self.entities: dict[GameEntity, None] = {}  # a set, in order of spawning
        self.index = EntityIndex(self.entities)
        self.noises: deque[Noise] = deque(maxlen=MAX_NOISES)
        self.players: Roster[Player] = Roster(host)  # everybody, with spectators and bots
        self.targets: TargetGrid[Target] = TargetGrid(self.collision)
        self.physics = Physics(self.collision)
        self.referee = Referee(host, self.announce)
        self._tuning: dict[int, dict[str, float]] = {}  # the changed figures of each weapon

    @property
    def scoring(self) -> bool:
        """Whether play counts just now, as it does not in a warm-up or after the end."""
        return self.referee.scoring

    @property
    def time_is_up(self) -> bool:
        """Whether play has lasted as long as `timelimit`."""
        return self.referee.time_is_up

    @abstractmethod
    def system(self, kind: type[S]) -> S:
        """This match's instance of a registered system, mode or Hooks."""

    @abstractmethod
    def find(self, kind: type[S]) -> S | None:
        """As `system`, but None for the Hooks of a mutator or a mode that is not on."""

    @abstractmethod
    def add_hooks(self, hooks: Hooks) -> None:
        """Have these called from now on, after all the others."""

    @abstractmethod
    def remove_hooks(self, hooks: Hooks) -> None:
        """Stop calling hooks that were added."""

    def retune(self, weapon: Weapon, **figures: float) -> None:
        """Change some of a weapon's figures for this match. Clients are told, and predict by them.

        They are any of a Weapon's from `reload` on, and all are whole.
        """
        number = self.number_of(weapon)
        tuning = self._tuning.get(number, {}) | figures
        text = write_tuning(tuning)
        self._tuning[number] = tuning
        self.weapons[number] = read_tuning(self.registry.weapons[number], text)
        self.host.set_configstring(CS_WEAPONS + number, text)

    def tuned(self, weapon: Weapon) -> Weapon:
        """A registered weapon with this match's figures. Any other is returned as it is."""
        number = self.registry.weapon_numbers.get(weapon.name, weapon.number)
        weapon = weapon.numbered(number)
        return self.weapons[number] if weapon == self.registry.weapons.get(number) else weapon

    def number_of(self, weapon: Weapon) -> int:
        """A weapon's number, which the engine may have chosen."""
        number = self.registry.weapon_numbers.get(weapon.name, weapon.number)
        if number not in self.weapons:
            raise UserError(f"the weapon {weapon.name} is not registered")
        return number

    def trace(self, start: Vec, end: Vec, radius: float = 0) -> list[tuple[Vec, Target]]:
        """The players and props on a line before any wall, and where it meets each, nearest first.

        For a player's instant shot use `Avatar.trace`, which allows for their lag.
        """
        if wall := self.collision.trace(start, end):
            end = wall.origin
        hits = self.targets.along(start, end, None, radius)
        return [(start.interpolate_to(end, fraction), target) for fraction, target in hits]

    def avatars(self) -> list[Avatar]:
        """The avatars of all the players who are alive."""
        return [each.avatar for each in self.players if each.avatar]

    def announce(self, text: str) -> None:
        """Print a line for every player, and in the server's log."""
        self.host.send_command(None, "print", text)
        self.log(text)

    def log(self, text: str) -> None:
        """Print on the server's console, unless a local player's cgame prints there already."""
        if not any(each.client.local and not each.is_bot for each in self.players):
            self.host.print(uncoloured(text))

    def centre_print(self, player: Player | None, text: str) -> None:
        """Put text in the middle of one player's view, or with None of every view."""
        self.host.send_command(player.slot if player else None, "cp", text)

    def make_noise(self, origin: Vec, maker: Player) -> None:
        """Record a sound for the bots to hear. Nothing is sent to clients."""
        self.noises.append(Noise(self.tick, origin, maker))

    @abstractmethod
    def change_team(self, player: Player, team: Team) -> None:
        """Move a player to a team and respawn them, without asking the mode if they may."""


def _no_such_weapon(key: object) -> str:
    return f"match.weapons goes by number, and no weapon has the number {key!r:.40}"


class Content(Protocol):
    """The tables of GameRegistry that the rules read during play."""

    weapons: dict[int, Weapon]
    weapon_numbers: dict[str, int]  # by name
    fire_functions: dict[int, Callable[[Avatar], None]]
    items: dict[ItemKind, Callable[[Avatar], None]]
    item_numbers: dict[str, int]  # by name
    bots: dict[str, BotFunction]
    stats: dict[Stat[Any], Callable[[Player], int | float | str]]
    upgrades: dict[str, type[Upgrade]]
    new_history: Callable[[Target], ShapeHistory]

    def move_rules(self, mutators: Collection[Mutator]) -> list[MoveRule]: ...


class Hooks:
    """What a mod, a mutator or a mode is told of a match, and can change. Override what you need.

    They are called in order: the mode's, those of `registry.hooks` as the mods were loaded, and
    then the mutators' as `g_mutators` lists them. All but the mode are made after the map's
    objects have been placed.
    """

    def __init__(self, match: Match) -> None:
        self.match: Match = match  # the match that it was made for

    def think(self) -> None:
        """Called once a tick, after the entities have thought, until the match ends."""

    def stage_changed(self, stage: Stage) -> None:
        """Called in the first tick, and at the end of each tick in which the stage has changed."""

    def reset(self) -> None:
        """Called when play starts afresh, after a warm-up or between rounds, before the spawns."""

    def player_joined(self, player: Player) -> None:
        """A person or a bot has come, or has come over from the last map. They have no life yet."""

    def player_left(self, player: Player) -> None:
        """A player has left the match. If they come back, it is as the same Player."""

    def spawned(self, avatar: Avatar) -> None:
        """A player has a new life. This is the place to change their weapons and health."""

    def despawning(self, avatar: Avatar) -> None:
        """An avatar is about to be destroyed: its player died, left or changed team."""

    def pressed(self, avatar: Avatar, button: int) -> None:
        """A player has pressed ALT or USE. Here `avatar.trace` allows for their lag."""

    def dashed(self, avatar: Avatar) -> None:
        """A player has begun a dash."""

    def parried(self, avatar: Avatar, rocket: Missile) -> None:
        """A player's dash has turned a rocket back. `rocket` is the new one, which is theirs."""

    def replaces_shot(self, avatar: Avatar, weapon: Weapon) -> bool:
        """A weapon is firing. Return True if you have made its shot, so that it makes none."""
        return False

    def weapon_fired(self, avatar: Avatar, weapon: Weapon) -> None:
        """A weapon has made its usual shot. Here you may add more. See `alt_fired` too."""

    def alt_fired(self, avatar: Avatar, weapon: Weapon) -> None:
        """Make a weapon's other shot. Its `alt_ammo` and `alt_reload` have been seen to."""

    def launched(self, shot: Missile) -> None:
        """A rocket, a nail or a grenade has been spawned, by a weapon, a parry or a mod."""

    def struck(self, shot: Missile, target: Target | None) -> None:
        """One of those has exploded or hit, and done its damage. `target` is any direct hit."""

    def damage(self, victim: Target, attack: Attack) -> float:
        """Return the damage that a hit is to do, before armour. With 0 it only pushes."""
        return attack.damage

    def damaged(self, victim: Target, attack: Attack) -> None:
        """A hit has taken `attack.damage` of health and armour. If fatal, `killed` is next."""

    def killed(self, victim: Player, attack: Attack) -> None:
        """A player has died, and has no avatar now."""

    def may_take(self, avatar: Avatar, kind: ItemKind) -> bool:
        """Whether a player may pick this up. Bots ask too, so it must change nothing."""
        return True

    def picked_up(self, avatar: Avatar, kind: ItemKind) -> None:
        """A player has taken an item, and has been given what it holds."""

    def may_see(self, viewer: Player, avatar: Avatar) -> bool:
        """Whether a client is sent another's avatar, and whether a bot sees it. Asked each tick."""
        return True

    def bot_buttons(self, avatar: Avatar, enemy: Target | None) -> int:
        """Which of ALT and USE one of our bots holds in this tick, as it aims at `enemy`."""
        return 0

    @property
    def hides_players(self) -> bool:
        """Whether `may_see` is overridden. If not, nobody need ask it."""
        return type(self).may_see is not Hooks.may_see

    @property
    def guards_items(self) -> bool:
        """Whether `may_take` is overridden. If so, clients do not predict pick-ups."""
        return type(self).may_take is not Hooks.may_take


class Upgrade(Hooks):
    """One of survival's upgrades. One is made for each player who takes it, each time they do.

    Its hooks hear of every player, so ask `owns`. `spawned` is also called as it is taken.
    """

    name: ClassVar[str]  # for `offers`; its icon is the sprite upgrade_NAME
    title: ClassVar[str]  # on its card
    help: ClassVar[str]  # one sentence, on its card
    family: ClassVar[str] = ""  # Rockets, Nails, Dash, Kills, Gear, or your own
    most: ClassVar[int] = 1  # how many times one player may take it

    def __init__(self, match: Match, player: Player, level: int) -> None:
        super().__init__(match)
        self.player: Player = player  # who took it
        self.level: int = level  # 1 the first time that they took it, 2 the second

    def owns(self, thing: GameEntity | Attack) -> bool:
        """Whether this is its player's avatar, one of their shots, or an attack of theirs."""
        if isinstance(thing, Attack):
            return thing.attacker is self.player
        if isinstance(thing, Missile):
            return thing.shooter is self.player
        return isinstance(thing, Avatar) and thing.player is self.player


class Noise(NamedTuple):
    """A shot or a breaking pane, which a bot nearby can hear."""

    tick: int
    origin: Vec
    maker: Player


class GameEntity(Entity):
    """The server's half of anything in the arena. A subclass sets `type` and defines `send`."""

    def __init__(self, match: Match, origin: Vec) -> None:
        self.match: Match = match  # the match that it is in
        self.origin: Vec = origin  # where it is

    @property
    def alive(self) -> bool:
        """Whether it has been spawned, and not yet destroyed."""
        return self in self.match.entities

    def spawn(self) -> None:
        """Enter the arena: from now on it thinks, and clients that can see it are told of it."""
        self.match.entities[self] = None
        self.match.index.add(self)
        self.match.host.entities.add(self)

    def think(self) -> None:
        """Called once a tick."""

    def changed(self) -> None:
        """Have the engine call `send` again, for each client that can see it."""
        if self in self.match.entities:
            self.match.host.entities.changed(self)

    def move_to(self, origin: Vec) -> None:
        """Move in a way that clients work out for themselves.

        Nothing is sent, except to a client whose view it has entered or left.
        """
        self.origin = origin
        if self in self.match.entities:
            self.match.host.entities.moved(self)

    def set_reach(self, reach: float) -> None:
        """Once spawned, have it sent from further off than its type is. `math.inf` is anywhere."""
        self.match.host.entities.set_reach(self, reach)

    def destroy(self) -> None:
        """Leave the arena. The engine sends clients the result of `send_removal`."""
        if self.alive:
            del self.match.entities[self]
            self.match.index.remove(self)
            self.match.host.entities.destroy(self)

    def reset(self) -> None:
        """Called when play starts afresh, after a warm-up or between rounds."""

    def disown(self, player: Player) -> None:
        """A player is leaving their team or the match. Call off any attack of theirs in this."""


class Attack(NamedTuple):
    """An amount of damage, and who and what it comes from."""

    attacker: Player | None  # None if nobody is to blame
    cause: str  # for the obituary: a weapon's name, "barrel" or "suicide"
    damage: float
    # Where on the target, as that stands now, the shot met it; or the middle of a blast; or None
    point: Vec | None = None
    direction: Vec = ZERO  # the way that it pushes, as a unit vector; `hurt` fills it in
    splash: bool = False  # it comes from a blast, and is no direct hit


class Missile(GameEntity):
    """A rocket, a nail or a grenade in flight."""

    shooter: Player  # who fired it
    avatar: Avatar  # the life in which they did, which may have ended since
    weapon: Weapon  # its figures
    attack: Attack  # of a direct hit; it may be replaced
    velocity: Vec  # in units a second. Setting it steers the shot, and clients are told
    fired_tick: int  # the tick at which it was at its shooter

    def strike(self, point: Vec, target: Target | None) -> None:
        """Explode at `point`. `target` is what it hit, or None for a wall or mid-air."""
        raise NotImplementedError


class Target(GameEntity):
    """An entity that can be hit: a player, a monster, a prop or a solid."""

    radius: float = PLAYER_RADIUS  # units; of a crate, half its side
    blocks_players = True  # if not, it stops only shots
    blocks_splash = False  # whether it protects what is behind it from a blast
    extent = 0.0  # units from its centre to its far end, if it is much larger than a player
    # Above 0 for players and monsters. Bots shoot at one as if it were this many times nearer.
    threat = 0.0

    def __init__(self, match: Match, origin: Vec) -> None:
        super().__init__(match, origin)
        self.history = match.registry.new_history(self)

    @property
    def obstacle(self) -> Shape | None:
        """Its shape. With None, shots and players pass through, and only blasts reach it."""
        return None

    def shape_in(self, sight: Sight) -> Shape | None:
        """Its shape as a shooter's screen had it."""
        return self.history.seen(sight)

    @property
    def shielded(self) -> bool:
        """Whether nothing can hurt it just now, so that bots hold their fire."""
        return False

    @property
    def velocity(self) -> Vec:
        """In units a second, for bots to aim ahead by."""
        return ZERO

    def hurt(self, attack: Attack, direction: Vec) -> None:
        """Take damage, and a push along the unit vector `direction`."""
        raise NotImplementedError(f"{type(self).__name__} has no hurt")

    def stops(self, shooter: RosterEntry | None) -> bool:
        """Whether this player's shots hit it. If not, they pass through."""
        return True

    def turns_back(self, shot: GameEntity, point: Vec) -> bool:
        """A shot is about to strike it here. Returns whether it has parried that instead."""
        return False

    def bumped(self, player_origin: Vec, direction: Vec) -> None:
        """Called when a player close to it runs in this direction."""

    def spawn(self) -> None:
        super().spawn()
        self._record_place()

    def changed(self) -> None:
        super().changed()
        self._record_place()

    def move_to(self, origin: Vec) -> None:
        super().move_to(origin)
        self._record_place()

    def destroy(self) -> None:
        if self.alive:
            self.match.targets.remove(self)
            if self.obstacle and not self.threat:
                self.history.record(self.match.tick, None)
                self.match.targets.lately_removed.append(self)
        super().destroy()

    def _record_place(self) -> None:
        if self in self.match.entities:
            self.match.targets.place(self)
            self.history.record(self.match.tick, self.obstacle)


@dataclass(eq=False)
class Player(RosterEntry):
    """One client in the match, alive, dead or watching. Its name and team are in RosterEntry."""

    begun: bool = False  # its client has loaded the map
    command: UserCommand = field(default_factory=UserCommand)  # the last that it sent
    avatar: Avatar | None = None  # its body, while it is alive
    spectator: GameEntity | None = None  # its Spectator, while it is watching
    following: Player | None = None  # whose view it shares, as a spectator or while it is out
    origin: Vec = ZERO  # where it looks from, alive or not
    respawn_tick: int = 0  # 0 unless it is waiting to respawn
    out: bool = False  # it is dead, and the mode will not let it respawn yet
    shares_win: bool = True  # if its side wins; see players/absences.py
    shots: int = 0  # how many it has fired in play
    parries: int = 0  # how many rockets it has turned back in play
    hits: int = 0  # how many times it has hurt another player
    hurt_from: float = 0  # degrees, towards the last damage that it took
    killer: str = ""  # the name of whoever ended its last life
    flood_tick: int = 0  # each line of chat moves this on; see commands/chat.py


class Avatar(Target):  # not an ABC, which would make `isinstance` slow
    """A player's body, for one life."""

    threat = 1.0

    def __init__(self, match: Match, player: Player, origin: Vec) -> None:
        super().__init__(match, origin)
        self.player: Player = player  # whose body it is
        self.state = MoveState(origin, weapon=ROCKETS.number)  # all that its owner predicts
        self.health: int = MAX_HEALTH  # it may be set; to take some away by the rules, call `hurt`
        self.armor: int = 0  # it may be set too
        self.quad_ends = 0  # a tick; 0 without the quad
        self.shield_ends = 0  # a tick; 0 without the spawn shield
        self.god = False
        self.next_pain_tick = 0  # the first at which it may cry out again
        self._pull: Pull | None = None  # the last that `pull` gave
        self._factors: dict[object, Factors] = {}  # by who set them

    @property
    def aim(self) -> Vec:
        """The way that it faces, as a unit vector."""
        return heading(self.player.command.degrees)

    @property
    def weapon(self) -> Weapon:
        """The one in hand."""
        return self.match.weapons[self.state.weapon]

    @property
    def buttons(self) -> int:
        """Those that its player is holding: ATTACK, DASH, ALT and USE."""
        return self.player.command.buttons

    @property
    def dashing(self) -> bool:
        """Whether it is in the middle of a dash."""
        return self.state.dashing

    @property
    def reload(self) -> int:
        """Ticks until it can fire any weapon. It may be set, up to 255."""
        return self.state.cooldown

    @reload.setter
    def reload(self, ticks: int) -> None:
        self._set_state(self.state._replace(cooldown=round(clamp(ticks, 0, MAX_RELOAD))))

    @property
    def sight(self) -> Sight:
        """What its player's screen showed, for the command that is being run."""
        return Sight.of(self.player.client, self.player.command, self.match.tick, self.match.cvars)

    @property
    def quad(self) -> bool:
        return self.quad_ends > 0

    @property
    def shielded(self) -> bool:
        """Whether it still has its spawn shield, so that nothing hurts or pushes it."""
        return self.shield_ends > 0

    def drop_shield(self) -> None:
        if self.shielded:
            self.shield_ends = 0
            self.changed()

    @abstractmethod
    def trace(
        self, end: Vec, radius: float = 0, bounce: Vec | None = None
    ) -> list[tuple[Vec, Target]]:
        """What an instant shot from here to `end` hits before any wall, and where, nearest first.

        Targets are taken as this player's screen showed them: see lag_compensation.py. A shot that
        has bounced starts at `bounce`.
        """

    def attack(self, weapon: Weapon) -> Attack:
        """The damage of one shot from this weapon, if it were fired now."""
        damage = self.match.tuned(weapon).damage
        return Attack(self.player, weapon.name, damage * (QUAD_FACTOR if self.quad else 1))

    @abstractmethod
    def parry(self, aim: Vec, damage: float = 0) -> None:
        """Send a rocket this way, as a parry of something. It does at least this much damage."""

    def push(self, kick: Vec) -> None:
        """Add to its velocity, in units a second."""
        self._set_state(self.state.pushed(kick))

    def pull(self, point: Vec | None, speed: float = 0) -> None:
        """Carry it towards a point, at so many units a second, until this is given None.

        It has one pull at a time, the newest. None leaves one that a rule of movement has made.
        """
        if point is not None or self.state.pull == self._pull:
            self._set_state(self.state.pulled(point, speed))
            self._pull = self.state.pull

    def set_movement(
        self, source: object, speed: float = 1, grip: float = 1, fire_rate: float = 1
    ) -> None:
        """Multiply its figures for this life, each by 0 to 5. Its client predicts by them.

        They replace those that `source`, such as your Hooks, gave before, and multiply with others.
        """
        self._factors[source] = Factors(speed, grip, fire_rate)
        factors = reduce(Factors.times, self._factors.values(), USUAL)
        self._set_state(self.state._replace(factors=factors))

    def has_weapon(self, weapon: Weapon) -> bool:
        """Whether it carries this weapon, with or without ammo."""
        return bool(self.state.owned >> self.match.number_of(weapon) & 1)

    def ammo(self, weapon: Weapon) -> int:
        """How many rounds it has for this weapon."""
        return self.state.rounds(self.match.number_of(weapon))

    def give_weapon(self, weapon: Weapon) -> None:
        """Give it the weapon, with one pick-up's worth of ammo."""
        owned = self.state.owned | 1 << self.match.number_of(weapon)
        self._set_state(self.state._replace(owned=owned))
        self.give_ammo(weapon, self.match.tuned(weapon).ammo)

    def give_ammo(self, weapon: Weapon, rounds: int) -> None:
        """Add rounds, up to the most that it can carry. A negative number takes them away."""
        rounds = min(self.match.tuned(weapon).max_ammo, max(0, self.ammo(weapon) + rounds))
        self._set_state(self.state.with_rounds(self.match.number_of(weapon), rounds))

    def take_weapon(self, weapon: Weapon) -> None:
        """Take the weapon and its ammo. If it was in hand, the next move picks another."""
        number = self.match.number_of(weapon)
        state = self.state.with_rounds(number, 0)
        self._set_state(state._replace(owned=state.owned & ~(1 << number)))

    def select_weapon(self, weapon: Weapon) -> None:
        """Put a weapon in its hands at once, if it has that weapon."""
        if self.has_weapon(weapon):
            self._set_state(self.state._replace(weapon=self.match.number_of(weapon)))

    def warp(self, point: Vec) -> None:
        """Teleport it to the nearest place to `point` where it fits, and stop it."""
        origin = self.match.move_world.standing_room(point)
        warped = not self.state.warped
        self._set_state(self.state._replace(origin=origin, velocity=ZERO, warped=warped, pull=None))

    def _set_state(self, state: MoveState) -> None:
        if state != self.state:
            self.state = state
            self.changed()

    def cue(self, kind: CueKind, origin: Vec | None = None) -> None:
        """Emit the event for a sound and effect on this player, such as pain or a teleport."""
        self.match.host.entities.emit(CUE, Cue(kind, self.player.slot), origin or self.origin)
