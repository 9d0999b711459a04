"""Finding files in the user's folder and among the assets, and writing them safely.

Every file that the engine writes is first a draft, which takes the file's place once it is whole.
So a failure or a kill never damages the file that was there before. All of that is done under the
file's lock, so two copies of the game can share a folder.
"""

import errno
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from engine.common import file_locks
from engine.common.errors import UserError

CONFIG, DEFAULTS = "config.cfg", "default.cfg"
DRAFT_SUFFIX = ".glassarena.tmp"
OWNER_ONLY, ANYBODY = 0o600, 0o666  # modes of a new file; the umask narrows them
WINDOWS = os.name == "nt"
# Windows reads these as devices or as part of another file, or drops their last character.
_RESERVED_ON_WINDOWS = re.compile(
    r'(?i)^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)|[<>:"|?*]|[. ]$'
)

TextWriter = Callable[[str, bool], None]  # see `updating`


@dataclass(frozen=True)
class Files:
    """The folders that the engine reads from. It writes only to `home`, the user's folder."""

    home: Path
    assets: list[Path]  # the game's, then each mod's; later ones win
    maps: list[Path]  # likewise

    def use_mods(self, folders: Sequence[Path]) -> None:
        """The lists change in place, as whatever reads sprites, sounds and maps holds them."""
        self.assets[1:] = folders
        self.maps[1:] = (each / "maps" for each in folders)

    def in_home(self, name: str, suffix: str = "") -> Path:
        """The path of a file in the user's folder. `suffix` is added to a name that has none."""
        return inside(self.home, name, suffix)

    def find(self, name: str, suffix: str = "") -> Path:
        """A file to read, in the user's folder or else among the assets."""
        for folder in (self.home, *reversed(self.assets)):
            path = inside(folder, name, suffix)
            if os.path.lexists(path) or path.exists():  # the second sees into a mod's zip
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

    def numbered(self, stem: str, suffix: str) -> Iterator[Path]:
        """The paths `stem0000.suffix` and so on in the user's folder, for `write_new`."""
        return (self.in_home(f"{stem}{number:04}{suffix}") for number in count())

    def is_config(self, path: Path) -> bool:
        """Whether a path leads to config.cfg, even by a link or, on Windows, in another case."""
        try:
            return path.samefile(self.home / CONFIG)
        except OSError:
            return Path(os.path.realpath(path)) == Path(os.path.realpath(self.home / CONFIG))

    def remove_abandoned_drafts(self) -> None:
        """Clear up after a run that was killed as it wrote to the user's folder or a subfolder."""
        for path in set(self._with_drafts_or_locks()):
            with suppress(OSError), file_locks.saving(path, wait=False):
                _draft_of(path).unlink(missing_ok=True)
                file_locks.refuse_if_growing(path)

    def _with_drafts_or_locks(self) -> Iterator[Path]:
        with suppress(OSError):
            for found in chain(*map(self.home.glob, ("?*.glassarena.*", "*/?*.glassarena.*"))):
                if found.name.endswith(DRAFT_SUFFIX):
                    yield found.with_name(found.name.removesuffix(DRAFT_SUFFIX))
                elif found.name.endswith((file_locks.SAVING, file_locks.GROWING)):
                    yield file_locks.guarded_by(found)


def inside(folder: Path, name: str, suffix: str = "") -> Path:
    """Join a name that a user gave to `folder`. Refuse one that leads outside it."""
    relative = PurePosixPath(name.replace("\\", "/"))
    if not relative.name or "\0" in name:
        raise UserError(f'"{name}" is not the name of a file')
    path = type(folder)(os.path.normpath(folder / f"{relative}{'' if relative.suffix else suffix}"))
    if not path.is_relative_to(folder):
        raise UserError(f'"{name}" is outside the folder {folder}')
    if WINDOWS and any(map(_RESERVED_ON_WINDOWS.search, path.relative_to(folder).parts)):
        raise UserError(f'"{name}" cannot be the name of a file on Windows')
    return path


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a draft of a file, which takes the file's place if the `with` block succeeds.

    Whatever fails, and whenever, `path` holds either all of the old bytes or all of the new.

    Another copy of the game waits for the block to end before it writes the same file. So the block
    can read the old file and write it back with changes, and lose nobody's.
    """
    with _locked(path) as target, _drafting(target) as file:
        yield file


@contextmanager
def updating(path: Path) -> Iterator[TextWriter]:
    """As `replacing`, for a file that may turn out to hold a secret.

    The block is given a function that writes the text and is told whether it is private. A private
    file is its owner's alone, from the moment that its draft is made.
    """

    def write(text: str, private: bool) -> None:
        with _drafting(target, private) as file:
            file.write(encode(text))

    with _locked(path) as target:
        yield write


def write_atomically(path: Path, content: str | bytes, private: bool = False) -> None:
    """Replace a file with `content`, making its folder if need be. Text is written as UTF-8."""
    with _locked(path) as target, _drafting(target, private) as file:
        file.write(encode(content) if isinstance(content, str) else content)


def write_new(paths: Iterable[Path], content: bytes) -> Path:
    """Write to the first of an endless series of paths that no file has, and return that path."""
    with _first_unused(paths) as path, _naming_in_errors(path), _drafting(path) as file:
        file.write(content)
    return path


def write_keeping_older(path: Path, content: bytes) -> Path | None:
    """As `write_atomically`, but an older file is given a numbered name, which is returned."""
    with _locked(path) as target:
        return _write_keeping_older(target, content)


def and_numbered(path: Path) -> Iterator[Path]:
    """A path, and then the same with -1, -2 and so on after its stem."""
    return chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(1)))


def is_public(path: Path) -> bool:
    """Whether every user of this machine may read a file."""
    return bool(path.stat().st_mode & stat.S_IROTH)


def make_private(path: Path) -> None:
    """Make a file that exists already its owner's alone, if its disk and its owner allow that."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & OWNER_ONLY)


