"""The figures that a caption quotes, such as `{bytes update rocket}`, measured over one step."""

import math
import re
from collections.abc import Callable, Iterator

from engine.api.xray import Cargo, Cost, Packet, Parcel, Topic, Wanted
from engine.common.clock import TICK
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.common.infostring import decode_info
from engine.common.taps import SERVER
from engine.common.text import uncoloured
from engine.session import Session
from engine.xray.probe import SessionProbe

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def wanted(text: str) -> Wanted:
    """From words such as `update rocket`."""
    cargo, _, name = text.partition(" ")
    if cargo not in list(Cargo):
        raise UserError(f'"{text}" must start with one of {", ".join(Cargo)}')
    return Wanted(Cargo(cargo), name)


class Tally:
    """What one seat, and the server, have done since it was made."""

    def __init__(self, session: Session, probe: SessionProbe, seat: int, follow: str) -> None:
        self.session, self.probe, self.seat, self._follow = session, probe, seat, follow
        self.began = session.clock.seconds
        self.misses_before = self.misses()[0]
        self.paths: dict[int, dict[int, list[Vec]]] = {SERVER: {}, seat: {}}  # by who, then entity
        probe.restart_costs()
        self.sample()

    def sample(self) -> None:
        for who, paths in self.paths.items():
            cgame = self.probe.cgame(who)
            for entity, type, origin in cgame.drawn(1.0) if cgame else ():
                if type == self._follow:
                    paths.setdefault(entity, []).append(origin)

    def misses(self) -> tuple[int, float]:
        cgame = self.probe.cgame(self.seat)
        return (cgame.misses()[0], cgame.misses()[1].length) if cgame else (0, 0)

    def parcels(self, what: str) -> Iterator[tuple[Packet, Parcel]]:
        kind = wanted(what)
        for packet in self.probe.packets(self.seat):
            if packet.flight.sent > self.began:
                yield from ((packet, each) for each in packet.parcels if kind.matches(each))

    def said(self, topic: Topic, who: int, start: str) -> list[tuple[float, str]]:
        return [
            (each.time, each.text)
            for each in self.probe.remarks()
            if each.time >= self.began
            and (each.topic, each.seat) == (topic, who)
            and each.text.startswith(start)
        ]

    def cost(self, type: str) -> Cost:
        return self.probe.costs(self.seat).get(type, Cost(0, 0))


def _ms(seconds: float) -> int:
    return round(seconds * 1000)


def _repair_time(tally: Tally, what: str) -> int:
    repairs = ((packet, parcel.repairs) for packet, parcel in tally.parcels(what))
    return _ms(max((new.flight.sent - old.flight.sent for new, old in repairs if old), default=0))


def _flight_ticks(tally: Tally, _: str) -> int:
    return max(map(len, tally.paths[SERVER].values()), default=0)


def _response(tally: Tally, _: str) -> int:
    """From the step's start until the client first draws a followed entity somewhere else."""
    paths = tally.paths[tally.seat].values()
    moved = (steps for path in paths for steps, point in enumerate(path) if point != path[0])
    return _ms(min(moved, default=0) * TICK)


def _past_wall(tally: Tally, _: str) -> int:
    collision, furthest = tally.session.server.running.world.collision, 0.0
    for path in tally.paths[tally.seat].values():
        if wall := collision.trace(path[0], path[-1]):
            furthest = max(furthest, math.dist(wall.origin, path[-1]))
    return round(furthest)


def _configstring_delay(tally: Tally, index: str) -> int:
    sent = tally.said(Topic.CONFIGSTRING, SERVER, f"set {index}:")
    got = tally.said(Topic.CONFIGSTRING, tally.seat, f"got {index}:")
    return _ms(got[0][0] - sent[0][0]) if sent and got else 0


def _configstring(tally: Tally, where: str) -> str:
    """`INDEX`, or `INDEX KEY` for one value of an info string."""
    index, _, key = where.partition(" ")
    strings = tally.session.seats[tally.seat].configstrings
    value = next((value for number, value in strings.items() if str(number) == index), "")
    return decode_info(value).get(key, "") if key else value


def _configstring_values(tally: Tally, index: str) -> str:
    heard = tally.said(Topic.CONFIGSTRING, tally.seat, f"got {index}:")
    return " then ".join(text.partition(": ")[2] for _, text in heard)


def _route(tally: Tally, name: str) -> str:
    heard = tally.said(Topic.COMMAND, tally.seat, name)
    return heard[0][1].rpartition("(")[2].rstrip(")") if heard else "never typed"


def _seen(tally: Tally, type: str) -> int:
    cgame = tally.probe.cgame(tally.seat)
    return sum(each.type == type for each in cgame.drawn(1.0)) if cgame else 0


def _noted(tally: Tally, event: str) -> int:
    marks = (each for each in tally.probe.marks() if each.time > tally.began)
    return sum((each.seat, each.text) == (tally.seat, event) for each in marks)


Figure = Callable[[Tally, str], int | str]

OF_PARCELS: dict[str, Figure] = {
    "sent": lambda it, what: len(list(it.parcels(what))),
    "bytes": lambda it, what: sum(len(parcel.data) for _, parcel in it.parcels(what)),
    "lost": lambda it, what: sum(packet.flight.lost for packet, _ in it.parcels(what)),
    "repairs": lambda it, what: sum(bool(parcel.repairs) for _, parcel in it.parcels(what)),
    "repair_ms": _repair_time,
}
FIGURES: dict[str, Figure] = {
    **OF_PARCELS,
    "once": lambda it, type: it.cost(type).once,
    "every_tick": lambda it, type: it.cost(type).every_tick,
    "saving": lambda it, type: round(it.cost(type).every_tick / (it.cost(type).once or 1)),
    "seen": _seen,
    "noted": _noted,
    "flight_ticks": _flight_ticks,
    "response_ms": _response,
    "past_wall": _past_wall,
    "misses": lambda it, _: it.misses()[0] - it.misses_before,
    "correction": lambda it, _: round(it.misses()[1]),
    "cvar": lambda it, name: it.probe.cvar(name, it.seat),
    "configstring": _configstring,
    "configstring_ms": _configstring_delay,
    "configstring_values": _configstring_values,
    "commands": lambda it, name: len(it.said(Topic.SERVER_COMMAND, it.seat, f"{name} ")),
    "route": _route,
}


def check_caption(caption: str) -> None:
    for figure in PLACEHOLDER.findall(caption):
        name, _, rest = figure.partition(" ")
        if name not in FIGURES:
            raise UserError(f'there is no figure "{name}"; there are {", ".join(FIGURES)}')
        if name in OF_PARCELS:
            wanted(rest)


def measure(caption: str, tally: Tally) -> dict[str, int | str]:
    """Each figure that a caption quotes."""
    split = {figure: figure.partition(" ") for figure in PLACEHOLDER.findall(caption)}
    return {figure: FIGURES[name](tally, rest) for figure, (name, _, rest) in split.items()}


def fill_in(caption: str, figures: dict[str, int | str]) -> str:
    """The figures are picked out in colour."""

    def show(found: re.Match[str]) -> str:
        value = figures[found[1]]
        return f"^3{value:,}^7" if isinstance(value, int) else f"^3{uncoloured(value)}^7"

    return PLACEHOLDER.sub(show, caption)
