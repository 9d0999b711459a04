"""A small picture of a whole map, for menus and X-ray: its tiles, with the walls outlined."""

import math

import pygame
from pygame import Surface

from engine.common.maps.level import TILE, Level
from engine.frontend.renderer.baking.baked_light import round_light
from engine.frontend.renderer.baking.map_layers import VOID, LayerPainter
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.pixels import Size, dimmed, opaque
from engine.frontend.renderer.shapes import polygon

MIN_TILE_PIXELS = 4
LIGHT_CELL = 16  # units
FLOOR_LIGHT = (205, 210, 225)
LAMP_STRENGTH = 0.6
WALL = (14, 18, 28)
WALL_ALPHA = 0.8
WALL_LINE = (168, 192, 226)
GLASS = (90, 200, 240)
GLASS_ALPHA = 0.45
GLASS_LINE = (150, 232, 255)
LINE_WIDTH = 4  # units


def map_picture(level: Level, size: Size) -> Surface:
    tile = max(MIN_TILE_PIXELS, math.ceil(size[0] / level.size.x * TILE))
    zoom = tile / TILE
    picture = opaque((math.ceil(level.size.x * zoom), math.ceil(level.size.y * zoom)), VOID)
    camera = PixelCamera(tile, zoom, 0, 0, *picture.size)
    layers = LayerPainter(level)
    layers.draw(picture, camera, {})
    light = pygame.transform.smoothscale(_lamplight(level), picture.size)
    picture.blit(light, (0, 0), None, pygame.BLEND_RGB_MULT)
    for solid in level.solids:
        fill = (GLASS, GLASS_ALPHA) if solid.glass else (WALL, WALL_ALPHA)
        polygon(picture, [camera.project(point) for point in solid.points], *fill)
    layers.draw_halos(picture, camera, {})
    width = max(1, round(LINE_WIDTH * zoom))
    for edges, colour in ((level.glass_edges, GLASS_LINE), (level.wall_edges, WALL_LINE)):
        for x1, y1, x2, y2 in (edges * zoom).round().tolist():
            pygame.draw.aaline(picture, colour, (x1, y1), (x2, y2), width)
    return pygame.transform.smoothscale(picture, size)


def _lamplight(level: Level) -> Surface:
    """The lamps' light, without shadows: they would be slow, and hardly seen at this size."""
    width, height = level.size / LIGHT_CELL
    light = opaque((math.ceil(width), math.ceil(height)), FLOOR_LIGHT)
    for lamp in level.lamps:
        radius = max(1, round(min(lamp.radius / LIGHT_CELL, max(light.size))))
        x, y = lamp.origin / LIGHT_CELL
        disc = round_light(radius, dimmed(lamp.colour, LAMP_STRENGTH))
        light.blit(disc, (x - radius, y - radius), None, pygame.BLEND_RGB_ADD)
    return light
