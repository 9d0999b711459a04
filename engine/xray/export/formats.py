"""Chooses an export's format by its file's ending, and the span that it covers."""

from operator import attrgetter
from pathlib import Path

from engine.api.xray.history import TimeSpan
from engine.api.xray.packets import step_at
from engine.common.clock import TICK
from engine.common.errors import UserError
from engine.common.files import Files, encode, write_atomically, write_new
from engine.common.work import Work, counted
from engine.record.history import History, between
from engine.xray.export import diagram
from engine.xray.export.animation import FRAME_TIME, MAX_FRAMES
from engine.xray.export.packets import packet_table, pcap
from engine.xray.probe import HistoryProbe

PAGE = ".html"
# With no part chosen, a format covers this many seconds around the moment that is shown.
# A GIF's are those that it takes to play.
SECONDS = {".csv": float("inf"), ".pcap": float("inf"), ".svg": 1.0, ".gif": 6.0, PAGE: 10.0}
LONGEST_PAGE = 60  # seconds
DISSECTOR = ".lua"  # it is made from the declarations, and not from a history
ENDINGS = (*SECONDS, DISSECTOR)
CHOOSE = "choose a part with xray_span"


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


def packets_in(ending: str, history: History, span: TimeSpan, seat: int) -> Work[bytes]:
    """A CSV, a pcap, or a diagram of `seat`'s link."""
    first, last = map(step_at, span)
    packets = [it for each in history.packets.values() for it in each]
    packets = [it for it in packets if first <= step_at(it.sent) <= last]
    packets.sort(key=attrgetter("sent"))
    end = history.end * TICK
    if ending == ".csv":
        return encode((yield from packet_table(packets, span.start, end)))
    if ending == ".pcap":
        return (yield from pcap((it for it in packets if it.delivered(end)), span.start))
    own = [each for each in packets if each.seat == seat]
    for done, packet in counted(own):
        _ = packet.segments  # dissecting them is most of the work
        yield done
    return encode(diagram.sequence_diagram(own, between(history.notes, first, last), seat, span))


def span_of(ending: str, probe: HistoryProbe, rate: float) -> TimeSpan:
    """The part that an export covers. A GIF plays at `rate`. Raises UserError if it is too long."""
    span = _span(probe, SECONDS[ending] * (rate if ending == ".gif" else 1))
    seconds = span.end - span.start
    if ending == ".svg" and seconds > diagram.MAX_SECONDS:
        raise UserError(f"a diagram can show {diagram.MAX_SECONDS} s: {CHOOSE}")
    if ending == ".gif" and seconds > (longest := MAX_FRAMES * FRAME_TIME * rate) + 1e-6:
        raise UserError(f"a GIF at this speed can show {longest:g} s: {CHOOSE}")
    if ending == PAGE and seconds > LONGEST_PAGE + 1:
        raise UserError(f"a page can show {LONGEST_PAGE} s: {CHOOSE}")
    return span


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
