"""Keeps two peers' clocks together. Otherwise the one that is ahead would do all the predicting.

A peer's *advantage* is its own tick, less the tick that the other's newest packet was sent in. That
is its lead plus the packet's journey. Each peer tells the other its advantage, so the journey can
be taken out: the lead is half of the difference. The leader then skips that many ticks.
"""

from statistics import fmean

SAMPLES = 30  # packets, over which jitter is averaged out
SPACING = 3  # steps from one skipped tick to the next, so that the game slows and does not freeze


class TimeSync:
    def __init__(self) -> None:
        self.advantage = 0  # ticks
        self._leads: list[float] = []
        self._to_skip = 0

    def measure(self, own_tick: int, their_tick: int, their_advantage: int) -> None:
        self.advantage = own_tick - their_tick
        if not self._to_skip:
            self._leads.append((self.advantage - their_advantage) / 2)
        if len(self._leads) == SAMPLES:
            self._to_skip = max(0, int(fmean(self._leads)))
            self._leads.clear()

    def skips(self, step: int) -> bool:
        """Whether to run no tick in this step."""
        skip = self._to_skip > 0 and step % SPACING == 0
        self._to_skip -= skip
        return skip
