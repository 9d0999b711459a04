"""X-ray's time controls: pausing, stepping, seeking and slowing whatever it is showing."""

from collections.abc import Sequence

from engine.api.xray.lessons import Lesson
from engine.api.xray.packets import step_at
from engine.api.xray.scores import ComparedClient
from engine.common.clock import TICK
from engine.common.errors import UserError
from engine.host.session import Session
from engine.record.demo_seat import playing_demo
from engine.xray.probe import HistoryProbe, SessionProbe
from engine.xray.side_by_side import Observer, SideBySide, parse_settings


class Timeline:
    """Implements `Timeline`. There are three kinds: of the match, of a capture and of a lesson."""

    lesson: Lesson | None = None

    def __init__(self) -> None:
        self.rate = 1.0
        self.paused = False

    @property
    def probe(self) -> HistoryProbe:
        raise NotImplementedError

    @property
    def waits(self) -> bool:
        return True

    @property
    def playback_rate(self) -> float:
        """How fast its history plays."""
        return self.rate

    @property
    def match_speed(self) -> float:
        """How fast the player's own match should run meanwhile."""
        return 0.0

    def pause(self, paused: bool) -> None:
        """A match that cannot wait goes on unseen, while its history is shown."""
        if paused and self.probe.live and not self.waits:
            self.probe.seek(self.probe.span.end)
        self.paused = paused

    def step(self, count: int = 1) -> None:
        self.pause(True)
        wanted = self.probe.step + count
        if wanted > self.probe.past.end and self.waits:
            self.probe.seek(None)
            self.advance(wanted - self.probe.past.end)
        else:
            self.seek(wanted * TICK)

    def seek(self, time: float) -> None:
        self.paused = True
        self.probe.heard = 0
        step = step_at(max(time, self.probe.span.start))
        self.probe.seek(None if step >= self.probe.past.end and self.waits else step * TICK)

    def go_live(self) -> None:
        self.probe.seek(None)
        self.rate = 1.0
        self.paused = False

    def compare(self, seat: int, settings: Sequence[str]) -> None:
        raise UserError("side by side needs a match that is on, and not a lesson or a capture")

    def compared(self) -> Sequence[ComparedClient]:
        return ()

    def play_history(self, seconds: float, sounds: bool) -> None:
        """Play on from the moment that was sought. The match goes on when that catches it up."""
        probe = self.probe
        probe.heard = min(probe.seats(), default=0) if sounds and not self.paused else 0
        if not self.paused:
            time = probe.now + seconds * self.playback_rate
            probe.seek(time if time < probe.span.end else None)
            self.paused = not probe.live and time >= probe.span.end

    def outlasts(self, new_connection: bool) -> bool:
        """Whether it stays open when the player's match changes, be it only to the next map."""
        return False

    def advance(self, steps: int) -> None:
        """Run the present on, while it is paused."""

    def frame(self, seconds: float, fraction: float) -> None:
        """Called once a frame. A UserError closes it, and is shown to the player."""

    def close(self) -> None:
        pass


class MatchTimeline(Timeline):
    """The player's own match, or a demo."""

    def __init__(self, session: Session, probe: SessionProbe, side_by_side: SideBySide) -> None:
        super().__init__()
        self._session = session
        self._probe = probe
        self._side_by_side = side_by_side

    @property
    def probe(self) -> SessionProbe:
        return self._probe

    @property
    def waits(self) -> bool:
        return self._session.can_pause

    @property
    def match_speed(self) -> float:
        return self.rate if self.probe.live and not self.paused else 0.0

    def seek(self, time: float) -> None:
        if not playing_demo(self._session):  # that has `demoseek`
            super().seek(time)

    def compare(self, seat: int, settings: Sequence[str]) -> None:
        self._side_by_side.compare(seat, [parse_settings(each) for each in settings])

    def compared(self) -> Sequence[Observer]:
        return self._side_by_side.shown(self.probe)

    def outlasts(self, new_connection: bool) -> bool:
        return True

    def advance(self, steps: int) -> None:
        self.probe.frame_fraction = 1.0
        for _ in range(steps):
            self._session.advance()

    def frame(self, seconds: float, fraction: float) -> None:
        self.probe.frame_fraction = fraction

    def close(self) -> None:
        self._side_by_side.compare(1, ())
        self.probe.close()
