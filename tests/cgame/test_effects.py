"""What is drawn and heard in the arena: players, explosions, pick-ups and shots."""

from pathlib import Path

import pytest

from cgame.camera import MAX_LIGHTS
from cgame.effects.debris import Debris
from cgame.effects.explosion import Explosion
from cgame.effects.particles import MAX_PARTICLES
from cgame.entities.item import ClientItem
from engine.api import Vec
from tests.arenas import thing
from tests.cgame.observe import listen, picture, scene, shows

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PLAIN = "g_warmup 0; g_gametype 3"


def pair(room, *things):
    rig = room(*things, seats=2, before=PLAIN).run("team red; seat 2 team blue; wait 5")
    return rig.place(1, 500, 300).place(2, 700, 300).step(20)


@pytest.mark.parametrize(("kind", "seen"), [("wall", False), ("glass", True)])
def test_an_enemy_is_drawn_only_in_sight(room, monkeypatch, kind, seen):
    rig = pair(room, thing(kind, 590, 260, 20, 80))
    assert rig.player(2).slot in rig.view().player_entities.by_slot
    assert shows(rig, monkeypatch, "body_blue") == seen
    assert shows(rig.run("team spectator; wait 20"), monkeypatch, "body_blue")


def test_an_explosion_is_six_frames_in_six_tenths_of_a_second(room, monkeypatch):
    rig = room(before=PLAIN).place(1, 300, 300).fire(180)
    frames = {rig.view().media.image(f"explosion_{number}"): number for number in range(6)}
    shown = []
    for _ in range(70):
        shown += [frames[it.image] for it in scene(rig, monkeypatch).sprites if it.image in frames]
    assert len(shown) == 36
    assert shown == sorted(shown)
    assert all(5 <= shown.count(number) <= 7 for number in range(6))
    assert shows(rig.step(200), monkeypatch, "scorch")
    assert not rig.view().part(Debris).pieces


def test_a_hundred_explosions_stay_within_the_light_and_particle_limits(room, monkeypatch):
    rig = room(before=PLAIN).place(1, 600, 300).step(10)
    for number in range(100):
        Explosion(rig.view(), number, Vec(300 + 6 * number, 200), 0)
    drawn = scene(rig, monkeypatch)
    assert len(drawn.lights) == MAX_LIGHTS
    assert 0 < sum(len(burst.particles) for burst in drawn.bursts) <= MAX_PARTICLES


def walk_onto_armour(room, monkeypatch, predict):
    rig = room(thing("armor", 600, 300), before=f"{PLAIN}; cg_predictItems {predict}")
    rig.place(1, 520, 300).run("net_ping 300; wait 60")
    heard = listen(rig, monkeypatch)
    (item,) = (each for each in rig.view().entities if isinstance(each, ClientItem))
    rig.run("+moveright").until(lambda: rig.view().prediction.state.origin.x > 580)
    return rig.run("-moveright"), item, heard


@pytest.mark.parametrize("predict", [0, 1])
def test_a_pickup_shows_early_only_if_predicted_and_sounds_once(room, monkeypatch, predict):
    rig, item, heard = walk_onto_armour(room, monkeypatch, predict)
    assert rig.avatar().armor == 0
    assert shows(rig, monkeypatch, "armor") == (not predict)
    rig.step(150)
    assert rig.avatar().armor > 0
    assert not item.shown
    assert [name for name, _ in heard].count("pickup_armor") == 1


def test_a_wrongly_predicted_pickup_comes_back(room, monkeypatch):
    rig, item, _ = walk_onto_armour(room, monkeypatch, 1)
    rig.avatar().armor = 100
    assert not item.shown
    assert shows(rig.step(100), monkeypatch, "armor")


@pytest.mark.parametrize("shooter", [1, 2])
def test_a_rail_is_one_trail_in_its_shooters_colour(room, monkeypatch, shooter):
    rig = pair(room, thing("crate", 500, 500), thing("crate", 700, 500))
    rig.run(f"seat {shooter} color #12ef56; seat {shooter} give all; wait 3")
    rig.run(f"seat {shooter} weapon rail; wait 30").fire(90, shooter).step(8)
    (beam,) = scene(rig, monkeypatch).beams
    assert beam.colour == (0x12, 0xEF, 0x56)
    assert beam.end.y == pytest.approx(482, abs=4)


@pytest.mark.parametrize("weapon", ["rocket", "nail", "grenade", "rail"])
def test_two_seats_play_each_shot_with_one_key_so_that_it_is_heard_once(room, monkeypatch, weapon):
    rig = pair(room).run(f"give all; god; wait 3; weapon {weapon}; aim 90; wait 30")
    heard = listen(rig, monkeypatch)
    rig.run("+attack; wait 100; -attack; wait 20")
    keys = [key for name, key in heard if name == f"fire_{weapon}"]
    assert len(keys) >= 4
    assert all(keys.count(key) == 2 for key in keys)


def test_drawing_changes_nothing_that_happens(new_rig):
    def play(drawn):
        rig = new_rig(size=(320, 240)).run(
            "g_warmup 0; g_gametype 0; bot_minplayers 8; map conduit"
        )
        for _ in range(20):
            rig.step(14)
            picture(rig) if drawn else rig.step()
        return rig.trace, rig.view().host.random.getstate()

    assert play(drawn=True) == play(drawn=False)


def test_every_sound_is_used():
    source = "".join(
        path.read_text() for module in ("cgame", "ui") for path in (ROOT / module).rglob("*.py")
    )
    source += (ROOT / "game/shared/items.py").read_text()
    names = [path.stem for path in (ROOT / "assets/sounds").glob("*.wav")]
    assert [n for n in names if not n.startswith("fire_") and f'"{n}"' not in source] == []


def test_a_scene_has_the_time_by_which_its_particles_and_tiles_move(room, monkeypatch):
    rig = room(before=PLAIN).step(30)
    first = scene(rig, monkeypatch).time
    assert scene(rig.step(59), monkeypatch).time - first == pytest.approx(1, abs=0.05)
