"""The menus, worked by one player with the keyboard and the mouse."""

import socket

import pytest

import main
from engine.api import Canvas
from game.shared.configstrings import read_players
from game.shared.map_preview import BARRIERS
from tests.arenas import thing, write_map
from tests.cgame.observe import calls
from tests.ui.devices import Desk
from ui.interface import Overlay
from ui.page import Page

LOOPBACK = "net_ip 127.0.0.1; net_discover 127.0.0.1:{port}; net_port {port}"


@pytest.fixture
def port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def teams(desk):
    return sorted(each.team for each in read_players(desk.ui.host.configstring))


def test_a_single_match_is_at_first_two_against_two_for_the_flag(rig, desk):
    desk.choose("Play", "Single match", "Start").rig.step(20)
    assert [rig.cvar(it) for it in ("capturelimit", "timelimit", "bot_skill")] == ["3", "0", "2"]
    assert (rig.cvar("mapname"), rig.cvar("g_gametype"), desk.menu) == ("foundry", "4", None)
    assert teams(desk) == ["blue", "blue", "red", "red"]
    assert not rig.err and not rig.session.online


@pytest.mark.slow
def test_esc_freezes_the_match_from_the_very_next_step(rig, desk):
    rig.run("map foundry; bind ESCAPE quit")
    tick, before = rig.tick, desk.picture()
    desk.tap("ESCAPE").rig.step(30)
    assert (rig.tick, rig.cvar("cl_paused")) == (tick, "1") and (desk.picture() != before).any()
    desk.tap("ESCAPE")
    assert (rig.tick, rig.cvar("cl_paused")) == (tick + 2, "0")


@pytest.mark.slow
def test_the_esc_menu_adds_and_removes_bots_restarts_and_leaves(rig, desk):
    desk.choose("Play", "Single match", "Start").rig.step(20)
    desk.tap("ESCAPE").choose("Players", "Bots", "Add").tap(*["ESCAPE"] * 3).rig.step(10)
    assert len(teams(desk)) == 5
    desk.tap("ESCAPE").choose("Players", "Bots", "Remove", "Remove").tap(*["ESCAPE"] * 3).rig.step(
        10
    )
    assert len(teams(desk)) == 3

    match = rig.match
    desk.tap("ESCAPE").choose("Match", "Restart", "Cancel")
    assert rig.match is match
    desk.choose("Restart", "Restart").rig.step(10)
    assert rig.match is not match and desk.menu is None

    desk.tap("ESCAPE").choose("Leave", "Leave")
    assert (desk.menu, rig.cvar("sv_running"), rig.cvar("bot_minplayers")) == ("MainMenu", "0", "0")
    desk.choose("Quit")
    assert rig.engine.session.exit_code is None
    desk.choose("Quit")
    assert rig.engine.session.exit_code == 0


@pytest.mark.slow
def test_bot_items_follow_bot_enable(rig, desk):
    rig.run("bot_enable 0; map foundry; togglemenu")
    assert desk.row("Match").enabled
    assert not desk.choose("Players").row("Bots").enabled
    assert desk.choose("Bots").menu == "PlayersMenu"


@pytest.mark.slow
def test_a_menu_stacks_once_and_map_or_close_all_closes_it(rig, desk):
    rig.run("map foundry; addbot Rivet 1 red; ui_teamOrders; ui_teamOrders")
    assert len(desk.ui.stack) == 1
    rig.run("ui_open video; ui_closeAll")
    assert (desk.menu, rig.cvar("cl_paused")) == (None, "0")
    rig.run("ui_teamOrders; map foundry")
    assert desk.menu is None
    desk.tap("o").choose("Defend").rig.step(5)
    assert any("Rivet" in line["text"] for line in rig.events("command") if "chat" in line["text"])


@pytest.mark.slow
def test_a_waiting_script_does_not_hold_up_a_menu(rig, desk):
    rig.shell.queue.add("wait 1000")
    desk.rig.step()
    desk.choose("Play", "Single match", "Start").rig.step(20)
    assert len(teams(desk)) == 4


