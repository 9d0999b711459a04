"""Bloom: the brightest parts of a view are blurred, and added back to it."""

import math

import moderngl
from pygame import Rect

from engine.frontend.renderer.gl.context import QuadShader, TextureUnit, render_target

CELL = 4  # units to a pixel of the blurred picture, so that bloom is alike at any resolution
SIDE = 512  # the most of those pixels, each way


class Bloom:
    """Has two small textures, and blurs from one into the other."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._extract = QuadShader(context, "cover bloom_extract")
        self._blur = QuadShader(context, "cover bloom_blur")
        self._textures = [context.texture((SIDE, SIDE), 4, dtype="f2") for _ in range(2)]
        self._targets = [render_target(texture) for texture in self._textures]

    def add(self, frame: moderngl.Framebuffer, view: Rect, zoom: float) -> None:
        """`frame` must have `view` as its viewport."""
        size = [min(math.ceil(side / max(1, zoom * CELL)), SIDE) for side in view.size]
        for target in self._targets:
            target.viewport = 0, 0, size[0], size[1]
        self._context.enable_only(moderngl.NOTHING)
        self._targets[0].use()
        self._extract.program["view"], self._extract.program["size"] = tuple(view), size
        self._extract.cover()

        self._blur.program["size"] = size
        self._targets[1].use()
        self._blur_from(0, (1, 0))
        self._context.enable_only(moderngl.BLEND)
        frame.use()
        self._blur_from(1, (0, 1))

    def _blur_from(self, source: int, direction: tuple[int, int]) -> None:
        self._textures[source].use(TextureUnit.BLOOM)
        self._blur.program["direction"] = direction
        self._blur.cover()
