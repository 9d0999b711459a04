"""A World is a loaded map with its collision and its PVS. The library finds and loads them."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from engine.common.collision import Collision
from engine.common.files import Files
from engine.common.maps.level import Level, MapError
from engine.common.maps.package import MapPackage
from engine.common.visibility import Visibility

LISTED_SUFFIXES = (".tmx", ".tmj")
SUFFIXES = (*LISTED_SUFFIXES, ".json")  # not every .json is a map, so one must be named by its path
MAX_LOADED = 24  # maps: more than are shipped, since a menu that lists them reads them all

Stamp = list[tuple[int, int]]  # when each of a map's files was last changed, and its size


class World:
    """A Level with its collision and its PVS. Each is built when it is first used."""

    level: Level  # the map, as it was drawn

    def __init__(self, level: Level) -> None:
        self.level = level

    @cached_property
    def collision(self) -> Collision:
        return Collision(self.level)

    @cached_property
    def visibility(self) -> Visibility:
        return Visibility(self.level)


class MapLibrary:
    """The maps that can be played. The server has one library and the clients have another.

    `game_classes` are the classes of map object that the game and its mods know.
    """

    def __init__(self, files: Files, game_classes: Collection[str] = ()) -> None:
        self._files = files
        self._game_classes = game_classes
        self._loaded: dict[Path, tuple[World, Stamp]] = {}  # the most recently used is last
        # The clients' last map is kept, for it may have no file, or the file may be saved again.
        self.in_play: World | None = None
        self._unpacked: World | None = None

    def use_classes(self, game_classes: Collection[str]) -> None:
        """The mods have changed. What was read with the old classes is read again when wanted."""
        self._game_classes = game_classes
        self._loaded.clear()
        self._unpacked = None

    def names(self) -> list[str]:
        return sorted(path.stem for path in self._paths().values())

    def lists(self, path: Path) -> bool:
        """Whether this is the file that its name alone would find."""
        return self._paths().get(path.stem.lower()) == path

    def find(self, name: str, anywhere: bool = False) -> Path:
        """The file of the map with this name. With `anywhere`, the name may also be a path."""
        if anywhere and Path(name).suffix.lower() in SUFFIXES:
            home = self._files.home
            for folder in (Path(), home, home / "maps", *reversed(self._files.assets)):
                if (folder / name).is_file():
                    return (folder / name).resolve()
        paths = self._paths()
        for key in (name.lower(), *(name.lower().removesuffix(each) for each in SUFFIXES)):
            if key in paths:
                return paths[key]
        raise MapError(f'there is no map "{name[:200]}"; there are {", ".join(self.names())}')

    def load(self, path: Path) -> World:
        """Read a map. If none of its files has changed since the last time, give the same World."""
        world, stamp = self._loaded.pop(path, (None, []))
        if not world or stamp != _stamp(world):
            world = self._read(path)
        self._loaded[path] = world, _stamp(world)
        if len(self._loaded) > MAX_LOADED:
            del self._loaded[next(iter(self._loaded))]
        return world

    def matching(self, name: str, checksum: int, anywhere: bool = False) -> World | None:
        """The map that a server is playing, or None if it has to be downloaded.

        That is our file of that name if it plays the same, or else the map that is in play.
        """
        with suppress(MapError):
            world = self.load(self.find(name, anywhere))
            if world.level.checksum == checksum:
                self.in_play = world
                return world
        return self.in_play if self.is_in_play(name, checksum) else None

    def is_in_play(self, name: str, checksum: int) -> bool:
        level = self.in_play.level if self.in_play else None
        return bool(level and level.checksum == checksum and name in (level.name, str(level.path)))

    def unpack(self, package: MapPackage) -> World:
        """Read a map from a package. If it equals the last package, give the same World."""
        if not (self._unpacked and self._unpacked.level.package == package):
            self._unpacked = self._read(package)
        return self._unpacked

    def _paths(self) -> dict[str, Path]:
        """Each map's file, by its name in lower case. The user's own come last, so they win."""
        folders = (*self._files.maps, self._files.home / "maps")
        found = (path for folder in folders for path in folder.glob("*"))
        return {path.stem.lower(): path for path in found if path.suffix.lower() in LISTED_SUFFIXES}

    def _read(self, origin: Path | MapPackage) -> World:
        from engine.common.maps.tiled import load_level  # slow to import, and the menu comes first

        return World(load_level(origin, self._game_classes))


def _stamp(world: World) -> Stamp:
    stamp = []
    for path in world.level.files:
        with suppress(OSError):  # a missing file is left out, so the stamp changes when it comes
            stat = path.stat()
            stamp.append((stat.st_mtime_ns, stat.st_size))
    return stamp
