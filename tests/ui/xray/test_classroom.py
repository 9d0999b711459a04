"""A host looks at its guests' links, and makes them worse."""

import pytest

from engine.api import FIRST_GUEST, SegmentKind
from tests.ui.xray.user import User
from ui.xray.link_status import LinkSign
from ui.xray.panels import PANELS, players

pytestmark = pytest.mark.slow

ANN, BOB = FIRST_GUEST + 1, FIRST_GUEST + 2


@pytest.fixture
def net(lan):
    net = lan("name Lecturer", dedicated=False)
    net.ann, net.bob = net.join("name Ann"), net.join("name Bob")
    return net


def sign(rig):
    return rig.engine.frontend.ui.overlay(LinkSign)


def ping(rig):
    return round(rig.seat().connection.channel.meter.recent_ping * 1000)


def test_faults_go_on_one_players_link_and_that_player_sees_a_sign(net):
    net.run(net.server, "faults ann net_ping 200 loss 10; wait 150")
    assert (ping(net.ann), ping(net.bob)) == (200, 0)
    assert sign(net.ann).hosts_text() == "ping 200 ms, loss 10%"
    assert not sign(net.bob).hosts_text()
    assert sign(net.server).text() == "faults for 1 remote player"
    net.run(net.ann, "netreset; wait 30")
    assert sign(net.ann).hosts_text()
    net.run(net.server, "netreset; wait 150")
    assert (ping(net.ann), sign(net.ann).hosts_text(), sign(net.server).text()) == (0, "", "")


def test_faults_for_all_outlast_the_map_and_reach_a_latecomer_but_no_seat(net):
    net.run(net.server, "faults all net_ping 100; map_restart")
    late = net.join()
    net.step(150)
    assert [ping(each) for each in (net.ann, net.bob, late, net.server)] == [100, 100, 100, 0]
    assert sign(late).hosts_text() == "ping 100 ms"


def test_even_a_blackout_is_named_and_the_player_recovers_from_it(net):
    net.run(net.server, "faults Ann net_loss 100; wait 120")
    assert sign(net.ann).hosts_text() == "loss 100%"
    assert net.server.tick - net.ann.tick > 100
    net.run(net.server, "faults Ann perfect; wait 60")
    assert not sign(net.ann).hosts_text()
    assert net.server.tick - net.ann.tick < 5


@pytest.mark.parametrize(
    ("command", "error"),
    [
        ("faults Cy net_ping 1", '0 players answer to "cy"'),
        ("faults Lecturer net_ping 1", "Lecturer is not on another machine"),
        ("faults all net_loss 5 net_ping", "net_ping needs a value"),
        ("faults all net_loss 5 net_ping 9999", "net_ping"),
        ("faults Ann net_loss 5 lag 3", '"lag" is none of perfect'),
    ],
)
def test_a_bad_command_is_refused_whole(net, command, error):
    assert error in net.run(net.server, command).err
    assert "Ann: no faults\nBob: no faults" in net.run(net.server, "faults all").out


def test_a_player_cannot_set_faults(net):
    assert "refused" in net.run(net.ann, "cmd faults Bob net_loss 100; wait 20").err
    assert not net.server.session.server.slots[2].connection.faults


def test_the_list_has_everybody_and_choosing_a_player_shows_their_packets(net):
    net.run(net.server, "faults Bob net_ping 200; wait 660; xray 1; xray_panel players")
    user = User(net.server).frame()
    listed = {each.name: players.figures(each)[0] for each in user.state.probe.links()}
    assert listed == {"Lecturer": "0 ms", "Ann": "0 ms", "Bob": "200 ms"}
    user.press("]", "]", "]", "ENTER")
    assert user.state.seat == BOB
    net.run(net.bob, "say hello; wait 30")
    packets = user.state.probe.packets(BOB)
    said = (each for it in packets if it.to_server for each in it.segments)
    assert [it.detail for it in said if it.kind is SegmentKind.RELIABLE][-1] == "say hello"
    user.press("F4")
    assert user.state.seat == 1


def test_the_link_panel_sets_the_shown_players_faults_and_then_everybodys(net):
    user = User(net.run(net.server, "xray 1; xray_seat Ann; xray_panel link"))
    user.press("]", "=", "=")
    assert sign(net.step(10).ann).hosts_text() == "ping 40 ms"
    assert net.server.cvar("net_ping") == "0"
    assert not sign(net.bob).hosts_text()
    user.press(*"[" * 3, "ENTER")
    assert sign(net.step(10).bob).hosts_text() == "ping 40 ms"


def test_the_host_drops_a_guests_next_rocket_and_sees_its_repair(net):
    user = User(net.run(net.server, "xray 1; xray_seat Ann"))
    user.press("ENTER")
    net.run(net.ann, "+attack; -attack; wait 40")
    first_step = user.frame().frame().screen.first_step
    assert first_step.repair[0].repairs is first_step.lost[0]
    assert first_step.lost[0].seat == ANN


def test_every_panel_shows_a_guest_and_x_ray_goes_back_to_a_seat_when_they_leave(net):
    net.run(net.server, "faults Ann net_loss 30; xray 1; xray_seat Ann")
    user = User(net.run(net.ann, "+attack; wait 90") and net.server)
    for name in PANELS:
        user.rig.run(f"xray_panel {name}")
        assert user.frame().state.seat == ANN
    assert {each.shooter for each in user.state.listed_shots()} == {"Ann"}
    net.run(net.ann, "disconnect; wait 40")
    assert user.frame().state.seat == 1
    assert not net.server.err


def test_in_x_ray_a_guest_is_told_that_the_host_adds_faults(net, monkeypatch):
    user = User(net.run(net.ann, "xray 1; wait 30"))
    assert "adds faults" not in user.texts(monkeypatch)
    net.run(net.server, "faults Ann net_ping 200; wait 30")
    assert "adds faults" in user.texts(monkeypatch)
