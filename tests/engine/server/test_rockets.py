"""A rocket is two messages, and has none of the five classic faults."""

import math
import random
from collections import Counter

import pytest

import main
from cgame.effects.explosion import Explosion
from cgame.projectile import Projectile
from engine.api import Vec
from game.shared.weapons import GRENADES
from game.weapons.rocket import Rocket
from tests.arenas import thing, write_map
from tests.cgame.observe import listen
from tests.faults import intercept, lose, removal_of, update_of


def duel(room, *things, link=""):
    rig = room(*things, seats=2).place(1, 500, 200).place(2, 500, 400)
    return rig.run(f"{link}; god; seat 2 god; wait 40")


def shown(rig, seat, kind=Projectile):
    return [each for each in rig.view(seat).entities if isinstance(each, kind)]


def explodes_once_at_the_servers_point(rig, seat):
    (impact,) = rig.events("destroy", type="rocket")
    (explosion,) = rig.events("explosion", who=seat)
    return explosion["entity"] == impact["entity"] and explosion["origin"] == impact["origin"]


@pytest.mark.slow
@pytest.mark.parametrize("ping", [0, 200])
@pytest.mark.parametrize("snaps", [0, 20])
def test_a_rocket_costs_one_update_and_one_removal(room, ping, snaps):
    link = ";".join(f"seat {n} net_ping {ping}; seat {n} snaps {snaps}" for n in (1, 2))
    rig = duel(room, link=link).fire(180).step(90)
    for seat, allowed in ((1, 26), (2, 25)):
        lines = [line for line in rig.trace if line["who"] == seat and line.get("type") == "rocket"]
        assert [line["event"] for line in lines] == ["update", "remove"]
        assert sum(line["bytes"] for line in lines) == allowed
        assert not rig.events("event", type="launch")
        assert explodes_once_at_the_servers_point(rig, seat)


@pytest.mark.slow
@pytest.mark.parametrize("record", [update_of, removal_of])
@pytest.mark.parametrize("times", [1, 3, 6])
@pytest.mark.parametrize("seat", [1, 2])
def test_a_lost_message_is_repaired(room, record, times, seat):
    rig = duel(room, link=f"seat {seat} net_ping 100")
    lost = intercept(rig, record("rocket"), lose, times, seat)
    rig.fire(180).step(150)
    assert lost and explodes_once_at_the_servers_point(rig, seat) and not shown(rig, seat)


def test_an_update_that_comes_after_the_removal_is_ignored(room):
    rig = duel(room)
    held = intercept(rig, update_of("rocket"), lose, times=9, seat=2)
    rig.fire(270).until(lambda: rig.events("explosion", who=2))
    rig.seat(2).connection.down.send(held[0].data)
    assert not shown(rig.step(5), 2) and not rig.events("update", who=2, type="rocket")


def test_it_waits_at_the_wall_for_its_removal(room):
    rig = duel(room)
    intercept(rig, removal_of("rocket"), lose, times=8, seat=2)
    rig.fire(270).step(25)
    (waiting,) = shown(rig, 2)
    assert waiting.position(rig.view(2).now) == pytest.approx((500, 1))
    assert not rig.events("explosion", who=2)


def test_leaving_view_is_not_being_destroyed(room):
    rig = room(seats=2, size=(3200, 640)).place(1, 200, 200).place(2, 200, 400).fire(0).step(240)
    assert [line["reason"] for line in rig.events("remove", who=2, type="rocket")] == [
        "out_of_view"
    ]
    assert rig.events("destroy", type="rocket") and not rig.events("explosion")


@pytest.mark.parametrize(("listener_x", "launches_heard"), [(300, 2), (2600, 1)])
def test_first_sight_is_not_birth(room, monkeypatch, listener_x, launches_heard):
    rig = room(seats=2, size=(3200, 640)).place(1, 200, 200).place(2, listener_x, 400)
    heard = listen(rig, monkeypatch)
    rig.fire(0).step(120)
    assert rig.events("update", who=2, type="rocket", new=True)
    assert [name for name, _ in heard].count("fire_rocket") == launches_heard


@pytest.mark.slow
@pytest.mark.parametrize(
    ("launch", "sounds", "events"),
    [
        (lambda shooter: Rocket(shooter).fire(), ["fire_rocket"], 0),
        (lambda shooter: Rocket(shooter, aim=Vec(1, 0)).fire(), ["fire_rocket"], 0),
        (lambda shooter: Rocket(shooter, GRENADES).fire(), ["fire_grenade"], 1),
        (lambda shooter: Rocket(shooter).spawn(), [], 0),
    ],
)
def test_fire_is_heard_once_and_is_an_event_only_if_the_update_cannot_say_it(
    room, monkeypatch, launch, sounds, events
):
    rig = duel(room, link="cg_predictShots 0")
    heard = listen(rig, monkeypatch)
    launch(rig.avatar(1))
    rig.step(15)
    assert [name for name, _ in heard if name.startswith("fire_")] == sounds * 2  # at each seat
    assert len(rig.events("event", who=2, type="launch")) == events


def test_a_mods_rocket_with_an_update_of_its_own_is_heard_by_an_event(
    new_rig, tmp_path, monkeypatch
):
    write_map(tmp_path)
    rig = new_rig(mods=(main.ROOT / "assets" / "mods" / "homing",))
    rig.run("cl_seats 2; devmap room; give seeker; wait 2; weapon seeker; wait 20")
    heard = listen(rig.place(1, 500, 200).place(2, 500, 400), monkeypatch)
    rig.fire(0).step(15)
    assert [name for name, _ in heard].count("fire_seeker") == 2  # once at each seat


