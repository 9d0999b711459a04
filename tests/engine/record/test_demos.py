import errno
import json
import random
import shutil
import tempfile
import tracemalloc
import zlib
from dataclasses import replace
from pathlib import PureWindowsPath

import pytest

import main
from cgame.projectile import Projectile
from engine.api import ticks
from engine.common.files import GrowingFile
from engine.common.maps.package import relative_names
from engine.record.files import container, demo_format1
from engine.record.files.container import DEMO, Unpacker
from game.shared import stats
from tests.arenas import thing, write_map
from tests.test_fixtures import FIXTURES

HEADER = b"Glass Arena demo, format 2\n"
HOMING = main.ROOT / "assets/mods/homing"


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
    header = path.read_bytes().partition(b"\n")[0] + b"\n"
    steps = [json.loads(line) for line in Unpacker(path, DEMO).lines_from(0)]
    edit(steps)
    path.write_bytes(
        header + zlib.compress(b"".join(json.dumps(each).encode() + b"\n" for each in steps))
    )


@pytest.fixture
def recorded(room):
    """Four seconds of a fight on a bad link, and what the seat held after each step."""
    rig = room(thing("barrel", 400, 100), thing("health", 300, 300), before="bot_minplayers 4")
    rig.run("net_ping 120; net_loss 15; net_jitter 30; +attack; +back; wait 50")
    live = [held(rig), held(rig.run("record fight")), *(held(rig.step()) for _ in range(239))]
    rig.run("stoprecord; disconnect")
    (rig.home / "maps" / "room.tmj").unlink()
    rig.trace.clear()
    return rig, live, rig.home / "demos" / "fight.demo"


@pytest.fixture
def format1(rig):
    """The like from release 2.0, and what a seat holds after each step as it plays straight on."""
    path = rig.home / "demos" / "fight.demo"
    path.parent.mkdir()
    shutil.copy(FIXTURES / "format1.bad-link.demo", path)
    demo = rig.run("playdemo fight; cl_demoSpeed 0").demo
    demo.seek(0)
    played = [held(rig)]
    for _ in range(239):
        demo.receive(paused=False)
        played.append(held(rig))
    return rig.run("disconnect; cl_demoSpeed 1"), played, path


