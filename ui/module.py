"""Registers every menu, and gives main.py the ui module to hand to the engine."""

from functools import partial

from engine.api import Call, UiHost, command
from game.shared.catalogue import Catalogue
from game.shared.modes import SURVIVAL, WINNER_STAYS_ON
from game.shared.modes.options import HANDICAP
from ui import cvars, xray
from ui.couch.cup_setup import CupSetupMenu
from ui.couch.evening import Evening
from ui.couch.lobby import LobbyMenu
from ui.couch.pads import PadWatcher
from ui.couch.round_banner import RoundBanner
from ui.entry_points import RunningInterface
from ui.interface import Interface, MenuFactory
from ui.menus import chat, match_setup, mods, pause, settings
from ui.menus.controls import ControlsMenu, UnboundNotice
from ui.menus.join import JoinMenu
from ui.menus.main import MainMenu
from ui.registry import UiRegistry
from ui.results.cup import CupRounds
from ui.results.menu import ResultsOpener
from ui.solo import menus as solo
from ui.solo.career import Career
from ui.solo.fighter_menu import FighterMenu
from ui.solo.hints import ControlHints
from ui.solo.play import PlayMenu
from ui.solo.results import results_menu
from ui.solo.survival import SurvivalMenu, seed_rows
from ui.solo.versus import VersusCard


class Module:
    def __init__(self, catalogue: Catalogue) -> None:
        self.registry = UiRegistry(catalogue)

    def start(self, host: UiHost) -> RunningInterface:
        return RunningInterface(host, self.registry)


@command("ui_open MENU", "Open a menu by its name.")
def open_(ui: Interface, call: Call) -> None:
    ui.open(call.args[1], call.seat)


@command("ui_closeAll", "Close every menu.")
def close_all(ui: Interface, call: Call) -> None:
    ui.close_all()


def _lobby_then(name: str) -> MenuFactory:
    return lambda ui, seat: LobbyMenu(ui, seat, partial(ui.open, name, seat))


def load(catalogue: Catalogue) -> Module:
    """`catalogue` is game's list of modes and mutators."""
    module = Module(catalogue)
    registry = module.registry
    registry.cvar(*cvars.CVARS)
    registry.command(open_, close_all, pause.team_orders, solo.ladder, solo.training)
    registry.command(*chat.COMMANDS, mods.mods)
    setup = partial(match_setup.MatchSetupMenu, extra_rows=registry.extra_rows)
    registry.menu("main", partial(MainMenu, items=registry.main_items))
    registry.menu("play", PlayMenu)
    registry.menu("ladder", PlayMenu)
    registry.menu("fighter", FighterMenu)
    registry.menu("survival", SurvivalMenu)
    registry.menu("couch", _lobby_then("cup"))
    registry.menu("cup", CupSetupMenu)
    registry.menu("match", partial(setup, public=False))
    registry.menu("host", _lobby_then("hostmatch"))
    registry.menu("hostmatch", partial(setup, public=True))
    registry.menu("join", JoinMenu)
    registry.menu("pause", partial(pause.PauseMenu, items=registry.pause_items))
    registry.menu("team", pause.TeamMenu)
    registry.menu("bots", pause.BotsMenu)
    registry.menu("orders", pause.OrdersMenu)
    registry.menu("players", partial(LobbyMenu, open_next=None))
    registry.menu("results", results_menu)
    registry.menu("settings", settings.SettingsMenu)
    registry.menu("player", settings.PlayerMenu)
    registry.menu("controls", ControlsMenu)
    registry.menu("video", settings.VideoMenu)
    registry.menu("mods", mods.ModsMenu)
    registry.menu("sound", settings.SoundMenu)
    registry.mode(WINNER_STAYS_ON, match_setup.roster_rows)
    registry.mode(SURVIVAL, seed_rows)
    registry.mutator(HANDICAP, match_setup.handicap_rows)
    registry.main_menu_item("Couch", "ui_open couch", "A cup or a match, for up to four players.")
    registry.main_menu_item("Network", "ui_open join", "Host a match on the LAN, or join one.")
    # Evening and Career think first, as the others read them.
    registry.overlay(Evening, Career, PadWatcher, UnboundNotice, ResultsOpener, CupRounds)
    registry.overlay(ControlHints, VersusCard, RoundBanner)
    xray.register(registry)
    return module
