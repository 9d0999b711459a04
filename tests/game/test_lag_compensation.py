"""A rail hits what was on the shooter's screen."""

import math
import random

import pytest

from cgame.controlled import PlayerEntities
from cgame.solids import Solids
from engine.api import UserCommand, Vec
from game.entities.player import ServerAvatar
from game.entities.props import Barrel
from game.shared.movement import PLAYER_RADIUS
from game.weapons.rocket import SHOT_RADIUS
from tests.arenas import thing

pytestmark = pytest.mark.slow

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
    monkeypatch.setattr(ServerAvatar, "hurt", lambda *_: landed.add(rig.player().command.number))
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


def shot_and_screen(rig, look):
    """Fire a rail to the right. Returns what `look` says of the screen then, and whether it hit."""
    shown = look()
    rig.run("+attack; -attack").until(lambda: rig.events("event", type="rail"))
    return shown, bool(rig.events("hit", weapon="rail"))


def shows_on_the_line(rig):
    other = rig.view().part(PlayerEntities).by_slot.get(rig.player(2).slot)
    return bool(other and other.visibility and other.position(rig.view().now) == (700, 300))


def one_spawn(room, link):
    rig = room(seats=2, furniture=[thing("spawn", 700, 300)], before="g_gametype 0")
    rig.run("give all; wait 2; weapon rail; aim 0").place(1, 400, 300).place(2, 700, 500)
    return rig.run(f"{link}; wait 120")


@pytest.mark.parametrize("link", ["net_ping 300", "net_ping 600"])
def test_a_new_life_is_not_hit_before_it_is_on_the_screen(room, link):
    rig = one_spawn(room, link).run("seat 2 kill; wait 115")
    assert shot_and_screen(rig, lambda: shows_on_the_line(rig)) == (False, False)
    assert rig.avatar(2), "it was there when the shot was run"
    rig.step(90).forget()
    assert shot_and_screen(rig, lambda: shows_on_the_line(rig)) == (True, True)


def test_a_new_life_is_not_drawn_long_before_it_can_be_hit(room):
    rig = one_spawn(room, "cl_interp 250").run("seat 2 kill; wait 60")
    spawned = rig.until(lambda: rig.avatar(2)).tick
    assert rig.until(lambda: shows_on_the_line(rig)).view().now.time >= spawned - 6


@pytest.mark.parametrize("snaps", [20, 60])
@pytest.mark.parametrize("wait", [0, 2, 3, 4, 5, 6, 12])
def test_a_player_who_teleports_into_the_line_is_hit_only_once_shown_there(room, snaps, wait):
    rig = one_spawn(room, f"net_ping 100; snaps {snaps}").run("seat 2 setviewpos 700 300")
    shown, hit = shot_and_screen(rig.step(wait), lambda: shows_on_the_line(rig))
    assert shown or not hit
    assert hit or wait < 12


@pytest.mark.parametrize("settings", ["", "net_ping 200", "cl_predict 0"])
@pytest.mark.parametrize("wait", [24, 30, 31, 32, 34, 38, 44])
def test_a_door_stops_a_rail_just_when_it_is_drawn_in_the_way(room, settings, wait):
    walls = thing("wall", 590, 0, 20, 250), thing("wall", 590, 350, 20, 290)
    rig = room(*walls, thing("door", 590, 250, 20, 100), seats=2, before="g_gametype 0")
    rig.run("give all; wait 20; weapon rail").place(1, 380, 300).place(2, 760, 300)
    rig.run(f"aim 0; net_ping 100; snaps 20; {settings}; wait 100; +moveright; wait {wait}")

    def is_clear():
        boxes = rig.view().part(Solids).shown
        return all(it.entry(Vec(380, 300), Vec(760, 300), SHOT_RADIUS) is None for it in boxes)

    clear, hit = shot_and_screen(rig, is_clear)
    assert hit == clear
    assert clear or settings or wait < 31


def test_a_barrel_that_is_still_on_the_screen_stops_a_rail(room):
    rig = room(thing("barrel", 500, 300), seats=2, before="g_gametype 0")
    rig.run("give all; wait 2; weapon rail; aim 0").place(1, 200, 300).place(2, 900, 300)
    (barrel,) = (each for each in rig.match.entities if isinstance(each, Barrel))
    rig.run("net_ping 300; wait 120")
    barrel.destroy()
    assert shot_and_screen(rig, lambda: barrel.id in rig.view().replicated) == (True, False)
    rig.step(90).forget()
    assert shot_and_screen(rig, lambda: barrel.id in rig.view().replicated) == (False, True)


def test_a_pane_that_its_shooter_has_dashed_through_stops_no_instant_shot(room):
    rig = room(thing("pane", 500, 250, 10, 100), before="g_gametype 0").place(1, 420, 300)
    rig.run("net_ping 200; wait 90; aim 0; +dash; -dash").until(lambda: rig.avatar().origin.x > 540)
    rig.player().command = UserCommand(view_time=rig.tick - 15)
    assert rig.avatar().trace(Vec(100, 300)) == []
