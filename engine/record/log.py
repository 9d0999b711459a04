"""The log of one client: what its cgame was given, step by step, with a keyframe now and then.

It holds no pictures, and its snapshots stay encoded until somebody looks.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from engine.api.cgame import Controls
from engine.api.xray.history import ClockSample
from engine.common.codec import Reader
from engine.common.geometry import Vec
from engine.common.schema import Schema
from engine.common.world import World
from engine.net.snapshot import HEAD_SIZE, Record, Snapshot, read_snapshot, write_snapshot


class WireSnapshot(NamedTuple):
    """The records of a snapshot that were news, as they are on the wire."""

    tick: int
    data: bytes

    @classmethod
    def of(cls, snapshot: Snapshot) -> "WireSnapshot":
        return cls(snapshot.tick, snapshot.wire or write_snapshot(snapshot))

    @property
    def empty(self) -> bool:
        return len(self.data) == HEAD_SIZE

    def unpack(self, schema: Schema) -> Snapshot:
        return read_snapshot(Reader(self.data, self.tick), schema)


class NamedSnapshot(NamedTuple):
    """A snapshot from a file whose wire format is not ours. Its records name their types."""

    tick: int
    records: list[list[Any]]
    bind: Callable[[list[Any]], Record | None]  # None for a type that this release lacks
    sequence: int = 0  # only demos of format 1 hold stale records, and so need this

    def unpack(self, schema: Schema) -> Snapshot:
        return Snapshot(self.tick, [each for each in map(self.bind, self.records) if each])


class ConfigstringInput(NamedTuple):
    number: int
    value: str


class CommandInput(NamedTuple):
    """A server command."""

    args: tuple[str, ...]


class OverridesInput(NamedTuple):
    """The cvars that the replication model has set for cgame."""

    values: Mapping[str, str]


class PlacesInput(NamedTuple):
    """Where entities are at a tick, by their ids. Only `net_model full` says that."""

    origins: Mapping[int, Vec]
    tick: int | None  # None in a file of release 2.0, whose projectiles jumped from place to place


class ControlsInput(NamedTuple):
    """The controls that one user command was made from."""

    number: int
    controls: Controls


class TypedInput(NamedTuple):
    """One of cgame's console commands."""

    args: tuple[str, ...]


StoredSnapshot = WireSnapshot | NamedSnapshot
PlayerInput = ControlsInput | TypedInput  # a demo has none of these
Input = (
    StoredSnapshot | ConfigstringInput | CommandInput | OverridesInput | PlacesInput | PlayerInput
)


class Keyframe(NamedTuple):
    """All that a client holds between two steps. A replay can start from one."""

    configstrings: Mapping[int, str]
    held: tuple[Input, ...]  # these give it its stats, and the last update of each entity
    saved: Mapping[str, Sequence[float]]  # from cgame's `save`


class Step(NamedTuple):
    keyframe: Keyframe | None  # from before the step
    inputs: tuple[Input, ...]
    cvars: Mapping[str, str]  # steps share one of these until a cvar changes
    clocks: ClockSample
    silence: float
    thinks: bool  # not while the match is paused, or before the first snapshot
    playing: bool  # it is ready to be shown


@dataclass(eq=False)
class ViewTrack:
    """The log of one map: a seat's, or the server's. Its first step has a keyframe."""

    who: int
    world: World
    slot: int | None
    seed: int
    tuning: Mapping[str, float]
    first: int  # the number of its first step
    steps: list[Step] = field(default_factory=list)

    @property
    def last(self) -> int:
        return self.first + len(self.steps) - 1

    def __getitem__(self, step: int) -> Step:
        return self.steps[step - self.first]

    def step_showing(self, tick: float) -> int | None:
        """The step in which its interpolated clock reached a tick."""
        index = bisect_left(self.steps, tick, key=attrgetter("clocks.interpolated"))
        shown = 0 < index < len(self.steps) and self.steps[index].playing
        return self.first + index if shown else None

    def keyframe_before(self, step: int) -> int:
        """The last step with a keyframe that is not after this one; or else its first step."""
        while step > self.first and not self[step].keyframe:
            step -= 1
        return max(step, self.first)
