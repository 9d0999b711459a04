"""The scripted player. It gives controls as a person does, and sees only its own peer's state."""

from random import Random

from engine.api import ATTACK, DASH, ZERO, Controls, Vec, World, heading, ticks
from game.shared.duel import DuelState
from game.shared.shapes import PLAYER_RADIUS
from game.shared.weapons import ROCKETS

LEG = (ticks(0.25), ticks(0.7))  # the least and the most for which it holds its keys
BETWEEN_SHOTS = (ticks(1.2), ticks(2.6))
RANGE = 230  # units: it tries to stay this far from the other player
LOOK_AHEAD = 90  # units
WHIM = 120  # units: how much further from that range a way may lead, and still be chosen
AIM_ERROR = 10  # degrees each way
LEAD = 0.6  # the share of a target's movement that it allows for
DASH_CHANCE = 0.2  # at each turn


class Opponent:
    def __init__(self, world: World, player: int, random: Random) -> None:
        self._collision = world.collision
        self._player = player
        self._random = random
        self._way = ZERO
        self._aim: float | None = None
        self._turn_tick = 0
        self._fire_tick = BETWEEN_SHOTS[1]

    def controls(self, state: DuelState) -> Controls:
        origin, other = state.players[self._player].move.origin, state.players[1 - self._player]
        target, random, buttons = other.move.origin, self._random, 0
        if state.tick >= self._turn_tick:
            self._turn_tick = state.tick + random.randint(*LEG)
            self._way = self._choose_way(origin, target)
            self._aim = (target - origin).angle_degrees
            buttons |= DASH * (random.random() < DASH_CHANCE)
        in_sight = other.alive and not self._collision.trace(origin, target)
        if state.tick >= self._fire_tick and in_sight:
            self._fire_tick = state.tick + random.randint(*BETWEEN_SHOTS)
            flight = (target - origin).length / ROCKETS.speed
            ahead = target + other.move.velocity * flight * LEAD
            self._aim = (ahead - origin).angle_degrees + random.uniform(-AIM_ERROR, AIM_ERROR)
            buttons |= ATTACK
        return Controls(self._way, self._aim, buttons=buttons)

    def _choose_way(self, origin: Vec, target: Vec) -> Vec:
        """One of the eight that keys give, over open floor."""

        def cost(way: Vec) -> float:
            end = origin + way * LOOK_AHEAD
            wall = self._collision.trace(origin, end, PLAYER_RADIUS - 1)
            off_range = abs((target - end).length - RANGE)
            return off_range + self._random.uniform(0, WHIM) + RANGE * bool(wall)

        best = min((heading(degrees) for degrees in range(0, 360, 45)), key=cost)
        return Vec(round(best.x), round(best.y))
