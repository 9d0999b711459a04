"""What a frag and a parry look, sound and feel like."""

import pytest

from cgame.effects.hold import HOLD_TIME
from cgame.entities import corpse
from cgame.hud.callouts import Callouts
from engine.api import Vec
from game.match import Attack
from game.shared.weapons import NAILS
from tests.cgame.observe import calls, listen, scene, shows, tell

FREE_FOR_ALL = "g_gametype 0"


def shards(rig, monkeypatch):
    images = [rig.view().media.image(name) for name in corpse.IMAGES]
    return [each for each in scene(rig, monkeypatch).sprites if each.image in images]


def frag(rig):
    """Seat 1 frags seat 2 with a rocket from the left."""
    rig.place(1, 400, 320).place(2, 600, 320).step(20).avatar(2).health = 1
    return rig.fire(0).until(lambda: not rig.avatar(2))


def rumbles(rig, monkeypatch, seat):
    felt = []
    monkeypatch.setattr(rig.view(seat).host, "rumble", lambda *args: felt.append(args))
    return felt


@pytest.mark.slow
def test_a_fighter_is_held_and_then_shatters_in_their_colour_along_the_blow(room, monkeypatch):
    rig = frag(room(seats=2, before=FREE_FOR_ALL))
    rig.until(lambda: shows(rig, monkeypatch, "fighter_cracks"), 5)
    assert shows(rig, monkeypatch, "flare")
    assert not shards(rig, monkeypatch)
    lying = shards(rig.step(HOLD_TIME + corpse.FLIGHT), monkeypatch)
    assert not shows(rig, monkeypatch, "fighter_cracks")
    assert {each.paint for each in lying} == {rig.view().player(1).paint}
    middle = sum((each.origin for each in lying), Vec(0, 0)) / len(lying) - Vec(600, 320)
    assert middle.x > 60 > 2 * abs(middle.y)
    assert shards(rig.step(300), monkeypatch) == lying
    assert not shards(rig.step(200), monkeypatch)


@pytest.mark.slow
def test_shards_follow_a_light_blow_and_not_the_way_that_the_fighter_ran(room, monkeypatch):
    rig = room(seats=2, before=FREE_FOR_ALL).place(1, 400, 320).place(2, 600, 100)
    rig.run("seat 2 +back; wait 40").avatar(2).health = 1
    rig.avatar(2).hurt(Attack(rig.player(1), "nail", NAILS.damage), Vec(1, 0))
    lying = shards(rig.step(60), monkeypatch)
    (fell,) = rig.view().find(corpse.ClientCorpse)
    middle = sum((each.origin for each in lying), Vec(0, 0)) / len(lying) - fell.origin
    assert middle.x > 1.5 * abs(middle.y)


@pytest.mark.slow
def test_with_flashes_and_shake_off_a_frag_has_neither(room, monkeypatch):
    rig = frag(room(seats=2, before=f"{FREE_FOR_ALL}; cg_flashes 0; cg_shake 0"))
    rig.until(lambda: shows(rig, monkeypatch, "fighter_cracks"), 5)
    assert not shows(rig, monkeypatch, "flare")
    assert not scene(rig, monkeypatch).lights
    assert not rig.view().camera_rig.jolt(rig.view().now)


def test_only_the_killer_feels_a_frag_as_two_beats(room, monkeypatch):
    rig = room(seats=3, before=FREE_FOR_ALL)
    felt = [rumbles(rig, monkeypatch, seat) for seat in (1, 3)]
    tell(rig, "obituary", "1", "0", "rail").step(20)
    assert [len(each) for each in felt] == [2, 0]


@pytest.mark.slow
def test_a_parry_is_held_felt_and_called_out(room, monkeypatch):
    rig = room(seats=2, before=FREE_FOR_ALL).place(1, 400, 320).place(2, 750, 320).step(20)
    felt = rumbles(rig, monkeypatch, 1)
    rig.fire(180, seat=2).run("wait 9; +moveright; +dash; wait; -dash; -moveright")
    rig.until(lambda: shows(rig, monkeypatch, "parry_guard"), 10)
    assert [rig.view(seat).part(Callouts).text for seat in (1, 2)] == ["RETURNED", ""]
    assert not shows(rig.step(13), monkeypatch, "parry_guard")
    assert felt[:3] == [(1, 0.04)] * 3


def test_doubles_and_revenge_are_called_out(room, monkeypatch):
    rig = room(seats=3, before=FREE_FOR_ALL)
    heard = listen(rig, monkeypatch)

    def after(victim, killer, wait=0):
        tell(rig.step(wait), "obituary", str(victim), str(killer), "rail")
        return rig.view().part(Callouts).text

    assert [after(1, 0), after(2, 0), after(1, 0)] == ["", "DOUBLE", "TRIPLE"]
    assert [after(0, 2, wait=90), after(1, 0), after(2, 0)] == ["", "", "DOUBLE REVENGE"]
    assert after(2, 0, wait=200) == ""
    assert [key for name, key in heard if name == "callout" and key[0] == 0] == [
        (0, 2),
        (0, 1),
        (0, 2),
    ]


def test_a_team_mate_counts_for_no_callout(room):
    rig = room(seats=2).run("seat 2 team red; team red; wait 5")
    for _ in range(2):
        tell(rig, "obituary", "1", "0", "rail")
    assert not rig.view().part(Callouts).text


@pytest.mark.slow
def test_fragged_by_is_in_the_killers_colour(room, monkeypatch):
    rig = frag(room(seats=2, before=FREE_FOR_ALL)).step(10)
    texts = calls(rig, monkeypatch, "text")
    (style,) = (style for _, text, _, style, *_ in texts if text == "Fragged by Player 1")
    assert style.colour == rig.view().player(0).paint
