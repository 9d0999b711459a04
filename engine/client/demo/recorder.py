"""Demo recording: a seat passes each snapshot, configstring and server command to its recorder."""

import base64
import os
from pathlib import Path

from engine.client.demo.binding import declare, write_record
from engine.client.demo.file import MAX_SIZE, DemoItem, DemoWriter
from engine.client.state import ClientState
from engine.common.files import describe
from engine.common.log import Log
from engine.common.maps.level import Level
from engine.common.schema import Schema
from engine.net.snapshot import Record, Snapshot, StatValue

_HEADROOM = 16 * 1024 * 1024  # bytes under the limit at which recording stops


class DemoRecorder:
    def __init__(self, path: Path, schema: Schema, log: Log) -> None:
        self._writer: DemoWriter | None = DemoWriter(path)
        self.path, self._schema, self._log = path, schema, log
        self._items: list[DemoItem] = []

    @property
    def running(self) -> bool:
        return self._writer is not None

    def begin_map(self, state: ClientState, sequence: int) -> None:
        """Write all that the client holds, so that recording can start at any moment."""
        start = {
            "slot": state.slot,
            "tick": state.clock.newest,
            "configstrings": dict(state.configstrings),
            "declarations": declare(self._schema),
            "tuning": self._schema.tuning,
            **_pack_map(state.world.level),
        }
        self._items.append(["map", start])
        if state.clock.started:
            held: list[Record] = [StatValue(*each, 0) for each in state.receiver.stats.items()]
            held += state.receiver.present.values()
            self.snapshot(sequence, Snapshot(state.clock.newest, held))

    def snapshot(self, sequence: int, snapshot: Snapshot) -> None:
        records = list(map(write_record, snapshot.records))
        self._items.append(["snapshot", sequence, snapshot.tick, records])

    def configstring(self, index: int, value: str) -> None:
        self._items.append(["configstring", index, value])

    def command(self, args: tuple[str, ...]) -> None:
        self._items.append(["command", args])

    def end_step(self) -> None:
        items, self._items = self._items, []
        try:
            if self._writer:
                self._writer.write(items)
        except OSError as error:
            self._log.error(f"the demo is cut short: {describe(error)}")
            self.stop()
        if self._writer and self._writer.size > MAX_SIZE - _HEADROOM:
            self._log.warn("the demo has reached the largest size that can be played")
            self.stop()

    def stop(self) -> None:
        writer, self._writer = self._writer, None
        try:
            if writer:
                if self._items:
                    writer.write(self._items)
                writer.close()
                self._log.print(f"recorded {writer.path}")
        except OSError as error:
            self._log.error(f"the demo is cut short: {describe(error)}")


def _pack_map(level: Level) -> dict[str, object]:
    """The map's own files, placed as they are to one another."""
    paths = [path.resolve() for path in level.files]
    root = Path(os.path.commonpath([path.parent for path in paths]))
    files = {
        path.relative_to(root).as_posix(): base64.b64encode(path.read_bytes()).decode()
        for path in paths
    }
    return {"map": level.path.resolve().relative_to(root).as_posix(), "files": files}
