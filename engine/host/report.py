"""`report` and `trace`: the match as JSON, for scripts."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from engine.api.cgame import CameraOverride, DrawnEntity
from engine.client.seat import Seat
from engine.common import taps
from engine.common.console.commands import Call, command
from engine.common.console.cvars import CvarFlag, CvarStore, Variable
from engine.common.console.language import quote
from engine.common.console.passwords import Passwords
from engine.common.files import GrowingFile, describe, write_atomically
from engine.common.geometry import Rect
from engine.host.session import Session
from engine.net.meter import LinkFigures

Json = dict[str, object]


class Display(NamedTuple):
    """How a session is being drawn."""

    renderer: str | None = None
    viewports: Mapping[int, Rect] = {}  # by seat, in pixels


class Comparison(NamedTuple):
    """How one of X-ray's side-by-side clients fares. The field names are the report's keys."""

    bytes_per_second: int
    error: int
    staleness_ms: int
    first_sight_ms: int
    seen: int  # entities, since it began
    missed: int


class PeerReport(NamedTuple):
    """How one peer of a duel fares. The field names are the report's keys."""

    tick: int
    confirmed: int
    input_delay: int  # ticks
    rollbacks: int
    desync: int | None  # a tick
    checksums: Mapping[str, int]  # by tick, of the last second that is confirmed


class Screen(Protocol):
    """What `report` and `trace` need of a front end."""

    @property
    def shown_session(self) -> Session:
        """The one that they describe: the program's own, unless another has the screen."""

    def display(self) -> Display: ...

    def compared(self) -> Sequence[Comparison]:
        """The left client and the right one; none if nothing is being compared."""

    def peers(self) -> Sequence[PeerReport]:
        """None unless there is a duel."""


def make_report(screen: Screen) -> Json:
    session = screen.shown_session
    display = screen.display()
    running = session.server.map
    server = None
    cvars = session.shell.cvars
    if running:
        living = (each.entity for each in running.entities.living())
        placed = (DrawnEntity(each.id, each.type.name, each.origin) for each in living)
        server = {
            "configstrings": _configstrings(running.configstrings, cvars.passwords),
            "entities": _entities(placed),
            "guests": [
                {"slot": slot, **_measured(client.connection.channel.meter.figures(at_server=True))}
                for slot, client in sorted(session.server.slots.items())
                if client.connection and not client.local
            ],
        }
    return {
        "tick": session.tick,
        "cvars": {each.name: _cvar(cvars, each) for each in cvars.visible_to(1)},
        "renderer": display.renderer,
        "server": server,
        "seats": [_seat(session, seat, display) for seat in session.seats],
        "compare": [each._asdict() for each in screen.compared()],
        "peers": [each._asdict() for each in screen.peers()],
    }


def _seat(session: Session, seat: Seat, display: Display) -> Json:
    state = seat.state
    view = state.cgame if state else seat.view
    up, down = seat.connection.up, seat.connection.down
    cvars = {}
    store = session.shell.cvars
    passwords = session.shell.passwords
    stats = {stat.name: value for stat, value in state.receiver.stats.items()} if state else {}
    for each in store.visible_to(seat.number):
        if state and each.flags & (CvarFlag.SYSTEMINFO | CvarFlag.USERINFO):
            cvars[each.name] = _cvar(store, each, state.cvars.read(each.name))
        elif each.seat:
            cvars[each.name] = _cvar(store, each)
    return {
        "seat": seat.number,
        "viewport": [int(each) for each in display.viewports.get(seat.number, (0, 0, 0, 0))],
        "view": _view(view.last_camera if view else None),
        "cvars": cvars,
        "configstrings": _configstrings(seat.configstrings, passwords),
        "entities": _entities(view.drawn(1.0) if view else ()),
        "stats": passwords.hide_in_json(stats),
        "net": {
            "bytes_in": down.bytes,
            "bytes_out": up.bytes,
            "packets_in": down.packets,
            "largest_packet": max(down.largest, up.largest),
            **_measured(seat.connection.channel.meter.figures(at_server=False)),
        },
    }


