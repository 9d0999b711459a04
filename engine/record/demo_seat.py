"""Demo playback: a seat whose input comes from a file. It sends nothing, and never predicts."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from engine.api.cgame import Controls
from engine.client.input import InputState
from engine.client.seat import Seat, SeatServices
from engine.client.state import ClientCallbacks, ClientState
from engine.common.clock import TICK, ticks
from engine.common.console.passwords import Passwords
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.log import Log
from engine.common.maps.package import MapPackage
from engine.common.taps import Taps
from engine.host.session import Session
from engine.net.transport import LocalTransport, ServerPort
from engine.record.files.binding import say_missing_mods
from engine.record.files.container import DEMO, Unpacker
from engine.record.files.demo import DemoFile
from engine.record.files.demo_format1 import Format1Demo
from engine.record.files.items import ItemReader
from engine.record.files.values import number, whole
from engine.record.hiding import hide_in_input
from engine.record.log import Input, PlayerInput
from engine.record.replay import Replay

RUN_UP = ticks(1)  # a seek plays its last steps in full, so that trails and explosions are there


class DemoReplay(Replay):
    """Plays a demo as a seat would: with the viewer's cvars and console, and a clock of its own."""

    _items: ItemReader

    def __init__(
        self,
        demo: DemoFile,
        services: SeatServices,
        callbacks: ClientCallbacks,
        hidden: Passwords | None = None,
    ) -> None:
        super().__init__(services.media, RUN_UP)
        self._hidden = hidden
        self._demo = demo
        self._services = services
        self._callbacks = callbacks._replace(media=self._media, send=None)

    def _restart(self, before: int) -> int:
        step, first = self._demo.keyframe_before(max(0, before))
        with self._demo.reporting_damage(step):
            if first[0] == "keyframe":
                _, map_step, configstrings, held, *_ = first
                self._begin_map(self._demo.map_at(map_step) | {"configstrings": configstrings})
                self._give(self._items.inputs(held))
        return step

    def _play(self, step: int) -> None:
        with self._demo.reporting_damage(step):
            for item in self._demo.items(step):
                if item[0] == "map":
                    self._begin_map(item[1])
                self._give(self._items.inputs([item]))
        self.state.cvars.refresh()
        self.state.think()

    def _give(self, inputs: Iterable[Input]) -> None:
        """A file must not press the viewer's keys, or type at their console."""
        given = (each for each in inputs if not isinstance(each, PlayerInput))
        super()._give(hide_in_input(it, self._hidden) if self._hidden else it for it in given)

    def _begin_map(self, start: dict[str, Any]) -> None:
        services = self._services
        world = services.maps.unpack(MapPackage.from_json(start))
        self._items = ItemReader(start, services.module.registry.schema)
        strings = self._items.keyframe(start["configstrings"], [], {}).configstrings
        hide = self._hidden.hide_in_configstring if self._hidden else str
        self.state = ClientState(
            services.module,
            services.shell,
            self._callbacks,
            world,
            whole(start["slot"]),
            whole(start["tick"]),
            {index: hide(text) for index, text in strings.items()},
            services.stream("demo"),
        )
        self.state.figures = {name: number(value) for name, value in start["tuning"].items()}


class DemoSeat(Seat):
    """Takes the place of seat 1, and gives its cgame one recorded step in each step."""

    def __init__(self, path: Path, services: SeatServices) -> None:
        super().__init__(1, LocalTransport(ServerPort(), 1), services)  # no server has that port
        file = Unpacker(path, DEMO)
        self._demo = demo = Format1Demo(file) if file.format == 1 else DemoFile(file)
        with demo.reporting_damage(0):
            start = demo.map_at(0)
            services.maps.unpack(MapPackage.from_json(start))
            strings = {int(index): str(text) for index, text in start["configstrings"].items()}
        self.missing_mods = say_missing_mods(path.name, strings, services.module.registry)
        self.name = path.stem
        self.finished = False
        self._steps = file.steps
        self._next = 0  # the step to play
        self._replay = DemoReplay(demo, services, self._callbacks())
        if not file.complete:
            services.shell.log.warn(
                f"{path.name} is cut short: playing its first {self.length:.1f} s"
            )

    @property
    def playing(self) -> bool:
        return bool(self.state and self.state.clock.started)

    @property
    def position(self) -> float:
        """How far it has played, in seconds."""
        return self._next * TICK

    @property
    def length(self) -> float:
        return self._steps * TICK

    def send_command(self, args: object) -> None:
        raise UserError("a demo has no server to take that command")

    def send(self, controls: Controls | None) -> None:
        pass

    def receive(self, paused: bool) -> None:
        if self._next >= self._steps:
            self.finished = True
        elif (self.ready and not paused) or not self.playing:
            self._show(self._next, with_sound=True)

    def seek(self, seconds: float) -> None:
        self._show(min(max(1, ticks(seconds)), self._steps) - 1, with_sound=False)

    def silent_replay(self) -> Replay:
        """Another replay, for an export. It affects nothing, and shows no password."""
        services = self._services
        shell = Shell(services.shell.files, Log(), Taps())
        shell.cvars.declare(services.module.registry.cvars)
        callbacks = ClientCallbacks(1, services.media, InputState(), lambda _: None, None)
        own = replace(services, shell=shell, stream=Random)
        return DemoReplay(self._demo, own, callbacks, services.shell.passwords)

    def _show(self, step: int, with_sound: bool) -> None:
        self._replay.at(step, with_sound)
        self.state = self._replay.state
        self.configstrings = self.state.configstrings
        self._next = step + 1


def playing_demo(session: Session) -> DemoSeat | None:
    seat = session.seats.taken.get(1)
    return seat if isinstance(seat, DemoSeat) else None
