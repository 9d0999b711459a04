"""Looks at one moment of a history, and answers ui's questions about it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter

from engine.api.cgame import PEERS, CgameModule, InspectedView, SegmentFilter, SegmentKind
from engine.api.media import Media
from engine.api.xray.history import (
    READING_INTERVAL,
    TRAFFIC_SLICE,
    ClockSample,
    Correction,
    EntityHistory,
    EntityNote,
    LinkReading,
    LoggedMessage,
    Mark,
    ShotRecord,
    TimeSpan,
    Traffic,
)
from engine.api.xray.packets import Packet, step_at
from engine.api.xray.peers import DuelSample
from engine.common.clock import TICK, ticks
from engine.common.files import Files
from engine.common.geometry import Rect, Vec, clamp
from engine.common.taps import FIRST_GUEST, SERVER
from engine.common.visibility import Visibility
from engine.host.session import Session
from engine.record.files.container import DAMAGE
from engine.record.history import History, between
from engine.record.log import Step, ViewTrack
from engine.record.recorder import Recorder
from engine.record.replay import TrackReplay

SLICE = ticks(TRAFFIC_SLICE)
LONGEST_FLIGHT = 3.0  # seconds, of a packet


class HistoryProbe:
    """What all probes share. By itself, it is for a history that has ended."""

    def __init__(self, history: History, module: CgameModule, files: Files, media: Media) -> None:
        self.past = history
        self._module = module
        self._files = files
        self._media = media
        self.selection: TimeSpan | None = None
        self.heard = 0  # the seat whose replay makes sounds
        self._cursor: float | None = history.start  # in steps; None follows the end
        self._replays: dict[int, TrackReplay] = {}
        self._traffic: dict[tuple[int, int], Traffic] = {}  # by seat and slice
        self._seen: tuple[ShotRecord, tuple[float, Vec | None] | None] | None = None
        self._outside: tuple[object, list[Rect]] = (None, [])  # of the last PVS that was asked for
        self._reaches = {it.name: it.reach for it in module.registry.schema.entities.values()}

    # Time.

    @property
    def span(self) -> TimeSpan:
        return TimeSpan(self.past.start * TICK, self.past.end * TICK)

    @property
    def live(self) -> bool:
        return self._cursor is None

    def seek(self, time: float | None) -> None:
        self._cursor = self.past.end if time is None else time / TICK
        self._cursor = self._position

    @property
    def now(self) -> float:
        return self._position * TICK

    @property
    def fraction(self) -> float:
        return min(1, round(self._position - self.step + 1, 6))

    @property
    def step(self) -> int:
        """The step whose state is shown."""
        return step_at(self.now)

    @property
    def _position(self) -> float:
        assert self._cursor is not None
        return clamp(self._cursor, self.past.start, self.past.end)

    @property
    def tick(self) -> int:
        if duel := self.peers():
            return duel[0].peers[0].tick
        steps = [step for who in (SERVER, *self.seats()) if (step := self._view_step(who))]
        return steps[0].clocks.newest if steps else 0

    def time_of(self, tick: int) -> float | None:
        return self.past.time_of(tick)

    # The views.

    @property
    def remote(self) -> bool:
        return self.past.remote

    def seats(self) -> list[int]:
        step = self.step
        views = {it.who for it in self.past.tracks if it.first <= step <= it.last}
        return list(PEERS) if self.past.duel else sorted(views - {SERVER})

    def peers(self, count: int = 1) -> Sequence[DuelSample]:
        if not (duel := self.past.duel):
            return ()
        return between(duel, self.step - count + 1, self.step) or duel[:1]

    def links(self) -> Sequence[LinkReading]:
        recent = between(self.past.readings, self.step - READING_INTERVAL, self.step)
        return [each for each in recent if each.time == recent[-1].time]

    def cgame(self, who: int) -> InspectedView | None:
        if duel := self.peers():
            return duel[0].peers[who - 1].view if who in PEERS else None
        track = self.past.track(who, step := self.step)
        if not (track and track[step].playing):
            return None
        if who not in self._replays or self._replays[who].track is not track:
            self._replays[who] = self.new_replay(track)
        return self._replays[who].at(step, with_sound=who == self.heard != SERVER)

    def forget_replays(self) -> None:
        """The history has been altered, so each view must be played again."""
        self._replays.clear()

    @contextmanager
    def at(self, history: History, replays: dict[int, TrackReplay], time: float) -> Iterator[None]:
        """Show a moment of a copy of the history, for one block. What is on show is not disturbed.

        `replays` keeps that copy's views from one block to the next.
        """
        before = self.past, self._replays, self._traffic, self._cursor, self.heard
        self.past, self._replays, self._traffic = history, replays, {}
        self.heard = 0
        self.seek(time)
        try:
            yield
        finally:
            self.past, self._replays, self._traffic, self._cursor, self.heard = before

    def new_replay(self, track: ViewTrack) -> TrackReplay:
        return TrackReplay(track, self._module, self._files, self._media)

    def cvar(self, name: str, seat: int) -> str:
        if seat >= FIRST_GUEST:
            guest = next((each.cvars for each in self.links() if each.who == seat), {})
            return guest.get(name) or self._servers_cvar(name)
        if duel := self.peers():
            return duel[0].cvars.get(seat, {}).get(name, "")
        step = self._view_step(seat)
        return step.cvars.get(name, "") if step else ""

    def _servers_cvar(self, name: str) -> str:
        return self.cvar(name, min(self.seats(), default=1)) if name.startswith("sv_") else ""

    def clocks(self, seat: int, count: int) -> Sequence[ClockSample]:
        if not (track := self.past.track(seat, self.step)):
            return ()
        end = self.step - track.first + 1
        return [each.clocks for each in track.steps[max(0, end - count) : end] if each.playing]

    def outside_pvs(self, seat: int) -> Sequence[Rect]:
        track = self.past.track(seat, self.step)
        if not track or (eye := track[self.step].clocks.eye) is None:
            return ()
        visibility = track.world.visibility
        if (key := (track, visibility.cell_of(eye))) != self._outside[0]:
            self._outside = key, _outside(visibility.visible_from(key[1], 0), visibility)
        return self._outside[1]

    def reach(self, type: str) -> int:
        return self._reaches[type]

    def _view_step(self, who: int) -> Step | None:
        track = self.past.track(who, self.step)
        return track[self.step] if track else None

    # The link.

    def packets(self, seat: int) -> Sequence[Packet]:
        packets = self.past.packets.get(seat, [])
        return packets[: bisect_right(packets, (self.step + 0.5) * TICK, key=attrgetter("sent"))]

    def drop(self, packet: Packet) -> None:
        pass

    def armed_drops(self, seat: int) -> set[SegmentFilter]:
        return set()

    def traffic(self, seat: int, slices: int) -> Sequence[Traffic]:
        filling, known = self.step // SLICE, self._traffic
        wanted = [(seat, index) for index in range(filling - slices + 1, filling)]
        counts = {key: known.get(key) or self._count_slice(*key) for key in wanted}
        certain = self.past.settled(seat) // SLICE
        self._traffic = {key: each for key, each in counts.items() if key[1] < certain}
        return [*counts.values(), self._count_slice(seat, filling)]

    def _count_slice(self, seat: int, index: int) -> Traffic:
        first, last = index * SLICE, min((index + 1) * SLICE - 1, self.step)
        packets = self.past.packets.get(seat, [])
        times = first * TICK - LONGEST_FLIGHT, (last + 0.5) * TICK
        start, end = (bisect_left(packets, time, key=attrgetter("sent")) for time in times)
        came = [it for it in packets[start:end] if not it.lost and first <= step_at(it.due) <= last]
        payload = Counter[SegmentKind]()
        for packet in came:
            for segment in packet.segments:
                payload[segment.kind] += segment.size
        return Traffic(len(came), payload)

    # What happened.

    def history(self, entity: int) -> EntityHistory | None:
        """Only this map's notes count, since each map numbers its entities afresh."""
        step, views = self.step, (SERVER, *self.seats())
        began = min((it.first for who in views if (it := self.past.track(who, step))), default=step)
        notes = [it for it in between(self.past.notes, began - 1, step) if it.entity == entity]
        types = [note.type for note in notes if note.type]
        if not types:  # it has been there for longer than the history
            cgames = filter(None, map(self.cgame, views))
            types = [it.type for cgame in cgames for it in cgame.drawn(1) if it.entity == entity]
        return EntityHistory(types[-1], notes) if types else None

    def effects(self) -> Sequence[EntityNote]:
        return [it for it in between(self.past.notes, 0, self.step) if it.origin is not None]

    def messages(self, until: float | None = None) -> Sequence[LoggedMessage]:
        return between(self.past.messages, 0, self.step if until is None else step_at(until))

    def corrections(self, seat: int) -> Sequence[Correction]:
        return [it for it in between(self.past.corrections, 0, self.step) if it.seat == seat]

    def marks(self) -> Sequence[Mark]:
        return between(self.past.marks, self.past.start, self.past.end)

    def shots(self) -> Sequence[ShotRecord]:
        return between(self.past.shots, self.past.start, self.past.end)

    def seen_by_shooter(self, shot: ShotRecord) -> tuple[float, Vec | None] | None:
        if not self._seen or self._seen[0] is not shot:
            self._seen = shot, self._replay_aiming(shot)
        return self._seen[1]

    def _replay_aiming(self, shot: ShotRecord) -> tuple[float, Vec | None] | None:
        track = self.past.track(shot.seat, step_at(shot.time)) if shot.seat else None
        if not track or shot.view_time is None:
            return None
        made = bisect_left(track.steps, shot.command, key=attrgetter("clocks.predicted"))
        if not 0 < made < len(track.steps):
            return None
        step = track.first + made - 1
        fraction = clamp(shot.view_time - track[step].clocks.interpolated + 1, 0, 1)
        drawn = self.new_replay(track).at(step).drawn(fraction)
        target = shot.target.entity if shot.target else 0
        return step * TICK, next((each.origin for each in drawn if each.entity == target), None)


