"""Draws a Scene: lights the view, and then draws all that is in it with one instanced call."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import moderngl
from pygame import Rect

from engine.api.scene import Image, Scene
from engine.common.maps.level import TILE, Level
from engine.frontend.renderer.baking.baked_map import CACHED_LEVELS, CACHED_ZOOMS, BakedMap
from engine.frontend.renderer.cache import Cache
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.gl import floor
from engine.frontend.renderer.gl.arena_quads import CLOCK_PERIOD, ArenaKind, ArenaQuads
from engine.frontend.renderer.gl.atlas import Atlas
from engine.frontend.renderer.gl.context import QuadShader, TextureUnit, render_target
from engine.frontend.renderer.gl.lighting import (
    ULTRA,
    VIEW_CONSTANTS,
    LightPasses,
    MapLight,
    edge_rows,
    plan_light,
)
from engine.frontend.renderer.interface import Resources
from engine.frontend.renderer.look import BEAM_LAYERS

MAP_SHARE = 0.8  # of the work of preparing; the rest is sprites
BLOOM_CELL = 4  # units to a pixel of the blurred picture, so it is alike at any resolution
BLOOM_SIZE = (512, 512)  # the most of those pixels

DrawStep = Callable[[moderngl.Framebuffer], None]  # draws on the frame, within its viewport


class ArenaPainter:
    """Draws the scenes of every view, and keeps the maps that they show on the GPU."""

    def __init__(self, context: moderngl.Context, atlas: Atlas, resources: Resources) -> None:
        self._context = context
        self._maps = resources.maps
        self._sprites = resources.sprites
        self.quads = ArenaQuads(atlas, resources.sprites)
        kinds = {kind.name: kind.value for kind in ArenaKind}
        constants = {"BEAM_LAYERS": BEAM_LAYERS, "CLOCK_PERIOD": float(CLOCK_PERIOD)}
        self._shader = QuadShader(
            context, "view atlas arena", **constants, **kinds, **VIEW_CONSTANTS
        )
        self._glints = QuadShader(context, "view shadows glints", **VIEW_CONSTANTS)
        self._light = LightPasses(context)
        self._bloom = Bloom(context)
        self._map_lights = Cache(partial(MapLight, context), CACHED_LEVELS)
        self._floors = Cache(partial(floor.Floor, context), floor.BUDGET, lambda each: each.bytes)
        self._preparations = Cache(self._preparation, 2 * CACHED_ZOOMS)
        self._started_maps = Cache(self._start_map, CACHED_LEVELS)

    def prepare(self, level: Level, tile: int) -> float:
        return next(self._preparations[self._started_maps[self._maps.baked(level)], tile], 1.0)

    def plan(self, clip: Rect, box: Rect, scene: Scene, brightness: float) -> DrawStep:
        """Decide all that a scene will draw. It fills `box`, which is given from `clip`."""
        baked = self._started_maps[self._maps.baked(scene.level)]
        tile, zoom, left, top, _, _ = PixelCamera.looking_at(scene.centre, scene.span, box.size)
        camera = PixelCamera(tile, zoom, left - box.x, top - box.y, *clip.size)
        light = plan_light(self._map_lights[baked], camera, scene, brightness)
        chunks, ultra = self._floors[baked, tile], scene.quality >= ULTRA
        quads = b"".join([chunks.quads(camera, scene.time), *self.quads.of(scene, zoom)])
        glass = light.map.glass_edges + edge_rows(scene.glass) if ultra else b""
        clock = scene.time % CLOCK_PERIOD

        def draw(frame: moderngl.Framebuffer) -> None:
            self._light.run(light)
            frame.use()
            self._context.enable_only(moderngl.BLEND)
            chunks.texture.use(TextureUnit.CHUNKS)
            self._shader.program["clock"] = clock
            self._shader.draw(quads)
            if ultra:
                self._glints.draw(glass)
                self._bloom.add(frame, clip, zoom)

        return draw

    def _start_map(self, baked: BakedMap) -> BakedMap:
        """Drops the last map's chunks first, so that this one's can have their memory."""
        self._floors.forget()
        self._preparations.forget()
        return baked

    def _preparation(self, baked: BakedMap, tile: int) -> Iterator[float]:
        """The map, and then the sprites: at 4K, an explosion's would hold up a frame."""
        images, floors = len(self._sprites.sizes), self._floors
        for done in baked.preparation(tile, lambda it: floors[baked, tile].store(it), floor.BUDGET):
            yield done * MAP_SHARE
        for image in range(images):
            self.quads.upload(Image(image), tile / TILE)
            yield MAP_SHARE + (1 - MAP_SHARE) * image / images


class Bloom:
    """Blurs the brightest parts of a view, through two small textures, and adds them back to it."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self._extract = QuadShader(context, "cover bloom_extract")
        self._blur = QuadShader(context, "cover bloom_blur")
        self._textures = [context.texture(BLOOM_SIZE, 4, dtype="f2") for _ in range(2)]
        self._targets = [render_target(texture) for texture in self._textures]

    def add(self, frame: moderngl.Framebuffer, view: Rect, zoom: float) -> None:
        """`frame` must have `view` as its viewport."""
        needed = (math.ceil(side / max(1, zoom * BLOOM_CELL)) for side in view.size)
        size = list(map(min, needed, BLOOM_SIZE))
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
