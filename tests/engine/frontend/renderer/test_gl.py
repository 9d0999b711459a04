"""What is particular to the GL renderer: its limited textures, and the Ultra effects."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

import main
from engine.api import Light, Rect, Scene, Sprite, TextStyle, Vec
from engine.common.maps.tiled import load_level
from tests.arenas import write_map
from tests.easel import Easel

moderngl = pytest.importorskip("moderngl", exc_type=ImportError)

SIZE = Vec(320, 200)
WHITE = (255, 255, 255)


@pytest.fixture
def gl(assets):
    easel = Easel("gl", assets)
    yield easel
    easel.close()


@pytest.fixture(scope="module")
def foundry():
    return load_level(main.ROOT / "maps" / "foundry.tmx")


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.slow
def test_nothing_is_lost_as_the_atlas_grows_and_is_emptied(gl, foundry):
    def label(sheet):
        sheet.text("kept", (10, 30), TextStyle(30))

    def picture(clutter):
        canvas = gl.canvas(SIZE)
        canvas.text("I", (0, 9000), TextStyle(400))  # so that the rest are low in the atlas
        canvas.scene(Scene(foundry, SIZE, SIZE, None, sprites=[Sprite(gl.image("crate"), SIZE)]))
        canvas.kept(label)
        for text in clutter:  # in the same frame, and out of sight
            canvas.text(text, (0, 9000), TextStyle(400))
        return pixels(gl.picture())

    first, atlas, heights = picture([]), gl.renderer._caches.atlas, []
    gl.renderer._target.scissor = 0, 0, 320, 200  # as a window's may be, and it would clip a copy
    for frame in range(10):
        assert (picture([f"{frame}{n}" * 6 for n in range(5)]) == first).all()
        heights.append(atlas.height)
    assert max(heights) > 2048 and heights != sorted(heights)


@pytest.mark.slow
def test_a_map_that_is_too_large_for_the_gpu_is_drawn_from_reused_layers(gl, foundry, monkeypatch):
    scenes = [Scene(foundry, Vec(x, x / 2), SIZE, None) for x in (300, 1100, 1900, 300, 1100)]
    software = Easel()
    monkeypatch.setattr("engine.frontend.renderer.gl.floor.BUDGET", 5 * 4 * 384**2)
    for scene in scenes:
        assert (
            np.abs(pixels(gl.scene(scene, SIZE)) - pixels(software.scene(scene, SIZE))).mean() < 2
        )


@pytest.mark.slow
def test_a_frame_like_the_last_uploads_no_pixels_at_any_size(gl, foundry, monkeypatch):
    def draw(size):
        canvas = gl.canvas(size).fitted(320, 200)
        crate = Sprite(gl.image("crate"), SIZE)
        canvas.scene(
            Scene(foundry, SIZE, SIZE, SIZE, sprites=[crate], lights=[Light(SIZE, 99, WHITE)])
        )
        canvas.text("100", (10, 30), TextStyle(30))
        canvas.fill(Rect(5, 5, 50, 50), WHITE, 0.5, 9)
        gl.finish()

    sent, write = {}, moderngl.Buffer.write
    for size in ((320, 200), (640, 400)):
        draw(size)
        with monkeypatch.context() as patch:
            for kind in (moderngl.Texture, moderngl.TextureArray):
                patch.delattr(kind, "write")
            patch.delattr(moderngl.Framebuffer, "read")
            lengths = sent[size] = []
            patch.setattr(moderngl.Buffer, "write", lambda to, data, lengths=lengths: (
                lengths.append(len(data)), write(to, data)))  # fmt: skip
            draw(size)
    assert len(sent[320, 200]) == len(sent[640, 400]) and sum(sent[640, 400]) < 4000


@pytest.mark.slow
def test_the_textures_of_old_maps_are_freed(gl, foundry, monkeypatch):
    alive = set()
    make, release = moderngl.Context.texture_array, gl.renderer._context.gc

    def counted(*args):
        texture = make(*args)
        alive.add(texture.mglo)
        return texture

    def collect():
        alive.difference_update(gl.renderer._context.objects)
        release()

    monkeypatch.setattr(moderngl.Context, "texture_array", counted)
    monkeypatch.setattr(gl.renderer._context, "gc", collect)
    for shade in range(4):
        gl.scene(Scene(replace(foundry, ambient=(shade, 0, 0)), SIZE, SIZE, None), (32, 20))
    gl.canvas((32, 20))
    assert len(alive) == 1


@pytest.fixture
def room(tmp_path):
    """A wall above a sheet of glass, both from x = 200 to 216."""
    write_map(tmp_path)
    level = load_level(tmp_path / "maps" / "room.tmj")

    def outline(top, bottom):
        corners = np.array([(200, top), (216, top), (216, bottom), (200, bottom)], float)
        return np.hstack([corners, np.roll(corners, -1, 0)])

    edges = {"wall_edges": outline(0, 60), "glass_edges": outline(90, 190)}
    return replace(level, solids=(), lamps=(), ambient=(128, 128, 128), **edges)


def high_and_ultra(gl, scene):
    return (pixels(gl.scene(replace(scene, quality=each), SIZE))[..., 0] for each in (2, 3))


@pytest.mark.slow
@pytest.mark.parametrize("size", [(320, 200), (333, 217), (97, 61)])
def test_no_picture_depends_on_what_new_textures_held(assets, room, monkeypatch, size):
    def picture():
        easel = Easel("gl", assets)
        glow, light = Sprite(easel.image("dot"), SIZE / 2, scale=3), Light(SIZE / 2, 150, WHITE)
        canvas = easel.canvas(size)
        canvas.scene(Scene(room, SIZE / 2, SIZE, SIZE / 3, 3, glows=[glow], lights=[light]))
        canvas.text("100", (10, 30), TextStyle(30))
        canvas.polygon([(5, 5), (40, 9), (20, 40)], WHITE)
        drawn = pixels(easel.picture())
        easel.close()
        return drawn

    def filled(make, byte):
        def make_and_fill(context, size, components, data=None, **options):
            texture = make(context, size, components, data, **options)
            if data is None:
                texture.write(byte * len(texture.read()))
            return texture

        return make_and_fill

    pictures = []
    for byte in (b"\x00", b"\xff"):  # the second makes white, or in floats a NaN
        with monkeypatch.context() as patch:
            for name in ("texture", "texture_array"):
                patch.setattr(moderngl.Context, name, filled(getattr(moderngl.Context, name), byte))
            pictures.append(picture())
    assert (pictures[0] == pictures[1]).all()


def test_ultra_blooms_round_what_is_bright(gl, room):
    glow = Sprite(gl.image("dot"), Vec(100, 100), scale=3)
    high, ultra = high_and_ultra(gl, Scene(room, SIZE / 2, SIZE, None, glows=[glow]))
    assert ultra[118, 100] > high[118, 100] + 10 and ultra[20, 180] == high[20, 180]


@pytest.mark.parametrize("pane", [False, True], ids=["the map's", "the scene's"])
def test_ultra_glass_glints_where_it_mirrors_a_light(gl, room, pane):
    scene = Scene(room, SIZE / 2, SIZE, Vec(140, 100), lights=[Light(Vec(140, 200), 150, WHITE)])
    if pane:
        scene.level, scene.glass = replace(room, glass_edges=np.empty((0, 4))), room.glass_edges
    high, ultra = high_and_ultra(gl, scene)
    glint = (ultra - high)[199]
    assert glint[150] > 60 and glint[150] > glint[128] + 30


def test_ultra_shadows_are_sharp_at_the_wall_and_soften_away_from_it(gl, room):
    lit = replace(room, ambient=WHITE, layers=())
    white = [Sprite(gl.image("dot"), Vec(260, 60), scale=20, paint=(140, 140, 140))]
    _, ultra = high_and_ultra(gl, Scene(lit, SIZE / 2, SIZE, Vec(60, 60), sprites=white))

    def edge_width(x):
        column = ultra[x, 35:85]
        return ((column > column.min() + 8) & (column < column.max() - 8)).sum()

    assert 0 < 2 * edge_width(222) <= edge_width(315)
