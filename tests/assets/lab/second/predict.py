"""Keeps the last move and not the last state, and makes a new list for each command."""

from netlab import Vec


class Predictor:
    def __init__(self, state, move):
        self.state, self.sent, self._move, self._last = state, [], move, Vec(0, 0)

    def run(self, command):
        new = self._move(self.state, command)
        self._last = (
            new.origin - self.state.origin if new.warped == self.state.warped else Vec(0, 0)
        )
        self.state, self.sent = new, [*self.sent, command]

    def position(self, fraction):
        return self.state.origin - self._last * (1 - fraction)
