"""Finding files in the user's folder and among the assets, and writing them safely.

Every file that the engine writes goes through `replacing`, so a failure or a kill never damages the
file that was there before. `write_atomically` is its short form, and `GrowingFile` starts a demo or
a trace with it.
"""

import errno
import os
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from engine.common.errors import UserError

CONFIG = "config.cfg"
DRAFT_SUFFIX = ".glassarena.tmp"
DRAFT_TIMEOUT = 2.0  # seconds: a draft that stays for longer was left by a process that was killed
WINDOWS = os.name == "nt"
# Windows reads these as devices or as part of another file, or drops their last character.
_RESERVED_ON_WINDOWS = re.compile(
    r'(?i)^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)|[<>:"|?*]|[. ]$'
)


@dataclass(frozen=True)
class Files:
    """The folders that the engine reads from. It writes only to `home`, the user's folder."""

    home: Path
    assets: Sequence[Path]  # the game's, then each mod's; later ones win
    maps: Sequence[Path]  # likewise

    def in_home(self, name: str, suffix: str = "") -> Path:
        """The path of a file in the user's folder. `suffix` is added to a name that has none."""
        return inside(self.home, name, suffix)

    def find(self, name: str, suffix: str = "") -> Path:
        """A file to read, in the user's folder or else among the assets."""
        for folder in (self.home, *reversed(self.assets)):
            path = inside(folder, name, suffix)
            if os.path.lexists(path):
                return path
        raise UserError(f"there is no {self.in_home(name, suffix).name} in {self.home}")

    def names(self, folder: str, suffix: str) -> list[str]:
        """The names that end in `suffix` in one subfolder of the user's folder and the assets."""
        roots = (self.home, *self.assets)
        return sorted({path.name for root in roots for path in (root / folder).glob(f"*{suffix}")})

    def create(self, name: str, suffix: str = "") -> Path:
        """The path for a file that a command writes. It cannot be the saved config's."""
        path = self.in_home(name, suffix)
        if self.is_config(path):
            raise UserError(f'"{name}" holds your settings: choose another name')
        return path

    def numbered(self, stem: str, suffix: str) -> Path:
        """The first path such as `stem0000.suffix` that is free, in the user's folder."""
        paths = (self.in_home(f"{stem}{number:04}{suffix}") for number in count())
        return next(path for path in paths if not path.exists())

    def is_config(self, path: Path) -> bool:
        """Whether a path leads to config.cfg, even by a link or, on Windows, in another case."""
        try:
            return path.samefile(self.home / CONFIG)
        except OSError:
            return Path(os.path.realpath(path)) == Path(os.path.realpath(self.home / CONFIG))

    def remove_abandoned_drafts(self) -> None:
        """Clear up after a run that was killed as it wrote to the user's folder or a subfolder."""
        with suppress(OSError):
            for pattern in ("*", "*/*"):
                for draft in self.home.glob(pattern + DRAFT_SUFFIX):
                    _wait_or_remove(draft)


def inside(folder: Path, name: str, suffix: str = "") -> Path:
    """Join a name that a user gave to `folder`. Refuse one that leads outside it."""
    relative = PurePosixPath(name.replace("\\", "/"))
    if not relative.name or "\0" in name:
        raise UserError(f'"{name}" is not the name of a file')
    path = Path(os.path.normpath(folder / f"{relative}{'' if relative.suffix else suffix}"))
    if not path.is_relative_to(folder):
        raise UserError(f'"{name}" is outside the folder {folder}')
    if WINDOWS and any(map(_RESERVED_ON_WINDOWS.search, path.relative_to(folder).parts)):
        raise UserError(f'"{name}" cannot be the name of a file on Windows')
    return path


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft of a file, which takes the file's place if the `with` block succeeds.

    Whatever fails, and whenever, `path` holds either all of the old bytes or all of the new.

    The draft is also a lock: another copy of the game waits for it to go before it writes the same
    file. So the block can read the old file and write it back with changes, and lose nobody's.
    """
    with _naming_in_errors(path):
        if _is_special(path):
            with path.open("wb") as device:
                yield device
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        target = Path(os.path.realpath(path))  # a config that links into dotfiles stays a link
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        draft = target.with_name(target.name + DRAFT_SUFFIX)
        file = _open_draft(draft)
        try:
            with file:
                with suppress(OSError):  # there may be no old file, or no modes on this disk
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace a file with `content`, making its folder if need be. Text is written as UTF-8."""
    with replacing(path) as file:
        file.write(encode(content) if isinstance(content, str) else content)


def encode(text: str) -> bytes:
    """Text as UTF-8. Bytes that could not be decoded when it was read come back as they were."""
    return text.encode("utf-8", "surrogateescape")


def format_line(kind: str, number: int) -> bytes:
    """The first line of a demo or a capture, which says what it is and which format it has."""
    return f"Glass Arena {kind}, format {number}\n".encode()


def read_format_line(file: BinaryIO, name: str, kind: str, newest: int) -> None:
    """Read past that line. Raises UserError for another kind of file, or for a later format."""
    stated = re.fullmatch(rb"Glass Arena %s, format (\d{1,9})\n" % kind.encode(), file.readline(64))
    if not stated:
        raise UserError(f"{name} is not a Glass Arena {kind}")
    if int(stated[1]) > newest:
        raise UserError(f"{name} has format {int(stated[1])}, from a later release")


class GrowingFile:
    """A file that is written piece by piece, such as a trace, and can be read meanwhile.

    It replaces an older file only if there is room on the disk. A piece that cannot be written
    whole is taken out again, so the file always ends with a whole one.
    """

    def __init__(self, path: Path, first: bytes = b"") -> None:
        self.path, self._size = path, 0
        if not _is_special(path):
            with replacing(path) as file:
                file.write(first or b"\n")  # an empty file would fit even on a full disk
                file.flush()
                os.fsync(file.fileno())
                file.truncate(len(first))
            self._size, first = len(first), b""
        self._file = path.open("ab", buffering=0)
        self.append(first)

    def append(self, piece: bytes) -> None:
        """Write a piece through to the system, so that it is kept even if we are killed next."""
        written = 0
        try:
            with _naming_in_errors(self.path):
                while written < len(piece):
                    written += self._file.write(piece[written:])
        except OSError:
            with suppress(OSError):
                self._file.truncate(self._size)
            raise
        self._size += written

    def close(self) -> None:
        with suppress(OSError):  # nothing is buffered, so `append` has reported any failure
            self._file.close()


def describe(error: OSError | UserError) -> str:
    """One line for a failed read or write, or a refusal."""
    if isinstance(error, UserError):
        return str(error)
    return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)


def _is_special(path: Path) -> bool:
    """Whether this is a pipe, a device or a folder. A rename must not replace any of those."""
    return path.exists() and not path.is_file()


def _open_draft(draft: Path) -> BinaryIO:
    while True:
        try:
            return draft.open("xb")
        except FileExistsError:
            _wait_or_remove(draft)


def _wait_or_remove(draft: Path) -> None:
    """Wait for another process to finish with its draft. If it never does, remove the draft."""
    deadline = time.monotonic() + DRAFT_TIMEOUT
    while os.path.lexists(draft):
        if time.monotonic() >= deadline:
            draft.unlink(missing_ok=True)
            return
        time.sleep(0.005)


@contextmanager
def _naming_in_errors(path: Path) -> Iterator[None]:
    """Make an OSError name the user's file, and not its draft or no file at all."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
