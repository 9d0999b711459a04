"""Scenes of one grey room, split from top to bottom by a barrier, drawn a pixel to the unit."""

import gc
import weakref
from collections.abc import Callable
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame import Surface

from engine.api.scene import Beam, Light, Particles, Scene, Sprite, StillSprite
from engine.common.geometry import Rect, Vec
from engine.common.maps.level import (
    Lamp,
    Level,
    Solid,
)
from engine.common.maps.tiled import load_level
from tests.easel import Easel

SIZE = Vec(640, 384)
BARRIER = (Vec(320, 64), Vec(352, 64), Vec(352, 320), Vec(320, 320))
EYE, FRONT, BEHIND = Vec(260, 192), Vec(290, 192), Vec(380, 192)
WHITE = (255, 255, 255)
MAPS = sorted((Path(__file__).parents[4] / "maps").glob("*.tmx"))

Draw = Callable[[Scene], Surface]


@pytest.fixture
def walled(tmp_path: Path) -> Level:
    sheet = Surface((32, 32))
    sheet.fill((140, 140, 140))
    pygame.image.save(sheet, tmp_path / "grey.png")
    (tmp_path / "room.tmx").write_text(
        '<map orientation="orthogonal" width="20" height="12" tilewidth="32" tileheight="32">'
        '<properties><property name="ambient" value="#808080"/></properties>'
        '<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="grey.png"/></tileset>'
        f'<layer width="20" height="12"><data encoding="csv">{"1," * 239}1</data></layer>'
        '<objectgroup><object type="wall" x="320" y="64" width="32" height="256"/></objectgroup>'
        "</map>"
    )
    return load_level(tmp_path / "room.tmx")


@pytest.fixture
def glazed(walled: Level) -> Level:
    glass = (Solid(BARRIER, glass=True, has_picture=False),)
    return replace(walled, solids=glass, wall_edges=np.empty((0, 4)), glass_edges=walled.wall_edges)


@pytest.fixture
def draw(easel: Easel) -> Draw:
    return lambda scene: easel.scene(scene, SIZE)


def view(level: Level, eye: Vec | None = None) -> Scene:
    return Scene(level, SIZE / 2, SIZE, eye)


def red(surface: Surface, at: Vec) -> int:
    return surface.get_at((round(at.x), round(at.y))).r


def change(before: Surface, after: Surface, at: Vec) -> int:
    return red(after, at) - red(before, at)


@pytest.mark.slow
def test_a_map_chooses_what_lies_beyond_its_edge(draw: Draw, walled: Level) -> None:
    def beyond(outside):
        scene = Scene(replace(walled, outside=outside), SIZE * 2, SIZE, None)
        return pygame.transform.average_color(draw(scene))[:3]

    machinery, forest, snow = map(beyond, ("", "forest", "snow"))
    assert max(forest) == forest[1] and sum(snow) > sum(machinery) and beyond("lava") == machinery


def test_a_wall_blocks_a_moving_light_right_to_its_foot(draw: Draw, walled: Level) -> None:
    dark = draw(view(walled))
    lit = draw(replace(view(walled), lights=[Light(EYE, 300, WHITE)]))
    assert change(dark, lit, FRONT) > 60
    assert all(abs(change(dark, lit, Vec(x, 192))) <= 3 for x in range(353, 500))


@pytest.mark.slow
@pytest.mark.parametrize("at", [Vec(150, 192), Vec(3, 3), Vec(637, 381)])
def test_a_blast_shines_beyond_fully_lit_with_no_seam(draw: Draw, glazed: Level, at: Vec) -> None:
    bright = view(replace(glazed, ambient=WHITE))
    plain, lit = draw(bright), draw(replace(bright, lights=[Light(at, 120, WHITE)]))
    gain = pygame.surfarray.array_red(lit).astype(int) - pygame.surfarray.array_red(plain)
    assert gain[int(at.x), int(at.y)] > 60 and gain[320, 192] == 0
    assert max(np.abs(np.diff(gain, axis=axis)).max() for axis in (0, 1)) <= 12


