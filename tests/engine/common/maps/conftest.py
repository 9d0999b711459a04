import shutil
from pathlib import Path

import pytest

from engine.common.maps.tiled import load_level

MAPS = Path(__file__).parents[4] / "maps"


class Workshop:
    """A folder with the shipped tileset in it, where a test writes a small map."""

    def __init__(self, folder):
        self.folder = folder
        for name in ("arena.tsx", "arena.svg"):
            shutil.copy(MAPS / name, folder)

    def write(self, body="", tileset='<tileset firstgid="1" source="arena.tsx"/>', **header):
        usual = {"orientation": "orthogonal", "tilewidth": 32, "tileheight": 32}
        header = usual | {"width": 8, "height": 8} | header
        attributes = " ".join(f'{name}="{value}"' for name, value in header.items())
        path = self.folder / "test.tmx"
        path.write_text(f"<map {attributes}>\n{tileset}\n{body}\n</map>\n", encoding="utf-8")
        return path

    def load(self, body="", **header):
        return load_level(self.write(body, **header))

    def objects(self, objects):
        return self.load(f"<objectgroup>{objects}</objectgroup>")

    @staticmethod
    def layer(cells, attributes="", side=8):
        """`cells` maps (column, row) to a tile."""
        data = ",".join(str(cells.get((x, y), 0)) for y in range(side) for x in range(side))
        return (
            f'<layer name="tiles" width="{side}" height="{side}" {attributes}>'
            f'<data encoding="csv">{data}</data></layer>'
        )


@pytest.fixture
def workshop(tmp_path):
    return Workshop(tmp_path)
