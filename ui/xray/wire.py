"""The link: packets on their way in both directions, as wide as their bytes."""

from functools import partial
from itertools import takewhile

from engine.api import SERVER, TICK, Canvas, Colour, Packet, Rect, Vec
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench, headline

HEIGHT = 124  # units, as are the next five
END = 124
LANES = (48, 78)  # from the top: to the client, and to the server
TAG_ROWS = (16, 108)
NOTABLE_HEIGHT, ROUTINE_HEIGHT = 30, 16
MAX_WIDTH = 150
UNITS_A_BYTE = 1.1
CROWDED_UNITS_A_BYTE = 0.45  # at 60 packets a second
READABLE = 0.45  # seconds: at full speed, a quicker crossing is drawn this slow
DEATH = 0.55  # of the way across
LINGER = 0.35  # seconds that a lost packet stays
LONGEST = 2.5  # seconds: no packet is on show for longer


class Wire:
    def __init__(self) -> None:
        self._deaths: dict[Packet, float] = {}  # how far each lost packet got

    def draw(self, canvas: Canvas, rect: Rect, bench: Bench) -> None:
        canvas.fill(rect, theme.STEEL, radius=theme.RADIUS)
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
        pace = "drawn slowly" if ping / 2000 < slowest else "true to time"
        _end(canvas, rect._replace(width=END), SERVER, f"tick {bench.probe.tick}", pace)
        facts = f"ping {ping:g} ms", f"loss {loss:g}%"
        _end(canvas, rect._replace(x=span.right, width=END), bench.seat, *facts)

    def _slowest(self, bench: Bench) -> float:
        """The least time in which a packet is drawn crossing: at ping 0 it takes none."""
        xray = bench.host.xray
        slowed = bench.guided or xray.speed < 1
        return 0 if slowed and bench.number("net_ping") / 2000 >= 2 * TICK else READABLE

    def _draw_packets(self, canvas: Canvas, span: Rect, bench: Bench, slowest: float) -> None:
        now, deaths, labels = bench.probe.now, {}, []
        packets = reversed(bench.probe.packets(bench.seat))
        for packet in takewhile(lambda each: now - each.flight.sent < LONGEST, packets):
            flight = packet.flight
            crossing = max(flight.due - flight.sent, slowest, TICK)
            along, life = (now - flight.sent) / crossing, 1.0
            if flight.lost and along >= DEATH:
                deaths[packet] = death = self._deaths.get(packet, min(along, 1))
                along, life = death, 1 - (along - death) * crossing / LINGER
            if 0 <= along <= 1 and life > 0:
                share = 1 - along if flight.to_server else along
                centre = Vec(span.width * (0.03 + 0.94 * share), LANES[flight.to_server])
                box = _draw_packet(
                    canvas, packet, centre, bench, life if packet in deaths else None
                )
                hit = Rect(span.x + box.x - 3, span.y + centre.y - 15, box.width + 6, 30)
                bench.controls.spot(hit, partial(bench.pick_packet, packet))
                if label := _label(packet, packet in deaths, bench):
                    labels.append((*label, (centre.x, TAG_ROWS[flight.to_server])))
        self._deaths, tags = deaths, look.Tags(canvas)
        for _, text, colour, place in sorted(labels, key=lambda each: (each[0], -each[3][0])):
            tags.put(text, colour, place)


def _draw_packet(
    canvas: Canvas, packet: Packet, centre: Vec, bench: Bench, dying: float | None
) -> Rect:
    size, notable = len(packet.flight.data), not all(each.routine for each in packet.parcels)
    sparse = notable or (0 < bench.number("snaps") <= 20 and not packet.flight.to_server)
    width = min(MAX_WIDTH, size * (UNITS_A_BYTE if sparse else CROWDED_UNITS_A_BYTE))
    height = NOTABLE_HEIGHT if notable else ROUTINE_HEIGHT
    box = Rect(centre.x - width / 2, centre.y - height / 2, width, height)
    if dying is not None:
        canvas.outline(box, look.LOST, 2, dying)
        look.cross(canvas, centre, height / 2, min(1, dying * 2))
    else:
        x = box.x
        for parcel in packet.parcels:
            run = width * len(parcel.data) / size
            canvas.fill(box._replace(x=x, width=run), look.CARGO_COLOURS[parcel.cargo])
            x += run
    if packet is bench.packet or any(parcel.repairs for parcel in packet.parcels):
        ring = look.CHOSEN if packet is bench.packet else look.TRUTH
        canvas.outline(box.inset(-5), ring, look.STROKE, radius=4)
    return box


def _label(packet: Packet, dead: bool, bench: Bench) -> tuple[int, str, Colour] | None:
    """Its claim to a place, lowest first, then its words and colour."""
    chosen = packet is bench.packet
    parcel = bench.parcel if chosen and bench.parcel else headline(packet)
    if parcel.routine and not chosen:
        return None
    title, colour = look.title_of(parcel), look.CARGO_COLOURS[parcel.cargo]
    if dead:
        return 1 - chosen, f"LOST {title}", look.LOST
    if parcel.repairs:
        return 1 - chosen, f"REPAIR {title}", colour
    return 2 * (not chosen), title, colour


def _end(canvas: Canvas, rect: Rect, who: int, *facts: str) -> None:
    colour, x = look.colour_of(who), rect.centre.x
    canvas.fill(rect, theme.PLATE, radius=theme.RADIUS)
    name = theme.centred(look.STRONG._replace(size=24, colour=colour))
    canvas.text(look.name_of(who), (x, rect.y + 32), name)
    for row, fact in enumerate(facts):
        style = theme.centred(look.BODY._replace(size=19))
        theme.fit(canvas, fact, (x, rect.y + 68 + 26 * row), style, rect.width - 10)
