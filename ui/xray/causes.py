"""Finds the packet that caused something in a client's view, and what a packet caused.

An effect covers all that is within its radius of a line. That line is a point for an explosion.
"""

import math
from collections.abc import Iterable

from engine.api import TICK, Reason, SegmentFilter, SegmentKind, ShownEffect, Vec, clamp, heading
from engine.api.xray.history import Probe
from engine.api.xray.packets import REMOVED, Cause, Packet, PacketSegment, step_at

SAME_PLACE = 0.25  # map units
REPEATS_WITHIN = 3.0  # seconds
LONGEST_WAIT = 3  # steps, of a user command for its packet


def distance(point: Vec, start: Vec, end: Vec) -> float:
    """From a point to the line between two others."""
    line = end - start
    along = (point - start).dot(line) / (line.dot(line) or 1)
    return math.dist(point, start + line * clamp(along, 0, 1))


def capsule(start: Vec, end: Vec, radius: float) -> list[Vec]:
    """The outline of all that is within `radius` of a line."""
    way = (end - start).angle_degrees
    ends = (end, way - 90), (start, way + 90)
    points = [
        at + heading(first + turn, radius) for at, first in ends for turn in range(0, 181, 15)
    ]
    return [*points, points[0]]


def effect_at(point: Vec, effects: Iterable[ShownEffect]) -> ShownEffect | None:
    """Of the effects that cover a point, the one whose middle is nearest, for its size."""

    def radii_from(effect: ShownEffect) -> float:
        return distance(point, effect.start, effect.end) / effect.radius

    under = (each for each in effects if each.radius and radii_from(each) <= 1)
    return min(under, key=radii_from, default=None)


def newest(probe: Probe, seat: int, wanted: SegmentFilter, up: bool = False) -> Cause | None:
    """With `up`, only among the packets to the server."""
    packets = (it for it in reversed(probe.packets(seat)) if it.to_server or not up)
    found = ((it, each) for it in packets for each in it.segments if each.matches(wanted))
    return next(found, None)


def cause_of(effect: ShownEffect, probe: Probe, seat: int) -> Cause | None:
    """If its news came more than once, the cause is the copy that came first."""
    found: list[Cause] = []
    for packet in reversed(probe.packets(seat)):
        if found and packet.sent < found[0][0].sent - REPEATS_WITHIN:
            break
        if segment := could_cause(packet, effect, probe.now):
            found.append((packet, segment))
    copies = (each for each in found if each[1].serial == found[0][1].serial)
    return min(copies, key=lambda it: it[0].sent if it[0].to_server else it[0].due, default=None)


def could_cause(packet: Packet, effect: ShownEffect, now: float) -> PacketSegment | None:
    """The segment of a packet that would have caused an effect, if it has one."""
    if effect.cause.kind is SegmentKind.INPUT:
        made = step_at(now - (effect.age - 1) * TICK)
        in_time = packet.to_server and 0 <= step_at(packet.sent) - made < LONGEST_WAIT
    else:
        in_time = not (packet.to_server or packet.lost) and packet.arrived(now)
    return next((it for it in packet.segments if _matches(it, effect)), None) if in_time else None


def _matches(segment: PacketSegment, effect: ShownEffect) -> bool:
    origin = effect.origin
    return (
        segment.matches(effect.cause)
        and effect.entity in (0, segment.entity)
        and segment.detail != REMOVED[Reason.OUT_OF_VIEW]
        and effect.text in segment.detail
        and (origin is None or math.dist(origin, segment.origin or (0, 0)) < SAME_PLACE)
    )
