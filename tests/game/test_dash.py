"""The dash: its burst, its cooldown, its prediction, and the rockets that it turns back."""

import pytest

from engine.api import TICK, UserCommand, Vec, heading, snap
from game.shared.movement import DASH_INTERVAL, DASH_SPEED, RUN_SPEED, SKIN, MoveState, move
from game.shared.shapes import PLAYER_RADIUS
from tests.arenas import thing


def test_a_dash_goes_the_way_one_moves_or_else_the_way_one_aims(room):
    rig = room().place(1, 400, 300).run("aim 90; +dash; -dash; wait 30")
    assert rig.avatar().origin.x == 400 and 140 < rig.avatar().origin.y - 300 < 170
    rig.step(DASH_INTERVAL).place(1, 400, 300).run("+moveleft; +dash; -dash; wait 13")
    assert 400 - rig.avatar().origin.x > 140 and rig.avatar().origin.y == 300
    assert rig.avatar().state.velocity == (-RUN_SPEED, 0)


def test_a_held_button_dashes_once_in_each_cooldown(room):
    rig = room().place(1, 100, 300).run(f"aim 0; +dash; wait {2 * DASH_INTERVAL - 5}; -dash")
    assert 2 * 140 < rig.avatar().origin.x - 100 < 2 * 170


@pytest.mark.slow
def test_a_dash_is_predicted_and_crosses_no_wall(room):
    rig = room(thing("wall", 600, 0, 0.5, 640), thing("boost", 400, 400, rotation=180))
    rig.place(1, 500, 300).run("net_ping 200; wait 60")
    before = rig.view().prediction.misses
    rig.run("+moveright; +dash; wait 2")
    assert rig.view().prediction.state.origin.x > 520 and rig.avatar().origin.x == 500
    rig.run("wait 100; -moveright; +moveleft; +back; wait 200; -dash; wait 30")
    assert rig.avatar().origin.x < 600 and rig.view().prediction.misses == before


@pytest.mark.slow
@pytest.mark.parametrize(("start", "through"), [(500, True), (400, False)])
def test_a_dash_in_time_goes_through_a_pane_as_predicted(room, start, through):
    rig = room(thing("pane", 600, 240, 8, 120)).place(1, start, 300).run("net_ping 200; wait 60")
    before = rig.view().prediction.misses
    rig.run("+moveright; +dash; -dash; wait 60")
    assert (rig.avatar().origin.x > 620) == through and rig.view().prediction.misses == before


def duel(room, wait):
    rig = room(seats=2).place(1, 300, 300).place(2, 900, 300).run("seat 2 aim 180")
    return rig.fire(0).run(f"wait {wait}; seat 2 +dash; seat 2 -dash; wait 70")


@pytest.mark.slow
def test_a_dash_in_time_turns_a_rocket_back_as_a_new_one_of_two_messages(room):
    rig = duel(room, 22)
    assert not rig.avatar(1) and rig.avatar(2).health == 100
    assert rig.events("hit", attacker=1, victim=0, weapon="rocket", fatal=True)
    for seat in (1, 2):
        told = [
            each["event"]
            for each in rig.trace
            if each["who"] == seat and each.get("type") == "rocket"
        ]
        assert sorted(told) == ["remove", "remove", "update", "update"]
        assert len(rig.events("explosion", who=seat)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("wait", [5, 38])
def test_a_dash_too_early_or_too_late_turns_nothing(room, wait):
    rig = duel(room, wait)
    assert rig.avatar(1).health == 100 and not rig.avatar(2)


@pytest.mark.slow
@pytest.mark.parametrize(("skill", "parries"), [(3, False), (5, True)])
def test_only_a_skilled_bot_dashes(room, skill, parries):
    rig = room(before="g_gametype 0").run(f"god; addbot Tin {skill}; wait 2")
    person, bot = rig.match.avatars()
    bot.god, dashed = True, False
    for _ in range(6):
        person.warp(Vec(300, 300))
        bot.warp(Vec(640, 300))
        rig.fire(0)
        for _ in range(55):
            dashed |= rig.step().match.players[1].avatar.state.dashing
    assert dashed == parries


def test_a_dash_does_not_cut_a_corner_between_one_tick_and_the_next(room):
    """Both ends of this step are clear of the corner at (600, 300), and its middle is not."""
    world = room(thing("wall", 600, 300, 100, 100)).match.move_world
    along, out = heading(-45), heading(-135)
    start = snap(Vec(600, 300) + out * 13 - along * 7)
    state = MoveState(start, snap(along * DASH_SPEED), dash=DASH_INTERVAL)
    assert not world.collision.blocked(start.moved(state.velocity, TICK), PLAYER_RADIUS + SKIN)
    assert move(state, UserCommand(), world, ()).state.velocity != state.velocity
