"""What ui is given without X-ray being on: the slow replay and the lagometer."""

from collections.abc import Sequence

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride
from engine.api.media import Media
from engine.api.xray.history import ClockSample
from engine.common.clock import ticks
from engine.host.session import Session
from engine.record.recorder import Recorder
from engine.record.replay import TrackReplay

LAG_SAMPLES = ticks(2)


class RecentPast:
    """Implements `RecentPast`."""

    def __init__(self, session: Session, recorder: Recorder, media: Media) -> None:
        self._session = session
        self._recorder = recorder
        self._media = media
        self._views: dict[int, TrackReplay] = {}  # by who

    def draw(
        self, canvas: Canvas, who: int, tick: float, override: CameraOverride | None = None
    ) -> bool:
        history = self._recorder.history
        track = history.newest_track(who)
        step = track.step_showing(tick) if track else None
        if not track or step is None or step < history.start:
            return False
        if who not in self._views or self._views[who].track is not track:
            module, files = self._session.modules.cgame, self._session.shell.files
            self._views[who] = TrackReplay(track, module, files, self._media, as_in_play=True)
        fraction = max(0, tick - track[step].clocks.interpolated + 1)
        self._views[who].at(step).draw(canvas, fraction, override)
        return True

    def lag(self) -> Sequence[ClockSample]:
        history, seats = self._recorder.history, self._session.seats.taken
        track = history.newest_track(min(seats)) if seats else None
        if not track or track.last != history.end:
            return ()
        return [each.clocks for each in track.steps[-LAG_SAMPLES:]]

    def forget_views(self) -> None:
        self._views.clear()
