"""Two more clients watch a seat over the same faults, and change nothing in the match."""

import pytest

from engine.api import SegmentKind
from engine.api.xray.scores import ClientScore
from engine.common.taps import EntityUpdated
from tests.ui.xray.user import User

FAULTS = "net_ping 100; net_jitter 30; net_loss 20"
FIGHT = "seat 2 +attack; +back; wait 40; -back; +forward; wait 40"


@pytest.fixture
def pair(room):
    def start(left, right, faults=FAULTS):
        rig = room(before="xray 1; cl_seats 2").run(f'{faults}; xray_compare "{left}" "{right}"')
        return rig, rig.engine.frontend.xray

    return start


def packets(client):
    return [each for each in client.probe.packets(1) if not each.to_server]


def fates(client):
    """By the tick, what became of the first packet that was sent in it, since the faults began."""
    newest_first = reversed(packets(client)[-60:])
    return {round(it.sent * 60): (it.lost, round(it.due - it.sent, 6)) for it in newest_first}


@pytest.mark.slow
def test_with_the_same_settings_the_two_are_the_same(pair):
    rig, xray = pair("", "")
    rig.run(FIGHT)
    left, right = xray.timeline.compared()
    assert [each.data for each in packets(left)] == [each.data for each in packets(right)]
    assert left.samples(80) == right.samples(80) and any(each.lost for each in left.samples(80))


@pytest.mark.slow
@pytest.mark.parametrize(
    "other", ["net_model full", "net_model delta", "snaps 20", "net_ordered 1"]
)
def test_the_packets_of_one_tick_meet_the_same_fate(pair, other):
    rig, xray = pair("", other)
    rig.run(FIGHT)
    left, right = map(fates, xray.timeline.compared())
    both = sorted(left.keys() & right.keys())[1:]
    assert len(both) >= 15 and {left[tick][0] for tick in both} == {True, False}
    assert [left[tick] for tick in both] == [right[tick] for tick in both]


@pytest.mark.slow
def test_the_figures_are_those_of_the_real_packets_and_places(pair):
    rig, xray = pair("snaps 20", "net_model full", faults="net_ping 200")
    rig.run("setviewpos 300 300; seat 2 setviewpos 600 200; wait 90; seat 2 +moveleft; wait 40")
    for client in xray.timeline.compared():
        samples, since = client.samples(12), client.probe.now - 11.5 / 60
        sent = [each for each in packets(client) if each.sent > since]
        assert sum(each.bytes for each in samples) == sum(len(each.data) for each in sent)
        drawn = {each.entity: each.origin for each in client.probe.cgame(1).drawn(1)}
        runner = rig.avatar(2)
        assert samples[-1].errors == (pytest.approx((drawn[runner.id] - runner.origin).length),)
    slow, fast = (ClientScore.of(each.samples(12)) for each in xray.timeline.compared())
    assert (fast.staleness_ms, slow.staleness_ms) == (100, 117) and slow.error > fast.error > 25


@pytest.mark.slow
def test_an_observer_is_sent_what_its_seat_is(pair):
    rig, xray = pair("", "", faults="wait")
    began = xray.probe.now, xray.timeline.compared()[0].probe.now
    rig.run(FIGHT)

    def entity_bytes(probe, since):
        recent = (it for it in probe.packets(1) if it.sent > since + 0.1 and not it.to_server)
        kinds = (SegmentKind.UPDATE, SegmentKind.REMOVAL, SegmentKind.EVENT, SegmentKind.STAT)
        return sorted(
            (it.name, it.size) for each in recent for it in each.segments if it.kind in kinds
        )

    own = entity_bytes(xray.probe, began[0])
    assert own and own == entity_bytes(xray.timeline.compared()[0].probe, began[1])


@pytest.mark.slow
def test_an_observer_predicts_nothing_and_sees_its_seat_as_another_client_does(pair):
    rig, xray = pair("", "", faults="net_ping 100; seat 2 net_ping 100")
    rig.run(
        "setviewpos 200 300; seat 2 setviewpos 300 400; wait 150; aim 0; +attack; +back; wait 20"
    )
    observer = xray.timeline.compared()[0].probe
    seen, others = (
        {it.entity: it for it in view.drawn(1)} for view in (observer.cgame(1), rig.view(2))
    )
    assert {each.type for each in seen.values()} >= {"player", "rocket"}
    assert all((seen[id].origin - others[id].origin).length < 1 for id in seen)
    assert observer.clocks(1, 1)[0].predicted == 0


@pytest.mark.slow
def test_the_match_is_the_same_with_and_without_them(room):
    traces = []
    for compare in ('xray_compare "net_model delta" "net_ordered 1"', "xray_panel compare"):
        rig = room(before="xray 1; cl_seats 2").run(f"{FAULTS}; {compare}; {FIGHT}; wait 30")
        traces.append([line for line in rig.trace if "xray_" not in str(line)])
    assert traces[0] == traces[1]