def test_the_mouse_works_rows_sliders_and_the_back_button(rig, desk):
    def click_row(label, along):
        desk.picture()
        index = [row.label for row in desk.ui.stack[-1].rows()].index(label)
        box = desk.ui.stack[-1].row_list._boxes[index]  # at 1280x720, a unit is a pixel
        desk.click(box.x + box.width * along, box.centre.y)

    click_row("Settings", 0.5)
    click_row("Sound", 0.5)
    click_row("Volume", 0.55)
    assert 0.2 <= float(rig.cvar("s_volume")) <= 0.35
    desk.click(*desk.ui.stack[-1].back_button.centre)
    assert desk.menu == "SettingsMenu"


def test_settings_come_back_after_a_restart(new_rig, rig, desk):
    desk.choose("Settings", "Video", "Effects", "UI scale").tap("ESCAPE")
    desk.choose("Controls", "Move up").tap("i", "ESCAPE")
    desk.choose("Player", "Name").type("Жанна").tap("ENTER")
    rig.close()
    again = new_rig()
    assert [again.cvar(each) for each in ("cg_effects", "ui_scale", "name")] == [
        "3",
        "1.1",
        "Жанна",
    ]
    assert again.shell.binds.of(1)["i"] == "+forward" and "w" not in again.shell.binds.of(1)


def test_a_name_that_cannot_be_stored_is_refused_with_the_reason(rig, desk):
    desk.choose("Settings", "Player", "Name").type("a;b").tap("ENTER")
    assert "cannot hold" in desk.ui.stack[-1].message and rig.cvar("name") == "Player 1"


def test_binding_another_seats_key_is_shown_and_settled(rig, desk):
    binds = rig.shell.binds
    desk.choose("Settings", "Controls", "Fire").tap("UPARROW")
    assert "Move up on Keyboard 2" in desk.ui.stack[-1].message
    desk.choose("Cancel")
    assert "UPARROW" not in binds.of(1)
    desk.choose("Fire").tap("UPARROW").choose("Use it here")
    assert binds.of(1)["UPARROW"] == "+attack" and "UPARROW" not in binds.of(2)
    desk.choose("Reset", "Reset")
    assert binds.of(2)["UPARROW"] == "+forward" and "UPARROW" not in binds.of(1)


@pytest.mark.slow
def test_chat_stays_text(rig, desk):
    rig.run("map foundry")
    desk.down("t").type("t").up("t")
    assert rig.cvar("cl_paused") == "0"
    desk.type('hi"; quit; %s').tap("ENTER").rig.step(5)
    assert any(line["text"].count("quit; %s") for line in rig.events("command"))
    assert rig.engine.session.exit_code is None and "thi" not in str(rig.events("command"))


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scale"), [((1024, 768), 1.5), ((40, 30), 1)])
def test_every_menu_draws_with_its_rows_on_the_screen(new_rig, port, size, scale):
    desk = Desk(new_rig(size=size))
    desk.rig.run(f"{LOOPBACK.format(port=port)}; ui_scale {scale}; map foundry; bot_minplayers 12")
    for name in desk.ui.menus:
        desk.rig.run(f"ui_closeAll; wait 2; ui_open {name}").step()
        desk.ui.open(name)
        desk.picture()
        menu, _, unit = desk.ui._drawn
        if menu.back_button and size[0] > 100:
            assert menu.back_button.x >= 0 and menu.back_button.bottom <= size[1] * unit, name


@pytest.mark.slow
def test_the_main_and_pause_menus_have_six_rows_and_every_page_is_still_reached(rig, desk):
    assert len(desk.ui.stack[-1].rows()) == 6
    for label, menu in (("Lessons", "LessonsMenu"), ("Demos", "DemosMenu")):
        assert desk.choose("X-ray", label).menu == menu
        desk.tap("ESCAPE", "ESCAPE")
    rig.run("cl_seats 2; map foundry; togglemenu")
    assert len(desk.ui.stack[-1].rows()) == 6
    assert desk.choose("Players", "Seats").menu == "LobbyMenu"
    desk.tap("ESCAPE", "ESCAPE").choose("Leave", "Quit")
    assert rig.engine.session.exit_code == 0


@pytest.mark.slow
def test_the_offer_of_training_can_be_clicked(rig, desk, monkeypatch):
    (at,) = (it[2] for it in calls(rig, monkeypatch, "text") if "Train for" in it[1])
    desk.click(at[0] + 40, at[1]).rig.step(5)
    assert desk.career.playing == "training"


