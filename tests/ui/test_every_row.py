"""Plays every value of every menu row in a drawn match.

No row is listed here. Each registered menu is opened, and so is whatever its buttons open, and
whatever rows a value brings up.
"""

import socket
from typing import NamedTuple

import pytest

import main
from cgame.effects import shards
from engine.api import Vec
from game.entities.panes import Pane
from game.entities.props import Barrel
from game.match import Attack
from game.shared.configstrings import read_match
from tests.arenas import thing, write_map
from tests.easel import need_gl
from ui.couch.lobby import LobbyMenu
from ui.page import MessageDialog, Page
from ui.rows import Button, Choice, Slider

pytestmark = pytest.mark.slow

# Everything is beside the spawn, so that it is in view.
SPAWN = Vec(100, 100)
THINGS = (
    thing("pane", 160, 130, 8, 96),
    thing("door", 40, 220, 96, 16),
    thing("barrel", 260, 60),
    thing("crate", 260, 140),
    thing("quad", 200, 250),
)
SETUP = "net_ip 127.0.0.1; net_port 0; ui_map room; ui_survivalMap room; g_gametype 0"
FRAMES = 5
STEPS_TO_A_FRAME = 4
PRESS = object()  # the value of a button


class Step(NamedTuple):
    """One thing that is done to the row with this label, in a menu of this class."""

    menu: str
    label: str
    value: object


def rows_of(menu):
    if isinstance(menu, LobbyMenu):
        card = menu._cards[menu.seat]
        card.editing = True
        return card.row_list.rows()
    return menu.rows() if isinstance(menu, Page) else ()


def values_of(row):
    if isinstance(row, Choice):
        return list(row.options)
    if isinstance(row, Slider):
        low, high = row.limits
        return [low + n * row.step for n in range(round((high - low) / row.step) + 1)]
    return [PRESS] if type(row) is Button else []  # its subclasses start rungs and lessons


class Explorer:
    """Works the menus. A path is a menu's name, and the steps that are then taken in it."""

    def __init__(self, rig):
        self.rig = rig.step()
        self.ui = rig.engine.frontend.ui
        self._draw = rig.engine.frontend.draw
        self._cvars = [(each, each.string) for each in rig.shell.cvars]
        self._registered = {type(self._follow(name, ())) for name in self.ui.menus}
        self._found = set()
        self._played = []

    def play_all(self, names):
        """Returns the steps after which a match was played."""
        for name in names:
            self._explore(name, ())
        return self._played

    def _explore(self, name, steps):
        """Take each step that this path offers, and that no other has offered."""
        offered = self._new_steps(self._follow(name, steps))
        self._found.update(offered)
        for step in offered:
            path = (*steps, step)
            try:
                self._take(name, path)
            except AssertionError as error:
                raise AssertionError(f"{name}: {path}") from error

    def _take(self, name, path):
        menu = self._follow(name, path)
        more = self._new_steps(menu)
        if path[-1].value is PRESS:
            if type(menu) in self._registered or isinstance(menu, MessageDialog):
                return
        else:
            self._start_match()
            self._fight()
            self._played.append(path[-1])
        if more:
            self._explore(name, path)

    def _new_steps(self, menu):
        rows = [row for row in rows_of(menu) if row.enabled]
        kind = type(menu).__name__
        steps = [Step(kind, row.label, value) for row in rows for value in values_of(row)]
        return [each for each in steps if each not in self._found]

    def _follow(self, name, steps):
        """Start afresh, and follow a path. Returns the menu that is then on top, if any."""
        self.rig.shell.queue.clear()
        self.ui.close_all()
        self.rig.run("disconnect")
        for each, value in self._cvars:
            if each.string != value:
                self.rig.shell.cvars.set(each.name, value, each.seat or 1)
        self.rig.run("devmap room; wait 2")
        self.ui.open(name)
        for step in steps:
            row = next(each for each in rows_of(self.ui.stack[-1]) if each.label == step.label)
            if step.value is PRESS:
                row.select()
            else:
                row.choose(step.value)
        return self.ui.stack[-1] if self.ui.stack else None

    def _start_match(self):
        """Draw the menu. Then press Start, or whatever button the first menu has at its top."""
        self.rig.step()
        self._draw()
        first = next(iter(rows_of(self.ui.stack[0])), None)
        if isinstance(first, Button):
            first.select()
        self.ui.close_all()
        self.rig.run("wait 2")
        self.rig.until(lambda: not read_match(self.ui.host.configstring).frozen)

    def _fight(self):
        rig = self.rig
        rig.trace.clear()
        if rig.cvar("mapname") == "room" and (avatar := rig.avatar()):
            avatar.warp(SPAWN)  # the room has another, from which nothing is in view
            rig.step(3)
        for each in () if self.ui.xray.viewer.has_duel else list(rig.match.entities):
            if isinstance(each, Pane | Barrel):
                each.hurt(Attack(None, "test", 1000), Vec(1, 0))
        rig.run("+attack; +dash")
        for _ in range(FRAMES):
            rig.step(STEPS_TO_A_FRAME)
            self._draw()
        rig.run("-attack; -dash")
        if rig.cvar("mapname") == "room":
            assert rig.events("shatter")
            assert rig.events("explosion")
        # A machine with no OpenGL says so when that is chosen.
        assert not [line for line in rig.err.splitlines() if "not OpenGL" not in line]
        rig.forget()


@pytest.fixture
def explorer(new_rig, tmp_path):
    def make(script="", **options):
        write_map(tmp_path, *THINGS)
        discover = f"net_discover 127.0.0.1:{listener.getsockname()[1]}"
        return Explorer(new_rig(size=(160, 90), **options).run(f"{SETUP}; {discover}; {script}"))

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:  # all that Join may ask
        listener.bind(("127.0.0.1", 0))
        yield make


def test_every_value_of_every_row(explorer):
    made = explorer()
    played = made.play_all(made.ui.menus)
    assert Step("VideoMenu", "Effects", "3") in played
    assert Step("MatchSetupMenu", "Captures", "0") in played  # a row that only one mode has
    assert Step("MutatorsMenu", "    Player 1", "50") in played  # behind a button and a switch
    assert Step("LobbyMenu", "Aim", "0") in played
    assert Step("DuelMenu", "Model", "lockstep") in played


def test_every_video_setting_in_opengl(explorer):
    need_gl()
    made = explorer("r_renderer gl")
    assert Step("VideoMenu", "Effects", "3") in made.play_all(["video"])
    assert made.rig.report()["renderer"] == "gl"


def test_a_new_row_is_found_and_its_bad_value_is_named(explorer, monkeypatch):
    class Glass(Page):
        def rows(self):
            def choose(spin):
                monkeypatch.setattr(shards, "SPIN", spin)

            return [Choice("Spin", {1: "Slow", None: "None"}, 1, choose)]

    modules = main.load_modules()
    modules.ui.registry.menu("glass", Glass)
    with pytest.raises(AssertionError, match=r"glass: .*'Spin', value=None"):
        explorer(modules=modules).play_all(["glass"])
