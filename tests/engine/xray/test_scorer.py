"""No figure of a client is the better for an entity that it lacks, or has kept too long."""

import pytest

from engine.api.xray.scores import ClientScore
from engine.common.geometry import Vec
from engine.common.taps import Datagram
from tests.arenas import thing

NAILS = "give all; wait 5; weapon nail; wait 40"


@pytest.fixture
def pair(room):
    def start(*things, left="", right="", link="net_ping 100; snaps 20"):
        rig = room(*things, before="xray 1; cl_seats 2")
        rig.run(f'{link}; xray_compare "{left}" "{right}"; {NAILS}')
        return rig, *rig.engine.frontend.xray.timeline.compared()

    return start


def cut_off(rig, observer, steps):
    """Lose all that is sent to one of the two clients, for some steps."""

    def lose(tap):
        if isinstance(tap, Datagram) and not tap.to_server:
            tap.lost = True

    observer.session.taps.listeners.insert(0, lose)
    rig.step(steps)
    observer.session.taps.listeners.remove(lose)


def scores(rig, count):
    return [
        ClientScore.of(it.samples(count)) for it in rig.engine.frontend.xray.timeline.compared()
    ]


@pytest.mark.slow
def test_the_client_that_never_got_a_nail_has_the_worse_figures(pair):
    rig, left, _ = pair()
    rig.run("setviewpos 500 300; aim 180; wait 30; +attack; -attack")
    cut_off(rig, left, 30)
    rig.step(30)
    assert len(rig.events("destroy", type="nail")) == 1
    without, with_it = scores(rig, 60)
    assert (without.got, without.missed, with_it.got, with_it.missed) == (0, 1, 1, 0)
    assert without.error > with_it.error > 0
    assert without.wait_ms > with_it.wait_ms > 0


@pytest.mark.slow
def test_a_nail_that_comes_after_the_server_has_destroyed_it_is_late_and_not_missed(pair):
    rig, left, _ = pair(link="net_ping 800")
    left.scorer.only = "nail"
    rig.run("setviewpos 500 300; aim 180; wait 30; +attack; -attack; wait 100")
    (spawn,), (destroy,) = rig.events("spawn", type="nail"), rig.events("destroy", type="nail")
    score, _ = scores(rig, 100)
    assert destroy["tick"] - spawn["tick"] < 20
    assert (score.got, score.missed, score.wait_ms) == (1, 0, 400)


@pytest.mark.slow
def test_in_a_blackout_the_wait_grows_and_then_the_nails_count_as_missed(pair):
    rig, left, _ = pair()
    rig.run(
        "setviewpos 500 300; aim 180; wait 30; +attack; wait 20; -attack; wait 30; +attack; wait 3"
    )
    cut_off(rig, left, 60)
    cut, whole = scores(rig, 113)
    assert cut.missed == 0
    assert cut.wait_ms > 3 * whole.wait_ms
    cut_off(rig, left, 120)
    assert scores(rig, 180)[0].missed >= 6


@pytest.mark.slow
def test_a_nail_that_flies_on_after_it_has_gone_adds_to_the_error(pair):
    rig, left, _ = pair()
    rig.run("god; seat 2 god; setviewpos 200 300; seat 2 setviewpos 500 300; aim 0; wait 60")
    rig.run("+attack; -attack").until(lambda: rig.events("destroy", type="nail"))
    cut_off(rig, left, 20)
    late, prompt = scores(rig, 60)
    assert (late.got, prompt.got) == (1, 1)
    assert late.error > 1.5 * prompt.error


@pytest.mark.slow
def test_snapshots_that_have_no_room_for_what_has_changed_do_not_count_as_fresh(pair):
    crates = [thing("crate", 200 + 60 * (n % 8), 80 + 60 * (n // 8)) for n in range(32)]
    rig, narrow, _ = pair(*crates, left="rate 1000")
    for _ in range(60):
        for each in rig.match.entities:
            if each.type.name == "crate":
                each.body.push(Vec(10, 0))
        rig.step()
    starved, whole = scores(rig, 30)
    assert sum(each.packets for each in narrow.samples(30)) >= 9
    assert starved.staleness_ms > 2 * whole.staleness_ms


def test_each_packet_costs_28_bytes_more_on_a_network(pair):
    rig, _, _ = pair()
    score, _ = scores(rig, 30)
    assert score.wire_bytes_per_second - score.bytes_per_second == 20 * 28
