"""Loading a map that was saved by Tiled, as .tmx or .tmj."""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import pytiled_parser as tiled
from numpy.typing import NDArray

from engine.common.geometry import Vec
from engine.common.maps.blame import blame
from engine.common.maps.layers import Setting, flatten, properties_of, tile_grid
from engine.common.maps.level import MAX_TILES, TILE, TILE_NUMBER, Level, MapError, TileLayer
from engine.common.maps.objects import Contents
from engine.common.maps.outline import outline
from engine.common.maps.properties import colour
from engine.common.maps.reader import Reader
from engine.common.maps.tile_walls import tile_walls
from engine.common.maps.tilesets import Tile, Tilesets

AMBIENT = (120, 126, 146)


def load_level(path: Path, only: Sequence[Path] = ()) -> Level:
    """Raises MapError, whose one line names the file, the place in it and the cause."""
    with blame(path.name):
        return _load(path, Reader(only))


def _load(path: Path, reader: Reader) -> Level:
    root = reader.tree(path, "map")
    columns, rows = _grid_size(root)
    reader.apply_templates(root, path.parent)
    tilesets = Tilesets(root, path.parent, reader)

    contents, layers, art = Contents(), [], {}
    for layer, setting in flatten(root, Setting()):
        if isinstance(layer, tiled.ObjectLayer):
            for shape in layer.tiled_objects:
                contents.add(shape, setting, tilesets)
        elif isinstance(layer, tiled.TileLayer):
            with blame(f'layer "{layer.name}"'):
                grid = tile_grid(layer, columns, rows)
                tiles = _tiles_in(grid, tilesets)
                contents.solids += tile_walls(grid, tiles, setting)
            if setting.visible:
                layers.append(TileLayer(grid, setting.offset, setting.opacity))
                art.update({gid & TILE_NUMBER: tile.art for gid, tile in tiles.items()})

    size = Vec(columns * TILE, rows * TILE)
    properties = properties_of(root)
    return Level(
        name=path.stem,
        path=path,
        files=tuple(dict.fromkeys(reader.files + tilesets.images())),
        checksum=_checksum(size, contents),
        title=properties.get("title", path.stem),
        size=size,
        solids=tuple(contents.solids),
        wall_edges=outline([solid.points for solid in contents.solids if not solid.glass], size),
        glass_edges=outline([solid.points for solid in contents.solids if solid.glass], size),
        objects=tuple(contents.objects),
        lamps=tuple(contents.lamps),
        ambient=colour(properties, "ambient") or AMBIENT,
        layers=tuple(layers),
        art=art,
    )


def _grid_size(root: Element) -> tuple[int, int]:
    """Checked before any layer is decoded, so that a huge map costs little."""
    header = root.attrib
    if header["orientation"] != "orthogonal":
        raise MapError(f"is {header['orientation']}; set its Orientation to Orthogonal")
    if header.get("infinite") == "1":
        raise MapError("is infinite; untick Infinite in Map Properties, and save it again")
    width, height = int(header["tilewidth"]), int(header["tileheight"])
    if (width, height) != (TILE, TILE):
        raise MapError(f"has tiles of {width}x{height} pixels; they must be {TILE}x{TILE}")
    columns, rows = int(header["width"]), int(header["height"])
    if not (1 <= columns <= MAX_TILES and 1 <= rows <= MAX_TILES):
        raise MapError(f"is {columns}x{rows} tiles; a side must be from 1 to {MAX_TILES}")
    return columns, rows


def _tiles_in(grid: NDArray[np.uint32], tilesets: Tilesets) -> dict[int, Tile]:
    gids = sorted(set(grid.ravel().tolist()))
    tiles = {gid: tilesets.tile(gid) for gid in gids if gid & TILE_NUMBER}
    for tile in tiles.values():
        if not tile.fits_grid:
            _, _, width, height = tile.art.source
            raise MapError(
                f"uses a tile of {width}x{height} pixels from {tile.art.image.name}; "
                f"it must be {TILE}x{TILE}"
            )
    return tiles


def _checksum(size: Vec, contents: Contents) -> int:
    solids = [(solid.points, solid.glass) for solid in contents.solids]
    objects = [
        (each.id, each.kind, each.name, each.origin, each.angle, each.size, dict(each.properties))
        for each in contents.objects
    ]
    return zlib.crc32(json.dumps([size, solids, objects], sort_keys=True).encode())
