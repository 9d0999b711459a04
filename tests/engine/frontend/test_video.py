"""Choosing a renderer, changing it, and doing without OpenGL."""

import json
import os
import subprocess
import sys

import pytest

import main
from engine.frontend import sdl_gl
from engine.frontend.renderer.gl import context
from tests.easel import need_gl
from tests.ui.devices import Desk


@pytest.fixture
def window(new_rig, monkeypatch):
    """A window of SDL's dummy driver, which has no OpenGL."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return Desk(new_rig(headless=False, draw=True, size=(480, 270)))


def test_headless_is_software_unless_gl_is_asked_for(new_rig):
    need_gl()
    rig = new_rig(size=(64, 36)).run("report a.json; r_renderer gl; report b.json")
    reports = [json.loads((rig.home / name).read_text()) for name in ("a.json", "b.json")]
    assert [each["renderer"] for each in reports] == ["software", "gl"]
    assert (rig.out, rig.err) == ("", "")
    assert new_rig(dedicated=True).report()["renderer"] is None


def test_settings_change_the_renderer_and_the_match_goes_on(room):
    need_gl()
    desk = Desk(room().run("ui_open video"))
    rig, match, before = desk.rig, desk.rig.match, desk.picture()
    for name in ("gl", "software"):
        desk.focus("Renderer").tap("RIGHTARROW")
        assert rig.report()["renderer"] == name and rig.match is match
        assert abs(desk.picture() - before)[:200].mean() < 2  # the arena, left of the menu
    assert not rig.err


def test_a_new_window_under_a_still_mouse_does_not_move_the_focus(rig):
    desk = Desk(rig.run("ui_open video; wait 30"))
    desk.picture()
    desk.move(640, 400).focus("Fullscreen")
    assert desk.move(640, 400).ui.stack[-1].row_list.focused.label == "Fullscreen"
    assert desk.move(641, 400).ui.stack[-1].row_list.focused.label != "Fullscreen"


def test_the_brightness_row_lightens_and_darkens_the_arena(new_rig):
    desk = Desk(new_rig(size=(480, 270)).run("map foundry; wait 30"))

    def after(key, times):
        desk.rig.run("ui_open video")
        desk.focus("Brightness").tap(*[key] * times).tap("ESCAPE").rig.step(20)
        return desk.picture().mean(), desk.rig.cvar("r_brightness")

    normal, (light, high), (dark, low) = (
        after("", 0)[0],
        after("RIGHTARROW", 9),
        after("LEFTARROW", 30),
    )
    assert (high, low) == ("1.45", "0.5")
    assert dark < 0.85 * normal and light > 1.08 * normal


def test_with_no_opengl_one_line_says_why_and_the_game_starts(window):
    rig = window.rig.run("map foundry")
    (line,) = [each for each in rig.out.splitlines() if "OpenGL" in each]
    assert line.startswith("drawing in software") and "driver" in line and not rig.err
    assert rig.report()["renderer"] == "software" and window.picture().max() > 200


def test_a_shader_that_fails_is_one_warning_and_gl_can_be_tried_again(new_rig, monkeypatch):
    need_gl()
    rig = new_rig(size=(64, 36), draw=True)
    with monkeypatch.context() as patch:
        patch.setattr(context, "_glsl", lambda value: "?")
        rig.run("r_renderer gl; wait 3")
    (line,) = rig.err.splitlines()
    assert "GLSL Compiler failed" in line and rig.report()["renderer"] == "software"
    assert rig.run("r_renderer auto; wait; r_renderer gl").report()["renderer"] == "gl"


def test_the_mouse_is_in_pixels_on_a_high_dpi_display(window, monkeypatch):
    display = window.frontend.video.renderer.display
    monkeypatch.setattr(display, "_opengl", True)
    monkeypatch.setattr(sdl_gl, "size_in_pixels", lambda _: (960, 540))
    seen = []
    monkeypatch.setattr(window.ui, "pointer", seen.append)
    window.move(100, 50)
    assert seen == [(200, 100)]


def play(home, driver, script):
    """Run the whole program in a window of one of SDL's invisible drivers."""
    env = os.environ | {"SDL_VIDEODRIVER": driver, "SDL_AUDIODRIVER": "dummy"}
    env |= {"LIBGL_ALWAYS_SOFTWARE": "1"}
    command = [sys.executable, main.ROOT / "main.py", "--home", home, "--size", "64x36"]
    done = subprocess.run(command + script.split(), env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_software_on_the_command_line_never_tries_opengl(tmp_path):
    assert play(tmp_path, "dummy", "+r_renderer software +wait 2 +quit") == ""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa, and SDL's offscreen driver")
def test_in_a_window_auto_declines_llvmpipe_but_gl_takes_it(tmp_path):
    need_gl()
    script = "+report a.json +r_renderer gl +wait 20 +r_vsync 1 +wait 20 +report b.json +quit"
    (line,) = play(tmp_path, "offscreen", f"+wait 2 {script}").splitlines()
    reports = [json.loads((tmp_path / name).read_text()) for name in ("a.json", "b.json")]
    assert "llvmpipe" in line and [each["renderer"] for each in reports] == ["software", "gl"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa, and SDL's offscreen driver")
@pytest.mark.parametrize("vsync", [0, 1])
def test_a_software_window_draws_after_an_opengl_one(tmp_path, vsync):
    need_gl()
    script = f"+r_vsync {vsync} +r_renderer gl +map foundry +wait 5 +r_renderer software +wait 5"
    play(tmp_path, "offscreen", f"{script} +report a.json +quit")
    report = json.loads((tmp_path / "a.json").read_text())
    assert report["renderer"] == "software" and report["server"]["entities"]
