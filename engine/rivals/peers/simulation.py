"""One peer's run of the game. It may run ahead of the other peer's input, by up to a limit.

Beyond that input a tick is *predicted*. When the input comes and differs from the prediction, the
game is *rolled back* to the tick before it, and run again up to the present. A tick for which both
real inputs have been run is *confirmed*: it is final, and both peers must have the same checksum.

Lockstep is the case in which the limit is 0. It never predicts, so it never rolls back.
"""

import zlib
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from engine.common.clock import ticks
from engine.common.usercmd import UserCommand
from engine.rivals.peers.input_queue import InputQueue

S = TypeVar("S")

KEPT = ticks(3)  # confirmed ticks whose states, commands and checksums are kept


class Rollback(NamedTuple, Generic[S]):
    depth: int  # the ticks that were run again
    shown: S  # the present, as it had been predicted
    corrected: S  # the same tick, afterwards


def checksum(state: object, previous: int = 0) -> int:
    """Of a state and, through `previous`, of all those before it.

    Only some checksums are sent. This way they show a difference that has since closed, too.
    """
    return zlib.crc32(repr(state).encode(), previous) >> 1  # 31 bits, to be sent as a Long


class Simulation(Generic[S]):
    def __init__(self, first: S, step: Callable[[S, Sequence[UserCommand]], S]) -> None:
        self.inputs = InputQueue(), InputQueue()  # by player
        self.tick = 0  # the present
        self.confirmed = 0
        self.states = {0: first}  # by tick
        self.checksums = {0: checksum(first)}  # by confirmed tick
        self._step = step

    @property
    def state(self) -> S:
        return self.states[self.tick]

    def can_advance(self, limit: int) -> bool:
        """`limit` is the most ticks that may be predicted."""
        return self.tick < min(each.newest for each in self.inputs) + limit

    def advance(self) -> None:
        commands = [each.command_for(self.tick + 1) for each in self.inputs]
        self.states[self.tick + 1] = self._step(self.state, commands)
        self.tick += 1

    def correct(self) -> Rollback[S] | None:
        """Roll back, if any input that has come is not what was predicted."""
        wrong = [each.first_wrong for each in self.inputs if each.first_wrong]
        for each in self.inputs:
            each.first_wrong = None
        return self.roll_back(min(wrong) - 1) if wrong else None

    def roll_back(self, to: int) -> Rollback[S]:
        present, shown = self.tick, self.state
        self.tick = to
        while self.tick < present:
            self.advance()
        return Rollback(present - to, shown, self.state)

    def confirm(self) -> None:
        """Call this after `correct`. Only then has each real input been run."""
        while self.confirmed < min(self.tick, *(each.newest for each in self.inputs)):
            previous = self.checksums[self.confirmed]
            self.confirmed += 1
            self.checksums[self.confirmed] = checksum(self.states[self.confirmed], previous)
            old = self.confirmed - KEPT
            self.states.pop(old, None)
            self.checksums.pop(old, None)
            for each in self.inputs:
                each.forget(old)
