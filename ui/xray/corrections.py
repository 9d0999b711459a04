"""Noticing when a client's prediction is put right, and where."""

from typing import NamedTuple

from engine.api import Cgame, Probe, SegmentKind, Vec
from game.shared.messages import PLAYER

SHOWN = 1.5  # seconds


class Correction(NamedTuple):
    time: float
    origin: Vec
    miss: Vec


class Corrections:
    def __init__(self) -> None:
        self._counts: dict[int, int] = {}  # by seat
        self._latest: dict[int, Correction] = {}

    def latest(self, probe: Probe, seat: int, cgame: Cgame) -> Correction | None:
        count, miss = cgame.misses()
        if count > self._counts.get(seat, count):
            own = _own_entity(probe, seat)
            for each in cgame.drawn(probe.fraction):
                if each.entity == own:
                    self._latest[seat] = Correction(probe.now, each.origin, miss)
        self._counts[seat] = count
        found = self._latest.get(seat)
        return found if found and probe.now - found.time < SHOWN else None


def _own_entity(probe: Probe, seat: int) -> int:
    """Only a player's owner is told which of its commands the server has run."""
    for packet in reversed(probe.packets(seat)):
        for segment in packet.segments:
            is_player = (segment.kind, segment.name) == (SegmentKind.UPDATE, PLAYER.name)
            if is_player and any(field.name == "command" for field in segment.fields()):
                return segment.entity
    return 0
