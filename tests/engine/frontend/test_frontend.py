"""The screen: windows, splits, screenshots, loading, and the match behind the menu."""

import os
import subprocess
import sys

import pygame
import pytest

import main
from engine.api import VIEW_SPAN, ConnectionPhase, Vec, turn
from engine.frontend.split_screen import split
from tests.arenas import write_map
from tests.ui.devices import Desk

pytestmark = pytest.mark.slow


def test_with_no_display_one_line_names_the_ways_round_it(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    if sys.platform != "linux":
        pytest.skip("a display cannot be taken away here")
    command = [sys.executable, main.ROOT / "main.py", "--home", tmp_path, "+quit"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    (only,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 2 and "--headless" in only and "--dedicated" in only


@pytest.mark.parametrize(
    ("impostor", "cause"),
    [("", "plain pygame has been installed"), ("import lost", "No module named 'lost'")],
)
def test_a_pygame_that_is_not_pygame_ce_is_named_in_one_line(tmp_path, impostor, cause):
    (tmp_path / "pygame.py").write_text(impostor)
    command = [sys.executable, main.ROOT / "main.py", "--headless", "--home", tmp_path, "+quit"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    (only,) = (done.stdout + done.stderr).splitlines()
    assert done.returncode == 2 and cause in only and "pip install pygame-ce" in only


@pytest.mark.parametrize("size", [(1024, 768), (1367, 769), (1920, 1080), (1, 1)])
@pytest.mark.parametrize("count", [2, 3, 4])
def test_views_are_equal_and_apart(size, count):
    boxes = [pygame.Rect(each) for each in split(Vec(*size), count)]
    assert len(boxes) >= count and len({each.size for each in boxes}) == 1
    if size != (1, 1):
        assert all(len(each.collidelistall(boxes)) == 1 for each in boxes)
        assert boxes[0].unionall(boxes) == pygame.Rect((0, 0), size)


def test_a_private_centre_print_appears_in_one_view_only(room):
    def picture(command):
        desk = Desk(room(seats=4).run(f"wait 200; {command}; wait 20"))
        return desk.picture()

    changed = (picture("echo") != picture('centerprint 2 "Only for you"')).any(axis=2)
    boxes = [pygame.Rect(each) for each in split(Vec(*changed.shape), 4)]
    views = [changed[box.left : box.right, box.top : box.bottom].any() for box in boxes]
    assert views == [False, False, True, False]


def test_screenshots_are_drawn_on_demand_and_stay_at_home(new_rig, tmp_path):
    rig = new_rig(size=(320, 200)).run("screenshot; screenshot; screenshot a/b; screenshot ../out")
    names = sorted(path.name for path in tmp_path.rglob("*.png"))
    assert names == ["b.png", "shot0000.png", "shot0001.png"] and "outside" in rig.err
    picture = pygame.image.load(tmp_path / "a" / "b.png")
    assert picture.size == (320, 200) and pygame.surfarray.array3d(picture).max() > 200


def test_the_trace_is_the_same_drawn_or_not(new_rig):
    script = "wait 10; map foundry; bot_minplayers 4; +attack; wait 90"
    drawn, blind = (new_rig(draw=draw, size=(320, 200)).run(script) for draw in (True, False))
    assert drawn.trace == blind.trace and drawn.out == blind.out


def test_the_match_behind_the_menu_is_private_and_goes_when_one_starts(new_rig):
    desk = Desk(new_rig(draw=True, size=(320, 200)))
    rig, backdrop = desk.rig, desk.frontend._backdrop
    assert backdrop._session is None  # the menu comes first
    rig.until(lambda: desk.picture()[220:].mean() > 30)
    assert len(backdrop._session.server.slots) > 2
    assert (rig.out, rig.err, rig.trace, rig.report()["server"]) == ("", "", [], None)
    rig.run("map foundry")
    assert backdrop._session is None


def test_no_match_starts_behind_the_menu_while_a_map_is_on_its_way(new_rig):
    rig = new_rig(draw=True, size=(320, 200), commands=(("wait", "20"), ("map", "foundry")))
    assert rig.step(10).engine.frontend._backdrop._session is None


@pytest.fixture
def window(new_rig, monkeypatch):
    """A window of SDL's dummy driver, which is fine when it is asked for."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return Desk(new_rig(headless=False, draw=True, size=(480, 270)))


def test_a_window_holds_the_seats_at_the_loading_screen(window):
    rig, host = window.rig, window.ui.host
    rig.shell.queue.add("map foundry")
    rig.until(lambda: host.status.level)
    assert host.status.phase is ConnectionPhase.LOADING and window.ui.covers_view
    rig.until(lambda: host.status.phase is ConnectionPhase.PLAYING)
    assert host.status.progress == 1


def test_the_loading_screen_prepares_the_pictures_of_a_first_frag(window, tmp_path, monkeypatch):
    write_map(tmp_path)
    rig = window.rig.run("cl_seats 2; devmap room; wait 5")
    rig.place(1, 200, 200).place(2, 400, 200).step(30)
    files = window.frontend.video.resources.sprites
    names = {handle: name for name, handle in files._handles.items()}
    painted, rasterise = [], files.rasterise
    monkeypatch.setattr(files, "rasterise", lambda *key: painted.append(key) or rasterise(*key))
    rig.run("aim 0; +attack").until(lambda: not rig.avatar(2)).step(30)
    late = {names[image].rstrip("_0123456789") for image, _, _ in painted}
    assert "rocket" in late  # so the renderer is being watched
    assert not late & {"explosion", "ring", "debris", "corpse", "damage_arc", "hit_marker"}


def test_settings_are_saved_as_a_match_begins_and_not_in_its_first_fight(window):
    rig = window.rig
    rig.shell.queue.add("fraglimit 7; map foundry")
    rig.until(lambda: rig.session.server.map, limit=5)
    assert "fraglimit 7" in (rig.home / "config.cfg").read_text("utf-8").replace('"', "")


def test_resizing_and_fullscreen_in_the_middle_of_a_match(window):
    rig = window.rig.run("map foundry")
    window.frontend.video.renderer.display.window.size = (400, 400)
    assert rig.step(2).engine.frontend.surface.size == (400, 400)
    window.move(200, 390).rig.step(40)
    pointed = rig.view().camera(1) + Vec(0, 190) / window.frontend._canvas().zoom(VIEW_SPAN)
    assert (
        abs(turn(rig.player().command.degrees, (pointed - rig.avatar().origin).angle_degrees)) < 2
    )
    assert window.tap("F11").frontend.surface.size == pygame.display.get_desktop_sizes()[0]
    assert window.tap("F11").frontend.surface.size == (400, 400)
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert rig.step().engine.session.exit_code == 0


def test_a_fault_in_a_module_ends_the_match_to_the_menu(window, monkeypatch):
    rig = window.rig.run("map foundry; ui_open video")
    monkeypatch.setattr(rig.view(), "draw", lambda *_: 1 / 0)
    rig.step(3)
    assert rig.cvar("sv_running") == "0" and "ZeroDivisionError" in window.ui.stack[-1].message
    assert window.choose("OK").menu == "MainMenu"
