import math

import pytest

import main
from engine.api import Stat, Vec
from engine.net.snapshot import Event, StatValue
from engine.server.snapshot_writer import MAX_DUE
from game.entities.props import Crate
from game.shared import stats
from game.shared.weapons import ROCKETS
from game.weapons.rocket import Rocket
from tests.arenas import thing, write_map
from tests.faults import intercept, lose, removal_of, update_of

BAD_LINK = "net_ping 200; net_jitter 40; net_loss 25; net_duplicate 5"


def held(rig, kind, seat=1):
    return [each for each in rig.report()["seats"][seat - 1]["entities"] if each["type"] == kind]


def test_a_lost_out_of_view_removal_and_a_return_leave_it_there_once(room):
    rig = room(thing("crate", 200, 300), size=(2560, 640)).run("net_ping 100; wait 20")
    lost = intercept(rig, removal_of("crate"), lose)
    rig.place(1, 2400, 300).place(1, 300, 300).step(40)
    assert lost and len(held(rig, "crate")) == 1 and not rig.events("remove", type="crate")


def test_what_comes_back_into_view_is_new_again(room):
    rig = room(thing("crate", 200, 300), size=(2560, 640)).place(1, 2400, 300).place(1, 300, 300)
    story = [
        each.get("reason", each.get("new"))
        for each in rig.trace
        if each["who"] == 1 and each.get("type") == "crate"
    ]
    assert story == [True, "out_of_view", True]


def test_a_repair_sends_the_present_state(room):
    rig = room(thing("health", 300, 300)).run("net_ping 200; wait 30")
    lost = intercept(rig, update_of("item"), lose)
    rig.avatar().health = 10
    rig.place(1, 300, 300).step(60)
    (update,) = (
        each for each in rig.seat().state.receiver.present.values() if each.type.name == "item"
    )
    assert lost and not update.message.available


def test_a_stat_is_sent_when_it_changes_and_again_if_lost(room):
    rig = room().step(5)
    sent = intercept(rig, lambda record: isinstance(record, StatValue), lambda it: None, times=99)
    assert not rig.step(30).err and not sent
    intercept(rig, lambda record: isinstance(record, StatValue), lose)
    rig.avatar().health = 42
    assert rig.step(30).view().host.stat(stats.HEALTH) == 42 and len(sent) == 2


def test_the_three_kinds_of_stat(new_rig):
    modules = main.load_modules()
    kinds = {
        Stat("a", 200, int): -70000.9,
        Stat("b", 201, float): 0.1,
        Stat("c", 202, str): "Ж" * 20,
    }
    for stat, value in kinds.items():
        modules.game.registry.stat(stat, lambda player, value=value: value)
        modules.cgame.registry.stat(stat)
    host = new_rig(modules=modules).run("map foundry").view().host
    assert [host.stat(stat) for stat in kinds] == [-70000, 0.1, "Ж" * 16]


def test_a_client_with_other_declarations_is_refused_with_the_reason(new_rig):
    modules = main.load_modules()
    modules.cgame.registry.stat(Stat("extra", 200, int))
    rig = new_rig(modules=modules).run("map foundry")
    assert "what differs: stat extra" in rig.err and not rig.session.server.map


@pytest.mark.parametrize(
    ("weapon", "event", "heard"), [("rail", "rail", 1), ("grenade", "launch", 0)]
)
def test_a_lost_event_is_repaired_if_its_declaration_says_so(room, weapon, event, heard):
    rig = room().run(f"give all; wait 2; weapon {weapon}; wait 20")
    lost = intercept(rig, lambda record: isinstance(record, Event), lose)
    rig.fire(0).step(30)
    assert lost and len(rig.events("event", type=event)) == heard


def test_a_repaired_event_is_delivered_once_if_the_first_try_was_only_late(room):
    rig = room().run("give all; wait 2; weapon rail; wait 20")
    lost = intercept(rig, lambda record: isinstance(record, Event), lose)
    rig.fire(0).until(lambda: rig.events("event", type="rail"))
    rig.seat().connection.down.send(lost[0].data)
    assert len(rig.step(5).events("event", type="rail")) == 1


