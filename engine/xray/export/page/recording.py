"""One run for a web page: what was drawn in each tick, and the packets that crossed meanwhile."""

from collections.abc import Mapping, Sequence

from engine.api.xray.history import Probe, TimeSpan
from engine.api.xray.lessons import Reading
from engine.api.xray.packets import Cause, Packet
from engine.api.xray.pages import PagePart, PageScreen
from engine.common.clock import TICK
from engine.common.geometry import Rect
from engine.common.text import hex_colour, uncoloured
from engine.common.work import Work
from engine.xray.export.page.art import Art
from engine.xray.export.page.canvas import (
    Frame,
    Kind,
    Looks,
    Part,
    RecordingCanvas,
    fine,
)
from engine.xray.export.page.tracks import Tracks

PANEL_TICKS = 5  # between a panel's drawings, in a run that plays at full speed
LOSS_SHOWN = 0.5  # seconds for which a packet that was due before the run may still be on show
EVERYWHERE = Rect(0, 0, 1e6, 1e6)


class Changes:
    """A value for each frame, which is stored only when it changes."""

    def __init__(self) -> None:
        self.listed: list[tuple[int, object]] = []

    def note(self, frame: int, value: object) -> None:
        if not self.listed or self.listed[-1][1] != value:
            self.listed.append((frame, value))


class Drawings:
    """Some parts of a canvas, frame by frame."""

    def __init__(self, parts: Sequence[PagePart], art: Art, looks: Looks) -> None:
        self._labelled = parts
        self._art = art
        self._looks = looks
        self._tracks = [Tracks() for _ in parts]
        self.parts: list[Part] = []

    def begin(self) -> RecordingCanvas:
        self.parts = [Part(each.box) for each in self._labelled]
        return RecordingCanvas(Frame(self._art, self._looks, self.parts), EVERYWHERE)

    def end(self) -> None:
        for tracks, part in zip(self._tracks, self.parts, strict=True):
            tracks.add(part.calls)

    def repeat(self) -> None:
        for tracks in self._tracks:
            tracks.repeat()

    def packed(self) -> Work[list[object]]:
        packed: list[object] = []
        for (label, box), tracks in zip(self._labelled, self._tracks, strict=True):
            packed.append({"label": label, "size": box[2:], **(yield from tracks.packed())})
        return packed


class Recording:
    """Call `add_frame` once for each tick, while the screen's probe shows that tick."""

    def __init__(self, screen: PageScreen, art: Art, speed: float = 1) -> None:
        self._screen = screen
        self._speed = speed  # that the page begins at
        self._looks = Looks()
        self._views = Drawings(screen.views, art, self._looks)
        self._panel = Drawings(screen.panel, art, self._looks)
        self._packets: dict[Packet, int] = {}  # each with its index
        self._selected, self._ends, self._readings = Changes(), Changes(), Changes()
        self._frames = 0

    def add_frame(self, readings: Sequence[Reading] = (), last: bool = False) -> None:
        moment = self._screen.draw_views(self._views.begin())
        for view, effect, cause in moment.effects:
            look = self._looks.number((effect.name, *self._index(cause)))
            place = fine(*effect.start, *effect.end, effect.radius)
            self._views.parts[view].calls.append((Kind.EFFECT, look, *place))
        self._views.end()
        due = last or not self._frames % max(1, round(PANEL_TICKS * self._speed))
        if self._screen.panel and due:
            self._screen.draw_panel(self._panel.begin())
            self._panel.end()
        else:
            self._panel.repeat()
        self._selected.note(self._frames, moment.selected and self._index(moment.selected))
        self._ends.note(self._frames, moment.ends)
        self._readings.note(self._frames, [_reading(each) for each in readings])
        self._frames += 1

    def packed(self, probe: Probe | None, span: TimeSpan) -> Work[dict[str, object]]:
        """As `Run` in assets/web/data.js describes. The probe must show the span's end."""
        seat = self._screen.seat
        sent = probe.packets(seat) if probe else ()
        crossing = [each for each in sent if each.due > span.start - LOSS_SHOWN]
        marks = [
            (round((each.time - span.start) / TICK), each.kind)
            for each in (probe.marks() if probe else ())
            if each.seat == seat and span.start <= each.time <= span.end
        ]
        return self._packed(crossing, marks, span)

    def _packed(
        self, crossing: list[Packet], marks: Sequence[object], span: TimeSpan
    ) -> Work[dict[str, object]]:
        link = [self._packets.setdefault(each, len(self._packets)) for each in crossing]
        packets = []
        for packet in self._packets:
            packets.append(self._packet(packet, span))
            yield 0
        return {
            "frames": self._frames,
            "speed": self._speed,
            "looks": self._looks.listed,
            "views": (yield from self._views.packed()),
            "panel": (yield from self._panel.packed()),
            "colours": {kind: hex_colour(it) for kind, it in self._screen.colours.items()},
            "packets": packets,
            "link": link,
            "marks": marks,
            "selected": self._selected.listed,
            "opensPackets": self._screen.opens_packets,
            "ends": self._ends.listed,
            "readings": self._readings.listed,
        }

    def _index(self, cause: Cause) -> tuple[int, int]:
        packet, segment = cause
        return self._packets.setdefault(packet, len(self._packets)), packet.segments.index(segment)

    def _packet(self, packet: Packet, span: TimeSpan) -> Mapping[str, object]:
        words = self._screen.words(packet, span.end)
        segments = [
            {
                "kind": each.kind,
                "title": title,
                "size": each.size,
                "fields": [(name, size, value) for name, value, size in packet.fields(each)],
            }
            for each, title in zip(packet.segments, words.titles, strict=True)
        ]
        return {
            "sent": round((packet.sent - span.start) / TICK, 2),
            "read": round((packet.read_at - span.start) / TICK),
            "summaries": words.summaries,
            "bytes": packet.data.hex(),
            "up": packet.leftwards,
            "lost": packet.lost,
            "notable": packet.notable,
            "repair": bool(packet.repairs),
            "tags": (words.tag, words.lost_tag, words.tag_priority),
            "main": packet.segments.index(packet.main_segment) if segments else 0,
            "segments": segments,
        }


def _reading(reading: Reading) -> object:
    return {"label": reading.label, "value": uncoloured(reading.value), "met": reading.met}
