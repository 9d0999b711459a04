"""Keys that the system would take from a player: for its shortcuts, or for an input method."""

import ctypes
import shutil
import subprocess
import sys

import pygame
import pytest

import main
from engine.api import SEATS
from engine.frontend import windows_shortcuts
from engine.frontend.sdl_calls import sdl
from tests.arenas import write_map
from tests.ui.devices import Desk

# By the action that reads them, Sticky, Filter and Toggle Keys' settings on a new Windows.
STICKY, FILTER, TOGGLE = 0x3A, 0x32, 0x34
USUAL = {STICKY: [8, 510], FILTER: [24, 126, 1000, 1000, 500, 0], TOGGLE: [8, 62]}
FEATURE_ON, SHORTCUT_ON = 1, 4


class Windows:
    """Stands in for SystemParametersInfo."""

    def __init__(self):
        self.settings = {action: list(numbers) for action, numbers in USUAL.items()}

    def __call__(self, action, size, numbers, save):
        assert size == numbers[0] == 4 * len(self.settings[action & ~1])
        assert not save
        if action in self.settings:
            numbers[:] = self.settings[action]
        else:
            self.settings[action - 1] = list(numbers)
        return 1

    @property
    def shortcuts(self):
        return {action for action, numbers in self.settings.items() if numbers[1] & SHORTCUT_ON}


@pytest.fixture
def windows(monkeypatch):
    system = Windows()
    monkeypatch.setattr(windows_shortcuts, "system_parameters_info", lambda: system)
    return system


@pytest.fixture
def play(new_rig, monkeypatch, tmp_path):
    """Starts a match from the command line, in a window of SDL's dummy driver."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    write_map(tmp_path)

    def start():
        return Desk(new_rig(headless=False, size=(160, 90), commands=[("map", "room")]).step(5))

    return start


@pytest.mark.slow
@pytest.mark.parametrize("way", ["ESCAPE", "F10", "focus"])
def test_windows_shortcuts_are_off_only_while_the_keyboard_plays(windows, play, way):
    def toggle(event):
        desk.post(event) if way == "focus" else desk.tap(way)

    desk = play()
    assert not windows.shortcuts
    toggle(pygame.WINDOWFOCUSLOST)
    assert windows.settings == USUAL
    toggle(pygame.WINDOWFOCUSGAINED)
    if way == "focus":  # losing it has paused the match
        desk.tap("ESCAPE")
    assert not windows.shortcuts


def test_they_are_put_back_on_quitting_even_after_a_new_window(windows, play):
    rig = play().rig.run("r_renderer software; wait 3")
    assert not windows.shortcuts
    rig.close()
    assert windows.settings == USUAL


def test_they_are_put_back_when_a_fault_ends_the_match(windows, play, monkeypatch):
    rig = play().rig
    monkeypatch.setattr(rig.view(), "think", lambda *_: 1 / 0)
    rig.step(3)
    assert windows.settings == USUAL


@pytest.mark.slow
def test_they_are_put_back_when_an_exception_ends_the_program():
    program = """
