"""The capture file: a line with its format's number, then a zlib stream of JSON Lines."""

import json
import os
import zlib
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from engine.client.demo.file import MAX_STEP_VALUES
from engine.common.clock import ticks
from engine.common.errors import UserError
from engine.common.files import Files, format_line, inside, read_format_line, replacing

FOLDER, SUFFIX = "captures", ".capture"
FORMAT = 1
MAX_SIZE = 128 << 20  # bytes, unpacked
MAX_LINES = ticks(600)
_CHUNK = 4096  # bytes: damage costs no more than this of what came before it

Item = list[Any]  # JSON; its first element says what it is


class CaptureText(NamedTuple):
    lines: list[bytes]
    complete: bool


def capture_names(files: Files) -> list[str]:
    return [name.removesuffix(SUFFIX) for name in files.names(FOLDER, SUFFIX)]


def capture_path(files: Files, name: str) -> Path:
    """With no name, it is the first free one of a numbered series."""
    if not name:
        return files.numbered(f"{FOLDER}/xray", SUFFIX)
    return inside(
        files.home / FOLDER, name.removeprefix(f"{FOLDER}/").removesuffix(SUFFIX) + SUFFIX
    )


def write_lines(path: Path, lines: Iterable[object]) -> Path | None:
    """An older file of that name is kept under another, which is returned."""
    packer, size, older = zlib.compressobj(), 0, None
    with replacing(path) as file:
        file.write(format_line("capture", FORMAT))
        for line in lines:
            text = json.dumps(line, separators=(",", ":")).encode() + b"\n"
            if (size := size + len(text)) > MAX_SIZE:
                raise _too_large(path)
            file.write(packer.compress(text))
        file.write(packer.flush())
        if path.is_file():
            file.flush()
            os.fsync(file.fileno())  # a full disk must fail before the older one is moved
            numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
            older = path.rename(next(each for each in numbered if not each.exists()))
    return older


def read_lines(path: Path) -> CaptureText:
    """The whole lines that a file holds, up to any cut or damage."""
    if not path.exists():
        raise UserError(f"there is no {path.name} in {path.parent}")
    with path.open("rb") as file:
        read_format_line(file, path.name, "capture", FORMAT)
        if path.stat().st_size > MAX_SIZE:
            raise _too_large(path)
        unpacker, text = zlib.decompressobj(), bytearray()
        while not unpacker.eof and (chunk := file.read(_CHUNK)):
            try:
                text += unpacker.decompress(chunk)
            except zlib.error:
                break
            if len(text) > MAX_SIZE:
                raise _too_large(path)
    if text.count(b"\n") > MAX_LINES:
        raise UserError(f"{path.name} is refused: a capture may last 10 minutes at the most")
    return CaptureText(bytes(text).split(b"\n")[:-1], unpacker.eof)


def parse_line(line: bytes) -> Any:
    if len(line) > MAX_STEP_VALUES and sum(map(line.count, b",[{")) > MAX_STEP_VALUES:
        raise UserError(f"one step may hold {MAX_STEP_VALUES:,} values at the most")
    return json.loads(line.decode())


def _too_large(path: Path) -> UserError:
    return UserError(
        f"{path.name} is refused: a capture may unpack to {MAX_SIZE >> 20} MiB at most"
    )
