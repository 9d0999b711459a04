"""The named opponents: each can be told from the others by what it does, and by its look."""

import statistics
from collections import Counter

import pytest

from engine.api import Vec
from game.shared.fighters import parse_fighter
from game.shared.opponents import OPPONENTS
from tests.arenas import thing
from tests.cgame.observe import shows


def habits(server, name):
    """Shoot for 8 s at a bot that neither moves nor dies, and sum up what this one did."""
    rig = server(f"g_gametype 0; map room; addbot {name} 4; addbot Tin 3")
    bot, other = rig.match.avatars()
    bot.god = other.god = True
    bot.warp(Vec(500, 320))
    other.warp(Vec(780, 320))
    other.player.client.userinfo["puppet"] = "1"
    gaps, dashes = [], 0
    for _ in range(80):
        rig.step(6)
        gaps.append((bot.origin - other.origin).length)
        dashes += bot.state.dashing
    shots = Counter(each["type"] for each in rig.events("spawn"))
    return {"range": statistics.median(gaps), "dashes": dashes, **shots}


@pytest.mark.slow
def test_each_has_a_way_of_fighting(server):
    brick, cinder, vesper, skitter, pip = (
        habits(server, name) for name in ("Brick", "Cinder", "Vesper", "Skitter", "Pip")
    )
    assert brick["range"] < 100 < cinder["range"] < 300 < vesper["range"]
    assert brick["nail"] > 20 and cinder["grenade"] > 4 and "rocket" not in vesper
    assert skitter["dashes"] >= 4 and pip["dashes"] == 0


@pytest.mark.parametrize(("name", "fetches"), [("Magpie", True), ("Cinder", False)])
def test_magpie_leaves_a_fight_for_armour(server, name, fetches):
    rig = server(f"g_gametype 0; map room; addbot {name} 3; addbot Tin 3", thing("armor", 100, 320))
    bot, other = rig.match.avatars()
    bot.warp(Vec(800, 320))
    other.warp(Vec(1000, 320))
    other.player.client.userinfo["puppet"], other.god = "1", True
    assert bool(rig.step(240) and bot.armor) == fetches


def test_each_has_a_look_of_its_own_and_a_person_cannot_borrow_it(room, monkeypatch):
    assert len({each.colour for each in OPPONENTS}) == len(OPPONENTS)
    rig = room(before="g_gametype 0; name Prism").run("addbot vesper; wait 2")
    rig.match.avatars()[1].warp(rig.avatar().origin + Vec(0, 100))
    assert shows(rig.step(10), monkeypatch, "crest_vesper")
    assert not shows(rig, monkeypatch, "crest_prism") and "vesper: I can see you" in rig.out
    for each in OPPONENTS:
        assert rig.shell.files.find(f"sprites/{parse_fighter(each.name).crest}.svg")
