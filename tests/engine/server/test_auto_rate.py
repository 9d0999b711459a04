"""The server finds a link's width, and is not fooled by a link that is only lossy or long."""

import math
import statistics

import pytest

from engine.common.taps import Datagram
from game.entities.props import Crate
from tests.arenas import thing

pytestmark = pytest.mark.slow

WIDTH = 1100  # bytes a second


class BusyMatch:
    """A room whose crates never rest, so that the server always has the same amount to send."""

    def __init__(self, room, settings="", crates=8):
        placed = [thing("crate", 200 + 60 * (n % 10), 150 + 50 * (n // 10)) for n in range(crates)]
        self.rig = room(*placed, before=settings)
        self._crates = [each for each in self.rig.match.entities if isinstance(each, Crate)]
        self._sent = []
        self.rig.session.before_step.append(self._turn)
        self.rig.session.taps.listeners.append(self._listen)

    def _turn(self):
        for crate in self._crates:
            crate.body.place(crate.origin, self.rig.tick * 5 % 360)
            crate.changed()

    def _listen(self, tap):
        if isinstance(tap, Datagram) and not tap.to_server:
            self._sent.append(tap)

    def play(self, seconds, commands=""):
        """The packets that the server sends in that time."""
        self.rig.run(commands)
        self._sent = []
        self.rig.step(seconds * 60).forget()
        return self._sent

    @property
    def limit(self):
        return self.rig.session.server.slots[0].connection.auto_rate.limit


def size(packets):
    return sum(len(each.data) for each in packets)


def loss(packets):
    return statistics.mean(each.lost for each in packets)


def longest_wait(packets, ping):
    """In the queue, behind other packets."""
    return max(it.due - it.sent - ping / 2000 - len(it.data) / WIDTH for it in packets)


@pytest.mark.parametrize("ping", [0, 150])
@pytest.mark.parametrize("settings", ["", "snaps 20", "snaps 20; net_faults down"])
def test_it_backs_off_within_10_s_and_is_back_at_the_full_rate_within_5(room, ping, settings):
    match = BusyMatch(room, f"net_ping {ping}; {settings}")
    match.play(1)
    full = size(match.play(1))
    assert full > 1.3 * WIDTH
    match.play(10, f"net_rate {WIDTH}")
    narrow = match.play(15)
    assert loss(narrow) < 0.03
    assert longest_wait(narrow, ping) < 0.15
    assert size(narrow) / 15 > WIDTH / 2
    match.play(5, "net_rate 0")
    assert size(match.play(1)) == pytest.approx(full, rel=0.02)


def test_it_finds_a_link_that_was_narrow_from_the_start(room):
    match = BusyMatch(room, f"net_rate {WIDTH}")
    match.play(10)
    packets = match.play(5)
    assert loss(packets) < 0.03
    assert longest_wait(packets, 0) < 0.15


@pytest.mark.parametrize("model", ["net_model delta", "net_model full", "net_ordered 1"])
def test_it_serves_the_other_models_and_the_ordered_link(room, model):
    match = BusyMatch(room, f"snaps 20; net_faults down; {model}")
    match.play(15, "net_rate 700")
    assert loss(match.play(5)) < 0.03
    assert match.rig.tick - match.rig.seat().state.clock.newest < 30


@pytest.mark.parametrize(
    "faults",
    [
        "net_loss 30",
        "net_ping 200; net_loss 20",
        "net_ping 200; net_jitter 40; net_loss 20; snaps 20",
        "netprofile mobile",
        "netprofile satellite",
    ],
)
def test_loss_and_delay_on_a_wide_link_set_no_limit(room, faults):
    match = BusyMatch(room)
    match.play(1)
    match.rig.run(faults)
    for _ in range(15):
        assert match.play(1)
        assert match.limit == math.inf


def test_a_limit_that_does_not_shorten_the_delay_is_taken_back(room):
    match, limits = BusyMatch(room), []
    match.play(1)
    match.rig.session.after_step.append(lambda: limits.append(match.limit))
    match.play(20, "net_ping 300; net_loss 60")
    assert 0 < sum(each < math.inf for each in limits) < 3 * 60


def test_without_it_the_link_overflows_and_with_it_again_the_link_recovers(room):
    match = BusyMatch(room, f"net_rate {WIDTH}")
    match.play(8)
    match.play(2, "sv_autoRate 0")
    assert loss(match.play(2)) > 0.5
    assert not match.rig.seat().connection.narrow
    match.play(10, "sv_autoRate 1")
    assert loss(match.play(2)) < 0.03


def test_a_clients_rate_is_still_a_ceiling(room):
    match = BusyMatch(room, "net_rate 2000")
    match.play(10)
    match.play(1, "rate 1000")
    assert size(match.play(5)) / 5 == pytest.approx(1000, rel=0.05)


def test_the_limit_is_lifted_half_a_minute_after_the_last_queue(room):
    match = BusyMatch(room, f"snaps 20; net_rate {WIDTH}")
    match.play(10)
    assert match.rig.seat().connection.narrow
    match.play(31, "net_rate 0")
    assert match.limit == math.inf
    assert not match.rig.seat().connection.narrow


def test_snapshots_of_a_second_each_are_back_at_the_full_rate_within_5_s(room):
    match = BusyMatch(room, "net_model full; snaps 20; net_faults down", crates=80)
    match.play(1)
    full = size(match.play(1))
    match.play(15, "net_rate 600")
    assert len(match.play(5)) < 8
    match.play(5, "net_rate 0")
    assert size(match.play(1)) == pytest.approx(full, rel=0.05)