class CaptureProbe(HistoryProbe):
    """Implements `Probe` for a capture. Its snapshots are not checked until they are replayed."""

    damage = ""  # what was found to be wrong with it

    def cgame(self, who: int) -> InspectedView | None:
        try:
            return None if self.damage else super().cgame(who)
        except DAMAGE as error:
            self.damage = f"{self.now - self.span.start:.1f} s ({type(error).__name__}: {error})"
            return None


class GrowingProbe(HistoryProbe):
    """For a history whose end moves on. It starts at that end, and follows it."""

    def __init__(self, history: History, module: CgameModule, files: Files, media: Media) -> None:
        super().__init__(history, module, files, media)
        self._cursor = None
        self.frame_fraction = 1.0  # how far the window's frame is through the last step
        self.began = 0.0  # nothing before this time can be sought or exported

    @property
    def span(self) -> TimeSpan:
        start, end = super().span
        return TimeSpan(max(start, self.began), end)

    def seek(self, time: float | None) -> None:
        if time is None:
            self._cursor = None
        else:
            super().seek(time)

    @property
    def _position(self) -> float:
        if self.live:
            return self.past.end - 1 + max(self.frame_fraction, 0.001)
        return super()._position

    @property
    def fraction(self) -> float:
        return self.frame_fraction if self.live else super().fraction


