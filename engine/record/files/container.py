"""The container of demos and captures: a line with the format's number, then zlib of JSON Lines.

Each line is one 60 Hz step, so a file that is cut short can be read up to the cut.
"""

import copy
import json
import os
import re
import struct
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from engine.common.clock import TICK_RATE, ticks
from engine.common.codec import WireError
from engine.common.errors import UserError
from engine.common.files import Files, inside

MAX_STEP_VALUES = 2_000_000  # once parsed, a JSON value can take 20 times the room of its text
_BLOCK = 256 << 10  # bytes that are unpacked at a time
_CHUNK = 4096  # bytes that zlib gives at a time: damage costs no more of what came before it
# What reading a step can raise if it does not have the right shape.
DAMAGE = (
    *(UserError, WireError, ValueError, TypeError, LookupError, AttributeError),
    *(OverflowError, RecursionError, struct.error),
)

Item = list[Any]  # JSON; its first element says what it is


@dataclass(frozen=True)
class FileKind:
    """Where files of one kind are, and their limits. The sizes are in bytes, unpacked."""

    name: str
    format: int  # that is written
    max_size: int
    max_step_size: int  # a step that begins a map holds that map's files
    max_steps: int
    longest: str  # `max_steps` in words

    @property
    def folder(self) -> str:
        return f"{self.name}s"

    @property
    def suffix(self) -> str:
        return f".{self.name}"

    def names(self, files: Files) -> list[str]:
        return [name.removesuffix(self.suffix) for name in files.names(self.folder, self.suffix)]

    def path(self, files: Files, name: str) -> Path:
        """The name may be given with its folder or its suffix."""
        bare = name.removeprefix(f"{self.folder}/").removesuffix(self.suffix)
        return inside(files.home / self.folder, bare + self.suffix)

    def find(self, files: Files, name: str, anywhere: bool) -> Path:
        """A file to read. With `anywhere`, a name that is not in our folder is tried as a path.

        A path may lack the suffix, and may start from `~`, the current folder or the user's folder.
        """
        if not anywhere:
            return self.path(files, name)
        given, places = _typed_path(name), list[Path]()
        with suppress(UserError):
            places.append(self.path(files, name))
        for folder in (Path.cwd(), files.home):
            places += (Path(f"{folder / given}{self.suffix}"), folder / given)
        for path in places:
            with suppress(OSError):  # such as a name that is too long
                if path.is_file():
                    return path
        with suppress(OSError):
            if given.is_dir():
                raise UserError(f"{given} is a folder, and not a {self.name}")
        wanted = given.name.removesuffix(self.suffix)[:200] + self.suffix
        searched = [given.parent] if given.is_absolute() else [it.parent for it in places[:2]]
        folders = " or in ".join(dict.fromkeys(map(os.path.normpath, searched)))
        raise UserError(f"there is no {wanted} in {folders}")


def _typed_path(text: str) -> Path:
    """A terminal puts single quotes round a file that is dropped on it. The console keeps those."""
    path = Path(text[1:-1] if len(text) > 2 and text[0] == text[-1] == "'" else text)
    with suppress(RuntimeError, ValueError):  # no user has that name
        return path.expanduser()
    return path


DEMO = FileKind("demo", 2, 256 << 20, 64 << 20, ticks(100 * 60 * 60), "100 hours")
CAPTURE = FileKind("capture", 3, 128 << 20, 128 << 20, ticks(10 * 60), "10 minutes")


def cause_of(damage: Exception) -> str:
    return str(damage) if isinstance(damage, UserError) else f"{type(damage).__name__}: {damage}"


class Packer:
    """Gives the bytes of a new file, a line at a time."""

    def __init__(self, kind: FileKind) -> None:
        self._kind = kind
        self._zlib = zlib.compressobj()
        self.steps = 0
        self._size = 0

    def pack(self, line: object) -> bytes:
        """At a limit it raises UserError, and the file can still be ended."""
        kind, text = self._kind, json.dumps(line, separators=(",", ":")).encode() + b"\n"
        if len(text) > kind.max_step_size:
            raise UserError(f"the map's files are too large for a {kind.name}")
        if self._size + len(text) > kind.max_size or self.steps >= kind.max_steps:
            raise UserError("it has reached the largest size that can be played")
        packed = b"" if self.steps else f"Glass Arena {kind.name}, format {kind.format}\n".encode()
        packed += self._zlib.compress(text)
        if self.steps % TICK_RATE == 0:  # so that a crash loses a second at the most
            packed += self._zlib.flush(zlib.Z_SYNC_FLUSH)
        self.steps += 1
        self._size += len(text)
        return packed

    def ending(self, last: object = None) -> bytes:
        """What would complete the file, with one more line if that fits. Packing can go on."""
        twin = copy.copy(self)
        twin._zlib = self._zlib.copy()
        packed = b""
        with suppress(UserError):
            packed = twin.pack(last) if last else b""
        return packed + twin._zlib.flush()


