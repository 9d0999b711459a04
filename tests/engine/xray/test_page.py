"""`export NAME.html` holds what the game drew and sent, and a browser plays it."""

import io
import json
from random import Random

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

from engine.api import VIEW_SPAN, CameraOverride, Rect, Vec
from engine.common.work import finish
from engine.xray.export.page.canvas import ZOOM_STEPS, Kind
from engine.xray.export.page.tracks import FINE, Tracks
from tests.pages import PHONE, calls_in, data_in, needs_chromium, texts_in
from tests.rig import Rig
from ui.xray.page_screen import MATCH_VIEW

HOSTILE = "</script><img src=x onerror=alert(1)>^1<b>"


def run_of(rig, script="", name="a.html"):
    assert not rig.run(f"{script}; export {name}").err
    return data_in(rig.home / name)["run"]


def labels(run):
    return [each["label"] for each in run["views"]]


def test_tracks_give_back_every_call_in_its_order():
    random, tracks, frames, calls = Random(1), Tracks(), [], []
    for _ in range(60):
        moved = [(*it[:2], it[2] + random.choice((0, 0, 7, 900)), *it[3:]) for it in calls]
        calls = [each for each in moved if random.random() < 0.9]
        for _ in range(3):
            new = random.randrange(2), random.randrange(3), 0, *[5] * random.randrange(1, 3)
            calls.insert(random.randint(0, len(calls)), new)
        tracks.add(calls)
        tracks.repeat()
        frames += calls, calls
    assert list(calls_in(finish(tracks.packed()))) == frames


def test_a_thing_keeps_its_track_while_it_moves_and_changes_its_look():
    tracks = Tracks()
    for frame in range(10):
        pair = [(1, frame, 10 * frame, 0), (1, 0, 10 * frame, 500)]
        tracks.add(pair[:: (-1) ** frame])
    assert [each[3] for each in finish(tracks.packed())["tracks"]] == [0, 500]


@pytest.fixture(scope="module")
def rocket(tmp_path_factory):
    """A page of one rocket on a real map, in which the player says something hostile."""
    rig = Rig(tmp_path_factory.mktemp("rocket"), size=tuple(map(int, MATCH_VIEW)))
    rig.run("g_gametype 0; cg_shake 0; net_ping 200; snaps 20; devmap foundry")
    rig.run("setviewpos 960 740; aim -12; wait 90").args("name", "<i>Ann</i>").args("say", HOSTILE)
    rig.run("wait 5; +attack; -attack; wait 75; xray 1; xray_overlays; xray_span -1.5 -0")
    rig.run_data, rig.page = run_of(rig), rig.home / "a.html"
    yield rig
    rig.close()


def first_explosion(run):
    """Its frame, and that frame's calls in the client's view."""
    frames = enumerate(calls_in(run["views"][1]))
    return next(each for each in frames if any(call[0] == Kind.EFFECT for call in each[1]))


@pytest.mark.slow
def test_it_holds_the_chosen_part_with_the_packets_that_really_crossed(rocket):
    run, probe = rocket.run_data, rocket.engine.frontend.xray.probe
    assert (run["frames"], labels(run)) == (91, ["SERVER", "CLIENT 1"])
    start, end = probe.selection
    real = [it.data.hex() for it in probe.packets(1) if start + 1e-6 < it.sent < end + 1e-6]
    shown = [packet for index in run["link"] if (packet := run["packets"][index])["sent"] > 0]
    assert len(shown) == 60  # 20 a second, each way
    assert [each["bytes"] for each in shown] == real
    for packet in shown:
        sizes = (size for each in packet["segments"] for _, size, _ in each["fields"])
        assert 2 * sum(sizes) == len(packet["bytes"])


@pytest.mark.slow
@pytest.mark.parametrize("match", ["map foundry", "g_gametype 0; map reactor"])
def test_ten_seconds_of_a_fight_on_a_large_map_are_under_a_megabyte(rig, match):
    run = run_of(rig, f"bot_minplayers 8; {match}; team spectator; wait 30; follow; wait 900")
    assert run["frames"] == 601
    assert len({run["looks"][it[1]][1] for frame in calls_in(run["views"][1]) for it in frame
                if it[0] == Kind.EFFECT}) > 3  # fmt: skip
    assert (rig.home / "a.html").stat().st_size < 1_000_000