def encode(text: str) -> bytes:
    """Text as UTF-8. Bytes that could not be decoded when it was read come back as they were."""
    return text.encode("utf-8", "surrogateescape")


class GrowingFile:
    """A file that is written piece by piece, such as a trace, and can be read meanwhile.

    It replaces an older file only if there is room on the disk. A piece that cannot be written
    whole is taken out again, so the file always ends with a whole one. Until it is closed, nothing
    else may write to its path.
    """

    def __init__(self, path: Path, first: bytes = b"", keep_older: bool = False) -> None:
        self.path = path
        self._size = 0
        self.older: Path | None = None  # with `keep_older`, the name that an older file now has
        with _locked(path) as target, ExitStack() as held:
            if not _is_special(target):
                held.enter_context(file_locks.growing(target))
                self._begin(target, first, keep_older)
                self._size, first = len(first), b""
            self._file = held.enter_context(target.open("ab", buffering=0))
            self.append(first)
            self._held = held.pop_all()

    def _begin(self, target: Path, first: bytes, keep_older: bool) -> None:
        if keep_older:
            self.older = _write_keeping_older(target, first)
            return
        with _drafting(target) as file:
            file.write(first or b"\n")  # an empty file would fit even on a full disk
            _write_through(file)
            file.truncate(len(first))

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
            self._held.close()


def describe(error: OSError | UserError) -> str:
    """One line for a failed read or write, or a refusal."""
    if isinstance(error, UserError):
        return str(error)
    return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)


def _is_special(path: Path) -> bool:
    """Whether this is a pipe, a device or a folder. A rename must not replace any of those."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)  # one look, as another copy may be renaming it
    except (FileNotFoundError, NotADirectoryError):
        return False


def _draft_of(path: Path) -> Path:
    return path.with_name(path.name + DRAFT_SUFFIX)


@contextmanager
def _locked(path: Path) -> Iterator[Path]:
    """Hold the lock of the file that a path leads to, and give that file's own path."""
    with _naming_in_errors(path):
        if _is_special(path):
            yield path
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        target = Path(os.path.realpath(path))  # a config that links into dotfiles stays a link
        with file_locks.saving(target):
            file_locks.refuse_if_growing(target)
            yield target


@contextmanager
def _first_unused(paths: Iterable[Path]) -> Iterator[Path]:
    """Hold the lock of the first path that no file has, and that no other copy is about to use."""
    for path in (each for each in paths if not os.path.lexists(each)):
        with ExitStack() as held:
            with _naming_in_errors(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    held.enter_context(file_locks.saving(path, wait=False))
                except file_locks.FileBusyError:
                    continue
            if not os.path.lexists(path):  # another copy may have finished with it just now
                yield path
                return


@contextmanager
def _drafting(target: Path, private: bool = False) -> Iterator[BinaryIO]:
    """Write a draft and put it in the file's place. The caller holds the file's lock."""
    if _is_special(target):
        with target.open("wb") as device:
            yield device
        return
    mode, exists = ANYBODY, target.exists()
    if exists:
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        mode = stat.S_IMODE(target.stat().st_mode)
    if private:
        mode = OWNER_ONLY
    draft = _draft_of(target)
    draft.unlink(missing_ok=True)  # the lock is ours, so whoever left a draft was killed
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            if exists:
                with suppress(OSError):  # this disk may have no modes
                    draft.chmod(mode)  # the umask may have narrowed it
            yield file
            _write_through(file)
        draft.replace(target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def _write_keeping_older(target: Path, content: bytes) -> Path | None:
    older = None
    with _drafting(target) as file:
        file.write(content)
        if target.is_file():
            _write_through(file)  # a full disk must fail before the older one is moved
            with _first_unused(and_numbered(target)) as unused:
                older = target.rename(unused)
    return older


def _write_through(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


@contextmanager
def _naming_in_errors(path: Path) -> Iterator[None]:
    """Make an OSError name the user's file, and not its draft or no file at all."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
