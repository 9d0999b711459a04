"""One client's side of replication: fill its next packet, and repair what it lost."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.api.game import Entity
from engine.common.clock import ticks
from engine.common.geometry import ZERO, Vec
from engine.common.schema import EventType
from engine.net.snapshot import RecordKind, write_entity, write_event

EVENT_LIFE = ticks(1.5)  # after which one is too stale to send or repair
MAX_DUE = 2048  # entities: a second of full packets at 20 a second
PATIENCE = 40  # units: each tick of waiting counts as being this much nearer


@dataclass(eq=False, slots=True)
class ReplicatedEntity:
    """The engine's record of an entity."""

    entity: Entity
    cell: int
    watchers: list[int]  # for each cell, the viewers that would see it there
    destroyed: bool = False
    audience: int = 0  # the viewers that can see it
    due: int = 0  # those that are owed news of it
    holders: int = 0  # those that may have it: sent an update, and no removal acknowledged
    # Most viewers are sent the same message, so the last one is kept as bytes.
    encoded: tuple[RecordKind | None, object, bytes] = (None, None, b"")


class PendingEvent(NamedTuple):
    type: EventType[Any]
    serial: int
    tick: int
    origin: Vec
    message: object


@dataclass(eq=False, slots=True)
class Receipt:
    """What one packet said."""

    entities: dict[ReplicatedEntity, RecordKind] = field(default_factory=dict)
    events: list[PendingEvent] = field(default_factory=list)  # those that are repaired


class Viewer:
    def __init__(self, bit: int, slot: int | None) -> None:
        self.bit, self.slot = bit, slot
        self.eye = ZERO
        self.cell: int | None = None
        self.cells: dict[int, int] = {}  # the PVS, by reach
        self._due: dict[int, deque[ReplicatedEntity]] = defaultdict(deque)  # by place, lowest first
        self.backlog = 0  # entities that are due
        self.events: list[PendingEvent] = []
        self._last_word: dict[
            ReplicatedEntity, Receipt
        ] = {}  # the newest packet, in flight, to speak of it

    def owe(self, shared: ReplicatedEntity, tick: int) -> None:
        """The nearest and the longest waiting go first, so nothing starves."""
        if not shared.due & self.bit:
            shared.due |= self.bit
            self.backlog += 1
            place = tick + int(math.dist(shared.entity.origin, self.eye) / PATIENCE)
            self._due[place].append(shared)

    def fill(self, room: int, tick: int) -> tuple[bytes, Receipt]:
        """Records for one packet. What does not fit stays due."""
        receipt = Receipt()
        out = self._write_events(room // 2, tick, receipt)
        for place, queue in sorted(self._due.items()):
            while queue:
                kind, record = self._news_of(queue[0])
                if len(out) + len(record) > room:
                    return bytes(out), receipt
                shared = queue.popleft()
                shared.due ^= self.bit
                self.backlog -= 1
                if kind is not None:
                    out += record
                    shared.holders |= self.bit
                    receipt.entities[shared] = kind
                    self._last_word[shared] = receipt
            del self._due[place]
        return bytes(out), receipt

    def delivered(self, receipt: Receipt) -> None:
        for shared, kind in receipt.entities.items():
            if self._last_word.get(shared) is receipt:
                del self._last_word[shared]
                if kind is not RecordKind.UPDATE:
                    shared.holders &= ~self.bit

    def lost(self, receipt: Receipt, tick: int) -> None:
        """The repair: whatever no later packet has spoken of is due again."""
        for shared in receipt.entities:
            if self._last_word.get(shared) is receipt:
                del self._last_word[shared]
                self.owe(shared, tick)
        self.events += receipt.events

    def _news_of(self, shared: ReplicatedEntity) -> tuple[RecordKind | None, bytes]:
        entity = shared.entity
        in_view, held = shared.audience & self.bit, shared.holders & self.bit
        if shared.destroyed:
            # If things end faster than the link can tell, those never mentioned are given up.
            coping = self.backlog <= MAX_DUE
            if not (held or (in_view and coping and entity.send(self.slot) is not None)):
                return None, b""
            kind, message = RecordKind.DESTROYED, entity.send_removal(self.slot)
        elif in_view and (update := entity.send(self.slot)) is not None:
            kind, message = RecordKind.UPDATE, update
        elif held and not in_view:
            kind, message = RecordKind.OUT_OF_VIEW, None
        else:
            return None, b""
        last_kind, last_message, _ = shared.encoded
        if last_kind is not kind or (last_message is not message and last_message != message):
            shared.encoded = kind, message, write_entity(kind, entity.type, entity.id, message)
        return kind, shared.encoded[2]

    def _write_events(self, room: int, tick: int, receipt: Receipt) -> bytearray:
        out = bytearray()
        if not self.events:
            return out
        fresh = [each for each in self.events if tick - each.tick <= EVENT_LIFE]
        self.events = []
        for index, each in enumerate(fresh):
            record = write_event(each.type, each.serial, tick - each.tick, *each[3:])
            if out and len(out) + len(record) > room:
                self.events = fresh[index:]
                break
            out += record
            if each.type.repaired:
                receipt.events.append(each)
        return out
