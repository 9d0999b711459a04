"""A capture shows all that X-ray showed, anywhere, and holds nothing secret."""

import json
import random
import zlib
from dataclasses import astuple

import numpy as np
import pytest

from engine.api import SERVER
from engine.api.xray.history import EntityNote
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.record.files.container import CAPTURE
from engine.record.files.values import read
from tests.arenas import thing, write_map
from tests.ui.devices import Desk
from ui.xray.panels import PANELS

pytestmark = pytest.mark.slow

SIZE = (512, 384)
FIGHT = """net_ping 120; net_jitter 25; net_loss 10; net_duplicate 5; snaps 20; devmap room
bot_minplayers 3; give all; wait 9; weapon rail; say hello; +attack; +moveright; wait 130"""


def probe_of(rig):
    return rig.engine.frontend.xray.probe


def unpacked(path):
    head, _, packed = path.read_bytes().partition(b"\n")
    return head + b"\n", zlib.decompress(packed)


def described(packet):
    segments = [
        (each.kind, each.name, each.size, each.routine, each.repairs and each.repairs.sequence)
        for each in packet.segments
    ]
    fields = [packet.fields(each) for each in packet.segments]
    fate = packet.lost, packet.duplicate, packet.overtaken, round(packet.due, 6)
    return packet.data, packet.sequence, packet.tick, fate, segments, fields


@pytest.fixture
def saved(new_rig, tmp_path):
    write_map(tmp_path, thing("barrel", 600, 300))
    return new_rig(size=SIZE).run(f"{FIGHT}; capture mine")


@pytest.fixture
def path(saved):
    return saved.home / "captures" / "mine.capture"


def test_it_opens_elsewhere_with_the_same_views_packets_and_verdicts(
    saved, path, new_rig, tmp_path
):
    (home := tmp_path / "elsewhere" / "captures").mkdir(parents=True)
    (home / path.name).write_bytes(path.read_bytes())
    other = new_rig(home.parent, size=SIZE).run("playcapture mine")
    seek = f"xray_seek tick {saved.tick - 20}"
    live, stored = probe_of(saved.run(f"xray 1; {seek}")), probe_of(other.run(seek))
    for who in (SERVER, 1):
        assert list(stored.cgame(who).drawn(1)) == list(live.cgame(who).drawn(1))
    assert list(map(described, stored.packets(1))) == list(map(described, live.packets(1)))
    assert stored.clocks(1, 99) == live.clocks(1, 99)
    assert stored.corrections(1) == live.corrections(1)
    assert [it[1:] for it in stored.messages()] == [it[1:] for it in live.messages()]
    assert stored.shots() and astuple(stored.shots()[0]) == astuple(live.shots()[0])
    views = [Desk(each).picture()[:, :240] for each in (saved, other)]
    assert np.array_equal(*views)
    for panel in PANELS:
        Desk(other.run(f"xray_panel {panel}; xray_select update")).picture()
    assert not other.err


def test_the_menu_opens_one_which_plays_to_its_end_and_escape_closes(saved):
    desk, xray = Desk(saved.run("disconnect; ui_open demos")), saved.engine.frontend.xray
    desk.choose("mine")
    assert (desk.ui.xray.captures.shown, desk.menu) == ("mine", None)
    saved.until(lambda: xray.timeline.paused)
    assert xray.probe.now == xray.probe.span.end
    desk.picture()
    assert desk.tap("ESCAPE").menu == "DemosMenu"
    assert not xray.timeline
    assert desk.tap("ESCAPE").menu == "MainMenu"


def test_a_local_match_waits_for_a_capture_and_a_new_match_closes_it(saved):
    tick, xray = saved.tick, saved.engine.frontend.xray
    assert saved.run("playcapture mine; wait 30").tick == tick
    assert saved.run("stopcapture; wait 5").tick > tick
    assert not saved.run("playcapture mine; disconnect; map room").engine.frontend.captures.shown
    assert not xray.probe


def test_an_older_capture_is_kept(saved, path):
    first = path.read_bytes()
    assert "the older one is now mine-1.capture" in saved.run("wait; capture mine").out
    assert path.with_stem("mine-1").read_bytes() == first != path.read_bytes()


