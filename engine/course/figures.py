"""The figures that a lesson quotes, such as `{bytes update rocket}`, measured over one step.

A figure is of the step's seat, unless it starts with `left`, `right` or `seat N`. To add one, give
it a row in FIGURES and in the table in docs/teaching.md.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import chain, groupby, pairwise
from statistics import fmean
from typing import NamedTuple

from engine.api.cgame import SegmentFilter, SegmentKind
from engine.api.xray.history import MessageKind
from engine.api.xray.lessons import LessonStep
from engine.api.xray.packets import UDP_IP_HEADERS, Packet, PacketSegment, with_udp_and_ip
from engine.api.xray.scores import ClientScore
from engine.common.clock import TICK
from engine.common.configstrings import decode_info
from engine.common.console.language import leading_number
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.common.schema import Schema
from engine.common.taps import SERVER
from engine.common.text import uncoloured
from engine.course.duel_figures import DUEL_FIGURES
from engine.course.meter import ClientMeter
from engine.rivals import MODELS

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
SIDES = ("left", "right")
_FIGURE = re.compile(r"(?:(left|right|seat [1-4]) )?(\S*) ?(.*)", re.DOTALL)
_EARLIER = re.compile(r"step ([1-9]\d{0,2}) (.*)", re.DOTALL)
# Release 1.0 compared two encodings. These figures now count what a `full` observer is really sent.
AGAINST_FULL = ("every_tick", "saving")

Value = int | str
Measure = Callable[[ClientMeter, str], Value]


class FigureName(NamedTuple):
    whose: str  # left, right or seat N; "" for the step's seat
    name: str
    argument: str

    @classmethod
    def parse(cls, text: str) -> "FigureName":
        found = _FIGURE.fullmatch(text)
        assert found
        return cls(*found.groups(""))


def of_earlier_step(figure: str) -> tuple[int, str]:
    """For one such as `step 2 hits`, 2 and `hits`. For any other, 0 and itself."""
    found = _EARLIER.fullmatch(figure)
    return (int(found[1]), found[2]) if found else (0, figure)


def parse_filter(text: str, schema: Schema | None = None) -> SegmentFilter:
    """A filter from words such as `update rocket`. With `schema`, the name is checked too."""
    kind, _, name = text.partition(" ")
    if kind not in list(SegmentKind):
        raise UserError(f'"{text}" must start with one of {", ".join(SegmentKind)}')
    if schema and name and kind != SegmentKind.RELIABLE:
        check_name(name, kind, schema)
    return SegmentFilter(SegmentKind(kind), name)


def check_name(name: str, kind: str, schema: Schema) -> None:
    """Refuse a name that no segment of this kind has, since its figures would all be 0."""
    known = {
        "header": ["channel", "snapshot", "progress", *MODELS],
        "input": ["moves"],
        "event": [each.name for each in schema.events.values()],
        "stat": [each.name for each in schema.stats.values()],
    }.get(kind, [each.name for each in schema.entities.values()])
    if name not in known:
        raise UserError(f'there is no {kind} "{name}"; there are {", ".join(known)}')


def _ms(seconds: float) -> int:
    return round(seconds * 1000)


# From the packets.


def _segments(meter: ClientMeter, what: str) -> list[tuple[Packet, PacketSegment]]:
    return meter.segments(parse_filter(what))


def _bytes(meter: ClientMeter, what: str) -> int:
    return sum(segment.size for _, segment in _segments(meter, what))


def _entity_bytes(meter: ClientMeter, type: str) -> int:
    return _bytes(meter, f"update {type}") + _bytes(meter, f"removal {type}")


def _repair_time(meter: ClientMeter, what: str) -> int:
    repairs = ((packet, segment.repairs) for packet, segment in _segments(meter, what))
    return _ms(max((new.sent - old.sent for new, old in repairs if old), default=0))


def _packets(meter: ClientMeter, way: str) -> list[Packet]:
    return [it for it in meter.packets if it.to_server == (way == "up") and not it.duplicate]


def _link_bytes(meter: ClientMeter, _: str) -> int:
    packets = [each for each in meter.packets if not each.duplicate]
    size = with_udp_and_ip(sum(len(each.data) for each in packets), len(packets))
    return round(size / max(1, meter.steps) / TICK)


def _content_bytes(meter: ClientMeter, _: str) -> int:
    segments = (each for it in meter.packets if not it.duplicate for each in it.segments)
    size = sum(each.size for each in segments if each.kind is not SegmentKind.HEADER)
    return round(size / max(1, meter.steps) / TICK)


def _updates_of(pick: Callable[..., tuple[float, int]], meter: ClientMeter, _: str) -> int:
    """The updates of the nearest or the farthest followed entity, apart from the client's own."""
    last = ((id, path[max(path)]) for id, path in meter.server_paths.items())
    others = [(far, id) for id, at in last if (far := math.dist(at, meter.eyes[-1])) > 1]
    entity = pick(others, default=(0, -1))[1]
    return sum(segment.entity == entity for _, segment in _segments(meter, "update"))


