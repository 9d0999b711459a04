"""A rail hits what was on the shooter's screen."""

import math
import random

import pytest

from cgame.controlled import PlayerEntities
from engine.api import UserCommand, Vec
from game.match import Avatar
from game.shared.movement import PLAYER_RADIUS
from game.weapons.rocket import SHOT_RADIUS

WIDTH = PLAYER_RADIUS + SHOT_RADIUS  # a rail that passes nearer to a player's centre hits


def duel(room, link):
    """Seat 1 has a railgun and this link. Seat 2 stands 400 units to its right."""
    rig = room(seats=2, before="g_gametype 0").run("give all; weapon rail")
    return rig.place(1, 200, 320).place(2, 600, 320).run(f"snaps 20; {link}; wait 90")


def drawn(rig):
    """Where seat 1's screen has seat 2."""
    view = rig.view()
    return view.part(PlayerEntities).by_slot[rig.player(2).slot].position(view.now)


def shoot(rig, point, wide=0.0):
    """Fire to pass `wide` units from a point, without waiting for the gun. Returns the command."""
    line = point - rig.avatar().origin
    rig.avatar().state = rig.avatar().state._replace(cooldown=0).with_rounds(4, 5)
    number = rig.seat().last_command + 1
    rig.fire(line.angle_degrees + math.degrees(math.asin(wide / line.length)))
    return number


def hit_rates(rig, monkeypatch, shots=50):
    """Of the shots that hit a runner on the screen, and those that miss it by 5 units."""
    rng, landed, fired = random.Random(1), set(), {True: [], False: []}
    monkeypatch.setattr(Avatar, "hurt", lambda *_: landed.add(rig.player().command.number))
    for index in range(2 * shots):
        if index % 2 == 0:
            keys = (
                "+forward; seat 2 -back"
                if rig.avatar(2).origin.y > 320
                else "+back; seat 2 -forward"
            )
            rig.run(f"seat 2 {keys}")
        hits = index % 2 == 0
        wide = rng.uniform(0, WIDTH - 2) if hits else WIDTH + 5
        number = shoot(rig, drawn(rig), rng.choice((-1, 1)) * wide)
        fired[hits].append(number)
        while rig.player().command.number < number:
            rig.step()
        assert rig.avatar().state.cooldown, "it did not fire"
    return [len(landed.intersection(fired[hits])) / shots for hits in (True, False)]


@pytest.mark.parametrize("ping", [0, 60, 150])
def test_what_hits_on_the_screen_hits_and_what_misses_misses(room, monkeypatch, ping):
    rig = duel(room, f"net_ping {ping}; net_jitter 20; net_loss 10")
    on_target, wide = hit_rates(rig, monkeypatch)
    assert on_target >= 0.98 and wide <= 0.02


@pytest.mark.parametrize(
    ("rule", "hits"), [("sv_lagComp 1", True), ("sv_lagComp 0", False), ("sv_maxRewind 50", False)]
)
def test_the_server_chooses_whether_and_how_far_to_rewind(room, rule, hits):
    rig = duel(room, f"net_ping 150; {rule}").run("seat 2 +back; wait 30")
    shoot(rig, drawn(rig))
    assert bool(rig.step(20).events("hit", weapon="rail")) == hits


@pytest.mark.parametrize("escape", ["setviewpos 600 560", "kill"])
def test_nobody_is_rewound_through_a_teleport_or_into_an_earlier_life(room, escape):
    rig = duel(room, "net_ping 300")
    before = drawn(rig)
    rig.run(f"seat 2 {escape}; wait 2")
    if not rig.avatar(2):
        rig.player(2).respawn_tick = 1
        rig.run("seat 2 +attack; seat 2 -attack")
        rig.until(lambda: rig.avatar(2), 3)
    assert drawn(rig) == before
    shoot(rig, before)
    assert rig.step(30).events("event", type="rail") and not rig.events("hit", weapon="rail")


@pytest.mark.parametrize(("lie", "y"), [(-3000, "oldest"), (3000, "present")])
def test_an_absurd_view_time_is_clamped(room, lie, y):
    rig = duel(room, "").place(2, 600, 100).run("seat 2 +back; wait 20")
    path = [rig.step().avatar(2).origin for _ in range(40)]
    rig.player().command = UserCommand(view_time=rig.tick + lie)
    struck = [
        index
        for index, point in enumerate(path)
        if any(target is rig.avatar(2) for _, target in rig.avatar().trace(Vec(*point)))
    ]
    expected = 39 if y == "present" else 39 - 24  # sv_maxRewind is 24 ticks
    assert expected in struck and all(abs(index - expected) < 5 for index in struck)


def test_a_rocket_is_not_compensated_so_it_can_be_dodged(room):
    rig = duel(room, "net_ping 150").run("weapon rocket; wait 40").place(2, 300, 240)
    rig.run("seat 2 +back").until(lambda: drawn(rig).y > 310)
    assert not rig.fire(0).step(40).events("hit")


def test_each_damage_to_a_player_is_traced(room):
    rig = duel(room, "").place(2, 450, 320).step(20)
    for _ in range(2):
        shoot(rig, drawn(rig))
        rig.step(20)
    first, last = rig.events("hit")
    assert first.items() >= {"who": "server", "attacker": 0, "victim": 1, "weapon": "rail"}.items()
    assert first["damage"] > 50 and not first["fatal"] and last["fatal"]
