"""Flattens a map's tree of layers and groups into a list, and collects what the layers hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import ArrayLike

from engine.common.geometry import ZERO, Vec
from engine.common.maps.elements import colour_and_alpha, errors_in, number, properties_of
from engine.common.maps.level import (
    TILE_NUMBER,
    Colour,
    Lamp,
    MapError,
    MapObject,
    Picture,
    PictureLayer,
    Solid,
    TileFrame,
)
from engine.common.maps.shapes import MapScale

MAX_PLACES = 2_000_000  # tiles and other pictures, in all visible layers together


@dataclass(frozen=True)
class LayerStyle:
    """A layer's settings, combined with those of the groups that it is in."""

    offset: Vec = ZERO
    tint: Colour = (255, 255, 255)
    opacity: float = 1.0
    visible: bool = True
    kind: str = ""  # the class of whatever in the layer has none of its own

    def within(self, node: Element, scale: MapScale) -> "LayerStyle":
        """The style of a layer or group that is inside this one."""
        # Before Tiled 1.9 a layer has no class, so a property of that name stands in.
        kind = node.get("class") or properties_of(node).get("class", "")
        tint, alpha = colour_and_alpha(node.attrib, "tintcolor")
        red, green, blue = (round(a * b / 255) for a, b in zip(self.tint, tint, strict=True))
        return LayerStyle(
            self.offset + scale.read(node.attrib, "offsetx", "offsety"),
            (red, green, blue),
            self.opacity * opacity_of(node) * alpha,
            self.visible and node.get("visible") != "0",
            kind.strip().lower() or self.kind,
        )

    def picture(
        self, frames: tuple[TileFrame, ...], size: Vec, gid: int = 0, glow: Colour | None = None
    ) -> Picture:
        return Picture(frames, size, gid & ~TILE_NUMBER, 0, self.tint, self.opacity, glow)


def opacity_of(node: Element) -> float:
    return number(node.attrib, "opacity", 1, low=0, high=1)


def flatten(
    parent: Element, around: LayerStyle, scale: MapScale
) -> Iterator[tuple[Element, LayerStyle]]:
    """The tile, object and image layers, lowest first."""
    for node in parent:
        if node.tag in ("group", "layer", "objectgroup", "imagelayer"):
            with errors_in(describe(node)):
                style = around.within(node, scale)
            yield from flatten(node, style, scale) if node.tag == "group" else [(node, style)]


def describe(layer: Element) -> str:
    return f'layer "{layer.get("name", "")}"'


@dataclass
class MapContents:
    """What has been found in a map's layers so far."""

    solids: list[Solid] = field(default_factory=list)
    lamps: list[Lamp] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)
    layers: list[PictureLayer] = field(default_factory=list)

    def check_room(self, places: int) -> None:
        if places + sum(len(layer.which) for layer in self.layers) > MAX_PLACES:
            raise MapError(f"takes the map past {MAX_PLACES:,} tiles and pictures")

    def show(self, pictures: Sequence[Picture], which: ArrayLike, boxes: ArrayLike) -> None:
        """Add a layer of pictures. Those with no frames are left out."""
        which, boxes = np.asarray(which, np.intp), np.asarray(boxes, float).reshape(-1, 4)
        drawn = np.array([bool(each.frames) for each in pictures], bool)[which]
        self.check_room(len(which))
        if drawn.any():
            self.layers.append(PictureLayer(tuple(pictures), which[drawn], boxes[drawn]))
