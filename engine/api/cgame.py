"""The contract between the engine and cgame, one client's view."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from engine.api.canvas import Canvas
from engine.api.media import Media
from engine.api.registry import Registry
from engine.common.console.copies import Cvars
from engine.common.console.queue import When
from engine.common.geometry import ZERO, Rect, Vec
from engine.common.maps.level import TILE, Level
from engine.common.schema import EntityType, EventType, Reason, Stat, Tuning
from engine.common.usercmd import UserCommand
from engine.common.world import World

V = TypeVar("V", int, float, str)
S = TypeVar("S")

PEERS = (1, 2)  # the seats of a duel. On its link, "up" is from the first to the second.


class Controls(NamedTuple):
    """What a seat's keys, mouse and sticks ask for in one step."""

    move: Vec = ZERO  # each axis from -1 to 1
    aim: float | None = None  # degrees; None keeps the last
    pointer: Vec | None = None  # the mouse, in map units from the view's centre; overrides `aim`
    buttons: int = 0
    coarse: bool = False  # aimed with keys or a stick, so aim assist may help


class CameraOverride(NamedTuple):
    """A camera that ui uses in place of cgame's own."""

    centre: Vec
    span: Vec
    hud: bool = False

    @classmethod
    def whole_map(cls, canvas: Canvas, level: Level, hud: bool = False) -> "CameraOverride":
        """The camera that shows all of a map, as large as fits the canvas."""
        pixels = canvas.size / (canvas.locate((1, 0)).x - canvas.locate((0, 0)).x)
        # A renderer rounds a tile's width up to whole pixels, which would crop the map.
        tile = max(1, int(TILE * min(pixels.x / level.size.x, pixels.y / level.size.y) + 1e-6))
        return cls(level.size / 2, pixels * (TILE / tile), hud)


class DrawnEntity(NamedTuple):
    """Where a client draws an entity."""

    entity: int
    type: str
    origin: Vec


class PredictionReport(NamedTuple):
    """How prediction of a client's own player stands."""

    origin: Vec | None  # where the player is shown; None between lives
    confirmed: int  # the newest command that the server is known to have run
    shots: int  # how many it has predicted
    misses: int  # how often it has put the player in the wrong place
    last_miss: Vec  # from that place to the server's
    replayed: tuple[Vec, ...]  # at that miss: the server's place, then each later command's


class SegmentKind(StrEnum):
    """What a byte of a packet is spent on."""

    HEADER = "header"
    INPUT = "input"
    UPDATE = "update"
    REMOVAL = "removal"
    EVENT = "event"
    STAT = "stat"
    RELIABLE = "reliable"


class SegmentFilter(NamedTuple):
    """Picks out the parts of packets that are of a kind, and whose name starts with these words."""

    kind: SegmentKind
    name: str = ""


class ShownEffect(NamedTuple):
    """Something in a view that can be traced back to the packet that caused it.

    It covers `radius` around the line from `start` to `end`, on the map. Its cause is the newest
    segment that matches `cause`, and whichever of `entity`, `origin` and `text` are given.
    """

    name: str
    start: Vec
    end: Vec
    radius: float
    cause: SegmentFilter
    entity: int = 0
    origin: Vec | None = None  # of an event
    text: str = ""  # a part of a reliable command
    age: int = 0  # steps since a predicted effect's command was made; its cause is that input


class CgameHost(Protocol):
    """What cgame may call."""

    @property
    def slot(self) -> int | None:
        """This client's slot on the server. None in X-ray's view of the server."""

    @property
    def live(self) -> bool:
        """Whether a server runs its commands, as none does in a demo. Only then may it predict."""

    @property
    def shared_screen(self) -> bool:
        """Whether the seats share one picture of the whole map, all of which this one is sent."""

    @property
    def world(self) -> World: ...
    @property
    def time(self) -> float:
        """The interpolated clock, in the server's ticks, at the end of this step."""

    @property
    def newest_tick(self) -> int:
        """That of the newest snapshot."""

    @property
    def view_time(self) -> float:
        """The time that the last frame showed. It never passes `newest_tick`."""

    @property
    def silence(self) -> float:
        """Seconds since the server was last heard."""

    @property
    def random(self) -> Random:
        """Read this at each use, and X-ray's replay is given the same numbers."""

    @property
    def cvars(self) -> Cvars: ...
    @property
    def media(self) -> Media: ...

    def configstring(self, index: int) -> str:
        """As the server last set it; "" if it has not."""

    def index_of(self, name: str) -> int:
        """The index of a mod's configstring. If the server has none, one that is always empty."""

    def stat(self, stat: Stat[V]) -> V:
        """The value of a stat, for the player whom this client views."""

    def tuning(self, figure: Tuning) -> float:
        """The figure's value. In a demo, the value that it was recorded with."""

    def send_command(self, *args: str) -> None:
        """Send a command to the server, reliably. It does not pass through the console."""

    def queue(self, text: str, when: When = When.APPEND) -> None:
        """Queue console text, as if typed at this seat. Never build it from the server's text."""

    def print(self, text: str) -> None:
        """Print on the console."""

    def trace_event(self, event: str, entity: int, origin: Vec) -> None:
        """Add a line to `trace`."""

    def rumble(self, strength: float, seconds: float) -> None: ...

    def turn_to(self, degrees: float) -> None:
        """Set the aim of a seat that has keys or a stick. The mouse and `aim` are not overruled."""


