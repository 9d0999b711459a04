"""What a bot sees and hears of other players. It learns of them here and nowhere else."""

import math
from typing import NamedTuple

from engine.api import TICK, VIEW_SPAN, Vec, heading, ticks
from game.bots.skills import Skill
from game.match import Avatar, Player
from game.modes.capture_the_flag import CaptureTheFlag

HEARING = 700  # units
MISHEARING = 64  # units by which a noise is misplaced
MEMORY = ticks(4)  # for which a clue is worth following
GLIMPSE = ticks(0.7)  # an enemy who is hidden for no longer is no new surprise
FIXATION = 0.6  # its present enemy seems this much nearer, so that it does not dither
CARRIER_APPEAL = 0.4  # likewise one who has the flag


class Sighting(NamedTuple):
    player: Player
    origin: Vec
    velocity: Vec
    tick: int

    def expected(self, tick: float) -> Vec:
        return self.origin.moved(self.velocity, (tick - self.tick) * TICK)


class Clue(NamedTuple):
    """Where an enemy was last seen or heard."""

    origin: Vec
    tick: int


class Senses:
    def __init__(self, avatar: Avatar, skill: Skill) -> None:
        self._avatar, self._match, self._skill = avatar, avatar.match, skill
        self._reach = VIEW_SPAN * (skill.sight / 2)
        self._latest: Sighting | None = None
        self._reacts = 0  # the tick at which it has taken in the latest enemy
        self._listened = self._match.tick
        self.foe: Sighting | None = None  # an enemy in the line of fire, once it has reacted
        self.clue: Clue | None = None

    def sees(self, point: Vec) -> bool:
        return self._in_view(point) and self._match.collision.sees(self._avatar.origin, point)

    def look(self) -> None:
        tick, self.foe = self._match.tick, None
        if self.clue and tick - self.clue.tick > MEMORY:
            self.clue = None
        if enemy := self._pick_enemy():
            self._watch(enemy)
        elif not self.clue or tick - self.clue.tick > GLIMPSE:
            self._listen()
        self._listened = tick

    def _in_view(self, point: Vec) -> bool:
        eye, reach = self._avatar.origin, self._reach
        return abs(point.x - eye.x) < reach.x and abs(point.y - eye.y) < reach.y

    def _is_enemy(self, player: Player) -> bool:
        return player is not self._avatar.player and not player.is_ally(self._avatar.player)

    def _pick_enemy(self) -> Avatar | None:
        """The most pressing one that can be shot at. One behind glass is only a clue."""
        origin, collision = self._avatar.origin, self._match.collision
        near = [each for each in self._match.avatars() if self._in_view(each.origin)]
        behind_glass = None
        for enemy in sorted([each for each in near if self._is_enemy(each.player)], key=self._rank):
            if collision.sees(origin, enemy.origin):
                if not collision.trace(origin, enemy.origin):
                    return enemy
                behind_glass = behind_glass or enemy
        if behind_glass:
            self.clue = Clue(behind_glass.origin, self._match.tick)
        return None

    def _rank(self, enemy: Avatar) -> float:
        distance, mode = math.dist(self._avatar.origin, enemy.origin), self._match.mode
        if self._latest and self._latest.player is enemy.player:
            distance *= FIXATION
        if isinstance(mode, CaptureTheFlag) and mode.carried_by(enemy):
            distance *= CARRIER_APPEAL
        return distance

    def _watch(self, enemy: Avatar) -> None:
        tick, latest = self._match.tick, self._latest
        if not latest or tick - latest.tick > GLIMPSE:
            self._reacts = tick + ticks(self._skill.reaction)
        elif latest.player is not enemy.player:  # it is alert already
            self._reacts = max(self._reacts, tick + ticks(self._skill.reaction / 2))
        self._latest = Sighting(enemy.player, enemy.origin, enemy.state.velocity, tick)
        if tick >= self._reacts:
            self.foe, self.clue = self._latest, Clue(enemy.origin, tick)

    def _listen(self) -> None:
        """For the newest shot that was not a friend's."""
        match = self._match
        for tick, origin, maker in reversed(match.noises):
            if tick < self._listened:
                return
            if maker and self._is_enemy(maker) and math.dist(origin, self._avatar.origin) < HEARING:
                guess = origin + heading(match.random.uniform(0, 360), MISHEARING)
                self.clue = Clue(match.ground.standing_room(guess), tick)
                return
