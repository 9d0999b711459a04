"""What a bot sees and hears of its enemies. It learns of them here and nowhere else."""

import math
from typing import NamedTuple

from engine.api import VIEW_LEAD, VIEW_SPAN, Vec, heading, leading_number, ticks
from game.bots.skills import Skill
from game.entities.solids import sees
from game.match import Avatar, Target

HEARING = 700  # units
HEARING_ERROR = 64  # units by which a noise is misplaced
MEMORY = ticks(4)  # how long it remembers where an enemy was
BRIEFLY_HIDDEN = ticks(0.7)  # it need not react afresh to an enemy who was hidden for no longer
CURRENT_ENEMY_BIAS = 0.6  # scales the distance to its present enemy, so it seldom switches
MIN_SPAN = 512  # units: a client cannot hide from bots by claiming a smaller view


class Sighting(NamedTuple):
    """Where an enemy was seen at a tick, and how they were moving."""

    target: Target
    origin: Vec
    velocity: Vec
    tick: int


class LastKnownPosition(NamedTuple):
    """Where an enemy was last seen or heard."""

    origin: Vec
    tick: int


class Senses:
    """`look` updates the two things that the rest of a bot reads: `enemy` and `last_known`."""

    def __init__(self, avatar: Avatar, skill: Skill) -> None:
        self._avatar = avatar
        self._match = avatar.match
        self._skill = skill
        self._reach = VIEW_SPAN * (skill.sight / 2)
        self._latest: Sighting | None = None
        self._react_tick = 0  # when its reaction time to the latest enemy is over
        self._listened = self._match.tick
        self.enemy: Sighting | None = None  # an enemy in the line of fire, once it has reacted
        self.last_known: LastKnownPosition | None = None

    def sees(self, point: Vec) -> bool:
        eye, reach = self._avatar.origin, self._reach
        in_view = abs(point.x - eye.x) < reach.x and abs(point.y - eye.y) < reach.y
        return in_view and sees(self._match, eye, point)

    def look(self) -> None:
        tick = self._match.tick
        self.enemy = None
        if self.last_known and tick - self.last_known.tick > MEMORY:
            self.last_known = None
        if enemy := self._pick_enemy():
            self._watch(enemy)
        elif not self.last_known or tick - self.last_known.tick > BRIEFLY_HIDDEN:
            self._listen()
        self._listened = tick

    def _pick_enemy(self) -> Target | None:
        """The best-ranked enemy that it can shoot.

        Of one behind glass or a shield, or whose screen does not show this bot, it only notes the
        place. A pane does not count as glass here, as shooting at the enemy will break it.
        """
        origin = self._avatar.origin
        (x, y), (reach_x, reach_y) = origin, self._reach
        enemies = [
            each
            for each in self._match.targets
            if each.threat
            and abs(each.origin.x - x) < reach_x
            and abs(each.origin.y - y) < reach_y
            and (not isinstance(each, Avatar) or self._may_attack(each))
        ]
        out_of_reach = None
        for enemy in sorted(enemies, key=self._rank):
            if sees(self._match, origin, enemy.origin):
                fair = _is_on_screen_of(enemy, origin) and not enemy.shielded
                if fair and not self._match.collision.trace(origin, enemy.origin):
                    return enemy
                out_of_reach = out_of_reach or enemy
        if out_of_reach:
            self.last_known = LastKnownPosition(out_of_reach.origin, self._match.tick)
        return None

    def _may_attack(self, other: Avatar) -> bool:
        player = self._avatar.player
        return other.player.is_enemy(player) and self._match.hooks.may_see(player, other)

    def _rank(self, enemy: Target) -> float:
        """The enemy with the lowest rank is attacked first."""
        distance = math.dist(self._avatar.origin, enemy.origin) / enemy.threat
        if self._latest and self._latest.target is enemy:
            distance *= CURRENT_ENEMY_BIAS
        return distance

    def _watch(self, enemy: Target) -> None:
        tick, latest = self._match.tick, self._latest
        if not latest or tick - latest.tick > BRIEFLY_HIDDEN:
            self._react_tick = tick + ticks(self._skill.reaction)
        elif latest.target is not enemy:  # it is alert already
            self._react_tick = max(self._react_tick, tick + ticks(self._skill.reaction / 2))
        self._latest = Sighting(enemy, enemy.origin, enemy.velocity, tick)
        if tick >= self._react_tick:
            self.enemy = self._latest
            self.last_known = LastKnownPosition(enemy.origin, tick)

    def _listen(self) -> None:
        """Note roughly where the newest enemy shot within earshot came from."""
        match = self._match
        here, player = self._avatar.origin, self._avatar.player
        for tick, origin, maker in reversed(match.noises):
            if tick < self._listened:
                return
            if maker.is_enemy(player) and math.dist(origin, here) < HEARING:
                guess = origin + heading(match.random.uniform(0, 360), HEARING_ERROR)
                self.last_known = LastKnownPosition(match.move_world.standing_room(guess), tick)
                return


def _is_on_screen_of(target: Target, point: Vec) -> bool:
    """Whether a player's view shows a point, however far it leads. A bot's view has no edges."""
    if not isinstance(target, Avatar):
        return True
    sides = target.player.userinfo.get("cl_viewSpan", "").split()
    if len(sides) != 2:
        return True
    width, height = (max(MIN_SPAN, leading_number(side)) for side in sides)
    centres = target.origin, target.origin + heading(target.player.command.degrees, VIEW_LEAD)
    return all(abs(point.x - x) < width / 2 and abs(point.y - y) < height / 2 for x, y in centres)
