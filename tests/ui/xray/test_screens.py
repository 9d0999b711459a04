"""X-ray's screens, worked as a user would: by keys and by the mouse, at 1024x768."""

import shutil

import pygame
import pytest

from engine.api import KeyPress, SegmentFilter, SegmentKind, Vec
from engine.api.xray.history import MarkKind
from engine.api.xray.link import CONTROLS
from tests.arenas import write_map
from tests.test_fixtures import FIXTURES
from tests.ui.xray.user import SIZE, User
from ui.xray import link_diagram, styles
from ui.xray.link_diagram import LinkDiagram
from ui.xray.link_status import LinkSign
from ui.xray.panels import PANELS


@pytest.fixture
def user(new_rig, tmp_path):
    write_map(tmp_path)
    rig = new_rig(size=SIZE).run("xray 1; net_ping 200; devmap room; setviewpos 600 300; wait 30")
    return User(rig).frame()


@pytest.mark.slow
def test_the_clients_view_can_still_be_played_in(user):
    (view,) = user.screen.views.playable
    assert not user.click(*view.centre)
    assert not user.ui.pointer(view.centre)
    assert user.click(view.x - 100, view.centre.y + 100)
    assert not any(user.press(key) for key in ("w", "SPACE", "TAB"))
    user.press("F3")  # with a panel open, nothing is suggested
    assert not user.press("ENTER")


@pytest.mark.slow
@pytest.mark.parametrize("script", ["", "cl_seats 2", "lesson rocket 2", "lesson prediction 1"])
def test_no_pixel_is_left_from_the_frame_before(new_rig, tmp_path, script):
    write_map(tmp_path)
    user = User(new_rig(size=(1111, 777)).run("xray 1; devmap room"))
    user.rig.shell.queue.add(script)
    user.rig.step(5)
    for _ in range(len(PANELS) + 1):
        user.press("F3")
        pictures = []
        for stale in ("black", "white"):
            user.frontend.surface.fill(stale)
            user.frontend.draw()
            pictures.append(pygame.image.tobytes(user.frontend.surface, "RGB"))
        assert len(set(pictures)) == 1


def test_keys_pause_step_and_slow_the_match(user):
    user.press("F5")
    tick = user.rig.tick
    user.press("F6", "F6")
    assert user.rig.tick == tick + 2
    user.press("F5", "F7", "F7", "F7")
    assert user.xray.speed == 0.1


@pytest.mark.slow
def test_keys_and_mouse_change_the_link_panels_settings(user):
    user.press("F3", "]", "=", "=")
    assert user.rig.cvar("net_ping") == "240"
    user.press("]", "]", "]", "=", "]", "]", "=", "]", "ENTER")
    link = [user.rig.cvar(name) for name in ("net_burst", "net_rate", "net_faults")]
    assert link == ["2", "500", "up"]
    user.click(328, 648)
    assert user.rig.cvar("net_loss") == "60"
    user.click(870, 605)
    assert user.xray.probe.armed_drops(1) == {SegmentFilter(SegmentKind.UPDATE, "rocket")}
    for _ in range(3):
        user.click(870, 560)
    assert user.rig.cvar("net_ping") == "30"  # perfect, lan, wifi
    user.click(70, 605)
    user.click(870, 560)
    user.click(580, 560)
    user.state.widgets.forget_focus()
    user.press("]", "]", "=", "]", "=")
    names = "sv_lagComp", "cg_predict", "rate", "cl_interp"
    assert [user.rig.cvar(name) for name in names] == ["0", "0", "1000", "10"]
    user.click(70, 692)
    assert [user.rig.cvar(name) for name in (*names, "net_ping")] == ["1", "1", "0", "0", "0"]


def test_a_sign_shows_while_the_link_is_made_worse_and_clears_it(user):
    sign = user.ui.overlay(LinkSign)
    assert not sign.text()
    user.rig.run("cg_predict 0; xray 0")
    assert sign.text() == "ping 200 ms, no prediction"
    assert user.press("F9")
    assert (sign.text(), user.rig.cvar("net_ping")) == ("", "0") and not user.press("F9")


