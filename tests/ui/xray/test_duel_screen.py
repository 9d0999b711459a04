"""A duel of two peers on screen: its menu, its keys and mouse, and what X-ray shows of it."""

import pygame
import pytest

from engine.api import TICK, Vec
from engine.rivals.peers.duel import running_duel
from tests.ui.devices import Desk
from tests.ui.xray.user import SIZE, User
from ui.xray.panels import PANELS

pytestmark = pytest.mark.slow


def players(rig, peer=1):
    return running_duel(rig.session).peers[peer].simulation.state.players


def test_the_menu_starts_a_duel_on_its_link_which_ends_with_it(new_rig):
    desk = Desk(new_rig(size=SIZE, draw=True))
    desk.choose("X-ray and lessons", "Peer duel", "Model", "Play the script").rig.step(40)
    assert running_duel(desk.rig.session).peers[1].model == "lockstep"
    assert (desk.rig.cvar("net_ping"), desk.rig.cvar("net_loss")) == ("120", "10")
    assert not desk.ui.active
    desk.tap("ESCAPE").choose("Leave", "Leave the match").rig.step(3)
    assert (running_duel(desk.rig.session), desk.rig.cvar("net_ping")) == (None, "0")
    assert not desk.rig.err


def test_two_people_share_the_keyboard_and_each_has_a_view(new_rig):
    desk = Desk(new_rig(size=(1280, 720), draw=True))
    desk.rig.run("cl_seats 2; net_ping 100; peerduel rollback")
    before = [each.move.origin for each in players(desk.rig)]
    desk.down("d").down("UPARROW").rig.step(30)
    first, second = (it.move.origin - at for it, at in zip(players(desk.rig), before, strict=True))
    assert first.x > 80 and first.y == 0
    assert second.y < -80 and second.x == 0
    left, right = (seat["viewport"] for seat in desk.rig.report()["seats"])
    assert left[2] == right[2] < right[0]


@pytest.mark.parametrize("script", ["", "cl_seats 2", "xray 1"])
def test_the_mouse_aims_at_what_it_points_at(new_rig, script):
    desk = Desk(new_rig(size=(1280, 720), draw=True))
    rig = desk.rig.run(f"{script}; peerduel rollback; wait 2")
    user, target = User(rig), Vec(300, 100)
    box = rig.report()["seats"][0]["viewport"]
    if script == "xray 1":
        box = [each * 720 / 768 for each in user.screen.views.boxes[0]]
    x, y, width, _ = rig.report()["seats"][0]["view"]
    desk.move(*(Vec(*box[:2]) + (target - (x, y)) * (box[2] / width))).rig.step(2)
    own = players(rig)[0]
    assert own.aim == pytest.approx((target - own.move.origin).angle_degrees % 360, abs=1.5)


def test_xray_shows_a_rollback_as_a_jump_from_what_was_shown_to_what_was_true(new_rig, monkeypatch):
    user = User(new_rig(size=SIZE).run("cl_seats 2; net_ping 200; peerduel rollback; xray 1"))
    probe = user.rig.run("wait 30; seat 2 aim 180; seat 2 +dash; wait 7").engine.frontend.xray.probe
    (jump,) = probe.corrections(1)
    first, second = probe.peers(3)[0].peers, probe.peers(3)[1].peers
    probe.seek(jump.time - TICK)
    shown, tick = probe.cgame(1).place_of(1, 1), probe.tick
    assert jump.replayed[0] - jump.miss == shown
    true = running_duel(user.rig.session).peers[2].simulation.states[tick]
    assert jump.replayed[0] == true.players[1].move.origin
    assert first[0].tick - first[0].confirmed == second[1].tick - second[1].confirmed == 6
    probe.seek(None)
    texts = user.frame().texts(monkeypatch)
    for words in ("PEER 1", "PEER 2", f"jumped {jump.miss.length:.0f}", "last rollback: 6 ticks"):
        assert words in texts
    assert "SERVER" not in texts


def test_xray_finds_the_first_tick_that_differs_and_goes_to_it(new_rig, monkeypatch):
    script = "cl_seats 2; net_ping 100; seat 2 peer_build rockets; peerduel rollback; xray 1"
    user = User(new_rig(size=SIZE).run(f"{script}; aim 0; wait 40; +attack; -attack; wait 40"))
    peer = running_duel(user.rig.session).peers[1]
    fired = peer.simulation.state.rockets[0].fired_tick + 1
    texts = user.frame().texts(monkeypatch)
    assert "rockets[0].velocity.x 1000.0 and 1020.0" in texts
    assert f"{peer.simulation.checksums[fired]:08x}" in texts
    user.click(950, 662)
    assert (user.state.probe.tick, user.state.inspecting) == (fired, True)


def test_a_packet_between_peers_has_every_byte_in_a_field(new_rig):
    rig = new_rig().run("net_ping 100; net_loss 20; peerduel rollback; xray 1; +back; wait 40")
    names = set()
    for packet in rig.engine.frontend.xray.probe.packets(1):
        fields = [field for segment in packet.segments for field in packet.fields(segment)]
        assert sum(each.size for each in fields) == len(packet.data)
        names |= {each.name.split()[0] for each in fields}
    assert names >= {"sequence", "ack", "tick", "advantage", "confirmed", "checksum", "command"}


def test_every_panel_draws_in_a_duel_and_leaves_no_pixel_from_the_frame_before(new_rig):
    user = User(new_rig(size=(1111, 777)).run("xray 1; net_ping 100; peerduel rollback; wait 30"))
    for panel in PANELS:
        user.rig.run(f"xray_select input; xray_panel {panel}")
        pictures = set()
        for stale in ("black", "white"):
            user.frontend.surface.fill(stale)
            user.frontend.draw()
            pictures.add(pygame.image.tobytes(user.frontend.surface, "RGB"))
        assert len(pictures) == 1, panel
    assert not user.rig.err


def test_xray_changes_nothing_in_a_duel_and_rewinds_it(new_rig, tmp_path):
    script = "net_ping 120; net_loss 10; peerduel rollback; wait 100"
    plain = new_rig(tmp_path / "plain").run(f"{script}; wait 50")
    watched = new_rig(tmp_path / "watched").run(f"xray 1; {script}")
    then = list(watched.seat().view.drawn(1))
    tick = watched.tick
    watched.until(lambda: watched.tick == plain.tick)
    assert watched.report()["peers"] == plain.report()["peers"]
    watched.run(f"xray_seek tick {tick}")
    assert list(watched.engine.frontend.xray.probe.cgame(1).drawn(1)) == then


def test_a_duel_opens_on_its_own_panel_and_a_match_has_no_such_tab(new_rig):
    user = User(new_rig(size=SIZE).run("xray 1; peerduel lockstep")).frame()
    reached = [user.state.panel]
    for _ in range(6):
        user.press("F3")
        reached.append(user.state.panel)
    assert reached == ["peers", "link", "list", "packet", "bytes", "export", ""]
    user.rig.run("xray_panel peers; map atrium")
    assert user.frame().state.panel == ""


def test_a_pad_takes_the_scripts_place_and_a_third_player_finds_no_seat(desk, new_pad):
    rig = desk.rig.run("in_pad 0; peerduel rollback")
    for pad in (new_pad(), new_pad()):
        pad.fire()
    assert (sorted(rig.session.seats.taken), rig.cvar("cl_seats")) == ([1, 2], "2")
