"""Predicting one's own player, and reconciling that with the server.

It guarantees that a key moves you in the same step, and that while your commands arrive and you
meet only the map it is never wrong. What it trades away: a blast, or another player's shoulder,
is learnt of a round trip late, and the correction is then eased in. It counts its own misses.
"""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.api import ZERO, UserCommand, Vec, unwrap
from game.shared.messages import PlayerUpdate
from game.shared.movement import MoveResult, MoveState, MoveWorld, move, state_of
from game.shared.shapes import Box, Shape

HISTORY = 180  # commands
EASING = 0.8  # the share of a correction that is still to be shown after a step
SMASH_TIMEOUT = 20  # confirmed commands for which a smashed box is left out, if its news is lost
MAX_EASED = 160  # units: a longer correction is shown at once


@dataclass(slots=True)
class PredictedMove:
    command: UserCommand
    result: MoveState | None


class Prediction:
    """The commands that the server has yet to confirm, and the state that they lead to."""

    def __init__(
        self,
        world: MoveWorld,
        obstacles_near: Callable[[Vec, float, float], list[Shape]],
        on_miss: Callable[[Vec], None],
    ) -> None:
        self._world = world
        self._obstacles_near = obstacles_near
        self._on_miss = on_miss
        self._history: deque[PredictedMove] = deque(maxlen=HISTORY)
        self.newest = 0  # the number of the newest command
        self.confirmed = 0  # and of the newest that the server is known to have run
        self._tick_offset = 0  # from a command's number to the tick in which the server runs it
        self._smashed: dict[Box, int] = {}  # the command in which the player went through each
        self.state: MoveState | None = None  # after the newest command; None between lives
        self.takes_servers_place = True  # False shows why reconciliation is needed
        # For X-ray. `PredictionReport` says what these are.
        self.shots = self.misses = 0
        self.last_miss = ZERO
        self.replayed: tuple[Vec, ...] = ()
        # For drawing only. The error is how far from `state` the player is still being shown.
        self._error = self._error_before = self._origin_before = ZERO

    def run(self, command: UserCommand) -> MoveResult | None:
        """Move the player by a new command, as the server will when the command gets there."""
        self.newest = command.number
        moved = None
        self._error_before, self._error = self._error, self._eased_error()
        if self.state:
            moved = self._predict(self.state, command)
            teleported = moved.state.warped != self.state.warped
            self._origin_before = moved.state.origin if teleported else self.state.origin
            self.state = moved.state
            self.shots += bool(moved.fired)
        self._history.append(PredictedMove(command, self.state))
        return moved

    def reconcile(self, update: PlayerUpdate, new: bool, tick: int) -> None:
        """Take the server's result of one command, and forget the commands before it.

        `new` says that this is the first update of a life, so there is no prediction to compare
        or to ease from.
        """
        assert update.command is not None
        history = self._history
        number = unwrap(update.command, self.newest)
        if number > self.newest:  # the server has run none of this map's commands yet
            number = 0
        self.confirmed = number
        self._tick_offset = tick - number
        expired = number - SMASH_TIMEOUT
        self._smashed = {box: by for box, by in self._smashed.items() if by > expired}
        while history and history[0].command.number < number:
            history.popleft()
        self._replay(state_of(update), new)

    def _predict(self, state: MoveState, command: UserCommand) -> MoveResult:
        """Run a command for the first time."""
        return self._move(state, command)

    def _replay(self, state: MoveState, new: bool) -> None:
        """If the server's state is not the predicted one, run the later commands again from it."""
        history, number = self._history, self.confirmed
        before = [each.result for each in history]
        predicted = None
        if history and history[0].command.number == number:
            predicted = None if new else history[0].result
            if predicted and not self.takes_servers_place:
                origin, velocity, warped, *_ = predicted
                state = state._replace(origin=origin, velocity=velocity, warped=warped)
            history[0].result = state
            if predicted == state and self.state:
                return
        self._smashed = {box: by for box, by in self._smashed.items() if by <= number}
        for each in history:
            if each.command.number > number:
                state = each.result = self._move(state, each.command).state
        if predicted:
            self._count_miss(before)
        self._correct(state, None if new else self.state)

    def tick_of(self, number: float) -> float:
        """The tick in which the server is expected to run this command."""
        return number + self._tick_offset

    def stop(self) -> None:
        """The player has died or gone. Nothing is predicted until the next life's first update."""
        self.state = None

    def origin(self, fraction: float) -> Vec:
        """Where to draw the player, this far through the last step."""
        assert self.state
        start, end = self._origin_before + self._error_before, self.state.origin + self._error
        return start.interpolate_to(end, fraction)

    def _count_miss(self, before: Sequence[MoveState | None]) -> None:
        """Count one if any command now leaves the player elsewhere than it was predicted to.

        That need not be the confirmed one: in the tick of a blast, only the velocity changes.
        """
        results = [each.result for each in self._history]
        for old, new in zip(before, results, strict=True):
            if old and new and old.origin != new.origin:
                self.misses += 1
                self.last_miss = new.origin - old.origin
                self.replayed = tuple(each.origin for each in results if each)
                self._on_miss(self.last_miss)
                return

    def _correct(self, state: MoveState, old: MoveState | None) -> None:
        """Take the new state at once, but go on drawing from where the player was seen."""
        self.state = state
        if old and old.warped == state.warped and math.dist(old.origin, state.origin) < MAX_EASED:
            self._error += old.origin - state.origin
        else:
            self._origin_before = state.origin
            self._error = self._error_before = ZERO

    def _eased_error(self) -> Vec:
        error = self._error * EASING
        return error if error.length >= 0.01 else ZERO

    def _move(self, state: MoveState, command: UserCommand) -> MoveResult:
        """A tick's commands are run before its entities think, so they meet the last tick's."""
        near = self._obstacles_near(state.origin, state.reach, self.tick_of(command.number) - 1)
        moved = move(state, command, self._world, [it for it in near if it not in self._smashed])
        self._smashed |= dict.fromkeys(moved.smashed, command.number)
        return moved
