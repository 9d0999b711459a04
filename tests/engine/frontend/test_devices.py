"""How key presses and mouse movement reach a seat."""

from collections import defaultdict

import pygame
import pytest

from engine.api import VIEW_SPAN, CameraOverride, Rect, Vec, turn
from tests.ui.devices import CODES, Desk


@pytest.fixture
def desk(room):
    return Desk(room())


def held(desk, seat=1):
    command = desk.rig.step(2).player(seat).command
    return command.move_x, command.move_y, command.buttons


@pytest.mark.slow
@pytest.mark.parametrize("way", ["ESCAPE", "`", "F10", "focus"])
def test_nothing_stays_held_over_a_menu_the_console_or_lost_focus(desk, way):
    def toggle(event):
        desk.post(event) if way == "focus" else desk.tap(way)

    desk.down("d").down("SPACE")
    assert held(desk) == (127, 0, 1)
    toggle(pygame.WINDOWFOCUSLOST)
    if way != "focus":  # the window never hears of a release elsewhere
        desk.up("d").up("SPACE")
    toggle(pygame.WINDOWFOCUSGAINED)
    desk.ui.close_all()  # losing the focus has paused the match
    assert held(desk) == (0, 0, 0)


def test_the_press_that_closes_a_menu_fires_nothing(desk):
    desk.tap("ESCAPE").down("SPACE").rig.step(40)
    assert desk.menu is None and not desk.rig.events("spawn", type="rocket")


def test_movement_goes_by_key_position_on_azerty(desk):
    desk.down("w", key=pygame.K_z)
    assert held(desk) == (0, -127, 0)


def test_the_menus_label_keys_as_the_players_layout_does(desk, monkeypatch):
    desk.tap("ESCAPE").choose("Settings", "Controls")
    assert desk.row("Move up").value == "W"
    layout = {ord("z"): CODES["w"], ord("ß"): CODES["s"], ord("ф"): CODES["a"]}
    with monkeypatch.context() as patch:
        patch.setattr(pygame.key, "ScancodeWrapper", lambda _: defaultdict(int, layout))
        desk.post(pygame.KEYMAPCHANGED)
        shown = [desk.row(f"Move {way}").value for way in ("up", "down", "left", "right")]
    desk.post(pygame.KEYMAPCHANGED)
    assert shown == ["Z", "ß", "Ф", "D"]


def test_the_consoles_key_types_its_character_in_the_chat_line(desk):
    desk.tap("t").down("`").up("`").type("^").type("1red").tap("ENTER").rig.step(3)
    assert "Player 1: ^1red" in desk.rig.out and not desk.frontend.console.open
    assert desk.tap("t", "F10").frontend.console.open
    assert not desk.tap("`").frontend.console.open


def test_two_keys_hold_one_button_and_a_tap_within_a_frame_counts(desk):
    desk.rig.run("bind k +attack")
    desk.down("k").down("SPACE").up("k")
    assert held(desk) == (0, 0, 1)
    desk.up("SPACE")
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_d))
    desk.post(pygame.KEYUP, key=pygame.K_d)
    assert desk.rig.player().command.move_x == 127 and held(desk) == (0, 0, 0)


def test_aliases_and_chains_are_released_even_if_rebound_or_the_queue_waits(desk):
    rig = desk.rig.run('alias +go +back; alias -go -back; bind k "+go; +moveleft; echo both"')
    rig.shell.queue.add("wait 1000")
    desk.down("k")
    assert held(desk) == (-127, 127, 0) and "both" in rig.out
    rig.shell.binds.bind(1, "k", "")
    desk.up("k")
    assert held(desk) == (0, 0, 0)


def test_a_plus_command_that_begins_after_its_key_is_up_still_ends(desk):
    desk.rig.run('bind k "wait 10; +moveright"')
    desk.tap("k").rig.step(20)
    assert not desk.rig.session.seats.inputs[1].held


def test_the_wheel_is_a_key(desk):
    desk.rig.run("bind MWHEELUP echo notch")
    assert desk.post(pygame.MOUSEWHEEL, y=2).rig.out.count("notch") == 2


def test_keyboard_two_aims_by_facing_with_a_strafe_lock(room):
    desk = Desk(room(seats=2, before="seat 2 cg_aimAssist 0"))
    desk.down("DOWNARROW").rig.step(10)
    desk.up("DOWNARROW").down(",").down("LEFTARROW").rig.step(10)
    assert desk.rig.player(2).command.degrees == 90 and held(desk, 2) == (-127, 0, 0)
    assert desk.up(",").rig.step(10).player(2).command.degrees == 180
    assert held(desk, 1) == (0, 0, 0)


def test_a_key_that_two_seats_bind_goes_to_one_and_says_so(room):
    desk = Desk(room(seats=2, before="seat 2 bind d +attack"))
    desk.down("d")
    assert (held(desk, 1), held(desk, 2)) == ((127, 0, 0), (0, 0, 0))
    assert "seats 1 and 2" in desk.rig.err


def aim_error(desk, box, centre, span):
    """Point at a place beside the player, in a view of `span` round `centre()` that fills `box`."""
    rig = desk.rig
    target = rig.avatar().origin + Vec(150, -90)
    zoom = desk.frontend._canvas().region(box).zoom(span)
    for _ in range(60):  # the camera leans towards the mouse
        desk.move(*(box.centre + (target - centre()) * zoom))
    return abs(turn(rig.player().command.degrees, Vec(150, -90).angle_degrees))


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1024, 768), (1366, 768), (3840, 2160), (200, 120)])
def test_the_mouse_aims_at_what_it_points_at_and_nobody_sees_further(new_rig, size):
    desk = Desk(new_rig(size=size).run("map foundry; wait 5"))
    box = Rect(0, 0, *size)
    assert aim_error(desk, box, lambda: desk.rig.view().camera(1), VIEW_SPAN) < 1
    seen = Vec(*size) / desk.frontend._canvas().zoom(VIEW_SPAN)
    assert seen.x <= VIEW_SPAN.x and seen.y <= VIEW_SPAN.y


def test_the_mouse_aims_through_a_view_that_ui_has_drawn(desk):
    box, override = (
        Rect(700, 100, 500, 400),
        CameraOverride(desk.rig.avatar().origin, Vec(900, 700)),
    )
    desk.ui.host.draw_seat(desk.frontend._canvas().region(box), 1, override)
    assert aim_error(desk, box, lambda: override.centre, override.span) < 1


def test_the_aim_command_holds_until_the_mouse_moves(desk):
    desk.move(1200, 360).rig.run("aim 200; wait 5")
    assert desk.rig.player().command.degrees == pytest.approx(200, abs=0.1)
    assert abs(turn(desk.move(1201, 360).rig.step(60).player().command.degrees, 0)) < 30
