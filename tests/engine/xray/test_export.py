"""What `export` writes is what crossed the link, and a player's text stays text."""

import csv
import shutil
import struct
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest
from PIL import Image

from engine.common.taps import Datagram
from tests.arenas import write_map
from ui.xray import causes
from ui.xray.first_step import ROCKET_UPDATE

ROUGH = "net_ping 100; net_jitter 20; net_loss 10; net_duplicate 5"
HOSTILE = "=1+1,<b>&;=cmd|x"


@pytest.fixture
def played(new_rig, tmp_path):
    write_map(tmp_path)
    rig = new_rig(size=(512, 384))
    rig.datagrams = []
    rig.session.taps.listeners.append(
        lambda it: isinstance(it, Datagram) and rig.datagrams.append(it)
    )
    rig.run(f"cl_seats 2; {ROUGH}; devmap room; +attack; wait 40").args("say", HOSTILE)
    return rig.step(25)


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def link_bytes(rig):
    nets = {seat["seat"]: seat["net"] for seat in rig.report()["seats"]}
    ways = ("down", "bytes_in"), ("up", "bytes_out")
    return {(seat, way): net[key] for seat, net in nets.items() for way, key in ways}


def export(rig, name):
    """At once, with no step of the match before or after it."""
    assert not rig.engine.frontend.ui.host.run("export", name)
    return rig.home / name


def test_the_csv_has_a_row_a_packet_and_the_links_bytes(played):
    rows, delivered = rows_of(export(played, "lab.csv")), Counter()
    for row in rows:
        delivered[int(row["seat"]), row["direction"]] += int(row["bytes"]) * (
            row["fate"] == "delivered"
        )
        assert sum(int(row[key]) for key in row if key.endswith("_bytes")) == int(row["bytes"])
    assert len(rows) == len(played.datagrams) and delivered == link_bytes(played)
    assert {row["fate"] for row in rows} == {"delivered", "lost", "in_flight"}
    delays = [float(row["delay_ms"]) for row in rows if row["seat"] == "1" and row["delay_ms"]]
    assert 30 <= min(delays) < 35 and 65 < max(delays) <= 70
    said = [row["contents"] for row in rows if "=1+1" in row["contents"]]
    assert said and not any(part.strip()[0] in "=+-@" for each in said for part in each.split(";"))


@pytest.mark.slow
def test_a_capture_exports_what_its_match_did(played):
    live = export(played, "live.csv").read_text("utf-8")
    played.engine.frontend.ui.host.run("capture", "mine")
    assert (
        export(played.run("disconnect; playcapture mine"), "again.csv").read_text("utf-8") == live
    )


@pytest.mark.slow
def test_the_pcap_holds_the_delivered_packets_as_udp(played):
    data, found, offset = export(played, "lab.pcap").read_bytes(), Counter(), 24
    while offset < len(data):
        (length,) = struct.unpack_from("<I", data, offset + 8)
        frame, offset = data[offset + 16 : offset + 16 + length], offset + 16 + length
        source, target, size = struct.unpack_from(">HHH", frame, 34)
        assert 27960 in (source, target) and size == len(frame) - 34
        found[target == 27960, frame[42:]] += 1
    now = played.session.clock.seconds + 1e-6
    arrived = (each for each in played.datagrams if not each.lost and each.due <= now)
    assert found == Counter((each.to_server, each.data) for each in arrived)


@pytest.mark.skipif(not shutil.which("tcpdump"), reason="tcpdump is not installed")
def test_tcpdump_counts_the_links_bytes(played):
    with export(played, "lab.pcap").open("rb") as file:
        told = subprocess.run(["tcpdump", "-nqr", "-"], stdin=file, capture_output=True, text=True)
    lengths = [int(line.rpartition("length ")[2]) for line in told.stdout.splitlines()]
    assert sum(lengths) == sum(link_bytes(played).values())


@pytest.mark.slow
def test_the_diagram_shows_the_chosen_span_and_keeps_text_as_text(played):
    played.run("xray 1; xray_speed 0; xray_span -0.5 -0")
    svg = ElementTree.parse(export(played, "slide.svg")).getroot()
    tags = Counter(each.tag.rpartition("}")[2] for each in svg.iter())
    assert set(tags) <= {"svg", "rect", "line", "text", "path", "polygon"}
    assert any("say" in each.text and "<b>&" in each.text for each in svg.iter() if each.text)
    start = played.session.clock.seconds - 0.5 - 1e-6
    sent = [each for each in played.datagrams if each.seat == 1 and each.sent >= start]
    assert tags["line"] > len(sent) > tags["polygon"] > len(sent) / 2


@pytest.mark.slow
def test_a_diagrams_label_gives_the_size_of_its_segment_and_that_of_its_packet(room):
    rig = room(before="xray 1; net_ping 100").place(1, 600, 300).fire(0).step(20)
    packet, rocket = causes.newest(rig.engine.frontend.xray.probe, 1, ROCKET_UPDATE)
    texts = [each.text or "" for each in ElementTree.parse(export(rig, "slide.svg")).iter()]
    (label,) = [each for each in texts if each.startswith("update rocket")]
    assert rocket.size < len(packet.data)
    assert label.startswith(f"update rocket {rocket.entity}, {rocket.size} of {len(packet.data)} B")


@pytest.mark.slow
def test_a_gif_plays_at_the_chosen_speed_and_leaves_xray_as_it_was(played):
    played.run("xray 1; xray_speed 0.5; xray_seek -0.2; xray_span -0.6 -0.5")
    probe = played.engine.frontend.xray.probe
    now = probe.now
    with Image.open(export(played, "clip.gif")) as gif:
        assert (gif.n_frames, gif.size, gif.info["duration"]) == (5, (512, 384), 50)
    assert probe.now == now


@pytest.mark.slow
def test_it_works_with_xray_off_and_refuses_what_it_cannot_do(played):
    played.run("export .svg; export notes.txt; export ../x.csv")
    assert (
        played.home / "exports" / "xray0000.svg"
    ).exists() and not played.engine.frontend.xray.probe
    assert "must end in one of .csv, .pcap, .svg, .gif" in played.err and "outside" in played.err
    played.run("xray 1; xray_speed 0.01; xray_span 0 1; export slow.gif")
    assert "a GIF at this speed can show 0.2 s" in played.err and not list(
        played.home.glob("slow*")
    )