import atexit
from engine.frontend import windows_shortcuts
from tests.engine.frontend.test_system_keys import USUAL, Windows
windows = Windows()
windows_shortcuts.system_parameters_info = lambda: windows
atexit.register(lambda: print(windows.settings == USUAL))
windows_shortcuts.WindowsShortcuts().turn_off()
print(len(windows.shortcuts))
1 / 0
"""
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=main.ROOT, capture_output=True, text=True)
    assert done.stdout.split()[-2:] == ["0", "True"]


def test_a_feature_in_use_and_a_shortcut_that_was_off_are_left_alone(windows, play):
    windows.settings[STICKY][1] |= FEATURE_ON
    windows.settings[TOGGLE][1] &= ~SHORTCUT_ON
    desk = play()
    assert windows.settings[STICKY] == [8, 511]
    windows.settings[FILTER][2] = 2000  # the user changes something else meanwhile
    desk.rig.close()
    assert windows.shortcuts == {STICKY, FILTER}
    assert windows.settings[FILTER][2] == 2000


def test_a_shortcut_that_another_copy_restores_is_turned_off_again(windows, play):
    windows.settings[STICKY][1] &= ~SHORTCUT_ON
    desk = play()
    windows.settings[STICKY][1] |= SHORTCUT_ON
    desk.rig.step()
    assert not windows.shortcuts
    desk.rig.close()
    assert windows.settings == USUAL


def test_a_headless_run_changes_no_setting(windows, room):
    room().step(3)
    assert windows.settings == USUAL


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_windows_itself_takes_the_calls_and_ends_as_it_began(play):
    def sticky_keys():
        numbers = (ctypes.c_uint32 * 2)(8)
        assert windows_shortcuts.system_parameters_info()(STICKY, 8, numbers, 0)
        return numbers[1]

    before = sticky_keys()
    desk = play()
    assert sticky_keys() & FEATURE_ON or not sticky_keys() & SHORTCUT_ON
    desk.rig.close()
    assert sticky_keys() == before


def alt_enter(desk):
    return desk.down("ALT").tap("ENTER", mod=pygame.KMOD_LALT).up("ALT")


@pytest.mark.slow
@pytest.mark.parametrize("config", [None, "format1.cfg", "format2.cfg"])
@pytest.mark.parametrize("first", ["", "togglemenu", "toggleconsole", "messagemode"])
def test_alt_enter_switches_fullscreen_with_any_config(room, tmp_path, config, first):
    if config:
        shutil.copy(main.ROOT / "tests/fixtures" / config, tmp_path / "config.cfg")
    desk = Desk(room().run(first))
    menu = desk.menu
    assert alt_enter(desk).rig.cvar("r_fullscreen") == "1"
    assert alt_enter(desk).rig.cvar("r_fullscreen") == "0"
    assert desk.menu == menu


def test_players_who_have_bound_alt_and_enter_keep_them(room):
    desk = Desk(room(seats=2).run("bind ALT +strafe; seat 2 bind ENTER echo pressed"))
    assert alt_enter(desk).rig.cvar("r_fullscreen") == "0"
    assert "pressed" in desk.rig.out
    assert alt_enter(desk.tap("ESCAPE")).rig.cvar("r_fullscreen") == "1"


def test_no_other_default_bind_is_on_a_key_that_a_system_keeps(rig):
    # Those above are dealt with. These start a system's shortcuts, or are its own by default.
    kept = {"COMMAND", "CTRL", "ALT", "PRINT", "CAPSLOCK", "MENU", "F11", "F14", "F15"}
    tables = (rig.shell.binds.of(seat) for seat in SEATS)
    taken = {text for table in tables for key, text in table.items() if key in kept}
    assert taken == {"toggle r_fullscreen"}


def text_input():
    return bool(sdl().SDL_IsTextInputActive())


def test_text_input_is_off_in_a_match_from_the_command_line(play):
    pygame.display.quit()  # SDL turns it on as it starts
    play()
    assert not text_input()


@pytest.mark.slow
@pytest.mark.parametrize("key", ["`", "t"])
def test_text_input_is_on_for_the_console_and_the_chat_line(play, key):
    desk = play().tap(key)
    assert text_input()
    desk.tap("ESCAPE")
    assert not text_input()


def test_in_menus_text_input_is_on_only_while_a_line_is_typed(play):
    desk = play().tap("ESCAPE").choose("Settings", "Player")
    assert not text_input()
    desk.choose("Name")
    assert text_input()
    desk.tap("ENTER")
    assert not text_input()


def test_a_new_window_is_told_to_leave_text_input_off(play):
    desk = play()
    pygame.key.start_text_input()
    desk.rig.run("r_renderer software; wait 3")
    assert not text_input()
