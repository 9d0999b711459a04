"""Draws a map's layers as Tiled does: its tiles, tile objects and image layers."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pygame
from pygame import Rect, Surface

from engine.common.maps.level import Level, Picture
from engine.common.spatial import BoxIndex
from engine.frontend.renderer.baking.map_images import PictureMaker
from engine.frontend.renderer.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.pixels import Size, from_array, on_black, opaque

VOID = (9, 12, 19)  # where the layers have nothing
MAX_CACHED_AREA = 512 * 512  # pixels; of a larger picture, only the part in view is made
PICTURE_BUDGET = 8 * MEGABYTE

HALO_REACH = 16  # units beyond a glowing picture
HALO_SPACING = 2  # units to a pixel, while a halo is blurred
HALO_BLUR = 4  # of those pixels
HALO_THRESHOLD = 0.5  # the brightness above which a part of a glowing picture shines

Timing = tuple[int, ...]  # the milliseconds of each frame of an animation
FrameNumbers = Mapping[Timing, int]  # the frame that each animation shows; the first by default


def frame_number(timing: Timing, seconds: float) -> int:
    """Animations loop, but stop at a frame that has no duration."""
    left = max(0, seconds * 1000)
    left = left if 0 in timing else left % sum(timing)
    for number, milliseconds in enumerate(timing):
        if (left := left - milliseconds) < 0 or not milliseconds:
            return number
    return 0


class LayerPainter:
    """Draws any part of one map's layers, at any zoom."""

    def __init__(self, level: Level) -> None:
        self._level, self._maker = level, PictureMaker(level.pixel_art)
        self._indices = [BoxIndex(each.boxes[:, :2], each.boxes[:, 2:]) for each in level.layers]
        self._surfaces = Cache(self._surface, PICTURE_BUDGET, surface_bytes)
        self._halos = Cache(self._halo, PICTURE_BUDGET, surface_bytes)
        pictures = (picture for layer in level.layers for picture in layer.pictures)
        self.all_timings = _timings(pictures)

    def timings(self, camera: PixelCamera) -> list[Timing]:
        """The timings of the animations that affect what a camera shows."""
        return _timings(picture for picture, _ in self._in_view(camera, HALO_REACH))

    def draw(self, target: Surface, camera: PixelCamera, frames: FrameNumbers) -> None:
        """Whatever hangs over the edge of the map is cut off."""
        width, height = self._level.size * camera.zoom
        target.set_clip((-camera.left, -camera.top, round(width), round(height)))
        for picture, box in self._in_view(camera):
            picture = _still(picture, frames)
            if box.width * box.height <= MAX_CACHED_AREA:
                target.blit(self._surfaces[picture, box.size, camera.zoom], box)
            elif part := box.clip(target.get_clip()):
                within = part.move(-box.x, -box.y)
                target.blit(self._maker.part(picture, box.size, camera.zoom, within), part)
        target.set_clip(None)

    def draw_halos(self, target: Surface, camera: PixelCamera, frames: FrameNumbers) -> None:
        """Let the bright parts of glowing pictures bleed over their surroundings."""
        reach = int(HALO_REACH * camera.zoom)
        for picture, box in self._in_view(camera, HALO_REACH):
            if picture.glow and box.width * box.height <= MAX_CACHED_AREA:
                halo = self._halos[_still(picture, frames), box.size, camera.zoom]
                target.blit(halo, (box.x - reach, box.y - reach), None, pygame.BLEND_RGB_ADD)

    def _in_view(self, camera: PixelCamera, margin: float = 0) -> Iterator[tuple[Picture, Rect]]:
        """Each picture with its box in pixels. Each side is rounded alone, so there are no gaps."""
        for layer, index in zip(self._level.layers, self._indices, strict=True):
            places = index.touching(camera.bounds(margin))
            boxes = np.floor(layer.boxes[places] * camera.zoom + 0.5).astype(int)
            boxes[:, 2:] -= boxes[:, :2]
            boxes[:, :2] -= camera.left, camera.top
            for which, box in zip(layer.which[places].tolist(), boxes.tolist(), strict=True):
                if box[2] and box[3]:
                    yield layer.pictures[which], Rect(box)

    def _surface(self, key: tuple[Picture, Size, float]) -> Surface:
        return self._maker.whole(*key)

    def _halo(self, key: tuple[Picture, Size, float]) -> Surface:
        picture, size, zoom = key
        width, height = (max(1, round(side / zoom / HALO_SPACING)) for side in size)
        small = pygame.transform.smoothscale(on_black(self._surfaces[key]), (width, height))
        brightness = pygame.surfarray.array3d(small).astype(np.float32).max(2, keepdims=True) / 255
        shining = ((brightness - HALO_THRESHOLD) / (1 - HALO_THRESHOLD)).clip(0, 1)
        rim = HALO_REACH // HALO_SPACING
        halo = opaque((width + 2 * rim, height + 2 * rim))
        halo.blit(from_array(shining * np.array(picture.glow, np.float32)), (rim, rim))
        halo = pygame.transform.gaussian_blur(halo, HALO_BLUR)
        wider = round(2 * HALO_REACH * zoom)
        return pygame.transform.smoothscale(halo, (size[0] + wider, size[1] + wider))


def _still(picture: Picture, frames: FrameNumbers) -> Picture:
    """The picture with only the frame that it shows now."""
    if len(picture.frames) == 1:
        return picture
    return picture._replace(frames=(picture.frames[frames.get(_timing(picture), 0)],))


def _timings(pictures: Iterable[Picture]) -> list[Timing]:
    return sorted({_timing(each) for each in pictures if len(each.frames) > 1})


def _timing(picture: Picture) -> Timing:
    return tuple(frame.milliseconds for frame in picture.frames)
