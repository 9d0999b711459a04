"""A frame's drawing, which is listed first, and then sent to the GPU in a few draws."""

from array import array
from enum import IntEnum
from itertools import chain

import moderngl
from pygame import Rect

from engine.common.geometry import XY
from engine.frontend.renderer.gl.arena import DrawStep
from engine.frontend.renderer.gl.context import QuadShader, TextureUnit

POINTS_WIDTH = 256  # of the texture that holds the points of lines and polygons


class ShapeKind(IntEnum):
    """What a quad of the HUD or a menu is, and its details. The shader gets these as constants."""

    PICTURE = 0  # a region of the atlas
    PANEL = 1  # the radius of its corners, and the width of its rim or 0
    GRADIENT = 2  # the two alphas, and whether it is vertical
    LINE = 3  # its first point, the number of points, and half its width
    POLYGON = 4  # its first point, and the number of points


class DrawList:
    """Scenes and runs of quads, in order. Quads that follow each other in one clip are one run."""

    def __init__(self, brightness: float) -> None:
        self.brightness = brightness
        self.entries: list[tuple[Rect, DrawStep | list[bytes]]] = []
        self.points: list[XY] = []
        self._run: list[bytes] = []
        self._run_clip: Rect | None = None

    def add_rows(self, clip: Rect, rows: bytes) -> None:
        if clip is not self._run_clip:
            self._run, self._run_clip = [], clip
            self.entries.append((clip, self._run))
        self._run.append(rows)

    def add_step(self, clip: Rect, step: DrawStep) -> None:
        self.entries.append((clip, step))
        self._run_clip = None

    def add_points(self, points: list[XY]) -> int:
        """Returns the index of the first."""
        self.points += points
        return len(self.points) - len(points)


class DrawListPlayer:
    """Sends draw lists to the GPU."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        kinds = {kind.name: kind.value for kind in ShapeKind}
        self._shader = QuadShader(context, "atlas canvas", **kinds)
        self._points = self._points_texture(1)

    def play(self, draws: DrawList, frame: moderngl.Framebuffer) -> None:
        if draws.points:
            self._upload(draws.points)
        frame.use()
        self._context.enable_only(moderngl.BLEND)
        for clip, entry in draws.entries:
            if not clip:
                continue
            frame.viewport = clip.x, clip.y, clip.width, clip.height
            if isinstance(entry, list):
                self._shader.program["clip_size"] = clip.size
                self._shader.draw(b"".join(entry))
            else:
                entry(frame)

    def _upload(self, points: list[XY]) -> None:
        rows = len(points) // POINTS_WIDTH + 1
        if rows > self._points.height:
            self._points = self._points_texture(2 * rows)
        data = array("f", chain.from_iterable(points)).tobytes()
        self._points.write(data.ljust(8 * POINTS_WIDTH * rows), (0, 0, POINTS_WIDTH, rows))

    def _points_texture(self, rows: int) -> moderngl.Texture:
        texture = self._context.texture((POINTS_WIDTH, rows), 2, dtype="f4")
        texture.use(TextureUnit.POINTS)
        return texture
