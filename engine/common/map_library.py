"""Finding maps by name, and keeping the last few that were loaded."""

from collections.abc import Sequence
from pathlib import Path

from engine.common.files import Files
from engine.common.maps.level import MapError
from engine.common.world import World

SUFFIXES = (".tmx", ".tmj", ".json")
KEPT = 8  # maps


def _paths(files: Files) -> dict[str, Path]:
    """Each map by its name in lower case. The user's own come last, and win."""
    found = (path for folder in (*files.maps, files.home / "maps") for path in folder.glob("*"))
    return {path.stem.lower(): path for path in found if path.suffix.lower() in SUFFIXES[:2]}


def map_names(files: Files) -> list[str]:
    return sorted(path.stem for path in _paths(files).values())


def read_world(path: Path, only: Sequence[Path] = ()) -> World:
    from engine.common.maps.tiled import load_level  # slow to import, and the menu comes first

    return World(load_level(path, only))


def _stamp(world: World) -> list[tuple[int, int]]:
    stats = (path.stat() for path in world.level.files if path.exists())
    return [(stat.st_mtime_ns, stat.st_size) for stat in stats]


class MapLibrary:
    """The server has one and the clients another, for they share no objects."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._loaded: dict[Path, tuple[World, list[tuple[int, int]]]] = {}

    def names(self) -> list[str]:
        return map_names(self._files)

    def find(self, name: str, anywhere: bool = False) -> Path:
        """A map by its name or, if the caller is trusted with that, by its path."""
        if anywhere and Path(name).suffix.lower() in SUFFIXES:
            for folder in (Path(), self._files.home, self._files.home / "maps"):
                if (folder / name).is_file():
                    return (folder / name).resolve()
        paths = _paths(self._files)
        for key in (name.lower(), *(name.lower().removesuffix(each) for each in SUFFIXES)):
            if key in paths:
                return paths[key]
        raise MapError(f'there is no map "{name[:200]}"; there are {", ".join(self.names())}')

    def load(self, path: Path) -> World:
        """Read a map, unless none of its files has changed since the last time."""
        world, stamp = self._loaded.pop(path, (None, []))
        if not world or stamp != _stamp(world):
            world = read_world(path)
        self._loaded[path] = world, _stamp(world)
        if len(self._loaded) > KEPT:
            del self._loaded[next(iter(self._loaded))]
        return world
