"""What a history holds, and the probe that looks at one moment of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from engine.api.cgame import InspectedView, SegmentFilter, SegmentKind
from engine.api.xray.packets import Packet
from engine.api.xray.peers import DuelSample
from engine.common.configstrings import decode_info
from engine.common.geometry import Rect, Vec
from engine.common.taps import ShotTarget

TRAFFIC_SLICE = 0.25  # seconds
READING_INTERVAL = 30  # steps between readings of the links


class TimeSpan(NamedTuple):
    start: float
    end: float


class EntityNote(NamedTuple):
    """Something that happened to an entity, on the server or on a client."""

    time: float
    who: int
    entity: int
    type: str  # "" for something that cgame did, such as starting an explosion
    text: str
    origin: Vec | None = None


class EntityHistory(NamedTuple):
    """When an entity was spawned, seen and removed, on the server and on each client."""

    type: str
    entries: Sequence[EntityNote]


class Component(StrEnum):
    """A part of the program that a message can pass through."""

    GAME = "game"
    SERVER = "server"  # the engine's two ends
    CLIENT = "client"  # with the console, where typed commands start
    CGAME = "cgame"
    UI = "ui"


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
    kind: MessageKind
    path: tuple[Component, ...]
    text: str
    args: tuple[str, ...] = ()  # a command's name and arguments; a configstring's index and value
    route: str = ""  # who sent a console command, and who ran it


class ClockSample(NamedTuple):
    """One seat's clocks and queues at the end of a step."""

    time: float
    interpolated: float  # the tick that others are drawn at
    newest: int  # the tick of the newest snapshot
    snapshots: tuple[int, ...] = ()  # the ticks of those that arrived in this step
    # These are numbers of user commands:
    predicted: int = 0  # the newest that has been made
    acknowledged: int = 0  # the newest that is known to have reached the server
    confirmed: int = 0  # the newest whose result has come back
    ping: float = 0  # seconds
    missed: bool = False  # a packet has just been found missing
    origin: Vec | None = None  # where the seat's own player is shown
    # Only a server in this process gives the rest:
    tick: int | None = None
    received: int = 0  # the newest command that it has
    waiting: int = 0  # commands in its input buffer
    eye: Vec | None = None  # where it takes the seat's PVS from


class LinkReading(NamedTuple):
    """A seat's or a guest's link over the last 10 s, as measured from sequence numbers and acks."""

    time: float
    who: int
    name: str
    ping: float  # seconds
    loss_down: float  # shares
    loss_up: float
    bytes_per_second: float  # that reached the client
    limit: float | None  # the rate that a server in this process has found, if it has set one
    info: str  # the host's faults, and what a guest's userinfo asks for, as an info string

    @property
    def cvars(self) -> Mapping[str, str]:
        return decode_info(self.info)


class Traffic(NamedTuple):
    packets: int
    payload: Mapping[SegmentKind, int]  # bytes


class Correction(NamedTuple):
    """The server's result of a command differed from the prediction, which was then run again.

    In a duel it is one entity's jump in a rollback: `command` is the tick that was gone back to,
    and `replayed` has only the corrected place.
    """

    time: float
    seat: int
    command: int
    miss: Vec  # from the predicted place to the server's
    replayed: tuple[Vec, ...]  # the server's place, then that after each later command


class ShotDelay(NamedTuple):
    """Why a shooter's screen was behind the server, in seconds."""

    ping: float = 0  # the snapshot's way down, and the command's way up
    interpolation: float = 0
    buffering: float = 0  # the command's wait for a packet, and then for its tick


