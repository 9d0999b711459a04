"""Choosing a renderer, changing it, and doing without OpenGL."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pygame
import pytest

import main
from engine.api import Rect, uncoloured
from engine.frontend import sdl_calls
from engine.frontend.renderer.canvas import ScaledCanvas
from engine.frontend.window import _open_display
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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
def test_with_no_opengl_one_line_says_why_and_the_game_starts(window):
    rig = window.rig.run("map foundry")
    (line,) = [each for each in rig.out.splitlines() if "OpenGL" in each]
    cause = "driver" if find_spec("moderngl") else "moderngl"
    assert line.startswith("drawing in software") and cause in line and not rig.err
    assert rig.report()["renderer"] == "software" and window.picture().max() > 200


@pytest.mark.slow
def test_a_shader_that_fails_is_one_warning_and_gl_can_be_tried_again(new_rig, monkeypatch):
    need_gl()
    rig = new_rig(size=(64, 36), draw=True)
    with monkeypatch.context() as patch:
        patch.setattr("engine.frontend.renderer.gl.context._glsl", lambda value: "?")
        rig.run("r_renderer gl; wait 3")
    (line,) = rig.err.splitlines()
    assert "GLSL Compiler failed" in line and rig.report()["renderer"] == "software"
    assert rig.run("r_renderer auto; wait; r_renderer gl").report()["renderer"] == "gl"
    assert not rig.engine.frontend.ui.host.why_no_opengl


def test_the_mouse_is_in_pixels_on_a_high_dpi_display(window, monkeypatch):
    display = window.frontend.video.renderer.display
    monkeypatch.setattr(display, "_opengl", True)
    monkeypatch.setattr(sdl_calls, "size_in_pixels", lambda _: (960, 540))
    seen = []
    monkeypatch.setattr(window.ui, "pointer", seen.append)
    window.move(100, 50)
    assert seen == [(200, 100)]


def no_monitor():
    raise pygame.error("displayIndex must be in the range 0 - -1")


@pytest.mark.slow
@pytest.mark.parametrize("answer", [list, no_monitor])
def test_the_match_goes_on_with_no_monitor_and_changes_wait_for_one(window, monkeypatch, answer):
    rig, video = window.rig.run("map foundry"), window.frontend.video
    match, display = rig.match, video.renderer.display
    with monkeypatch.context() as patch:
        patch.setattr(pygame.display, "get_desktop_sizes", answer)
        patch.setattr(pygame.display, "get_desktop_refresh_rates", answer)
        window.frontend.rest()
        rig.run("r_fullscreen 1; r_renderer software; wait 3")
        assert video.renderer.display is display
    rig.step(2)
    assert video.renderer.display is not display
    assert window.frontend.surface.size == pygame.display.get_desktop_sizes()[0]
    assert rig.match is match
    assert not rig.err


def test_a_window_opens_if_the_monitor_goes_just_then(window, new_rig, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", list)
    assert new_rig(headless=False).run("screenshot").out.startswith("wrote")


def test_software_draws_nothing_on_the_windows_surface_until_it_is_shown(window):
    renderer = window.frontend.video.renderer

    def on_screen():
        return pygame.surfarray.array3d(renderer.display.window.get_surface())

    shown = on_screen()
    with renderer.frame() as canvas:
        canvas.fill(Rect(0, 0, *canvas.size), (1, 2, 3))
    assert (on_screen() == shown).all()
    renderer.show()
    assert (on_screen() == (1, 2, 3)).all()


def test_settings_say_that_moderngl_is_missing(new_rig, monkeypatch):
    monkeypatch.setitem(sys.modules, "moderngl", None)
    rig = new_rig().run("ui_open video")
    written = []
    monkeypatch.setattr(ScaledCanvas, "text", lambda _, text, *rest: written.append(text))
    Desk(rig).picture()
    assert "Drawing in software: moderngl is not installed." in map(uncoloured, written)


def play(home, driver, script, first=""):
    """Run the whole program in a window of one of SDL's invisible drivers, after some Python."""
    env = os.environ | {"SDL_VIDEODRIVER": driver, "SDL_AUDIODRIVER": "dummy"}
    env |= {"LIBGL_ALWAYS_SOFTWARE": "1"}
    program = f"{first}\nimport runpy; runpy.run_path('main.py', run_name='__main__')"
    command = [sys.executable, "-c", program, "--home", home, "--size", "64x36", *script.split()]
    done = subprocess.run(command, cwd=main.ROOT, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ("sys.modules['moderngl'] = sys.modules['glcontext'] = None", "is not installed"),
        ("sys.modules['moderngl.mgl'] = None", "moderngl "),  # installed, but broken
    ],
)
def test_without_moderngl_a_match_is_played_in_software(tmp_path, first, cause):
    script = "+map foundry +wait 5 +report a.json +quit"
    out = play(tmp_path, "dummy", script, f"import sys; {first}")
    (line,) = [each for each in out.splitlines() if "OpenGL" in each]
    report = json.loads((tmp_path / "a.json").read_text())
    assert cause in line
    assert report["renderer"] == "software"
    assert report["server"]["entities"]


