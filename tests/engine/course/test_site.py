"""`--site` builds a course as pages that teach what the game's screen does."""

import re
import shutil
from functools import partial

import pytest
from selenium.webdriver import Keys

from engine.api.xray.lessons import PANELS
from engine.api.xray.link import CONTROLS
from engine.common.errors import UserError
from engine.common.text import uncoloured
from engine.course import site_folder
from engine.course.site_runs import offer
from engine.launch import launch
from main import ROOT, load_modules
from tests.pages import PHONE, data_in, needs_chromium, texts_in
from ui.xray.page_screen import PIECES

SHOT = """
title = "One <b>shot</b>"
summary = "A rocket."
map = "range.tmx"
seed = 1
before = "g_gametype 0; net_ping 100"
setup = "setviewpos 400 128; aim 0; wait 30"
view = [30, 60, 540, 250]
follow = "rocket"

[[step]]
title = "Ask"
question = "How many updates?"
choices = ["Ten", "One"]
answer = 2
script = "+attack; -attack; wait 20"
panel = "entity"
select = "update rocket"
caption = "It took {bytes update rocket} ^5bytes^7."

[[step]]
title = "Slide"
goal = "Get fresher news."
checks = ["Age: {staleness_ms} <= 40"]
controls = ["net_ping"]
solution = "net_ping 20"
script = "wait 10"
caption = "At a ping of {cvar net_ping} it is {staleness_ms} ms old."

[[step]]
title = "Steer"
goal = "Run."
checks = ["Run: {travelled} >= 20"]
play = true
solution = "+back"
script = "wait 60"
caption = "You ran {travelled}."
"""
DUEL = """
title = "Two peers"
map = "duel.tmx"
seed = 1
before = "g_gametype 0; net_ping 200"
setup = "peerduel rollback; wait 30"
view = [32, 130, 640, 190]
views = [1, 2]

[[step]]
title = "Watch"
script = "wait 20"
panel = "peers"
caption = "It is over."

[[step]]
title = "Sum up"
script = "wait 9"
table = [["", "Ticks"], ["Now", "{ticks}"]]
caption = "That is {ticks} ticks."
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built by the command line, from a copy of the game whose course is two short lessons."""
    root = tmp_path_factory.mktemp("game")
    for name in ("assets", "maps"):
        shutil.copytree(ROOT / name, root / name)
    for path in (root / "assets/lessons").glob("*.toml"):
        path.unlink()
    lessons = {"shot": SHOT, "duel": DUEL, "course": 'Both = ["shot", "duel"]'}
    for name, text in lessons.items():
        (root / f"assets/lessons/{name}.toml").write_text(text)
    (root / "home/lessons").mkdir(parents=True)
    (root / "home/lessons/mine.toml").write_text(SHOT)
    (root / "home/autoexec.cfg").write_text("name Builder")
    assert (
        launch(["--site", str(root / "site"), "--home", str(root / "home")], root, load_modules)
        == 0
    )
    return root / "site"


def test_every_panel_that_a_lesson_may_ask_for_has_a_place_on_the_page():
    assert {*PIECES, "packet"} == set(PANELS)


def test_a_sliders_values_have_its_first_its_solution_two_near_misses_and_a_far_one():
    controls = CONTROLS["cl_interp"], CONTROLS["net_ordered"]
    delay, ordered = offer(
        controls, {"cl_interp": "40", "net_ordered": "1"}, {"cl_interp": "125", "net_ordered": "0"}
    )
    assert list(delay.values.values()) == ["40 ms", "95 ms", "125 ms", "155 ms", "300 ms"]
    assert ordered.values == {"0": "off", "1": "on"}


def test_a_new_build_replaces_all_of_an_earlier_one(tmp_path):
    site_folder.write(tmp_path / "site", {"index.html": b"old", "data/gone.js": b"old"})
    site_folder.write(tmp_path / "site", {"index.html": b"new"})
    left = {each.name for each in tmp_path.rglob("*") if each.is_file()}
    assert left == {"index.html", site_folder.LIST}
    assert (tmp_path / "site/index.html").read_bytes() == b"new"


