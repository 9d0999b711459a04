"""One client's copy of one map: configstrings, stats, entities and clock. This is cgame's host.

It does not know where its snapshots come from: a link, a demo, or X-ray.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from engine.api.cgame import CgameModule
from engine.api.media import Media
from engine.client.mirror import Mirror
from engine.client.server_clock import ServerClock
from engine.common.configstrings import CS_SYSTEMINFO
from engine.common.console.copies import Cvars
from engine.common.console.queue import When
from engine.common.console.shell import Shell
from engine.common.geometry import Vec
from engine.common.infostring import decode_info
from engine.common.schema import Stat, Tuning
from engine.common.taps import Noted, ServerCommandRun, Taps
from engine.common.world import World
from engine.net.snapshot import Snapshot

V = TypeVar("V", int, float, str)


@dataclass(frozen=True)
class Outlets:
    """Where a replica's doings go."""

    seat: int
    taps: Taps
    media: Media
    print: Callable[[str], None]
    rumble: Callable[[float, float], None]
    send: Callable[[Sequence[str]], None] | None  # None: there is no server to hear


class Replica:
    def __init__(
        self,
        module: CgameModule,
        shell: Shell,
        outlets: Outlets,
        world: World,
        slot: int | None,
        tick: int,
        configstrings: dict[int, str],
        random: Random,
    ) -> None:
        self._shell, self._outlets = shell, outlets
        self.world, self.slot, self.random = world, slot, random
        self.media, self.live = outlets.media, outlets.send is not None
        self.configstrings = configstrings
        self.silence = 0.0
        self.recorded_tuning: dict[str, float] = {}
        self.cvars = Cvars(shell.cvars, module.registry.cvars, outlets.seat)
        self._overlay_systeminfo()
        self.clock = ServerClock(tick)
        self.mirror = Mirror(outlets.seat, outlets.taps)
        self.cgame = module.start(self)

    def snapshot(self, sequence: int, snapshot: Snapshot) -> None:
        self.clock.heard(snapshot.tick)
        self.mirror.apply(sequence, snapshot, self.cgame)

    def configstring_changed(self, index: int) -> None:
        if index == CS_SYSTEMINFO:
            self._overlay_systeminfo()
        self.cgame.configstring_changed(index)

    def server_command(self, args: tuple[str, ...]) -> None:
        self._outlets.taps.emit(ServerCommandRun(self._outlets.seat, args))
        self.cgame.server_command(args)

    def think(self) -> None:
        if self.clock.started:
            self.clock.step()
            self.cgame.think()

    def _overlay_systeminfo(self) -> None:
        self.cvars.overlay(decode_info(self.configstring(CS_SYSTEMINFO)))

    # What cgame may call:

    @property
    def time(self) -> float:
        return self.clock.time

    def configstring(self, index: int) -> str:
        return self.configstrings.get(index, "")

    def stat(self, stat: Stat[V]) -> V:
        value: V = self.mirror.stats.get(stat) or stat.holds()
        return value

    def tuning(self, figure: Tuning) -> float:
        return self.recorded_tuning.get(figure.name, figure.value)

    def send_command(self, *args: str) -> None:
        if self._outlets.send:
            self._outlets.send(args)

    def queue(self, text: str, when: When = When.APPEND) -> None:
        if self.live:
            self._shell.queue.add(text, when, self._outlets.seat, module="cgame")

    def print(self, text: str) -> None:
        self._outlets.print(text)

    def note(self, event: str, entity: int, origin: Vec) -> None:
        self._outlets.taps.emit(Noted(self._outlets.seat, event, entity, origin))

    def rumble(self, strength: float, seconds: float) -> None:
        self._outlets.rumble(strength, seconds)
