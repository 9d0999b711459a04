"""Chooses an export's format by its file's ending, and the span that it covers."""

from collections.abc import Callable
from operator import attrgetter
from pathlib import Path

from engine.api.xray.history import TimeSpan
from engine.api.xray.packets import step_at
from engine.common.errors import UserError
from engine.common.files import Files, encode, write_atomically, write_new
from engine.record.history import between
from engine.xray.export import diagram
from engine.xray.export.animation import Frame, gif
from engine.xray.export.packets import packet_table, pcap
from engine.xray.probe import HistoryProbe

# With no part chosen, a format covers this many seconds around the moment that is shown.
# A GIF's are those that it takes to play.
SECONDS = {".csv": float("inf"), ".pcap": float("inf"), ".svg": 1.0, ".gif": 6.0}
DISSECTOR = ".lua"  # it is made from the declarations, and not from a history
ENDINGS = (*SECONDS, DISSECTOR)


def ending_of(files: Files, name: str) -> str:
    """The format that an export's name asks for. A name that cannot be used raises UserError."""
    ending = name.lower() if name.lower() in ENDINGS else files.create(name).suffix.lower()
    if ending not in ENDINGS:
        raise UserError(f"the file's name must end in one of {', '.join(ENDINGS)}")
    return ending


def save(files: Files, name: str, content: bytes) -> Path:
    """A name that is only an ending asks for a numbered file."""
    if name.lower() in ENDINGS:
        return write_new(files.numbered("exports/xray", name), content)
    path = files.create(name)
    write_atomically(path, content)
    return path


def export(
    ending: str, probe: HistoryProbe, seat: int, rate: float, screen: Callable[[], Frame]
) -> bytes:
    """A diagram is of `seat`'s link. A GIF plays at `rate`, and `screen` draws its frames."""
    history = probe.past
    span = _span(probe, SECONDS[ending] * (rate if ending == ".gif" else 1))
    first, last = map(step_at, span)
    packets = [it for each in history.packets.values() for it in each]
    packets = [it for it in packets if first <= step_at(it.sent) <= last]
    packets.sort(key=attrgetter("sent"))
    if ending == ".csv":
        return encode(packet_table(packets, span.start, probe.span.end))
    if ending == ".pcap":
        delivered = (it for it in packets if it.delivered(probe.span.end))
        return pcap(delivered, span.start)
    if ending == ".svg":
        if span.end - span.start > diagram.MAX_SECONDS:
            most = diagram.MAX_SECONDS
            raise UserError(f"a diagram can show {most} s: choose a part with xray_span")
        own, notes = (it for it in packets if it.seat == seat), between(history.notes, first, last)
        return encode(diagram.sequence_diagram(own, notes, seat, span))
    return _gif(probe, span, rate, screen)


def _span(probe: HistoryProbe, seconds: float) -> TimeSpan:
    start, end = probe.span
    if probe.selection:
        if probe.selection.end < start:
            raise UserError("the part that was chosen is no longer in the history")
        return TimeSpan(max(start, probe.selection.start), probe.selection.end)
    if seconds >= end - start:
        return probe.span
    first = max(start, min(probe.now - seconds / 2, end - seconds))
    return TimeSpan(first, first + seconds)


def _gif(probe: HistoryProbe, span: TimeSpan, rate: float, screen: Callable[[], Frame]) -> bytes:
    def draw(time: float) -> Frame:
        probe.seek(time)
        return screen()

    shown = None if probe.live else probe.now
    probe.heard = 0
    try:
        return gif(span, rate, draw)
    finally:
        probe.seek(shown)