class Cgame(Protocol):
    """What every cgame provides, for the length of one map. A client calls nothing else."""

    def update(
        self, entity: int, type: EntityType[Any, Any], message: Any, new: bool, tick: int
    ) -> None:
        """An entity's state at `tick`. `new` means new to this client, not just spawned."""

    def remove(
        self, entity: int, type: EntityType[Any, Any], reason: Reason, message: Any, tick: int
    ) -> None:
        """An entity left view or was destroyed. The second comes once, even if no update did."""

    def event(self, type: EventType[Any], message: Any, origin: Vec, tick: int) -> None: ...

    def configstring_changed(self, index: int) -> None: ...

    def server_command(self, args: Sequence[str]) -> None: ...

    def make_command(self, number: int, controls: Controls) -> UserCommand:
        """Turn the controls into this step's user command, and predict its outcome."""

    def think(self) -> None:
        """Run one 60 Hz step, after its packets. The calls below this one only read the state."""

    def draw(self, canvas: Canvas, fraction: float, override: CameraOverride | None = None) -> None:
        """Draw the moment `fraction` of the way through the last step."""

    def camera(self, fraction: float) -> Vec:
        """The point that its camera follows. A `draw` with no override may move off it."""


class InspectedView(Protocol):
    """A picture of the arena that `report` and the teaching tools can look inside."""

    def draw(self, canvas: Canvas, fraction: float, override: CameraOverride | None = None) -> None:
        """As a cgame's."""

    def camera(self, fraction: float) -> Vec: ...

    @property
    def last_camera(self) -> CameraOverride | None:
        """Just what its last frame showed, which may not be the camera that was asked for."""

    def drawn(self, fraction: float) -> Iterable[DrawnEntity]:
        """Where each replicated entity is shown."""

    def place_of(self, slot: int, fraction: float) -> Vec | None:
        """Where a slot's player or spectator is shown, if it is."""

    def prediction_report(self) -> PredictionReport: ...

    def clickable_effects(self) -> Iterable[ShownEffect]:
        """Those of the HUD are placed as in the last frame that had one."""


class InspectedCgame(Cgame, InspectedView, Protocol):
    """What more a cgame provides so that it can be looked inside, and replayed."""

    bare: bool  # set as it starts, to draw only what the server has, with no effects

    def save(self) -> Mapping[str, Sequence[float]]:
        """The state that its last few seconds of input, given again, would not build up."""

    def restore(self, saved: Mapping[str, Sequence[float]]) -> None:
        """Take on what another cgame has saved."""

    def place(self, origins: Mapping[int, Vec], tick: int | None) -> None:
        """Where projectiles are at a tick, by their ids. With no tick, they jump there.

        Under `cg_extrapolate 0` they are drawn between these places.
        """


class MultiseatCgame(Cgame, Protocol):
    """What more a cgame provides so that several seats can use one screen."""

    @property
    def needs_view(self) -> bool:
        """If not, the other seats may have this one's part of a split screen."""

    def draw_split(
        self, window: Canvas, fraction: float, boxes: Mapping[Cgame, Rect], spare: Rect | None
    ) -> None:
        """Draw each seat's view in its box, and once over them all what concerns everybody."""

    def draw_shared(
        self, window: Canvas, fraction: float, seats: Sequence[Cgame], arena: Rect
    ) -> None:
        """Draw one picture of the whole map in `arena`, and these seats' HUD above it."""

    def sharing_refused(self, why: str) -> None:
        """The players asked for a shared screen, and it is split."""


class FullCgame(InspectedCgame, MultiseatCgame, Protocol):
    """All three together, and a call for the loading screen."""

    def precache(self, window: Canvas, picture: Canvas, span: Vec) -> Iterable[None]:
        """Draw samples of what the match will show, so that the renderer has their pictures ready.

        They are never seen. A view will be drawn on `picture`, and will show `span` of the map.
        Each item of the result stands for a piece of the work, which is done as it is asked for.
        """


class PeerStatus(NamedTuple):
    """What a peer of a duel tells its player, beside the game."""

    model: str  # lockstep or rollback
    input_delay: int  # ticks
    stalled: int  # steps for which it has been waiting for the other peer's input
    desync: int | None  # the first tick for which it was sent a checksum unlike its own


class DuelGame(Protocol[S]):
    """One peer's copy of a game with no server, for `peerduel`. Its players are 0 and 1.

    A state is a tuple that never changes, so it is its own copy, and its `repr` is all of it.
    """

    def first_state(self) -> S: ...

    def step(self, state: S, commands: Sequence[UserCommand]) -> S:
        """The state a tick later, given each player's command. It must use nothing else."""

    def make_command(self, state: S, controls: Controls) -> UserCommand:
        """From the controls of this peer's player. The peer gives it a number."""

    def scripted_controls(self, state: S) -> Controls:
        """Those of a player whom nobody is playing."""

    def view(self, before: S, after: S, status: PeerStatus) -> InspectedView:
        """The picture of one step."""

    def play_sounds(self, shown: S, state: S) -> None:
        """Of what is new since the state that was last shown, which may have been wrong."""


class CgameModule(Protocol):
    """cgame before any map: its declarations, and how to start it."""

    @property
    def registry(self) -> Registry[Any]: ...

    def start(self, host: CgameHost) -> FullCgame: ...

    def start_duel(
        self, world: World, player: int, cvars: Cvars, media: Media, random: Random
    ) -> DuelGame[Any]: ...
