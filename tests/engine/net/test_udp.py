"""Engines in one process, talking through real sockets on 127.0.0.1."""

import random
import socket
from contextlib import closing
from threading import Event

import pytest

from engine.api import UserError, decode_info
from engine.net.connectionless import pack, unpack
from engine.net.transport import UdpTransport
from engine.net.udp import look_up
from engine.server.client import COMMAND_BURST
from tests.lan import LOOPBACK, OUT_OF_BAND


def test_a_local_game_opens_no_socket_until_it_hosts(room):
    rig = room(before=LOOPBACK)
    assert not rig.session.online and rig.run("sv_public 1").session.online
    assert not rig.run("sv_public 0").session.online


def test_several_seats_join_and_get_20_snapshots_a_second(lan):
    net = lan()
    client = net.join("cl_seats 3")
    before = client.seat(3).connection.down.packets
    net.step(60)
    assert (
        client.seat(3).connection.down.packets - before == 20 and client.cvar("sv_running") == "0"
    )
    assert len(net.server.match.avatars()) == 3 and client.report()["server"] is None
    assert "try rcon" in net.run(client, "addbot").err
    assert "knows no command" in net.run(client, "frobnicate; wait 9").err


def test_with_anyone_remote_the_menu_does_not_pause(lan):
    net = lan(dedicated=False)
    client = net.join()
    net.run(net.server, "togglemenu; wait 2")
    before = net.server.tick
    assert net.step(10).server.tick == before + 10 and net.server.cvar("cl_paused") == "1"
    net.run(client, "disconnect; wait 3")
    before = net.server.tick
    assert net.step(10).server.tick == before and "Player 1 (2) left" in net.server.out


@pytest.mark.parametrize(
    ("server", "client", "reason"),
    [
        ("g_password sesame", "password guess", "wrong password"),
        ("addip 127.0.*.*", "", "you are banned"),
        ("sv_maxclients 1", "cl_seats 2", "the server is full"),
    ],
)
def test_each_refusal_says_why(lan, server, client, reason):
    rig = lan(server).join(client)
    assert reason in rig.err and rig.err.count("\n") == 1


def test_the_right_password_a_lifted_ban_and_a_bots_slot_let_one_in(lan):
    net = lan("g_password sesame; addip 127.0.0.1; removeip 127.0.0.1; sv_maxclients 1")
    net.server.run("bot_minplayers 1; wait 5")
    assert net.join("password sesame").seat().playing and "made room" in net.server.out


def test_another_version_is_refused(lan, monkeypatch):
    monkeypatch.setattr("engine.client.sealed_transport.PROTOCOL", "0")
    assert "another version" in lan().join().err


def test_kick_and_reconnect(lan):
    net = lan()
    client = net.join("name Ann")
    net.run(net.server, "kick ann; wait 3")
    assert "kicked" in client.err and not client.session.seats.taken
    assert net.run(client, "reconnect").seat().playing


@pytest.mark.slow
def test_a_silent_server_and_a_silent_client_time_out(lan):
    net = lan()
    client = net.join()
    client.step(1210)
    net.server.step(1230)
    assert "timed out" in client.err and not net.server.session.server.slots
    client.run(f"connect 127.0.0.1:{net.stranger.getsockname()[1]}")
    assert "no answer from 127.0.0.1" in client.err


def test_a_port_in_use_and_a_bad_address_get_one_line(lan, rig):
    port = lan().address[1]
    rig.run(f"net_ip 127.0.0.1; net_port {port}; sv_public 1; map room; connect 127.0.0.1:99999")
    assert f"cannot open UDP 127.0.0.1:{port}" in rig.err and "is not an address" in rig.err
    assert rig.err.count("\n") == 2


def test_a_dedicated_server_that_cannot_listen_exits(lan, new_rig):
    port, second = lan().address[1], new_rig(dedicated=True)
    second.session.always_public = True
    second.shell.queue.add(f"net_ip 127.0.0.1; net_port {port}; map room")
    second.engine.frame()
    assert second.engine.session.exit_code == 1 and second.err.startswith("cannot open UDP")


