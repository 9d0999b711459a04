from netlab import Vec


class Reconciler:
    def __init__(self, move):
        self.move = move
        self.offset = Vec(0, 0)

    def reconcile(self, predicted, server, confirmed, sent):
        state = server
        for command in sent:
            if command.number > confirmed:
                state = self.move(state, command)
        self.offset += predicted.origin - state.origin
        if state.warped != predicted.warped:
            self.offset = Vec(0, 0)
        return state

    def step(self):
        self.offset *= 0.8
