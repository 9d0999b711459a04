"""The drop-down console."""

import pygame
import pytest

from tests.ui.devices import Desk

CTRL = {"mod": pygame.KMOD_LCTRL}


@pytest.fixture
def desk(rig):
    return Desk(rig).tap("`")


def line(desk):
    return desk.frontend.console.line.text


def test_it_opens_and_closes_with_no_stray_character(rig):
    desk = Desk(rig)
    desk.down("`", key=ord("²")).type("²").up("`")
    assert desk.frontend.console.open and line(desk) == ""
    desk.down("a").type("q").up("a").down("`").type("²").up("`").tap("F10")
    assert desk.frontend.console.open and line(desk) == "q"
    assert not desk.tap("ESCAPE").frontend.console.open


def test_editing_and_a_leading_slash(desk):
    desk.type("echo one two three").tap("BACKSPACE", "LEFTARROW", **CTRL).type("2 ")
    desk.tap("HOME").type("/").tap("END", "BACKSPACE", "LEFTARROW", "DEL", "ENTER")
    assert desk.rig.out.splitlines()[-2:] == ["] /echo one 2 tw", "one 2 tw"]


def test_a_held_key_repeats(desk):
    desk.type("abc").down("BACKSPACE").rig.step(60)
    assert line(desk) == ""


def test_tab_completes_and_lists(desk):
    assert line(desk.type("/ma").tap("TAB")) == "/map" and "map_restart" in desk.rig.out
    assert line(desk.type(" fou").tap("TAB")) == "/map foundry "


def test_pasted_lines_wait_for_enter(desk):
    pygame.scrap.put_text("echo one\r\necho two\n")
    assert line(desk.tap("v", key=pygame.K_v, **CTRL)) == "echo one; echo two"


def test_history_survives_a_restart_without_its_secrets(new_rig, desk):
    for typed in (
        "echo first",
        "/rconpassword hunter2",
        "echo x; set password hunter2",
        "echo last",
    ):
        desk.type(typed).tap("ENTER")
    assert desk.rig.cvar("rconpassword") == "hunter2" and "hunter2" not in desk.rig.out
    desk.rig.close()
    again = Desk(new_rig()).tap("`").type("draft")
    assert line(again.tap("UPARROW")) == "echo last"
    assert line(again.tap("UPARROW", "UPARROW")) == "echo first"
    assert line(again.tap("DOWNARROW", "DOWNARROW")) == "draft"


def test_two_copies_keep_each_others_history_even_after_a_failed_write(new_rig, full_disk):
    one, two = (Desk(new_rig()).tap("`") for _ in range(2))
    with full_disk():
        one.type("echo a").tap("ENTER").type("echo b").tap("ENTER")
    two.type("echo c").tap("ENTER")
    one.rig.close()
    assert (one.rig.home / "history.txt").read_text() == "echo c\necho a\necho b\n"
    assert one.rig.err.count("history is not saved") == 1


def test_colours_and_scrollback_are_drawn(desk):
    def green():
        return (desk.picture() == (110, 230, 130)).all(axis=2).any()

    desk.rig.run("echo ^2GREEN; wait 20")
    assert green()
    desk.rig.run("echo filler; " * 30)
    assert not green()
    desk.tap("PGUP", "PGUP")
    assert green()
