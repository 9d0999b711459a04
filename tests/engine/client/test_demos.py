import json
import shutil
import zlib

import pytest

import main
from engine.client.demo.file import read_demo
from game.shared import stats
from tests.arenas import thing, write_map

HEADER = b"Glass Arena demo, format 1\n"


def held(rig):
    state = rig.seat().state
    entities = {
        number: (each.type.name, each.message) for number, each in state.receiver.present.items()
    }
    return (
        entities,
        {stat.name: value for stat, value in state.receiver.stats.items()},
        dict(state.configstrings),
    )


def rewrite(path, edit):
    steps = [json.loads(line) for line in read_demo(path).steps]
    edit(steps)
    path.write_bytes(
        HEADER + zlib.compress(b"".join(json.dumps(each).encode() + b"\n" for each in steps))
    )


@pytest.fixture
def recorded(room):
    """Four seconds of a fight on a bad link, and what the seat held after each step."""
    rig = room(thing("barrel", 400, 100), thing("health", 300, 300), before="bot_minplayers 4")
    rig.run("net_ping 120; net_loss 15; net_jitter 30; +attack; +back; wait 50; record fight")
    live = [held(rig), *(held(rig.step()) for _ in range(240))]
    rig.run("stoprecord; disconnect")
    (rig.home / "maps" / "room.tmj").unlink()
    rig.trace.clear()
    return rig, live, rig.home / "demos" / "fight.demo"


def test_a_demo_replays_to_what_the_live_seat_had_without_its_map(recorded):
    rig, live, _ = recorded
    rig.run("playdemo fight")
    while rig.session.demo and (step := round(rig.session.demo.position * 60)) <= len(live):
        assert held(rig) == live[step - 1] and not rig.view().predicting
        rig.step()
    assert step >= 240 and rig.events("explosion") and not rig.err
    assert "has ended" in rig.step(3).out and rig.report()["seats"] == []


def test_pause_speed_and_seek(recorded):
    rig, live, _ = recorded
    demo = rig.run("playdemo fight; cl_demoSpeed 0").session.demo
    for seconds in (3.5, 0.5, 2):
        rig.run(f"demoseek {seconds}; wait 5")
        assert demo.position == pytest.approx(seconds) and held(rig) == live[int(seconds * 60) - 1]
    rig.run("cl_demoSpeed 4").step(14)
    assert demo.position == pytest.approx(3)


def test_a_demo_follows_a_change_of_map(room):
    rig = room().run("record two; wait 20")
    write_map(rig.home, thing("crate", 200, 200), name="other")
    rig.run("map other; wait 90; disconnect; playdemo two; wait 40")
    assert rig.view().world.level.name == "other"
    assert rig.run("demoseek 0").view().world.level.name == "room" and not rig.err


def test_playback_binds_by_name_defaults_and_skips(recorded):
    rig, live, path = recorded

    def from_another_release(steps):
        start = steps[0][0][1]
        start["declarations"]["item update"] = ["sparkle", "origin", "kind"]
        for step in steps:
            step.append(["hologram", 1])
            for records in (item[3] for item in step if item[0] == "snapshot"):
                for record in (each for each in records if each[:2] == ["update", "item"]):
                    record[4] = [9, record[4][1], record[4][0]]
                records += [["update", "dragon", 9, 999, [1]], ["stat", "mana", 3, 5]]

    rewrite(path, from_another_release)
    entities, values, _ = held(rig.run("playdemo fight"))
    (item,) = (message for name, message in entities.values() if name == "item")
    assert (item.kind, item.origin, item.available) == (1, (300, 300), False)
    assert entities.keys() == live[0][0].keys() and "mana" not in values
    assert rig.view().host.stat(stats.HEALTH) == live[0][1]["health"] and not rig.err


def test_one_that_is_cut_short_plays_up_to_the_cut_and_says_so(recorded):
    rig, _, path = recorded
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    assert 1 < rig.run("playdemo fight").session.demo.length < 3.5
    assert "fight.demo is cut short" in rig.err and "has ended" in rig.step(240).out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG", "is not a Glass Arena demo"),
        (b"Glass Arena demo, format 2\n", "has format 2, from a later release"),
        (HEADER, "is cut short"),
        (HEADER + zlib.compress(b"[1]\n"), "is damaged"),
        (HEADER + zlib.compress(b'[["map",{"files":{"../../x":""}}]]\n'), "is damaged"),
    ],
)
def test_a_foreign_file_is_refused_and_the_match_goes_on(room, content, cause):
    rig = room()
    (rig.home / "demos").mkdir()
    (rig.home / "demos" / "odd.demo").write_bytes(content)
    assert f"odd.demo {cause}" in rig.run("playdemo odd").err and rig.session.server.map


def test_recording_over_a_demo_keeps_the_older(room):
    rig = room().run("record a; wait 5; stoprecord; record a; wait 5; stoprecord")
    assert rig.shell.files.names("demos", ".demo") == ["a-1.demo", "a.demo"]


def test_a_demo_plays_by_the_tuning_that_it_was_recorded_with(room):
    rig = room().run("give grenade; wait 2; weapon grenade; wait 20; record g").fire(0)
    rig.run("wait 60; stoprecord")

    def flown():
        entities = rig.run("playdemo g; wait 50").report()["seats"][0]["entities"]
        return next(each["origin"][0] - 100 for each in entities if each["type"] == "grenade")

    assert flown() > 300
    rewrite(
        rig.home / "demos" / "g.demo",
        lambda steps: steps[0][0][1]["tuning"].update({"grenade drag": 0.5}),
    )
    assert flown() < 30


def test_the_demo_being_recorded_plays_whole_and_has_its_own_serverinfo(room):
    rig = room(before="fraglimit 7").run("record a; wait 100; playdemo a; fraglimit 9; serverinfo")
    assert rig.session.demo.length > 1.6 and not rig.err
    assert ["fraglimit", "7"] in [line.split() for line in rig.out.splitlines()]


def test_a_demo_uses_only_its_own_copy_of_a_tileset_that_the_map_names_absolutely(rig):
    art = rig.home / "art"
    art.mkdir()
    for name in ("arena.tsx", "arena.svg"):
        shutil.copy(main.ROOT / "maps" / name, art)
    path = write_map(rig.home)
    tilesets = [{"firstgid": 1, "source": str(art / "arena.tsx")}]
    source = json.loads(path.read_text()) | {"tilesets": tilesets}
    source["layers"].append({"type": "tilelayer", "width": 1, "height": 1, "data": [1]})
    path.write_text(json.dumps(source))
    rig.run("map room; record whole; wait 20; stoprecord; disconnect")

    bare = shutil.copy(rig.home / "demos/whole.demo", rig.home / "demos/bare.demo")
    rewrite(bare, lambda steps: steps[0][0][1]["files"].pop("art/arena.tsx"))
    assert "needs arena.tsx, which was not packed" in rig.run("playdemo bare").err
    shutil.rmtree(art)
    assert rig.run("playdemo whole").session.demo.playing
