"""What ui may ask of X-ray.

Times are seconds on the link's clock. A parameter named `who` is SERVER or a seat's number.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple, Protocol

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride, Cgame
from engine.common.geometry import Rect, Vec
from engine.common.taps import Datagram

PANELS = ("packet", "entity", "bytes", "saving", "talk")  # that a lesson may show
OVERLAYS = ("ids", "ghosts", "flashes", "corrections", "pvs", "reach")


class SegmentKind(StrEnum):
    """What a byte of a packet is spent on."""

    HEADER = "header"
    INPUT = "input"
    UPDATE = "update"
    REMOVAL = "removal"
    EVENT = "event"
    STAT = "stat"
    RELIABLE = "reliable"


class WireField(NamedTuple):
    """One decoded field of a packet."""

    name: str
    value: str
    size: int


@dataclass(eq=False, slots=True)
class PacketSegment:
    """One header, record or reliable command of a packet. Every byte is in one segment."""

    kind: SegmentKind
    name: str  # of its type, stat or command
    data: bytes
    fields: Callable[[], list[WireField]]  # decodes them, since few segments are ever looked at
    entity: int = 0
    serial: int | None = None  # of a reliable fragment or a repaired event
    detail: str = ""  # why an entity is removed, or a command in full
    routine: bool = False  # nearly every packet has one like it, so it is drawn dim
    repairs: "Packet | None" = None  # the lost packet that first carried it


@dataclass(eq=False, slots=True)
class Packet:
    """A datagram that X-ray has decoded."""

    datagram: Datagram
    sequence: int
    segments: list[PacketSegment]
    notable: bool = False  # not all of it is routine
    settled: bool = False  # it has arrived, or would have


class SegmentFilter(NamedTuple):
    """Matches segments by their kind and, if `name` is given, by the first words of their name."""

    kind: SegmentKind
    name: str = ""

    def matches(self, segment: PacketSegment) -> bool:
        words = self.name.split()
        return segment.kind is self.kind and segment.name.split()[: len(words)] == words


class HistoryEntry(NamedTuple):
    time: float
    who: int
    text: str


class EntityHistory(NamedTuple):
    """When an entity was spawned, seen and removed, on the server and on each client."""

    type: str
    entries: Sequence[HistoryEntry]


class ClientEffect(NamedTuple):
    """Something that a client showed or sounded."""

    time: float
    seat: int
    text: str
    origin: Vec


class EncodingCost(NamedTuple):
    """The bytes that a type of entity took, and would take if it were in every snapshot."""

    once: int
    every_tick: int


class Component(Enum):
    """A part of the program that a message can pass through."""

    GAME = "game"
    SERVER = "server"  # the engine's two ends
    CLIENT = "client"
    CGAME = "cgame"
    UI = "ui"  # and the console, which types into the same queue


class MessageKind(StrEnum):
    COMMAND = "command"
    CVAR = "cvar"
    CONFIGSTRING = "configstring"
    STAT = "stat"
    SERVER_COMMAND = "server command"


class LoggedMessage(NamedTuple):
    """A line of the Talk panel: something that one part of the program told another."""

    time: float
    seat: int  # 0 if it is no one seat's
    topic: MessageKind
    path: tuple[Component, ...]
    text: str


class LagSample(NamedTuple):
    """A connection's state in one step, for the lagometer."""

    ping: float  # seconds
    spare: float  # ticks of snapshots that the interpolated clock has in hand; below 0 it guesses
    lost: bool


