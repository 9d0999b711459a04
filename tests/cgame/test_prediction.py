"""One's own player is predicted and corrected, and the others are interpolated."""

import itertools
import random

import pytest

from engine.api import Vec
from game.match import Attack
from tests.arenas import thing

pytestmark = pytest.mark.slow

KEYS = ("forward", "back", "moveleft", "moveright")


def position(rig, seat=1, slot=0):
    view = rig.view(seat)
    return view.player_entities.by_slot[slot].position(view.now)


@pytest.mark.parametrize(
    "link", ["net_ping 0", "net_ping 200", "net_ping 900; net_jitter 60; snaps 20"]
)
def test_against_walls_and_pads_prediction_is_never_wrong(room, link):
    walls = [
        thing("wall", 90 * n, 150 + 70 * (n % 4), 130, 9, rotation=37 * n) for n in range(2, 9)
    ]
    pads = thing("boost", 140, 130, rotation=20), thing("teleporter", 40, 40, target="far")
    rig = room(*walls, *pads, thing("destination", 160, 40, name="far"), size=(768, 640),
               furniture=[thing("spawn", 100, 100)], before=f"g_gametype 0; {link}")  # fmt: skip
    rng, touching = random.Random(3), 0
    rig.run("+forward; +moveleft; wait 20; -forward; -moveleft; +back; wait 60")
    for _ in range(110):
        rig.run(";".join(rng.choice("+-") + key for key in KEYS) + f"; wait {rng.randrange(30)}")
        origin = rig.avatar().origin
        touching += rig.match.collision.blocked(origin, 15)
        assert not rig.match.collision.blocked(origin, 14)
    rig.run(";".join(f"-{key}" for key in KEYS) + "; wait 150")
    assert touching > 20 and len(rig.events("event", type="cue")) >= 3
    assert rig.view().prediction.misses == 0 and position(rig) == rig.avatar().origin


@pytest.mark.parametrize(
    ("setting", "at_once"), [("", True), ("cg_predict 0", False), ("g_synchronousClients 1", False)]
)
def test_a_key_moves_you_in_the_same_step_unless_prediction_is_off(room, setting, at_once):
    rig = room().run(f"net_ping 200; {setting}; wait 30")
    start = position(rig)
    assert (position(rig.run("+moveright")).x > start.x) == at_once
    assert position(rig.step(30)).x > start.x


def test_a_blast_is_a_miss_that_is_eased_in(room):
    rig = room().place(1, 300, 300).run("god; net_ping 150; developer 1; wait 30")
    misses = rig.view().prediction.misses
    rig.avatar().hurt(Attack(None, "barrel", 80), Vec(1, 0))
    path = [position(rig.step()).x for _ in range(90)]
    assert rig.out.count("prediction missed by") == 1
    assert rig.view().prediction.misses == misses + 1 and path[-1] == rig.avatar().origin.x > 400
    assert min(strides := [b - a for a, b in itertools.pairwise(path)]) >= 0 and max(strides) < 30


def blast_seat_1(room, settings):
    """A real rocket pushes them, after their command of that tick has been run."""
    rig = room(seats=2).place(1, 300, 300).place(2, 100, 300)
    rig.run(f"god; net_ping 150; {settings}; seat 2 aim 0; wait 60")
    misses = rig.view().prediction.misses
    rig.run("seat 2 +attack; seat 2 -attack; wait 120")
    assert rig.avatar().origin.x > 350
    return rig, rig.view().prediction.misses - misses


@pytest.mark.parametrize("snaps", [60, 30, 20])
def test_a_rocket_is_one_miss_at_any_snapshot_rate(room, snaps):
    rig, misses = blast_seat_1(room, f"snaps {snaps}; xray 1")
    assert misses == 1
    assert rig.engine.frontend.xray.probe.corrections(1)[-1].miss.x > 1


def test_without_reconciliation_a_push_is_never_put_right(room):
    rig, misses = blast_seat_1(room, "cg_reconcile 0")
    assert (position(rig), misses) == ((300, 300), 0)
    assert position(rig.run("+back")).y > 300
    rig.run("-back; give all; wait 60")
    assert position(rig).x == 300
    assert rig.view().prediction.state.ammo == rig.avatar().state.ammo
    rig.run("cg_reconcile 1; +back; wait 5; -back; wait 90")
    assert position(rig) == rig.avatar().origin


@pytest.mark.parametrize("link", ["snaps 60", "snaps 20; net_ping 150; net_jitter 20"])
def test_others_glide_between_snapshots(room, link):
    rig = room(seats=2).place(1, 600, 100).place(2, 100, 300)
    rig.run(f"{link}; wait 240; seat 2 +moveright; wait 40")
    path = [position(rig.step(), slot=1).x for _ in range(150)]
    strides = [b - a for a, b in itertools.pairwise(path)]
    assert sum(4.6 < stride < 5.4 for stride in strides) > 140 and min(strides) >= 0
    assert path[-1] <= rig.avatar(2).origin.x
