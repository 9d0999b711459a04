"""The contract between the engine and ui, the menus."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, TypeVar

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride
from engine.api.media import Media
from engine.api.registry import Registry
from engine.common.console.copies import Cvars
from engine.common.console.queue import When
from engine.common.console.shell import SaveHook
from engine.common.files import Files
from engine.common.geometry import Vec
from engine.common.maps.level import Level

T = TypeVar("T")


class ConnectionPhase(Enum):
    IDLE = auto()
    CONNECTING = auto()
    LOADING = auto()
    PLAYING = auto()


class DownloadProgress(NamedTuple):
    """How much of the server's map has arrived, in bytes."""

    received: int
    size: int


class ConnectionStatus(NamedTuple):
    """What the loading screen, the error dialog and the link's sign show."""

    phase: ConnectionPhase
    address: str  # of a remote server
    level: Level | None
    progress: float  # of loading, 0 to 1
    notice: str  # why the last match ended, or the last map or connection was refused
    download: DownloadProgress | None = None
    hosts_faults: Mapping[str, str] = {}  # the cvars that a remote server has set on a seat's link
    guests_with_faults: int = 0  # the remote players on whose links this server has set any


class KeyPress(NamedTuple):
    key: str  # its name in `bind`
    down: bool
    seat: int  # whose device it is on; 1 if nobody's
    pad: int = 0  # the pad's number, from 1; 0 is the keyboard and mouse
    repeat: bool = False  # it has been held, not pressed again
    ctrl: bool = False

    @property
    def is_function_key(self) -> bool:
        """These keep their binds in menus and at the console."""
        return self.key[0] == "F" and self.key[1:].isdigit()


class PadState(NamedTuple):
    move: Vec  # the left stick, outside its dead zone
    aim: Vec  # the right one


class ServerListing(NamedTuple):
    address: str
    hostname: str
    map: str
    gametype: str
    players: int
    capacity: int
    password: bool
    ping: int  # milliseconds


class ModListing(NamedTuple):
    name: str  # for `loadmod`
    title: str
    summary: str  # the first paragraph of its docstring
    example: bool  # it comes with the game
    on: bool
    error: str  # why it was turned off, if it was


class UiHost(Protocol):
    """What ui may call."""

    @property
    def cvars(self) -> Cvars:
        """The cvars, as ui reads and sets them."""

    @property
    def media(self) -> Media:
        """Sprites and sounds."""

    @property
    def status(self) -> ConnectionStatus: ...
    @property
    def files(self) -> Files: ...

    def extension(self, kind: type[T]) -> T:
        """The object of this class that is plugged into the engine, beyond this contract."""

    def warn(self, text: str) -> None:
        """Print a warning on the console."""

    def set_save_hook(self, hook: SaveHook) -> None:
        """Have a say in each save of config.cfg."""

    def dismiss_notice(self) -> None:
        """The player has been shown `status.notice`."""

    def seats(self) -> list[int]:
        """The seats that somebody is playing."""

    @property
    def shared_screen(self) -> bool:
        """Whether they share one picture of the whole map."""

    @property
    def why_no_opengl(self) -> str:
        """Why OpenGL cannot draw here; "" if it can, or has yet to be tried."""

    def draw_seat(self, canvas: Canvas, seat: int, override: CameraOverride | None) -> None:
        """Draw a seat's view anywhere. Its mouse aims through the view that it is over."""

    def binds(self, seat: int) -> Mapping[str, str]: ...

    def key_character(self, key: str) -> str:
        """What is printed on a key in the player's layout; "" if it is not a letter or a sign."""

    def pads(self) -> Mapping[int, PadState]:
        """The pads that are plugged in, by number."""

    def slot(self, seat: int) -> int | None:
        """A seat's slot on the server, while it has one."""

    def configstring(self, index: int) -> str:
        """As the server last set it; "" if it has not, or if there is no match."""

    def index_of(self, name: str) -> int:
        """The index of a mod's configstring. If the server has none, one that is always empty."""

    def mods(self) -> list[ModListing]:
        """Those that are on, and those that could be. It reads their files, and runs none."""

    def tick(self) -> int:
        """The server's tick, as last heard."""

    def map_names(self) -> list[str]: ...

    def level(self, name: str) -> Level:
        """Raises MapError."""

    def servers(self) -> list[ServerListing]:
        """The servers that have answered the last `localservers`."""

    def queue(self, text: str, when: When = When.NOW, seat: int = 1) -> None:
        """Queue console text, as if typed at a seat. Never build it from a player's text."""

    def queue_for_match(self, text: str) -> None:
        """As `queue`, but a cvar that the text sets is only overridden, until the server stops."""

    def run(self, *args: str, seat: int = 1) -> str:
        """Run one console command now, without parsing its arguments. Returns its error, if any."""


class Ui(Protocol):
    """What ui provides, for as long as the program runs."""

    @property
    def active(self) -> bool:
        """A menu is up, and has the keyboard and mouse. ui keeps `cl_paused` itself."""

    @property
    def takes_pads(self) -> bool:
        """The menu that is up takes the pads too. Only the chat line does not."""

    @property
    def takes_text(self) -> bool:
        """A line is being typed, so text input is on, and the console's key types its character."""

    @property
    def covers_view(self) -> bool:
        """ui fills the screen, and the engine draws nothing under it."""

    def configured(self) -> None:
        """config.cfg has been run, and autoexec.cfg and the command line have yet to be."""

    def shutdown(self) -> None:
        """The program is about to exit, and any match has been stopped."""

    def escape(self, seat: int) -> None:
        """ESC was pressed. It always comes here, whatever is bound to it."""

    def close_all(self) -> None: ...

    def key(self, press: KeyPress) -> bool:
        """Returns whether ui used the key. The left stick is PAD0_STICK_UP, _DOWN and so on."""

    def text(self, typed: str) -> None: ...

    def pointer(self, pixel: Vec) -> bool:
        """The mouse has moved. Returns True if it is a cursor for ui there, and must not aim."""

    def pad_changed(self, pad: int, plugged: bool) -> None: ...

    def focus_lost(self) -> None:
        """The player has gone to another window."""

    def think(self, seconds: float) -> None:
        """Once a frame, drawn or not."""

    def draw(self, canvas: Canvas) -> None: ...


class UiModule(Protocol):
    """ui before it starts: its declarations, and how to start it."""

    @property
    def registry(self) -> Registry[Any]: ...

    def start(self, host: UiHost) -> Ui: ...
