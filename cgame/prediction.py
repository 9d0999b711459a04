"""Predicting one's own player, and reconciling that with the server.

It guarantees that a key moves you in the same step, and that while your commands arrive and you
meet only the map it is never wrong. What it trades away: a blast, or another player's shoulder,
is learnt of a round trip late, and the correction is then eased in. It counts its own misses.
"""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.api import ZERO, UserCommand, Vec, unwrap
from game.shared.messages import PlayerUpdate
from game.shared.movement import Moved, MoveState, move, state_of
from game.shared.obstacles import Obstacle

if TYPE_CHECKING:
    from cgame.view import View

HISTORY = 180  # commands
EASING = 0.8  # the share of a correction that is still to be shown after a step
MAX_EASED = 160  # units: a longer correction is a jump


@dataclass(slots=True)
class _Step:
    command: UserCommand
    result: MoveState | None


class Prediction:
    def __init__(self, view: View) -> None:
        self._view = view
        self._history: deque[_Step] = deque(maxlen=HISTORY)
        self.number = 0  # of the newest command
        self.confirmed = 0  # and of the newest that the server is known to have run
        self.state: MoveState | None = None  # None between lives
        self.misses, self.last_miss = 0, ZERO
        self._before = self._easing = self._eased_before = ZERO

    def run(self, command: UserCommand) -> Moved | None:
        """Apply a new command."""
        self.number, moved = command.number, None
        self._eased_before, self._easing = self._easing, self._easing * EASING
        if self._easing.length < 0.01:
            self._easing = ZERO
        if self.state:
            moved = self._move(self.state, command)
            jumped = moved.state.warped != self.state.warped
            self._before = moved.state.origin if jumped else self.state.origin
            self.state = moved.state
        self._history.append(_Step(command, self.state))
        return moved

    def reconcile(self, update: PlayerUpdate, new: bool) -> None:
        """The server says what one command led to. If that is news, replay those since."""
        assert update.command is not None
        number, state, history = (
            unwrap(update.command, self.number),
            state_of(update),
            self._history,
        )
        self.confirmed = number = number if number <= self.number else 0  # 0: none on this map yet
        while history and history[0].command.number < number:
            history.popleft()
        if history and history[0].command.number == number:
            foreseen, history[0].result = history[0].result, state
            if foreseen == state and self.state and not new:
                return
            if foreseen and not new and foreseen.origin != state.origin:
                self.misses, self.last_miss = self.misses + 1, state.origin - foreseen.origin
                if self._view.cvars.read("developer") == "1":
                    self._view.host.print(f"prediction missed by {self.last_miss.length:.2f}")
        for step in history:
            if step.command.number > number:
                state = step.result = self._move(state, step.command).state
        self._correct(state, None if new else self.state)

    def stop(self) -> None:
        self.state = None

    def origin(self, fraction: float) -> Vec:
        assert self.state
        start, end = self._before + self._eased_before, self.state.origin + self._easing
        return start.interpolate_to(end, fraction)

    def _correct(self, state: MoveState, old: MoveState | None) -> None:
        """Take the new state at once, but go on drawing from where the player was seen."""
        self.state = state
        if old and old.warped == state.warped and math.dist(old.origin, state.origin) < MAX_EASED:
            self._easing += old.origin - state.origin
        else:
            self._before, self._easing, self._eased_before = state.origin, ZERO, ZERO

    def _move(self, state: MoveState, command: UserCommand) -> Moved:
        return move(state, command, self._view.ground, self._obstacles(state.origin, state.reach))

    def _obstacles(self, origin: Vec, reach: float) -> list[Obstacle]:
        near = (
            each
            for each in self._view.replicated.values()
            if math.dist(each.origin, origin) <= reach and each is not self._view.own
        )
        return [shape for each in near if (shape := each.obstacle)]