def test_the_query_protocol(lan):
    net = lan("sv_hostname Den; rconpassword hunter2; g_password sesame")
    net.server.run("addbot Eve 1")
    (answer,) = net.ask("getinfo xyz")
    head, info = answer.split("\n")
    wanted = {"hostname": "Den", "mapname": "room", "clients": "1", "sv_maxclients": "16"}
    assert head == "infoResponse"
    assert decode_info(info).items() >= (wanted | {"gametype": "4", "challenge": "xyz"}).items()
    (status,) = net.ask("getstatus\n")
    head, info, player, end = status.split("\n")
    assert (head, player, end) == ("statusResponse", '0 0 "Eve"', "")
    assert decode_info(info)["fraglimit"] == "20"
    assert "hunter2" not in answer + status and "sesame" not in answer + status
    assert len(net.ask("getstatus", times=100)) <= 15


def test_rcon(lan):
    net = lan()
    assert net.ask('rcon "" quit') == ["print\nNo rconpassword set on the server.\n"]
    net.server.run("rconpassword hunter2")
    assert net.ask("rcon hunter quit") == ["print\nBad rconpassword.\n"]
    assert net.ask("rcon hunter2 echo é; quit") == ["print\né\n"]
    fragments = net.ask("rcon hunter2 cvarlist")
    assert len(fragments) > 1 and all(each.startswith("print\n") for each in fragments)
    assert "".join(each[6:] for each in fragments).endswith("cvars\n") and "hunter2" not in "".join(
        fragments
    )
    assert "there is no map" in net.ask(f"rcon hunter2 map {net.server.home}/maps/room.tmj")[0]
    net.ask(f'rcon hunter2 set a "map {net.server.home}/maps/room.tmj"')
    assert "there is no map" in net.ask("rcon hunter2 vstr a")[0]
    assert len(net.ask("rcon guess quit", times=50)) < 10
    client = net.step(300).join("rconpassword hunter2")
    net.run(client, "rcon fraglimit 3; rcon status")
    assert net.server.cvar("fraglimit") == "3" and "127.0.0.1:" in client.out
    assert (
        net.server.engine.session.exit_code is None
        and "hunter" not in net.server.out + net.server.err
    )


def test_passwords_may_hold_spaces(lan):
    net = lan('rconpassword "open  sesame"; g_password "let me in"')
    for given in ('"open  sesame"', "open  sesame"):
        assert net.ask(f"rcon {given} echo hello") == ["print\nhello\n"]
    for given in ("open", "open sesame", '"open  sesame seed"', "open  sesames"):
        assert net.ask(f"rcon {given} echo hello") == ["print\nBad rconpassword.\n"]
    client = net.join('password "let me in"; rconpassword "open  sesame"')
    net.run(client, "rcon fraglimit 3")
    net.until(lambda: net.server.cvar("fraglimit") == "3")
    assert client.seat().playing


def test_no_control_character_reaches_a_query(lan):
    net = lan()
    net.server.args("sv_hostname", "a\x1b[2Jb\tc\x07d\x9be").args("sets", "motto\x01", "x\x7fy")
    for query in ("getinfo", "getstatus"):
        (answer,) = net.ask(f"{query} \x08")
        assert "a [2Jb c d e" in answer and answer.replace("\n", "").isprintable()


def test_no_slot_without_the_exchange_and_no_packet_without_address_and_key(lan):
    net = lan()
    relay, client = net.through_relay(), net.join()
    seat, schema = client.seat(), client.session.modules.cgame.registry.schema.checksum()
    assert not net.ask(f"connect \\token\\01020304\\schema\\{schema}\n")
    relay.send_up(OUT_OF_BAND + f"disconnect {seat.connection.channel.token.hex()}".encode())
    seat.connection.channel.reliable.queue(("command", "kill"))
    packet = seat.connection.channel.send(lambda room: (bytes([seat.map_serial]), 0))
    relay.up = lambda data: []
    seat.connection._transport.send(packet)
    relay.step()
    sealed = relay.seen_up[-1]
    net.stranger.sendto(sealed, net.address)
    relay.send_up(packet)
    relay.send_up(bytes([sealed[0] ^ 1]) + sealed[1:])
    assert net.server.step(2).match.players[0].avatar
    assert len(net.server.session.server.slots) == 1
    relay.send_up(sealed)
    assert not net.server.step(2).match.players[0].avatar