class _Bookmark(NamedTuple):
    """A place in the zlib stream from which unpacking can go on."""

    step: int  # the first that lies ahead
    offset: int  # in the packed bytes
    unpacker: "zlib._Decompress"
    begun: bytes  # as much of that step's line as has been unpacked


class Unpacker:
    """Gives any line of a file. It keeps the file packed, and unpacks a block when it is needed."""

    def __init__(self, path: Path, kind: FileKind) -> None:
        self.name = path.name
        self._kind = kind
        self.format, self._packed = self._read(path)
        self._block = lru_cache(maxsize=3)(self._lines_of_block)
        self._bookmarks = [_Bookmark(0, 0, zlib.decompressobj(), b"")]
        size = 0
        while True:
            text, after = self._unpack(self._bookmarks[-1])
            if not text:
                break
            self._bookmarks.append(after)
            size += len(text)
            if size > kind.max_size:
                raise self._refusal(f"a {kind.name} may unpack to {kind.max_size >> 20} MiB")
            if after.step > kind.max_steps:
                raise self._refusal(f"a {kind.name} may last {kind.longest}")
        self.steps = after.step
        self.complete = after.unpacker.eof
        if not self.steps:
            raise UserError(f"{path.name} is cut short before its first moment")

    def line(self, step: int) -> bytes:
        index = bisect_right(self._bookmarks, step, key=lambda each: each.step) - 1
        return self._block(index)[step - self._bookmarks[index].step]

    def lines_from(self, step: int) -> Iterator[bytes]:
        """The lines from one step to the end. This is quicker than asking for each."""
        for index, bookmark in enumerate(self._bookmarks[:-1]):
            if self._bookmarks[index + 1].step > step:
                yield from self._block(index)[max(0, step - bookmark.step) :]

    @staticmethod
    def parse(line: bytes) -> Any:
        if len(line) > MAX_STEP_VALUES and sum(map(line.count, b",[{")) > MAX_STEP_VALUES:
            raise UserError(f"one step may hold {MAX_STEP_VALUES:,} values at the most")
        return json.loads(line.decode())

    def _read(self, path: Path) -> tuple[int, bytes]:
        kind = self._kind
        if not path.exists():
            raise UserError(f"there is no {path.name} in {path.parent}")
        with path.open("rb") as file:
            first = rb"Glass Arena %s, format (\d{1,9})\n" % kind.name.encode()
            if not (stated := re.fullmatch(first, file.readline(64))):
                raise UserError(f"{path.name} is not a Glass Arena {kind.name}")
            if (format := int(stated[1])) > kind.format:
                raise UserError(f"{path.name} has format {format}, from a later release")
            if path.stat().st_size > kind.max_size:
                raise self._refusal(f"a {kind.name} may have {kind.max_size >> 20} MiB")
            return format, file.read()

    def _refusal(self, limit: str) -> UserError:
        return UserError(f"{self.name} is refused: {limit} at the most")

    def _lines_of_block(self, index: int) -> list[bytes]:
        return self._unpack(self._bookmarks[index])[0].split(b"\n")[:-1]

    def _unpack(self, start: _Bookmark) -> tuple[bytes, _Bookmark]:
        """Unpack about a block of whole lines, and mark where the next block starts."""
        offset, unpacker, text = start.offset, start.unpacker.copy(), bytearray(start.begun)
        while not unpacker.eof:
            chunk = self._packed[offset : offset + _CHUNK // 4]
            try:
                piece = unpacker.decompress(chunk, _CHUNK)
            except zlib.error:
                break
            offset += len(chunk) - len(unpacker.unconsumed_tail)
            text += piece
            if len(text) > (most := self._kind.max_step_size) + _BLOCK + _CHUNK:
                raise self._refusal(
                    f"one step of a {self._kind.name} may unpack to {most >> 20} MiB"
                )
            if not (chunk or piece) or (len(text) >= _BLOCK and b"\n" in piece):
                break
        end = text.rfind(b"\n") + 1
        after = _Bookmark(start.step + text.count(b"\n"), offset, unpacker, bytes(text[end:]))
        del text[end:]
        return bytes(text), after
