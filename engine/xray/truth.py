"""The server's truth: one more cgame, fed every entity every tick, with no link between.

It has cvars, taps and randomness of its own, and no slot or sound, so the match cannot tell.
"""

from random import Random

from engine.api.media import Media
from engine.client.replica import Outlets, Replica
from engine.client.silence import Muffled
from engine.common.codec import Reader
from engine.common.configstrings import MAX_CLIENTS
from engine.common.console.cvars import CvarFlag
from engine.common.console.shell import Shell
from engine.common.log import Log
from engine.common.taps import Taps
from engine.net.snapshot import read_snapshot, write_head
from engine.server.running_map import RunningMap
from engine.session import Session

VIEWER = MAX_CLIENTS  # a number that no client has
ROOM = 1 << 24  # bytes: no packet limits it


class Truth:
    def __init__(self, session: Session, running: RunningMap, media: Media) -> None:
        self.running, module = running, session.modules.cgame
        self._schema = module.registry.schema
        self._viewer = running.entities.add_viewer(VIEWER, None)
        running.entities.look(self._viewer, None)
        shell = Shell(session.shell.files, Log(), Taps())
        shell.cvars.declare(module.registry.cvars)
        looks = (each.name for each in module.registry.cvars if each.flags == CvarFlag.ARCHIVE)
        shell.cvars.copy_from(session.shell.cvars, looks)
        silent = Muffled(media, muted=True)
        outlets = Outlets(1, shell.taps, silent, shell.log.print, lambda *_: None, None)
        world = session.client_maps.load(running.world.level.path)
        strings = dict(running.configstrings)
        self.replica = Replica(
            module, shell, outlets, world, None, running.tick, strings, Random(0)
        )
        self._fed = -1  # a tick

    def feed(self) -> None:
        tick = self.running.tick
        if tick == self._fed:
            return
        self._fed = tick
        self._copy_configstrings()
        records, receipt = self._viewer.fill(ROOM, tick)
        self._viewer.delivered(receipt)
        reader = Reader(write_head(0, tick) + records, tick)
        self.replica.snapshot(tick, read_snapshot(reader, self._schema))
        self.replica.think()

    def close(self) -> None:
        self.running.entities.remove_viewer(VIEWER)

    def _copy_configstrings(self) -> None:
        real, copy = self.running.configstrings, self.replica.configstrings
        if real != copy:
            changed = {index for index, _ in real.items() ^ copy.items()}
            copy.clear()
            copy.update(real)
            for index in sorted(changed):
                self.replica.configstring_changed(index)
