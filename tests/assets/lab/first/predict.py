class Predictor:
    def __init__(self, state, move):
        self.move = move
        self.state = self.before = state
        self.sent = []

    def run(self, command):
        self.before = self.state
        self.state = self.move(self.state, command)
        self.sent.append(command)

    def position(self, fraction):
        if self.before.warped != self.state.warped:
            return self.state.origin
        return self.before.origin.interpolate_to(self.state.origin, fraction)
