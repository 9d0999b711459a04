"""The demo file: a line with its format's number, then a zlib stream of JSON Lines.

Each line is one step: a list of the items that arrived in it. Items name their types and stats,
and owe nothing to the packet format, which is free to change. docs/demos.md lists them.
"""

import json
import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from engine.common.clock import TICK_RATE
from engine.common.errors import UserError

SUFFIX = ".demo"
FORMAT = 1
MAX_SIZE = 256 * 1024 * 1024  # bytes, unpacked: some hours of play
_MAGIC = b"Glass Arena demo, format "
_CHUNK = 4096  # bytes: damage costs no more than this of what came before it

DemoItem = list[Any]  # JSON; its first element says what it is


class DemoWriter:
    def __init__(self, path: Path) -> None:
        self.path, self.size, self._steps = path, 0, 0
        self._file = path.open("xb")
        self._file.write(b"%s%d\n" % (_MAGIC, FORMAT))
        self._packer = zlib.compressobj()

    def write(self, items: list[DemoItem]) -> None:
        line = json.dumps(items, separators=(",", ":")).encode() + b"\n"
        self.size += len(line)
        self._file.write(self._packer.compress(line))
        if self._steps % TICK_RATE == 0:  # so that a crash loses a second at the most
            self._file.write(self._packer.flush(zlib.Z_SYNC_FLUSH))
            self._file.flush()
        self._steps += 1

    def close(self) -> None:
        with self._file:
            self._file.write(self._packer.flush())


class DemoText(NamedTuple):
    steps: list[bytes]
    whole: bool


def read_demo(path: Path) -> DemoText:
    with path.open("rb") as file:
        stated = re.fullmatch(_MAGIC + rb"(\d{1,9})\n", file.readline(64))
        if not stated:
            raise UserError(f"{path.name} is not a Glass Arena demo")
        if int(stated[1]) > FORMAT:
            raise UserError(f"{path.name} has format {int(stated[1])}, from a later release")
        unpacker, text = zlib.decompressobj(), bytearray()
        while not unpacker.eof and (chunk := file.read(_CHUNK)):
            try:
                text += unpacker.decompress(chunk)
            except zlib.error:
                break
            if len(text) > MAX_SIZE:
                raise UserError(f"{path.name} is refused: a demo may unpack to 256 MiB at the most")
    steps = bytes(text).split(b"\n")[:-1]
    if not steps:
        raise UserError(f"{path.name} is cut short before its first moment")
    return DemoText(steps, unpacker.eof)
