"""Packets as X-ray shows them: each is cut into segments, and each segment into fields."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from engine.api.cgame import SegmentFilter, SegmentKind
from engine.common.clock import TICK
from engine.common.geometry import Vec
from engine.common.schema import Reason

UDP_IP_HEADERS = 28  # bytes that go on the network with each packet: 8 of UDP and 20 of IPv4
BY_INTEREST = ("removal", "update", "reliable", "event", "stat", "input", "header")  # most first
# How a segment or a note gives the reason for a removal. Captures store these words.
REMOVED = MappingProxyType({Reason.DESTROYED: "destroyed", Reason.OUT_OF_VIEW: "out of view"})


class WireField(NamedTuple):
    """One decoded field of a packet."""

    name: str
    value: str
    size: int


@dataclass(slots=True)
class PacketSegment:
    """A header, a record, the user commands or a reliable command. Every byte is in one."""

    kind: SegmentKind
    name: str  # of its type, stat or command
    offset: int
    size: int
    entity: int = 0
    serial: int | None = None  # of a reliable fragment or a repaired event
    detail: str = ""  # why an entity is removed, or a command in full
    origin: Vec | None = None  # of an event
    routine: bool = False  # nearly every packet has one like it, so it is drawn dim
    repairs: "Packet | None" = None  # the lost packet that first carried it

    def matches(self, wanted: SegmentFilter) -> bool:
        if self.kind is not wanted.kind:
            return False
        words = wanted.name.split()
        return self.name.split()[: len(words)] == words


@dataclass(eq=False, slots=True)
class Packet(ABC):
    """A packet that crossed a seat's link, or was lost on it. Times are in seconds."""

    seat: int  # or a guest
    to_server: bool
    data: bytes  # none, if it was lost on its way from another machine
    tick: int  # when it was sent
    sent: float
    due: float
    lost: bool
    duplicate: bool = False  # it is the link's second copy of a packet
    overtaken: bool = False  # one that was sent after it arrived first
    estimated: bool = False  # it crossed a real link, so the time at the far end is an estimate
    awaits_ack: bool = False  # on a real link, whether it arrived is not yet known
    between_peers: bool = False  # in a duel. Then `to_server` means from peer 1 to peer 2

    @property
    @abstractmethod
    def sequence(self) -> int:
        """Its number among the packets that go the same way, as its header has it."""

    @property
    @abstractmethod
    def segments(self) -> Sequence[PacketSegment]: ...

    @abstractmethod
    def fields(self, segment: PacketSegment) -> list[WireField]: ...

    @property
    def leftwards(self) -> bool:
        """In a picture of the link, the server is on the left, and so is peer 1."""
        return self.to_server != self.between_peers

    @property
    def notable(self) -> bool:
        """Whether any of it is not routine."""
        return not all(segment.routine for segment in self.segments)

    @property
    def main_segment(self) -> PacketSegment:
        """The most interesting one, which labels it. Of equals, that is the newest entity's."""
        return min(
            self.segments,
            key=lambda it: (not it.repairs, it.routine, BY_INTEREST.index(it.kind), -it.entity),
        )

    @property
    def repairs(self) -> "Packet | None":
        """The first lost packet that it makes up for."""
        return next((each.repairs for each in self.segments if each.repairs), None)

    @property
    def read_at(self) -> float:
        """The end of the step in which it is due. That is when it is read, unless it is lost."""
        return step_at(self.due) * TICK

    def arrived(self, now: float) -> bool:
        """Whether it has been read by the step that `now` is in, or would have been."""
        return step_at(self.due) <= step_at(now)

    def delivered(self, now: float) -> bool:
        """Whether it is known to have arrived."""
        return self.arrived(now) and not (self.lost or self.awaits_ack)


Cause = tuple[Packet, PacketSegment]  # of something that a client shows


def with_udp_and_ip(payload: int, packets: int) -> int:
    """The bytes that a network carries for some packets, whose `data` add up to `payload`."""
    return payload + packets * UDP_IP_HEADERS


def step_at(time: float) -> int:
    """The step that a time falls in. Step n runs up to, and includes, n ticks."""
    return math.ceil(time / TICK - 6e-5)  # the link forgives this much rounding too
