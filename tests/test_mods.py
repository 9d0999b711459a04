import math

import pytest

import main
from engine.api import UserError
from tests.arenas import write_map

HOMING = main.ROOT / "docs" / "mods" / "homing"


def test_the_homing_rocket_on_a_bad_link(new_rig, tmp_path):
    write_map(tmp_path)
    rig = new_rig(mods=(HOMING,), size=(640, 360)).run("cl_seats 2; devmap room; give seeker")
    rig.place(1, 200, 200).place(2, 800, 500).run("weapon seeker; seat 2 god; wait 20")
    rig.run('seat 2 "net_ping 200; net_loss 20"; wait 30').fire(0)
    rig.until(lambda: rig.report()["seats"][1]["stats"]["locked"]).run("screenshot").step(200)
    (impact,) = rig.events("destroy", type="seeker")
    assert math.dist(impact["origin"], (800, 500)) < 18
    for seat in (1, 2):
        assert [line["origin"] for line in rig.events("explosion", who=seat)] == [impact["origin"]]
    assert len(rig.events("update", who=2, type="seeker")) > 3 and not rig.err
    assert rig.report()["seats"][1]["stats"]["locked"] == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("entity_type(EntityType('dart', 2, Nothing, Nothing))", "dart (2) clashes with rocket"),
        ("event_type(EventType('bang', 2, Nothing))", "bang (2) clashes with rail"),
        ("stat(Stat('mana', 44, int), len)", "mana (44) clashes with killer"),
        ("configstring('weather', 40)", "weather (40) clashes with the players"),
        ("weapon(Weapon('bow', 1, 'Bow', 9, 9, 9, 9), len)", "bow (1) clashes with rocket"),
        ("cvar(1 / 0)", "ZeroDivisionError"),
    ],
)
def test_a_clash_is_refused_at_load_by_name_and_line(tmp_path, call, cause):
    source = f"from engine.api import *\nfrom game.mod import *\ndef register_game(r): r.{call}"
    (tmp_path / "__init__.py").write_text(source)
    with pytest.raises(UserError) as refusal:
        main.load_modules([tmp_path])
    assert cause in str(refusal.value) and "__init__.py:3" in str(refusal.value)