@pytest.mark.slow
def test_a_maps_picture_shows_its_panes(rig, desk, tmp_path):
    def glass(*things):
        write_map(tmp_path, *things)
        rig.run("ui_closeAll; g_gametype 0; ui_map room; ui_open match")
        return (desk.picture() == dict(BARRIERS)["pane"]).all(axis=2).sum()

    assert glass() == 0
    assert glass(thing("pane", 160, 130, 8, 200)) > 50


@pytest.mark.parametrize("scale", [1, 1.5])
def test_the_main_menu_shows_all_of_its_items_at_once(rig, desk, scale):
    rig.run(f"ui_scale {scale}").step()
    desk.picture()
    menu = desk.ui.stack[-1]
    assert len(menu.row_list._boxes) == len(menu.rows())


@pytest.mark.slow
def test_hosting_and_joining_with_a_password(new_rig, tmp_path, port):
    host = Desk(new_rig().run(LOOPBACK.format(port=port)))
    host.choose("Network", "Host").tap("ENTER", "ENTER").choose("Password").type("sesame").tap(
        "ENTER"
    )
    host.choose("Start").rig.step(10)
    guest = Desk(new_rig(tmp_path / "guest").run(LOOPBACK.format(port=port)))

    def together(done):
        guest.rig.until(lambda: host.rig.session.step() or done())

    guest.choose("Network")
    together(guest.ui.host.servers)
    guest.choose("^2Glass Arena")
    together(lambda: guest.menu == "MessageDialog")
    assert "password" in guest.ui.stack[-1].message.lower()
    guest.choose("OK", "Network", "Password").type("sesame").tap("ENTER")
    guest.choose("Join by address").type(f"127.0.0.1:{port}").tap("ENTER")
    together(lambda: guest.ui.host.status.phase.name == "PLAYING")
    guest.tap("ESCAPE")
    assert not (guest.row("Match").enabled or guest.choose("Players").row("Bots").enabled)
    assert not guest.rig.session.paused


@pytest.mark.slow
def test_connecting_can_be_cancelled_and_says_why_it_failed(rig, desk, port):
    rig.run(LOOPBACK.format(port=port))
    desk.choose("Network", "Join by address").type("127.0.0.1:x").tap("ENTER")
    assert desk.menu == "MessageDialog"
    desk.ui.host.run("connect", f"127.0.0.1:{port}")
    rig.step(5)
    assert desk.ui.covers_view and desk.tap("ESCAPE").menu == "MainMenu"
    desk.ui.host.run("connect", f"127.0.0.1:{port}")
    rig.until(lambda: desk.menu == "MessageDialog")
    assert "no answer" in desk.ui.stack[-1].message.lower()


@pytest.mark.slow
def test_a_mod_adds_a_menu_an_item_and_an_overlay(new_rig):
    class Credits(Page):
        title = "Credits"

    class Curtain(Overlay):
        covers_view = False

        def key(self, press):
            self.covers_view |= press.key == "w"
            return press.key == "w"

        def draw(self, canvas: Canvas):
            assert canvas.size == (1280, 720)

    modules = main.load_modules()
    modules.ui.registry.menu("credits", Credits)
    modules.ui.registry.pause_menu_item("Credits", "ui_open credits")
    modules.ui.registry.overlay(Curtain)
    desk = Desk(new_rig(modules=modules).run("map foundry"))
    assert desk.tap("ESCAPE").choose("Credits").menu == "Credits"
    desk.tap("ESCAPE").down("w")
    assert desk.ui.covers_view and desk.rig.player().command.move_y == 0
    assert not desk.picture().any()


@pytest.mark.slow
def test_a_port_that_is_busy_is_refused_and_the_running_match_goes_on(rig, desk):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as other:
        other.bind(("127.0.0.1", 0))
        rig.run(f"net_ip 127.0.0.1; net_port {other.getsockname()[1]}; map foundry")
        running = rig.run("ui_open hostmatch").session.server.map
        desk.choose("Start")
        assert rig.step(5).session.server.map is running
        assert not rig.session.online