# From the places of the followed entities.


def _strides(path: Iterable[Vec]) -> list[float]:
    return [math.dist(before, after) for before, after in pairwise(path)]


def _runners_strides(meter: ClientMeter) -> list[float]:
    """How far the client moved, in each tick, the entity that it moved furthest."""
    return max((_strides(path.values()) for path in meter.paths.values()), key=sum, default=[])


def _longest_freeze(meter: ClientMeter, _: str) -> int:
    runs = (len([*run]) for moves, run in groupby(_runners_strides(meter), bool) if not moves)
    return _ms(max(runs, default=0) * TICK)


def _response(meter: ClientMeter, _: str) -> int:
    """From the step's start until the client first draws a followed entity somewhere else."""
    strides = (_strides(path.values()) for path in meter.paths.values())
    moved = (steps for each in strides for steps, far in enumerate(each, 1) if far)
    return _ms(min(moved, default=0) * TICK)


def _past_wall(meter: ClientMeter, _: str) -> int:
    collision = meter.world.collision
    furthest = 0.0
    for path in meter.paths.values():
        if wall := collision.trace(path[min(path)], path[max(path)]):
            furthest = max(furthest, math.dist(wall.origin, path[max(path)]))
    return round(furthest)


def _travelled(meter: ClientMeter, condition: str) -> int:
    """With a condition such as `cg_predict 0`, only the ticks in which a cvar had that value."""
    name, _, value = condition.partition(" ")
    if name:
        _cvar(meter, name)  # refuses one that does not exist
    strides = zip(_strides(meter.eyes), meter.cvars[1:], strict=True)
    return round(sum(far for far, cvars in strides if not name or cvars.get(name) == value))


def _drift(meter: ClientMeter, _: str) -> int:
    shown = meter.state.cgame.prediction_report().origin
    return round(math.dist(shown, meter.eyes[-1])) if shown and meter.eyes else 0


def _drawn_flight(meter: ClientMeter, _: str) -> int:
    return round(sum(_runners_strides(meter)))


def _disagreement(of: Callable[[list[float]], float], meter: ClientMeter, _: str) -> int:
    return round(of([it.gap for it in meter.sightings if it.gap is not None] or [0]))


def _exposed(meter: ClientMeter, _: str) -> int:
    return round(100 * fmean([it.gap is not None for it in meter.sightings if it.hidden] or [0]))


def _seen(meter: ClientMeter, type: str) -> int:
    cgame = meter.probe.cgame(meter.number)
    return sum(each.type == type for each in cgame.drawn(1.0)) if cgame else 0


def _on_server(meter: ClientMeter, type: str) -> int:
    return sum(each.entity.type.name == type for each in meter.running.entities.living())


def _noted(meter: ClientMeter, event: str) -> int:
    effects = (each for each in meter.probe.effects() if each.time > meter.began)
    return sum((each.who, each.text) == (meter.number, event) for each in effects)


# From the clocks and the shots.


def _last(values: Iterable[float]) -> int:
    return round([0, *values][-1])


def _commands_made(meter: ClientMeter, _: str) -> int:
    numbers = [each.predicted for each in meter.clocks()] or [0]
    return numbers[-1] - numbers[0]


