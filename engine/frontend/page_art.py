"""The renderer's sprites, maps and fonts, as files for a web page. It implements `ArtSource`."""

import io
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import PIL.Image
import pygame
from pygame import Surface

from engine.api.canvas import Font, Sheet
from engine.api.scene import Image
from engine.common.geometry import Rect
from engine.common.maps.level import TILE, Colour, Level
from engine.common.work import Work, in_thread
from engine.frontend.renderer import look
from engine.frontend.renderer.baking.baked_light import NODE_SPACING
from engine.frontend.renderer.baking.shadow_map import INTO_WALL
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.fonts import own_typeface
from engine.frontend.renderer.interface import Resources
from engine.frontend.renderer.pixels import opaque
from engine.xray.export.page.art import MapPictures

MAX_SIDE = 4096  # pixels: a phone may not draw a larger picture
QUALITY = 70  # of the WebP


class PageArt:
    def __init__(self, resources: Resources, canvas: Callable[[], Sheet]) -> None:
        self._resources = resources
        self._canvas = canvas
        self.fonts = {font: Path(own_typeface(font).path) for font in Font}
        self.lighting = {
            "nodeSpacing": NODE_SPACING,
            "outOfSight": look.OUT_OF_SIGHT,
            "intoWall": INTO_WALL,
            "strength": look.LIGHT_STRENGTH,
            "graze": look.GRAZE,
            "beamLayers": look.BEAM_LAYERS,
        }

    @property
    def ruler(self) -> Sheet:
        return self._canvas()

    def size(self, image: Image) -> tuple[int, int]:
        return self._resources.sprites.sizes[image]

    def sprite(self, image: Image, paint: Colour) -> bytes:
        sprites = self._resources.sprites
        if svg := sprites.painted_svg(image, paint):
            return svg
        return _png(sprites.rasterise(image, paint, self.size(image)[0]), "RGBA")

    def map(self, level: Level, seen: list[Rect], tile: int) -> Work[MapPictures]:
        """What was not seen is left black, which takes next to no room."""
        left, top = min(it.x for it in seen), min(it.y for it in seen)
        right, bottom = max(it.right for it in seen), max(it.bottom for it in seen)
        area = Rect(left, top, right - left, bottom - top)
        tile = max(1, min(tile, math.floor(MAX_SIDE / max(area[2:]) * TILE)))
        x, y, width, height = (round(side / TILE * tile) for side in area)
        baked = self._resources.maps.baked(level)
        yield from (0 for _ in baked.preparation(tile, lambda _: None, 0))
        cells = [pygame.Rect([round(it / TILE * tile) for it in cell]) for cell in seen]
        picture = opaque((width, height))
        camera = PixelCamera(tile, tile / TILE, x, y, width, height)
        for chunk, chunk_x, chunk_y in baked.chunks_in_view(camera, 0):
            piece = baked.bake(chunk)
            place = piece.get_rect(topleft=(chunk_x, chunk_y))
            for part in filter(None, map(place.clip, cells)):
                picture.blit(piece, part.move(-x, -y), part.move(-chunk_x, -chunk_y))
            yield 0
        webp = yield from in_thread(partial(_webp, picture))
        floor, tops = _png(baked.light.floor, "RGB"), _png(baked.light.tops, "RGBA")
        return MapPictures(area, webp, floor, tops)


def _png(surface: Surface, mode: str) -> bytes:
    pixels = PIL.Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
    pixels.convert(mode).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _webp(surface: Surface) -> bytes:
    pixels = PIL.Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    pixels.save(file := io.BytesIO(), "WEBP", quality=QUALITY)
    return file.getvalue()
