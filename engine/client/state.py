"""One client's copy of one map: its configstrings, stats, entities and clock.

All that cgame is given passes through here, and is tapped. Nothing here knows where it came from.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol, TypeVar

from engine.api.cgame import CgameModule, Controls
from engine.api.media import Media
from engine.client.input import InputState
from engine.client.interpolation_clock import InterpolationClock
from engine.client.snapshots import SnapshotReceiver
from engine.common.clock import TICK_RATE
from engine.common.codec import Reader
from engine.common.configstrings import CS_SYSTEMINFO, decode_info
from engine.common.console.copies import Cvars
from engine.common.console.queue import When
from engine.common.console.shell import Shell
from engine.common.geometry import Vec
from engine.common.mod_numbers import told_index
from engine.common.schema import Stat, Tuning
from engine.common.taps import CgameEvent, ConfigstringChanged, ServerCommandRun
from engine.common.usercmd import UserCommand
from engine.common.visibility import why_not_shared
from engine.common.world import World
from engine.net.snapshot import Snapshot

V = TypeVar("V", int, float, str)


class ClientCallbacks(NamedTuple):
    """What a client acts on: the speakers, its player's controls, the console and the server."""

    seat: int
    media: Media
    inputs: InputState
    print: Callable[[str], None]
    send: Callable[[Sequence[str]], None] | None  # None: there is no server


class SnapshotApplied(NamedTuple):
    """A tap. It has only the records that were neither stale nor repeated."""

    seat: int
    snapshot: Snapshot


class CommandMade(NamedTuple):
    """A tap: the controls that one user command is made from."""

    seat: int
    number: int
    controls: Controls


class CvarsOverridden(NamedTuple):
    """A tap: the values that cgame now reads in place of the player's."""

    seat: int
    values: Mapping[str, str]


