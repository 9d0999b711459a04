"""The ui module: what main.py hands to the engine."""

from engine.api import Call, UiHost, command
from ui import settings, xray
from ui.interface import Interface
from ui.menus.main import MainMenu
from ui.menus.pause import PauseMenu, TeamMenu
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
    registry.menu("pause", PauseMenu)
    registry.menu("team", TeamMenu)
    xray.register(registry)
    return module