def test_a_players_own_rate_is_not_taken_for_a_simulated_link(room):
    rig = room(before="rate 25000; snaps 40")
    assert not rig.engine.frontend.ui.overlay(LinkSign).text()
    assert rig.run("net_loss 5").engine.frontend.ui.overlay(LinkSign).text() == "loss 5%"


@pytest.mark.slow
def test_the_mouse_scrubs_and_returns_to_the_match(user):
    probe = user.rig.step(300).engine.frontend.xray.probe
    tick, (start, end) = user.rig.tick, probe.span
    user.frame().ui.pointer(Vec(512, 696))
    user.ui.key(KeyPress("MOUSE1", True, 1))
    assert probe.now == pytest.approx((start + end) / 2, abs=0.03)
    assert user.ui.pointer(Vec(0, 200)) and probe.now == start
    user.ui.key(KeyPress("MOUSE1", False, 1))
    assert user.frame().frame().rig.tick == tick + 1
    user.click(380, 661)
    assert probe.live and user.rig.step(3).tick == tick + 4


@pytest.mark.slow
def test_a_pad_borrows_its_buttons_only_while_time_is_stopped(user):
    def pad(*buttons):
        return user.press(*(f"PAD0_{each}" for each in buttons), pad=1)

    assert not pad("RIGHTTRIGGER") and not pad("A")
    pad("B")
    tick = user.rig.tick
    pad("LEFTTRIGGER", "LEFTTRIGGER", "LEFTTRIGGER", "RIGHTTRIGGER")
    assert (user.xray.probe.tick, user.rig.tick) == (tick - 2, tick)
    pad("RIGHTSHOULDER", "RIGHTSHOULDER", "LEFTSHOULDER")
    assert user.state.panel == "link"
    pad("B", "B", "DPAD_DOWN", "DPAD_RIGHT", "B")
    assert user.rig.cvar("net_ping") == "220" and not user.state.inspecting


def test_holding_an_arrow_keeps_stepping(user):
    tick = user.rig.tick
    user.ui.key(KeyPress("LEFTARROW", True, 1))
    user.rig.step(28)
    user.ui.key(KeyPress("LEFTARROW", False, 1))
    assert user.rig.step(5).engine.frontend.xray.probe.tick == pytest.approx(tick - 11, abs=1)


def test_a_key_that_the_player_has_bound_stays_theirs(user):
    user.rig.run("bind F5 screenshot")
    assert not user.press("F5")


def test_click_a_packet_and_drop_it(user):
    user.press("F5")
    user.click(512, 556)
    packet = user.state.packet
    assert user.state.panel == "packet" and not packet.to_server
    user.press("]", "]", "]", "ENTER")
    assert packet.lost


def test_click_an_entity_in_the_servers_view(user):
    (view,) = user.screen.views.playable
    user.click(view.centre.x - view.width - 8 - 36, view.centre.y)
    assert (user.state.panel, user.state.entity) == ("entity", user.rig.avatar().id)


@pytest.mark.slow
def test_every_panel_and_overlay_draws_through_a_fight_and_changes_of_seats_and_map(user):
    user.state.overlays |= {"ids", "pvs", "reach"}
    user.rig.run("cl_seats 3; net_loss 20; bot_minplayers 5; +attack; wait 60")
    user.state.select_packet(user.xray.probe.packets(1)[-1])
    for change in ("", "cl_seats 1", "map_restart"):
        user.rig.run(change)
        user.press(*["F3", "F4"] * (len(PANELS) + 1))
    assert not user.rig.err


@pytest.mark.slow
def test_a_demo_is_played_from_the_menu_and_can_pause_and_seek(user):
    rig = user.rig.run("record mine; wait 400; stoprecord; disconnect; ui_open demos")
    user.press("ENTER")
    rig.until(lambda: user.ui.xray.demos.playing).step(5)
    user.press("SPACE", "RIGHTARROW")
    position = user.frame().ui.xray.demos.playing.position
    assert 5 < position < 5.5 and rig.step(10).demo.position == position
    user.click(200, 734)
    assert user.frame().ui.xray.demos.playing.position < 0.5
    user.press("UPARROW", "SPACE")
    assert rig.cvar("cl_demoSpeed") == "2" and not rig.err


