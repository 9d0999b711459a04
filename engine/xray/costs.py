"""Compares the entity bytes that a client was sent with those of sending everything every time."""

from collections import Counter

from engine.api.packets import Packet, SegmentKind
from engine.api.xray import EncodingCost
from engine.net.snapshot import RecordKind, write_entity
from engine.server.replication import Replication
from engine.server.snapshot_writer import SnapshotWriter


class EncodingCosts:
    def __init__(self) -> None:
        self._once, self._every_tick = Counter[str](), Counter[str]()

    def count(self, packet: Packet, entities: Replication, writer: SnapshotWriter) -> None:
        """Count a packet, and one that holds every entity in view and so needs no removals."""
        for segment in packet.segments:
            if segment.kind in (SegmentKind.UPDATE, SegmentKind.REMOVAL):
                self._once[segment.name] += segment.size
        for replicated in entities.living():
            entity = replicated.entity
            if (
                replicated.seen_by & writer.bit
                and (message := entity.send(writer.slot)) is not None
            ):
                record = write_entity(RecordKind.UPDATE, entity.type, entity.id, message)
                self._every_tick[entity.type.name] += len(record)

    def by_type(self) -> dict[str, EncodingCost]:
        names = sorted(self._once | self._every_tick)
        return {name: EncodingCost(self._once[name], self._every_tick[name]) for name in names}
