"""The server's half of `delta`: each frame is what differs from the last one that was acked."""

from typing import Any, NamedTuple

from engine.common.schema import EntityType
from engine.net.snapshot import RecordKind, write_entity
from engine.rivals.frames import DELTA_MARK, MAX_BASELINE_AGE, write_update
from engine.rivals.writer import News, RivalWriter
from engine.server.snapshot_writer import ReplicatedEntity, SentPacket, SnapshotWriter


class _State(NamedTuple):
    type: EntityType[Any, Any]
    message: object


class _SentFrame(NamedTuple):
    number: int
    states: dict[int, _State]  # what the client has once it has read this frame, by entity id
    gone: list[ReplicatedEntity]


class DeltaWriter(RivalWriter):
    """Implements `EntityWriter` for one client."""

    def __init__(self, writer: SnapshotWriter) -> None:
        super().__init__(writer)
        self._in_flight: dict[SentPacket, _SentFrame] = {}
        self._acked = _SentFrame(-MAX_BASELINE_AGE, {}, [])

    def write(self, out: bytearray, budget: int, room: int, sent: SentPacket) -> None:
        all_news = self._begin_frame()
        age = self._number - self._acked.number
        has_baseline = age <= MAX_BASELINE_AGE
        out += bytes([DELTA_MARK, age if has_baseline else 0])
        states = dict(self._acked.states) if has_baseline else {}
        frame = self._in_flight[sent] = _SentFrame(self._number, states, [])
        for news in all_news:
            entity = news.replicated.entity
            record = _record(news, states.get(entity.id))
            if len(out) + len(record) > room:
                continue
            out += record
            news.replicated.held_by |= self._writer.bit
            if news.kind is RecordKind.UPDATE:
                states[entity.id] = _State(entity.type, news.message)
            else:
                states.pop(entity.id, None)
                frame.gone.append(news.replicated)

    def delivered(self, sent: SentPacket) -> None:
        if frame := self._in_flight.pop(sent, None):
            self._acked = max(self._acked, frame, key=lambda each: each.number)
            self._forget(frame.gone, frame.number)

    def lost(self, sent: SentPacket, tick: int) -> None:
        self._in_flight.pop(sent, None)


def _record(news: News, old: _State | None) -> bytes:
    """`old` is the entity's state in the baseline. The record is empty if none is needed."""
    type, id = news.replicated.entity.type, news.replicated.entity.id
    if news.kind is RecordKind.OUT_OF_VIEW and not old:
        return b""
    if news.kind is not RecordKind.UPDATE:
        return write_entity(news.kind, type, id, news.message)
    if old == (type, news.message):
        return b""
    return write_update(type, id, old.message if old and old.type is type else None, news.message)
