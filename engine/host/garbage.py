"""Decides when Python's garbage collector runs, so that it does not stop a match.

Most objects are freed as soon as nothing refers to them. The collector is only for those that refer
to each other in a cycle. Left to itself it starts in the middle of a fight, and a full collection
looks at every object in the process, which takes ten frames or more. So it is turned off, and:

- every few frames, the few hundred objects that are left of those frames are looked at;
- all objects are looked at when a map begins or ends, where there is a wait anyway;
- they are also looked at if memory has grown by more than a match needs, as it will in time if a
  mod makes cycles that outlive that.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from engine.host.loop import Engine
from engine.host.session import Session

# How far memory may grow after a full collection, in Python's blocks, of about 60 bytes each.
# In a match that must leave room for the last minute of four seats to be recorded.
GROWTH_IN_MATCH, GROWTH_IN_MENUS = 1_500_000, 300_000
YOUNG_EVERY = 4  # frames
# Where a player is with others who cannot wait, it must leave room for opening a capture too.
GROWTH_ONLINE = 4_500_000
COUNT_EVERY = 60  # frames, since counting the blocks takes a while


class Collector:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._map = 0
        self._frames = 0
        self._blocks = sys.getallocatedblocks()  # after the last full collection

    def after_frame(self) -> None:
        self._frames += 1
        before, self._map = self._map, self._present_map()
        if self._map != before or (self._frames % COUNT_EVERY == 0 and self._has_outgrown()):
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        elif self._frames % YOUNG_EVERY == 0:
            gc.collect(0)

    def _present_map(self) -> int:
        """Its serial number, or 0. With seats it is theirs: they hold the old map the longest."""
        server, seats = self._session.server, self._session.seats.taken.values()
        if seats:
            return max([seat.map_serial for seat in seats]) or self._map  # until one has loaded it
        return server.map_serial if server.map else 0

    def _has_outgrown(self) -> bool:
        in_match = self._session.server.map or self._session.seats.taken
        allowed = GROWTH_IN_MATCH if in_match else GROWTH_IN_MENUS
        if self._session.seats.taken and not self._session.can_pause:
            allowed = GROWTH_ONLINE
        return sys.getallocatedblocks() > self._blocks + allowed


@contextmanager
def collecting(engine: Engine) -> Iterator[None]:
    """Take charge of the whole process's collector, for the length of a `with` block."""
    collector = Collector(engine.session)
    gc.freeze()  # the objects made so far live as long as the program, so collections skip them
    gc.disable()
    engine.after_frame.append(collector.after_frame)
    try:
        yield
    finally:
        engine.after_frame.remove(collector.after_frame)
        gc.enable()
        gc.unfreeze()
