"""The files that are made from a history: captures, which X-ray opens again, and exports."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.api.canvas import Canvas
from engine.api.media import Media
from engine.common.errors import UserError
from engine.common.files import encode
from engine.common.geometry import Rect
from engine.common.schema import Schema
from engine.common.work import Work, finish, in_thread
from engine.host.session import Session
from engine.record import hiding
from engine.record.demo_seat import playing_demo
from engine.record.files.binding import say_missing_mods
from engine.record.files.capture_reader import read_capture
from engine.record.files.capture_writer import write_capture
from engine.record.files.container import CAPTURE
from engine.record.history import History
from engine.record.replay import TrackReplay
from engine.xray.export import formats
from engine.xray.export.animation import Frame, gif
from engine.xray.export.dissector import dissector
from engine.xray.export.page.export import PageTools, page_of_demo, page_of_history
from engine.xray.jobs import Jobs
from engine.xray.probe import CaptureProbe, HistoryProbe
from engine.xray.timeline import MatchTimeline, Timeline
from engine.xray.viewer import Viewer

STRIPS = 8  # in which a GIF's first frame is prepared

Painter = Callable[[Canvas], None]


class CaptureTimeline(Timeline):
    """A capture that is open. Its history has ended, so it has no present."""

    def __init__(self, name: str, probe: CaptureProbe) -> None:
        super().__init__()
        self.name = name
        self._probe = probe

    @property
    def probe(self) -> CaptureProbe:
        return self._probe

    def go_live(self) -> None:
        pass

    def outlasts(self, new_connection: bool) -> bool:
        return not new_connection

    def frame(self, seconds: float, fraction: float) -> None:
        if self.probe.damage:
            raise UserError(f"{self.name}{CAPTURE.suffix} is damaged at {self.probe.damage}")


class Captures:
    """Implements `Captures`. `photograph` gives the pixels of what a function draws."""

    def __init__(
        self,
        viewer: Viewer,
        jobs: Jobs,
        session: Session,
        media: Media,
        photograph: Callable[[Painter], Frame],
        pages: PageTools,
    ) -> None:
        self._viewer = viewer
        self._jobs = jobs
        self._session = session
        self._files = session.shell.files
        self._passwords = session.shell.passwords
        self._cgame = session.modules.cgame
        self._media = media
        self._photograph = photograph
        self._pages = pages
        session.shell.completers["CAPTURE"] = self.names

    @property
    def shown(self) -> str:
        timeline = self._viewer.timeline
        return timeline.name if isinstance(timeline, CaptureTimeline) else ""

    def names(self) -> list[str]:
        return CAPTURE.names(self._files)

    def open(self, name: str, anywhere: bool, opened: Callable[[], None]) -> None:
        path = CAPTURE.find(self._files, name, anywhere)
        self._jobs.start(f"Opening {path.name}", self._open(path, opened), writes=False)

    def save(self, name: str) -> None:
        path = CAPTURE.path(self._files, name) if name else None
        with self._viewer.switched_on() as timeline:
            history = self._history_of(timeline).frozen()
        if history.duel:
            raise UserError("a duel cannot be saved as a capture: use export")
        self._jobs.start(f"Saving {path.name if path else 'a capture'}", self._save(path, history))

    def export(self, name: str, seat: int, screen: Callable[[], Painter]) -> None:
        ending = formats.ending_of(self._files, name)
        title = f"Exporting {f'a {ending}' if name.lower() == ending else name}"
        if ending == formats.DISSECTOR:
            self._jobs.start(title, self._write_dissector(name))
            return
        demo = playing_demo(self._session) if ending == formats.PAGE else None
        if demo and isinstance(self._viewer.timeline, MatchTimeline | None):
            page = page_of_demo(self._pages, demo, formats.SECONDS[ending])
            self._jobs.start(title, self._write(name, History(0, 0), page))
            return
        with self._viewer.switched_on() as timeline:
            history, rate = self._history_of(timeline), timeline.playback_rate
            span = formats.span_of(ending, timeline.probe, rate)
            if ending == formats.PAGE:
                history, lesson = history.copy(), timeline.lesson
                content = page_of_history(self._pages, timeline.probe, history, span, seat, lesson)
            elif ending != ".gif":
                history = history.frozen()
                content = formats.packets_in(ending, history, span, seat)
            elif isinstance(timeline, MatchTimeline) and not self._in_play:
                raise UserError("a GIF is of a match that is being played, or of a capture")
            else:
                history = history.copy()  # not frozen, since its screen may have a packet selected
                content = gif(
                    span, rate, partial(self._draw, timeline.probe, history, {}, screen())
                )
        self._jobs.start(title, self._write(name, history, content))

    def hide_passwords(self) -> None:
        """Take the passwords out of all that X-ray is showing, before its screen is saved."""
        if self._viewer.probe:
            self._hide_in(self._viewer.probe)
        self._hide_in_compared()

    @property
    def _schema(self) -> Schema:
        return self._cgame.registry.schema

    @property
    def _in_play(self) -> bool:
        return any(each.playing for each in self._session.seats)

    def _history_of(self, timeline: Timeline) -> History:
        if not (timeline.probe.past.tracks or timeline.probe.past.duel):
            demo = playing_demo(self._session)
            raise UserError("a demo has no packets" if demo else "there has been no match yet")
        self._hide_in_compared()
        return timeline.probe.past

    def _hide_in_compared(self) -> None:
        for observer in self._viewer.side_by_side.observers:
            self._hide_in(observer.probe)

    def _hide_in(self, probe: HistoryProbe) -> None:
        finish(hiding.hide_passwords(probe.past, self._passwords))
        if self._passwords.any_known:
            probe.forget_replays()

    # The jobs.

    def _open(self, path: Path, opened: Callable[[], None]) -> Work[str]:
        log = self._session.shell.log
        history = yield from read_capture(path, self._schema, self._session.client_maps, log)
        probe = CaptureProbe(history, self._cgame, self._files, self._media)
        self._viewer.open(CaptureTimeline(path.stem, probe))
        opened()
        firsts = (track.steps[0].keyframe for track in history.tracks if track.steps)
        strings = next((each.configstrings for each in firsts if each), {})
        if missing := say_missing_mods(path.name, strings, self._cgame.registry):
            log.warn(missing)
            self._session.seats.notice = missing
        return f"{path.name} holds one end only: its server was remote" * history.remote

    def _save(self, path: Path | None, history: History) -> Work[str]:
        yield from hiding.hide_passwords(history, self._passwords)
        path, older = yield from write_capture(self._files, path, history, self._schema)
        one_end = ", with this end only: the server is on another machine" * history.remote
        return f"wrote {path}{one_end}" + (f"; the older one is now {older.name}" if older else "")

    def _write(self, name: str, history: History, content: Work[bytes]) -> Work[str]:
        """`content` is made from `history`, once that has had its passwords taken out."""
        yield from hiding.hide_passwords(history, self._passwords)
        path = yield from in_thread(partial(formats.save, self._files, name, (yield from content)))
        return f"wrote {path}"

    def _write_dissector(self, name: str) -> Work[str]:
        script = encode(dissector(self._files, self._schema))
        path = yield from in_thread(partial(formats.save, self._files, name, script))
        return f"wrote {path}: load it with wireshark -X lua_script:{path.name}"

    def _draw(
        self,
        probe: HistoryProbe,
        history: History,
        replays: dict[int, TrackReplay],
        paint: Painter,
        time: float,
    ) -> Work[Frame]:
        """After a jump a view takes a while to replay, so each has a slice of its own.

        The renderer has not yet baked the map at the screen's zoom, so the first frame is drawn
        beforehand too, a strip in each slice.
        """
        strips = range(0 if replays else STRIPS)
        for who in sorted({track.who for track in history.tracks}):
            with probe.at(history, replays, time):
                probe.cgame(who)
            yield 0
        for strip in strips:
            with probe.at(history, replays, time):
                self._photograph(partial(_paint_strip, paint, strip))
            yield 0
        with probe.at(history, replays, time):
            return self._photograph(paint)


def _paint_strip(paint: Painter, strip: int, canvas: Canvas) -> None:
    """It is laid out for the whole canvas, and clipped to one column of it."""
    width, height = canvas.size
    left = width // STRIPS * strip
    column = canvas.region(Rect(left, 0, width // STRIPS, height))
    paint(column.region(Rect(-left, 0, width, height)))
