"""Decides what X-ray shows: a lesson or a capture, or else the match while `xray` is 1."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.api.media import Media
from engine.common.console.cvars import Cvar, CvarFlag, Variable
from engine.common.errors import UserError
from engine.host.session import Session
from engine.net.faults import PROFILES
from engine.record.recorder import Recorder
from engine.rivals.peers.duel import running_duel
from engine.xray.probe import HistoryProbe, SessionProbe
from engine.xray.recent import RecentPast
from engine.xray.side_by_side import SideBySide
from engine.xray.timeline import MatchTimeline, Timeline

# fmt: off
XRAY = Cvar(
    "xray", "0", CvarFlag.NONE, "x-ray",
    "1 shows the server beside your view, and the packets between them.", (0, 1))
LAGOMETER = Cvar(
    "cg_lagometer", "0", CvarFlag.ARCHIVE, "x-ray",
    "1 draws a small graph of ping, loss and late snapshots.", (0, 1))
# fmt: on


class Viewer:
    """Implements `Viewer`. `new_session` makes a silent session from a seed."""

    def __init__(
        self,
        session: Session,
        recorder: Recorder,
        media: Media,
        new_session: Callable[[int], Session],
    ) -> None:
        self._session = session
        self._media = media
        self.recorder = recorder
        self.recent = RecentPast(session, self.recorder, media)
        self.side_by_side = SideBySide(session, new_session, media)
        self.timeline: Timeline | None = None
        self.link_profiles = {
            name: {f"net_{key}": value for key, value in link._asdict().items()}
            for name, link in PROFILES.items()
        }
        self._match = self._current_match()
        session.shell.cvars.listeners.append(self._cvar_changed)
        session.shell.cvars.declare((XRAY, LAGOMETER))

    @property
    def probe(self) -> HistoryProbe | None:
        return self.timeline.probe if self.timeline else None

    @property
    def has_duel(self) -> bool:
        return running_duel(self._session) is not None

    @property
    def speed(self) -> float:
        """How fast the match runs. It is 1 while a map loads, since the queue waits for that."""
        if not (self.timeline and self._session.can_pause):
            return 1.0
        if not self._session.settled() or self._match != self._current_match():
            return 1.0
        return self.timeline.match_speed

    def open(self, timeline: Timeline) -> None:
        """Show a lesson or a capture, in place of whatever is on show."""
        self._show(timeline)
        self._match = self._current_match()

    def close(self) -> None:
        if self._has_opened:
            self._follow_cvar()

    def start_afresh(self) -> None:
        """The mods have changed, so let go of all that was made with the old ones."""
        self.recent.forget_views()
        self._follow_cvar()

    def open_at(self, tick: int) -> bool:
        time = self.recorder.history.time_of(tick)
        if time is not None:
            self.close()
            self._session.shell.cvars.set(XRAY.name, "1")
            assert self.timeline
            self.timeline.seek(time)
        return time is not None

    @contextmanager
    def switched_on(self) -> Iterator[Timeline]:
        """What is on show. If nothing is, the match is shown for as long as this lasts."""
        was_on = self.timeline is not None
        self.timeline = self.timeline or self._match_timeline()
        try:
            yield self.timeline
        finally:
            if not was_on:
                self._show(None)

    def frame(self, seconds: float, fraction: float) -> None:
        if self._match != self._current_match():
            self._follow_match()
        try:
            if self.timeline:
                self.timeline.frame(seconds, fraction)
        except UserError as error:
            self._session.shell.log.error(str(error))
            self._session.seats.notice = str(error)
            self.close()
        except Exception:
            self.close()  # or every frame would meet the same bug
            raise
        if self.timeline and not self.timeline.probe.live:
            self.timeline.play_history(seconds, sounds=not self.speed)

    @property
    def _has_opened(self) -> bool:
        """Whether a lesson or a capture is on show."""
        return not isinstance(self.timeline, MatchTimeline | None)

    def _current_match(self) -> tuple[object, object]:
        return self._session.server.map, self._session.seats.taken.get(1)

    def _follow_match(self) -> None:
        seats = self._session.seats.taken
        new_connection = bool(seats) and seats.get(1) is not self._match[1]
        self._match = self._current_match()
        self.recent.forget_views()
        if self.timeline and self.timeline.outlasts(new_connection):
            self.timeline.go_live()
        else:
            self.close()

    def _cvar_changed(self, variable: Variable) -> None:
        if variable.cvar is XRAY and not self._has_opened:
            self._follow_cvar()

    def _follow_cvar(self) -> None:
        on = self._session.shell.cvars.number(XRAY.name)
        self._show(self._match_timeline() if on else None)

    def _match_timeline(self) -> MatchTimeline:
        probe = SessionProbe(self._session, self.recorder, self._media)
        return MatchTimeline(self._session, probe, self.side_by_side)

    def _show(self, timeline: Timeline | None) -> None:
        old, self.timeline = self.timeline, timeline
        if old:
            old.close()
