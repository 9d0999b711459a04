"""`net_model full` says no more than Quake 1 and QuakeWorld did, and shows as much."""

from itertools import pairwise

import pytest

from engine.api import TICK, SegmentKind
from engine.common.codec import Reader, WireError
from engine.common.geometry import Vec
from engine.net.channel import MAX_PACKET
from engine.rivals import frames
from engine.rivals.projectiles import is_projectile
from game.shared.weapons import ROCKETS
from tests.arenas import thing
from tests.engine.rivals.test_rival_models import BAD_LINK, HOMING, rockets, sent
from tests.faults import intercept, lose, removal_of, update_of

FULL = "net_model full; snaps 20"


def snapshots(rig):
    return [each for each in rig.engine.frontend.xray.probe.packets(1) if not each.to_server]


def held(rig, type):
    return [each for each in rig.seat().state.receiver.present.values() if each.type.name == type]


@pytest.mark.slow
def test_each_nail_takes_six_bytes_of_each_snapshot(room):
    rig = room(before=f"{FULL}; xray 1").run("give all; wait 5; weapon nail; aim 10; wait 40")
    rig.run("+attack; wait 60")
    counts = []
    for packet in snapshots(rig)[-6:]:
        updates = [it for it in packet.segments if (it.kind, it.name) == ("update", "nail")]
        places = [it.size for it in updates if "now at" in (name for name, *_ in packet.fields(it))]
        assert places == [8] + [6] * (len(places) - 1)
        assert len(updates) - len(places) <= 1  # a launch
        assert sum(size for it in packet.segments for *_, size in packet.fields(it)) == len(
            packet.data
        )
        counts.append(len(places))
    assert min(counts) >= 4


@pytest.mark.slow
def test_a_rocket_moves_smoothly_between_snapshots_and_stops_without_them(room):
    rig = room(before=FULL).step(90).fire(0).step(9)
    places = [rockets(rig.step())[0][0] for _ in range(12)]
    strides = [after - before for before, after in pairwise(places)]
    assert strides == pytest.approx([ROCKETS.speed * TICK] * 11, abs=1)
    stalled = rockets(rig.run("net_loss 100; wait 6"))
    assert rockets(rig.step(20)) == stalled


@pytest.mark.slow
def test_without_interpolation_a_rocket_jumps_from_place_to_place(room):
    rig = room(before=f"{FULL}; cg_interpolate 0").step(90).fire(0).step(9)
    assert len({rockets(rig.step())[0][0] for _ in range(12)}) in (4, 5)


@pytest.mark.slow
def test_a_removal_is_said_once_however_long_its_ack_takes(room):
    rig = room(before="net_model full; net_ping 200").step(60)
    said = intercept(rig, removal_of("rocket"), lambda _: None, times=99)
    rig.fire(90).step(120)
    assert len(said) == 1
    assert len(rig.events("explosion")) == 1


@pytest.mark.slow
def test_a_rocket_whose_removal_is_lost_goes_with_the_next_frame_and_shows_no_explosion(room):
    rig = room(before=f"{FULL}; net_ping 200").step(60)
    lost = intercept(rig, removal_of("rocket"), lose)
    rig.fire(90).until(lambda: lost)
    assert rockets(rig)
    assert not rockets(rig.step(6 + 3 + 1))
    assert not rig.step(90).events("explosion")


@pytest.mark.slow
def test_on_a_bad_link_no_rocket_bursts_twice_or_in_the_wrong_place_or_stays(room):
    rig = room(before=f"{BAD_LINK}; net_model full; g_gametype 0")
    rig.run("god; give all; wait 30; +attack")
    for degrees in range(0, 360, 30):
        rig.run(f"aim {degrees}; wait 30")
    rig.run("-attack; wait 250")
    real = {(it["entity"], it["origin"]) for it in rig.events("destroy", type="rocket")}
    shown = [(it["entity"], it["origin"]) for it in rig.events("explosion")]
    assert len(set(shown)) == len(shown) > 3
    assert set(shown) <= real
    assert not rockets(rig)