class ClientState:
    """Starts cgame, passes it what arrives, and implements `CgameHost` for it."""

    def __init__(
        self,
        module: CgameModule,
        shell: Shell,
        callbacks: ClientCallbacks,
        world: World,
        slot: int | None,
        tick: int,
        configstrings: dict[int, str],
        random: Random,
    ) -> None:
        self._shell = shell
        self._callbacks = callbacks
        self.registry = module.registry
        self.taps = shell.taps
        self.seat = callbacks.seat
        self.media = callbacks.media
        self.live = callbacks.send is not None
        self.world = world
        self.slot = slot
        self.configstrings = configstrings
        self.clock = InterpolationClock(tick)
        self.receiver = SnapshotReceiver(self.seat, self.taps)
        self.silence = 0.0
        self.figures = self.registry.schema.tuning  # what `tuning` gives, by name
        self.seed = random.getrandbits(32)
        self._random = random
        self._seeded_at = math.nan
        self._shown: float | None = None
        self._sharing = -1, ""  # `cvars.changes`, and `why_not_shared` as of then
        self.cvars = Cvars(shell.cvars, self.registry.cvars, self.seat)
        self.cvar_overrides: Mapping[str, str] = {}  # by the replication model
        self._userinfo_overrides: dict[str, str] = {}  # by the server
        self._overlay_cvars()
        self.cgame = module.start(self)

    def begin_step(self) -> None:
        self.cvars.refresh()
        self.clock.set_delay(self.cvars.number("cl_interp") / 1000 * TICK_RATE)

    def make_command(self, number: int, controls: Controls) -> UserCommand:
        self.taps.emit(CommandMade(self.seat, number, controls))
        return self.cgame.make_command(number, controls)

    def snapshot(self, sequence: int, snapshot: Snapshot) -> None:
        self.clock.heard(snapshot.tick)
        news = self.receiver.apply(sequence, snapshot, self.cgame)
        self.taps.emit(SnapshotApplied(self.seat, news))

    def set_configstring(self, index: int, value: str) -> None:
        self.configstrings[index] = value
        if not value:
            del self.configstrings[index]
        self.taps.emit(ConfigstringChanged(self.seat, index, value))
        if index == CS_SYSTEMINFO:
            self._overlay_cvars()
        self.cgame.configstring_changed(index)

    def server_command(self, args: tuple[str, ...]) -> None:
        if args[0] in ("print", "chat", "cp"):  # these put text on the screen
            args = self._shell.passwords.hide_in_command(args)
        self.taps.emit(ServerCommandRun(self.seat, args))
        self.cgame.server_command(args)

    def override_userinfo(self, overrides: dict[str, str]) -> None:
        """The server's values stand in for the player's own, which are left as they are."""
        for key in sorted(self._userinfo_overrides.keys() | overrides.keys()):
            if key not in overrides:
                self.print(f"The server has given you back your own {key}")
            elif overrides[key] != self._userinfo_overrides.get(key):
                self.print(f"The server has set your {key} to {overrides[key]}")
        self._userinfo_overrides = overrides
        self._overlay_cvars()

    def override_cvars(self, values: Mapping[str, str]) -> None:
        if values != self.cvar_overrides:
            self.cvar_overrides = values
            self.taps.emit(CvarsOverridden(self.seat, values))
            self._overlay_cvars()
            self.cvars.refresh()

    def think(self) -> None:
        if self.clock.started:
            self.clock.step()
            self.cgame.think()

    def shown(self, fraction: float) -> None:
        """A frame has been drawn, `fraction` of the way through the last step."""
        self._shown = min(self.time - 1 + fraction, self.clock.newest)

    @property
    def why_not_shared(self) -> str:
        """It is asked for many times in a frame, so it is kept until a cvar changes."""
        if self._sharing[0] != self.cvars.changes:
            read = self.cvars.read
            private = read("sv_running") == "1" and read("sv_public") == "0"
            why = why_not_shared(read("cl_screen"), private, self.world.level)
            self._sharing = self.cvars.changes, why
        return self._sharing[1]

    def _overlay_cvars(self) -> None:
        systeminfo = decode_info(self.configstring(CS_SYSTEMINFO))
        self.cvars.overlay(systeminfo, self._userinfo_overrides, self.cvar_overrides)

    # What cgame may call:

    @property
    def time(self) -> float:
        return self.clock.time

    @property
    def random(self) -> Random:
        """It starts afresh in each step, so that a replay which begins anywhere draws the same."""
        if self._seeded_at != self.time:
            self._seeded_at = self.time
            self._random.seed(self.seed + self.time)
        return self._random

    @property
    def newest_tick(self) -> int:
        return self.clock.newest

    @property
    def view_time(self) -> float:
        return min(self.time, self.clock.newest) if self._shown is None else self._shown

    @property
    def shared_screen(self) -> bool:
        return not self.why_not_shared

    def configstring(self, index: int) -> str:
        return self.configstrings.get(index, "")

    def index_of(self, name: str) -> int:
        return told_index(self.configstring, name)

    def stat(self, stat: Stat[V]) -> V:
        value: V = self.receiver.stats.get(stat) or stat.holds()
        return value

    def tuning(self, figure: Tuning) -> float:
        return self.figures.get(figure.name, figure.value)

    def send_command(self, *args: str) -> None:
        if self._callbacks.send:
            self._callbacks.send(args)

    def queue(self, text: str, when: When = When.APPEND) -> None:
        if self.live:
            self._shell.queue.add(text, when, self.seat, module="cgame")

    def print(self, text: str) -> None:
        self._callbacks.print(text)

    def trace_event(self, event: str, entity: int, origin: Vec) -> None:
        self.taps.emit(CgameEvent(self.seat, event, entity, origin))

    def rumble(self, strength: float, seconds: float) -> None:
        self._callbacks.inputs.rumble = strength, seconds

    def turn_to(self, degrees: float) -> None:
        self._callbacks.inputs.turn_to(degrees)


class EntityReader(Protocol):
    """The client's half of a replication model."""

    @property
    def cvars(self) -> Mapping[str, str]:
        """Values that cgame must have under this model, whatever the player has set."""

    def read(self, state: ClientState, sequence: int, snapshot: Snapshot, rest: Reader) -> None:
        """Give the client a snapshot. `rest` has what follows its records, from the mark on."""


class PlainReader:
    """Our model's: the snapshot's own records say all."""

    @property
    def cvars(self) -> Mapping[str, str]:
        return {}

    def read(self, state: ClientState, sequence: int, snapshot: Snapshot, rest: Reader) -> None:
        state.snapshot(sequence, snapshot)
