"""Each seat loads its own copy of a map, but what is baked for it should be baked once."""

import zlib
from collections.abc import Hashable
from pathlib import Path
from weakref import WeakKeyDictionary, WeakValueDictionary

from engine.common.maps.level import Level


class Originals:
    def __init__(self) -> None:
        self._looks: WeakKeyDictionary[Level, int] = WeakKeyDictionary()
        self._levels: WeakValueDictionary[int, Level] = WeakValueDictionary()

    def of(self, level: Level) -> Level:
        """The first level still in use that looks the same as this one."""
        if level not in self._looks:
            self._looks[level] = hash(_look(level))
        return self._levels.setdefault(self._looks[level], level)


def _look(level: Level) -> Hashable:
    layers = tuple(
        (zlib.crc32(layer.tiles.tobytes()), layer.offset, layer.opacity) for layer in level.layers
    )
    images = frozenset(map(_contents, {art.image for art in level.art.values()}))
    art = frozenset(level.art.items())
    return level.size, level.solids, level.lamps, level.ambient, layers, art, images


def _contents(image: Path) -> int:
    try:
        return zlib.crc32(image.read_bytes())
    except OSError:
        return 0  # reported when its tiles are drawn
