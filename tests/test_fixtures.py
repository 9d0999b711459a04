"""What a release has stored must open, and what it has named must last. Only add to these files."""

import shutil
import zlib
from collections import Counter
from pathlib import Path

import pytest

from engine.common.console.language import parse

FIXTURES = Path(__file__).with_name("fixtures")


def test_a_config_of_format_1(new_rig, tmp_path):
    shutil.copy(FIXTURES / "format1.cfg", tmp_path / "config.cfg")
    rig = new_rig(draw=True).run("writeconfig again")
    assert (rig.cvar("name"), rig.cvar("name", 2), rig.cvar("fraglimit")) == ("Žofie", "Боря", "7")
    stored, again = (
        {each.args for each in parse((tmp_path / name).read_text("utf-8"))}
        for name in ("config.cfg", "again.cfg")
    )
    assert stored <= again and not rig.err


@pytest.mark.slow
def test_a_demo_of_format_1_and_the_map_inside_it(new_rig, tmp_path):
    (tmp_path / "demos").mkdir()
    shutil.copy(FIXTURES / "format1.demo", tmp_path / "demos")
    rig = new_rig(size=(320, 180)).run("playdemo format1; wait 150; screenshot")
    (seat,) = rig.report()["seats"]
    places = {each["entity"]: each["origin"] for each in seat["entities"]}
    held = {"item": 7, "player": 4, "grenade": 4, "nail": 3, "flag": 2, "corpse": 2}
    assert Counter(each["type"] for each in seat["entities"]) == held | {"crate": 1, "barrel": 1}
    assert places[14] == [448.875, 415.125] and places[24] == pytest.approx([644.4, 397.1], abs=0.1)
    assert (seat["stats"]["weapon"], seat["stats"]["ammo"]) == (2, 197)
    rig.until(lambda: not rig.demo)
    events = Counter(each["type"] for each in rig.events("event"))
    assert events == {"cue": 18, "launch": 16, "pickup": 4, "rail": 2}
    assert len(rig.events("explosion")) == 20 and "hello" in rig.out and not rig.err


def test_a_demo_of_release_2_with_a_pane_a_door_and_a_hill(new_rig, tmp_path):
    (tmp_path / "demos").mkdir()
    shutil.copy(FIXTURES / "release2.demo", tmp_path / "demos")
    rig = new_rig(size=(320, 180)).run("playdemo release2; wait 200; screenshot")
    places = {each["type"]: each["origin"] for each in rig.report()["seats"][0]["entities"]}
    wanted = {"hill": [672, 352], "pane": [600, 320], "door": [816, 320], "player": [378.375, 320]}
    assert {kind: places[kind] for kind in wanted} == wanted
    rig.until(lambda: not rig.demo)
    assert (len(rig.events("explosion")), len(rig.events("shatter"))) == (4, 1) and not rig.err


@pytest.mark.slow
@pytest.mark.parametrize("name", ["release2", "format2"])
def test_a_rocket_is_heard_though_its_field_for_that_has_been_renamed(rig, monkeypatch, name):
    (rig.home / "demos").mkdir()
    shutil.copy(FIXTURES / f"{name}.demo", rig.home / "demos")
    launches = []
    monkeypatch.setattr("cgame.entities.rocket.show_launch", lambda *args: launches.append(args))
    rig.run(f"playdemo {name}").until(lambda: not rig.demo)
    assert len(launches) == len(rig.events("update", type="rocket", new=True)) > 2


@pytest.mark.slow
def test_a_capture_of_format_1_with_its_views_packets_and_verdicts(new_rig, tmp_path):
    (tmp_path / "captures").mkdir()
    shutil.copy(FIXTURES / "format1.capture", tmp_path / "captures")
    rig = new_rig(size=(512, 384)).run("playcapture format1; xray_shot; screenshot")
    probe = rig.engine.frontend.xray.probe
    server, client = ({it.entity: it.origin for it in probe.cgame(who).drawn(1)} for who in (0, 1))
    assert (probe.tick, probe.seats(), server[5], client[5]) == (
        115,
        [1, 2],
        (200, 320),
        (200, 320),
    )
    assert [*client[4], *client[6]] == pytest.approx([600, 295.2, 1149.8, 150], abs=0.1)
    packets, (rocket, rail) = probe.packets(1), probe.shots()
    assert (len(packets), sum(len(each.data) for each in packets)) == (79, 2790)
    packet, update = next((p, it) for p in packets for it in p.segments if it.name == "rocket")
    assert packet.sequence == 26 and ("velocity", "1000, 0", 4) in packet.fields(update)
    assert (rocket.hit, rail.shooter, rail.damage, rail.delay.buffering) == (
        False,
        "Žofie",
        108,
        0.15,
    )
    assert probe.seen_by_shooter(rail)[1] == pytest.approx(rail.target.rewound, abs=1)
    (clocks,) = probe.clocks(1, 1)
    assert (clocks.newest, clocks.predicted, clocks.received, clocks.waiting) == (108, 90, 83, 5)
    assert len(probe.corrections(1)) == 1 and any("hello" in it.text for it in probe.messages())
    assert probe.cgame(2) and not rig.run("xray_seek -0; screenshot; export all.csv").err


