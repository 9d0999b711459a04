"""Exercises 3 and 4: a `Prediction` in which either half may be the student's."""

from collections import deque
from typing import Any

from assets.lab import results
from assets.lab.results import Function
from cgame.prediction import HISTORY, PredictedMove, Prediction
from engine.api import UserCommand, Vec
from game.shared.movement import MoveResult, MoveState


class LabPrediction(Prediction):
    """Each life has a new Predictor and Reconciler. Its first update is handled as usual."""

    _classes: tuple[Function | None, Function | None] = None, None
    _predictor: Any = None
    _reconciler: Any = None
    _moved: MoveResult | None = None  # the student's last move, whose shot and sounds are shown

    def use(self, predictor: Function | None, reconciler: Function | None) -> None:
        """Each is the student's class, or None for ours."""
        if self._classes != (predictor, reconciler):
            self._classes = predictor, reconciler
            self._make_both()

    def origin(self, fraction: float) -> Vec:
        if self._predictor is None:
            return super().origin(fraction)
        self._predictor.state = self.state
        position = self._predictor.position
        error = self._error_before.interpolate_to(self._error, fraction)
        return results.point(position, position(fraction)) + error

    def _make_both(self) -> None:
        predictor, reconciler = self._classes if self.state else (None, None)
        self._predictor = predictor(self.state, self._move_for_student) if predictor else None
        self._reconciler = reconciler(self._move_for_student) if reconciler else None
        if predictor:
            self._sent(predictor).extend(each.command for each in self._history)

    def _move_for_student(self, state: MoveState, command: UserCommand) -> MoveState:
        if not (isinstance(state, MoveState) and isinstance(command, UserCommand)):
            raise TypeError("move takes a MoveState and then a UserCommand")
        self._moved = self._move(state, command)
        return self._moved.state

    def _sent(self, blamed: Function) -> list[UserCommand]:
        sent = getattr(self._predictor, "sent", None)
        if not (isinstance(sent, list) and all(isinstance(each, UserCommand) for each in sent)):
            raise results.wrong(blamed, sent, "a list of UserCommands", "sent")
        return sent

    def _predict(self, state: MoveState, command: UserCommand) -> MoveResult:
        if (predictor := self._predictor) is None:
            return super()._predict(state, command)
        predictor.state = state
        self._moved = None
        predictor.run(command)
        del self._sent(predictor.run)[:-HISTORY]
        after = results.move_state(predictor.run, predictor.state, "state")
        return (self._moved or MoveResult(after, None, None))._replace(state=after)

    def _replay(self, state: MoveState, new: bool) -> None:
        if new or not self.state:
            super()._replay(state, new)
            self._make_both()
            return
        if self._predictor is not None:
            self._take_students_history()
        if self._reconciler is None:
            super()._replay(state, new)
        else:
            self._have_student_reconcile(self.state, state)

    def _take_students_history(self) -> None:
        """Only the commands that their Predictor has kept can be run again."""
        sent = self._sent(self._predictor.run)
        sent[:] = [each for each in sent if each.number >= self.confirmed]
        predicted = {each.command.number: each.result for each in self._history}
        moves = (PredictedMove(each, predicted.get(each.number)) for each in sent)
        self._history = deque(moves, HISTORY)

    def _have_student_reconcile(self, predicted: MoveState, server: MoveState) -> None:
        reconcile = self._reconciler.reconcile
        self._smashed = {box: by for box, by in self._smashed.items() if by <= self.confirmed}
        sent = [each.command for each in self._history]
        state = results.move_state(reconcile, reconcile(predicted, server, self.confirmed, sent))
        self.state = state
        self._error = self._offset(reconcile)
        if state.warped != predicted.warped:
            self._origin_before = state.origin
            self._error_before = self._error
        if state.origin != predicted.origin:  # for X-ray, which draws each correction
            self.misses += 1
            self.last_miss = state.origin - predicted.origin
            self.replayed = (state.origin,)

    def _eased_error(self) -> Vec:
        if self._reconciler is None:
            return super()._eased_error()
        self._reconciler.step()
        return self._offset(self._reconciler.step)

    def _offset(self, blamed: Function) -> Vec:
        return results.point(blamed, getattr(self._reconciler, "offset", None), "offset")
