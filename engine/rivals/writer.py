"""What the servers' halves of the two rival models share.

Neither model repairs a lost frame. Whatever it said of the entities in view, the next one says
again: a full frame because it lists them all, and a delta frame because its baseline is older than
the loss.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.net.snapshot import RecordKind
from engine.server.snapshot_writer import ReplicatedEntity, SnapshotWriter


class News(NamedTuple):
    """What a client is to know of an entity: its state, or why it has gone."""

    replicated: ReplicatedEntity
    kind: RecordKind
    message: object
    since: int  # the number of the first frame in which it was of this kind


class RivalWriter:
    """It follows each entity from its coming into view until the client knows that it has gone."""

    whole = True

    def __init__(self, writer: SnapshotWriter) -> None:
        self._writer = writer
        self._number = 0  # of the last frame
        self._entities: dict[ReplicatedEntity, tuple[RecordKind | None, int]] = {}  # kind, since

    def unsettled(self) -> Iterable[ReplicatedEntity]:
        return self._entities

    def _begin_frame(self) -> Iterator[News]:
        """The nearest come first, so that the farthest are left out if they do not all fit."""
        self._number += 1
        for replicated in self._writer.take_due():
            self._entities.setdefault(replicated, (None, self._number))
        eye = self._writer.eye
        nearest_first = sorted(self._entities, key=lambda it: math.dist(it.entity.origin, eye))
        return filter(None, map(self._news_of, nearest_first))

    def _news_of(self, replicated: ReplicatedEntity) -> News | None:
        kind, message = self._writer.message_for(replicated)
        if kind is None:
            del self._entities[replicated]
            return None
        if kind is not self._entities[replicated][0]:
            self._entities[replicated] = kind, self._number
        return News(replicated, kind, message, self._entities[replicated][1])

    def _forget(self, gone: Iterable[ReplicatedEntity], number: int) -> None:
        """The client has the frame of this number, and these entities had gone by then."""
        for replicated in gone:
            if replicated in self._entities and self._entities[replicated][1] <= number:
                del self._entities[replicated]
                replicated.held_by &= ~self._writer.bit
