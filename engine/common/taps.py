"""Taps: notices of what the engine does, for `trace` and anything else to listen to.

A listener cannot change the match, except by losing a `Datagram`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.common.geometry import Vec
from engine.common.usercmd import UserCommand

SERVER = 0  # as `who`; seats count from 1
FIRST_GUEST = 100  # a guest is a player on another machine, and is this plus their slot


class EntityLife(NamedTuple):
    """The server made or destroyed an entity."""

    event: str  # spawn or destroy
    entity: int
    type: str
    origin: Vec


class GameEvent(NamedTuple):
    """game did something that scripts may want to know of, such as hurting a player."""

    event: str
    keys: Mapping[str, object]


class ShotTarget(NamedTuple):
    """The player whom a shot was aimed at, and where the server had them at three times."""

    entity: int
    slot: int
    name: str
    radius: float
    claimed: Vec  # at the time that the shooter says their screen showed
    rewound: Vec  # at the time that lag compensation allows
    present: Vec


class ShotFired(NamedTuple):
    """The server is about to fire a player's weapon."""

    slot: int
    name: str
    weapon: str
    command: UserCommand
    rewound_to: float  # a tick
    origin: Vec
    target: ShotTarget | None


class ShotTraced(NamedTuple):
    """The weapon that has just been fired hits at once, and this is what it met."""

    end: Vec
    radius: float
    entities: tuple[int, ...]


class MapLoaded(NamedTuple):
    """A seat has started a new cgame."""

    seat: int


class GuestJoined(NamedTuple):
    """The server has given a slot to a player on another machine."""

    who: int


class EntityUpdated(NamedTuple):
    seat: int
    entity: int
    type: str
    new: bool
    size: int


class EntityRemoved(NamedTuple):
    seat: int
    entity: int
    type: str
    reason: str
    size: int


class EventDelivered(NamedTuple):
    seat: int
    type: str
    size: int


class CgameEvent(NamedTuple):
    """cgame did something that scripts may want to know of, such as starting an explosion."""

    seat: int
    event: str
    entity: int
    origin: Vec


class ConfigstringChanged(NamedTuple):
    who: int
    number: int
    value: str


class StatChanged(NamedTuple):
    seat: int
    name: str
    value: int | float | str


class ServerCommandRun(NamedTuple):
    seat: int
    args: tuple[str, ...]


class ReliableArrived(NamedTuple):
    """A local seat's userinfo or forwarded command has reached the server."""

    seat: int
    args: tuple[str, ...]


class CommandRouted(NamedTuple):
    """The console has decided who runs a command."""

    seat: int
    args: tuple[str, ...]
    route: str  # engine, cvar, alias, cgame, game, ui, server or unknown
    sender: str  # game, cgame or ui; "" if it was typed


class CvarChanged(NamedTuple):
    seat: int  # 0 for a cvar that all seats share
    name: str
    value: str
    flags: tuple[str, ...]


@dataclass(eq=False)
class Datagram:
    """A packet on a simulated link. Setting `lost` before it is due drops it."""

    seat: int  # or a guest
    to_server: bool
    data: bytes
    sent: float  # seconds on the link's clock
    due: float
    lost: bool


Tap = object  # one of the above, or one that a later layer declares


class Taps:
    """Hands each notice to every listener."""

    def __init__(self) -> None:
        self.listeners: list[Callable[[Tap], None]] = []

    def emit(self, tap: Tap) -> None:
        for listener in self.listeners:
            listener(tap)
