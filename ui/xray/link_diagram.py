"""The strip that shows packets crossing the link both ways, each as wide as its size in bytes.

It is true to time, so nothing is seen to happen before the packet that causes it has arrived.
"""

from functools import partial
from itertools import groupby, takewhile
from operator import attrgetter, itemgetter
from typing import NamedTuple

from engine.api import PEERS, SERVER, TICK, Canvas, Colour, Rect, SegmentKind, Sheet, clamp, theme
from engine.api.xray.history import LinkReading
from engine.api.xray.packets import Packet
from ui.xray import layout, styles
from ui.xray.link_status import name_faults
from ui.xray.state import XrayState

HEIGHT = 124  # units, as are the next five
ENDPOINT_WIDTH = 128
LANES = (48, 78)  # the y of packets to the client, and of packets to the server
TAG_ROWS = (16, 108)
NOTABLE_HEIGHT, ROUTINE_HEIGHT = 30, 14
MAX_WIDTH = 150
UNITS_PER_BYTE = (0.5, 1.5)  # the least and the most
USUAL_SIZE = 56  # bytes: the scale is such that packets of this size just touch
LONGEST_FLIGHT = 2.6  # seconds: the most ping, jitter and queue that a link can have
QUICK = 2 * TICK  # seconds: a shorter crossing cannot be followed
LOSS_POINT = 0.5  # a lost packet is crossed out at this share of the way across
LINGER = 0.35  # seconds that a lost packet's cross stays
ROUTINE_TAG = 3  # the priority of a routine packet's tag, which may not cover the key
KEY_SPACING = 36  # units that an entry of the key takes, besides its word
AT_ONCE = "Packets cross at once. Raise Ping, under Network, to watch them."
SMALL = styles.NOTE._replace(size=17)
NOTE = theme.centred(SMALL)
DIMMED = {  # routine packets stay in the background
    kind: (red * 3 // 4, green * 3 // 4, blue * 3 // 4)
    for kind, (red, green, blue) in styles.SEGMENT_COLOURS.items()
}


class PlacedPacket(NamedTuple):
    packet: Packet
    progress: float  # a share of the way across
    fade: float | None  # from 1 down to 0 once it is crossed out; None until then


class LinkDiagram:
    def __init__(self) -> None:
        # Each packet's progress, so that one that the user drops is crossed out where it is.
        self._reached: dict[Packet, float] = {}

    def draw(self, canvas: Canvas, rect: Rect, state: XrayState) -> None:
        canvas.kept(layout.fill_background, rect)
        span = Rect(rect.x + ENDPOINT_WIDTH, rect.y, rect.width - 2 * ENDPOINT_WIDTH, rect.height)
        if state.in_demo:
            styles.notice(canvas, rect, "A demo has no link: it holds the messages that arrived.")
            return
        for lane, direction in zip(LANES, (1, -1), strict=True):
            canvas.fill(Rect(span.x, span.y + lane - 2, span.width, 4), theme.PLATE)
            tip = span.centre.x + direction * (span.width / 2 - 10)
            theme.arrow(canvas, (tip, span.y + lane), (direction, 0), theme.EDGE, 12)
        canvas.kept(_paint_key, span)
        ping = _ping(state)
        if not state.in_lesson and ping / 2000 < QUICK:
            theme.fit(canvas, AT_ONCE, (span.centre.x, span.y + TAG_ROWS[0]), NOTE, span.width - 16)
        self._draw_packets(canvas.region(span), span, max(ping / 2000, TICK), state)
        left = rect._replace(width=ENDPOINT_WIDTH)
        right = left._replace(x=span.right)
        at_server, at_client = ends_of(state)
        _paint_endpoint(canvas, left, PEERS[0] if state.in_duel else SERVER, *at_server)
        canvas.kept(_paint_endpoint, right, state.seat, *at_client)

    def _draw_packets(self, canvas: Canvas, span: Rect, crossing: float, state: XrayState) -> None:
        scale = clamp(span.width * TICK / crossing / USUAL_SIZE, *UNITS_PER_BYTE)
        labels, boxes = [], list[tuple[Rect, Packet]]()
        for packet, progress, fade in sorted(self._place_packets(state), key=_draw_order):
            width = min(MAX_WIDTH, len(packet.data) * scale)
            height = NOTABLE_HEIGHT if packet.notable else ROUTINE_HEIGHT
            leftwards = packet.leftwards
            x = span.width * (1 - progress if leftwards else progress)
            x = clamp(x, width / 2, span.width - width / 2) if progress == 1 else x
            box = Rect(x - width / 2, LANES[leftwards] - height / 2, width, height)
            _draw_packet(canvas, box, packet, fade, packet is state.packet)
            boxes.append((box, packet))
            if label := label_of(packet, fade is not None, state):
                labels.append((*label, (x, TAG_ROWS[leftwards])))
        state.widgets.clickable(span, partial(_select_nearest, state, span, boxes))
        tags = styles.TagPlacer(canvas)
        labels.sort(key=lambda each: (each[0], -each[3][0]))
        for priority, group in groupby(labels, key=itemgetter(0)):
            if priority == ROUTINE_TAG:
                tags.keep_clear(_key_box(canvas, span._replace(x=0, y=0)))
            for _, text, colour, place in group:
                tags.put(text, colour, place)
        tags.draw()

    def _place_packets(self, state: XrayState) -> list[PlacedPacket]:
        """A packet is at the far end in the step that reads it, and gone after that."""
        now, shown, reached = state.probe.now, [], {}
        packets = reversed(state.probe.packets(state.seat))
        for packet in takewhile(lambda each: each.sent > now - LONGEST_FLIGHT, packets):
            crossing = max(packet.read_at - packet.sent, TICK)
            progress = max(0, (now - packet.sent) / crossing)
            reached[packet] = self._reached.get(packet, 0) if packet.lost else progress
            # On a real link, a loss is learnt of only after the packet should have come.
            lost_at = max(LOSS_POINT, reached[packet]) if reached[packet] < 1 else LOSS_POINT
            if packet.lost and progress >= lost_at:
                if (fade := 1 - (progress - lost_at) * crossing / LINGER) > 0:
                    shown.append(PlacedPacket(packet, lost_at, fade))
            elif packet.lost or not packet.arrived(now):
                shown.append(PlacedPacket(packet, progress, None))
            elif not packet.arrived(now - TICK):
                shown.append(PlacedPacket(packet, 1, None))
        self._reached = reached
        return shown


def _real_link(state: XrayState) -> LinkReading | None:
    return state.reading if state.probe.remote or state.shows_guest else None


def _ping(state: XrayState) -> float:
    """In ms."""
    return real.ping * 1000 if (real := _real_link(state)) else state.cvar("net_ping")


def ends_of(state: XrayState) -> tuple[list[str], list[str]]:
    """For the server's end of the link and for the client's: its name, and then some facts."""
    real = _real_link(state)
    left, right = PEERS if state.in_duel else (SERVER, state.seat)
    at_server = [state.name_of(left), f"tick {state.probe.tick}"]
    if real and state.probe.remote:
        at_server.append("adds faults" if name_faults(real.cvars) else "remote")
    loss = f"{real.loss_down:.0%}" if real else f"{state.cvar('net_loss'):g}%"
    facts = [f"ping {round(_ping(state), 0 if real else 3):g} ms", f"loss {loss}"]
    if real:
        facts.append("delay estimated")
    return at_server, [state.name_of(right), *facts]


def _select_nearest(state: XrayState, span: Rect, boxes: list[tuple[Rect, Packet]]) -> None:
    """Packets are small and may be moving, so a click need only be near one."""
    at = state.widgets.mouse - (span.x, span.y)
    if boxes:
        state.select_packet(min(boxes, key=lambda each: (each[0].centre - at).length)[1])


def _draw_order(shown: PlacedPacket) -> tuple[bool, bool, int]:
    """Notable packets are drawn on top; then lost ones, and small packets over large ones."""
    return shown.packet.notable, shown.fade is not None, -len(shown.packet.data)


def _draw_packet(
    canvas: Canvas, box: Rect, packet: Packet, fade: float | None, selected: bool
) -> None:
    if fade is not None:
        size, alpha = box.height / 2 + 2, min(1, fade * 2)
        canvas.circle(box.centre, size * 1.2, theme.INK, alpha=alpha)
        styles.cross(canvas, box.centre, size * 0.8, alpha)
        return
    if packet.duplicate:  # it has a twin behind it
        canvas.outline(box._replace(x=box.x + 4, y=box.y - 4), theme.TEXT, 2)
    if packet.notable:
        canvas.fill(box.inset(-2), theme.STEEL)
        x = box.x
        for kind, segments in groupby(packet.segments, key=attrgetter("kind")):
            run = box.width * sum(each.size for each in segments) / len(packet.data)
            canvas.fill(Rect(x, box.y, run, box.height), styles.SEGMENT_COLOURS[kind])
            x += run
    else:
        canvas.fill(box, DIMMED[packet.segments[-1].kind])
    if selected or (packet.notable and packet.repairs):
        colour = styles.SELECTED if selected else styles.SERVER_COLOUR
        canvas.outline(box.inset(-5), colour, styles.STROKE, radius=4)


def label_of(packet: Packet, lost: bool, state: XrayState) -> tuple[int, str, Colour] | None:
    """A packet's tag, if it has one: its priority (0 is placed first), text and colour."""
    selected = packet is state.packet
    oddity = "DUPLICATE" if packet.duplicate else "OVERTAKEN" if packet.overtaken else ""
    if not (packet.notable or (selected and not state.in_lesson)):
        return (ROUTINE_TAG, oddity.lower(), theme.MUTED) if oddity and not packet.lost else None
    segment = state.segment if selected and state.segment else packet.main_segment
    title, colour = styles.segment_title(segment), styles.SEGMENT_COLOURS[segment.kind]
    if lost:
        return 1 - selected, f"LOST {title}", styles.LOST
    if segment.repairs:
        return 1 - selected, f"REPAIR {title}", colour
    return 2 * (not selected), f"{oddity} {title}".lstrip(), colour


def _key_box(sheet: Sheet, span: Rect) -> Rect:
    width = sum(sheet.measure(kind, SMALL) + KEY_SPACING for kind in SegmentKind)
    return Rect(span.centre.x - width / 2, span.y + TAG_ROWS[1] - 7, width, 14)


def _paint_key(sheet: Sheet, span: Rect) -> None:
    """The colours of a packet's parts."""
    box = _key_box(sheet, span)
    x, y = box.x + 8, box.centre.y
    for kind in SegmentKind:
        sheet.fill(Rect(x, y - 7, 14, 14), styles.SEGMENT_COLOURS[kind], radius=3)
        sheet.text(kind, (x + 19, y), SMALL)
        x += sheet.measure(kind, SMALL) + KEY_SPACING


def _paint_endpoint(sheet: Sheet, rect: Rect, who: int, *words: str) -> None:
    name, *facts = words
    colour, x = styles.view_colour(who), rect.centre.x
    sheet.fill(rect, theme.PLATE, radius=theme.RADIUS)
    heading = theme.centred(styles.STRONG._replace(size=24, colour=colour))
    theme.fit(sheet, name, (x, rect.y + 24), heading, rect.width - 10)
    for row, fact in enumerate(facts):
        style = theme.centred(styles.BODY._replace(size=19))
        y = rect.y + 80 + 24 * (row - (len(facts) - 1) / 2)
        theme.fit(sheet, fact, (x, y), style, rect.width - 10)
