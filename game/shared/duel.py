"""The rules of `peerduel`: two players with rockets, as one pure step over a small state.

There is no server. Each peer runs all of this on the same commands, and must get the same result to
the last bit. So the step reads no clock, draws no random number, and keeps all in the state.
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine.api import ZERO, UserCommand, Vec, World, heading, snap, ticks
from game.shared.flight import Flight
from game.shared.movement import USUAL, Factors, MoveState, MoveWorld, move
from game.shared.shapes import PLAYER_RADIUS, Obstacle
from game.shared.weapons import ROCKETS, SELF_DAMAGE, SHOT_RADIUS

HEALTH = 200
FRAG_LIMIT = 5
RESPAWN_TIME, VICTORY_TIME = ticks(1.5), ticks(4)
AFTERGLOW = ticks(0.8)  # for which a rocket that has burst is kept, so that it can be drawn


class Build(NamedTuple):
    """The figures that one copy of the game has. If two peers' differ, they desync."""

    factors: Factors = USUAL
    rocket_speed: float = ROCKETS.speed
    push: float = 8  # units a second, for each point of damage


class Duellist(NamedTuple):
    move: MoveState
    aim: float = 0  # degrees
    health: int = HEALTH
    frags: int = 0
    respawn_tick: int = 0

    @property
    def alive(self) -> bool:
        return self.health > 0


class Rocket(NamedTuple):
    owner: int
    fired_tick: int
    start: Vec
    velocity: Vec
    origin: Vec
    burst_tick: int | None = None


class DuelState(NamedTuple):
    tick: int
    players: tuple[Duellist, ...]
    rockets: tuple[Rocket, ...] = ()

    @property
    def winner(self) -> int | None:
        return next((n for n, it in enumerate(self.players) if it.frags >= FRAG_LIMIT), None)


class DuelRules:
    """It holds only what never changes: the walls and the spawns."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._move_world = MoveWorld(world, {ROCKETS.number: ROCKETS})
        self._spawns = [each.origin for each in world.level.objects if each.kind == "spawn"]

    def first_state(self, tick: int = 0) -> DuelState:
        return DuelState(tick, (self._spawn(self._spawns[0]), self._spawn(self._spawns[-1])))

    def step(self, state: DuelState, commands: Sequence[UserCommand], build: Build) -> DuelState:
        tick = state.tick + 1
        players, rockets = list(state.players), list(state.rockets)
        for index, command in enumerate(commands):
            player, other = players[index], state.players[1 - index]
            if player.alive:
                players[index], fired = self._move(player, command, other, build)
                origin, velocity = players[index].move.origin, heading(command.degrees)
                if fired:
                    velocity = snap(velocity * build.rocket_speed)
                    rockets.append(Rocket(index, state.tick, origin, velocity, origin))
            elif tick >= player.respawn_tick and state.winner is not None:
                return self.first_state(tick)
            elif tick >= player.respawn_tick:
                furthest = max(self._spawns, key=partial(math.dist, other.move.origin))
                players[index] = self._spawn(furthest)._replace(frags=player.frags)
        rockets = [self._fly(each, players[1 - each.owner], tick) for each in rockets]
        for rocket in rockets:
            if rocket.burst_tick == tick and state.winner is None:
                self._blast(rocket, players, build)
        kept = (it for it in rockets if it.burst_tick is None or tick < it.burst_tick + AFTERGLOW)
        return DuelState(tick, tuple(players), tuple(kept))

    def _spawn(self, origin: Vec) -> Duellist:
        armed = MoveState(origin, ZERO, weapon=ROCKETS.number, owned=1 << ROCKETS.number)
        return Duellist(armed, (self.world.level.size / 2 - origin).angle_degrees % 360)

    def _move(
        self, player: Duellist, command: UserCommand, other: Duellist, build: Build
    ) -> tuple[Duellist, bool]:
        """Also returns whether they fired. A launcher never runs out."""
        state = player.move.with_rounds(ROCKETS.number, 2)._replace(factors=build.factors)
        obstacles = [Obstacle(other.move.origin, PLAYER_RADIUS)] if other.alive else []
        result = move(state, command, self._move_world, obstacles)
        moved = result.state._replace(ammo=b"", factors=USUAL)
        return player._replace(move=moved, aim=command.degrees), bool(result.fired)

    def _fly(self, rocket: Rocket, target: Duellist, tick: int) -> Rocket:
        if rocket.burst_tick is not None:
            return rocket
        flight, age = Flight(rocket.start, rocket.velocity, self.world), tick - rocket.fired_tick
        ahead = flight.at(age)
        body = Obstacle(target.move.origin, PLAYER_RADIUS)
        if target.alive and (hit := body.entry(rocket.origin, ahead, SHOT_RADIUS)) is not None:
            return rocket._replace(origin=rocket.origin.interpolate_to(ahead, hit), burst_tick=tick)
        return rocket._replace(origin=ahead, burst_tick=tick if age >= flight.wall_age else None)

    def _blast(self, rocket: Rocket, players: list[Duellist], build: Build) -> None:
        """Hurt and push those within its splash. Any death is a frag for the other player."""
        assert rocket.burst_tick is not None
        for index in range(len(players)):
            player, other = players[index], players[1 - index]
            away = player.move.origin - rocket.origin
            share = 1 - max(0, away.length - PLAYER_RADIUS - SHOT_RADIUS) / ROCKETS.splash
            sheltered = self.world.collision.trace(rocket.origin, player.move.origin)
            if share <= 0 or sheltered or not player.alive:
                continue
            damage = ROCKETS.damage * share
            health = player.health - round(damage * (SELF_DAMAGE if index == rocket.owner else 1))
            pushed = player.move.pushed(away.normalized() * damage * build.push)
            players[index] = player._replace(move=pushed, health=max(0, health))
            if health <= 0:
                wait = VICTORY_TIME if other.frags + 1 >= FRAG_LIMIT else RESPAWN_TIME
                players[index] = players[index]._replace(respawn_tick=rocket.burst_tick + wait)
                players[1 - index] = other._replace(frags=other.frags + 1)