def test_chat_and_commands_are_rate_limited(lan):
    net = lan()
    client = net.run(net.join(), "say spam;" * 200 + "wait 60")
    assert net.server.out.count("spam") == 5 and client.seat().playing
    assert "talking too fast" in client.err and "too many commands" in client.err


def test_extra_input_packets_make_nobody_faster(lan):
    net = lan()
    client = net.join()
    net.run(client, "setviewpos 20 300; +moveright; wait 6")
    avatar = net.server.match.players[0].avatar
    start = avatar.origin.x
    for _ in range(120):
        client.step(4)
        net.server.step()
    assert 550 < avatar.origin.x - start < 650


@pytest.mark.slow
def test_cut_altered_and_random_packets_harm_nobody_else(lan):
    net, rng = lan("bot_minplayers 6"), random.Random(1)
    bystander = net.join("+attack")

    def spoil(packet):
        """As a peer that has the keys could. The tag and the sequence stay, so it is opened."""
        head, data = packet[:18], bytearray(packet[18:])
        how = rng.randrange(4)
        if how == 0:
            return head + data[: rng.randrange(len(data))]
        if how == 1:
            return head + data[: rng.choice((0, 4, 7))] + rng.randbytes(rng.randrange(60))
        for _ in range(how - 1):  # past the ack, so that it is not simply dropped
            data[rng.randrange(min(3, len(data) - 1), len(data))] = rng.randrange(256)
        return head + data

    for _ in range(4):
        victim = net.join("+attack; +back")
        transport = victim.seat().connection._transport
        send, receive = transport.send, transport.receive
        transport.send = lambda data, send=send: send(spoil(data))
        transport.receive = lambda receive=receive: [spoil(each) for each in receive()]
        for _ in range(250):
            word = rng.choice(
                (b"connect ", b"rcon ", b"getinfo ", b"getchallenge", b"disconnect ", b"")
            )
            net.stranger.sendto(OUT_OF_BAND + word + rng.randbytes(rng.randrange(40)), net.address)
            victim.shell.queue.add(rng.choice(("say hi", "name x", "name y", "score", "")))
            net.step()
        transport.send = send
        net.run(victim, "disconnect")
        net.clients.remove(victim)
        net.step(120)
    assert bystander.seat().playing and not bystander.err
    assert (
        bystander.seat().configstrings.keys() == net.server.session.server.map.configstrings.keys()
    )


@pytest.mark.slow
def test_any_reliable_command_from_either_end_is_survived(lan):
    net, rng = lan(), random.Random(2)
    client = net.join()
    words = [
        "",
        "0",
        "-1",
        "99999999999",
        "nan",
        "²",
        "\\a\\b",
        "x" * 300,
        "red",
        "map",
        "%s",
    ]
    names = [each for each in net.server.shell.commands.by_name if each != "team"]
    connection = net.server.session.server.slots[0].connection
    connection.commands.take = lambda: True
    for _ in range(600):
        args = rng.choices(words, k=rng.randrange(4))
        client.seat().connection.channel.reliable.queue(
            rng.choice([("command", rng.choice(names), *args), ("userinfo", *args)])
        )
        net.server.session.server.send(
            0, "cs", str(rng.choice((0, 1, 5, 23, 32, 33, 96, 97, 98, 99, 100))), " ".join(args)
        )
        net.server.session.server.send(0, rng.choice(("cs", "load", "error", "x")), *args)
        net.step()
    assert client.seat().playing and net.server.engine.session.exit_code is None


@pytest.mark.slow
@pytest.mark.parametrize("wait", range(3))
def test_a_ping_does_not_count_the_wait_for_the_next_packet(lan, wait):
    net = lan().step(wait)
    client = net.join("net_ping 100")
    net.step(200)
    assert net.server.session.server.slots[0].ping == pytest.approx(100, abs=17)
    assert client.seat().connection.channel.meter.recent_ping == pytest.approx(0.1, abs=0.0175)


