"""Takes the offset away at a steady speed."""

from functools import reduce

from netlab import Vec


class Reconciler:
    def __init__(self, move):
        self.move, self.offset = move, Vec(0, 0)

    def reconcile(self, predicted, server, confirmed, sent):
        state = reduce(self.move, (it for it in sent if it.number > confirmed), server)
        drawn = predicted.origin + self.offset
        self.offset = drawn - state.origin if state.warped == predicted.warped else Vec(0, 0)
        return state

    def step(self):
        self.offset -= self.offset.limited(4)
