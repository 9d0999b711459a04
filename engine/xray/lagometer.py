"""Samples a connection's ping, loss and spare snapshots each step. It decodes no packets."""

from collections import deque

from engine.api.xray import LagSample
from engine.common.clock import ticks
from engine.host.session import Session

SAMPLES = ticks(2)


class Lagometer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.samples: deque[LagSample] = deque(maxlen=SAMPLES)
        self._skipped: int | None = None
        session.after_step.append(self._sample)

    def close(self) -> None:
        self._session.after_step.remove(self._sample)

    def _sample(self) -> None:
        seat = next(iter(self._session.seats), None)
        if not (seat and seat.state and seat.state.live):
            self.samples.clear()
            self._skipped = None
            return
        clock, skipped = seat.state.clock, seat.channel.received - seat.down.packets
        lost = self._skipped is not None and skipped > self._skipped
        self._skipped = skipped
        self.samples.append(LagSample(seat.channel.ping, clock.newest - clock.time, lost))
