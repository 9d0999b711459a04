"""A stretch of a match as data: each view's log, the packets, and what happened."""

import copy
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Protocol, TypeVar

from engine.api.xray.history import (
    Correction,
    EntityNote,
    LinkReading,
    LoggedMessage,
    Mark,
    ShotRecord,
)
from engine.api.xray.packets import Packet, step_at
from engine.api.xray.peers import DuelSample
from engine.common.clock import TICK, ticks
from engine.common.taps import FIRST_GUEST
from engine.record.log import ViewTrack
from engine.record.packet_log import copy_unsettled

LONGEST_ACK = ticks(1.25)  # until then, a packet on a real link may turn out to have been lost


class Timed(Protocol):
    @property
    def time(self) -> float: ...


T = TypeVar("T", bound=Timed)


@dataclass
class History:
    """Its steps are numbered, and step n ends at the time n * TICK. Each list is oldest first."""

    start: int  # the first step that can be shown
    end: int
    remote: bool = False  # the server was in another process
    tracks: list[ViewTrack] = field(default_factory=list)
    packets: dict[int, list[Packet]] = field(default_factory=lambda: defaultdict(list))  # by seat
    messages: list[LoggedMessage] = field(default_factory=list)
    notes: list[EntityNote] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    shots: list[ShotRecord] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    readings: list[LinkReading] = field(default_factory=list)
    duel: list[DuelSample] = field(default_factory=list)  # in place of `tracks`

    def is_real(self, who: int) -> bool:
        """Whether a seat's or a guest's packets crossed a real link."""
        return self.remote or who >= FIRST_GUEST

    def track(self, who: int, step: int) -> ViewTrack | None:
        newest_first = (each for each in reversed(self.tracks) if each.who == who)
        return next((each for each in newest_first if each.first <= step <= each.last), None)

    def newest_track(self, who: int) -> ViewTrack | None:
        return next((it for it in reversed(self.tracks) if it.who == who and it.steps), None)

    def time_of(self, tick: int) -> float | None:
        """When the newest map reached a tick. If the server is remote, when a client heard so."""
        if self.duel:
            held = between(self.duel, self.start, self.end)
            return next((each.time for each in held if each.peers[0].tick == tick), None)
        views = sorted({track.who for track in self.tracks})  # the server is 0
        track = self.newest_track(views[0]) if views else None
        if not (track and track.steps[0].clocks.newest <= tick <= track.steps[-1].clocks.newest):
            return None
        step = track.first + bisect_left(track.steps, tick, key=attrgetter("clocks.newest"))
        return step * TICK if step >= self.start else None

    def copy(self) -> "History":
        """One that keeps its span while the match goes on. It shares the packets and the shots."""
        twin = History(**{name: copy.copy(value) for name, value in vars(self).items()})
        twin.tracks = [replace(each, steps=list(each.steps)) for each in self.tracks]
        twin.packets.update({seat: list(each) for seat, each in self.packets.items()})
        return twin

    def frozen(self) -> "History":
        """A copy that does not learn later what became of its newest packets and shots."""
        twin = self.copy()
        twin.shots = [replace(it) if it.landed is None else it for it in self.shots]
        for seat, packets in twin.packets.items():
            copy_unsettled(packets, self.settled(seat) * TICK)
        return twin

    def settled(self, who: int) -> int:
        """The fate of a packet that was due before this step is final, unless it awaits an ack."""
        return self.end - LONGEST_ACK * self.is_real(who)

    def forget_before(self, step: int) -> None:
        self.tracks = [track for track in self.tracks if track.last >= step]
        for track in self.tracks:
            first = track.keyframe_before(step)
            del track.steps[: first - track.first]
            track.first = first
        for packets in self.packets.values():
            del packets[: bisect_left(packets, step * TICK, key=attrgetter("sent"))]
        lists = self.messages, self.notes, self.corrections, self.shots, self.marks, self.readings
        for timed in (*lists, self.duel):
            del timed[: bisect_left(timed, step * TICK, key=attrgetter("time"))]


def between(timed: list[T], first: int, last: int) -> list[T]:
    """The part of a list that falls in these steps."""

    def step_of(each: T) -> int:
        return step_at(each.time)

    return timed[bisect_left(timed, first, key=step_of) : bisect_right(timed, last, key=step_of)]
