"""The contract between the engine and game, the server's rules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, Protocol, TypeVar

from engine.api.registry import Registry
from engine.common.console.copies import Cvars
from engine.common.console.queue import When
from engine.common.geometry import Vec
from engine.common.schema import EntityType, EventType, Nothing, Stat
from engine.common.taps import ShotFired, ShotTraced
from engine.common.usercmd import UserCommand
from engine.common.world import World

M = TypeVar("M")


class Entity:  # not an ABC, which would make every `isinstance` on an entity slow
    """Something that the server replicates to clients.

    In both methods `viewer` is a client's slot, or None for X-ray. They must change nothing, since
    the engine calls them whenever it has to send or repair.
    """

    type: EntityType[Any, Any]  # a subclass sets this
    origin: Vec
    id = 0  # a serial number, given by `Entities.add`

    def send(self, viewer: int | None) -> object | None:
        """The whole state, as the type's update message; or None to hide it from this viewer.

        A client that has it already is sent a removal, as if it had left view.
        """
        raise NotImplementedError(f"{type(self).__name__} has no send")

    def send_removal(self, viewer: int | None) -> object:
        """What a client is told when it is destroyed, as the type's removal message."""
        return Nothing()


class Entities(Protocol):
    """How game tells the engine what there is to replicate."""

    def add(self, entity: Entity) -> None:
        """Give it an id, and send it to each client that can see it."""

    def changed(self, entity: Entity) -> None:
        """It has a new state, which goes to each client that can see it, after this tick."""

    def moved(self, entity: Entity) -> None:
        """It moved as clients expect. It is sent only to those whose view it enters or leaves."""

    def set_reach(self, entity: Entity, reach: float) -> None:
        """Give it a wider reach than its type's. With `math.inf` it is never culled."""

    def destroy(self, entity: Entity) -> None:
        """Send its removal to each client that has it or can see it."""

    def emit(self, event: EventType[M], message: M, origin: Vec, via: Sequence[Vec] = ()) -> None:
        """Send an event to each client within its reach of `origin`, or of a point in `via`."""


class Client(Protocol):
    """The person or bot in a slot. It lasts from map to map, as game's own objects do not."""

    @property
    def slot(self) -> int: ...
    @property
    def userinfo(self) -> Mapping[str, str]: ...
    @property
    def session(self) -> dict[str, str]:
        """Values that game wants to keep for the next map."""

    @property
    def bot(self) -> bool: ...
    @property
    def local(self) -> bool: ...
    @property
    def address(self) -> str:
        """Its IP address, without the port. A local seat's is "local", and a bot's is empty."""

    @property
    def seat(self) -> int:
        """Its number if it is a local seat, and else 0."""

    @property
    def ping(self) -> int:
        """Milliseconds."""

    @property
    def snaps(self) -> int:
        """How many snapshots it is sent in a second."""


class GameHost(Protocol):
    """What game may call."""

    @property
    def world(self) -> World: ...
    @property
    def tick(self) -> int: ...
    @property
    def random(self) -> Random: ...
    @property
    def cvars(self) -> Cvars: ...
    @property
    def entities(self) -> Entities:
        """The engine's replication, through which events are emitted."""

    def set_configstring(self, index: int, value: str) -> None:
        """Set a string that every client has, and that one who joins later is sent."""

    def index_of(self, name: str) -> int:
        """The index of a configstring that a mod has registered, or the first of several."""

    def send_command(self, slot: int | None, *args: str) -> None:
        """A server command for one client's cgame, or with None for all: reliable and in order."""

    def add_bot(self, userinfo: Mapping[str, str]) -> None:
        """Give a slot to a client with no link. It connects and begins at once.

        One whose `filler` is 1 is dropped to admit a person to a full server.
        """

    def drop(self, slot: int, reason: str) -> None: ...

    def override_userinfo(self, slot: int, key: str, value: str | None) -> None:
        """Replace one value of a client's userinfo until the map ends, or with None stop doing so.

        The client is told, and `client_userinfo` is called.
        """

    def trace_event(self, event: str, **keys: object) -> None:
        """Add a line to `trace`."""

    def tap_shot(self, shot: ShotFired | ShotTraced) -> None:
        """Tell X-ray of a shot, so that it can explain a hit or a miss."""

    def map_names(self) -> list[str]: ...

    def check_map(self, name: str) -> None:
        """Raise MapError if `map NAME` would be refused."""

    def queue(self, text: str, when: When = When.APPEND) -> None:
        """Queue console text, as if typed at the server. Never build it from a client's text."""

    def hold_script(self, done: Callable[[], bool]) -> None:
        """Make the rest of the script whose command is running wait for this, or the map's end."""

    def start_script(self, text: str) -> Callable[[], bool]:
        """Run console text now. Returns a function that says whether it is still in a `wait`."""

    def run(self, *args: str) -> None:
        """Run one console command now. Its arguments are not parsed, so any text is safe."""

    def print(self, text: str) -> None:
        """Print on the server's console."""


class Game(Protocol):
    """What game provides, for the length of one map."""

    def client_connect(self, client: Client) -> None: ...

    def client_begin(self, slot: int) -> None:
        """The client has the map and the configstrings, and can play."""

    def client_userinfo(self, slot: int) -> None:
        """Its userinfo has changed."""

    def client_move(self, slot: int, command: UserCommand) -> None: ...

    def client_may(self, slot: int, command: str) -> None:
        """Raise UserError if the client may not run this command just now."""

    def client_disconnect(self, slot: int, reason: str) -> None: ...

    def frame(self) -> None:
        """One tick, after the clients' moves."""

    def viewpoint(self, slot: int) -> Vec:
        """Where the client's PVS is taken from."""

    def stat(self, slot: int, stat: Stat[Any]) -> int | float | str: ...

    def summary(self, slot: int) -> tuple[str, int]:
        """The client's name, as game has accepted it, and its score."""


class GameModule(Protocol):
    """game before any map: its declarations, and how to start it."""

    @property
    def registry(self) -> Registry[Any]: ...

    @property
    def map_classes(self) -> Collection[str]:
        """The classes of map object that it knows."""

    def check(self, world: World, cvars: Cvars, cheats: bool) -> None:
        """Raise MapError if the map cannot be played. The running match has not been touched."""

    def warnings(self, world: World) -> list[str]:
        """What looks like a mistake in a map that has passed `check`, a line for each."""

    def start(self, host: GameHost) -> Game: ...