@pytest.mark.parametrize("name", ["notes.txt", "data/mine.js", "index.html", site_folder.LIST])
@pytest.mark.parametrize("built", [False, True])
def test_a_folder_with_anything_else_in_it_is_refused_and_left_alone(tmp_path, capsys, name, built):
    (tmp_path / "data").mkdir()
    if built:
        site_folder.write(tmp_path, {"index.html": b"old"})
    (tmp_path / name).write_text("mine")
    assert launch(["--site", str(tmp_path)], ROOT, load_modules) == 2
    assert "choose a folder that is new or empty" in capsys.readouterr().err
    with pytest.raises(UserError):
        site_folder.write(tmp_path, {name: b"new"})
    assert (tmp_path / name).read_text() == "mine"


def test_a_build_that_met_a_full_disk_can_be_done_again(tmp_path, monkeypatch):
    def write(path, content, real=site_folder.write_atomically):
        if path.name == "b.html":
            raise OSError("No space left on device")
        real(path, content)

    build = partial(site_folder.write, tmp_path)
    build({"index.html": b"1", "b.html": b"1"})
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(site_folder, "write_atomically", write)
        build({"index.html": b"2", "b.html": b"2"})
    build({"index.html": b"3", "b.html": b"3"})
    assert (tmp_path / "b.html").read_bytes() == b"3"


@pytest.mark.slow
def test_each_run_has_the_caption_that_the_game_measures_at_its_setting(site, rig):
    (rig.home / "lessons").mkdir()
    (rig.home / "lessons/shot.toml").write_text(SHOT)
    course = rig.engine.frontend.course
    course.start("shot", 2)
    page = " ".join(re.sub("<[^>]*>", "", (site / "shot.html").read_text("utf-8")).split())
    for ping, verdict in (("20", "Goal met."), ("600", "Goal not met.")):
        course.lesson.set_cvar("net_ping", ping)
        course.lesson.start_step()
        course.lesson.finish_step()
        assert f"{verdict} {uncoloured(course.lesson.caption)}" in page


@pytest.mark.slow
def test_it_has_nothing_of_the_builders_and_every_link_is_to_its_own_files(site):
    pages = sorted(site.glob("*.html"))
    assert [each.stem for each in pages] == ["duel", "index", "shot"]
    for page in pages:
        for address in re.findall(r'(?:href|src)="(?!data:)([^"#]+)', page.read_text("utf-8")):
            assert (site / address).is_file()
    for path in (each for each in site.rglob("*") if each.is_file()):
        content = path.read_text("utf-8") + str(data_in(path))
        assert not re.search(
            f"Builder|{re.escape(site.parent.name)}|{re.escape(str(ROOT))}", content
        )


@pytest.mark.slow
def test_a_duel_can_be_exported_too(rig):
    assert not rig.run("devmap foundry; peerduel rollback; wait 20; export a.html").err
    run = data_in(rig.home / "a.html")["run"]
    assert ["PEER 2" in texts_in(run, each) for each in run["views"]] == [False, True]
    for packet in run["packets"]:
        assert ("to peer 1" in packet["summaries"][0]) == packet["up"]