def test_a_capture_of_format_1_under_the_full_model_has_its_rocket_move_in_steps(new_rig, tmp_path):
    (tmp_path / "captures").mkdir()
    shutil.copy(FIXTURES / "format1.full.capture", tmp_path / "captures" / "a.capture")
    rig = new_rig().run("playcapture a; xray_seek -0.2")
    probe, places = rig.engine.frontend.xray.probe, []
    for _ in range(9):
        rig.run("xray_step 1")
        places += [it.origin.x for it in probe.cgame(1).drawn(1) if it.type == "rocket"]
    assert len(places) == 9
    assert len(set(places)) in (3, 4)
    assert not rig.run("capture again; playcapture again; xray_seek -0; screenshot").err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "in_capture", "in_demo"),
    [
        ("full", [230.625, 230.625, 280.625], [180.625, 180.625, 230.625]),
        ("full-interpolated", [213.3, 230, 246.7], [163.3, 180, 196.7]),
    ],
)
def test_files_of_format_2_under_the_full_model_move_a_rocket_as_their_match_did(
    rig, name, in_capture, in_demo
):
    def next_places(command, cgame):
        drawn = (each for _ in range(3) if rig.run(command) for each in cgame().drawn(1))
        return pytest.approx([each.origin.x for each in drawn if each.type == "rocket"], abs=0.1)

    for kind in ("demo", "capture"):
        (rig.home / f"{kind}s").mkdir()
        shutil.copy(FIXTURES / f"format2.{name}.{kind}", rig.home / f"{kind}s" / f"a.{kind}")
    probe = rig.run("playcapture a; xray_seek -0.2").engine.frontend.xray.probe
    assert next_places("xray_step 1", lambda: probe.cgame(1)) == in_capture
    rig.run("playdemo a; wait 18")
    assert next_places("", rig.view) == in_demo
    rig.until(lambda: not rig.demo)
    assert not rig.err


@pytest.mark.slow
def test_a_demo_and_a_capture_of_format_2(new_rig, tmp_path):
    for kind in ("demo", "capture"):
        (tmp_path / f"{kind}s").mkdir()
        shutil.copy(FIXTURES / f"format2.{kind}", tmp_path / f"{kind}s")
    rig = new_rig(size=(512, 384)).run("playcapture format2; xray_seek -0; screenshot")
    probe = rig.engine.frontend.xray.probe
    server = {it.entity: it.origin for it in probe.cgame(0).drawn(1)}
    client = {it.entity: it.origin for it in probe.cgame(1).drawn(1)}
    assert (probe.tick, len(probe.packets(1)), len(probe.shots())) == (158, 315, 5)
    assert (server[3], client[3], client[10]) == ((949.75, 492.75), (958, 494.75), (232, 100))
    rig.run("playdemo format2").forget()
    rig.until(lambda: rig.demo.position == rig.demo.length)
    (seat,) = rig.report()["seats"]
    places = {each["entity"]: each["origin"] for each in seat["entities"]}
    assert (places[3], places[9]) == ([958, 494.75], pytest.approx([965.3, 100], abs=0.1))
    assert (seat["stats"]["ammo"], len(rig.events("explosion"))) == (11, 3)
    assert "hello" in rig.out
    assert not rig.err


def test_bans_of_format_1(new_rig, tmp_path):
    shutil.copy(FIXTURES / "format1.bans.txt", tmp_path / "bans.txt")
    rig = new_rig(dedicated=True).run("listip")
    first, second, timed = rig.out.splitlines()
    assert (first, second) == ("192.0.2.7/32", "198.51.100.0/24")
    assert timed.startswith("203.0.113.0/25 for ") and not rig.err