def _behind(meter: ClientMeter, _: str) -> int:
    targets = (shot.target for shot in meter.shots() if shot.target)
    return _last(math.dist(each.claimed, each.present) for each in targets)


# From the console and the configstrings.


def _cvar(meter: ClientMeter, name: str) -> str:
    if not meter.session.shell.cvars.find(name, meter.number):
        raise UserError(f'there is no cvar "{name}"')
    return meter.session.shell.cvars.string(name, meter.number)


def _copy(meter: ClientMeter, name: str) -> str:
    declared = meter.session.modules.cgame.registry.cvars
    if not (cvar := next((it for it in declared if it.name.lower() == name.lower()), None)):
        raise UserError(f'cgame has no copy of a cvar "{name}"')
    return meter.state.cvars[cvar].string


def _stat(meter: ClientMeter, name: str) -> Value:
    value = next((it for stat, it in meter.state.receiver.stats.items() if stat.name == name), 0)
    return value if isinstance(value, str) else round(value)


def _configstring_delay(meter: ClientMeter, index: str) -> int:
    sent = meter.messages(MessageKind.CONFIGSTRING, SERVER, index)
    got = meter.messages(MessageKind.CONFIGSTRING, meter.number, index)
    return _ms(got[0].time - sent[0].time) if sent and got else 0


def _configstring(meter: ClientMeter, where: str) -> str:
    """`INDEX`, or `INDEX KEY` for one value of an info string."""
    index, _, key = where.partition(" ")
    strings = meter.seat.configstrings
    value = next((value for number, value in strings.items() if str(number) == index), "")
    return decode_info(value).get(key, "") if key else value


def _configstring_values(meter: ClientMeter, index: str) -> str:
    heard = meter.messages(MessageKind.CONFIGSTRING, meter.number, index)
    return " then ".join(each.args[1] for each in heard)


def _route(meter: ClientMeter, name: str) -> str:
    heard = meter.messages(MessageKind.COMMAND, meter.number, name)
    return heard[0].route if heard else "never typed"


def _order(meter: ClientMeter, name: str) -> str:
    heard = meter.messages(MessageKind.COMMAND, meter.number, name)
    return ", ".join(each.args[1] for each in heard if each.args[1:])


def _score(name: str, meter: ClientMeter, _: str) -> int:
    return meter.score[ClientScore._fields.index(name)]


def _of_duel(figure: Callable[[ClientMeter], int], meter: ClientMeter, _: str) -> int:
    return figure(meter)