def test_any_bytes_and_any_text_make_a_connectionless_packet():
    assert unpack(OUT_OF_BAND + b"rcon \xe9 status \0") == ("rcon", "\ufffd status ")
    assert unpack(pack("print \udc80")) == ("print", "?")


@pytest.mark.parametrize("password", ["a\tb", "a\\b", "a;b", "x" * 65, " a", "a "])
def test_a_password_that_quakes_tools_could_not_send_is_refused(rig, password):
    assert "a password" in rig.args("g_password", password).err
    assert not rig.cvar("g_password")


@pytest.mark.parametrize(("packet", "burst"), [(b"getinfo", 15), (b"sealed ", 160)])
def test_a_limit_is_for_each_host_whatever_its_port(room, packet, burst):
    handler = room().session.connectionless
    handled = []
    handler._send = handler._handle_sealed = lambda address, *_: handled.append(address[0])
    for host in ("127.0.0.2", "127.0.0.3"):
        for port in range(200):
            handler.handle_packet((host, port), OUT_OF_BAND + packet)
    assert handled == ["127.0.0.2"] * burst + ["127.0.0.3"] * burst


def test_an_rcon_with_no_command_is_answered(lan):
    assert lan("rconpassword secret").ask("rcon secret") == ["print\n"]


@pytest.mark.parametrize("password", ["", "secret"])
def test_getinfo_counts_people_apart_from_bots_and_says_if_there_is_a_password(lan, password):
    net = lan(f'bot_minplayers 3; g_password "{password}"')
    net.join(f'password "{password}"')
    (answer,) = net.until(lambda: len(net.server.session.server.slots) == 3).ask("getinfo")
    info = decode_info(answer.partition("\n")[2])
    assert (info["g_humanplayers"], info["g_needpass"]) == ("1", "1" if password else "0")


def test_a_remote_player_is_told_why_the_server_stopped(lan):
    net = lan()
    client = net.join()
    net.server.session.server.stop("it is closing time")
    assert "it is closing time" in client.step(2).err


def test_a_flood_of_commands_is_answered_with_one_warning(lan):
    net = lan()
    client = net.join()
    for _ in range(COMMAND_BURST + 5):
        client.seat().send_command(["say", "hello"])
    net.step(60)
    assert client.err.count("too many commands") == 1


def test_a_remote_player_can_change_their_name(lan):
    net = lan()
    net.run(net.join(), "name Zed; wait 10")
    assert net.server.match.players[0].name == "Zed"


@pytest.mark.parametrize("found", [True, False])
def test_a_packet_waits_while_its_host_is_looked_up(lan, monkeypatch, found):
    net = lan()
    answer = []
    release = Event()

    def slow(host):
        release.wait(5)
        if not found:
            raise socket.gaierror
        return "127.0.0.1"

    monkeypatch.setattr(socket, "gethostbyname", slow)
    monkeypatch.setattr("engine.net.transport.look_up", look_up)  # other tests wait for it
    with closing(UdpTransport(f"arena.invalid:{net.address[1]}", "127.0.0.1")) as transport:
        transport.send(pack("getinfo"))
        assert transport.receive() == []
        release.set()
        transport._server.exception(5)
        if found:
            net.until(lambda: answer.extend(transport.receive()) or answer)
            assert unpack(answer[0])[0] == "infoResponse"
        else:
            with pytest.raises(UserError, match='cannot find the host "arena'):
                transport.receive()


def test_a_quoted_password_may_be_followed_by_a_command_with_quotes(lan):
    assert lan("rconpassword secret").ask('rcon "secret" echo "a  b"') == ["print\na  b\n"]


def test_a_status_that_is_longer_than_a_snapshot_comes_whole_in_one_answer(lan, monkeypatch):
    net = lan("bot_minplayers 4")
    server = net.server.session.server
    net.until(lambda: len(server.slots) == 4)
    monkeypatch.setattr(server.running.game, "summary", lambda slot: ("x" * 400, slot))
    (answer,) = net.ask("getstatus")
    assert answer.count("x" * 400) == 4