def _view(camera: CameraOverride | None) -> list[int]:
    sides = (*(camera.centre - camera.span / 2), *camera.span) if camera else (0, 0, 0, 0)
    return [round(each) for each in sides]


def _measured(figures: LinkFigures) -> Json:
    return {
        "ping_ms": round(figures.ping * 1000, 1),
        "loss_down": round(figures.loss_down * 100, 1),
        "loss_up": round(figures.loss_up * 100, 1),
        "bytes_per_second": round(figures.bytes_per_second),
    }


def _cvar(store: CvarStore, variable: Variable, value: str | None = None) -> Json:
    return {"value": store.shown(variable, value), "flags": variable.flags.names()}


def _configstrings(strings: Mapping[int, str], passwords: Passwords) -> Json:
    return {str(index): passwords.hide_in_configstring(strings[index]) for index in sorted(strings)}


def _entities(entities: Iterable[DrawnEntity]) -> list[Json]:
    return [each._asdict() for each in sorted(entities)]


def trace_line(tap: taps.Tap, passwords: Passwords) -> Json | None:
    """A tap as a line of the trace, without its tick; None for those that are not traced."""
    match tap:
        case taps.EntityLife(event, entity, type, origin):
            return _line(taps.SERVER, event, entity=entity, type=type, origin=origin)
        case taps.GameEvent(event, keys):
            return _line(taps.SERVER, event, **passwords.hide_in_json(dict(keys)))
        case taps.EntityUpdated(seat, entity, type, new, size):
            return _line(seat, "update", entity=entity, type=type, new=new, bytes=size)
        case taps.EntityRemoved(seat, entity, type, reason, size):
            return _line(seat, "remove", entity=entity, type=type, reason=reason, bytes=size)
        case taps.EventDelivered(seat, type, size):
            return _line(seat, "event", type=type, bytes=size)
        case taps.CgameEvent(seat, event, entity, origin):
            return _line(seat, event, entity=entity, origin=origin)
        case taps.ConfigstringChanged(who, index, value):
            value = passwords.hide_in_configstring(value)
            return _line(who, "configstring", index=index, value=value)
        case taps.ServerCommandRun(seat, args):
            return _line(seat, "command", text=quote(passwords.hide_in_command(args)))
    return None


def _line(who: int, event: str, **keys: object) -> Json:
    return {"who": who or "server", "event": event, **keys}


class Tracer:
    """Writes the taps to a file while `trace` is on."""

    def __init__(self, session: Session, screen: Screen) -> None:
        self._session = session
        self._screen = screen
        self._file: GrowingFile | None = None

    def start(self, name: str) -> None:
        path = self._session.shell.files.create(name)
        self.stop()
        self._file = GrowingFile(path)
        self._session.taps.listeners.append(self._write)

    def stop(self) -> None:
        file, self._file = self._file, None
        if file:
            tapped = self._session.taps  # a new list, as `emit` may be looping over the old one
            tapped.listeners = [each for each in tapped.listeners if each != self._write]
            file.close()

    def _write(self, tap: taps.Tap) -> None:
        if self._file and (line := trace_line(tap, self._session.shell.passwords)):
            text = json.dumps({"tick": self._screen.shown_session.tick, **line}) + "\n"
            try:
                self._file.append(text.encode())
            except OSError as error:
                self.stop()
                self._session.shell.log.error(f"the trace is cut short: {describe(error)}")


@command("report FILE", "Write this moment as JSON.")
def report(screen: Screen, call: Call) -> None:
    path = screen.shown_session.shell.files.create(call.args[1])
    write_atomically(path, json.dumps(make_report(screen), indent=1) + "\n")


@command("trace [FILE]", "Log events as JSON Lines; with no file, stop.")
def trace(tracer: Tracer, call: Call) -> None:
    if call.arg(1):
        tracer.start(call.args[1])
    else:
        tracer.stop()
