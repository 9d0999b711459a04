"""A duel of two peers, as X-ray sees it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.api.cgame import InspectedView


class PeerSample(NamedTuple):
    """One peer at the end of a step."""

    view: InspectedView
    tick: int  # that it shows
    confirmed: int  # the ticks after this, up to `tick`, are predicted
    input_delay: int  # ticks
    own_input: int  # the newest tick for which it has its player's command
    stalled: bool  # it ran no tick in this step, for want of the other's
    skipped: bool  # or in order to let the other catch up
    rolled_back: int  # the ticks that it ran again in this step
    rollbacks: int  # so far
    checksums: Sequence[int]  # of its last few confirmed ticks, up to `confirmed`
    noticed_desync: bool  # it has been sent a checksum that is unlike its own

    def checksum(self, tick: int) -> int | None:
        index = len(self.checksums) - 1 - (self.confirmed - tick)
        return self.checksums[index] if 0 <= index < len(self.checksums) else None


class Difference(NamedTuple):
    """A part of the state, and what each peer has there."""

    name: str
    values: tuple[str, str]


class Desync(NamedTuple):
    """The first confirmed tick whose checksums differ. X-ray has both states, as no peer does."""

    tick: int
    checksums: Sequence[tuple[int, int]]  # both peers', of a few ticks up to that one
    differences: Sequence[Difference]


class DuelSample(NamedTuple):
    time: float
    model: str  # lockstep or rollback
    peers: tuple[PeerSample, PeerSample]
    desync: Desync | None  # once there has been one
    cvars: Mapping[int, Mapping[str, str]]  # by seat, those of the link and the peers


def checksum_text(checksum: int) -> str:
    return f"{checksum:08x}"