def test_they_rewind_with_the_match(pair):
    rig, xray = pair("net_model full", "")
    rig.run("+back; wait 20")
    then = xray.probe.now
    shown = [
        ([*each.probe.cgame(1).drawn(1)], each.samples(9)) for each in xray.timeline.compared()
    ]
    rig.step(30)
    xray.timeline.seek(then)
    assert [
        ([*each.probe.cgame(1).drawn(1)], each.samples(9)) for each in xray.timeline.compared()
    ] == shown
    xray.timeline.seek(xray.probe.span.start)
    assert not xray.timeline.compared()


@pytest.mark.slow
def test_they_wait_through_a_long_pause_and_stay_in_step_with_the_match(pair):
    rig, xray = pair("", "", faults="net_ping 100")
    before = list(xray.timeline.compared())
    rig.run("+back; wait 20; togglemenu; wait 2000; togglemenu; wait 20")
    assert xray.timeline.compared() == before
    assert [each.tick for each in before[0].samples(30)] == [*range(rig.tick - 29, rig.tick + 1)]
    assert max(each.bytes for each in before[0].samples(30)) < 100
    shown = [*before[0].probe.cgame(1).drawn(1)]
    then = xray.probe.now
    rig.step(10)
    xray.timeline.seek(then)
    assert [*xray.timeline.compared()[0].probe.cgame(1).drawn(1)] == shown


def test_they_take_no_slot_and_leave_with_their_seat(room):
    rig = room(before="xray 1; cl_seats 2; sv_maxclients 2").run('seat 2 xray_compare "" ""; wait')
    server = rig.session.server
    assert (len(server._by_address), len(server.slots), len([*rig.match.players])) == (4, 2, 2)
    observed = {each.slot for each in server._by_address.values() if each.observer}.pop()
    server.drop(1 - observed, "kicked")
    assert len(server._by_address) == 3
    server.drop(observed, "kicked")
    assert not server._by_address
    assert not rig.step(5).session.server.map


def test_they_follow_a_new_map_and_stop_with_xray(pair):
    rig, xray = pair("net_model full", "", faults="wait")
    rig.run("map_restart; wait 10")
    assert (
        all(each.probe.cgame(1) for each in xray.timeline.compared())
        and len(xray.timeline.compared()) == 2
    )
    rig.run("cl_seats 1; ui_open main; wait 5; ui_closeAll; xray 0; xray 1; wait 2")
    assert not xray.timeline.compared() and len(rig.session.server.running.entities._writers) == 2
    rig.run('xray_compare "" ""; disconnect; wait 2')
    assert not xray.timeline.compared() and not rig.err


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("net_loss 5", "must give values to some of"), ("snaps 900", "snaps"), ("snaps", "must give")],
)
def test_bad_settings_are_refused_and_the_pair_goes_on(pair, settings, cause):
    rig, xray = pair("net_model full", "", faults="wait")
    assert cause in rig.run(f'xray_compare "{settings}"; wait 2').err
    assert xray.timeline.compared()[0].settings == {"net_model": "full"}


def test_the_panel_starts_a_pair_changes_one_and_stops_them(room):
    user = User(room(before="xray 1").run("xray_panel compare"))
    user.press("]", "ENTER")
    assert [it.settings["net_model"] for it in user.xray.timeline.compared()] == ["csqc", "full"]
    user.press("]", "ENTER")
    assert user.frame().xray.timeline.compared()[0].probe.cvar("net_model", 1) == "delta"
    user.press("[", "ENTER")
    assert not user.xray.timeline.compared() and not user.frame().rig.err


@pytest.mark.slow
def test_a_report_counts_the_nails_that_each_never_got(pair):
    rig, xray = pair("net_model csqc", "net_model delta", faults="snaps 20; net_ping 150")
    rig.run("setviewpos 500 300; aim 180; give all; wait 20; weapon nail; wait 200")
    before, got = rig.report()["compare"], (set(), set())
    for client, entities in zip(xray.timeline.compared(), got, strict=True):
        client.session.taps.listeners.append(
            lambda tap, entities=entities: (
                isinstance(tap, EntityUpdated) and entities.add(tap.entity)
            )
        )
    rig.run("net_faults down; net_loss 25; +attack; wait 600; -attack; wait 90")
    nails = {each["entity"] for each in rig.events("spawn", type="nail")}
    after = rig.report()["compare"]
    for old, new, entities in zip(before, after, got, strict=True):
        assert new["seen"] - old["seen"] == len(nails & entities)
        assert new["missed"] - old["missed"] == len(nails - entities)
    assert after[0]["missed"] > after[1]["missed"]
    assert after[0]["first_sight_ms"] > after[1]["first_sight_ms"]
    for figures, client in zip(after, xray.timeline.compared(), strict=True):
        shown = ClientScore.of(client.samples(300))
        means = shown.bytes_per_second, shown.error, shown.staleness_ms, shown.wait_ms
        assert list(figures.values())[:4] == list(means)
    assert rig.run("xray_compare").report()["compare"] == []


@pytest.mark.slow
def test_a_report_has_a_lessons_two_clients(rig):
    assert rig.report()["compare"] == []
    left, right = rig.run("lesson nails 1").report()["compare"]
    keys = ["bytes_per_second", "error", "staleness_ms", "first_sight_ms", "seen", "missed"]
    assert list(left) == keys
    assert 0 < left["bytes_per_second"] < right["bytes_per_second"]
    assert left["seen"] == right["seen"] > 0
