"""`net_model` and `net_ordered`: other ways to replicate, which are really sent and played."""

import random
from pathlib import Path

import pytest

from engine.common.taps import Datagram
from engine.rivals import MODELS
from tests.arenas import thing
from tests.faults import intercept, lose, removal_of, update_of
from tests.soak import Soak

HOMING = Path(__file__).parents[3] / "assets/mods/homing"
BAD_LINK = "snaps 20; net_ping 160; net_jitter 60; net_loss 25; net_duplicate 5"


def rockets(rig):
    return [it["origin"] for it in rig.report()["seats"][0]["entities"] if it["type"] == "rocket"]


def sent(rig, kind, event="update"):
    return [each["bytes"] for each in rig.events(event, who=1, type=kind)]


def test_under_delta_a_rocket_is_repeated_until_it_is_acknowledged(room):
    rig = room(thing("health", 300, 200), before="net_model delta; snaps 20; net_ping 200")
    rig.step(60).forget()
    rig.fire(0).step(50)
    assert 4 <= len(sent(rig, "rocket")) <= 6 and not sent(rig, "item") and rockets(rig)


@pytest.mark.slow
@pytest.mark.parametrize(("keys", "size"), [("+moveright", 6), ("+moveright; seat 2 +back", 8)])
def test_delta_sends_only_the_coordinates_that_have_changed(room, keys, size):
    rig = room(seats=2, before="net_model delta; snaps 20").place(2, 300, 100)
    rig.run(f"seat 2 {keys}; wait 20").forget()
    updates = rig.step(30).events("update", who=1, entity=rig.avatar(2).id)
    assert [each["bytes"] for each in updates] == [size] * 10
    shown = rig.seat().state.receiver.present[rig.avatar(2).id].message.origin
    assert (shown - rig.avatar(2).origin).length < 15


@pytest.mark.slow
def test_both_rivals_beat_ours_on_a_running_player(room):
    costs = {}
    for model in MODELS:
        rig = room(before=f"net_model {model}; snaps 20").run("+moveright; wait 30")
        rig.forget()
        costs[model] = sum(sent(rig.step(60), "player"))
        assert rig.view().prediction.misses == 0
    assert costs["delta"] < 0.6 * costs["csqc"]
    assert costs["delta"] < costs["full"] < costs["csqc"]


@pytest.mark.slow
@pytest.mark.parametrize("model", ["delta", "full"])
def test_the_next_frame_makes_up_for_a_lost_one(room, model):
    rig = room(before=f"net_model {model}; net_ping 300").step(60)
    lost = intercept(rig, lambda record: "rocket" in repr(record).lower(), lose)
    rig.fire(0).until(lambda: lost)
    rig.step(11)  # half the ping, and two snapshots
    assert sent(rig, "rocket")


@pytest.mark.slow
@pytest.mark.parametrize("link", ["csqc", "delta", "csqc; net_ordered 1; net_loss 5"])
def test_every_rocket_bursts_once_in_the_right_place(room, link):
    rig = room(before=f"{BAD_LINK}; net_model {link}; g_gametype 0")
    lost = intercept(rig, removal_of("rocket"), lose, times=3)
    rig.run("god; give all; wait 30; +attack")
    for degrees in range(0, 360, 30):
        rig.run(f"aim {degrees}; wait 30")
    rig.run("-attack; wait 100; net_loss 0; wait 150")
    real = [(it["entity"], it["origin"]) for it in rig.events("destroy", type="rocket")]
    shown = [(it["entity"], it["origin"]) for it in rig.events("explosion")]
    assert lost and len(real) > 4 and sorted(shown) == sorted(real)


@pytest.mark.slow
def test_the_servers_match_is_the_same_under_every_model(new_rig):
    def story(model):
        rig = new_rig().run(f"net_model {model}; {BAD_LINK}; bot_minplayers 4; map conduit")
        rig.run("+attack; +moveright; wait 240")
        return [line for line in rig.trace if line["who"] == "server"]

    assert story("csqc") == story("delta") == story("full")


@pytest.mark.slow
@pytest.mark.parametrize("model", ["delta", "full; net_loss 0"])  # full says an explosion once
def test_a_mod_works_under_a_rival(new_rig, model):
    rig = new_rig(mods=[HOMING]).run(f"{BAD_LINK}; net_model {model}; g_gametype 0")
    rig.run("devmap conduit; wait 60")
    rig.run("give all; wait 90; weapon seeker; wait 60; +attack; wait 90; -attack; wait 300")
    assert len(rig.events("explosion")) == len(rig.events("destroy", type="seeker")) > 0