def test_a_blast_on_the_surface_of_a_wall_lights_one_side(draw: Draw, walled: Level) -> None:
    dark = draw(view(walled))
    lit = draw(replace(view(walled), lights=[Light(Vec(321, 192), 200, WHITE)]))
    assert change(dark, lit, FRONT) > 60
    assert abs(change(dark, lit, BEHIND)) <= 3


@pytest.mark.slow
@pytest.mark.parametrize(("quality", "shines"), [(0, False), (1, True)])
def test_lower_qualities_drop_shadows_then_lights(
    draw: Draw, walled: Level, quality: int, shines: bool
) -> None:
    scene = replace(view(walled), lights=[Light(EYE, 300, WHITE)], quality=quality)
    assert (change(draw(view(walled)), draw(scene), BEHIND) > 20) == shines


def test_a_wall_blocks_a_lamp(draw: Draw, walled: Level) -> None:
    dark, lit = draw(view(walled)), draw(view(replace(walled, lamps=(Lamp(EYE, 300, WHITE),))))
    assert change(dark, lit, FRONT) > 40
    assert change(dark, lit, BEHIND) == 0


def test_a_wall_shades_what_it_hides_but_glass_does_not(
    draw: Draw, walled: Level, glazed: Level
) -> None:
    plain, seen = draw(view(walled)), draw(view(walled, EYE))
    assert change(plain, seen, FRONT) == 0
    assert 0.25 < red(seen, BEHIND) / red(plain, BEHIND) < 0.55
    assert change(draw(view(glazed)), draw(view(glazed, EYE)), BEHIND) == 0


def test_an_occluder_shades_and_casts_shadows_as_a_wall_does(
    draw: Draw, walled: Level, glazed: Level
) -> None:
    door = [tuple(edge) for edge in walled.wall_edges.tolist()]
    for scene in (view(glazed, EYE), replace(view(glazed), lights=[Light(EYE, 300, WHITE)])):
        opened, shut = draw(scene), draw(replace(scene, occluders=door))
        assert change(opened, shut, FRONT) == 0
        assert change(opened, shut, BEHIND) < -20


@pytest.mark.slow
def test_the_shade_moves_smoothly_with_the_eye(draw: Draw, walled: Level) -> None:
    frames = [draw(view(walled, Vec(200, 100 + step / 2))) for step in range(16)]
    reds = np.array([pygame.surfarray.array_red(frame) for frame in frames], int)
    assert np.abs(np.diff(reds, axis=0)).max() <= 6


def test_the_light_does_not_swim_as_the_view_moves(draw: Draw, walled: Level) -> None:
    scene = view(replace(walled, lamps=(Lamp(EYE, 200, WHITE),)), EYE)
    still = pygame.surfarray.array_red(draw(scene)).astype(int)
    moved = pygame.surfarray.array_red(draw(replace(scene, centre=SIZE / 2 + (45, 0))))
    assert np.abs(still[45:] - moved[:-45]).max() <= 2


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["smoke", "sparks", "glows", "beams"])
def test_effects_show_only_in_sight(draw: Draw, easel: Easel, walled: Level, kind: str) -> None:
    dot, scene = easel.image("dot"), view(walled, EYE)
    places = np.array([(*FRONT,), (*BEHIND,), (9000, -9000)], np.float32)
    particles = [Particles(dot, WHITE, places, np.full(3, 12, np.float32), np.ones(3, np.float32))]
    effects = {
        "smoke": replace(scene, smoke=particles),
        "sparks": replace(scene, sparks=particles),
        "glows": replace(scene, glows=[Sprite(dot, FRONT), Sprite(dot, BEHIND)]),
        "beams": replace(scene, beams=[Beam(EYE, Vec(9000, 192), 6, WHITE, 1)]),
    }
    plain, shown = draw(scene), draw(effects[kind])
    assert change(plain, shown, FRONT) > 40
    assert change(plain, shown, BEHIND) == 0


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1, 1), (7, 900), (960, 540), (1023, 767)])
def test_any_canvas_is_filled_and_shows_no_more_than_the_span(
    easel: Easel, walled: Level, size: tuple[int, int]
) -> None:
    span = Vec(1088, 768)
    for centre in (SIZE / 2, Vec(-5000, 9000)):
        canvas = easel.canvas(size, (255, 0, 255)).fitted(640, 480)
        canvas.scene(Scene(walled, centre, span, centre, lights=[Light(centre, 200, WHITE)]))
        assert pygame.surfarray.array_green(easel.picture()).min() > 0
    shown = canvas.size / canvas.zoom(span)
    assert shown.x <= span.x + 1e-6
    assert shown.y <= span.y + 1e-6


