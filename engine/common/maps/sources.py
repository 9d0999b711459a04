"""Where a map's files come from: the disk, or a package."""

import os
from itertools import takewhile
from pathlib import Path
from typing import Protocol

from engine.common.maps.level import MapError
from engine.common.maps.package import MapPackage


class MapSource(Protocol):
    path: Path  # of the map itself

    def locate(self, folder: Path, name: str) -> Path:
        """The file that is meant by `name`, when a file in `folder` names it."""

    def read(self, path: Path) -> bytes: ...

    def package(self, used: dict[Path, bytes]) -> MapPackage:
        """The package that will give the same map elsewhere. `used` is what it was made from."""


class DiskSource:
    def __init__(self, path: Path) -> None:
        self.path = path
        # A link may not have its target's name. It is packed under the name that the map uses.
        self._targets = {path.parent.resolve() / path.name: path}

    def locate(self, folder: Path, name: str) -> Path:
        named = folder / name.replace("\\", "/")
        target = named.resolve()
        self._targets.setdefault(target.parent / named.name, target)
        return target

    def read(self, path: Path) -> bytes:
        if not path.is_file():
            raise MapError(f"is missing; it should be at {path}")
        try:
            return path.read_bytes()
        except OSError as error:
            raise MapError(f"cannot be opened ({error.strerror})") from error

    def package(self, used: dict[Path, bytes]) -> MapPackage:
        files = {named: used[target] for named, target in self._targets.items() if target in used}
        return MapPackage.of(next(iter(files)), files)


class PackageSource:
    """Its paths are only labels. It never touches the disk, whatever the map asks for."""

    def __init__(self, package: MapPackage) -> None:
        self._package, self.path = package, _join(Path(), package.map)
        self._files = {_join(Path(), name): data for name, data in package.files.items()}

    def locate(self, folder: Path, name: str) -> Path:
        """A map may name a file by its full path. That is the one whose name ends most like it."""
        path = _join(folder, name)

        def likeness(other: Path) -> int:
            pairs = zip(path.parts[::-1], other.parts[::-1], strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        if path in self._files:
            return path
        return best if likeness(best := max(self._files, key=likeness)) else path

    def read(self, path: Path) -> bytes:
        if path not in self._files:
            raise MapError("was not packed with the map")
        return self._files[path]

    def package(self, used: dict[Path, bytes]) -> MapPackage:
        return self._package


def _join(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name.replace("\\", "/")))
