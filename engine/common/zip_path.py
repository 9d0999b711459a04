"""A path that may lead into a zip, so that a zipped mod is read in place by the usual calls."""

import fnmatch
import io
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self

from engine.common.errors import UserError

SUFFIX = ".zip"
MAX_SIZE = 64 * 1024 * 1024  # bytes, both packed and unpacked
MAX_FILES = 4000
_LITTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")  # file managers add these

if TYPE_CHECKING:
    _Concrete = Path
else:
    _Concrete = type(Path())  # before Python 3.12, Path itself cannot be subclassed


def open_zip(path: Path) -> "ZipPath":
    """The zip as a folder or, if it holds only one folder, that. A bad zip raises UserError."""
    try:
        if path.stat().st_size > MAX_SIZE:
            raise UserError(f"it is larger than {MAX_SIZE >> 20} MiB")
        with zipfile.ZipFile(path) as archive:
            files = archive.infolist()
            if len(files) > MAX_FILES:
                raise UserError(f"it has more than {MAX_FILES:,} files")
            if sum(each.file_size for each in files) > MAX_SIZE:
                raise UserError(f"it holds more than {MAX_SIZE >> 20} MiB")
            if damaged := archive.testzip():
                raise UserError(f"{damaged} is damaged in it")
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError) as error:
        raise UserError(f"it is damaged, or is no zip ({error})") from error
    except (RuntimeError, OSError) as error:  # a password, or an unusual compression
        raise UserError(f"it cannot be read ({error})") from error
    root = ZipPath(path)
    inside = list(root.iterdir())
    return inside[0] if len(inside) == 1 and inside[0].is_dir() else root


class ZipPath(_Concrete):
    """As in `mods/hook.zip/sprites/rope.svg`. It only reads, and keeps no file open."""

    def is_file(self, **_: Any) -> bool:
        archive, name = self._split()
        return name in _contents(archive) if archive else Path(self).is_file()

    def is_dir(self, **_: Any) -> bool:
        return any(self.iterdir()) if self._split()[0] else Path(self).is_dir()

    def exists(self, **_: Any) -> bool:
        return self.is_file() or self.is_dir()

    def iterdir(self) -> Iterator[Self]:  # type: ignore[override]
        archive, name = self._split()
        prefix = name and f"{name}/"
        files = _contents(archive) if archive else ()
        names = {it.removeprefix(prefix).partition("/")[0] for it in files if it.startswith(prefix)}
        return (self / each for each in sorted(names))

    def glob(self, pattern: Any, **_: Any) -> Iterator[Self]:  # type: ignore[override]
        """The pattern is for one name, and not for a path."""
        return (each for each in self.iterdir() if fnmatch.fnmatchcase(each.name, pattern))

    def resolve(self, strict: bool = False) -> Self:
        return type(self)(os.path.normpath(self))

    def stat(self, **_: Any) -> os.stat_result:
        """The zip's, since nothing in it changes unless that does."""
        return os.stat(self._split()[0] or self)  # noqa: PTH116

    def read_bytes(self) -> bytes:
        archive, name = self._split()
        if not archive:
            return Path(self).read_bytes()
        try:
            with zipfile.ZipFile(archive) as opened:
                return opened.read(_contents(archive)[name])
        except (KeyError, zipfile.BadZipFile, zlib.error) as error:
            raise OSError(f"{self} is missing, or its zip has changed") from error

    def open(  # type: ignore[override]
        self, mode: str = "r", encoding: str | None = None, **_: Any
    ) -> IO[Any]:
        data = io.BytesIO(self.read_bytes())
        return data if "b" in mode else io.TextIOWrapper(data, encoding)

    def _split(self) -> tuple[Path | None, str]:
        """The zip that it leads into, if any, and its name in there."""
        plain = Path(self)
        for each in (plain, *plain.parents):
            if each.suffix.lower() == SUFFIX and each.is_file():
                return each, "/".join(plain.relative_to(each).parts)
        return None, ""


def _contents(archive: Path) -> Mapping[str, str]:
    """The name that each file is stored under, by its name with forward slashes."""
    stat = archive.stat()
    return _read_contents(archive, stat.st_mtime_ns, stat.st_size)


@lru_cache(maxsize=32)
def _read_contents(archive: Path, *stamp: int) -> Mapping[str, str]:
    try:
        with zipfile.ZipFile(archive) as opened:
            names = {each.replace("\\", "/"): each for each in opened.namelist()}
    except zipfile.BadZipFile:  # it is being written over
        return {}
    wanted = (each for each in names if set(each.split("/")).isdisjoint((*_LITTER, "", "..")))
    return {each: names[each] for each in wanted}