def test_preparation_goes_in_slices_and_serves_a_copy_of_the_map(
    easel: Easel, walled: Level
) -> None:
    canvas = easel.canvas(SIZE)
    progress = [canvas.prepare(walled, SIZE) for _ in range(20)]
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == 1
    assert canvas.prepare(replace(walled), SIZE) == 1
    assert canvas.prepare(replace(walled, ambient=WHITE), SIZE) < 1


def test_a_map_picture_keeps_the_shape_of_the_map(easel: Easel, walled: Level) -> None:
    placed = easel.canvas((320, 320)).map_picture(walled, Rect(0, 0, 320, 320))
    surface = easel.picture()
    assert placed == (0, 64, 320, 192)
    assert red(surface, Vec(50, 60)) == 0
    assert red(surface, Vec(50, 160)) > 2 * red(surface, Vec(168, 160))


@pytest.mark.slow
@pytest.mark.parametrize("path", MAPS, ids=lambda path: path.stem)
def test_a_shipped_map_looks_the_same_prepared_or_not(path: Path) -> None:
    level = load_level(path)
    scene = Scene(level, level.size / 2, Vec(1088, 768), level.size / 2)
    prepared, unprepared = Easel(), Easel()
    canvas = prepared.canvas((320, 200))
    while canvas.prepare(level, scene.span) < 1:
        pass
    first, second = (easel.scene(scene, (320, 200)) for easel in (prepared, unprepared))
    assert pygame.image.tobytes(first, "RGB") == pygame.image.tobytes(second, "RGB")


def test_an_old_map_is_freed_without_the_garbage_collector(easel: Easel, walled: Level) -> None:
    baked = []
    gc.disable()
    try:
        for shade in range(4):
            level = replace(walled, ambient=(shade, 0, 0))
            easel.scene(view(level, EYE), (32, 20))
            baked.append(weakref.ref(easel.resources.maps.baked(level)))
        assert [each() is None for each in baked] == [True, True, False, False]
    finally:
        gc.enable()


@pytest.mark.slow
def test_a_still_sprite_looks_like_any_other_at_every_zoom(easel: Easel, walled: Level) -> None:
    plain = Sprite(easel.image("crate"), FRONT, 20, 1.5, 0.8)
    still = StillSprite(*astuple(plain))
    scenes = [replace(view(walled), sprites=[it], glows=[it]) for it in (plain, still)]
    for size in ((200, 100), (900, 500), (200, 100)):
        wanted, drawn = (pygame.surfarray.array3d(easel.scene(each, size)) for each in scenes)
        assert (wanted == drawn).all()


@pytest.mark.slow
def test_only_a_sprite_with_no_colour_of_its_own_is_tinted(
    draw: Draw, easel: Easel, walled: Level
) -> None:
    """A glow is all paint. A spark is white in the middle, whatever its paint."""
    plain = draw(view(walled))
    for name, adds_green in (("glow", False), ("spark", True)):
        glow = Sprite(easel.image(name), FRONT, 0, 4, 1, (255, 0, 0))
        shown = draw(replace(view(walled), glows=[glow]))
        red, green, _ = (pygame.surfarray.array3d(shown) != pygame.surfarray.array3d(plain)).any(
            axis=(0, 1)
        )
        assert red
        assert green == adds_green
