"""Turns taps into the Talk panel's lines: what ui, cgame, the engine and game tell each other.

No module calls another. So every path here starts in the engine, ends there or passes through it.
"""

from engine.api.modules import Modules
from engine.api.xray.history import Component, LoggedMessage, MessageKind
from engine.common import configstrings as cs
from engine.common import taps
from engine.common.console.language import quote

GAME, SERVER, CLIENT, CGAME, UI = Component
DOWN = (GAME, SERVER, CLIENT, CGAME)
ROUTES = {  # where a command goes after the engine's queue
    "engine": ((), "run by the engine"),
    "cvar": ((), "a cvar"),
    "alias": ((), "an alias"),
    "unknown": ((), "unknown"),
    "cgame": ((CGAME,), "run by cgame"),
    "ui": ((UI,), "run by ui"),
    "game": ((SERVER, GAME), "run by game's console"),
    "server": ((), "forwarded"),
}
SENDERS = {"": (CLIENT,), "game": (GAME, SERVER), "cgame": (CGAME, CLIENT), "ui": (UI, CLIENT)}
LEFT_OUT = ("+", "-", "wait", "seat", "xray_")  # these come so often that they would hide the rest
SET_BY_THE_ENGINE = (
    *(cs.CS_SERVERINFO, cs.CS_SYSTEMINFO, cs.CS_MESSAGE, cs.CS_MOTD),
    *(cs.CS_SHARED_MODS, cs.CS_NUMBERS),
)


class MessageRoutes:
    def __init__(self, modules: Modules) -> None:
        game, cgame, ui = (module.registry.cvars for module in modules)
        declared = ((ui, (CLIENT, UI)), (cgame, (CLIENT, CGAME)), (game, (SERVER, GAME)))
        # A cvar's new value goes from the engine to the copy of the module that declared it.
        self._cvar_paths = {cvar.name: path for cvars, path in declared for cvar in cvars}

    def message_for(self, tap: taps.Tap, now: float) -> LoggedMessage | None:
        match tap:
            case taps.CommandRouted(seat, args) if not args[0].lower().startswith(LEFT_OUT):
                return _routed(tap, now)
            case taps.CvarChanged(seat, name, value, flags):
                end = SERVER if {"serverinfo", "systeminfo"} & {*flags} else CLIENT
                path = self._cvar_paths.get(name, (end,))
                return LoggedMessage(now, seat, MessageKind.CVAR, path, f"{name} = {value}")
            case taps.ConfigstringChanged(seat, index, value):
                setter = DOWN[1:2] if index in SET_BY_THE_ENGINE else DOWN[:2]
                verb, stops = ("set", setter) if seat == taps.SERVER else ("got", DOWN[1:])
                text, args = f"{verb} {index}: {value}", (str(index), value)
                return LoggedMessage(now, seat, MessageKind.CONFIGSTRING, stops, text, args)
            case taps.StatChanged(seat, name, figure):
                return LoggedMessage(now, seat, MessageKind.STAT, DOWN, f"{name} = {figure}")
            case taps.ServerCommandRun(seat, args):
                return LoggedMessage(now, seat, MessageKind.SERVER_COMMAND, DOWN, quote(args), args)
            case taps.ReliableArrived(seat, args):
                kind = MessageKind.CVAR if args[:1] == ("userinfo",) else MessageKind.COMMAND
                args = args[1:] if kind is MessageKind.COMMAND else args
                return LoggedMessage(now, seat, kind, (CLIENT, SERVER, GAME), quote(args), args)
        return None


def _routed(tap: taps.CommandRouted, now: float) -> LoggedMessage:
    start, (onward, fate) = SENDERS[tap.sender], ROUTES[tap.route]
    if start[-1] is SERVER and onward:
        onward = onward[1:] if onward[0] is SERVER else (CLIENT, *onward)
    route = f"from {tap.sender}, {fate}" if tap.sender else fate
    path, text = (*start, *onward), f"{quote(tap.args)}  ({route})"
    return LoggedMessage(now, tap.seat, MessageKind.COMMAND, path, text, tap.args, route)