@needs_chromium
@pytest.mark.slow
class TestInChromium:
    def test_the_front_page_plays_a_rockets_two_messages_by_itself(self, browser, site):
        browser.open(site / "index.html", motion="no-preference")
        browser.until(lambda: len(browser.all(".messages .sent")) == 2)
        assert re.findall(r"rocket \w+", browser.text(".messages h2")) == [
            "rocket update",
            "rocket removal",
        ]
        browser.click(browser.find("#lessons a")).until(lambda: "One" in browser.driver.title)
        assert browser.loaded().text("h1") == "1 One <b>shot</b>"

    @pytest.mark.parametrize(("choice", "verdict"), [(0, "Not so."), (1, "Right.")])
    def test_an_answer_plays_the_step_and_is_judged_at_its_end(
        self, browser, site, choice, verdict
    ):
        assert not browser.open(site / "shot.html").text(".caption")
        browser.click(browser.all(".choices button")[choice]).until(
            lambda: browser.text(".caption")
        )
        assert re.fullmatch(rf"{verdict} One\. It took \d+ bytes\.", browser.text(".caption"))
        assert "first seen" in browser.text(".panel")

    def test_a_slider_switches_between_runs_and_show_me_meets_the_goal(self, browser, site):
        browser.open(site / "shot.html", "#2", PHONE)
        browser.click(browser.find(".control input"), 0.99).loaded().seek(99)
        assert browser.text(".caption").startswith("Goal not met. At a ping of 600")
        assert "ping 600 ms" in browser.text(".end.client")
        assert browser.all(".readings .unmet")
        browser.click(browser.find(".solve")).until(lambda: "Goal met." in browser.text(".caption"))
        assert browser.text(".notches .chosen") == "20 ms"
        assert "ping 20 ms" in browser.text(".end.client")
        assert not browser.too_wide

    def test_the_keyboard_takes_a_lesson_from_its_question_to_its_end(self, browser, site):
        browser.open(site / "shot.html").press("2").until(
            lambda: "Right." in browser.text(".caption")
        )
        browser.find(".current .onward").send_keys(Keys.ENTER)
        browser.until(lambda: "Slide" in browser.text("h2")).loaded()
        browser.press(Keys.TAB, Keys.LEFT, Keys.LEFT).loaded().press(Keys.TAB, Keys.ENTER)
        browser.until(lambda: browser.text(".caption").startswith("Goal met."))
        browser.press(Keys.TAB * 3, Keys.ENTER).until(lambda: "Steer" in browser.text("h2"))
        assert "python run.py +lesson shot 3" in browser.text(".note")
        browser.press(Keys.TAB, Keys.ENTER).until(
            lambda: "One solution." in browser.text(".caption")
        )

    def test_the_games_own_keys_work_since_a_lessons_words_may_name_them(self, browser, site):
        browser.open(site / "shot.html").press(Keys.PAGE_DOWN)
        browser.until(lambda: browser.text(".caption")).press(Keys.PAGE_DOWN)
        browser.until(lambda: "Slide" in browser.text("h2")).press("]", "-", "-").loaded()
        browser.press(Keys.PAGE_DOWN).until(lambda: "At a ping of 20 " in browser.text(".caption"))
        browser.press(Keys.PAGE_UP).until(lambda: "Ask" in browser.text("h2"))

    def test_a_duel_has_its_peers_their_panel_and_its_table(self, browser, site):
        browser.open(site / "duel.html", size=PHONE).seek(99)
        assert browser.text(".end b") == "PEER 1 PEER 2"
        assert "The checksums agree" in browser.text(".panel")
        browser.open(site / "duel.html", "#2", PHONE).until(lambda: browser.all("table"))
        ticks = re.search(r"\d+", browser.text(".caption"))[0]
        assert browser.text("table") == f"Ticks Now {ticks}"
        assert not browser.too_wide

    def test_with_no_script_every_step_can_be_read(self, browser, site):
        text = browser.open(site / "shot.html", script=False).text("main")
        assert re.search(r"How many updates\?.*One\. It took.*Goal met\..*You ran \d+", text)
        assert "Goal not met" not in text

    def test_a_missing_recording_is_reported_and_the_lesson_goes_on(self, browser, site, tmp_path):
        copy = shutil.copytree(site, tmp_path / "site")
        (copy / "data/shot.1.0.js").unlink()
        browser.open(copy / "shot.html").until(lambda: browser.text(".caption"))
        assert "data/shot.1.0.js could not be loaded" in browser.text(".status")
        assert len(browser.faults()) == 1
