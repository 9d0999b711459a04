"""A link that behaves as TCP does, to show why games do not use it.

Nothing that it accepts is lost for good or overtaken. The price is that every packet behind a lost
one waits until that one has been sent again and has arrived. On a narrow link, packets wait at the
sender instead of overflowing the queue. The rest of TCP's congestion control is left out.
"""

from collections.abc import Callable
from dataclasses import dataclass

from engine.common.clock import Clock
from engine.common.taps import Datagram

NOTICE = 0.05  # seconds that a sender takes to notice a loss, on top of the round trip
MAX_TIMEOUT = 1.0  # seconds
SEND_BUFFER = 16 * 1024  # bytes: as with a socket, no more is accepted while this much is waiting


@dataclass
class _Progress:
    tries: int = 0
    arrived: bool = False
    send_at: float | None = 0  # None while it is on the link


class OrderedStream:
    """One direction of an ordered link. A packet is known by its bytes."""

    def __init__(
        self, clock: Clock, transmit: Callable[[bytes], None], link_has_room: Callable[[], bool]
    ) -> None:
        self._clock = clock
        self._transmit = transmit
        self._link_has_room = link_has_room
        self._packets: dict[bytes, _Progress] = {}  # those not yet released, oldest first

    def accept(self, data: bytes) -> bool:
        if has_room := sum(map(len, self._packets)) < SEND_BUFFER:
            self._packets[data] = _Progress()
            self._send_what_is_due()
        return has_room

    def release(self, due: list[Datagram], round_trip: float) -> list[bytes]:
        """Take the packets that the link has delivered or lost. Returns those now in order."""
        released = []
        for datagram in due:
            progress = self._packets.get(datagram.data)
            if progress and datagram.lost:
                timeout = (round_trip + NOTICE) * 2 ** min(progress.tries - 1, 8)
                progress.send_at = datagram.sent + min(timeout, max(MAX_TIMEOUT, round_trip))
            elif progress:
                progress.arrived = True
        self._send_what_is_due()
        while self._packets and self._packets[oldest := next(iter(self._packets))].arrived:
            del self._packets[oldest]
            released.append(oldest)
        return released

    def _send_what_is_due(self) -> None:
        for data, progress in self._packets.items():
            due = progress.send_at is not None and progress.send_at <= self._clock.seconds
            if due and not progress.arrived and self._link_has_room():
                progress.tries += 1
                progress.send_at = None
                self._transmit(data)
