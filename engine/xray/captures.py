"""The files that are made from a history: captures, which X-ray opens again, and exports."""

from collections.abc import Callable

from engine.api.media import Media
from engine.common.errors import UserError
from engine.common.files import encode
from engine.host.session import Session
from engine.record import hiding
from engine.record.demo_seat import playing_demo
from engine.record.files.capture_reader import read_capture
from engine.record.files.capture_writer import write_capture
from engine.record.files.container import CAPTURE
from engine.record.history import History
from engine.xray.export import formats
from engine.xray.export.animation import Frame
from engine.xray.export.dissector import dissector
from engine.xray.probe import CaptureProbe
from engine.xray.timeline import MatchTimeline, Timeline
from engine.xray.viewer import Viewer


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
    """Implements `Captures`. `screen` draws ui, for a GIF's frames."""

    def __init__(
        self, viewer: Viewer, session: Session, media: Media, screen: Callable[[], Frame]
    ) -> None:
        self._viewer = viewer
        self._session = session
        self._files = session.shell.files
        self._cgame = session.modules.cgame
        self._media = media
        self._screen = screen
        session.shell.completers["CAPTURE"] = self.names

    @property
    def shown(self) -> str:
        timeline = self._viewer.timeline
        return timeline.name if isinstance(timeline, CaptureTimeline) else ""

    def names(self) -> list[str]:
        return CAPTURE.names(self._files)

    def open(self, name: str, anywhere: bool = False) -> None:
        path = CAPTURE.find(self._files, name, anywhere)
        log = self._session.shell.log
        history = read_capture(path, self._cgame.registry.schema, self._session.client_maps, log)
        probe = CaptureProbe(history, self._cgame, self._files, self._media)
        self._viewer.open(CaptureTimeline(path.stem, probe))
        if history.remote:
            log.print(f"{path.name} holds one end only: its server was remote")

    def save(self, name: str) -> str:
        with self._viewer.switched_on() as timeline:
            history = self._history_to_save(timeline)
        path, older = write_capture(self._files, name, history, self._cgame.registry.schema)
        one_end = ", with this end only: the server is on another machine" * history.remote
        return f"wrote {path}{one_end}" + (f"; the older one is now {older.name}" if older else "")

    def export(self, name: str, seat: int) -> str:
        ending = formats.ending_of(self._files, name)
        if ending == formats.DISSECTOR:
            script = dissector(self._files, self._cgame.registry.schema)
            path = formats.save(self._files, name, encode(script))
            return f"wrote {path}: load it with wireshark -X lua_script:{path.name}"
        with self._viewer.switched_on() as timeline:
            self._history_to_save(timeline)
            playing = any(each.playing for each in self._session.seats)
            if ending == ".gif" and isinstance(timeline, MatchTimeline) and not playing:
                raise UserError("a GIF is of a match that is being played, or of a capture")
            content = formats.export(
                ending, timeline.probe, seat, timeline.playback_rate, self._screen
            )
        return f"wrote {formats.save(self._files, name, content)}"

    def hide_passwords(self) -> None:
        """Take the passwords out of all that X-ray is showing, before its screen is saved."""
        passwords = self._session.shell.passwords
        compared = (each.probe for each in self._viewer.side_by_side.observers)
        for probe in filter(None, (self._viewer.probe, *compared)):
            hiding.hide_passwords(probe.past, passwords)
            if passwords.any_known:
                probe.forget_replays()

    def _history_to_save(self, timeline: Timeline) -> History:
        """Whatever X-ray writes is made from this, which has had its passwords taken out."""
        if not timeline.probe.past.tracks:
            demo = playing_demo(self._session)
            raise UserError("a demo has no packets" if demo else "there has been no match yet")
        self.hide_passwords()
        return timeline.probe.past
