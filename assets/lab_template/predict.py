"""Exercise 3: move your own player at once, without waiting for the server.

See it:    glassarena --mod . +lesson lab-predict
Grade it:  pytest -k predict
"""

from netlab import Move, MoveState, UserCommand, Vec


class Predictor:
    """The client makes one for each life of its own player.

    `move(state, command)` is the game's movement code, which the server runs too. It returns the
    state after that command. A state has an `origin`, and `warped`, which flips at each teleport.

    When a snapshot comes, the game reconciles: it runs the commands in `self.sent` again from the
    server's state, puts the result in `self.state`, and deletes the commands that are confirmed.
    """

    def __init__(self, state: MoveState, move: Move) -> None:
        self.move = move
        self.state = state  # after the newest command
        self.sent: list[UserCommand] = []  # oldest first

    def run(self, command: UserCommand) -> None:
        """This command is being sent to the server. There is one in each tick.

        Do now what the server will do when it gets there, and keep what reconciling will need.
        """

    def position(self, fraction: float) -> Vec:
        """Return where to draw the player, who must move smoothly even at 240 frames a second.

        `fraction` is how far this frame is through the newest command: at 0 that has yet to move
        the player, and at 1 it has. They must not be seen sliding across a teleport.
        A frame may be drawn before the first command is run.
        """
        return self.state.origin
