"""What must hold for any values, any bytes and any fate of any packet."""

from contextlib import suppress
from dataclasses import astuple, make_dataclass

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine import api
from engine.api import UserCommand, Vec
from engine.common import codec
from engine.common.clock import Clock
from engine.common.codec import Reader, WireError
from engine.common.messages import MessageLayout
from engine.common.taps import Datagram
from engine.common.usercmd import AIM_STEPS, FULL_TILT
from engine.net.channel import (
    ACK_WINDOW,
    FRAGMENT,
    MAX_PACKET,
    Channel,
    Fragment,
    Header,
    read_header,
    write_header,
)
from engine.net.moves import MAX_COMMANDS, read_moves, write_moves
from engine.net.snapshot import read_snapshot, write_snapshot
from engine.rivals import MODELS
from game.module import load
from tests.arenas import thing, write_map
from tests.rig import Rig
from tests.soak import differences_of

NOW = 100_000  # a tick
SCHEMA = load().registry.schema


def eighths(low, high):
    return st.integers(low, high).map(lambda steps: steps / 8)


VALUES = {
    api.Byte: st.integers(0, 255),
    api.ThreeBits: st.integers(0, 7),
    api.FiveBits: st.integers(0, 31),
    api.Packed: st.integers(-(2**40), 2**40),
    api.Short: st.integers(-(2**15), 2**15 - 1),
    api.Word: st.integers(0, 0xFFFF),
    api.Long: st.integers(-(2**31), 2**31 - 1),
    api.Coord: eighths(0, 0xFFFF),
    api.Angle: st.integers(0, 255).map(lambda steps: steps * 360 / 256),
    api.String: st.text(max_size=200),
    api.Bytes: st.binary(max_size=200),
    api.Point: st.builds(Vec, eighths(0, 0xFFFF), eighths(0, 0xFFFF)),
    api.Velocity: st.builds(Vec, eighths(-0x8000, 0x7FFF), eighths(-0x8000, 0x7FFF)),
    api.Tick: st.integers(NOW - 0x8000, NOW + 0x7FFF),
}
VALUES |= {hint | None: st.none() | values for hint, values in VALUES.items()}
VALUES[bool] = st.booleans()


@pytest.mark.slow
@given(st.lists(st.sampled_from(list(VALUES)), max_size=12), st.data())
def test_a_message_of_any_fields_reads_back_as_written_and_not_if_cut(hints, data):
    kind = make_dataclass("Message", [(f"field{index}", it) for index, it in enumerate(hints)])
    message, layout = kind(*(data.draw(VALUES[each]) for each in hints)), MessageLayout(kind, "it")
    wire = layout.write(message)
    reader = Reader(wire + b"next", NOW)
    assert astuple(layout.read(reader)) == astuple(message)
    assert reader.remaining == len(b"next")
    if wire:
        with suppress(WireError):
            layout.read(Reader(wire[: data.draw(st.integers(0, len(wire) - 1))], NOW))
            raise AssertionError("it was read whole from a part")


@given(st.integers(-(2**62), 2**62))
def test_a_packed_number_reads_back(number):
    assert codec.PACKED.read(Reader(codec.PACKED.write(number))) == number


@given(st.floats(-4000, 4000), st.floats(-4000, 4000))
def test_snap_gives_what_the_other_end_will_read(x, y):
    assert codec.snap(Vec(x, y)) == codec.VELOCITY.read(Reader(codec.VELOCITY.write(Vec(x, y))))


@settings(max_examples=400)
@given(st.binary(max_size=60))
def test_any_bytes_are_read_or_refused_and_what_is_read_can_be_written_again(data):
    for read in (read_header, lambda reader: read_moves(reader, NOW)):
        with suppress(WireError):
            read(Reader(data, NOW))
    with suppress(WireError):
        snapshot = read_snapshot(Reader(data, NOW), SCHEMA)
        again = write_snapshot(snapshot)
        assert write_snapshot(read_snapshot(Reader(again, NOW), SCHEMA)) == again


FRAGMENTS = st.builds(Fragment, st.integers(0, 0xFFFF), st.booleans(), st.binary(max_size=99))


@given(st.integers(0, 2**32 - 1), st.integers(0, 32), st.integers(0, 31), st.lists(FRAGMENTS))
def test_a_header_reads_back(missing, overtaken, held, fragments):
    header = Header(65_535, 7, missing, overtaken, held, fragments)
    assert read_header(Reader(write_header(b"abcd", header))) == header


TILTS = st.sampled_from((0, FULL_TILT)) | st.integers(-FULL_TILT, FULL_TILT)
BYTES = st.just(0) | st.integers(0, 255)
TURNS = st.integers(-70, 70) | st.integers(0, AIM_STEPS)


