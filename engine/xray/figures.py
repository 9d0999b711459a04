"""The figures that a caption quotes, such as `{bytes update rocket}`, measured over one step."""

import math
import re
from collections.abc import Callable, Iterator

from engine.api.packets import Packet, PacketSegment, SegmentFilter, SegmentKind
from engine.api.xray import EncodingCost, MessageKind
from engine.common.clock import TICK
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.common.infostring import decode_info
from engine.common.taps import SERVER
from engine.common.text import uncoloured
from engine.host.session import Session
from engine.xray.probe import SessionProbe

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def parse_filter(text: str) -> SegmentFilter:
    """A filter from words such as `update rocket`."""
    kind, _, name = text.partition(" ")
    if kind not in list(SegmentKind):
        raise UserError(f'"{text}" must start with one of {", ".join(SegmentKind)}')
    return SegmentFilter(SegmentKind(kind), name)


class StepMeter:
    """Measures what one seat and the server do during a lesson's step."""

    def __init__(self, session: Session, probe: SessionProbe, seat: int, follow: str) -> None:
        self.session, self.probe, self.seat, self._follow = session, probe, seat, follow
        self.began = probe.span.end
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
        report = cgame.prediction_report() if cgame else None
        return (report.misses, report.last_miss.length) if report else (0, 0)

    def segments(self, what: str) -> Iterator[tuple[Packet, PacketSegment]]:
        kind = parse_filter(what)
        for packet in self.probe.packets(self.seat):
            if packet.sent > self.began + TICK / 2:
                yield from ((packet, each) for each in packet.segments if kind.matches(each))

    def messages(self, kind: MessageKind, who: int, start: str) -> list[tuple[float, str]]:
        return [
            (each.time, each.text)
            for each in self.probe.messages()
            if each.time >= self.began
            and (each.kind, each.seat) == (kind, who)
            and each.text.startswith(start)
        ]

    def cost(self, type: str) -> EncodingCost:
        return self.probe.costs(self.seat).get(type, EncodingCost(0, 0))


def _ms(seconds: float) -> int:
    return round(seconds * 1000)


def _repair_time(meter: StepMeter, what: str) -> int:
    repairs = ((packet, segment.repairs) for packet, segment in meter.segments(what))
    return _ms(max((new.sent - old.sent for new, old in repairs if old), default=0))


def _flight_ticks(meter: StepMeter, _: str) -> int:
    return max(map(len, meter.paths[SERVER].values()), default=0)


def _response(meter: StepMeter, _: str) -> int:
    """From the step's start until the client first draws a followed entity somewhere else."""
    paths = meter.paths[meter.seat].values()
    moved = (steps for path in paths for steps, point in enumerate(path) if point != path[0])
    return _ms(min(moved, default=0) * TICK)


def _past_wall(meter: StepMeter, _: str) -> int:
    collision, furthest = meter.session.server.running.world.collision, 0.0
    for path in meter.paths[meter.seat].values():
        if wall := collision.trace(path[0], path[-1]):
            furthest = max(furthest, math.dist(wall.origin, path[-1]))
    return round(furthest)


def _configstring_delay(meter: StepMeter, index: str) -> int:
    sent = meter.messages(MessageKind.CONFIGSTRING, SERVER, f"set {index}:")
    got = meter.messages(MessageKind.CONFIGSTRING, meter.seat, f"got {index}:")
    return _ms(got[0][0] - sent[0][0]) if sent and got else 0


def _configstring(meter: StepMeter, where: str) -> str:
    """`INDEX`, or `INDEX KEY` for one value of an info string."""
    index, _, key = where.partition(" ")
    strings = meter.session.seats[meter.seat].configstrings
    value = next((value for number, value in strings.items() if str(number) == index), "")
    return decode_info(value).get(key, "") if key else value


def _configstring_values(meter: StepMeter, index: str) -> str:
    heard = meter.messages(MessageKind.CONFIGSTRING, meter.seat, f"got {index}:")
    return " then ".join(text.partition(": ")[2] for _, text in heard)


def _route(meter: StepMeter, name: str) -> str:
    heard = meter.messages(MessageKind.COMMAND, meter.seat, name)
    return heard[0][1].rpartition("(")[2].rstrip(")") if heard else "never typed"


def _seen(meter: StepMeter, type: str) -> int:
    cgame = meter.probe.cgame(meter.seat)
    return sum(each.type == type for each in cgame.drawn(1.0)) if cgame else 0


def _noted(meter: StepMeter, event: str) -> int:
    effects = (each for each in meter.probe.effects() if each.time > meter.began)
    return sum((each.seat, each.text) == (meter.seat, event) for each in effects)


Figure = Callable[[StepMeter, str], int | str]

OF_SEGMENTS: dict[str, Figure] = {
    "sent": lambda it, what: len(list(it.segments(what))),
    "bytes": lambda it, what: sum(segment.size for _, segment in it.segments(what)),
    "lost": lambda it, what: sum(packet.lost for packet, _ in it.segments(what)),
    "repairs": lambda it, what: sum(bool(segment.repairs) for _, segment in it.segments(what)),
    "repair_ms": _repair_time,
}
FIGURES: dict[str, Figure] = {
    **OF_SEGMENTS,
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
    "commands": lambda it, name: len(it.messages(MessageKind.SERVER_COMMAND, it.seat, f"{name} ")),
    "route": _route,
}


def check_caption(caption: str) -> None:
    for figure in PLACEHOLDER.findall(caption):
        name, _, rest = figure.partition(" ")
        if name not in FIGURES:
            raise UserError(f'there is no figure "{name}"; there are {", ".join(FIGURES)}')
        if name in OF_SEGMENTS:
            parse_filter(rest)


def measure(caption: str, meter: StepMeter) -> dict[str, int | str]:
    """The value of each figure that a caption quotes."""
    split = {figure: figure.partition(" ") for figure in PLACEHOLDER.findall(caption)}
    return {figure: FIGURES[name](meter, rest) for figure, (name, _, rest) in split.items()}


def fill_in(caption: str, figures: dict[str, int | str]) -> str:
    """The caption with its figures in place, and picked out in colour."""

    def show(found: re.Match[str]) -> str:
        value = figures[found[1]]
        return f"^3{value:,}^7" if isinstance(value, int) else f"^3{uncoloured(value)}^7"

    return PLACEHOLDER.sub(show, caption)