def test_one_that_dies_in_its_first_tick_still_explodes(room):
    rig = duel(room).place(1, 500, 15).fire(270).step(10)
    assert not rig.events("update", type="rocket")
    assert explodes_once_at_the_servers_point(rig, 1) and explodes_once_at_the_servers_point(rig, 2)


def test_the_start_tick_puts_it_where_it_belongs_on_its_clock(room):
    rig = duel(room, link="seat 2 net_ping 200").step(120)
    intercept(rig, update_of("rocket"), lose, seat=2)
    rig.fire(0).until(lambda: shown(rig, 2))
    born, view = rig.events("spawn", type="rocket")[0]["tick"], rig.view(2)
    flown = (view.now.time - (born - 1)) * 1000 / 60
    assert flown > 200 and shown(rig, 2)[0].position(view.now) == pytest.approx((500 + flown, 200))


def test_someone_who_joins_mid_explosion_sees_the_rest_of_it(room):
    rig = room().place(1, 900, 200).fire(0)
    rig.until(lambda: rig.events("explosion")).step(15).run("cl_seats 2")
    assert explodes_once_at_the_servers_point(rig.step(), 2)
    rig.until(lambda: not shown(rig, 1, Explosion)).step(3)
    assert not shown(rig, 2, Explosion)
    assert not rig.run("cl_seats 3; seat 3 setviewpos 1100 200; wait 9").events("explosion", who=3)


@pytest.mark.slow
def test_thousands_of_rockets_on_a_terrible_link(room):
    """Seat 1 sits among walls. Seat 2 is moved about, and made to fire three rockets a tick."""
    walls = [
        thing("wall", x, y, 64, 300, rotation=x % 50) for x in (700, 1500, 2100) for y in (90, 700)
    ]
    rig = room(*walls, seats=2, size=(2560, 1280)).place(1, 400, 640)
    rig.run("g_knockback 0; god; seat 2 god; net_ping 200; net_jitter 40; net_loss 25")
    rig.run("net_duplicate 5; r_norefresh 1; cg_effects 0; seat 2 snaps 1; wait 90")
    rng, shooter, view = random.Random(1), rig.avatar(2), rig.view(1)
    replication, records = rig.session.server.map.entities, {}
    for _ in range(1000):
        shooter.warp(Vec(rng.uniform(20, 2540), rng.uniform(20, 1260)))
        for _ in range(3):
            shooter.player.command = shooter.player.command._replace(aim=rng.randrange(4096))
            Rocket(shooter).fire()
            records[replication.last_id] = replication.by_id[replication.last_id]
        rig.step()
        for each in shown(rig, 1):
            assert (
                not view.collision.trace(each.origin, each.position(view.now))
                or not each.fired_tick
            )
    rig.step(420)
    impacts = {line["entity"]: line["origin"] for line in rig.events("destroy", type="rocket")}
    explosions = rig.events("explosion", who=1)
    counts = Counter(line["entity"] for line in explosions)
    owed = {number for number, each in records.items() if each.seen_by & 1}
    reasons = {
        line["entity"]: line["reason"] for line in rig.events("remove", who=1, type="rocket")
    }
    left_view = {number for number, reason in reasons.items() if reason == "out_of_view"}
    assert len(impacts) == 3000 and len(owed) > 1000 and len(left_view) > 50
    assert owed <= counts.keys() and set(counts.values()) == {1} and not left_view & counts.keys()
    assert all(math.dist(line["origin"], impacts[line["entity"]]) <= 1 for line in explosions)
    assert not shown(rig, 1) and not any(each.held_by & 1 for each in records.values())


def test_a_player_who_leaves_takes_their_own_shots_and_no_others(room):
    rig = duel(room).fire(0).fire(0, seat=2)
    assert len(shown(rig, 1)) == 2
    rig.run("cl_seats 1; wait 3")
    rockets = [each for each in rig.match.entities if isinstance(each, Rocket)]
    assert [each.shooter for each in rockets] == [rig.player()]


def test_only_its_shooter_is_told_the_command_of_a_shot_and_only_if_they_aimed_it(room):
    rig = room().run("wait 30")
    plain, aimed = (Rocket(rig.avatar(), aim=aim) for aim in (None, Vec(0, 1)))
    assert plain.command_for(0) == rig.player().command.number & 0xFF
    assert plain.command_for(1) is None
    assert aimed.command_for(0) is None


@pytest.mark.parametrize("quad", [False, True])
def test_others_can_tell_a_rocket_that_has_quad_damage(room, quad):
    rig = duel(room).run("give quad; wait 2" if quad else "").fire(0).step(3)
    assert [each.launched.quad for each in shown(rig, 2)] == [quad]


def test_a_rockets_flight_starts_one_tick_before_it_is_spawned(room):
    rig = room().place(1, 500, 200).run("aim 0; wait 30; +attack")
    rig.until(lambda: rig.events("spawn", type="rocket"))
    (rocket,) = (each for each in rig.match.entities if isinstance(each, Rocket))
    assert rocket.start_tick == rig.events("spawn", type="rocket")[0]["tick"] - 1
