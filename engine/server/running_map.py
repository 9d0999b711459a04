"""The map that the server is running: its tick, configstrings and entities. It is game's host."""

from collections.abc import Callable, Mapping
from functools import cached_property
from random import Random
from typing import Protocol

from engine.api.game import GameModule
from engine.common import configstrings as cs
from engine.common.configstrings import encode_info
from engine.common.console.copies import Cvars
from engine.common.console.cvars import CvarFlag
from engine.common.console.language import Statement
from engine.common.console.queue import Source, When
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.taps import SERVER, ConfigstringChanged, GameEvent, ShotFired, ShotTraced
from engine.common.world import MapLibrary, World
from engine.net.download import MapArchive, write_archive
from engine.server.replication import Replication


class ServerServices(Protocol):
    """What a map needs of the server around it."""

    def send(self, slot: int | None, *args: str) -> None: ...
    def send_configstring(self, index: int, value: str) -> None: ...
    def add_bot(self, userinfo: Mapping[str, str]) -> None: ...
    def drop(self, slot: int, reason: str) -> None: ...
    def override_userinfo(self, slot: int, key: str, value: str | None) -> None: ...
    def check_map(self, world: World, cheats: bool) -> None: ...

    maps: MapLibrary
    map: "RunningMap | None"


class RunningMap:
    """Implements `GameHost`. A new one is made for each map."""

    def __init__(
        self, module: GameModule, world: World, random: Random, shell: Shell, server: ServerServices
    ) -> None:
        self.world = world
        self.random = random
        self._module = module
        self._shell = shell
        self._server = server
        self.tick = 0
        self.cvars = Cvars(shell.cvars, module.registry.cvars)
        schema = module.registry.schema
        self.entities = Replication(schema, world.visibility, lambda: self.tick, shell.taps)
        self.configstrings: dict[int, str] = {}
        self._unsent: dict[int, str] = {}  # the configstrings that clients have yet to be told
        self._published = -1
        self._warned: set[str] = set()
        self._tracked = shell.cvars.info(CvarFlag.TRACKED)

    @cached_property
    def archive(self) -> MapArchive:
        """The map, as it is sent to a client that lacks it. Raises UserError if it is too large."""
        return write_archive(self.world.level.package)

    def start(self) -> None:
        self.set_configstring(cs.CS_MESSAGE, self.world.level.title[: cs.MAX_CONFIGSTRING])
        self._publish_mods()
        self.publish_cvars()
        self.game = self._module.start(self)
        self.publish_cvars()  # game may have set some

    def _publish_mods(self) -> None:
        """Demos and captures store these too, and so can say which mods they need."""
        mods = self._module.registry.mods
        shared = {each.name: each.title for each in mods if each.is_for_both_ends}
        numbers = {key: str(number) for each in mods for key, number in each.numbers.items()}
        self.set_configstring(cs.CS_SHARED_MODS, encode_info(shared))
        self.set_configstring(cs.CS_NUMBERS, encode_info(numbers))

    def publish_cvars(self) -> None:
        """Bring the configstrings that come from cvars up to date, and announce tracked ones."""
        master = self._shell.cvars
        if self._published == master.modifications:
            return
        self._published = master.modifications
        serverinfo, systeminfo = master.info(CvarFlag.SERVERINFO), master.info(CvarFlag.SYSTEMINFO)
        self.set_configstring(cs.CS_SERVERINFO, encode_info(serverinfo, self._warn_once))
        self.set_configstring(cs.CS_SYSTEMINFO, encode_info(systeminfo, self._warn_once))
        self.set_configstring(cs.CS_MOTD, master.string("g_motd"))
        before, self._tracked = self._tracked, master.info(CvarFlag.TRACKED)
        for name, value in self._tracked.items():
            if value != before.get(name):
                self.send_command(None, "print", f"Server: {name} changed to {value}")

    def set_configstring(self, index: int, value: str) -> None:
        if not 0 <= index < cs.CONFIGSTRINGS or len(value) > cs.MAX_CONFIGSTRING:
            raise ValueError(f"configstring {index} is out of range, or its value is too long")
        if self.configstrings.get(index, "") != value:
            self.configstrings[index] = value
            if not value:
                del self.configstrings[index]
            self._unsent[index] = value
            self._shell.taps.emit(ConfigstringChanged(SERVER, index, value))

    def index_of(self, name: str) -> int:
        for mod in self._module.registry.mods:
            if index := mod.numbers.get(f"configstring {name}"):
                return index
        raise UserError(f"no mod has registered the configstring {name}")

    def send_configstrings(self) -> None:
        """Send those that have changed. One that changed twice, as a score does, goes once."""
        for index, value in self._unsent.items():
            self._server.send_configstring(index, value)
        self._unsent.clear()

    def send_command(self, slot: int | None, *args: str) -> None:
        self.send_configstrings()  # the command may speak of one
        self._server.send(slot, "command", *args)

    def add_bot(self, userinfo: Mapping[str, str]) -> None:
        self._server.add_bot(userinfo)

    def drop(self, slot: int, reason: str) -> None:
        self._server.drop(slot, reason)

    def override_userinfo(self, slot: int, key: str, value: str | None) -> None:
        self._server.override_userinfo(slot, key, value)

    def trace_event(self, event: str, **keys: object) -> None:
        self._shell.taps.emit(GameEvent(event, keys))

    def tap_shot(self, shot: ShotFired | ShotTraced) -> None:
        self._shell.taps.emit(shot)

    def map_names(self) -> list[str]:
        return self._server.maps.names()

    def check_map(self, name: str) -> None:
        maps = self._server.maps
        self._server.check_map(maps.load(maps.find(name)), cheats=False)

    def queue(self, text: str, when: When = When.APPEND) -> None:
        self._shell.queue.add(text, when, module="game")

    def hold_script(self, done: Callable[[], bool]) -> None:
        self._shell.queue.set_aside_until(lambda: self._server.map is not self or done())

    def start_script(self, text: str) -> Callable[[], bool]:
        return self._shell.queue.start(text, Source(module="game"))

    def run(self, *args: str) -> None:
        self._shell.queue.add_statements([Statement(args, 0)], When.NOW, Source(module="game"))

    def print(self, text: str) -> None:
        self._shell.log.print(text)

    def _warn_once(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self._shell.log.warn(text)
