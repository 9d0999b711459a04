"""The link: packets on their way in both directions, as wide as their bytes."""

from functools import partial
from itertools import groupby, takewhile
from operator import attrgetter
from typing import NamedTuple

from engine.api import SERVER, TICK, Canvas, Colour, Packet, Rect, Sheet, clamp
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench, headline

HEIGHT = 124  # units, as are the next five
END = 128
LANES = (48, 78)  # from the top: to the client, and to the server
TAG_ROWS = (16, 108)
NOTABLE_HEIGHT, ROUTINE_HEIGHT = 30, 14
MAX_WIDTH = 150
UNITS_A_BYTE = (0.5, 1.5)  # the least and the most
USUAL_SIZE = 56  # bytes: the scale is such that packets of this size just touch
READABLE = 0.36  # seconds: at full speed, a quicker crossing is drawn this slow
DEATH = 0.5  # of the way across
LINGER = 0.35  # seconds that a lost packet stays
DIMMED = {  # routine packets stay in the background
    kind: (red * 3 // 4, green * 3 // 4, blue * 3 // 4)
    for kind, (red, green, blue) in look.SEGMENT_COLOURS.items()
}


class Shown(NamedTuple):
    packet: Packet
    along: float  # of the way across
    life: float | None  # of a packet that has died: from 1 down to 0


class Wire:
    def __init__(self) -> None:
        self._reached: dict[Packet, float] = {}  # so that one dropped by hand dies where it is

    def draw(self, canvas: Canvas, rect: Rect, bench: Bench) -> None:
        canvas.kept(look.backing, rect)
        span = Rect(rect.x + END, rect.y, rect.width - 2 * END, rect.height)
        if bench.host.xray.demo and not bench.guided:
            look.notice(canvas, rect, "A demo has no link: it holds the messages that arrived.")
            return
        for lane, way in zip(LANES, (1, -1), strict=True):
            canvas.fill(Rect(span.x, span.y + lane - 2, span.width, 4), theme.PLATE)
            tip = span.centre.x + way * (span.width / 2 - 10)
            theme.arrow(canvas, (tip, span.y + lane), (way, 0), theme.EDGE, 12)
        slowest = self._slowest(bench)
        self._draw_packets(canvas.region(span), span, bench, slowest)
        ping, loss = bench.number("net_ping"), bench.number("net_loss")
        pace = "drawn slow" if ping / 2000 < slowest else "true to time"
        _end(canvas, rect._replace(width=END), SERVER, f"tick {bench.probe.tick}", pace)
        facts = f"ping {ping:g} ms", f"loss {loss:g}%"
        canvas.kept(_end, rect._replace(x=span.right, width=END), bench.seat, *facts)

    def _slowest(self, bench: Bench) -> float:
        """The least time in which a packet is drawn crossing: at ping 0 it takes none."""
        xray = bench.host.xray
        slowed = bench.guided or xray.speed < 1
        return 0 if slowed and bench.number("net_ping") / 2000 >= 2 * TICK else READABLE

    def _draw_packets(self, canvas: Canvas, span: Rect, bench: Bench, slowest: float) -> None:
        crossing = max(bench.number("net_ping") / 2000, slowest, TICK)
        scale = clamp(span.width * TICK / crossing / USUAL_SIZE, *UNITS_A_BYTE)
        labels, boxes = [], list[tuple[Rect, Packet]]()
        for packet, along, life in sorted(self._on_show(bench, slowest), key=_prominence):
            datagram = packet.datagram
            width = min(MAX_WIDTH, len(datagram.data) * scale)
            height = NOTABLE_HEIGHT if packet.notable else ROUTINE_HEIGHT
            x, y = (
                span.width * (1 - along if datagram.to_server else along),
                LANES[datagram.to_server],
            )
            box = Rect(x - width / 2, y - height / 2, width, height)
            _draw_packet(canvas, box, packet, life, packet is bench.packet)
            boxes.append((box, packet))
            if label := _label(packet, life is not None, bench):
                labels.append((*label, (x, TAG_ROWS[datagram.to_server])))
        bench.controls.spot(span, partial(_pick_nearest, bench, span, boxes))
        tags = look.Tags(canvas)
        for _, text, colour, place in sorted(labels, key=lambda each: (each[0], -each[3][0])):
            tags.put(text, colour, place)
        tags.draw()

    def _on_show(self, bench: Bench, slowest: float) -> list[Shown]:
        now, shown, reached = bench.probe.now, [], {}
        packets = reversed(bench.probe.packets(bench.seat))
        longest = (bench.number("net_ping") / 2 + bench.number("net_jitter")) / 1000
        oldest = now - max(longest, slowest) - LINGER
        for packet in takewhile(lambda each: each.datagram.sent > oldest, packets):
            datagram = packet.datagram
            crossing = max(datagram.due - datagram.sent, slowest, TICK)
            along = (now - datagram.sent) / crossing
            if along > 1 and not datagram.lost:
                continue
            reached[packet] = self._reached.get(packet, 0) if datagram.lost else along
            death = max(DEATH, reached[packet])
            if datagram.lost and along >= death:
                if (life := 1 - (along - death) * crossing / LINGER) > 0:
                    shown.append(Shown(packet, death, life))
            elif 0 <= along <= 1:
                shown.append(Shown(packet, along, None))
        self._reached = reached
        return shown


def _pick_nearest(bench: Bench, span: Rect, boxes: list[tuple[Rect, Packet]]) -> None:
    """Packets are small and may be moving, so a click need only be near one."""
    at = bench.controls.mouse - (span.x, span.y)
    if boxes:
        bench.pick_packet(min(boxes, key=lambda each: (each[0].centre - at).length)[1])


def _prominence(shown: Shown) -> tuple[bool, bool, int]:
    """What matters is drawn last, and the small over the large."""
    return shown.life is not None, shown.packet.notable, -len(shown.packet.datagram.data)


def _draw_packet(
    canvas: Canvas, box: Rect, packet: Packet, life: float | None, chosen: bool
) -> None:
    if life is not None:
        size, alpha = box.height / 2 + 2, min(1, life * 2)
        canvas.circle(box.centre, size * 1.2, theme.INK, alpha=alpha)
        look.cross(canvas, box.centre, size * 0.8, alpha)
        return
    if packet.notable:
        canvas.fill(box.inset(-2), theme.STEEL)
        x = box.x
        for kind, segments in groupby(packet.segments, key=attrgetter("kind")):
            run = box.width * sum(len(each.data) for each in segments) / len(packet.datagram.data)
            canvas.fill(Rect(x, box.y, run, box.height), look.SEGMENT_COLOURS[kind])
            x += run
    else:
        canvas.fill(box, DIMMED[packet.segments[-1].kind])
    if chosen or (packet.notable and any(segment.repairs for segment in packet.segments)):
        canvas.outline(box.inset(-5), look.CHOSEN if chosen else look.TRUTH, look.STROKE, radius=4)


def _label(packet: Packet, dead: bool, bench: Bench) -> tuple[int, str, Colour] | None:
    """Its claim to a place, lowest first, then its words and colour."""
    chosen = packet is bench.packet
    if not (packet.notable or (chosen and not bench.guided)):
        return None
    segment = bench.segment if chosen and bench.segment else headline(packet)
    title, colour = look.title_of(segment), look.SEGMENT_COLOURS[segment.kind]
    if dead:
        return 1 - chosen, f"LOST {title}", look.LOST
    if segment.repairs:
        return 1 - chosen, f"REPAIR {title}", colour
    return 2 * (not chosen), title, colour


def _end(sheet: Sheet, rect: Rect, who: int, *facts: str) -> None:
    colour, x = look.colour_of(who), rect.centre.x
    sheet.fill(rect, theme.PLATE, radius=theme.RADIUS)
    name = theme.centred(look.STRONG._replace(size=24, colour=colour))
    sheet.text(look.name_of(who), (x, rect.y + 32), name)
    for row, fact in enumerate(facts):
        style = theme.centred(look.BODY._replace(size=19))
        theme.fit(sheet, fact, (x, rect.y + 68 + 26 * row), style, rect.width - 10)
