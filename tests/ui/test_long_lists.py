"""A menu that lists files, maps, servers or lessons does no more in a frame when there are many."""

import shutil
import sys
from pathlib import Path

import pytest

from engine.api import ServerListing
from tests.arenas import write_map
from tests.ui.xray.user import User

pytestmark = pytest.mark.slow

ASSETS = Path(__file__).parents[2] / "assets"


def add_demos(rig, numbers):
    for folder, ending in (("demos", "demo"), ("captures", "capture")):
        (rig.home / folder).mkdir(exist_ok=True)
        for number in numbers:
            (rig.home / folder / f"{number:03}.{ending}").touch()


def add_lessons(rig, numbers):
    (rig.home / "lessons").mkdir(exist_ok=True)
    for number in numbers:
        shutil.copy(ASSETS / "lessons/flag.toml", rig.home / f"lessons/mine{number:03}.toml")


def add_maps(rig, numbers):
    for number in numbers:
        write_map(rig.home, name=f"mine{number:03}")


def lines_in_a_frame(user):
    """How many lines of Python it runs, once everything that is kept has been drawn."""
    events = []

    def note(_frame, event, _argument):
        events.append(event)
        return note

    user.frame().frame()
    before = sys.gettrace()
    sys.settrace(note)
    try:
        user.ui.think(0)
        user.frontend.draw()
    finally:
        sys.settrace(before)
    return events.count("line")


@pytest.fixture
def user(new_rig):
    return User(new_rig(size=(512, 384)).run())


@pytest.mark.parametrize(
    ("menu", "add"),
    [("demos", add_demos), ("lessons", add_lessons), ("match", add_maps), ("cup", add_maps)],
)
def test_a_frame_of_a_menu_does_the_same_work_with_twice_the_files(user, menu, add):
    lines = []
    for numbers in (range(30), range(30, 60)):
        add(user.rig, numbers)
        user.ui.close_all()
        user.rig.run(f"ui_open {menu}")
        lines.append(lines_in_a_frame(user))
    assert lines[1] == pytest.approx(lines[0], abs=10)


def test_a_frame_of_the_join_menu_does_the_same_work_with_twice_the_servers(user, monkeypatch):
    monkeypatch.setattr(user.rig.session.queries, "find_servers", lambda: None)
    user.rig.run("ui_open join")
    lines = []
    for count in (30, 60):
        listing = ServerListing("192.0.2.1:27960", "Theirs", "foundry", "0", 1, 8, False, 20)
        user.rig.session.queries.servers = dict.fromkeys(range(count), listing)
        lines.append(lines_in_a_frame(user))
    assert lines[1] == pytest.approx(lines[0], abs=10)


def test_the_last_capture_of_a_long_list_comes_just_before_back(user):
    add_demos(user.rig, range(50))
    user.rig.run("ui_open demos")
    rows = user.ui.find("demos").rows()
    assert len(rows) == 101
    assert [row.value for row in rows[49:51]] == ["", "capture"]
    assert (rows[-2].value, rows[-1].label) == ("capture", "Back")