@pytest.mark.slow
def test_without_moderngl_a_dedicated_server_runs(tmp_path):
    script = "--dedicated +net_ip 127.0.0.1 +net_port 0 +map foundry +wait 5 +report a.json +quit"
    play(tmp_path, "dummy", script, "import sys; sys.modules['moderngl'] = None")
    assert json.loads((tmp_path / "a.json").read_text())["server"]["entities"]


# A driver that has none of the later functions, as Windows's own has not.
OPENGL_1_1 = """
import ctypes, os
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
from engine.frontend import sdl_calls
text = ctypes.create_string_buffer(b"1.1.0")
get_string = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_uint)(lambda _: ctypes.addressof(text))
functions = {"glGetString": ctypes.cast(get_string, ctypes.c_void_p).value}
sdl_calls.function_address = lambda name: functions.get(name, 0)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa, and SDL's offscreen driver")
def test_a_driver_with_only_opengl_1_1_gets_software(tmp_path):
    need_gl()
    out = play(tmp_path, "offscreen", "+map foundry +wait 5 +report a.json +quit", OPENGL_1_1)
    assert "the driver has OpenGL 1.1, not 3.3" in out
    assert json.loads((tmp_path / "a.json").read_text())["renderer"] == "software"


@pytest.mark.slow
def test_software_on_the_command_line_never_tries_opengl(tmp_path):
    assert play(tmp_path, "dummy", "+r_renderer software +wait 2 +quit") == ""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa, and SDL's offscreen driver")
def test_in_a_window_auto_declines_llvmpipe_but_gl_takes_it(tmp_path):
    need_gl()
    script = "+report a.json +r_renderer gl +wait 20 +r_vsync 1 +wait 20 +report b.json +quit"
    (line,) = play(tmp_path, "offscreen", f"+wait 2 {script}").splitlines()
    reports = [json.loads((tmp_path / name).read_text()) for name in ("a.json", "b.json")]
    assert "llvmpipe" in line and [each["renderer"] for each in reports] == ["software", "gl"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Mesa, and SDL's offscreen driver")
@pytest.mark.parametrize("vsync", [0, 1])
def test_a_software_window_draws_after_an_opengl_one(tmp_path, vsync):
    need_gl()
    script = f"+r_vsync {vsync} +r_renderer gl +map foundry +wait 5 +r_renderer software +wait 5"
    play(tmp_path, "offscreen", f"{script} +report a.json +quit")
    report = json.loads((tmp_path / "a.json").read_text())
    assert report["renderer"] == "software" and report["server"]["entities"]


@pytest.mark.parametrize(("driver", "hint"), [("x11", "0"), ("wayland", None), ("cocoa", None)])
def test_only_x11_is_told_to_show_software_frames_without_opengl(monkeypatch, driver, hint):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(pygame.display, "init", lambda: None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
    _open_display()
    assert os.environ.get("SDL_FRAMEBUFFER_ACCELERATION") == hint