@pytest.mark.slow
def test_a_capture_and_a_demo_can_be_exported_and_show_no_password(room):
    rig = room().run("record a; wait 5; say zq7sesame; wait 20; stoprecord; capture a")
    assert "zq7" in json.dumps(run_of(rig))
    match = run_of(rig, "password zq7sesame")
    capture, demo = run_of(rig, "playcapture a"), run_of(rig, "stopcapture; playdemo a; wait 9")
    for run in (match, capture, demo):
        assert any("*****" in each for each in texts_in(run, run["views"][-1]))
        assert "zq7" not in json.dumps(run)
        assert b"zq7".hex() not in json.dumps(run)
    assert (labels(capture), labels(demo)) == (["SERVER", "CLIENT 1"], ["CLIENT 1"])
    assert rig.demo.position < 0.25


@pytest.mark.slow
def test_each_end_of_a_real_link_exports_what_it_knows(lan):
    net = lan(dedicated=False)
    guest = net.join("name Guest")
    net.step(30).run(guest, "export guest.html")
    net.run(net.server, "xray 1; xray_seat Guest; xray_span -0.3 -0; export host.html")
    for name, views in (("guest", ["CLIENT 1"]), ("host", ["SERVER"])):
        run = data_in(guest.home / f"{name}.html")["run"]
        assert labels(run) == views
        assert len(run["link"]) > 10
        assert "127.0.0.1" not in json.dumps(run)
    assert run["ends"][0][1][1][0] == "Guest"


@pytest.mark.slow
def test_it_has_the_clients_that_are_being_compared_and_a_lessons_panel(room):
    rig = room().run('xray 1; xray_compare "net_model delta" "net_model full"; wait 20')
    assert labels(run_of(rig, "xray_span -0.1 -0")) == ["CLIENT 1", "DELTA", "FULL"]
    run = run_of(rig, "lesson rocket 2")
    assert "first seen" in texts_in(run, run["panel"][0])
    assert "extrapolation" in (rig.home / "a.html").read_text("utf-8")


@pytest.mark.slow
def test_the_match_goes_on_meanwhile_and_does_not_change_the_page(room):
    expected = run_of(room(), "+attack; wait 40")
    rig = room()
    rig.engine.frontend.jobs._headless = False  # so that it is done beside the match
    rig.shell.queue.add("+attack; wait 40; export b.html; echo written")
    began = rig.tick
    rig.until(lambda: "written" in rig.out, 5000)
    assert rig.tick > began + 50
    assert data_in(rig.home / "b.html")["run"]["views"] == expected["views"]


@pytest.mark.slow
def test_leaving_a_lessons_step_stops_its_page(rig):
    frontend = rig.run("lesson rocket 2").engine.frontend
    frontend.jobs._headless = False
    rig.shell.queue.add("export a.html")
    assert rig.step().engine.frontend.jobs.running
    frontend.course.lesson.turn_to(2)
    assert "the page is not finished" in rig.run().err
    assert not (rig.home / "a.html").exists()


