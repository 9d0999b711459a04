"""The contract between X-ray and ui: a few small objects, which `Xray` holds together."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride
from engine.api.xray.history import ClockSample, Probe
from engine.api.xray.lessons import Course
from engine.api.xray.scores import ComparedClient


class Timeline(Protocol):
    """What X-ray is showing, be it the match, a capture or a lesson, with its time controls."""

    rate: float  # how fast it runs, or its history plays, while it is not paused

    @property
    def probe(self) -> Probe: ...
    @property
    def paused(self) -> bool: ...
    @property
    def waits(self) -> bool:
        """Whether its present can be stopped. A match's cannot, if another machine is in it."""

    def pause(self, paused: bool) -> None: ...

    def step(self, count: int = 1) -> None:
        """Pause, and go on or back by some steps. A step past the present runs the match."""

    def seek(self, time: float) -> None:
        """Pause at a moment of the probe's span."""

    def go_live(self) -> None:
        """Return to the present, and let the match run."""

    def compare(self, seat: int, settings: Sequence[str]) -> None:
        """Run two clients side by side, until X-ray closes or this is called with no settings.

        Each has settings such as `net_model full`. Raises UserError if those are bad, or if this is
        not a match whose server is in this process.
        """

    def compared(self) -> Sequence[ComparedClient]:
        """The two clients; none if they lack the moment that is shown."""


class Viewer(Protocol):
    """Holds what is on show: a lesson or a capture, or else the match while `xray` is 1."""

    @property
    def timeline(self) -> Timeline | None: ...
    @property
    def link_profiles(self) -> Mapping[str, Mapping[str, float]]:
        """The cvars that `netprofile` sets, by the profile's name."""

    @property
    def has_duel(self) -> bool:
        """Whether the player's match is a duel of two peers."""

    def open_at(self, tick: int) -> bool:
        """Switch X-ray on, paused at a tick of this map. Returns False if that is not held."""

    def close(self) -> None:
        """Close the lesson or the capture, if one is open."""


class JobStatus(NamedTuple):
    title: str
    done: float  # a share


class Jobs(Protocol):
    """The saving, exporting and opening that goes on beside the match."""

    outcome: str  # of the last that ended. The console has it too.

    @property
    def running(self) -> JobStatus | None: ...

    def cancel(self) -> None:
        """Stop them all. No file is left half written."""


class Captures(Protocol):
    """The files that are made from a history. Each call starts a job, or raises UserError."""

    @property
    def shown(self) -> str:
        """The name of the capture that is open; "" if none is."""

    def names(self) -> list[str]: ...

    def open(self, name: str, anywhere: bool, opened: Callable[[], None]) -> None:
        """With `anywhere`, the name may be a path."""

    def save(self, name: str) -> None:
        """Save the history, whether X-ray is on or not. "" is a numbered file."""

    def export(self, name: str, seat: int, screen: Callable[[], Callable[[Canvas], None]]) -> None:
        """As `save`. The name's ending chooses the format; with only that, it is numbered.

        For a GIF, `screen` is called once, with X-ray on. What it returns draws each frame.
        """


class RecentPast(Protocol):
    """The match's last 60 s, which are there whether X-ray is on or not."""

    def draw(
        self, canvas: Canvas, who: int, tick: float, override: CameraOverride | None = None
    ) -> bool:
        """Draw a view as it was when it showed a tick of this map. False if that is not held.

        A tick that rises a little with each call, fractions and all, makes a slow replay. The
        server's view has no camera of its own, so give it one.
        """

    def lag(self) -> Sequence[ClockSample]:
        """The first seat's last two seconds."""


class DemoStatus(NamedTuple):
    name: str
    position: float
    length: float


class Demos(Protocol):
    """What ui shows of demos. It plays and seeks them with console commands."""

    @property
    def playing(self) -> DemoStatus | None: ...

    def names(self) -> list[str]: ...


class Xray(NamedTuple):
    """All that ui is given, beyond `UiHost`."""

    viewer: Viewer
    captures: Captures
    jobs: Jobs
    recent: RecentPast
    demos: Demos
    course: Course

    @property
    def is_on(self) -> bool:
        return self.viewer.timeline is not None

    @property
    def shows_match(self) -> bool:
        """Whether no lesson or capture has taken the place of the player's match, or demo."""
        return not (self.course.lesson or self.captures.shown)

    @property
    def shows_demo(self) -> bool:
        return self.demos.playing is not None and self.shows_match

    @property
    def shows_past(self) -> bool:
        """Whether the player is looking at a moment other than the present."""
        timeline = self.viewer.timeline
        return timeline is not None and not timeline.probe.live
