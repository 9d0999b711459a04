"""X-ray counts from the real packets, and changes nothing."""

from collections import Counter
from dataclasses import dataclass

import pytest

import main
from cgame.view import ClientEntity
from engine.api import (
    SERVER,
    Component,
    Entity,
    EntityType,
    MessageKind,
    Nothing,
    SegmentFilter,
    SegmentKind,
    Short,
    Vec,
)
from tests.arenas import thing, write_map

ROUGH = "net_ping 100; net_jitter 20; net_loss 10; net_duplicate 5"


def probe_of(rig):
    return rig.engine.frontend.xray.probe


def segments(rig, kind, name="", seat=1):
    wanted = SegmentFilter(kind, name)
    packets = probe_of(rig).packets(seat)
    return [
        (packet, each) for packet in packets for each in packet.segments if wanted.matches(each)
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


def test_off_it_listens_to_nothing(room):
    rig = room()
    before = list(rig.session.taps.listeners), list(rig.session.after_step)
    rig.run("xray 1; cg_lagometer 1; wait 5; xray 0; cg_lagometer 0")
    assert (rig.session.taps.listeners, rig.session.after_step) == before
    assert all(each.seen_by < 1 << 64 for each in rig.session.server.map.entities.living())


def test_the_charts_bytes_are_the_links(brawl):
    net = brawl.report()["seats"][0]["net"]
    charted = sum(probe_of(brawl).traffic(1), Counter())
    assert charted.total() == net["bytes_in"] + net["bytes_out"]
    assert set(charted) == set(SegmentKind)


def test_every_byte_belongs_to_one_field(brawl):
    for packet in probe_of(brawl).packets(1):
        assert b"".join(segment.data for segment in packet.segments) == packet.datagram.data
        for segment in packet.segments:
            assert sum(field.size for field in segment.fields()) == len(segment.data)


def test_the_server_view_has_every_entity_where_the_server_has_it(brawl):
    truth = {each.entity: each for each in probe_of(brawl).cgame(SERVER).drawn(1.0)}
    real = brawl.report()["server"]["entities"]
    assert set(truth) == {each["entity"] for each in real}
    for each in real:
        assert (truth[each["entity"]].origin - each["origin"]).length < 1, each


def test_the_server_view_ignores_a_seats_switches_and_follows_a_new_map(watched):
    watched.run("cg_extrapolate 0; map_restart").place(2, 700, 300).fire(0, seat=2).step(10)
    (rocket,) = (each for each in probe_of(watched).cgame(SERVER).drawn(1) if each.type == "rocket")
    assert rocket.origin.x > 850


@pytest.mark.parametrize("kind", [SegmentKind.UPDATE, SegmentKind.REMOVAL])
def test_an_armed_drop_loses_one_packet_and_its_repair_is_marked(watched, kind):
    probe_of(watched).armed_drops(1).add(SegmentFilter(kind, "rocket"))
    watched.fire(0, seat=2).step(70)
    (lost, first), (mended, second) = segments(watched, kind, "rocket")
    assert lost.datagram.lost and not mended.datagram.lost
    assert first.repairs is None and second.repairs is lost
    assert len(watched.events("explosion", who=1)) == 1


def test_a_packet_can_be_dropped_only_while_it_flies(watched):
    probe = probe_of(watched)
    oldest, newest = probe.packets(1)[0], probe.packets(1)[-1]
    probe.drop(oldest)
    probe.drop(newest)
    assert (oldest.datagram.lost, newest.datagram.lost) == (False, True)


def test_both_encodings_are_of_the_same_flight(watched):
    watched.fire(0, seat=2).step(60)
    (spawn,), (destroy,) = (watched.events(each, type="rocket") for each in ("spawn", "destroy"))
    (update,), (removal,) = (watched.events(e, who=1, type="rocket") for e in ("update", "remove"))
    cost = probe_of(watched).costs(1)["rocket"]
    assert cost.once == update["bytes"] + removal["bytes"]
    assert cost.every_tick == update["bytes"] * (destroy["tick"] - spawn["tick"])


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
    hidden = probe_of(rig).hidden(1)
    assert any(rect.contains((800, 100)) for rect in hidden)
    assert not any(rect.contains((500, 100)) for rect in hidden)


def test_a_forwarded_command_is_followed_there_and_back(watched):
    watched.run("god; wait 20")
    said = [each for each in probe_of(watched).messages() if "god" in each.text]
    assert [(each.topic, each.path[-1]) for each in said] == [
        (MessageKind.COMMAND, Component.CLIENT),
        (MessageKind.COMMAND, Component.GAME),
        (MessageKind.SERVER_COMMAND, Component.CGAME),
    ]


def test_pause_stops_the_link_but_not_the_queue(watched):
    xray, tick, sent = watched.engine.frontend.xray, watched.tick, watched.seat().channel.sent
    xray.paused = True
    watched.run("wait 30; echo still here")
    assert "still here" in watched.out
    assert (watched.tick, watched.seat().channel.sent) == (tick, sent)
    xray.step()
    assert watched.step(5).tick == tick + 1
    xray.paused, xray.rate = False, 0.1
    assert watched.step(105).tick == tick + 11
    xray.paused = True
    assert watched.run("map_restart; wait 10").tick > 10


def test_the_lagometer_sees_ping_and_loss(room):
    rig = room(before="cg_lagometer 1; net_ping 200; net_loss 20").step(150)
    samples = rig.engine.frontend.xray.lag()
    assert samples[-1].ping == pytest.approx(0.2, abs=0.017)
    assert 10 < sum(each.lost for each in samples) < 40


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
    ((_, segment),) = segments(rig.step(3), SegmentKind.UPDATE, "beacon")
    assert segment.fields()[-1] == ("pitch", "440", 2)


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
