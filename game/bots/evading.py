"""How a bot keeps out of the dangers that its mode tells it of, such as a line of charge."""

import math

from engine.api import Vec, clamp, heading, ticks
from game.bots.skills import Skill
from game.match import Avatar
from game.mode import Danger, Mode
from game.shared.movement import RUN_SPEED
from game.shared.shapes import PLAYER_RADIUS

WAYS = tuple(heading(degrees) for degrees in range(0, 360, 30))
FORESIGHT = 0.45  # seconds of running that it thinks through
CHECKS = (0.35, 1.0)  # the shares of that run at which it looks at a danger that stays put
MARGIN = 22  # units that it would like between itself and a danger
READING_TIME = 0.12  # seconds, besides its reaction time, that it needs to notice a new danger
NOTICING = 0.85  # times its skill's `dodge`: the chance that it does
LOYALTY = 0.12  # how much risk it accepts to keep to the way that it wanted
CORNERED = 0.5  # the risk that it sees in a way that ends at a wall at once
ALARM = 0.45  # the risk at which it thinks of dashing
PARRY_RANGE, PARRY_MISS = 150, 24  # units


class Evader:
    """It tries a dozen ways to run, and takes the safest. A better bot notices more, and sooner."""

    def __init__(self, avatar: Avatar, skill: Skill) -> None:
        self._avatar = avatar
        self._match = avatar.match
        self._skill = skill
        self._noticed: dict[tuple[object, int], bool] = {}  # decided once for each danger
        self.dash: Vec | None = None  # the way to dash, as of the last `steer`

    def steer(self, wish: Vec) -> Vec:
        """`wish`, or a safer move in its place."""
        self.dash = None
        dangers = self._notice()
        risk = self._risk(wish * (RUN_SPEED * FORESIGHT), dangers) if dangers else 0
        if not risk:
            return wish
        way = min(WAYS, key=lambda way: self._cost(way, dangers) - LOYALTY * way.dot(wish))
        if risk > ALARM and not self._avatar.state.dash:
            chance = self._skill.dash or self._skill.dodge / 4
            if self._match.random.random() < chance:
                self.dash = self._parry(dangers) or way
        return way * self._skill.pace

    def _notice(self) -> list[Danger]:
        match, skill, origin = self._match, self._skill, self._avatar.origin
        known_by = match.tick - ticks(skill.reaction + READING_TIME)
        chance = skill.dodge * NOTICING
        before = self._noticed
        self._noticed = {}
        near = []
        for danger in match.system(Mode).dangers():
            key = danger.source, danger.since
            noticed = before[key] if key in before else match.random.random() < chance
            self._noticed[key] = noticed
            reach = (RUN_SPEED + danger.velocity.length) * FORESIGHT + danger.radius + MARGIN
            if noticed and danger.since <= known_by and _distance(origin, danger) < reach:
                near.append(danger)
        return near

    def _cost(self, way: Vec, dangers: list[Danger]) -> float:
        origin, run = self._avatar.origin, way * (RUN_SPEED * FORESIGHT)
        wall = self._match.collision.trace(origin, origin + run, PLAYER_RADIUS / 2)
        room = wall.fraction if wall else 1
        return self._risk(run * room, dangers) + CORNERED * (1 - room)

    def _risk(self, run: Vec, dangers: list[Danger]) -> float:
        """How deep into dangers this run would take it. The middle of one counts as 1."""
        origin, risk = self._avatar.origin, 0.0
        for danger in dangers:
            safe = danger.radius + PLAYER_RADIUS + MARGIN
            if danger.velocity:
                closing = run - danger.velocity * FORESIGHT
                risk += max(0, 1 - _to_segment(danger.origin, origin, closing) / safe)
            else:
                gaps = (_distance(origin.moved(run, share), danger) for share in CHECKS)
                risk += sum(1 - gap / safe for gap in gaps if gap < safe)
        return risk

    def _parry(self, dangers: list[Danger]) -> Vec | None:
        """The way to a shot that is about to hit it."""
        origin = self._avatar.origin
        for shot in (each for each in dangers if each.velocity):
            path = shot.velocity.normalized() * PARRY_RANGE
            if _to_segment(origin, shot.origin, path) < PARRY_MISS:
                return (shot.origin - origin).normalized()
        return None


def _distance(point: Vec, danger: Danger) -> float:
    if danger.end is None:
        return math.dist(point, danger.origin)
    return _to_segment(point, danger.origin, danger.end - danger.origin)


def _to_segment(point: Vec, start: Vec, step: Vec) -> float:
    share = clamp((point - start).dot(step) / (step.dot(step) or 1), 0, 1)
    return math.dist(point, start.moved(step, share))
