"""The two renderers draw the same things alike."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

import main
from engine.api import (
    Beam,
    Burst,
    Light,
    Particles,
    Rect,
    Scene,
    Sprite,
    TextStyle,
    ThrownParticle,
    Vec,
)
from engine.common.maps.tiled import load_level
from tests.easel import Easel, need_gl

SIZE = (480, 320)
GREY, ORANGE = (70, 80, 90), (255, 150, 40)
EYE = Vec(1024, 500)  # on open floor in foundry, with walls in view
LATE = 4096 * 256 - 0.3  # seconds: twelve days, and just before the shader's clock goes round


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(float)


def blocks(picture, side):
    """The mean of each square, which a shift by part of a pixel hardly changes."""
    across, down = (each // side for each in picture.shape[:2])
    return picture[: across * side, : down * side].reshape(across, side, down, side, 3).mean((1, 3))


@pytest.fixture(scope="module")
def level():
    return load_level(main.ROOT / "maps" / "foundry.tmx")


def particles(easel, name):
    places = np.add(EYE, [(x, y) for x in range(-90, 91, 30) for y in (-20, 10)], dtype=float)
    sizes, alphas = np.linspace(4, 30, len(places)), np.linspace(1, 0.3, len(places))
    batch = Particles(easel.image(name), ORANGE, places, sizes, alphas)
    return [batch, Particles(batch.image, ORANGE, places[:0], sizes[:0], alphas[:0])]


def bursts(easel):
    """Of smoke and of sparks: some just born, some half way, and some dead."""
    particles = [
        ThrownParticle(EYE.x + 30 * x, EYE.y, 20, y, 30, 2 * x, LATE + 0.2 * (x + 2), 1.01)
        for x in range(-3, 4)
        for y in (-40, 30)
    ]
    return [
        Burst(easel.image(name), ORANGE, additive, 0.9, 0.1, particles)
        for name, additive in (("smoke", False), ("spark", True))
    ]


STAR = [(240, 20), (330, 300), (90, 120), (390, 120), (150, 300)]
WAVE = [(x, 160 + 90 * np.sin(x / 20)) for x in range(10, 470)]  # more than a row of points
SHAPES = {
    "fill": lambda canvas, _: canvas.fill(Rect(20, 30, 200, 99), ORANGE, 0.6, 24),
    "outline": lambda canvas, _: canvas.outline(Rect(20, 30, 200, 99), ORANGE, 5, 0.6, 24),
    "gradient": lambda canvas, _: canvas.gradient(Rect(20, 30, 200, 99), ORANGE, (1, 0.1)),
    "upright": lambda canvas, _: canvas.gradient(Rect(-9, -30, 200, 99), ORANGE, (0, 1), True),
    "text": lambda canvas, _: canvas.text("^2Hi ^7Мир", (20, 99), TextStyle(40, shadow=True), 0.7),
    "long text": lambda canvas, _: canvas.text("W" * 99, (-4000, 99), TextStyle(60)),
    "image": lambda canvas, easel: canvas.image(easel.image("skull"), (99, 99), 51, 0, 0.8, ORANGE),
    "turned": lambda canvas, easel: canvas.image(easel.image("weapon_rail"), (99, 99), 150, 30),
    "huge": lambda canvas, easel: canvas.image(easel.image("crate"), (600, 600), 1100),
    "disc": lambda canvas, _: canvas.circle((99, 99), 30, ORANGE, alpha=0.6),
    "ring": lambda canvas, _: canvas.circle((240, 160), 150, ORANGE, 6),
    "line": lambda canvas, _: canvas.line(STAR, ORANGE, 7, 0.5),
    "curve": lambda canvas, _: canvas.line(WAVE, ORANGE, 9),
    "concave": lambda canvas, _: canvas.polygon([(9, 9), (300, 40), (99, 99), (40, 300)], ORANGE),
}  # fmt: skip
ELEMENTS = {
    "eye": lambda _: EYE + Vec(-150, 0),
    "sprites": lambda easel: [Sprite(easel.image("body_free"), EYE, 40, 2, 0.8, ORANGE)],
    "smoke": lambda easel: particles(easel, "smoke"),
    "lights": lambda _: [Light(EYE, 260, ORANGE), Light(EYE + Vec(-300, 0), 200, (0, 90, 255))],
    "glows": lambda easel: [Sprite(easel.image("glow"), EYE, 0, 2, 0.8, ORANGE)],
    "sparks": lambda easel: particles(easel, "spark"),
    "bursts": bursts,
    "beams": lambda _: [Beam(EYE + Vec(-99, -20), EYE + Vec(120, 20), 12, ORANGE, 0.9)],
    "occluders": lambda _: [(1090, 540, 1090, 460), (1090, 460, 1106, 460),
                            (1106, 460, 1106, 540), (1106, 540, 1090, 540)],
}  # fmt: skip


@pytest.fixture(scope="module")
def changes(level):
    """For each renderer, what each shape and each element of a scene changes in the picture."""
    need_gl()
    both = []
    for easel in (Easel("software"), Easel("gl")):
        changed, scene = {}, Scene(level, EYE, Vec(*SIZE), EYE, time=LATE)
        for name, draw in SHAPES.items():
            draw(easel.canvas(SIZE, GREY), easel)
            changed[name] = pixels(easel.picture()) - GREY
        plain = pixels(easel.scene(scene, SIZE))
        for name, make in ELEMENTS.items():
            changed[name] = pixels(easel.scene(replace(scene, **{name: make(easel)}), SIZE)) - plain
        easel.canvas(SIZE, GREY).map_picture(level, Rect(10, 10, 400, 300))
        changed["map picture"] = pixels(easel.picture()) - GREY
        easel.canvas(SIZE, GREY).region(Rect(50, 40, 300, 200)).region(Rect(-90, 60, *SIZE)).scene(
            scene
        )
        changed["clipped scene"] = pixels(easel.picture()) - GREY
        changed["brightness"] = pixels(easel.scene(scene, SIZE, brightness=1.6)) - plain
        easel.close()
        both.append(changed)
    return both


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SHAPES, *ELEMENTS, "map picture", "clipped scene", "brightness"])
def test_each_element_changes_the_picture_alike(changes, name):
    software, gl = (blocks(each[name], 8) for each in changes)
    assert np.abs(software).max() > 15
    assert np.abs(gl - software).sum() < 0.2 * np.abs(software).sum()


FIGHT = "g_gametype 0; map foundry; bot_minplayers 6; +attack; wait 100"
SCREENS = {
    "three seats": f"cl_seats 3; {FIGHT}",
    "scoreboard": "map glasshouse; bot_minplayers 4; wait 20; +scores; wait 20",
    "menu": "wait 2; ui_open player; wait 30",
    "console": "wait 2; cvarlist; toggleconsole; wait 30",
    "x-ray": f"xray 1; {FIGHT}",
}


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_whole_screens_are_alike(new_rig, screen):
    need_gl()
    rig = new_rig(size=(960, 540)).run(SCREENS[screen])
    frontend, pictures = rig.engine.frontend, []
    for name in ("software", "gl"):
        rig.shell.cvars.set("r_renderer", name)
        assert rig.report()["renderer"] == name
        frontend.draw()
        pictures.append(pixels(frontend.surface))
    difference = pictures[1] - pictures[0]
    assert pictures[0].std() > 10 and not rig.err
    assert np.abs(difference).mean() < 3
    assert np.abs(blocks(difference, 12)).max() < 36  # nothing is missing anywhere
