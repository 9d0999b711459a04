"""One packet: its segments, and the bytes of one of them over the fields that they decode to."""

from functools import partial

from engine.api import Canvas, Packet, PacketSegment, Rect
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench

ROW, BUTTONS, MORE = 34, 330, 46  # units
FIELD_HEIGHT, FIELD_PADDING = 88, 18
MAX_BYTES, MAX_LETTERS = 14, 44  # of one field


def draw(canvas: Canvas, rect: Rect, bench: Bench) -> None:
    top, rest = look.cut_top(rect, ROW)
    packet, segment = bench.packet, bench.segment
    if not bench.guided:
        buttons, top = look.cut_right(top, BUTTONS)
        _buttons(buttons, bench)
    if not (packet and segment):
        advice = "Click a packet on the link. Pausing makes that easier."
        look.notice(canvas, rect, "No such packet yet." if bench.guided else advice)
        return
    if bench.guided:
        _parcels(canvas, top, packet, bench)
    else:
        theme.fit(canvas, _summary(packet), (top.x + 4, top.centre.y), look.STRONG, top.width)
        chips, rest = look.cut_top(rest, ROW - 4, gap=6)
        _parcels(canvas, chips, packet, bench)
    _fields(canvas.region(rest), segment)


def _summary(packet: Packet) -> str:
    datagram = packet.datagram
    fate = "LOST" if datagram.lost else "delivered" if packet.settled else "in flight"
    repaired = next((each.repairs for each in packet.segments if each.repairs), None)
    repair = f", repairs {repaired.sequence}" if repaired else ""
    to = "server" if datagram.to_server else "client"
    return f"Packet {packet.sequence} to the {to}: {len(datagram.data)} bytes, {fate}{repair}"


def _buttons(rect: Rect, bench: Bench) -> None:
    older, newer, drop = look.columns(rect, 3)
    bench.controls.button(older, "Older", partial(_browse, bench, -1))
    bench.controls.button(newer, "Newer", partial(_browse, bench, 1))
    if (packet := bench.packet) and not (packet.settled or packet.datagram.lost):
        bench.controls.button(drop, "Drop it", partial(bench.probe.drop, packet))


def _browse(bench: Bench, way: int) -> None:
    """To the next packet that holds anything but routine."""
    everything = bench.probe.packets(bench.seat)
    packets = [each for each in everything if each is bench.packet or each.notable] or list(
        everything
    )
    if packets:
        index = packets.index(bench.packet) + way if bench.packet in packets else len(packets)
        bench.pick_packet(packets[max(0, min(index, len(packets) - 1))])


def _parcels(canvas: Canvas, rect: Rect, packet: Packet, bench: Bench) -> None:
    """As many as fit, starting far enough on to show the chosen one and its neighbours."""
    labels = [f"{look.title_of(each)}  {len(each.data)} B" for each in packet.segments]
    widths = [canvas.measure(label, look.TAG) + 24 for label in labels]
    assert bench.segment
    first, chosen = 0, packet.segments.index(bench.segment)
    while first < chosen and sum(widths[first : chosen + 2]) > rect.width - MORE:
        first += 1
    x = rect.x
    for segment, label, width in list(zip(packet.segments, labels, widths, strict=True))[first:]:
        chip, colour = Rect(x, rect.y, width - 6, rect.height), look.SEGMENT_COLOURS[segment.kind]
        if chip.right > rect.right - MORE and segment is not bench.segment:
            more = Rect(x, rect.y, MORE - 6, rect.height)
            look.tag(canvas, "…", more, theme.MUTED)
            bench.controls.spot(more, partial(bench.pick_packet, packet, segment))
            break
        if segment is bench.segment:
            look.tag(canvas, label, chip, colour)
        else:
            canvas.outline(chip, colour, 2, radius=5)
            canvas.text(label, chip.centre, look.TAG._replace(colour=theme.TEXT))
        bench.controls.spot(chip, partial(bench.pick_packet, packet, segment))
        x += width
    for key, way in (("HOME", -1), ("END", 1)):
        neighbour = packet.segments[(chosen + way) % len(packet.segments)]
        bench.controls.shortcut(key, partial(bench.pick_packet, packet, neighbour))


def _fields(canvas: Canvas, segment: PacketSegment) -> None:
    styles = [theme.centred(each) for each in (look.MONO, look.NOTE, look.STRONG)]
    cells, offset = [], 0
    for name, value, size in segment.fields():
        digits = segment.data[offset : offset + min(size, MAX_BYTES)].hex(" ")
        text = value.replace("^", "")
        text = text[:MAX_LETTERS] + "…" * (len(text) > MAX_LETTERS)
        cells.append((digits + "…" * (size > MAX_BYTES), name, text))
        offset += size
    widths = [max(map(canvas.measure, cell, styles)) + FIELD_PADDING for cell in cells]
    canvas = canvas.fitted(sum(widths), FIELD_HEIGHT)
    x, spare = 0.0, (canvas.size.x - sum(widths)) / len(widths)
    for cell, width in zip(cells, widths, strict=True):
        box = Rect(x, 0, width + min(spare, 2 * FIELD_PADDING) - 6, 32)
        canvas.fill(box, theme.INK, radius=4)
        canvas.fill(Rect(x, box.bottom - 3, box.width, 4), look.SEGMENT_COLOURS[segment.kind])
        for text, y, style in zip(cell, (15, 48, 74), styles, strict=True):
            canvas.text(text, (box.centre.x, y), style)
        x = box.right + 6
