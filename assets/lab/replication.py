"""Exercises 6 and 7, as replication models that `net_model` can choose."""

import math
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from assets.lab import results
from assets.lab.results import Function, ResultError
from engine.client.state import ClientState, PlainReader
from engine.common import codec
from engine.common.clock import ticks
from engine.common.codec import Reader, WireError
from engine.host.models import Model
from engine.net.snapshot import RecordKind, Removal, Snapshot, Update, read_record
from engine.rivals.frames import MOD_MARK
from engine.rivals.writer import RivalWriter
from engine.server.replication import MAX_ID
from engine.server.snapshot_writer import ReplicatedEntity, SendOnce, SentPacket, SnapshotWriter

YOUR_REPAIR, YOUR_MODEL = "your-repair", "your-model"
GONE_FOR = ticks(3)  # for which a Sender is still given an entity that has gone


def repair_model(repairer: Function) -> Model:
    return Model(YOUR_REPAIR, None, partial(RepairWriter, repairer), PlainReader)


def own_model(sender: Function, receiver: Function, name: str = YOUR_MODEL) -> Model:
    return Model(name, MOD_MARK, partial(ModelWriter, sender), partial(ModelReader, receiver))


class RepairWriter(SendOnce):
    """Send-once, but the student's Repairer says what is due again. It hears only of acks."""

    def __init__(self, repairer: Function, writer: SnapshotWriter) -> None:
        super().__init__(writer)
        self._repairer = repairer()
        self._held: dict[int, ReplicatedEntity] = {}  # by id, until its removal is acked
        self._wanted: list[int] = []
        self._first = math.inf  # its first packet: earlier ones were another model's

    def write(self, out: bytearray, budget: int, room: int, sent: SentPacket) -> None:
        self._first = min(self._first, sent.sequence)
        self._mark_wanted(sent.tick)
        super().write(out, budget, room, sent)
        entities = {each.entity.id: each for each in sent.entities}
        self._held |= entities
        self._repairer.sent(sent.sequence, list(entities))

    def delivered(self, sent: SentPacket) -> None:
        super().delivered(sent)
        for each in sent.entities:
            if not each.held_by & self._writer.bit:
                self._held.pop(each.entity.id, None)
        if sent.sequence >= self._first:
            acked = self._repairer.acked
            self._wanted += results.entity_ids(acked, acked(sent.sequence))

    def lost(self, sent: SentPacket, tick: int) -> None:
        """What is marked here is sent at once, between the regular snapshots, as ours is."""
        self._mark_wanted(tick)

    def _mark_wanted(self, tick: int) -> None:
        for replicated in filter(None, map(self._held.get, self._wanted)):
            self._last_update.pop(replicated, None)
            self._writer.mark_due(replicated, tick)
        self._wanted.clear()


class ModelWriter(RivalWriter):
    """It gives the student's Sender each entity's *state*: its record, without the id."""

    def __init__(self, sender: Function, writer: SnapshotWriter) -> None:
        super().__init__(writer)
        self._sender = sender()
        self._gone: deque[tuple[int, int, ReplicatedEntity]] = deque()  # with its tick and frame
        self._first = math.inf  # its first packet: earlier ones were another model's

    def write(self, out: bytearray, budget: int, room: int, sent: SentPacket) -> None:
        self._first = min(self._first, sent.sequence)
        while self._gone and self._gone[0][0] < sent.tick - GONE_FOR:
            _, number, replicated = self._gone.popleft()
            self._forget([replicated], number)
        states = {}
        for replicated, kind, message, since in self._begin_frame():
            record = replicated.encode(kind, message)
            states[replicated.entity.id] = record[:1] + record[3:]
            replicated.held_by |= self._writer.bit
            if kind is not RecordKind.UPDATE and since == self._number:
                self._gone.append((sent.tick, since, replicated))
        out.append(MOD_MARK)
        out += checked_write(self._sender, sent.sequence, states, room - len(out))

    def delivered(self, sent: SentPacket) -> None:
        if sent.sequence >= self._first:
            self._sender.acked(sent.sequence)

    def lost(self, sent: SentPacket, tick: int) -> None:
        """Nobody is told of a loss. The Sender can work it out from the acks."""


def checked_write(sender: Any, packet: int, states: dict[int, bytes], room: int) -> bytes:
    data = sender.write(packet, states, room)
    if not isinstance(data, bytes | bytearray):
        raise results.wrong(sender.write, data, "bytes")
    if len(data) > room:
        raise ResultError(sender.write, f"returned {len(data)} bytes, with room for only {room}")
    return bytes(data)


def checked_read(receiver: Any, packet: int, data: bytes) -> dict[int, bytes]:
    states = receiver.read(packet, data)
    if not (isinstance(states, Mapping) and all(map(_is_entry, states.items()))):
        raise results.wrong(receiver.read, states, "a dict of bytes by entities' ids")
    return {id: bytes(state) for id, state in states.items()}


def _is_entry(entry: tuple[object, object]) -> bool:
    id, state = entry
    return isinstance(id, int) and 0 < id <= MAX_ID and isinstance(state, bytes | bytearray)


class ModelReader:
    """Implements `EntityReader`. Each map has a new Receiver, as it has a new Sender."""

    def __init__(self, receiver: Function) -> None:
        self.cvars: Mapping[str, str] = {}
        self._new_receiver = receiver
        self._receiver: Any = None
        self._client: ClientState | None = None

    def read(self, state: ClientState, sequence: int, snapshot: Snapshot, rest: Reader) -> None:
        if state is not self._client:
            self._client = state
            self._receiver = self._new_receiver()
        rest.byte()  # the mark
        states = checked_read(self._receiver, sequence, rest.take(rest.remaining))
        records = [self._record(state, snapshot.tick, *each) for each in states.items()]
        state.snapshot(sequence, Snapshot(snapshot.tick, [*snapshot.records, *records]))

    def _record(self, client: ClientState, tick: int, id: int, state: bytes) -> Update | Removal:
        """Its size is 0, as only the student knows how many bytes it took."""
        reader = Reader(state[:1] + codec.word(id) + state[1:], tick)
        with suppress(WireError):
            record = read_record(reader, client.registry.schema)
            if isinstance(record, Update | Removal) and not reader.remaining:
                return record._replace(size=0)
        problem = f"returned [{state.hex(' ')}] for entity {id}, which is no entity's state"
        raise ResultError(self._receiver.read, problem)
