"""One seat's packets as a sequence diagram in SVG, for a slide. Time runs down the page."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from engine.api.cgame import SegmentKind
from engine.api.xray.history import EntityNote, TimeSpan
from engine.api.xray.packets import UDP_IP_HEADERS, Packet
from engine.common.taps import SERVER
from engine.xray.export.packets import describe

MAX_SECONDS = 10
WIDTH, TOP, BOTTOM, MIN_HEIGHT = 1280, 70, 108, 566  # pixels; the last is of the time axis
PIXELS_A_SECOND = 600  # at the least
AXIS, SERVER_X, CLIENT_X = 70, 500, 840
LINE, MAX_LETTERS = 21, 28  # of a label
LOSS_POINT = 0.55  # a lost packet gets this share of the way across
INK, GREY, FAINT, LOST = "#1b2430", "#5b6778", "#b6bfcc", "#d6283c"
COLOURS = {  # X-ray's own, darkened to show on white; the most interesting kind is first
    SegmentKind.REMOVAL: "#d96f00",
    SegmentKind.UPDATE: "#1673d1",
    SegmentKind.RELIABLE: INK,
    SegmentKind.EVENT: "#8445d6",
    SegmentKind.STAT: "#9a8500",
}
KEY = (
    "Thin grey lines are routine packets. A cross is a loss, and dashes are a duplicate.",
    "15 of 80 B: the part that is named has 15 of the 80 bytes. +2: two other parts have news.",
    f"UDP and IP add {UDP_IP_HEADERS} bytes to each packet.",
)


class Label(NamedTuple):
    y: float
    text: str
    colour: str
    italic: bool = False


def sequence_diagram(
    packets: Iterable[Packet], notes: Iterable[EntityNote], seat: int, span: TimeSpan
) -> str:
    seconds = max(span.end - span.start, 1e-3)
    height = max(MIN_HEIGHT, seconds * PIXELS_A_SECOND)

    def y_of(time: float) -> float:
        return TOP + (time - span.start) / seconds * height

    root = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif"})
    _add(root, "rect", width="100%", height="100%", fill="white")
    labels: dict[int, list[Label]] = {SERVER: [], seat: []}
    for packet in sorted(packets, key=lambda each: each.notable):
        colour = _draw_packet(root, packet, y_of(packet.sent), y_of(packet.read_at), TOP + height)
        if packet.notable:
            labels[seat if packet.to_server else SERVER].append(
                Label(y_of(packet.sent), _title(packet), LOST if packet.lost else colour)
            )
    for note in notes:
        if note.who in labels:
            text = f"{note.type} {note.entity} {note.text}" if note.type else note.text
            labels[note.who].append(Label(y_of(note.time), text, INK, italic=True))
    _draw_axis(root, seconds, height)
    bottom = TOP + height
    duel = any(each.between_peers for each in packets)
    names = ("Peer 2", "Peer 1") if duel else ("Server", f"Client {seat}")
    for who, x, name in zip((SERVER, seat), (SERVER_X, CLIENT_X), names, strict=True):
        _add(root, "line", x1=x, x2=x, y1=TOP - 16, y2=TOP + height, stroke=INK, stroke_width=3)
        _text(root, name, x, TOP - 30, INK, "middle", font_size=26, font_weight="bold")
        bottom = max(bottom, _draw_labels(root, labels[who], x, -1 if who == SERVER else 1))
    for row, line in enumerate(KEY):
        _text(root, line, WIDTH / 2, bottom + 38 + row * (LINE + 3), GREY, "middle")
    page = round(bottom + BOTTOM)
    root.attrib |= {"width": str(WIDTH), "height": str(page), "viewBox": f"0 0 {WIDTH} {page}"}
    indent(root)
    return tostring(root, encoding="unicode") + "\n"


def _draw_packet(root: Element, packet: Packet, sent: float, read: float, bottom: float) -> str:
    """Draw it as far as it gets within the page. Returns its colour."""
    kinds = {each.kind for each in packet.segments if not each.routine}
    colour = next((colour for kind, colour in COLOURS.items() if kind in kinds), FAINT)
    start, end = (CLIENT_X, SERVER_X) if packet.to_server else (SERVER_X, CLIENT_X)
    whole = LOSS_POINT if packet.lost else 1
    share = min(whole, (bottom - sent) / (read - sent)) if read > sent else whole
    x, y = start + (end - start) * share, sent + (read - sent) * share
    style = {"stroke": colour, "stroke_width": 3 if kinds else 1}
    style |= {"stroke_dasharray": "7 5"} if packet.duplicate else {}
    _add(root, "line", x1=start, y1=sent, x2=x, y2=y, **style)
    if share == whole and packet.lost:
        cross = f"M{x - 7:.1f} {y - 7:.1f}l14 14m0 -14l-14 14"
        _add(root, "path", d=cross, stroke=LOST, stroke_width=3 if kinds else 1.5)
    elif share == whole:
        way = complex(end - start, read - sent)
        way *= (15 if kinds else 8) / abs(way)
        corners = (complex(x, y) - way * turn for turn in (0, 1 + 0.4j, 1 - 0.4j))
        points = " ".join(f"{each.real:.1f},{each.imag:.1f}" for each in corners)
        _add(root, "polygon", points=points, fill=colour)
    return colour


def _title(packet: Packet) -> str:
    """Its main segment and that one's own size, then the size of the whole packet."""
    segment = packet.main_segment
    others = sum(not each.routine for each in packet.segments) - 1
    fate = "lost: " * packet.lost + "repair: " * bool(segment.repairs)
    words = fate + describe(segment)
    words = words if len(words) <= MAX_LETTERS else words[: MAX_LETTERS - 1] + "…"
    return f"{words}, {segment.size} of {len(packet.data)} B" + f", +{others}" * (others > 0)


def _draw_labels(root: Element, labels: Sequence[Label], x: float, side: int) -> float:
    """Each is pushed down until it is clear of the last. Returns how far down they reach."""
    y = 0.0
    for label in sorted(labels, key=lambda each: (each.y, not each.italic)):
        y = max(label.y, y + LINE)
        _add(root, "line", x1=x, y1=label.y, x2=x + side * 22, y2=y, stroke=FAINT)
        anchor, style = "end" if side < 0 else "start", "italic" if label.italic else "normal"
        _text(root, label.text, x + side * 26, y + 6, label.colour, anchor, font_style=style)
    return y


def _draw_axis(root: Element, seconds: float, height: float) -> None:
    step = next(each for each in (10, 20, 50, 100, 200) if each / 1000 / seconds * height >= 55)
    for ms in range(0, int(seconds * 1000 + 0.5) + 1, step):
        y = TOP + ms / 1000 / seconds * height + 5
        _text(root, f"{ms} ms", AXIS, y, GREY, "end", font_size=15)


def _text(
    root: Element, text: str, x: float, y: float, colour: str, anchor: str, **style: object
) -> None:
    style = {"font_size": 17, **style}
    printable = "".join(each if each.isprintable() else " " for each in text)
    _add(root, "text", x=x, y=y, fill=colour, text_anchor=anchor, **style).text = printable


def _add(root: Element, tag: str, **keys: object) -> Element:
    shown = {key: f"{it:.1f}" if isinstance(it, float) else str(it) for key, it in keys.items()}
    return SubElement(root, tag, {key.replace("_", "-"): value for key, value in shown.items()})