@pytest.fixture(params=["recorded", "format1"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.slow
def test_a_demo_replays_to_what_the_live_seat_had_without_its_map(recorded):
    rig, live, _ = recorded
    rig.run("playdemo fight")
    while rig.demo and (step := round(rig.demo.position * 60)) <= len(live):
        assert held(rig) == live[step - 1] and not rig.view().predicting
        rig.step()
    assert step >= 240 and rig.events("explosion") and not rig.err
    assert "has ended" in rig.step(3).out and rig.report()["seats"] == []


@pytest.mark.slow
def test_pause_speed_and_seek(either):
    rig, live, _ = either
    demo = rig.run("playdemo fight; cl_demoSpeed 0").demo
    for seconds in (3.5, 0.5, 2):
        rig.run(f"demoseek {seconds}; wait 5")
        assert demo.position == pytest.approx(seconds) and held(rig) == live[int(seconds * 60) - 1]
    rig.run("cl_demoSpeed 4").step(14)
    assert demo.position == pytest.approx(3)


@pytest.mark.slow
def test_a_seek_from_any_keyframe_gives_what_the_live_seat_had(either, monkeypatch):
    rig, live, _ = either
    monkeypatch.setattr(demo_format1, "SPACING", 1)
    monkeypatch.setattr(container, "_BLOCK", 1)
    monkeypatch.setattr("engine.record.demo_seat.RUN_UP", 3)
    demo = rig.run("playdemo fight; cl_demoSpeed 0").demo
    for step in random.Random(1).sample(range(1, 240), 60):
        demo.seek(step / 60)
        assert held(rig) == live[step - 1]
    stored = demo._replay._demo
    assert len({stored.keyframe_before(step)[0] for step in range(240)}) > 3
    assert len(stored.file._bookmarks) > 3


def test_a_late_update_does_not_bring_back_what_was_removed_before_a_seek(format1):
    rig, _, path = format1

    def add_a_ghost(steps):
        _, sequence, tick, records = steps[0][1]
        _, name, size, _, values = next(each for each in records if each[:2] == ["update", "item"])
        steps[58].append(["snapshot", sequence + 2, tick, [["destroyed", name, size, 999, []]]])
        steps[62].append(["snapshot", sequence + 1, tick, [["update", name, size, 999, values]]])

    rewrite(path, add_a_ghost)
    assert 999 not in held(rig.run("playdemo fight; demoseek 2"))[0] and not rig.err


@pytest.mark.slow
def test_going_back_in_a_long_demo_reads_only_a_little_of_it(either, monkeypatch):
    rig, _, path = either
    rewrite(path, lambda steps: steps.extend(steps[1:] * 60))
    demo = rig.run("playdemo fight").demo
    rig.step(round(demo.length * 2))  # format 1's keyframes are worked out ahead of playback
    parsed, parse = [], Unpacker.parse
    monkeypatch.setattr(Unpacker, "parse", staticmethod(lambda it: parsed.append(it) or parse(it)))
    for seconds in (demo.length - 1, demo.length - 6):
        parsed.clear()
        demo.seek(seconds)
        assert demo.position == pytest.approx(seconds)
        assert sum(map(len, parsed)) < 1.1 * demo_format1.SPACING + 120 * max(
            map(len, parsed[-50:])
        )


@pytest.mark.slow
def test_damage_stops_the_playing_there_and_a_seek_can_go_past_it(recorded):
    rig, live, path = recorded
    rewrite(path, lambda steps: steps[30].append(["snapshot", 1, "/w=="]))
    assert held(rig.run("playdemo fight; cl_demoSpeed 0; demoseek 3.5")) == live[209]
    assert not rig.err
    assert "fight.demo is damaged at 0.5 s" in rig.run("demoseek 0; cl_demoSpeed 1; wait 40").err
    assert not rig.demo


@pytest.mark.slow
def test_a_saved_demo_has_the_whole_map_after_the_history_has_forgotten_it(room, monkeypatch):
    monkeypatch.setattr("engine.record.recorder.SHOWN", 30)
    monkeypatch.setattr("engine.record.recorder.LOOK_BACK", 30)
    rig = room(before="net_ping 80; net_loss 10").run("+attack; wait 400; -attack; wait 90")
    bursts, end = [it["origin"] for it in rig.events("explosion")], held(rig)
    rig.run("savedemo a; playdemo a").forget()
    rig.until(lambda: rig.demo.position == rig.demo.length)
    assert held(rig) == end
    assert [it["origin"] for it in rig.events("explosion")] == bursts != []


def test_a_pause_takes_no_time_in_a_demo(room):
    rig = room().run("record a; wait 30; togglemenu; wait 200; say hi; wait 9; togglemenu; wait 30")
    assert rig.run("playdemo a").demo.length == pytest.approx(1, abs=0.1)
    assert rig.step(60).out.count("hi") == 2


@pytest.mark.parametrize("save", ["stoprecord", "stoprecord; savedemo b"])
def test_what_is_said_in_a_last_pause_is_in_the_demo(room, save):
    rig = room().run(f"record a; wait 30; togglemenu; wait 9; say goodbye; wait 9; {save}")
    rig.run(f"playdemo {'b' if 'b' in save else 'a'}").forget()
    assert "goodbye" in rig.until(lambda: not rig.demo).out


@pytest.mark.slow
def test_a_pause_under_the_full_model_adds_no_more_than_its_start(room):
    rig = room(before="net_model full").run("record a").fire(0).run("wait 9; togglemenu; wait 200")
    history, writer = rig.engine.frontend.xray.recorder.history, rig.engine.frontend._demos
    end, waiting = history.end, len(writer._recordings[1].writer._line)
    rig.step(200)
    assert (history.end, len(writer._recordings[1].writer._line)) == (end, waiting)


@pytest.mark.slow
def test_a_demo_cannot_type_press_or_set_anything(recorded):
    rig, _, path = recorded
    given = [
        ["typed", ["+scores"]],
        ["controls", 1, [1, 0], 0, None, 1, False],
        ["overrides", {"cg_effects": "99"}],
    ]
    rewrite(path, lambda steps: steps[5].extend(given))
    seen = []
    rig.run("playdemo fight").view().make_command = lambda *args: seen.append(args)
    rig.demo._replay._run_typed = seen.append
    assert not rig.step(10).seat().state.cvar_overrides
    assert not seen


@pytest.mark.slow
@pytest.mark.parametrize("model", ["csqc", "full"])
def test_a_demo_that_was_recorded_with_other_declarations_is_read_by_name(new_rig, tmp_path, model):
    write_map(tmp_path, thing("health", 300, 300))
    rig = new_rig(mods=[HOMING]).run(f"net_model {model}")
    rig.run("devmap room; give all; wait 9; weapon seeker; wait 30")
    entities, values, _ = held(rig.run("record a; +attack; wait 5"))
    rig.run("stoprecord")

    def rename_a_field(steps):
        names = steps[0][0][1]["declarations"]["item update"]
        names[names.index("available")] = "sparkle"

    rewrite(tmp_path / "demos" / "a.demo", rename_a_field)
    plain = new_rig().run("playdemo a; demoseek 1; cl_demoSpeed 0")
    shown = dict(held(plain)[0].values())
    real = dict(entities.values())
    assert real.keys() - shown.keys() == {"seeker"}
    assert shown["player"] == real["player"]
    assert shown["item"] == replace(real["item"], available=False) != real["item"]
    assert held(plain)[1]["health"] == values["health"]
    assert plain.err.startswith("a.demo needs the mod Homing rocket")
    assert len(plain.err.splitlines()) == 1


@pytest.mark.slow
def test_a_lesson_does_not_end_a_recording(room):
    rig = room().run("record a; wait 5; lesson 1 1; wait 5; lesson 2 1")
    assert "recorded" not in rig.out
    assert "recorded" in rig.run("stoprecord").out


def test_damage_further_on_stops_a_seek_past_it_but_not_the_playing_up_to_it(format1):
    rig, live, path = format1
    rewrite(path, lambda steps: steps[120].append(["snapshot", 1, 1, 7]))
    demo = rig.run("playdemo fight; wait 30; cl_demoSpeed 0").demo
    assert not rig.err and "damaged at 2.0 s" in rig.run("demoseek 3.9").err
    assert held(rig.run("demoseek 1.5")) == live[89] and demo.position == 1.5


def packed(pieces):
    packer = zlib.compressobj(1)
    return HEADER + b"".join(map(packer.compress, pieces)) + packer.flush()


@pytest.mark.slow
def test_a_long_demo_is_not_held_unpacked(tmp_path):
    (tmp_path / "a.demo").write_bytes(packed([b"[]\n" * 1_000_000] * 10))
    tracemalloc.start()
    demo = Unpacker(tmp_path / "a.demo", DEMO)
    last, (_, peak) = demo.line(demo.steps - 1), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (demo.steps, last) == (10_000_000, b"[]") and peak < 25 << 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("piece", "count", "cause"),
    [
        (b"\n" * (1 << 20), 22, "may last 100 hours"),
        (b" " * (1 << 20), 5, "one step of a demo may unpack to 4 MiB"),
        (b" " * (1 << 20) + b"\n", 25, "a demo may unpack to 24 MiB"),
        (b"[]," * (1 << 20), 1, "one step may hold 2,000,000 values"),
    ],
    ids=["steps", "step size", "size", "values"],
)
def test_a_demo_past_a_limit_is_refused(rig, monkeypatch, piece, count, cause):
    monkeypatch.setitem(vars(DEMO), "max_step_size", 4 << 20)
    monkeypatch.setitem(vars(DEMO), "max_size", 24 << 20)
    (rig.home / "demos").mkdir()
    (rig.home / "demos" / "a.demo").write_bytes(packed([piece] * count + [b"\n"]))
    assert cause in rig.run("playdemo a").err


def test_recording_stops_at_the_limit_with_a_demo_that_plays(room, monkeypatch):
    monkeypatch.setitem(vars(DEMO), "max_steps", 30)
    rig = room().run("record a; wait 40")
    assert rig.err == "recording stops: it has reached the largest size that can be played\n"
    assert rig.run("playdemo a").demo.length == 0.5 and "cut short" not in rig.err


def test_a_record_that_fails_leaves_no_recorder_and_the_older_demo_in_its_place(room, full_disk):
    rig = room().run("record a; wait 5; stoprecord")
    path = rig.home / "demos" / "a.demo"
    older = path.read_bytes()
    with full_disk():
        rig.run("record a; wait 5; stoprecord")
    assert rig.err == f"{path}: No space left on device\nthis seat is not being recorded\n"
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == older
    assert rig.run("record a; wait 5; playdemo a").demo.playing


@pytest.mark.slow
def test_a_disk_that_fills_ends_the_recording_but_not_the_match(room, monkeypatch):
    rig = room().run("record a; wait 70")

    def refuse(self, piece):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(GrowingFile, "append", refuse)
        rig.run("wait 130")
    assert rig.err == "the demo is cut short: No space left on device\n" and rig.seat().playing
    assert 1 <= rig.run("record b; wait 5; playdemo a").demo.length < 1.2


def test_two_seats_cannot_record_to_one_file(room):
    rig = room(seats=2).run("record a; seat 2 record a; seat 2 record b; wait 5; disconnect")
    assert rig.err == "seat 1 is recording a.demo: choose another name\n"
    assert rig.shell.files.names("demos", ".demo") == ["a.demo", "b.demo"]


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("C:/me/maps/a.tmx C:/me/art/t.tsx", "maps/a.tmx art/t.tsx"),
        (
            "C:/me/maps/a.tmx D:/x/art/t.tsx D:/x/art/img/t.png //nas/share/t.tsx",
            "drive0/maps/a.tmx drive1/art/t.tsx drive1/art/img/t.png drive2/t.tsx",
        ),
    ],
)
def test_a_maps_files_may_be_on_different_drives(paths, names):
    assert list(relative_names(list(map(PureWindowsPath, paths.split()))).values()) == names.split()


