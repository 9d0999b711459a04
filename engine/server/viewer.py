"""One client's side of replication: fill its next packet, and repair what it lost."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.api.game import Entity
from engine.common.clock import ticks
from engine.common.geometry import ZERO, Vec
from engine.common.schema import EventType
from engine.net.snapshot import RecordKind, write_entity, write_event

EVENT_LIFE = ticks(1.5)  # after which one is too stale to send or repair
PATIENCE = 40  # units: each tick of waiting counts as being this much nearer


@dataclass(eq=False, slots=True)
class Shared:
    """The engine's record of an entity."""

    entity: Entity
    cell: int
    version: int = 0
    destroyed: bool = False
    audience: int = 0  # the viewers that can see it
    holders: int = 0  # those that may have it: sent an update, and no removal acknowledged
    # Most viewers are sent the same message, so the last one is kept as bytes.
    encoded: tuple[RecordKind | None, object, bytes] = (None, None, b"")


class Happening(NamedTuple):
    type: EventType[Any]
    serial: int
    tick: int
    origin: Vec
    message: object


@dataclass(eq=False, slots=True)
class Receipt:
    """What one packet said."""

    entities: list[tuple[Shared, RecordKind]] = field(default_factory=list)
    events: list[Happening] = field(default_factory=list)  # those that are repaired


class Viewer:
    def __init__(self, bit: int, slot: int | None) -> None:
        self.bit, self.slot = bit, slot
        self.eye = ZERO
        self.cell: int | None = None
        self.cells: dict[int, int] = {}  # the PVS, by reach
        self.due: dict[Shared, int] = {}  # and the tick since when
        self.events: list[Happening] = []
        self._last_word: dict[Shared, Receipt] = {}  # the newest packet, in flight, to speak of it

    def fill(self, room: int, tick: int) -> tuple[bytes, Receipt]:
        """Records for one packet. What does not fit stays due."""
        receipt = Receipt()
        out = self._write_events(room // 2, tick, receipt)
        for shared in sorted(self.due, key=self._urgency):
            kind, record = self._news_of(shared)
            if len(out) + len(record) > room:
                break
            del self.due[shared]
            if kind is not None:
                out += record
                shared.holders |= self.bit
                receipt.entities.append((shared, kind))
                self._last_word[shared] = receipt
        return bytes(out), receipt

    def delivered(self, receipt: Receipt) -> None:
        for shared, kind in receipt.entities:
            if self._last_word.get(shared) is receipt:
                del self._last_word[shared]
                if kind is not RecordKind.UPDATE:
                    shared.holders &= ~self.bit

    def lost(self, receipt: Receipt, tick: int) -> None:
        """The repair: whatever no later packet has spoken of is due again."""
        for shared, _ in receipt.entities:
            if self._last_word.get(shared) is receipt:
                del self._last_word[shared]
                self.due.setdefault(shared, tick)
        self.events += receipt.events

    def _news_of(self, shared: Shared) -> tuple[RecordKind | None, bytes]:
        entity = shared.entity
        in_view, held = shared.audience & self.bit, shared.holders & self.bit
        if shared.destroyed and (held or (in_view and entity.send(self.slot) is not None)):
            kind, message = RecordKind.DESTROYED, entity.send_removal(self.slot)
        elif in_view and (update := entity.send(self.slot)) is not None:
            kind, message = RecordKind.UPDATE, update
        elif held and not in_view:
            kind, message = RecordKind.OUT_OF_VIEW, None
        else:
            return None, b""
        if shared.encoded[0] is not kind or shared.encoded[1] != message:
            shared.encoded = kind, message, write_entity(kind, entity.type, entity.id, message)
        return kind, shared.encoded[2]

    def _urgency(self, shared: Shared) -> float:
        """Lowest first: the nearest and the longest waiting, so that nothing starves."""
        return math.dist(shared.entity.origin, self.eye) + self.due[shared] * PATIENCE

    def _write_events(self, room: int, tick: int, receipt: Receipt) -> bytearray:
        out = bytearray()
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
