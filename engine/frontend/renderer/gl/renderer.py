"""The GL renderer's entry point, which implements `Renderer`."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

import moderngl
import pygame
from pygame import Rect, Surface

from engine.api.canvas import Canvas
from engine.common.geometry import XY
from engine.frontend.renderer.canvas import ScaledCanvas
from engine.frontend.renderer.gl.context import QuadShader, TextureUnit, render_target
from engine.frontend.renderer.gl.quad_painter import DrawList, QuadCaches, QuadPainter, ShapeKind
from engine.frontend.renderer.interface import Resources
from engine.frontend.renderer.pixels import Size, opaque
from engine.frontend.window import Display

# The atlas is emptied when it is this many times as tall as the frame, or as one of the least
# height. That is a slow frame, so there is room for all that a match shows.
ATLAS_HEIGHTS, LEAST_HEIGHT = 3, 2400
POINTS_WIDTH = 256  # of the texture that holds the points of lines and polygons


class GlRenderer:
    """Draws on the GPU, into a texture whose first row is the top of the frame."""

    name = "gl"

    def __init__(self, resources: Resources, display: Display, context: moderngl.Context) -> None:
        """Compiles every shader, so a driver that cannot run them fails here and not in play."""
        self.display = display
        self._resources = resources
        self._context = context
        self._caches = QuadCaches(context, resources)
        kinds = {kind.name: kind.value for kind in ShapeKind}
        self._shader = QuadShader(context, "atlas canvas", **kinds)
        self._points = self._points_texture(1)
        self._presenter = QuadShader(context, "cover present")
        self._target = self._new_target(display.size)

    @contextmanager
    def frame(self, brightness: float = 1) -> Iterator[Canvas]:
        if (size := self.display.size) != self._target.size:
            self._target = self._new_target(size)
        if self._caches.atlas.height > ATLAS_HEIGHTS * max(size[1], LEAST_HEIGHT):
            self._caches.empty_atlas()
        self._context.gc()
        draws = DrawList(brightness)
        yield self._canvas(draws, size)
        self._play(draws)

    def canvas(self) -> Canvas:
        return self._canvas(DrawList(), self.display.size)

    def forget_kept(self) -> None:
        self._caches.kept.forget()

    def show(self) -> None:
        if self.display.window:
            screen = self._context.screen
            screen.viewport = 0, 0, *self._target.size
            screen.use()
            self._context.enable_only(moderngl.NOTHING)
            self._presenter.cover()
            self.display.window.flip()

    def read_pixels(self) -> Surface:
        picture = opaque(self._target.size)
        pixels = self._target.read(components=4)
        picture.blit(pygame.image.frombuffer(pixels, picture.size, "RGBX"))
        return picture

    def close(self) -> None:
        self._context.release()
        self.display.close()

    def _canvas(self, draws: DrawList, size: Size) -> Canvas:
        whole = Rect((0, 0), size)
        return ScaledCanvas(self._resources, QuadPainter(self._caches, draws, whole), whole, whole)

    def _play(self, draws: DrawList) -> None:
        """Send a frame's list to the GPU, in a few draws."""
        if draws.points:
            self._upload_points(draws.points)
        self._target.use()
        self._context.enable_only(moderngl.BLEND)
        for clip, entry in draws.entries:
            if not clip:
                continue
            self._target.viewport = clip.x, clip.y, clip.width, clip.height
            if isinstance(entry, list):
                self._shader.program["clip_size"] = clip.size
                self._shader.draw(b"".join(entry))
            else:
                entry(self._target)

    def _upload_points(self, points: list[XY]) -> None:
        rows = len(points) // POINTS_WIDTH + 1
        if rows > self._points.height:
            self._points = self._points_texture(2 * rows)
        data = array("f", chain.from_iterable(points)).tobytes()
        self._points.write(data.ljust(8 * POINTS_WIDTH * rows), (0, 0, POINTS_WIDTH, rows))

    def _points_texture(self, rows: int) -> moderngl.Texture:
        texture = self._context.texture((POINTS_WIDTH, rows), 2, dtype="f4")
        texture.use(TextureUnit.POINTS)
        return texture

    def _new_target(self, size: Size) -> moderngl.Framebuffer:
        texture = self._context.texture(size, 4)
        texture.use(TextureUnit.FRAME)
        return render_target(texture)