def test_a_config_of_format_1_gets_the_new_binds_unless_it_uses_their_keys(new_rig, tmp_path):
    stored = (FIXTURES / "format1.cfg").read_bytes() + b'seat 1 bind l "say hi"\n'
    (tmp_path / "config.cfg").write_bytes(stored + b'seat 2 bind PAD0_X "kill"\n')

    def dash_keys(rig, seat):
        return {key for key, text in rig.shell.binds.of(seat).items() if text == "+dash"}

    rig = new_rig()
    assert dash_keys(rig, 1) == {"MOUSE2", "SHIFT", "PAD0_LEFTTRIGGER", "PAD0_X"}
    assert dash_keys(rig, 2) == {"PAD0_LEFTTRIGGER"}
    rig.run("unbind SHIFT; writeconfig")
    assert dash_keys(new_rig(), 1) == {"MOUSE2", "PAD0_LEFTTRIGGER", "PAD0_X"}


def test_a_config_of_format_2_keeps_what_it_has_unbound(new_rig, tmp_path):
    shutil.copy(FIXTURES / "format2.cfg", tmp_path / "config.cfg")
    rig = new_rig()
    binds = rig.shell.binds.of(1)
    assert (rig.cvar("name"), rig.cvar("s_musicVolume")) == ("Žofie", "0.25") and not rig.err
    assert binds["MOUSE2"] == "+dash" and "SHIFT" not in binds


def test_a_config_of_format_2_gets_the_spare_buttons_unless_it_uses_their_keys(new_rig, tmp_path):
    stored = (FIXTURES / "format2.cfg").read_bytes()
    (tmp_path / "config.cfg").write_bytes(stored + b'seat 1 bind r "kill"\n')
    binds = new_rig().shell.binds.of(1)
    assert (binds["r"], binds["MOUSE3"], binds["f"]) == ("kill", "+alt", "+use")


def test_a_config_of_format_3_keeps_what_it_has_unbound(new_rig, tmp_path):
    shutil.copy(FIXTURES / "format3.cfg", tmp_path / "config.cfg")
    rig = new_rig()
    binds = rig.shell.binds.of(1)
    assert (rig.cvar("name"), binds["f"]) == ("Žofie", "+use")
    assert "r" not in binds
    assert not rig.err


def test_files_with_an_ending_are_known_to_be_cut_without_it(new_rig, tmp_path):
    stored = {"config.cfg": "format2.with-ending.cfg", "bans.txt": "format1.with-ending.bans.txt"}
    for name, fixture in stored.items():
        whole = (FIXTURES / fixture).read_bytes()
        (tmp_path / f"{name}.bak").write_bytes(whole)
        (tmp_path / name).write_bytes(
            whole.replace(b"\n", b"\n// mine\n", 1)[: len(whole) * 2 // 3]
        )
    rig = new_rig().run("listip")
    assert rig.out.splitlines() == ["192.0.2.7/32", "198.51.100.0/24"]
    assert rig.shell.binds.of(4)["PAD0_A"] == "+attack"
    assert rig.cvar("name") == "Owner"
    assert rig.engine.frontend.ui.seating.profiles.names() == {1: "Žofie"}


@pytest.mark.slow
@pytest.mark.parametrize("saved_again", [False, True])
def test_a_capture_of_format_3_whose_packets_are_only_bytes(rig, saved_again):
    """Its seats have one model each, and a guest's packets crossed a real link."""
    rig.run(
        f'playcapture "{FIXTURES / "format3.capture"}"' + "; capture a; playcapture a" * saved_again
    )
    probe, found = rig.run("xray_seek -0; screenshot").engine.frontend.xray.probe, {}
    for link in probe.links():
        packets = probe.packets(link.who)
        layout = [
            [
                (it.kind.value, it.name, it.size, it.entity, [f.size for f in packet.fields(it)])
                for it in packet.segments
            ]
            for packet in packets
        ]
        lost, repairs = sum(it.lost for it in packets), sum(bool(it.repairs) for it in packets)
        found[link.name] = len(packets), lost, repairs, zlib.crc32(repr(layout).encode())
    assert found == {
        "Žofie": (100, 16, 3, 3367387006),
        "Player 2": (89, 0, 0, 2995787768),
        "Player 3": (89, 0, 0, 1441606459),
        "Ann": (75, 10, 0, 1028167391),
    }
    assert sum(not each.data for each in probe.packets(103)) == 6
    assert not rig.err


@pytest.mark.slow
def test_such_packets_keep_their_fields_when_the_declarations_change(new_rig):
    rig = new_rig(mods=[FIXTURES.parents[1] / "assets/mods/homing"])
    for script in (f'playcapture "{FIXTURES / "format3.capture"}"', "capture a; playcapture a"):
        probe = rig.run(f"{script}; xray_seek -0").engine.frontend.xray.probe
        rockets = ((p, it) for p in probe.packets(2) for it in p.segments if it.name == "rocket")
        packet, update = next(rockets)
        assert "velocity" in [each.name for each in packet.fields(update)]
