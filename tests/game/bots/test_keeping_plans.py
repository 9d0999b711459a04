"""A bot keeps its goal and its route from plan to plan, and gives them up when things change."""

import pytest

from engine.api import Vec
from game.bots.bot import PLAN_INTERVAL
from game.bots.movement import Destination, MoveControl
from game.bots.senses import Senses
from game.bots.skills import SKILLS
from game.bots.tactics import GOAL_LIFE, Order, Tactics
from game.mode import Duty
from game.navigation.navigator import RouteFollower
from tests.arenas import thing

START, FAR = Vec(304, 320), Vec(1100, 320)


def lone_puppet(server, *things):
    """A bot's avatar, which stands at START and leaves the planning to the test."""
    rig = server("g_gametype 0; map room; addbot", *things)
    avatar = rig.match.players[0].avatar
    avatar.player.client.userinfo["puppet"] = "1"
    rig.step(PLAN_INTERVAL)
    avatar.warp(START)
    return rig, avatar


def test_it_keeps_its_goal_for_a_while_but_obeys_an_order_at_once(server):
    rig, avatar = lone_puppet(server, thing("quad", 500, 320))
    tactics = Tactics(avatar, Senses(avatar, SKILLS[5]), greed=1)
    first = tactics.goal(None)
    assert rig.step(GOAL_LIFE - 1) and tactics.goal(None) is first
    assert rig.step() and (second := tactics.goal(None)) is not first
    assert tactics.goal(Order(Duty.DEFEND, avatar.player, FAR)) is not second


def test_a_wound_makes_its_errand_urgent_at_once(server):
    _, avatar = lone_puppet(server, thing("quad", 500, 320))
    avatar.state = avatar.state._replace(owned=0b110)
    tactics = Tactics(avatar, Senses(avatar, SKILLS[5]), greed=1)
    assert not tactics.goal(None).urgent
    avatar.health = 20
    assert tactics.goal(None).urgent


@pytest.mark.parametrize(("now_at", "kept"), [((334, 320), True), ((400, 400), False)])
def test_it_keeps_a_waypoint_unless_it_is_thrown_behind_a_wall(server, now_at, kept):
    rig, _ = lone_puppet(server, thing("wall", 360, 360, 200, 16))
    route = RouteFollower(rig.match.navigator)
    first = route.waypoint(START, FAR)
    assert (route.waypoint(Vec(*now_at), FAR) == first) is kept


def test_a_run_in_the_open_is_broken_off_to_dodge(server):
    rig, avatar = lone_puppet(server)
    movement = MoveControl(avatar, SKILLS[5], RouteFollower(rig.match.navigator))
    assert movement.plan(Destination(FAR), None, None).x > 0.9
    avatar.warp(START + Vec(30, 0))
    assert movement.plan(Destination(FAR), None, escape=Vec(0, 1)).y > 0.9