class RecordedProbe(GrowingProbe):
    """Implements `Probe` for a history that is shown as if it were happening now.

    Its owner moves the history's `end` on, over what has been recorded.
    """

    def __init__(self, history: History, module: CgameModule, files: Files, media: Media) -> None:
        super().__init__(history, module, files, media)
        self.settings: dict[str, str] = {}  # cvars that are shown in place of the recorded ones

    def cvar(self, name: str, seat: int) -> str:
        return self.settings[name] if name in self.settings else super().cvar(name, seat)


class SessionProbe(GrowingProbe):
    """Implements `Probe` for a running match."""

    def __init__(self, session: Session, recorder: Recorder, media: Media) -> None:
        super().__init__(recorder.history, session.modules.cgame, session.shell.files, media)
        self._session = session
        self._recorder = recorder
        session.after_step.append(self._follow_match)

    def close(self) -> None:
        self._session.after_step.remove(self._follow_match)

    def seats(self) -> list[int]:
        in_match = self.live and not self.past.duel
        return sorted(self._session.seats.taken) if in_match else super().seats()

    def cgame(self, who: int) -> InspectedView | None:
        if who == SERVER or not self.live or self.past.duel:
            return super().cgame(who)
        seat = self._session.seats.taken.get(who)
        return seat.view if seat else None

    def cvar(self, name: str, seat: int) -> str:
        if self.live and seat < FIRST_GUEST:
            return self._session.shell.cvars.string(name, seat)
        return super().cvar(name, seat)

    def drop(self, packet: Packet) -> None:
        if self.live:
            self._recorder.drop(packet)

    def armed_drops(self, seat: int) -> set[SegmentFilter]:
        return self._recorder.link(seat).armed_drops

    def _follow_match(self) -> None:
        if self.past is not self._recorder.history:
            self.past = self._recorder.history
            self._cursor = None
            self.selection = None
            self._traffic.clear()


def _outside(cells: int, visibility: Visibility) -> list[Rect]:
    """The cells that are not in a set, joined along each row."""
    rects = []
    grid = [(visibility.rect_of(cell), cells >> cell & 1) for cell in range(visibility.cell_count)]
    for (_, seen), run in groupby(grid, key=lambda each: (each[0].y, each[1])):
        if not seen:
            row = [rect for rect, _ in run]
            rects.append(row[0]._replace(width=row[-1].right - row[0].x))
    return rects
