"""X-ray counts from the real packets, and changes nothing."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import pytest

import main
from cgame.view import ClientEntity
from engine.api import SERVER, Entity, EntityType, Nothing, SegmentFilter, SegmentKind, Short, Vec
from engine.api.xray.history import Component, MessageKind
from tests.arenas import thing, write_map

ROUGH = "net_ping 100; net_jitter 20; net_loss 10; net_duplicate 5"


def probe_of(rig):
    return rig.engine.frontend.xray.probe


def segments(rig, kind, name="", seat=1):
    wanted = SegmentFilter(kind, name)
    packets = probe_of(rig).packets(seat)
    return [
        (packet, each) for packet in packets for each in packet.segments if each.matches(wanted)
    ]


@pytest.fixture
def watched(room):
    """Seat 1 watches seat 2, who has a clear shot at the far wall."""
    rig = room(seats=2, before="xray 1; net_ping 100")
    return rig.place(2, 700, 300).place(1, 900, 500).step(20)


@pytest.fixture
def brawl(room):
    rig = room(thing("barrel", 600, 300), before=f"xray 1; {ROUGH}")
    return rig.run("bot_minplayers 4; give all; say hello; +attack; +moveright; wait 200")


@pytest.mark.slow
def test_a_match_is_the_same_with_xray_on_off_and_toggled(new_rig):
    def play(*switches):
        rig = new_rig().run(f"cl_seats 2; {ROUGH}; map foundry; bot_minplayers 5; +attack")
        for switch in switches:
            rig.run(f"xray {switch}; cg_lagometer {switch}; wait 80")
        report = rig.report()
        return rig.trace, report["server"], [(s["net"], s["entities"]) for s in report["seats"]]

    plain = play(0, 0, 0)
    assert any(line["event"] == "explosion" for line in plain[0])
    assert play(1, 1, 1) == plain
    assert play(1, 0, 1) == plain


@pytest.mark.slow
def test_the_charts_bytes_are_the_links(brawl):
    net = brawl.report()["seats"][0]["net"]
    charted = sum((each.payload for each in probe_of(brawl).traffic(1, 40)), Counter())
    assert charted.total() == net["bytes_in"] + net["bytes_out"]
    assert set(charted) == set(SegmentKind)


@pytest.mark.slow
def test_every_byte_belongs_to_one_field(brawl):
    for packet in probe_of(brawl).packets(1):
        offset = 0
        for segment in packet.segments:
            assert segment.offset == offset
            assert sum(field.size for field in packet.fields(segment)) == segment.size
            offset += segment.size
        assert offset == len(packet.data)


def test_inputs_acks_and_flags_are_put_into_words(watched):
    lost = watched.step().engine.frontend.xray.probe.packets(1)[-1]
    probe_of(watched).drop(lost)
    watched.run("wait 6; aim 90; +moveright; wait; +attack; wait; -attack; -moveright; wait 2")
    up, down = (
        segments(watched, SegmentKind.INPUT)[-1][0],
        segments(watched, SegmentKind.UPDATE, "player")[-1],
    )
    header, moves = (up.fields(each) for each in up.segments)
    said = {field.name: field.value for field in header}
    assert said["ack"].startswith("got up to ") and said["missing"] == f"but not {lost.sequence}"
    assert moves[-1].name == f"command {watched.seat().last_command}"
    commands = " | ".join(field.value for field in moves[2:])
    assert re.search("press attack, saw tick [0-9.]+ . stop, release attack . same", commands)
    (flags,) = (field.value for field in down[0].fields(down[1]) if field.name == "flags")
    assert flags.startswith("weapon 1, warped, has command, velocity")


@pytest.mark.slow
def test_duplicates_and_overtaking_are_marked(brawl):
    for to_server in (False, True):
        packets = [it for it in probe_of(brawl).packets(1) if it.to_server == to_server][:-20]
        sequences = [each.sequence for each in packets]
        assert [it.duplicate for it in packets[1:]] == [a == b for a, b in pairwise(sequences)]
        delivered = [each for each in packets if not each.lost]
        for packet in delivered[:-20]:
            later = (it for it in delivered if it.sequence > packet.sequence)
            assert packet.overtaken == any(each.due < packet.due for each in later)
        assert any(it.duplicate for it in packets) and any(it.overtaken for it in packets)


@pytest.mark.slow
def test_the_server_view_has_every_entity_where_the_server_has_it(brawl):
    truth = {each.entity: each for each in probe_of(brawl).cgame(SERVER).drawn(1.0)}
    real = brawl.report()["server"]["entities"]
    assert set(truth) == {each["entity"] for each in real}
    for each in real:
        if each["type"] != "flag":  # a client puts that on its carrier's back
            assert (truth[each["entity"]].origin - each["origin"]).length < 1, each


def test_the_server_view_ignores_a_seats_switches_and_follows_a_new_map(watched):
    watched.run("cg_extrapolate 0; map_restart").place(2, 700, 300).fire(0, seat=2).step(10)
    (rocket,) = (each for each in probe_of(watched).cgame(SERVER).drawn(1) if each.type == "rocket")
    assert rocket.origin.x > 850


@pytest.mark.slow
@pytest.mark.parametrize("kind", [SegmentKind.UPDATE, SegmentKind.REMOVAL])
def test_an_armed_drop_loses_one_packet_and_its_repair_is_marked(watched, kind):
    probe_of(watched).armed_drops(1).add(SegmentFilter(kind, "rocket"))
    watched.fire(0, seat=2).step(70)
    (lost, first), (mended, second) = segments(watched, kind, "rocket")
    assert lost.lost and not mended.lost
    assert first.repairs is None and second.repairs is lost
    assert len(watched.events("explosion", who=1)) == 1


def test_a_packet_can_be_dropped_only_while_it_flies(watched):
    probe = probe_of(watched)
    oldest, newest = probe.packets(1)[0], probe.packets(1)[-1]
    probe.drop(oldest)
    probe.drop(newest)
    assert (oldest.lost, newest.lost) == (False, True)


@pytest.mark.slow
def test_an_entitys_history_has_both_ends(watched):
    watched.fire(0, seat=2).step(60)
    life = probe_of(watched).history(watched.events("spawn", type="rocket")[0]["entity"])
    assert [(each.who, each.text) for each in life.entries if each.who != 2] == [
        (SERVER, "spawned"),
        (1, "first seen"),
        (SERVER, "destroyed"),
        (1, "destroyed"),
        (1, "explosion"),
    ]


def test_the_pvs_hides_what_is_behind_a_wall(room):
    rig = room(thing("wall", 620, 0, 40, 640), before="xray 1").place(1, 100, 100)
    hidden = probe_of(rig).outside_pvs(1)
    assert any(rect.contains((800, 100)) for rect in hidden)
    assert not any(rect.contains((500, 100)) for rect in hidden)


def test_a_forwarded_command_is_followed_there_and_back(watched):
    watched.run("god; wait 20")
    said = [each for each in probe_of(watched).messages() if "god" in each.text]
    assert [(each.kind, each.path[-1]) for each in said] == [
        (MessageKind.COMMAND, Component.CLIENT),
        (MessageKind.COMMAND, Component.GAME),
        (MessageKind.SERVER_COMMAND, Component.CGAME),
    ]


@pytest.mark.slow
def test_pause_stops_the_link_but_not_the_queue(watched):
    xray, tick, sent = (
        watched.engine.frontend.xray,
        watched.tick,
        watched.seat().connection.channel.sent,
    )
    xray.timeline.pause(True)
    watched.run("wait 30; echo still here")
    assert "still here" in watched.out
    assert (watched.tick, watched.seat().connection.channel.sent) == (tick, sent)
    xray.timeline.step()
    assert watched.step(5).tick == tick + 1
    watched.run("xray_speed 0.1")
    assert watched.step(104).tick == tick + 11
    xray.timeline.pause(True)
    assert watched.run("map_restart; wait 10").tick > 10


@pytest.mark.slow
def test_the_lagometer_sees_ping_and_loss(room):
    rig = room(before="cg_lagometer 1; net_ping 200; net_loss 20").step(150)
    samples = rig.engine.frontend.xray.recent.lag()
    assert samples[-1].ping == pytest.approx(0.2, abs=0.017)
    assert 10 < sum(each.missed for each in samples) < 40


@dataclass(frozen=True)
class Humming:
    pitch: Short


def test_a_mods_type_is_decoded_with_no_more_code(new_rig, tmp_path):
    class Beacon(Entity):
        type, origin = EntityType("beacon", 40, Humming, Nothing), Vec(200, 200)

        def send(self, viewer):
            return Humming(440)

    modules = main.load_modules(())
    modules.game.registry.entity_type(Beacon.type)
    modules.cgame.registry.entity_type(Beacon.type, ClientEntity)
    write_map(tmp_path)
    rig = new_rig(modules=modules).run("xray 1; devmap room").place(1, 100, 100)
    rig.session.server.map.entities.add(Beacon())
    ((packet, segment),) = segments(rig.step(3), SegmentKind.UPDATE, "beacon")
    assert packet.fields(segment)[-1] == ("pitch", "440", 2)


def test_the_talk_says_which_module_queued_a_command(room):
    rig = room().run("xray 1")
    rig.match.host.queue("echo a")
    rig.engine.frontend.ui.host.queue("echo b")
    rig.run("echo c")
    texts = {each.text for each in rig.engine.frontend.xray.probe.messages()}
    assert texts >= {
        "echo a  (from game, run by the engine)",
        "echo b  (from ui, run by the engine)",
        "echo c  (run by the engine)",
    }


def test_everything_in_the_talk_passes_through_the_engine(watched):
    watched.engine.frontend.ui.host.queue("weapnext")
    watched.match.host.queue("addbot")
    watched.run("weapprev; fraglimit 7; cg_predict 0; ui_closeAll; name Bo; wait 20")
    paths = {each.text: [it.value for it in each.path] for each in probe_of(watched).messages()}
    assert paths["weapprev  (run by cgame)"] == ["client", "cgame"]
    assert paths["weapnext  (from ui, run by cgame)"] == ["ui", "client", "cgame"]
    assert paths["addbot  (from game, run by game's console)"] == ["game", "server", "game"]
    assert paths["ui_closeAll  (run by ui)"] == ["client", "ui"]
    assert all(path == ["server"] for text, path in paths.items() if text.startswith("set 0:"))
    for path in paths.values():
        assert all({"server", "client"} & {*hop} for hop in pairwise(path)), path


def test_a_demo_does_not_show_the_last_matchs_traffic(watched):
    watched.run("record mine; wait 20; stoprecord; playdemo mine; wait 5")
    probe = probe_of(watched)
    assert not probe.packets(1)
    assert not any(each.packets for each in probe.traffic(1, 40))


def test_a_mod_that_cannot_send_to_nobody_loses_only_the_servers_view(new_rig, tmp_path):
    class Beacon(Entity):
        type, origin = EntityType("beacon", 40, Humming, Nothing), Vec(200, 200)

        def send(self, viewer):
            return Humming(440 + viewer)

    modules = main.load_modules(())
    modules.game.registry.entity_type(Beacon.type)
    modules.cgame.registry.entity_type(Beacon.type, ClientEntity)
    write_map(tmp_path)
    rig = new_rig(modules=modules).run("devmap room")
    rig.session.server.map.entities.add(Beacon())
    rig.run("wait 9; xray 1; screenshot")
    assert rig.events("update", type="beacon") and not probe_of(rig).cgame(SERVER)
    assert (rig.out + rig.err).count("X-ray has no view of the server") == 1
