"""What the server does as maps begin, and to its clients' packets and commands."""

import pytest

from engine.api import When
from engine.common.taps import Datagram
from engine.common.usercmd import FULL_TILT, UserCommand
from engine.net.channel import MAX_PACKET
from engine.net.connectionless import LOCAL, pack
from engine.server.client import Connection
from tests.arenas import thing


def test_clients_past_a_lower_limit_are_dropped_as_the_next_map_begins(room):
    rig = room(seats=3).run("sv_maxclients 2; map_restart; wait 2")
    assert sorted(rig.session.server.slots) == [0, 1]
    assert "seat 3 disconnected: the server has fewer slots now" in rig.err


@pytest.mark.parametrize(("command", "cheats"), [("map", "0"), ("devmap", "1")])
def test_sv_cheats_says_how_the_map_was_started(room, command, cheats):
    assert room().run(f"{command} room").cvar("sv_cheats") == cheats


def test_game_is_asked_whether_this_client_may_run_this_command(room, monkeypatch):
    rig = room(seats=2)
    asked = []
    monkeypatch.setattr(rig.session.server.running.game, "client_may", lambda *a: asked.append(a))
    rig.run("seat 2 kill; wait 2")
    assert asked == [(1, "kill")]


def test_serving_one_seat_leaves_the_packets_of_the_others(room):
    server = room(seats=2).session.server
    first, second = (server.slots[slot].connection.address for slot in (0, 1))
    server.port.from_seats = [(first, b"1"), (second, b"2")]
    assert server.port.receive_from(second) == [b"2"]
    assert server.port.receive() == [(first, b"1")]


def test_long_commands_keep_to_a_low_rate_too(room):
    rig = room().run("rate 1000; wait 60")
    taps = []
    rig.shell.taps.listeners.append(taps.append)
    for _ in range(10):
        rig.session.server.send(0, "command", "print", "x" * 200)
    rig.step(180)
    assert rig.out.count("x" * 200) == 10
    assert max(len(each.data) for each in taps if isinstance(each, Datagram)) < MAX_PACKET / 3


def test_an_observers_commands_move_nobody(room):
    rig = room().run("wait 30")
    server = rig.session.server
    connection = Connection((LOCAL, 20), b"\x01\x02\x03\x04", rig.session.clock)
    server.admit_observer(connection, 0)
    server._begin(server.at(connection.address), connection)
    connection.inputs.receive([UserCommand(n, move_x=FULL_TILT) for n in range(1, 20)])
    start = rig.avatar().origin
    assert rig.step(20).avatar().origin == start


def test_a_disconnect_needs_the_connections_own_token(room):
    rig = room(seats=2)
    server = rig.session.server
    connection = server.slots[1].connection
    for token, slots in (("00", [0, 1]), (connection.channel.token.hex(), [0])):
        rig.session.connectionless.handle_packet(connection.address, pack(f"disconnect {token}"))
        assert sorted(server.slots) == slots
    assert "Player 2 left\n" in rig.step(2).out


def test_game_and_cgame_can_run_text_at_once(room):
    rig = room()
    rig.match.host.queue("timelimit 7", When.NOW)
    rig.seat().state.queue("rate 7000", When.NOW)
    assert (rig.cvar("timelimit"), rig.cvar("rate")) == ("7", "7000")


def test_a_value_that_serverinfo_cannot_hold_is_warned_of_once(room):
    rig = room().run('sets motto "a;b"; wait 2; timelimit 7; wait 2')
    assert rig.err.count("motto is left out of the info string") == 1


def test_a_maps_warnings_are_not_repeated_when_it_restarts(room):
    rig = room(thing("crates", 300, 300))
    assert "crates" in rig.err
    rig.forget()
    assert not rig.run("map_restart").err


def test_a_snapshots_records_have_only_the_room_that_its_header_leaves(room, monkeypatch):
    rig = room()
    writer = rig.session.server.slots[0].connection.writer
    monkeypatch.setattr(writer, "fill", lambda tick, budget, room, _: (bytes(room), None))
    packet = rig.session.server.slots[0].write_snapshot(rig.session.server.running, 100)
    assert len(packet) == MAX_PACKET


def test_a_view_time_is_read_rightly_late_in_a_match(room):
    rig = room()
    rig.session.server.running.tick += 20_000
    rig.run("wait 90; +attack; wait 3")
    assert rig.player().command.view_time == pytest.approx(rig.tick, abs=3)


def test_a_request_for_another_map_is_ignored(room):
    rig = room(before="sv_allowDownload 0")
    server = rig.session.server
    client = server.slots[0]
    client.connection.writer = None  # as while it loads
    server._run_reliable(client, client.connection, ("mapinfo", str(server.map_serial + 1)))
    assert server.slots
    server._run_reliable(client, client.connection, ("mapinfo", str(server.map_serial)))
    assert not server.slots


def test_a_tracked_cvar_is_announced_once_when_it_changes(room):
    rig = room().run("timelimit 7; wait 3; g_motd hello; wait 3")
    announced = [line for line in rig.out.splitlines() if line.startswith("Server:")]
    assert announced == ["Server: timelimit changed to 7"]


@pytest.mark.parametrize(("index", "length"), [(1024, 1), (-1, 1), (900, 8193)])
def test_game_cannot_set_a_configstring_that_no_client_could_hold(room, index, length):
    with pytest.raises(ValueError, match="out of range, or its value is too long"):
        room().match.host.set_configstring(index, "x" * length)


def test_a_repeated_connect_leaves_the_player_in_their_slot(room):
    rig = room()
    server = rig.session.server
    client = server.slots[0]
    handshake = rig.seat().connection._handshake
    handshake._next_try = 0
    handshake.request({})
    assert rig.step(2).seat().playing and server.slots == {0: client}
