"""The server's half of `full`: each frame lists every entity in view, as briefly as Quake 1 did.

Quake 1 sent its baselines reliably, as a client joined. Here most entities are spawned later than
that, so each one's first update is its baseline, and another is sent if that one is lost. Nothing
else depends on an ack. A removal is said once, as an explosion was in Quake 1: a client that loses
it finds the entity missing from the next frame, and shows nothing.

Items and doors are sent to everybody, where Quake 1 left out those that were taken or out of view.
So that this costs it nothing, such an entity gets a new baseline whenever it changes.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.common.geometry import Vec
from engine.common.schema import EntityType
from engine.net.snapshot import RecordKind, write_entity
from engine.rivals import frames
from engine.rivals.projectiles import is_projectile
from engine.rivals.writer import News, RivalWriter
from engine.server.snapshot_writer import ReplicatedEntity, SentPacket, SnapshotWriter

MOVED = 1  # units from the origin in its message, past which an entity's place is sent


@dataclass(eq=False)
class _Baseline:
    message: object
    acked: bool = False


class _SentFrame(NamedTuple):
    number: int
    baselines: dict[ReplicatedEntity, _Baseline]
    gone: list[ReplicatedEntity]


class _Draft:
    """The records of a frame, with its places gathered by type."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._records = bytearray()
        self._places: dict[EntityType[Any, Any], list[bytes]] = {}

    def add(self, type: EntityType[Any, Any], record: bytes, place: bytes = b"") -> bool:
        """Returns False, and adds neither, if there is no room for both."""
        size = len(record) + len(place)
        if place and type not in self._places:
            size += frames.PLACES_HEAD_SIZE
        if size > self._room:
            return False
        self._room -= size
        self._records += record
        if place:
            self._places.setdefault(type, []).append(place)
        return True

    def write(self) -> bytes:
        return b"".join([self._records, *(frames.write_places(*it) for it in self._places.items())])


class FullWriter(RivalWriter):
    """Implements `EntityWriter` for one client."""

    def __init__(self, writer: SnapshotWriter) -> None:
        super().__init__(writer)
        self._in_flight: dict[SentPacket, _SentFrame] = {}
        self._baselines: dict[ReplicatedEntity, _Baseline] = {}  # they outlast leaving view
        self._origins: dict[ReplicatedEntity, Vec] = {}  # at the last frame

    def write(self, out: bytearray, budget: int, room: int, sent: SentPacket) -> None:
        all_news = list(self._begin_frame())
        frame = self._in_flight[sent] = _SentFrame(self._number, {}, [])
        self._baselines = {it: each for it, each in self._baselines.items() if not it.destroyed}
        out.append(frames.FULL_MARK)
        unchanged = {each.replicated for each in all_news if self._is_unchanged(each)}
        ids = [each.replicated.entity.id for each in all_news if each.replicated in unchanged]
        while len(listed := frames.write_unchanged(ids)) > max(0, room - len(out)) // 2:
            del ids[len(ids) * 3 // 4 :]
        out += listed
        draft = _Draft(room - len(out))
        for news in all_news:
            if news.kind is not RecordKind.UPDATE:
                self._add_removal(draft, news, frame)
            elif news.replicated in unchanged or self._add_update(draft, news, frame):
                news.replicated.held_by |= self._writer.bit
        out += draft.write()
        self._origins = {each.replicated: each.replicated.entity.origin for each in all_news}

    def delivered(self, sent: SentPacket) -> None:
        if frame := self._in_flight.pop(sent, None):
            for baseline in frame.baselines.values():
                baseline.acked = True
            self._forget(frame.gone, frame.number)

    def lost(self, sent: SentPacket, tick: int) -> None:
        if frame := self._in_flight.pop(sent, None):
            for replicated, baseline in frame.baselines.items():
                if self._baselines.get(replicated) is baseline:
                    del self._baselines[replicated]

    def _is_unchanged(self, news: News) -> bool:
        baseline = self._baselines.get(news.replicated)
        if not (baseline and baseline.acked and news.kind is RecordKind.UPDATE):
            return False
        return baseline.message == news.message and not self._place_of(news)

    def _add_removal(self, draft: _Draft, news: News, frame: _SentFrame) -> None:
        entity = news.replicated.entity
        if news.kind is RecordKind.DESTROYED and news.since == frame.number:
            draft.add(entity.type, write_entity(news.kind, entity.type, entity.id, news.message))
        frame.gone.append(news.replicated)

    def _add_update(self, draft: _Draft, news: News, frame: _SentFrame) -> bool:
        """Returns False if there is no room for it."""
        entity, baseline = news.replicated.entity, self._baselines.get(news.replicated)
        type, place = entity.type, self._place_of(news)
        if place and is_projectile(type):
            if baseline and baseline.message == news.message:
                return draft.add(type, b"", place)
        elif baseline and (baseline.message == news.message or not type.no_cull):
            old = baseline.message if baseline.acked else None
            record = frames.write_update(type, entity.id, old, news.message)
            return draft.add(type, record or frames.write_unchanged([entity.id]), place)
        if not draft.add(type, frames.write_baseline(type, entity.id, news.message), place):
            return False
        baseline = frame.baselines[news.replicated] = _Baseline(news.message)
        self._baselines[news.replicated] = baseline
        return True

    def _place_of(self, news: News) -> bytes:
        """It is empty unless the entity has moved on from the origin in its message."""
        entity = news.replicated.entity
        start = getattr(news.message, "origin", entity.origin)
        if math.dist(entity.origin, start) <= MOVED:
            return b""
        moved = entity.origin - self._origins.get(news.replicated, start)
        return frames.write_place(entity.id, entity.origin, moved.angle_degrees)
