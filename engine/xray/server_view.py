"""X-ray's picture of the server: one more cgame, which is given every entity in every tick.

It has no link, slot or sound, and its cvars, taps and randomness are its own, so it cannot affect
the match.
"""

from random import Random

from engine.api.media import Media
from engine.client.muted_media import MutedMedia
from engine.client.state import ClientCallbacks, ClientState
from engine.common.codec import Reader
from engine.common.configstrings import MAX_CLIENTS
from engine.common.console.cvars import CvarFlag
from engine.common.console.shell import Shell
from engine.common.log import Log
from engine.common.taps import Taps
from engine.common.world import World
from engine.host.session import Session
from engine.net.snapshot import read_snapshot, write_head
from engine.server.running_map import RunningMap

WRITER = MAX_CLIENTS  # a number that no client has
ROOM = 1 << 24  # bytes: no packet limits it


class ServerView:
    def __init__(self, session: Session, running: RunningMap, media: Media) -> None:
        self.running, module = running, session.modules.cgame
        self._schema = module.registry.schema
        self._writer = running.entities.add_writer(WRITER, None, {})
        running.entities.set_viewpoint(self._writer, None)
        shell = Shell(session.shell.files, Log(), Taps())
        shell.cvars.declare(module.registry.cvars)
        preferences = (
            each.name for each in module.registry.cvars if each.flags == CvarFlag.ARCHIVE
        )
        shell.cvars.copy_from(session.shell.cvars, preferences)
        silent = MutedMedia(media, muted=True)
        callbacks = ClientCallbacks(1, shell.taps, silent, shell.log.print, lambda *_: None, None)
        maps, level = session.client_maps, running.world.level
        world = maps.matching(str(level.path), level.checksum, anywhere=True) or World(level)
        strings = dict(running.configstrings)
        self.state = ClientState(
            module, shell, callbacks, world, None, running.tick, strings, Random(0)
        )
        self._last_tick = -1

    def step(self) -> None:
        """Write the tick's snapshot, and hand it straight to this view's cgame."""
        tick = self.running.tick
        if tick == self._last_tick:
            return
        self._last_tick = tick
        self._copy_configstrings()
        records, sent = self._writer.fill(tick, ROOM, ROOM)
        self._writer.delivered(sent)
        reader = Reader(write_head(tick) + records, tick)
        self.state.snapshot(tick, read_snapshot(reader, self._schema))
        self.state.think()

    def close(self) -> None:
        self.running.entities.remove_writer(WRITER)

    def _copy_configstrings(self) -> None:
        real, copy = self.running.configstrings, self.state.configstrings
        if real != copy:
            changed = {index for index, _ in real.items() ^ copy.items()}
            copy.clear()
            copy.update(real)
            for index in sorted(changed):
                self.state.configstring_changed(index)
