"""The contract between the engine and ui, the menus."""

from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from engine.api.canvas import Canvas
from engine.api.media import Media
from engine.api.registry import Registry
from engine.common.console.copies import Cvars
from engine.common.console.queue import When
from engine.common.geometry import Vec
from engine.common.maps.level import Level


class Phase(Enum):
    IDLE = auto()
    CONNECTING = auto()
    LOADING = auto()
    PLAYING = auto()


class Status(NamedTuple):
    phase: Phase
    address: str  # of a remote server
    level: Level | None
    progress: float  # of loading, 0 to 1
    notice: str  # why the last match ended, or the last map or connection was refused


class KeyPress(NamedTuple):
    key: str  # its name in `bind`
    down: bool
    seat: int  # whose device it is on


class ServerListing(NamedTuple):
    address: str
    hostname: str
    map: str
    gametype: str
    players: int
    capacity: int
    password: bool
    ping: int  # milliseconds


class UiHost(Protocol):
    """What ui may call."""

    @property
    def cvars(self) -> Cvars: ...
    @property
    def media(self) -> Media: ...
    @property
    def status(self) -> Status: ...

    def slot(self, seat: int) -> int | None:
        """A seat's slot on the server, while it has one."""

    def configstring(self, index: int) -> str: ...

    def map_names(self) -> list[str]: ...

    def level(self, name: str) -> Level:
        """Raises MapError."""

    def servers(self) -> list[ServerListing]:
        """Those that have answered the last `localservers`."""

    def queue(self, text: str, when: When = When.NOW, seat: int = 1) -> None:
        """Console text, as if typed at a seat. Never build it from a player's words."""

    def run(self, *args: str, seat: int = 1) -> None:
        """One console command, now, with arguments that are not parsed."""


class Ui(Protocol):
    """What ui provides, for as long as the program runs."""

    @property
    def active(self) -> bool:
        """A menu is up: it gets the keys, and `cl_paused` is 1."""

    def escape(self, seat: int) -> None:
        """ESC, whatever is bound to it."""

    def close_all(self) -> None: ...

    def key(self, press: KeyPress) -> None: ...

    def text(self, typed: str) -> None: ...

    def pointer(self, pixel: Vec) -> None: ...

    def think(self, seconds: float) -> None: ...

    def draw(self, canvas: Canvas) -> None: ...


class UiModule(Protocol):
    @property
    def registry(self) -> Registry[Any]: ...

    def start(self, host: UiHost) -> Ui: ...