def test_a_demo_holds_the_map_as_it_was_loaded_and_needs_no_temp_folder(room, monkeypatch):
    rig = room(thing("crate", 200, 200))
    write_map(rig.home)
    monkeypatch.setattr(tempfile, "tempdir", str(rig.home / "nowhere"))
    rig.run("record a; wait 5; playdemo a")
    assert rig.demo.playing and rig.view().world.level.find("crate") and not rig.err


def test_a_demo_follows_a_change_of_map(room):
    rig = room().run("record two; wait 20")
    write_map(rig.home, thing("crate", 200, 200), name="other")
    rig.run("map other; wait 90; disconnect; playdemo two; wait 40")
    assert rig.view().world.level.name == "other"
    assert rig.run("demoseek 0").view().world.level.name == "room" and not rig.err


def test_playback_of_format_1_binds_by_name_defaults_and_skips(format1):
    rig, live, path = format1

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


@pytest.mark.slow
def test_one_that_is_cut_short_plays_up_to_the_cut_and_says_so(recorded):
    rig, _, path = recorded
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    assert 1 < rig.run("playdemo fight").demo.length < 3.5
    assert "fight.demo is cut short" in rig.err and "has ended" in rig.step(240).out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG", "is not a Glass Arena demo"),
        (b"Glass Arena demo, format 3\n", "has format 3, from a later release"),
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
    assert rig.demo.length > 1.6 and not rig.err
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
    assert "arena.tsx: was not packed" in rig.run("playdemo bare").err
    shutil.rmtree(art)
    assert rig.run("playdemo whole").demo.playing


@pytest.mark.slow
@pytest.mark.parametrize("script", ["net_model full; wait 9; record a", "record a; net_model full"])
def test_under_the_full_model_a_rocket_moves_in_its_demo_as_it_did_live(room, script):
    def places(steps, step):
        seen = []
        for _ in range(steps):
            step()
            rockets = (each for each in rig.view().entities if isinstance(each, Projectile))
            seen += [each.position(rig.view().now) for each in rockets]
        return seen

    rig = room(before="snaps 10").place(1, 100, 300).run(script)
    rig.step(200).fire(0)  # by then the demo's own clock will have settled as the match's has
    live = places(40, rig.step)
    assert len(set(live)) > 30
    rig.run("stoprecord; playdemo a; cl_demoSpeed 0")
    rig.demo.seek(0)
    shown = places(ticks(rig.demo.length) - 1, lambda: rig.demo.receive(paused=False))
    assert shown[-len(live) :] == live
