"""Demo playback: a seat whose snapshots come from a file. It sends nothing, and never predicts."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.api.cgame import Controls
from engine.client.demo.binding import RecordBinding
from engine.client.demo.file import DemoItem, DemoReader, parse_step
from engine.client.demo.keyframes import STANDING, KeyframeIndex, configstrings_of
from engine.client.muted_media import MutedMedia
from engine.client.seat import Seat, SeatServices
from engine.client.state import ClientState
from engine.common.clock import TICK, ticks
from engine.common.errors import UserError
from engine.common.maps.package import MapPackage
from engine.net.snapshot import Snapshot

RUN_UP = ticks(1)  # a seek plays its last steps in full, so that trails and explosions are there


class _NullTransport:
    """A transport with nobody at the other end."""

    remote = ""

    def send(self, data: bytes) -> None:
        pass

    def receive(self) -> list[bytes]:
        return []

    def close(self) -> None:
        pass


class DemoSeat(Seat):
    """Takes the place of seat 1, and gives its cgame one recorded step in each step."""

    def __init__(self, path: Path, services: SeatServices) -> None:
        self.name, self._demo = path.stem, DemoReader(path)
        self._keyframes = KeyframeIndex(self._demo)
        self._media = MutedMedia(services.media)
        super().__init__(1, _NullTransport(), replace(services, media=self._media))
        self._next = 0  # the step to play
        self.finished = False
        with self._demo.reporting_damage(0):
            services.maps.unpack(MapPackage.from_json(self._map_item(0)))
        if not self._demo.complete:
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
        return self._demo.steps * TICK

    def send_command(self, args: object) -> None:
        raise UserError("a demo has no server to take that command")

    def send(self, controls: Controls | None) -> None:
        pass

    def receive(self, paused: bool) -> None:
        if self._next >= self._demo.steps:
            self.finished = True
        elif (self.ready and not paused) or not self.playing:
            self._play_step()
            self._keyframes.read_ahead()

    def leave(self) -> None:
        pass

    def seek(self, seconds: float) -> None:
        target = min(max(1, ticks(seconds)), self._demo.steps)
        self._media.muted = True
        try:
            self._skip_to(max(1, target - RUN_UP))
            while self._next < target:
                self._play_step()
        finally:
            self._media.muted = False

    def _play_step(self) -> None:
        with self._demo.reporting_damage(self._next):
            for item in parse_step(self._demo.line(self._next)):
                self._deliver(item)
        self._next += 1
        if self.state:
            self.state.cvars.refresh()
            self.state.think()

    def _deliver(self, item: DemoItem) -> None:
        match item:
            case ["map", start]:
                self._begin_map(start, configstrings_of(start))
            case ["snapshot", sequence, tick, records] if self.state:
                known = [each for item in records if (each := self._binding.read_record(item))]
                self.state.snapshot(int(sequence), Snapshot(int(tick), known))
            case ["configstring", index, value]:
                self._set_configstring(int(index), str(value))
            case ["command", [name, *args]] if self.state:
                self.state.server_command((str(name), *map(str, args)))

    def _skip_to(self, step: int) -> None:
        """Start a new cgame, and give it what the client knew at that step."""
        keyframe = self._keyframes.at(step)
        with self._demo.reporting_damage(step):
            start = self._map_item(keyframe.map_step)
            self._begin_map(start, keyframe.configstrings)
            for sequence, _, record in keyframe.records.values():
                if record[0] not in STANDING:
                    # This explodes nothing, but stops a late update from bringing the entity back.
                    record = ["out_of_view", *record[1:]]
                self._deliver(["snapshot", sequence, keyframe.newest[1], [record]])
        self._next = step

    def _map_item(self, step: int) -> dict[str, Any]:
        """The description of the map that begins in a step."""
        starts = [item[1] for item in parse_step(self._demo.line(step)) if item[0] == "map"]
        if not starts:
            raise UserError("it does not begin with a map")
        return dict(starts[-1])

    def _begin_map(self, start: dict[str, Any], configstrings: dict[int, str]) -> None:
        services = self._services
        world = services.maps.unpack(MapPackage.from_json(start))
        self._binding = RecordBinding(services.module.registry.schema, start["declarations"])
        self.configstrings = {index: value for index, value in configstrings.items() if value}
        self.state = ClientState(
            services.module,
            services.shell,
            replace(self._callbacks(), send=None),
            world,
            int(start["slot"]),
            int(start["tick"]),
            self.configstrings,
            services.stream("demo"),
        )
        self.state.recorded_tuning = {key: float(value) for key, value in start["tuning"].items()}