def test_nothing_of_the_old_map_survives_a_change_with_packets_in_flight(room):
    rig = room(thing("crate", 200, 300)).run(f"{BAD_LINK}; +attack; wait 70; -attack")
    write_map(rig.home, name="other")
    rig.run("map other; wait 120")
    assert {each["type"] for each in rig.report()["seats"][0]["entities"]} == {"player", "flag"}
    assert rig.view().host.stat(stats.HEALTH) == 100
    assert rig.seat().configstrings == rig.session.server.map.configstrings


def test_a_snapshot_of_the_old_map_that_comes_after_the_new_one_is_ignored(room):
    rig = room().step(5)
    late = intercept(rig, update_of("rocket"), lose)
    write_map(rig.home, name="other")
    rig.fire(0).until(lambda: late).run("map other").forget()
    received = rig.seat().connection.down.packets
    rig.seat().connection.down.send(late[0].data)
    assert rig.step().seat().connection.down.packets == received + 2
    assert not rig.step(5).events("update", type="rocket")


def test_a_late_stat_does_not_overwrite_a_newer_one(room):
    rig = room().step(5)
    late = intercept(rig, lambda record: isinstance(record, StatValue), lose)
    rig.avatar().health = 42
    rig.step().avatar().health = 17
    rig.step().seat().connection.down.send(late[0].data)
    assert {rig.step().view().host.stat(stats.HEALTH) for _ in range(20)} == {17}


def test_a_configstring_goes_once_a_tick_but_before_a_command_that_may_speak_of_it(room):
    rig = room()
    host, mark = rig.match.host, len(rig.trace)
    for value in "ab":
        host.set_configstring(1023, value)
    host.send_command(None, "print", "look")
    for value in "cd":
        host.set_configstring(1023, value)
    told = [line for line in rig.step(5).trace[mark:] if line["who"] == 1]
    said = [line.get("value", line.get("text")) for line in told if "entity" not in line]
    assert said == ["b", "print look", "d"]


def test_a_long_configstring_goes_in_pieces_and_only_when_it_changes(room):
    rig = room().run(BAD_LINK)
    for _ in range(2):
        rig.match.host.set_configstring(1023, "Ж" * 8000)
    rig.until(lambda: 1023 in rig.seat().configstrings).step(60)
    assert [line["value"] for line in rig.events("configstring", who=1, index=1023)] == ["Ж" * 8000]
    assert rig.report()["seats"][0]["net"]["largest_packet"] <= 1200


