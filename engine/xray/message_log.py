"""Turns taps into the Talk panel's lines: what ui, cgame, the engine and game tell each other."""

from collections.abc import Iterator

from engine.api.xray import Component, LoggedMessage, MessageKind, Packet, SegmentKind
from engine.common import taps
from engine.common.console.language import quote

GAME, SERVER, CLIENT, CGAME, UI = Component
DOWN = (GAME, SERVER, CLIENT, CGAME)
ROUTES = {
    "engine": ((UI, CLIENT), "run by the engine"),
    "cvar": ((UI, CLIENT), "a cvar"),
    "alias": ((UI, CLIENT), "an alias"),
    "unknown": ((UI, CLIENT), "unknown"),
    "cgame": ((UI, CGAME), "run by cgame"),
    "ui": ((CLIENT, UI), "run by ui"),
    "game": ((UI, SERVER, GAME), "run by game's console"),
    "server": ((UI, CLIENT), "forwarded"),
}
SENDERS = {"game": GAME, "cgame": CGAME, "ui": UI}
LEFT_OUT = ("+", "-", "wait", "seat")  # these come so often that they would hide the rest


def message_for(tap: taps.Tap, now: float) -> LoggedMessage | None:
    match tap:
        case taps.CommandRouted(seat, args, route, by) if not args[0].lower().startswith(LEFT_OUT):
            path, fate = ROUTES[route]
            if by:
                path = SENDERS[by], *(each for each in path if each not in (UI, SENDERS[by]))
                fate = f"from {by}, {fate}"
            return LoggedMessage(now, seat, MessageKind.COMMAND, path, f"{quote(args)}  ({fate})")
        case taps.CvarChanged(seat, name, value, flags):
            path = (SERVER, GAME) if {"serverinfo", "systeminfo"} & {*flags} else (CLIENT, CGAME)
            return LoggedMessage(now, seat, MessageKind.CVAR, path, f"{name} = {value}")
        case taps.ConfigstringChanged(who, index, value):
            path = DOWN[:2] if who == taps.SERVER else DOWN[1:]
            verb = "set" if who == taps.SERVER else "got"
            return LoggedMessage(
                now, who, MessageKind.CONFIGSTRING, path, f"{verb} {index}: {value}"
            )
        case taps.StatChanged(seat, name, figure):
            return LoggedMessage(now, seat, MessageKind.STAT, DOWN, f"{name} = {figure}")
        case taps.ServerCommandRun(seat, args):
            return LoggedMessage(now, seat, MessageKind.SERVER_COMMAND, DOWN, quote(args))
    return None


def messages_in(packet: Packet, now: float) -> Iterator[LoggedMessage]:
    """The reliable commands in a packet that has reached the server."""
    for segment in packet.segments:
        if segment.kind is SegmentKind.RELIABLE and packet.datagram.to_server:
            kind = MessageKind.CVAR if segment.name == "userinfo" else MessageKind.COMMAND
            yield LoggedMessage(
                now, packet.datagram.seat, kind, (CLIENT, SERVER, GAME), segment.detail
            )