@pytest.mark.slow
def test_a_seat_can_change_model_at_any_moment(rig):
    soak, rng = Soak(rig, seed=1), random.Random(1)
    rig.run(f"cl_seats 1; {BAD_LINK}; g_gametype 0; bot_minplayers 5; devmap conduit; +attack")
    for _ in range(6):
        for _ in range(5):
            place = f"setviewpos {rng.randrange(1000)} {rng.randrange(700)}"
            rig.run(f"net_model {rng.choice(MODELS)}; {place}; wait {rng.randrange(1, 20)}")
        soak.check_convergence()
    bursts = [each["entity"] for each in rig.events("explosion")]
    assert soak.convergences == 6 and len(set(bursts)) == len(bursts) > 0


def test_an_unknown_model_is_refused(rig):
    assert "is one of csqc, delta, full" in rig.run("net_model doom").err


def test_a_demo_recorded_under_a_rival_plays(room):
    rig = room(before="net_model delta").run("record d").fire(90).run("wait 120; stoprecord")
    (live,) = rig.events("explosion")
    rig.forget()
    (played,) = rig.run("playdemo d; wait 120").events("explosion")
    assert played["origin"] == live["origin"]


@pytest.mark.slow
def test_own_shots_are_predicted_again_after_leaving_full(room):
    rig = room(before="net_model full; net_ping 200").step(60)

    def shown_at_once():
        rig.step(90).fire(0)
        return any(getattr(each, "is_predicted_shot", False) for each in rig.view().entities)

    assert not shown_at_once()
    rig.run("net_model csqc")
    assert shown_at_once()


@pytest.mark.slow
@pytest.mark.parametrize(("ordered", "silence"), [(0, 2), (1, 15)])
def test_on_an_ordered_link_one_loss_holds_up_all_behind_it(room, ordered, silence):
    rig = room(before=f"net_ordered {ordered}; net_ping 200").step(60)
    lost, packets = intercept(rig, update_of("rocket"), lose), []
    rig.session.taps.listeners.append(lambda it: isinstance(it, Datagram) and packets.append(it))
    rig.fire(0)
    longest = max(round(rig.step().seat().connection.channel.silence * 60) + 1 for _ in range(60))
    assert longest == pytest.approx(silence, abs=1) and len(sent(rig, "rocket")) == 1
    assert sum(each.data == lost[0].data for each in packets) == 1 + ordered
    assert rig.seat().connection.channel.silence == 0


@pytest.mark.slow
def test_an_ordered_link_recovers_from_a_blackout(room):
    rig = room(before="net_ordered 1; net_ping 60; snaps 20").run("wait 60; net_loss 100")
    rig.run("wait 120; net_loss 0; wait 150")
    assert rig.seat().last_command - rig.player().command.number <= 7
    assert rig.tick - rig.seat().state.time <= 8


@pytest.mark.slow
def test_an_ordered_link_that_is_too_narrow_falls_only_so_far_behind(room):
    crates = [thing("crate", 200 + 50 * (n % 6), 100 + 50 * (n // 6)) for n in range(24)]
    rig = room(*crates, before="net_ordered 1; net_model full; snaps 20; sv_autoRate 0")
    rig.run("net_faults down; net_rate 3000; net_loss 35").step(30 * 60)
    rig.match.host.set_configstring(1023, "late")
    rig.until(lambda: 1023 in rig.seat().configstrings, 15 * 60)
    rig.run("netprofile perfect").step(120)
    assert rig.tick - rig.seat().state.time < 8


@pytest.mark.slow
def test_large_full_snapshots_at_a_low_rate_do_not_starve_reliable_commands(room):
    crates = [thing("crate", 200 + 40 * (n % 8), 100 + 40 * (n // 8)) for n in range(64)]
    rig = room(*crates, before="net_model full; rate 1000").step(60)
    sent = rig.seat().connection.down.bytes
    for number in range(40):
        rig.match.host.send_command(None, "print", f"line {number}")
    assert "line 39" in rig.step(240).out and rig.seat().connection.down.bytes - sent < 4000 + 1200