@given(
    st.lists(st.tuples(TILTS, TILTS, TURNS, BYTES, BYTES, st.floats(-3, 3)), max_size=MAX_COMMANDS)
)
def test_any_user_commands_read_back(rows):
    commands, aim = [], 0
    for number, (x, y, turn, buttons, impulse, lag) in enumerate(rows, 65_530):
        aim = (aim + turn) % AIM_STEPS
        command = UserCommand(number, x, y, aim, buttons, impulse)
        commands.append(command.with_view_time(NOW + number - 65_530 + lag))
    assert read_moves(Reader(write_moves(9, commands), NOW), 65_500) == (9, commands)


# The steps after which each copy of a packet arrives. With none, it is lost.
FATES = st.lists(st.sampled_from((0, 0, 1, 2, 5, 20, 40)), max_size=2)
COMMANDS = st.tuples(st.text(max_size=4), st.sampled_from((0, 9, FRAGMENT - 3, 3 * FRAGMENT)))


@pytest.mark.slow
@given(
    st.sampled_from((0, 65_520)),
    st.lists(st.tuples(FATES, FATES, st.lists(COMMANDS, max_size=2)), max_size=60),
)
def test_over_any_link_commands_come_once_and_in_order_and_each_packet_gets_one_verdict(
    start, steps
):
    clock = Clock()
    ends = [Channel(b"abcd", clock) for _ in range(2)]
    for end in ends:
        end.sent = end.received = end.reliable.next_number = end.reliable.expected_number = start
    flying, queued, got, arrived, delivered, lost = [], [], [], [], [], []
    clean = [([0], [0], [])] * (ACK_WINDOW + 40 + 8 * len(steps))
    for clock.steps, (down, up, commands) in enumerate(steps + clean):
        for name, size in commands:
            queued.append((name, "x" * size))
            ends[0].reliable.queue(queued[-1])
        for sender, fate in enumerate((down, up)):
            number = ends[sender].sent + 1
            data = ends[sender].send(lambda used, n=number: (bytes(MAX_PACKET - used), n))
            assert len(data) == MAX_PACKET
            flying += [(clock.steps + delay, 1 - sender, data) for delay in fate]
        for _, to, data in (each for each in flying if each[0] == clock.steps):
            if (arrival := ends[to].receive(read_header(Reader(data)))) and to:
                arrived.append(arrival.sequence)
                got += arrival.commands
            elif arrival:
                delivered += arrival.delivered
                lost += arrival.lost
        flying = [each for each in flying if each[0] > clock.steps]
    assert got == queued
    assert ends[0].reliable.backlog == 0
    assert len(set(arrived)) == len(arrived)
    assert set(delivered) <= set(arrived)
    assert sorted(delivered + lost) == list(range(start + 1, ends[0].sent))


ACTIONS = (
    *("+attack", "-attack", "weapon nail", "weapon grenade", "weapon rocket", "aim 0", "aim 140"),
    *("setviewpos 200 200", "setviewpos 2300 300", "+moveright", "-moveright", "kill", "say hi"),
    *(f"net_model {each}" for each in MODELS),
)
# For a stretch of packets: how many, and what becomes of them. They are lost, or come steps late.
STRETCHES = st.tuples(st.integers(1, 25), st.sampled_from((None, None, 0, 3, 18)))


@pytest.mark.slow
@settings(max_examples=25, phases=[Phase.generate])  # shrinking whole matches would take minutes
@given(
    st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(1, 30)), min_size=4, max_size=10),
    st.lists(STRETCHES, min_size=3, max_size=20),
    st.lists(STRETCHES, max_size=10),
)
def test_after_any_losses_a_client_has_what_the_server_has(tmp_path_factory, script, down, up):
    home = tmp_path_factory.mktemp("home")
    things = thing("barrel", 400, 100), thing("crate", 300, 250), thing("health", 2300, 300)
    write_map(home, *things, size=(2560, 640))
    rig = Rig(home).run("g_gametype 0; net_ping 60; devmap room; give all; +attack")
    fates = [iter([fate for count, fate in way for _ in range(count)]) for way in (down, up)]

    links, held_up = (rig.seat().connection.down, rig.seat().connection.up), []

    def meddle(tap):
        if isinstance(tap, Datagram) and (fate := next(fates[tap.to_server], 0)) != 0:
            tap.lost = True
            held_up.extend([(rig.session.clock.steps + fate, tap)] if fate else [])

    def release():
        for due, tap in list(held_up):
            if due == rig.session.clock.steps:
                links[tap.to_server].send(tap.data)

    rig.session.taps.listeners.append(meddle)
    rig.session.after_step.append(release)
    for action, steps in script:
        rig.run(f"{action}; wait {steps}")
    rig.run("-attack; -moveright").step(10)
    fates[:] = iter(()), iter(())
    rig.run("wait 45; togglemenu; wait 45")
    assert not list(differences_of(rig, rig.seat()))
    bursts = [each["entity"] for each in rig.events("explosion")]
    assert len(set(bursts)) == len(bursts)
    rig.close()