@needs_chromium
@pytest.mark.slow
class TestInChromium:
    def test_it_plays_by_itself_unless_motion_is_reduced(self, browser, rocket):
        assert browser.open(rocket.page).text("[name=play]") == "Play"
        browser.open(rocket.page, motion="no-preference")
        assert browser.until(lambda: browser.text("[name=play]") == "Replay").frame == 90

    def test_it_looks_as_the_game_does(self, browser, rocket):
        frame = first_explosion(rocket.run_data)[0] + 8
        view = browser.open(rocket.page).seek(frame).all(".view")[1]
        theirs = Image.open(io.BytesIO(view.screenshot_as_png)).convert("RGB")
        frontend = rocket.engine.frontend
        probe = frontend.xray.probe
        probe.seek(probe.selection.start + frame / 60)
        camera = CameraOverride(probe.cgame(1).camera(1), Vec(VIEW_SPAN.x * 0.8, VIEW_SPAN.y), True)
        size, pixels = frontend._photograph(lambda it: probe.cgame(1).draw(it, 1, camera))
        ours = Image.frombytes("RGB", size, pixels)
        shown = probe.cgame(1).last_camera.span  # the renderer rounds its zoom up
        margin = Vec(*theirs.size) * (1 - shown.x / camera.span.x) / 2
        box = Rect(*margin, *(Vec(*theirs.size) - margin * 2))
        theirs = theirs.resize((80, 50), Image.BOX, (*margin, box.right, box.bottom))
        gaps = np.asarray(theirs, int) - np.asarray(ours.resize((80, 50), Image.BOX), int)
        assert np.abs(gaps[2:-2, 2:-2]).mean() < 4  # of 255

    def test_a_click_on_the_explosion_leads_to_the_removals_bytes(self, browser, rocket):
        frame, calls = first_explosion(rocket.run_data)
        scene, effect = (next(it for it in calls if it[0] == k) for k in (Kind.SCENE, Kind.EFFECT))
        x, y = (Vec(*effect[2:4]) - scene[2:4]) * (scene[4] / ZOOM_STEPS / FINE)
        view = browser.open(rocket.page).seek(frame).all(".view")[1]
        assert browser.text(".advice") == "Click a packet or an explosion to see its bytes."
        assert not browser.click(view, 0.02, 0.5).text(".summary")
        browser.click(view, 0.5 + x / MATCH_VIEW.x, 0.5 + y / MATCH_VIEW.y)
        assert browser.text(".summary").startswith("This explosion came from packet")
        assert browser.text(".segments [aria-pressed=true]").startswith("rocket removal")
        packets = rocket.engine.frontend.xray.probe.past.packets[1]
        parts = ((it, each) for it in packets for each in it.segments if each.name == "rocket")
        packet, removal = next(it for it in parts if it[1].kind == "removal")
        real = packet.data[removal.offset : removal.offset + removal.size]
        assert browser.text(".fields code") == real.hex(" ")

    def test_a_click_on_a_packet_shows_its_fields_and_chat_stays_text(self, browser, rocket):
        run = rocket.run_data
        said = next(it for it in run["packets"] if not it["up"] and "onerror" in str(it))
        browser.open(rocket.page, size=PHONE).seek(said["read"] - 3)
        browser.click(browser.find(".packet.down.notable"))
        assert browser.text(".summary") == said["summaries"][0]
        assert browser.text(".summary").endswith("in flight")
        browser.click(next(it for it in browser.all(".segments button") if "chat" in it.text))
        assert "<i>Ann</i>" in browser.text(".fields b")
        assert HOSTILE in browser.text(".fields b")
        assert not browser.driver.execute_script("return document.images.length")
        assert not browser.too_wide

    def test_the_keyboard_reaches_it_all(self, browser, rocket):
        browser.open(rocket.page).press(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.LEFT)
        assert browser.frame == 2
        browser.press(Keys.SPACE).until(lambda: browser.frame > 5)
        assert browser.press(Keys.TAB * 4, Keys.HOME).frame == 0
        browser.press(Keys.TAB * 3, Keys.ENTER)
        assert browser.text(".summary").startswith("Packet")
        browser.press(Keys.TAB, Keys.ENTER)
        assert browser.text(".summary").startswith("This explosion")

    def test_slow_motion_blends_two_ticks_but_leaves_a_jump(self, browser, rocket):
        script = "return new Frames(arguments[0]).at(2.25).map((call) => call.slice(2))"
        tracks = Tracks()
        for frame, jump in enumerate((0, 0, 0, 100, 100)):
            turning = Kind.SPRITE, 0, 40 * frame, 0, 9, 50, (310 + 20 * frame) % 360
            tracks.add([turning, (Kind.CIRCLE, 0, jump, 0)])
        blended = browser.open(rocket.page).driver.execute_script(script, finish(tracks.packed()))
        assert blended == [[90, 0, 9, 50, -5], [100, 0]]
