"""A client's user commands, from their arrival until their tick.

A client makes one command a tick, but they arrive in bunches and unevenly. The buffer lets them
out one a tick. It needs no tuning: each late packet leaves it that much longer, and commands that
have stayed spare for a whole second are drained. So it is as long as the link's jitter and no more.

The server never runs more commands than it has run ticks, so a fast clock makes nobody faster.
"""

from collections import deque
from collections.abc import Iterable

from engine.common.clock import ticks
from engine.common.usercmd import UserCommand

JITTER_WINDOW = ticks(1)
MAX_WAITING = ticks(0.4)  # more than this were held up by a blackout or a stall, and are stale


class InputBuffer:
    def __init__(self) -> None:
        self._waiting: deque[UserCommand] = deque()
        self.newest = 0  # the highest command number received
        self._credit = 0  # ticks that had no command, and may still be made up
        self._drained = 0  # commands, ever
        # What was left waiting after each recent tick, plus all that had been drained by then.
        self._spare: deque[int] = deque(maxlen=JITTER_WINDOW)

    def __len__(self) -> int:
        return len(self._waiting)

    def receive(self, commands: Iterable[UserCommand]) -> None:
        for command in commands:
            if command.number > self.newest:
                self.newest = command.number
                self._waiting.append(command)

    def clear(self) -> None:
        self._waiting.clear()
        self._spare.clear()
        self._credit = 0

    def take(self) -> list[UserCommand]:
        """This tick's commands: one; none if it is late; or two while the buffer is draining."""
        waiting = self._waiting
        if len(waiting) > MAX_WAITING:
            self._drop_stale()
        taken = [waiting.popleft()] if waiting else []
        self._credit = min(self._credit + (not taken), MAX_WAITING)
        self._spare.append(len(waiting) + self._drained)
        if waiting and len(self._spare) == JITTER_WINDOW and min(self._spare) > self._drained:
            return self._drain_one(taken[0])
        return taken

    def _drain_one(self, due: UserCommand) -> list[UserCommand]:
        """Run the next command early as well. With no credit, run it in place of the one due."""
        if self._credit:
            self._credit -= 1
            self._drained += 1
            return [due, self._waiting.popleft()]
        if due.impulse or due.buttons != self._waiting[0].buttons:
            return [due]  # skipping this one could lose a key press
        self._drained += 1
        return [self._waiting.popleft()]

    def _drop_stale(self) -> None:
        """Keep only the newest command, and any change of weapon that was asked for."""
        impulse = next((each.impulse for each in reversed(self._waiting) if each.impulse), 0)
        newest = self._waiting[-1]._replace(impulse=impulse)
        self.clear()
        self._waiting.append(newest)
