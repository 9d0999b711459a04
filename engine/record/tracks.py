"""Writes the log, step by step: each seat's, and one of the server that is sent everything."""

from array import array
from collections.abc import Mapping
from itertools import starmap

from engine.api.xray.history import ClockSample
from engine.client.seat import Seat
from engine.client.state import ClientState, CommandMade, CvarsOverridden, SnapshotApplied
from engine.common import taps
from engine.common.clock import TICK, ticks
from engine.common.configstrings import MAX_CLIENTS
from engine.common.console.cvars import CvarFlag
from engine.common.world import World
from engine.host.session import Session
from engine.net.snapshot import (
    Record,
    RecordKind,
    Snapshot,
    Update,
    write_entity,
    write_head,
    write_stat,
)
from engine.record import log
from engine.record.log import Input, Keyframe, Step, ViewTrack, WireSnapshot
from engine.rivals.reader import EntitiesPlaced
from engine.server.running_map import RunningMap

KEYFRAME_INTERVAL = ticks(0.25)
WRITER = MAX_CLIENTS  # the number of the server view's snapshot writer, which no client has
ROOM = 1 << 24  # bytes: no packet limits that view's snapshots


def input_of(tap: taps.Tap) -> tuple[int, Input] | None:
    """If a tap says that a cgame was given something: the seat, and that thing as it is logged."""
    match tap:
        case SnapshotApplied():
            return tap.seat, WireSnapshot.of(tap.snapshot)
        case CommandMade():
            return tap.seat, log.ControlsInput(tap.number, tap.controls)
        case taps.ConfigstringChanged():
            return tap.who, log.ConfigstringInput(tap.number, tap.value)
        case taps.ServerCommandRun():
            return tap.seat, log.CommandInput(tap.args)
        case taps.CommandRouted(route="cgame"):
            return tap.seat, log.TypedInput(tap.args)
        case CvarsOverridden():
            return tap.seat, log.OverridesInput(tap.values)
        case EntitiesPlaced():
            return tap.seat, log.PlacesInput(tap.origins, tap.tick)
    return None


class SeatRecorder:
    """Logs one seat, for the length of one map."""

    def __init__(self, session: Session, seat: Seat, state: ClientState, step: int) -> None:
        self._session = session
        self.seat = seat
        self.state = state
        self.track = ViewTrack(
            seat.number, state.world, state.slot, state.seed, state.figures, step
        )
        self.inputs: list[Input] = []  # in this step
        self._last_snapshot: list[Input] = []  # a paused `net_model full` sends it over and over
        self.report = state.cgame.prediction_report()
        self._configstrings: Mapping[int, str] = {}
        self._cvars: Mapping[str, str] = {}
        self._cvars_seen = -1
        self._missed = self._count_missed()
        self._written: dict[int, tuple[Update, bytes]] = {}  # in the last keyframe, by entity
        self._keyframe: Keyframe | None = self.take_keyframe()

    @property
    def has_news(self) -> bool:
        """Whether cgame has been given anything in this step but snapshots that say nothing new."""
        changes = (each for each in self.inputs if each not in self._last_snapshot)
        return not all(isinstance(each, WireSnapshot) and each.empty for each in changes)

    def end_step(self, number: int) -> Step:
        state = self.state
        self.report = state.cgame.prediction_report()
        step = Step(
            self._keyframe,
            tuple(self.inputs),
            self._read_cvars(),
            self._sample(number),
            state.silence,
            thinks=state.clock.started and not self._session.paused,
            playing=self.seat.playing,
        )
        self.track.steps.append(step)
        snapshots = [it for it in self.inputs if isinstance(it, WireSnapshot | log.PlacesInput)]
        self._last_snapshot = [*snapshots] or self._last_snapshot
        self.inputs.clear()
        due = number % KEYFRAME_INTERVAL == 3 * (self.seat.number - 1)  # the seats take turns
        self._keyframe = self.take_keyframe() if due else None
        return step

    def take_keyframe(self) -> Keyframe:
        state = self.state
        if self._configstrings != state.configstrings:
            self._configstrings = dict(state.configstrings)
        overrides = state.cvar_overrides
        held: list[Input] = [log.OverridesInput(overrides)] if overrides else []
        if state.clock.started:
            tick, stats = state.clock.newest, starmap(write_stat, state.receiver.stats.items())
            records = b"".join([*stats, *self._write_present()])
            held.append(WireSnapshot(tick, write_head(tick) + records))
            held += (each for each in self._last_snapshot if isinstance(each, log.PlacesInput))
        saved = {name: array("d", values) for name, values in state.cgame.save().items()}
        return Keyframe(self._configstrings, tuple(held), saved)

    def _write_present(self) -> list[bytes]:
        """The last update of each entity. Most are the same as at the last keyframe."""
        before, self._written = self._written, {}
        for entity, update in self.state.receiver.present.items():
            written = before.get(entity)
            if not written or written[0] is not update:
                written = update, write_entity(RecordKind.UPDATE, *update[:3])
            self._written[entity] = written
        return [record for _, record in self._written.values()]

    def _sample(self, step: int) -> ClockSample:
        seat, clock, server = self.seat, self.state.clock, self._session.server
        before, self._missed = self._missed, self._count_missed()
        snapshots = tuple(each.tick for each in self.inputs if isinstance(each, WireSnapshot))
        acknowledged = seat.last_command - len(seat.unacknowledged)
        at_client = (
            *(step * TICK, clock.time, clock.newest, snapshots),
            *(seat.last_command, acknowledged, self.report.confirmed),
            *(seat.connection.channel.meter.recent_ping, self._missed > before, self.report.origin),
        )
        client = None if self.state.slot is None else server.slots.get(self.state.slot)
        theirs = client.connection if client else None  # if the server is in this session
        if not (theirs and theirs.writer):
            return ClockSample(*at_client)
        inputs, tick = theirs.inputs, server.running.tick
        return ClockSample(*at_client, tick, inputs.newest, len(inputs), theirs.writer.eye)

    def _count_missed(self) -> int:
        connection = self.seat.connection
        return connection.channel.received - connection.down.packets

    def _read_cvars(self) -> Mapping[str, str]:
        """The values as cgame reads them. A user's own cvars are left out, as passwords are."""
        master = self._session.shell.cvars
        if self._cvars_seen != self.state.cvars.changes:
            self._cvars_seen = self.state.cvars.changes
            public = (it for it in master if it.declared and CvarFlag.SECRET not in it.flags)
            names = (it.name for it in public if it.seat in (0, self.seat.number))
            values = {name: self.state.cvars.read(name) for name in names}
            self._cvars = self._cvars if values == self._cvars else values
        return self._cvars