def test_a_remote_capture_holds_one_end_and_no_password(lan):
    game = lan("g_password opensesame; rconPassword hunter22")
    client = game.join("password opensesame; rconPassword hunter22")
    game.run(client, 'alias in "password oldsecret"; say opensesame; rcon status; wait 20')
    game.run(client, "set mine private; password opensesame; capture mine")
    assert "this end only" in client.out
    _, text = unpacked(client.home / "captures" / "mine.capture")
    assert not any(each in text for each in (b"opensesame", b"hunter22", b"oldsecret"))
    probe = probe_of(game.run(client, "playcapture mine; xray_seek -0"))
    assert "holds one end only" in client.out and probe.cgame(1) and not probe.cgame(SERVER)
    wire = b"".join(packet.data for packet in probe.packets(1))
    assert b"**********" in wire and b"opensesame" not in wire


def test_one_that_is_cut_short_opens_up_to_the_cut(saved, path):
    whole = probe_of(saved.run("playcapture mine")).span
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    probe = probe_of(saved.run("playcapture mine; xray_seek -0"))
    assert "mine.capture is cut short: showing its first" in saved.out + saved.err
    assert whole.start == probe.span.start < probe.span.end - 0.5 < whole.end - 1
    assert probe.cgame(1) and probe.cgame(SERVER)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not a Glass Arena capture"),
        (b"Glass Arena demo, format 1\n", "is not a Glass Arena capture"),
        (b"Glass Arena capture, format 4\n", "has format 4, from a later release"),
        (b"Glass Arena capture, format 1\nxx", "is cut short before its first moment"),
        (b"Glass Arena capture, format 1\n" + zlib.compress(b"[1]\n"), "is damaged (TypeError"),
        (b"Glass Arena capture, format 1\n" + zlib.compress(b"[]\n" * 99_999), "10 minutes"),
        (b"Glass Arena capture, format 1\n" + zlib.compress(b" " * (3 << 20)), "unpack to 2 MiB"),
    ],
    ids=range(7),
)
def test_a_bad_one_is_refused_by_name_and_cause(rig, monkeypatch, content, cause):
    monkeypatch.setitem(vars(CAPTURE), "max_size", 2 << 20)
    monkeypatch.setitem(vars(CAPTURE), "max_step_size", 2 << 20)
    (rig.home / "captures").mkdir()
    (rig.home / "captures" / "bad.capture").write_bytes(content)
    rig.run("playcapture bad; playcapture nothing; capture early")
    assert "bad.capture" in rig.err and cause in rig.err and not probe_of(rig)
    assert "there is no nothing.capture" in rig.err and "no match yet" in rig.err


def test_damage_anywhere_is_reported_or_harmless(saved, path):
    head, text = unpacked(path)
    rng, lines = random.Random(1), text.splitlines()[:60]
    for _ in range(25):
        index = rng.randrange(len(lines))
        holder = line = [json.loads(lines[index])]
        key = 0
        while isinstance(holder[key], list | dict) and holder[key] and rng.random() < 0.93:
            holder = holder[key]
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = rng.choice((None, -1, 1e300, "text", [], {}, 70_000))
        changed = [*lines[:index], json.dumps(line[0]).encode(), *lines[index + 1 :], b""]
        path.write_bytes(head + zlib.compress(b"\n".join(changed)))
        saved.run(f"playcapture mine; xray_seek -0; xray_panel {rng.choice(list(PANELS))}")
        saved.engine.frontend.draw()
        saved.run("stopcapture")
    assert "mine.capture is damaged" in saved.out + saved.err


def test_a_full_disk_keeps_the_older_capture(saved, path, full_disk):
    first = path.read_bytes()
    with full_disk():
        saved.run("wait; capture mine")
    assert "No space left" in saved.err
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == first


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ([0, 1, 5, "nail", "spawned", [1e6, 0]], "out of range"),
        ([0, 1, float("nan"), "nail", "spawned"], "out of range"),
        ([0, 5, 5, "nail", "spawned"], "a seat that there cannot be"),
    ],
)
def test_a_stored_value_that_no_match_could_give_is_refused(stored, cause):
    with pytest.raises(UserError, match=cause):
        read(EntityNote, stored)


def test_a_field_that_a_later_release_has_added_is_skipped():
    note = read(EntityNote, [0.5, 1, 5, "nail", "spawned", [3, 4], "a new field"])
    assert note == EntityNote(0.5, 1, 5, "nail", "spawned", Vec(3, 4))
    assert isinstance(note.origin, Vec)