def test_the_main_menus_xray_has_a_slow_link_for_that_match_only(new_rig):
    rig = new_rig(size=SIZE).run("exec lessons/xray.cfg")
    assert [rig.cvar(name) for name in ("xray", "net_ping", "snaps")] == ["1", "300", "20"]
    rig.run("disconnect")
    assert [rig.cvar(name) for name in ("xray", "net_ping", "snaps")] == ["0", "0", "0"]


@pytest.mark.slow
@pytest.mark.parametrize("ping", [0, 50, 300])
def test_a_removal_is_not_drawn_on_its_way_once_the_client_has_exploded(user, ping):
    rig, diagram = user.rig.run(f"net_ping {ping}; setviewpos 200 300; wait 30"), LinkDiagram()
    rig.fire(180).until(lambda: rig.events("explosion", who=1))
    for fraction in (0.05, 0.5, 1):
        user.xray.probe.frame_fraction = fraction
        for packet, progress, _ in diagram._place_packets(user.state):
            assert progress == 1 or not any(it.name == "rocket" for it in packet.segments)


@pytest.mark.slow
def test_the_tags_of_routine_packets_keep_off_the_key(user, monkeypatch):
    user.rig.run("net_ping 400; net_jitter 150; +moveright; wait 60")
    tags = []
    monkeypatch.setattr(styles, "tag", lambda canvas, text, rect, _: tags.append((text, rect)))
    for _ in range(40):
        user.frame()
    overtaken = [rect for text, rect in tags if text == "overtaken"]
    lower = [rect for rect in overtaken if rect.y > link_diagram.LANES[1]]
    assert len(overtaken) > 40 and not any(rect.x < 650 and rect.right > 100 for rect in lower)


@pytest.mark.slow
@pytest.mark.parametrize("change", ["map room", "map_restart", "cl_seats 2"])
@pytest.mark.parametrize("steps", [1, 3, 12])
def test_a_pause_while_a_seat_is_joining_does_not_hold_up_commands(user, change, steps):
    rig = user.rig.run("net_ping 300; wait 30")
    rig.shell.queue.add(f"{change}; echo next")
    rig.step(steps)
    user.press("F5")
    assert "next" in rig.step(120).out
    assert rig.seat().map_serial == rig.session.server.map_serial


def test_each_of_the_links_cvars_has_a_control_that_agrees_with_its_declaration(rig):
    declared = {each.name: each.cvar for each in rig.shell.cvars}
    assert {name for name, cvar in declared.items() if cvar.group == "link"} <= CONTROLS.keys()
    for name, control in CONTROLS.items():
        assert set(control.choices) == set(declared[name].choices)
        for end in control.slider[:2] if control.slider else ():
            declared[name].accept(str(end))


@pytest.mark.slow
def test_kills_are_marked_in_a_match_in_its_capture_and_in_one_of_an_earlier_release(user):
    def kills():
        marks = user.frame().screen._time_bar._current_marks()
        return sum(each.kind is MarkKind.KILL for each in marks)

    user.rig.run("say obituary; kill; wait 30; capture new")
    shutil.copy(FIXTURES / "format1.capture", user.rig.home / "captures")
    assert kills() == 1
    for name in ("new", "format1"):
        user.rig.run(f"playcapture {name}")
        assert kills() == 1


@pytest.mark.slow
@pytest.mark.parametrize(("before", "menus"), [("disconnect", ["DemosMenu"]), ("", [])])
def test_escape_leads_from_a_capture_to_the_match_or_else_to_the_list(user, before, menus):
    user.rig.run(f"capture mine; {before}; playcapture mine")
    user.press("ESCAPE")
    assert not user.frame().frontend.captures.shown
    assert [type(each).__name__ for each in user.ui.stack[-1:]] == menus


@pytest.mark.slow
def test_a_key_does_not_reach_a_lesson_that_the_same_frames_escape_has_closed(user):
    user.course.unattended = False
    user.rig.run("lesson rocket")
    lesson, steps = user.frame().course.lesson, user.course.lesson.session.clock.steps
    for key in ("ESCAPE", "PGDN", "F6"):
        user.ui.key(KeyPress(key, True, 1))
    assert user.course.lesson is None
    assert (lesson.phase.name, lesson.session.clock.steps) == ("READY", steps)
