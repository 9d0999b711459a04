"""Our own rcon, which is sealed, and who may use Quake 3's. test_udp.py has the form of that."""

import random

import pytest

from engine.api import UserError, ticks
from engine.common.codec import WireError
from engine.net.connectionless import PROTOCOL, pack
from engine.net.sealing import SEALED, Purpose
from engine.net.spake2 import Spake2
from engine.server.key_exchange import CHALLENGE_LIFE

PASSWORD = "rconpassword hunter22"
CALLER = "127.0.0.1", 1


def test_a_script_waits_for_each_answer(lan):
    net = lan(PASSWORD)
    script = "".join(f"rcon echo {number}; " for number in range(30))  # more than one burst
    client = net.run(net.console(PASSWORD), script + "echo done")
    assert client.out.split() == [*map(str, range(30)), "done"]
    assert not client.session.online


def test_over_a_bad_link_a_command_runs_once_and_its_whole_answer_comes(lan):
    net, rng = lan(PASSWORD), random.Random(1)
    relay = net.through_relay()
    clean = net.run(net.console(PASSWORD), "rcon cvarlist").out
    relay.up = relay.down = lambda data: [data] * rng.choice((0, 1, 1, 2, 2))
    assert net.run(net.console(PASSWORD), "rcon cvarlist").out == clean
    assert len(clean) > 2000
    assert net.server.out.count("cvarlist") == 2


@pytest.mark.slow
def test_a_replayed_command_does_not_run_again(lan):
    net = lan(PASSWORD)
    relay = net.through_relay()
    net.run(net.console(PASSWORD), "rcon addbot")
    for _ in range(2):  # while its exchange is kept, and after
        for data in [*relay.seen_up]:
            relay.send_up(data)
        net.step(700)
    assert len(net.server.session.server.slots) == 1


@pytest.mark.parametrize(
    ("server", "refusal"),
    [("", "No rconpassword set on the server."), ("rconpassword other", "Bad rconpassword.")],
)
def test_a_refusal_says_why(lan, server, refusal):
    net = lan(server)
    assert net.run(net.console(PASSWORD), "rcon quit").err == f"rcon: {refusal}\n"
    assert net.server.engine.session.exit_code is None
    assert ("refused: wrong password" in net.server.err) == bool(server)


def test_passwords_can_be_tried_no_faster_than_in_clear_text(lan):
    net = lan("rconpassword other")
    before = net.server.tick
    net.run(net.console(PASSWORD), "rcon quit;" * 20)
    assert net.server.tick - before >= (20 - 10) / 2 * 60


def test_an_answer_that_does_not_come_is_reported_and_the_script_goes_on(lan):
    net = lan(f"{PASSWORD}; set long {'x' * 700}")  # shown twice: a full packet, and a short one
    relay, client = net.through_relay(), net.console(PASSWORD)
    relay.down = lambda data: [data] * (not data.startswith(SEALED) or len(data) < 1000)
    assert "only part of the answer came" in net.run(client, "rcon long").err
    relay.up = lambda data: []
    assert "no answer from 127.0.0.1" in net.run(client, "rcon status; echo next").err
    assert client.out == "next\n"


def test_a_command_that_fits_no_packet_is_refused(lan):
    net = lan(PASSWORD)
    client = net.run(net.console(PASSWORD), f"rcon echo {'x' * 1200}; rcon echo {'y' * 1150}")
    assert "too long for a packet" in client.err
    assert client.out == "y" * 1150 + "\n"


def test_clear_text_is_taken_from_elsewhere_only_under_sv_plain_rcon(lan):
    server, answers = lan(PASSWORD).server, []
    server.session.server.port.send = lambda address, data: answers.append(data[4:].decode())

    def ask(host, password="hunter22"):
        server.session.connectionless.handle_packet((host, 1), pack(f"rcon {password} echo hi"))
        return answers.pop()

    assert ask("127.0.0.1") == ask("127.8.9.1") == "print\nhi\n"
    assert "loopback only, unless sv_plainRcon 1" in ask("192.0.2.7")
    assert ask("192.0.2.7", "wrong") == ask("192.0.2.7")
    server.run("sv_plainRcon 1")
    assert ask("192.0.2.7") == "print\nhi\n"
    assert ask("192.0.2.7", "wrong") == "print\nBad rconpassword.\n"


def test_it_is_answered_while_a_local_match_is_stopped(lan):
    net = lan(PASSWORD)
    client = net.console(f"{PASSWORD}; map room; xray 1; xray_speed 0")
    assert "hello\n" in net.run(client, "rcon echo hello").out


def ask_for_exchange(keys, challenge, password="guess"):
    ours = Spake2(password, Purpose.RCON.context, is_client=True)
    share = keys.exchange(CALLER, [ours.share.hex(), challenge, Purpose.RCON])
    return [ours.agree(bytes.fromhex(share)).client_proof.hex(), share]


def test_a_sealed_password_can_be_tried_only_so_often_and_then_again_after_a_wait(new_rig):
    rig = new_rig(dedicated=True).run(PASSWORD)
    keys, answers = rig.session.connectionless._exchanges, []
    challenge = keys.challenge(CALLER, ["", PROTOCOL]).split()[0]
    for _ in range(30):
        with pytest.raises((UserError, WireError)) as refusal:
            keys.prove(CALLER, ask_for_exchange(keys, challenge))
        answers.append(refusal.type)
    assert answers[0] is UserError
    assert answers[-10:] == [WireError] * 10
    rig.step(120)
    assert keys.prove(CALLER, ask_for_exchange(keys, challenge, "hunter22"))


def test_a_challenge_lasts_into_the_next_period_and_no_further(new_rig):
    rig = new_rig(dedicated=True).run(PASSWORD)
    keys = rig.session.connectionless._exchanges
    challenge = keys.challenge(CALLER, ["", PROTOCOL]).split()[0]
    rig.session.clock.steps += ticks(CHALLENGE_LIFE)
    assert ask_for_exchange(keys, challenge)
    rig.session.clock.steps += ticks(CHALLENGE_LIFE)
    with pytest.raises(WireError, match="challenge"):
        ask_for_exchange(keys, challenge)
