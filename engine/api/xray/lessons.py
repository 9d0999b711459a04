"""Lessons, as ui sees them. docs/teaching.md describes the files that they are read from."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from engine.api.cgame import SegmentFilter
from engine.api.xray.link import Control
from engine.common.geometry import Rect, Vec

# What a lesson's file may ask for. ui must be able to draw each.
PANELS = ("packet", "entity", "bytes", "compare", "talk", "clocks", "shots", "peers")
OVERLAYS = {  # each with the label of its switch
    "ids": "Entity ids",
    "ghosts": "Ghosts: the server's position, and the error",
    "flashes": "A flash on each update",
    "corrections": "Prediction corrections",
    "pvs": "The client's PVS, on the server",
    "reach": "Each entity's reach, on the server",
}
# Up to release 2.0 our lessons had these names, which ticks, courses and users' copies still have.
_NUMBERED_NAMES = {
    *("1-rocket", "2-nails", "3-prediction", "4-loss", "5-corner", "6-wall", "7-flag", "8-console"),
    *("9-server", "10-interpolation", "11-lag-compensation", "12-input-buffer", "13-models"),
    *("14-tcp", "15-narrow-link", "16-secrets"),
}


def current_name(stored: str) -> str:
    """A lesson's name, from the one that any release has stored for it."""
    return stored.partition("-")[2] if stored in _NUMBERED_NAMES else stored


class Question(NamedTuple):
    """The answers to choose from, for a step whose `watch` asks what will happen."""

    choices: tuple[str, ...]
    answer: int  # the index of the right one


class Check(NamedTuple):
    """One condition of a goal, such as that the figure `hits` is at least 3."""

    label: str
    figure: str
    comparison: str  # >=, <= or ==
    target: str  # a number, unless it is for ==


class Goal(NamedTuple):
    """Something for the student to achieve while the step's script runs."""

    checks: tuple[Check, ...]
    controls: tuple[Control, ...]  # those that they may work
    options: Mapping[str, Mapping[str, str]]  # for each of the lesson's own: each choice's commands
    play: bool  # they steer the step's seat, and the step ends as soon as the goal is met
    solution: str  # commands that meet it


class LessonStep(NamedTuple):
    """One page of a lesson."""

    title: str
    watch: str  # shown before the action; with none, the step plays at once
    question: Question | None
    goal: Goal | None
    prepare: str  # commands that run first, unseen and unmeasured
    script: str
    caption: str
    readouts: tuple[tuple[str, str], ...]  # each is a label, and a text with figures in it
    speed: float
    seat: int  # whose link is shown, and who is measured
    views: tuple[int, ...]  # SERVER or seats; none shows the two compared clients
    compare: tuple[Mapping[str, str], ...]  # the cvars of each of those, if there are any
    view: Rect  # of the map
    hud: bool
    link: bool
    panel: str  # one of PANELS, or "" for none
    overlays: tuple[str, ...]
    drops: tuple[SegmentFilter, ...]
    select: SegmentFilter | None  # the packet and entity to point at
    select_up: bool  # only among the packets to the server
    follow: str  # the entity type whose paths are drawn
    only: tuple[str, ...]  # the talk panel shows just the lines that start with one of these
    table: tuple[tuple[str, ...], ...] = ()  # rows of texts with figures; the first has the titles


class LessonListing(NamedTuple):
    name: str  # its file's, without the ending
    number: int  # its place in the course
    title: str
    summary: str
    chapter: str = ""  # of the course; none for a lesson that is not part of that


class StepPhase(Enum):
    READY = auto()  # the clock is stopped, while the student reads what to watch for
    PLAYING = auto()
    FINISHED = auto()


class Reading(NamedTuple):
    """A readout or a check at one moment."""

    label: str
    value: str
    met: bool | None = None  # None for a readout


class Lesson(Protocol):
    """A lesson that is being played. A method that plays it raises UserError if a script fails."""

    @property
    def listing(self) -> LessonListing: ...
    @property
    def steps(self) -> Sequence[LessonStep]: ...
    @property
    def index(self) -> int: ...
    @property
    def step(self) -> LessonStep: ...
    @property
    def phase(self) -> StepPhase: ...
    @property
    def began(self) -> float:
        """When this step began."""

    @property
    def caption(self) -> str:
        """The step's caption with its figures filled in; "" until the step has finished."""

    @property
    def table(self) -> Sequence[Sequence[str]]:
        """The same for its table, which then takes the place of its views; or no rows."""

    @property
    def met(self) -> bool:
        """Whether the step has finished with its goal met."""

    @property
    def untried(self) -> bool:
        """Whether the goal's controls have been changed since the step began, or last ended."""

    @property
    def goals_left(self) -> int:
        """How many of the lesson's goals the student has yet to meet."""

    @property
    def solving(self) -> bool:
        """Whether the goal's solution is playing, or has played, in place of the student."""

    def readings(self) -> Sequence[Reading]:
        """The goal's checks and then the step's readouts, at the moment that is shown."""

    def paths(self, who: int | str) -> Mapping[int, Sequence[Vec]]:
        """Where each followed entity has been drawn in this step, up to that moment.

        `who` is SERVER, a seat, or for a compared client "left" or "right".
        """

    def start_step(self, solving: bool = False) -> None:
        """Start a step that is ready. Any other is started again, with the student's cvars kept.

        A solution starts from the step's own cvars.
        """

    def finish_step(self) -> None:
        """Skip to the step's end. If the student is steering, that ends their attempt at once."""

    def turn_to(self, index: int) -> None:
        """Go to that step's start."""

    def set_cvar(self, name: str, value: str) -> None:
        """Work one of the goal's controls."""

    # These two do nothing unless the student is playing for a goal.

    def press(self, button: str, key: str, down: bool) -> None:
        """`button` is a `+` command without its sign, such as `attack`."""

    def steer(self, stick: Vec, aim: float | None) -> None:
        """`aim` is in degrees; None keeps the last."""


class Course(Protocol):
    """The lessons that there are, and the one that is being played."""

    @property
    def lesson(self) -> Lesson | None: ...
    @property
    def unattended(self) -> bool:
        """Whether lessons turn their own pages, with nobody watching, as under --headless."""

    def listings(self) -> list[LessonListing]: ...

    def start(self, name: str, step: int | None = None) -> None:
        """`name` may be its number. Raises UserError for one that is missing or broken."""
