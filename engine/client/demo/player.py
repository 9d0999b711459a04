"""Demo playback: a seat whose snapshots come from a file. It sends nothing, and never predicts."""

import base64
import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engine.api.cgame import Controls
from engine.client.demo.binding import RecordBinding
from engine.client.demo.file import DemoItem, read_demo
from engine.client.muted_media import MutedMedia
from engine.client.seat import Seat, SeatServices
from engine.client.state import ClientState
from engine.common.clock import TICK, ticks
from engine.common.errors import UserError
from engine.common.files import inside
from engine.common.map_library import read_world
from engine.common.world import World
from engine.net.snapshot import Snapshot

RUN_UP = ticks(1)  # steps that a seek really plays, so that trails and explosions are there

_DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
    struct.error,
)


class _NullTransport:
    remote = ""

    def send(self, data: bytes) -> None:
        pass

    def receive(self) -> list[bytes]:
        return []

    def close(self) -> None:
        pass


class DemoSeat(Seat):
    def __init__(self, path: Path, services: SeatServices) -> None:
        self.name, self._file = path.stem, path.name
        self._steps, self._whole = read_demo(path)
        self._media = MutedMedia(services.media)
        super().__init__(1, _NullTransport(), replace(services, media=self._media))
        self._folder = TemporaryDirectory(prefix="glassarena-")
        self._worlds: dict[int, World] = {}  # by the step that begins each map
        self._next = 0
        self.finished = False
        try:
            with self._blaming_the_file():
                kind, start = json.loads(self._steps[0])[0]
                self._world_of(0, {"map": start}[kind])
        except UserError:
            self._folder.cleanup()
            raise
        if not self._whole:
            services.shell.log.warn(
                f"{self._file} is cut short: playing its first {self.length:.1f} s"
            )

    @property
    def playing(self) -> bool:
        return bool(self.state and self.state.clock.started)

    @property
    def position(self) -> float:
        """Seconds."""
        return self._next * TICK

    @property
    def length(self) -> float:
        return len(self._steps) * TICK

    def send_command(self, args: object) -> None:
        raise UserError("a demo has no server to take that command")

    def send(self, controls: Controls | None) -> None:
        pass

    def receive(self, paused: bool) -> None:
        if self._next >= len(self._steps):
            self.finished = True
        elif (self.ready and not paused) or not self.playing:
            self._play_step()

    def leave(self) -> None:
        self._folder.cleanup()

    def seek(self, seconds: float) -> None:
        target = min(max(1, ticks(seconds)), len(self._steps))
        self._media.muted = True
        try:
            self._skip_to(max(1, target - RUN_UP))
            while self._next < target:
                self._play_step()
        finally:
            self._media.muted = False

    def _play_step(self) -> None:
        with self._blaming_the_file():
            items = json.loads(self._steps[self._next])
            for item in items:
                self._deliver(self._next, item)
        self._next += 1
        if self.state:
            self.state.cvars.refresh()
            self.state.think()

    def _deliver(self, step: int, item: DemoItem) -> None:
        match item:
            case ["map", start]:
                self._begin_map(step, start)
            case ["snapshot", sequence, tick, records] if self.state:
                known = [each for item in records if (each := self._binding.read_record(item))]
                self.state.snapshot(int(sequence), Snapshot(int(tick), known))
            case ["configstring", index, value]:
                self._set_configstring(int(index), str(value))
            case ["command", [name, *args]] if self.state:
                self.state.server_command((str(name), *map(str, args)))

    def _skip_to(self, target: int) -> None:
        """Deliver only the last word on each thing. Updates are whole states, so that is enough."""
        with self._blaming_the_file():
            latest: dict[object, tuple[int, DemoItem]] = {}
            began, start, newest = 0, dict[str, Any](), (0, 0)
            for step, line in enumerate(self._steps[:target]):
                for kind, *rest in json.loads(line):
                    if kind == "map":
                        began, start, latest, newest = step, rest[0], {}, (0, 0)
                    elif kind == "configstring":
                        start["configstrings"][str(rest[0])] = rest[1]
                    elif kind == "snapshot":
                        newest = max(newest, (rest[0], rest[1]))
                        for record in (each for each in rest[2] if each[0] != "event"):
                            subject = record[1] if record[0] == "stat" else record[3]
                            if subject not in latest or latest[subject][0] <= rest[0]:
                                latest[subject] = rest[0], record
            self._begin_map(began, start)
            standing = [each for _, each in latest.values() if each[0] in ("update", "stat")]
            if standing:
                self._deliver(target, ["snapshot", *newest, standing])
        self._next = target

    def _begin_map(self, step: int, start: dict[str, Any]) -> None:
        services, world = self._services, self._world_of(step, start)
        self._binding = RecordBinding(services.module.registry.schema, start["declarations"])
        self.configstrings = {int(key): str(value) for key, value in start["configstrings"].items()}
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

    def _world_of(self, step: int, start: dict[str, Any]) -> World:
        if step not in self._worlds:
            root = Path(self._folder.name).resolve() / str(step)
            files = {inside(root, name): packed for name, packed in start["files"].items()}
            for path, packed in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(base64.b64decode(packed))
            self._worlds[step] = read_world(inside(root, start["map"]), only=list(files))
        return self._worlds[step]

    @contextmanager
    def _blaming_the_file(self) -> Iterator[None]:
        try:
            yield
        except (UserError, OSError, *_DAMAGE) as error:
            cause = error if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
            raise UserError(f"{self._file} is damaged at {self.position:.1f} s ({cause})") from None