class ServerRecorder:
    """Logs the server, for the length of one map, as a client that is sent every entity.

    That client has no link and no slot, and nothing waits for it, so it cannot affect the match.
    """

    def __init__(self, session: Session, running: RunningMap, step: int) -> None:
        self._session = session
        self.running = running
        self._writer = running.entities.add_writer(WRITER, None, {})
        running.entities.set_viewpoint(self._writer, None)
        # The clients' copy of the map is the one whose pictures the renderer has prepared.
        maps, level = session.client_maps, running.world.level
        world = maps.matching(str(level.path), level.checksum, anywhere=True) or World(level)
        registry = session.modules.cgame.registry
        self.track = ViewTrack(taps.SERVER, world, None, 0, registry.schema.tuning, step)
        self._preferences = [it.name for it in registry.cvars if it.flags == CvarFlag.ARCHIVE]
        self._configstrings = dict(running.configstrings)
        self._tick = -1
        self._failed = False
        self._cvars: Mapping[str, str] = {}
        self._cvars_seen = -1
        self._keyframe: Keyframe | None = Keyframe(self._configstrings, (), {})

    def close(self) -> None:
        self.running.entities.remove_writer(WRITER)

    def end_step(self, step: int) -> None:
        """A mod whose `send` fails for a viewer of None loses this view, and not its match."""
        try:
            if not self._failed:
                self._record(step)
        except Exception as error:
            self._failed = True
            cause = f"{type(error).__name__}: {error}"
            self._session.shell.log.warn(f"X-ray has no view of the server on this map ({cause})")

    def _record(self, step: int) -> None:
        tick = self.running.tick
        inputs = self._changed_configstrings()
        thinks = tick != self._tick
        self._tick = tick
        if thinks:
            records, sent = self._writer.fill(tick, ROOM, ROOM)
            self._writer.delivered(sent)
            inputs += [WireSnapshot(tick, write_head(tick) + records)] if records else []
        clocks = ClockSample(step * TICK, tick, tick)
        self.track.steps.append(
            Step(self._keyframe, (*inputs,), self._read_cvars(), clocks, 0, thinks, True)
        )
        # It is the largest keyframe, so it is taken less often, and not with the seats'.
        self._keyframe = None if step % (2 * KEYFRAME_INTERVAL) != 1 else self._take_keyframe()

    def _changed_configstrings(self) -> list[Input]:
        old, new = self._configstrings, self.running.configstrings
        if old == new:
            return []
        self._configstrings = dict(new)
        changed = sorted({index for index, _ in old.items() ^ new.items()})
        return [log.ConfigstringInput(index, new.get(index, "")) for index in changed]

    def _read_cvars(self) -> Mapping[str, str]:
        """It follows the user's preferences, such as cg_effects, and none of a seat's switches."""
        master = self._session.shell.cvars
        if self._cvars_seen != master.modifications:
            self._cvars_seen = master.modifications
            self._cvars = {name: master.string(name) for name in self._preferences}
        return self._cvars

    def _take_keyframe(self) -> Keyframe:
        living = (each.entity for each in self.running.entities.living())
        held: list[Record] = [
            Update(each.type, each.id, message, 0)
            for each in living
            if (message := each.send(None)) is not None
        ]
        return Keyframe(self._configstrings, (WireSnapshot.of(Snapshot(self._tick, held)),), {})