def test_with_too_much_to_send_the_nearest_go_first_and_nothing_starves(room):
    rig = room().place(1, 20, 320)
    crates = [Crate(rig.match, Vec(80 + n % 16 * 40, n // 16 * 38 + 30), 0) for n in range(256)]
    for crate in crates:
        crate.spawn()
    first = {line["entity"] for line in rig.step().events("update", type="crate")}
    nearest = sorted(crates, key=lambda each: (each.origin - rig.avatar().origin).length)
    assert 100 < len(first) < 256 and {each.id for each in nearest[:100]} <= first
    for _ in range(12):
        for crate in nearest[:200]:
            crate.changed()
        rig.step()
    assert len(held(rig, "crate")) == 256 and rig.seat().connection.down.largest <= 1200


@pytest.mark.slow
def test_more_endings_than_the_link_can_carry_take_bounded_memory(room):
    rig = room().place(1, 15, 300).run("god; g_knockback 0; aim 180; snaps 1; wait 2")
    for _ in range(120):
        for _ in range(40):
            Rocket(rig.avatar()).spawn()
        rig.step()
    writer = rig.session.server.slots[0].connection.writer
    rig.until(lambda: writer.backlog <= MAX_DUE, 60)
    rig.run("snaps 0").until(lambda: not writer.backlog, 60)


@pytest.mark.slow
@pytest.mark.parametrize("cause", ["too many reliable commands", "timed out"])
def test_a_stalled_link_ends_in_one_clear_disconnect(room, cause):
    rig = room(seats=2).run("seat 2 net_loss 100")
    for _ in range(1300):
        if cause != "timed out" and 2 in rig.session.seats.taken:
            rig.match.host.send_command(None, "pings", "x" * 400)
        rig.step()
    assert rig.err.count("\n") == 1 and f"seat 2 disconnected: {cause}" in rig.err
    assert rig.seat(1).playing and list(rig.session.server.slots) == [0]


@pytest.mark.slow
def test_nobody_notices_when_sequences_ids_and_ticks_wrap(room):
    rig = room().run("god; g_knockback 0; give all").place(1, 300, 300)
    running, seat = rig.session.server.map, rig.seat()
    connection = rig.session.server.slots[0].connection
    running.entities.last_id, misses = 65_533, rig.view().prediction.misses
    for _ in range(3):  # in strides that a 16-bit count can follow
        running.tick += 21_800
        seat.last_command += 21_800
        seat.connection.channel.sent += 21_800
        connection.channel.sent += 21_800
        rig.step(3)
    rig.run("net_ping 100; +attack; +back; wait 300; -attack; wait 120")
    fired = [line["entity"] for line in rig.events("spawn", type="rocket")]
    assert min(rig.tick, seat.connection.channel.received, seat.last_command) > 65_536
    assert fired[:2] == [65_534, 65_535] and len(fired) == 7 and rig.avatar().id not in fired
    assert [line["entity"] for line in rig.events("explosion")] == fired
    assert rig.view().prediction.misses == misses
    assert rig.view().now.time == pytest.approx(rig.tick, abs=6)


def test_the_server_invents_no_moves(room):
    rig = room().run("+moveright; wait 20; net_loss 100; wait 2")
    before = rig.avatar().origin
    assert rig.step(30).avatar().origin == before


@pytest.mark.slow
def test_an_entity_that_declines_a_viewer_is_never_mentioned_to_it(room):
    class Secret(Rocket):
        def send(self, viewer):
            return super().send(viewer) if viewer == 0 else None

    rig = room(seats=2).place(2, 100, 300)
    Secret(rig.avatar(), ROCKETS).spawn()
    assert {line["who"] for line in rig.step(90).trace if line.get("type") == "rocket"} == {
        "server",
        1,
    }


@pytest.mark.parametrize("phase", range(3))
def test_an_event_just_after_a_teleport_is_not_culled_by_the_old_place(room, phase):
    rig = room(size=(4000, 640)).run("snaps 20; give all; wait 9; weapon rail; wait 30").step(phase)
    rig.run("setviewpos 3700 300; wait; aim 0; +attack; -attack; wait 20")
    assert len(rig.events("event", type="rail")) == 1


def test_send_returning_none_takes_an_entity_away_and_a_message_brings_it_back(room, monkeypatch):
    rig = room(seats=2).place(2, 300, 100)
    cloaked, send = rig.avatar(2), rig.avatar(2).send
    monkeypatch.setattr(cloaked, "send", lambda viewer: send(viewer) if viewer == 1 else None)
    cloaked.changed()
    assert [len(held(rig.step(2), "player", seat)) for seat in (1, 2)] == [1, 2]
    assert rig.events("remove", who=1, type="player")[-1]["reason"] == "out_of_view"
    monkeypatch.undo()
    cloaked.changed()
    assert len(held(rig.step(2), "player")) == 2


def test_an_entity_can_widen_its_own_reach(room):
    rig = room(thing("crate", 1500, 300), thing("crate", 3900, 300), size=(4000, 640)).step(2)
    near, far = (each for each in rig.match.entities if isinstance(each, Crate))
    counts = [len(held(rig, "crate"))]
    for crate, reach in ((far, 900), (near, 900), (far, math.inf), (near, 0), (far, 0)):
        crate.set_reach(reach)
        counts.append(len(held(rig.step(2), "crate")))
    assert counts == [0, 0, 1, 2, 1, 0]


def test_game_can_override_userinfo_and_the_client_is_told(room):
    rig = room(before="name Ada")
    rig.match.host.override_userinfo(0, "name", "Guest")
    assert rig.run("name Eve; wait 3").player().name == "Guest"
    assert "The server has set your name to Guest" in rig.out and rig.cvar("name") == "Eve"
    rig.match.host.override_userinfo(0, "name", None)
    assert rig.step(3).player().name == "Eve"


def test_an_entity_is_not_repaired_if_a_later_packet_had_it(room):
    rig = room(thing("crate", 300, 300)).run("net_ping 200; wait 60")
    (crate,) = (each for each in rig.match.entities if isinstance(each, Crate))
    lost = intercept(rig, update_of("crate"), lose)
    rig.forget()
    for x in (301, 302):
        crate.body.place(Vec(x, 300), 0)
        crate.changed()
        rig.step()
    assert lost and len(rig.step(60).events("update", type="crate")) == 1


def test_a_packet_that_is_only_a_little_late_is_not_repaired_on_a_link_that_reorders(room):
    rig = room().run("net_ping 100; net_jitter 20; wait 30; net_jitter 0; wait 9; +attack; -attack")
    late = intercept(rig, update_of("rocket"), lose)
    rig.until(lambda: late).step(2).seat().connection.down.send(late[0].data)
    assert len(rig.step(40).events("update", type="rocket")) == 1


def test_an_event_is_not_repaired_once_it_is_stale(room):
    rig = room().run("give all; weapon rail; wait 30; net_faults down; net_loss 100")
    assert not rig.fire(0).run("wait 100; net_loss 0; wait 30").events("event", type="rail")
    assert rig.fire(0).step(9).events("event", type="rail")


def test_a_rocket_is_sent_from_further_off_than_a_player_and_a_flag_from_anywhere(room):
    rig = room(seats=2, size=(4000, 640)).place(1, 3900, 300)
    x = 3900
    while len(held(rig.place(2, x, 300), "player")) == 2:
        x -= 64
    rig.place(2, x - 128, 300).fire(90, seat=2).step(3)
    assert [len(held(rig, kind)) for kind in ("player", "rocket", "flag")] == [1, 1, 2]


def test_those_who_watch_a_reload_are_not_told_again_what_they_have(room):
    rig = room(seats=2).place(1, 300, 300).place(2, 300, 400).run("aim 0; wait 30")
    rig.forget()
    rig.run("+attack; -attack; wait 40")
    assert len(rig.events("update", who=2, type="rocket")) == 1
    assert not rig.events("update", who=2, type="player")


def test_an_update_that_was_lost_is_sent_again_though_nothing_has_changed(room):
    rig = room(thing("crate", 300, 300)).run("net_ping 100; wait 30")
    (crate,) = (each for each in rig.match.entities if isinstance(each, Crate))
    lost = intercept(rig, update_of("crate"), lose)
    crate.body.place(Vec(310, 300), 0)
    for _ in range(30):
        crate.changed()
        rig.step()
    assert lost
    assert held(rig, "crate")[0]["origin"][0] == 310


def test_a_stat_is_not_repaired_if_a_later_packet_had_it(room):
    rig = room().run("net_ping 200; wait 60")
    sent = intercept(rig, lambda record: isinstance(record, StatValue), lambda it: None, times=99)
    intercept(rig, lambda record: isinstance(record, StatValue), lose)
    for health in (42, 41):
        rig.avatar().health = health
        rig.step()
    assert rig.step(60).view().host.stat(stats.HEALTH) == 41
    assert len(sent) == 2


@pytest.mark.parametrize("snaps", [20, 30, 60])
@pytest.mark.parametrize("round_trip", [8, 10, 12])  # steps
def test_a_repair_leaves_a_round_trip_a_snapshot_and_a_step_after_the_loss(room, snaps, round_trip):
    rig = room().run(f"net_ping {round_trip * 1000 // 60}; snaps {snaps}; wait 60")
    tries = intercept(rig, update_of("rocket"), lambda it: None, times=9)
    intercept(rig, update_of("rocket"), lose)
    rig.run("aim 0; +attack; -attack; wait 50")
    first, repair = tries
    assert round((repair.sent - first.sent) * 60) == round_trip + 60 // snaps + 1
