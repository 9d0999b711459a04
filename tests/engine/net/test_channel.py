import random

import pytest

from engine.api import ATTACK, UserCommand, Vec
from engine.common.clock import Clock
from engine.common.codec import Reader
from engine.common.taps import Taps
from engine.net.channel import FRAGMENT, MAX_PACKET, Channel, read_header
from engine.net.limits import RateLimiter
from engine.net.link import LinkConditions, SimulatedLink
from engine.net.meter import ACK_WINDOW
from engine.net.moves import MAX_COMMANDS, read_moves, write_moves


@pytest.mark.parametrize("start", [0, 65_400], ids=["fresh", "wrapping"])
def test_reliable_commands_come_once_and_in_order_and_receipts_tell_the_truth(start):
    clock, rng, bad = Clock(), random.Random(1), LinkConditions(200, 60, 30, 10)
    ends = [Channel(b"abcd", clock) for _ in range(2)]
    links = [SimulatedLink(1, up, clock, random.Random(up), Taps()) for up in (0, 1)]
    links[0].conditions = links[1].conditions = bad
    for end in ends:
        end.sent = end.received = end.reliable.next_number = end.reliable.expected_number = start
    sent = [("cs", str(n), "é" * rng.choice((0, 9, 2000))) for n in range(200)]
    got, arrived, delivered, lost = [], set(), [], []
    for clock.steps in range(2400):
        if clock.steps % 4 == 0 and clock.steps < 4 * len(sent):
            ends[0].reliable.queue(sent[clock.steps // 4])
        for end, link in zip(ends, links, strict=True):
            link.send(end.send(lambda used, end=end: (bytes(MAX_PACKET - used), end.sent)))
        for data in links[0].arrivals():
            if arrival := ends[1].receive(read_header(Reader(data))):
                assert arrival.sequence not in arrived
                arrived.add(arrival.sequence)
                got += arrival.commands
        for data in links[1].arrivals():
            if arrival := ends[0].receive(read_header(Reader(data))):
                delivered += arrival.delivered
                lost += arrival.lost
    assert got == sent and ends[0].reliable.backlog == 0 and links[0].largest == MAX_PACKET
    assert set(delivered) <= arrived and len({*delivered, *lost}) == len(delivered + lost) > 2350


def test_a_link_does_what_its_settings_say():
    clock = Clock()
    link = SimulatedLink(1, True, clock, random.Random(1), Taps())
    link.conditions = LinkConditions(200, 40, 25, 5)
    for _ in range(4000):
        link.send(b"x")
    counts = {}
    for clock.steps in range(12):
        counts[clock.steps] = len(link.arrivals())
    assert [step for step, count in counts.items() if count] == [4, 5, 6, 7, 8, 9]  # 60 to 140 ms
    assert sum(counts.values()) == pytest.approx(4000 * 1.05 * 0.75, rel=0.03)


def test_user_commands_read_back_as_written():
    rng, degrees = random.Random(1), 0
    commands = []
    for number in range(65_500, 65_800):
        degrees += rng.choice((0, 1, -5, 170))
        move = Vec(rng.choice((0, 0, -1, 0.3)), 1)
        command = UserCommand.of(number, move, degrees, rng.random() < 0.5, rng.choice((0, 0, 3)))
        commands.append(command.with_view_time(number + rng.choice((0, 0, 0.25))))
    for start in range(0, 300, MAX_COMMANDS):
        packet = commands[start : start + MAX_COMMANDS]
        assert read_moves(Reader(write_moves(7, packet), 65_600), 65_490) == (7, packet)


def test_rate_limits_remember_a_bounded_number_of_senders():
    buckets = RateLimiter(Clock(), rate=1, burst=2)
    assert sum(buckets.take(sender) for sender in range(5000)) == 2 * RateLimiter.TOGETHER
    assert len(buckets.senders) == RateLimiter.MAX_SENDERS


class Ends:
    """Two ends of a channel, with each packet carried by hand. A receipt is its packet's number."""

    def __init__(self):
        self.clock = Clock()
        self.near, self.far = Channel(b"abcd", self.clock), Channel(b"abcd", self.clock)

    def send(self, step):
        self.clock.steps = step
        return self.near.send(lambda _: (b"", self.near.sent))

    def deliver(self, step, packet):
        self.clock.steps = step
        return self.far.receive(read_header(Reader(packet)))

    def answer(self, sent, arrives):
        self.clock.steps = sent
        packet = self.far.send(lambda _: (b"", None))
        self.clock.steps = arrives
        return self.near.receive(read_header(Reader(packet)))


def test_the_ping_leaves_out_how_long_the_ack_was_held_and_counts_overtaken_packets():
    ends = Ends()
    slow, _, quick = ends.send(100), ends.send(101), ends.send(102)
    ends.deliver(105, quick)
    ends.answer(sent=109, arrives=112)
    assert ends.near.meter.recent_ping * 60 == pytest.approx(6)
    ends.deliver(113, slow)
    ends.answer(sent=114, arrives=117)
    assert ends.near.meter.recent_ping * 60 == pytest.approx((6 + 16) / 2)
    ends.answer(sent=160, arrives=163)  # held for too long to say how long
    assert ends.near.meter.recent_ping * 60 == pytest.approx((6 + 16) / 2)
    ends.deliver(300, ends.send(299))
    ends.answer(sent=300, arrives=301)
    assert ends.near.meter.recent_ping * 60 == pytest.approx(2)


@pytest.mark.parametrize(("step", "lost"), [(100, []), (700, [3, 4])])
def test_a_gap_is_a_loss_at_once_unless_the_link_has_lately_reordered(step, lost):
    ends = reordering_ends()
    packets = [ends.send(step + later) for later in range(3)]
    ends.deliver(step + 3, packets[2])
    assert ends.answer(step + 3, step + 3)[2:4] == ([5], lost)


def reordering_ends():
    ends = Ends()
    for packet in [ends.send(0), ends.send(0)][::-1]:
        ends.deliver(1, packet)
        ends.answer(1, 1)
    return ends


def test_then_a_packet_is_lost_only_once_one_sent_40_ms_after_it_has_arrived():
    ends = reordering_ends()
    packets = [ends.send(step) for step in range(100, 106)]
    ends.deliver(106, packets[2])
    assert ends.answer(106, 106)[2:4] == ([5], [])
    ends.deliver(107, packets[3])
    assert ends.answer(107, 107)[2:4] == ([6], [3])
    assert ends.deliver(108, packets[1])
    assert not ends.deliver(108, packets[1])
    assert ends.answer(108, 108)[2:4] == ([4], [])


@pytest.mark.parametrize("size", [FRAGMENT - 3, FRAGMENT - 2, FRAGMENT - 1, 2 * FRAGMENT - 2])
def test_a_command_may_end_just_where_a_fragment_does(size):
    ends = Ends()
    ends.near.reliable.queue(["x" * size])
    got = [each for step in range(3) for each in ends.deliver(step, ends.send(step)).commands]
    assert got == [("x" * size,)]


@pytest.mark.parametrize("count", [2, ACK_WINDOW + 1])
def test_one_ack_answers_for_all_the_packets_in_its_window(count):
    ends = Ends()
    for _ in range(count):
        ends.deliver(0, ends.send(0))
    assert ends.answer(0, 0)[2:4] == (list(range(1, count + 1)), [])


def test_the_packet_just_before_the_ack_can_be_lost():
    ends = Ends()
    ends.send(0)
    ends.deliver(3, ends.send(3))
    assert ends.answer(3, 3)[2:4] == ([2], [1])


def test_the_backlog_is_what_has_not_arrived_and_one_command_too_many_ends_the_connection():
    ends = Ends()
    ends.near = Channel(b"abcd", ends.clock, max_backlog=25)
    ends.near.reliable.queue(["nine long"])
    ends.deliver(0, ends.send(0))
    ends.near.reliable.queue(["then a dozen"])
    ends.answer(0, 0)
    assert (ends.near.reliable.backlog, ends.near.failure) == (13, "")
    for text in ("then a dozen", "x"):
        ends.near.reliable.queue([text])
        assert "too many reliable commands" in ends.near.failure


def test_a_held_button_with_a_steady_aim_costs_a_byte_a_command():
    commands = [
        UserCommand.of(number, Vec(1, 0), 90 + number / 10, ATTACK).with_view_time(500 + number)
        for number in range(1, 12)
    ]
    assert len(write_moves(1, commands)) - len(write_moves(1, commands[:1])) == 10


def test_a_link_counts_what_it_delivers():
    link = SimulatedLink(1, True, Clock(), random.Random(1), Taps())
    for size in (5, 30, 7):
        link.send(bytes(size))
    link.arrivals()
    assert (link.bytes, link.packets, link.largest) == (42, 3, 30)


@pytest.mark.parametrize(("changes", "arrives"), [((True,), [b"x"]), ((True, False), [])])
def test_a_link_sends_a_lost_packet_again_only_while_it_is_ordered(changes, arrives):
    clock = Clock()
    link = SimulatedLink(1, True, clock, random.Random(1), Taps())
    for ordered in changes:
        link.set_ordered(ordered)
    link.conditions = LinkConditions(loss=100)
    link.send(b"x")
    link.conditions, got = LinkConditions(), []
    for clock.steps in range(30):
        got += link.arrivals()
    assert got == arrives


def test_every_turn_reads_back():
    for aim in range(1000 - 130, 1000 + 130):
        commands = [UserCommand(1, aim=1000), UserCommand(2, aim=aim)]
        assert read_moves(Reader(write_moves(1, commands)), 0).commands == commands


def test_all_senders_together_get_eight_times_the_rate_of_one():
    clock = Clock()
    limit = RateLimiter(clock, 2, 3)
    assert sum(map(limit.take, range(100))) == 24
    clock.steps += 61
    assert sum(map(limit.take, range(100, 200))) == 16