class Probe(Protocol):
    """All that X-ray has recorded of one match."""

    @property
    def now(self) -> float: ...
    @property
    def fraction(self) -> float:
        """How far through the last step this frame is."""

    @property
    def tick(self) -> int: ...

    def cgame(self, who: int) -> Cgame | None:
        """None for a seat that is not in play, and for a server that is not in this process."""

    def cvar(self, name: str, seat: int) -> str: ...

    def packets(self, seat: int) -> Sequence[Packet]:
        """The seat's packets of the last few seconds, both ways, oldest first."""

    def drop(self, packet: Packet) -> None:
        """Lose a packet, unless it has already arrived."""

    def armed_drops(self, seat: int) -> set[SegmentFilter]:
        """Add a filter to this set to lose the next packet to the seat that matches it."""

    def traffic(self, seat: int) -> Sequence[Mapping[SegmentKind, int]]:
        """Delivered bytes, both ways, in each TRAFFIC_SLICE; the last is still filling."""

    def costs(self, seat: int) -> Mapping[str, EncodingCost]:
        """By entity type, since the map or the count began."""

    def restart_costs(self) -> None: ...

    def history(self, entity: int) -> EntityHistory | None: ...

    def updated(self, seat: int, entity: int) -> float:
        """When the seat last had an update of it."""

    def effects(self) -> Sequence[ClientEffect]: ...

    def messages(self) -> Sequence[LoggedMessage]: ...

    def hidden(self, seat: int) -> Sequence[Rect]:
        """The parts of the map outside the seat's PVS."""

    def reach(self, type: str) -> int: ...


TRAFFIC_SLICE = 0.25  # seconds


class LessonStep(NamedTuple):
    """One page of a lesson."""

    title: str
    prepare: str  # commands that run first, unseen and unmeasured
    script: str
    caption: str
    speed: float
    seat: int  # whose view and link are shown, and measured
    view: Rect  # of the map
    hud: bool
    panel: str  # one of PANELS, or "" for none
    overlays: tuple[str, ...]
    drops: tuple[SegmentFilter, ...]
    select: SegmentFilter | None  # the packet and entity to point at
    follow: str  # the entity type whose paths are drawn
    only: tuple[str, ...]  # the talk panel shows just the lines that start with one of these


class LessonListing(NamedTuple):
    number: int
    title: str
    summary: str


class Lesson(Protocol):
    """A lesson that is being played."""

    @property
    def listing(self) -> LessonListing: ...
    @property
    def steps(self) -> Sequence[LessonStep]: ...
    @property
    def index(self) -> int: ...
    @property
    def began(self) -> float:
        """When this step began."""

    @property
    def caption(self) -> str:
        """The step's caption with its figures filled in; "" while the step is still playing."""

    def paths(self, who: int) -> Mapping[int, Sequence[Vec]]:
        """Where each followed entity has been drawn in this step."""

    def turn_to(self, index: int) -> None:
        """Play that step from its start. Like `finish_step`, raises UserError if a script fails."""

    def finish_step(self) -> None: ...


class DemoStatus(NamedTuple):
    name: str
    position: float
    length: float


class Xray(Protocol):
    """X-ray's controls: the match's speed, the probe, and the lessons."""

    rate: float  # how fast the match runs while X-ray is on, and not paused
    paused: bool

    @property
    def speed(self) -> float:
        """How fast the match runs; 0 while it is paused."""

    @property
    def can_pause(self) -> bool:
        """Nobody on another machine is in the match, so it can be slowed and stopped."""

    @property
    def probe(self) -> Probe | None:
        """The lesson's probe; or the match's, while X-ray is on."""

    @property
    def lesson(self) -> Lesson | None: ...
    @property
    def demo(self) -> DemoStatus | None: ...

    def step(self) -> None:
        """Pause, and run one tick."""

    def draw(self, canvas: Canvas, who: int, override: CameraOverride) -> None:
        """Draw the server's view, or a seat's, of the probe's match."""

    def lag(self) -> Sequence[LagSample]:
        """The first seat's last two seconds, while `cg_lagometer` is on."""

    def lessons(self) -> list[LessonListing]: ...

    def start_lesson(self, number: int, step: int | None = None) -> None:
        """Raises UserError for one that is missing or broken."""

    def leave_lesson(self) -> None: ...

    def demos(self) -> list[str]: ...