@dataclass(eq=False)
class ShotRecord:
    """One shot, as the server judged it. A seat may be a guest, and 0 is a bot."""

    time: float
    tick: int
    shooter: str
    seat: int
    weapon: str
    command: int
    view_time: float | None  # the tick that the shooter's screen showed; a bot has no screen
    delay: ShotDelay
    rewind: float  # seconds that lag compensation allowed
    origin: Vec
    end: Vec  # of its line, at the first wall
    target: ShotTarget | None
    target_seat: int = 0
    instant: bool = False  # if not, it is a projectile, for which nothing is rewound
    radius: float = 0  # of the line of an instant shot
    landed: float | None = None  # when it hit something; None while it flies
    hit: bool = False  # its target; for a projectile, any other player
    damage: int = 0
    target_saw: Vec | None = None  # where the target's own screen had them, if they have a seat
    covered: bool = False  # a wall was between the shooter and there, or else the present place


class MarkKind(StrEnum):
    SHOT = "shot"
    KILL = "kill"
    LOSS = "loss"
    CORRECTION = "correction"


class Mark(NamedTuple):
    """A moment that the scrub bar points out."""

    time: float
    seat: int
    kind: MarkKind


class Probe(Protocol):
    """A match's history, seen at one moment of it: the present, or one that has been sought.

    What it lists is oldest first and, unless its description says otherwise, ends at that moment.
    """

    selection: TimeSpan | None  # the part that has been chosen for `export`

    @property
    def span(self) -> TimeSpan:
        """The times that can be shown. While the match runs, both ends move on."""

    @property
    def live(self) -> bool:
        """Whether it shows the present of a running match."""

    def seek(self, time: float | None) -> None:
        """Show the nearest moment in the span, or with None the present."""

    @property
    def now(self) -> float: ...
    @property
    def fraction(self) -> float:
        """How far through the last step this frame is."""

    @property
    def tick(self) -> int: ...

    def time_of(self, tick: int) -> float | None:
        """When the server last reached a tick or, if it is remote, the client heard of that."""

    @property
    def remote(self) -> bool:
        """Whether the server is in another process, so that only the clients' end is known."""

    def seats(self) -> list[int]: ...

    def links(self) -> Sequence[LinkReading]:
        """The seats', and the guests'. Where a seat's packets are asked for, a guest's may be."""

    def cgame(self, who: int) -> InspectedView | None:
        """None for a seat that is not in play, and for a server that is not in this process."""

    def peers(self, count: int = 1) -> Sequence[DuelSample]:
        """Those of the last `count` steps of a duel; none in a match."""

    def cvar(self, name: str, seat: int) -> str: ...

    def packets(self, seat: int) -> Sequence[Packet]:
        """The seat's packets, both ways, in the order of their sending."""

    def drop(self, packet: Packet) -> None:
        """Lose a packet, if it is still on the link in the present."""

    def armed_drops(self, seat: int) -> set[SegmentFilter]:
        """Add a filter to this set to lose the next packet to the seat that matches it."""

    def traffic(self, seat: int, slices: int) -> Sequence[Traffic]:
        """What came, both ways, in each of the last TRAFFIC_SLICEs. One is still filling."""

    def history(self, entity: int) -> EntityHistory | None: ...

    def effects(self) -> Sequence[EntityNote]:
        """What the clients have shown or sounded. Each has an origin."""

    def messages(self, until: float | None = None) -> Sequence[LoggedMessage]:
        """With `until`, they end at that time instead."""

    def clocks(self, seat: int, count: int) -> Sequence[ClockSample]:
        """Those of the last `count` steps."""

    def corrections(self, seat: int) -> Sequence[Correction]: ...

    def shots(self) -> Sequence[ShotRecord]:
        """Everybody's, in the whole span. There are none with a remote server."""

    def seen_by_shooter(self, shot: ShotRecord) -> tuple[float, Vec | None] | None:
        """For a seat's shot: the time of its last frame, and where that had its target."""

    def marks(self) -> Sequence[Mark]:
        """Each seat's shots, losses and corrections, in the whole span."""

    def outside_pvs(self, seat: int) -> Sequence[Rect]:
        """The parts of the map that are outside the seat's PVS."""

    def reach(self, type: str) -> int: ...