OF_SEGMENTS: dict[str, Measure] = {
    "sent": lambda it, what: len(_segments(it, what)),
    "bytes": _bytes,
    "lost": lambda it, what: sum(packet.lost for packet, _ in _segments(it, what)),
    "repairs": lambda it, what: sum(bool(segment.repairs) for _, segment in _segments(it, what)),
    "repair_ms": _repair_time,
}
OF_TYPES: dict[str, Measure] = {
    "entity_bytes": _entity_bytes,
    "once": _entity_bytes,  # release 1.0's name for that
    "seen": _seen,
    "on_server": _on_server,
    "hidden_ms": lambda it, type: _ms(it.hidden_ticks[type] * TICK),
}
OF_DIRECTIONS: dict[str, Measure] = {
    "packets": lambda it, way: len(_packets(it, way)),
    "packets_lost": lambda it, way: sum(each.lost for each in _packets(it, way)),
    "udp_ip_bytes": lambda it, way: len(_packets(it, way)) * UDP_IP_HEADERS,
}
FIGURES: dict[str, Measure] = {
    **OF_SEGMENTS,
    **OF_TYPES,
    **OF_DIRECTIONS,
    **{name: partial(_score, name) for name in ClientScore._fields},
    **{name: partial(_of_duel, figure) for name, figure in DUEL_FIGURES.items()},
    "link_bytes_per_second": _link_bytes,
    "content_bytes_per_second": _content_bytes,
    "disagreement": partial(_disagreement, fmean),
    "worst_disagreement": partial(_disagreement, max),
    "exposed": _exposed,
    "drawn_flight": _drawn_flight,
    "queue_ms": lambda it, _: _ms(it.seat.connection.down.queued),
    "nearest_updates": partial(_updates_of, min),
    "farthest_updates": partial(_updates_of, max),
    "ticks": lambda it, _: it.match.tick - it.first_tick,
    "flight_ticks": lambda it, _: max(map(len, it.server_paths.values()), default=0),
    "response_ms": _response,
    "past_wall": _past_wall,
    "longest_jump": lambda it, _: round(max(_runners_strides(it), default=0)),
    "longest_freeze_ms": _longest_freeze,
    "freezes": lambda it, _: sum(not moves for moves, _ in groupby(_runners_strides(it), bool)),
    "travelled": _travelled,
    "drift": _drift,
    "noted": _noted,
    "misses": lambda it, _: len(it.corrections()),
    "correction": lambda it, _: _last(each.miss.length for each in it.corrections()),
    "replayed": lambda it, _: _last(len(each.replayed) - 1 for each in it.corrections()),
    "commands_made": _commands_made,
    "buffered": lambda it, _: _last(each.waiting for each in it.clocks()),
    "most_buffered": lambda it, _: max((each.waiting for each in it.clocks()), default=0),
    "shots": lambda it, _: len([*it.shots()]),
    "hits": lambda it, _: sum(shot.hit for shot in it.shots()),
    "hits_rewound": lambda it, _: sum(shot.hit and shot.rewind > 0 for shot in it.shots()),
    "hits_in_cover": lambda it, _: sum(shot.hit and shot.covered for shot in it.shots()),
    "rewind_ms": lambda it, _: _last(shot.rewind * 1000 for shot in it.shots()),
    "behind": _behind,
    "cvar": _cvar,
    "copy": _copy,
    "stat": _stat,
    "configstring": _configstring,
    "configstring_ms": _configstring_delay,
    "configstring_values": _configstring_values,
    "commands": lambda it, name: len(it.messages(MessageKind.SERVER_COMMAND, it.number, name)),
    "route": _route,
    "order": _order,
}


def figures_in(*texts: str) -> list[str]:
    return [figure for text in texts for figure in PLACEHOLDER.findall(text)]


def live_figures(step: LessonStep) -> list[str]:
    """Those of its checks and readouts, which are measured in every tick."""
    checked = [each.figure for each in step.goal.checks] if step.goal else []
    return checked + figures_in(*(text for _, text in step.readouts))


def quoted_figures(step: LessonStep) -> list[str]:
    return live_figures(step) + figures_in(step.caption, *chain(*step.table))


def check_figure(figure: str, schema: Schema) -> None:
    _, name, argument = FigureName.parse(figure)
    if name not in (*FIGURES, *AGAINST_FULL):
        raise UserError(f'there is no figure "{name}"; there are {", ".join(FIGURES)}')
    if name in OF_SEGMENTS:
        parse_filter(argument, schema)
    elif name in (*OF_TYPES, *AGAINST_FULL, "stat"):
        check_name(argument, "stat" if name == "stat" else "entity type", schema)
    elif name in OF_DIRECTIONS and argument not in ("up", "down"):
        raise UserError(f"{name} takes up or down")


def measure(figure: str, meters: Mapping[str, ClientMeter]) -> Value:
    """`meters` has one for each `FigureName.whose` that the step uses."""
    whose, name, argument = FigureName.parse(figure)
    if name not in AGAINST_FULL:
        return FIGURES[name](meters[whose], argument)
    full = _entity_bytes(meters["right"], argument)
    return round(full / (_entity_bytes(meters[""], argument) or 1)) if name == "saving" else full


def as_number(value: Value) -> float:
    return leading_number(value) if isinstance(value, str) else value


def fill_in(text: str, figures: Mapping[str, Value]) -> str:
    """A text with its figures in place, and picked out in colour."""

    def show(found: re.Match[str]) -> str:
        value = figures[found[1]]
        return f"^3{value:,}^7" if isinstance(value, int) else f"^3{uncoloured(value)}^7"

    return PLACEHOLDER.sub(show, text)
