"""Chooses an export's format by its file's ending, and the span that it covers."""

from collections.abc import Callable
from operator import attrgetter
from pathlib import Path

from engine.api.packets import Packet, step_at
from engine.api.xray import TimeSpan
from engine.common.errors import UserError
from engine.common.files import Files, replacing, write_atomically
from engine.xray.export import diagram
from engine.xray.export.animation import Frame, write_gif
from engine.xray.export.pcap import write_pcap
from engine.xray.export.table import packet_table
from engine.xray.history import between
from engine.xray.probe import HistoryProbe

# With no part chosen, a format covers this many seconds around the moment that is shown.
# A GIF's are those that it takes to play.
SECONDS = {".csv": float("inf"), ".pcap": float("inf"), ".svg": 1.0, ".gif": 6.0}


def export_path(files: Files, name: str) -> Path:
    """A name that is only an ending asks for a numbered file."""
    path = files.numbered("exports/xray", name) if name.lower() in SECONDS else files.create(name)
    if path.suffix.lower() not in SECONDS:
        raise UserError(f"the file's name must end in one of {', '.join(SECONDS)}")
    return path


def export(
    path: Path, probe: HistoryProbe, seat: int, rate: float, screen: Callable[[], Frame]
) -> None:
    """A diagram is of `seat`'s link. A GIF plays at `rate`, and `screen` draws its frames."""
    ending, history = path.suffix.lower(), probe.past
    span = _span(probe, SECONDS[ending] * (rate if ending == ".gif" else 1))
    first, last = map(step_at, span)
    packets: list[Packet] = sorted(
        (
            it
            for each in history.packets.values()
            for it in each
            if first <= step_at(it.sent) <= last
        ),
        key=attrgetter("sent"),
    )
    if ending == ".csv":
        write_atomically(path, packet_table(packets, span.start, probe.span.end))
    elif ending == ".pcap":
        delivered = (it for it in packets if not it.lost and it.arrived(probe.span.end))
        with replacing(path) as file:
            write_pcap(file, delivered, history, span.start)
    elif ending == ".svg":
        if span.end - span.start > diagram.MAX_SECONDS:
            raise UserError(
                f"a diagram can show {diagram.MAX_SECONDS} s: choose a part with xray_span"
            )
        own, notes = (it for it in packets if it.seat == seat), between(history.notes, first, last)
        write_atomically(path, diagram.sequence_diagram(own, notes, seat, span))
    else:
        _export_gif(path, probe, span, rate, screen)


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


def _export_gif(
    path: Path, probe: HistoryProbe, span: TimeSpan, rate: float, screen: Callable[[], Frame]
) -> None:
    def draw(time: float) -> Frame:
        probe.seek(time)
        return screen()

    shown, probe.heard = None if probe.live else probe.now, 0
    try:
        with replacing(path) as file:
            write_gif(file, span, rate, draw)
    finally:
        probe.seek(shown)
