"""Exercise 4: put a prediction right, when the server says what really happened.

See it:    glassarena --mod . +lesson lab-reconcile
Grade it:  pytest -k reconcile
"""

from netlab import Move, MoveState, UserCommand, Vec


class Reconciler:
    """The client makes one for each life of its own player.

    `move(state, command)` is the game's movement code, which the server runs too. It returns the
    state after that command. A state has an `origin`, and `warped`, which flips at each teleport.

    The player is drawn at the state's origin plus `self.offset`. Use that to hide a correction:
    show at most a third of it in one tick, and all of it within a second. A teleport is the
    exception, and must be shown at once.
    """

    def __init__(self, move: Move) -> None:
        self.move = move
        self.offset = Vec(0, 0)

    def reconcile(
        self, predicted: MoveState, server: MoveState, confirmed: int, sent: list[UserCommand]
    ) -> MoveState:
        """A snapshot has come. Return the true state after the newest command.

        `predicted` is what the client thought that state was. `server` is the server's, but it is
        a round trip old: it is the state after the command whose `number` is `confirmed`. `sent`
        has your recent commands, oldest first, up to the newest. The server has run some of them.
        """
        return server

    def step(self) -> None:
        """Called once in each tick."""