@pytest.mark.slow
def test_a_rocket_whose_launch_is_lost_is_shown_from_the_next_frame(room):
    rig = room(before=f"{FULL}; net_ping 300").step(90)
    lost = intercept(rig, update_of("rocket"), lose)
    rig.fire(20).until(lambda: lost)
    (made_up,) = held(rig.step(9 + 3 + 1), "rocket")
    assert made_up.message.velocity.angle_degrees == pytest.approx(20, abs=2)
    assert rockets(rig)[0][0] > 150
    (real,) = held(rig.step(30), "rocket")
    assert real.message.velocity.length == pytest.approx(ROCKETS.speed, abs=1)


@pytest.mark.slow
def test_what_never_changes_takes_one_bit_of_a_snapshot(room):
    def size(count):
        items = (thing("health", 300 + 20 * n, 300) for n in range(count))
        rig = room(*items, before=f"{FULL}; xray 1").step(30)
        assert len(held(rig, "item")) == count
        return len(snapshots(rig)[-1].data)

    assert size(28) - size(0) == 4


@pytest.mark.slow
def test_an_item_that_has_been_taken_is_soon_one_bit_again(room):
    rig = room(thing("armor", 300, 300), before=FULL).run("wait 30; setviewpos 300 300; wait 30")
    assert not held(rig, "item")[0].message.available
    rig.forget()
    assert not sent(rig.step(30), "item")


@pytest.mark.slow
def test_a_crate_that_has_moved_from_its_baseline_is_in_every_snapshot(room):
    rig = room(thing("crate", 300, 100), before=FULL).step(30)
    rig.forget()
    assert not sent(rig.step(30), "crate")
    (crate,) = (each for each in rig.match.entities if each.type.name == "crate")
    crate.body.push(Vec(0, 100))
    rig.step(240).forget()
    assert sent(rig.step(60), "crate") == [6] * 20  # its type, its id, a mask and its y
    assert held(rig, "crate")[0].message.origin == crate.origin


@pytest.mark.slow
def test_a_shot_is_heard_once_though_it_is_in_many_frames(room, monkeypatch):
    heard = []
    monkeypatch.setattr("cgame.entities.nail.show_shot", lambda *args: heard.append(args))
    rig = room(before="net_model full").run("give all; wait 5; weapon nail; wait 40")
    rig.fire(10).step(30)
    assert len(sent(rig, "nail")) > 20
    assert len(heard) == 1


@pytest.mark.slow
def test_the_farthest_are_left_out_of_a_frame_that_would_not_fit(room):
    crates = [thing("crate", 200 + 38 * (n % 14), 60 + 38 * (n // 14)) for n in range(196)]
    rig = room(*crates, before=f"{FULL}; xray 1; net_ping 300").step(40)
    assert MAX_PACKET - 12 < max(len(each.data) for each in snapshots(rig)) <= MAX_PACKET
    assert len(held(rig.step(120), "crate")) == 196
    assert sum(it.size for it in snapshots(rig)[-1].segments if it.kind is SegmentKind.UPDATE) < 60


def test_projectiles_are_known_by_their_declarations_and_so_a_mods_are_too(new_rig):
    types = new_rig(mods=[HOMING]).session.modules.game.registry.schema.entities.values()
    found = {each.name for each in types if is_projectile(each)}
    assert found >= {"rocket", "nail", "grenade", "bolt", "seeker"}
    assert not found & {"player", "crate", "corpse", "item", "door", "drone"}


def test_any_set_of_unchanged_entities_reads_back(rig):
    ids = [1, 2, 3, 29, 57, 58, 59, 200, 229, 65535]
    reader = Reader(bytes([frames.FULL_MARK]) + frames.write_unchanged(ids[::-1]))
    records = frames.read_frame(reader, rig.session.modules.game.registry.schema).records
    assert [id for each in records for id in each.entities] == ids


@pytest.mark.parametrize(
    "record", [b"\xc0", b"\xc0\x41\x01\x00", b"\x82\x00", b"\x82\x02\x01\x00", b"\xbf\x01", b"\x00"]
)
def test_a_malformed_frame_is_refused(rig, record):
    with pytest.raises(WireError):
        schema = rig.session.modules.game.registry.schema
        frames.read_frame(Reader(bytes([frames.FULL_MARK]) + record), schema)
