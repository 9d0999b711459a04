"""The ui module: what main.py hands to the engine."""

from engine.api import Call, UiHost, command
from ui import settings, xray
from ui.interface import Interface
from ui.menus import chat, orders
from ui.menus import settings as settings_menus
from ui.menus.bots import BotsMenu
from ui.menus.join import JoinMenu
from ui.menus.lobby import Latecomers, Lobby
from ui.menus.main import MainMenu
from ui.menus.match_setup import MatchSetup
from ui.menus.pause import PauseMenu, TeamMenu
from ui.menus.results import Herald, Results
from ui.registry import UiRegistry


class Module:
    def __init__(self) -> None:
        self.registry = UiRegistry()

    def start(self, host: UiHost) -> Interface:
        return Interface(host, self.registry)


@command("ui_open MENU", "Open a menu by its name.")
def open_(ui: Interface, call: Call) -> None:
    ui.open(call.args[1], call.seat)


@command("ui_closeAll", "Close every menu.")
def close_all(ui: Interface, call: Call) -> None:
    ui.close_all()


def load() -> Module:
    module = Module()
    registry = module.registry
    registry.cvar(*settings.CVARS)
    registry.command(open_, close_all)
    registry.menu("main", MainMenu)
    registry.menu("couch", lambda ui, seat: Lobby(ui, seat, lambda: MatchSetup(ui, seat)))
    registry.menu("host", lambda ui, seat: Lobby(ui, seat, lambda: MatchSetup(ui, seat, True)))
    registry.menu("join", JoinMenu)
    registry.menu("pause", PauseMenu)
    registry.menu("team", TeamMenu)
    registry.menu("bots", BotsMenu)
    registry.menu("players", lambda ui, seat: Lobby(ui, seat, then=None))
    registry.menu("results", Results)
    registry.main_menu_item("Couch", "ui_open couch", "Up to four players at this machine.")
    registry.main_menu_item("Host", "ui_open host", "Start a match that others can join.")
    registry.main_menu_item("Join", "ui_open join", "Find a match on the LAN.")
    registry.overlay(Latecomers)
    registry.overlay(Herald)
    for part in (settings_menus, orders, chat):
        part.register(registry)
    xray.register(registry)
    return module
