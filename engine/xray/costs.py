"""Send-once against send-every-tick. Both are real encodings of the same match, for one viewer."""

from collections import Counter

from engine.api.xray import EncodingCost, Packet, SegmentKind
from engine.net.snapshot import RecordKind, write_entity
from engine.server.replication import Replication
from engine.server.viewer import Viewer


class EncodingCosts:
    def __init__(self) -> None:
        self._once, self._every_tick = Counter[str](), Counter[str]()

    def count(self, packet: Packet, entities: Replication, viewer: Viewer) -> None:
        """The rival puts all that is in view into each snapshot, and so needs no removals."""
        for segment in packet.segments:
            if segment.kind in (SegmentKind.UPDATE, SegmentKind.REMOVAL):
                self._once[segment.name] += len(segment.data)
        for shared in entities.living():
            entity = shared.entity
            if shared.audience & viewer.bit and (message := entity.send(viewer.slot)) is not None:
                record = write_entity(RecordKind.UPDATE, entity.type, entity.id, message)
                self._every_tick[entity.type.name] += len(record)

    def by_type(self) -> dict[str, EncodingCost]:
        names = sorted(self._once | self._every_tick)
        return {name: EncodingCost(self._once[name], self._every_tick[name]) for name in names}
