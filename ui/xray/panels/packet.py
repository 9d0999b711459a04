"""The Packet panel: one packet's segments, and the bytes and fields of the selected segment."""

from functools import partial

from engine.api import Canvas, Rect, theme
from engine.api.xray.packets import Packet, PacketSegment, step_at
from ui.xray import causes, layout, styles
from ui.xray.state import XrayState

ADVICE = "Pause, then click a packet, or an explosion, rail, centre-print or flag icon."
NEVER_CAME = "It never came, so what it held cannot be known. A gap in the numbers shows the loss."
IN_LESSON = "The packet's bytes will appear here."
ROW, BUTTONS, MORE = 34, 380, 46  # units
FIELD_HEIGHT, FIELD_PADDING = 88, 18
LEAST_SCALE = 0.72  # fields that would be smaller than this side by side go in columns
LIST_ROWS = 5
MAX_SKIPPED = 600  # routine packets
MAX_BYTES, MAX_LETTERS = 14, 64  # of one field


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    top, rest = layout.cut_top(rect, ROW)
    packet, segment = state.packet, state.segment
    if not state.in_lesson:
        buttons, top = layout.cut_right(top, BUTTONS)
        _draw_buttons(buttons, state)
    if not (packet and segment):
        styles.notice(canvas, rest, IN_LESSON if state.in_lesson else state.remark or ADVICE)
        return
    if state.in_lesson:
        _draw_segments(canvas, top, packet, state)
    else:
        summary = summary_of(packet, state.probe.now)
        theme.fit(canvas, summary, (top.x + 4, top.centre.y), styles.STRONG, top.width)
        if not packet.data:
            styles.notice(canvas, rest, NEVER_CAME)
            return
        chips, rest = layout.cut_top(rest, ROW - 4, gap=6)
        _draw_segments(canvas, chips, packet, state)
    _draw_fields(canvas.region(rest), packet, segment)


def summary_of(packet: Packet, now: float) -> str:
    repair = f", repairs {packet.repairs.sequence}" if packet.repairs else ""
    ends = ("peer 1", "peer 2") if packet.between_peers else ("the client", "the server")
    fate = "delivered" if packet.delivered(now) else styles.undelivered(packet, now)
    fate += ", duplicate" * packet.duplicate + ", overtaken" * packet.overtaken
    fate = "LOST" if packet.lost else fate
    size = f"{len(packet.data)} bytes, " * bool(packet.data)
    return f"Packet {packet.sequence} to {ends[packet.to_server]}: {size}{fate}{repair}"


def _draw_buttons(rect: Rect, state: XrayState) -> None:
    older, newer, onward, effect = layout.columns(rect, 4, gap=4)
    state.widgets.button(older, "Older", partial(_browse, state, -1))
    state.widgets.button(newer, "Newer", partial(_browse, state, 1))
    probe, packet = state.probe, state.packet
    if packet and probe.live and not (packet.arrived(probe.now) or packet.lost):
        state.widgets.button(onward, "Drop it", partial(probe.drop, packet))
    elif packet:
        state.widgets.button(onward, "Go to it", partial(_go_to, state, packet))
    state.widgets.button(effect, "Effects", partial(_next_effect, state))


def _go_to(state: XrayState, packet: Packet) -> None:
    """Go to when it was sent or, if that is shown, to when it arrived."""
    at_start = step_at(state.probe.now) == step_at(packet.sent)
    state.timeline.seek(packet.read_at if at_start else packet.sent)


def _next_effect(state: XrayState) -> None:
    """Select the cause of each effect in the client's view in turn, as a click on it would."""
    effects = state.clickable_effects(state.seat)
    found = [it for effect in effects if (it := causes.cause_of(effect, state.probe, state.seat))]
    found = [each for index, each in enumerate(found) if each not in found[:index]]
    if found:
        chosen = [index for index, it in enumerate(found) if it == (state.packet, state.segment)]
        state.select_packet(*found[(chosen[0] + 1 if chosen else 0) % len(found)])


def _browse(state: XrayState, direction: int) -> None:
    """Select the next newer or older packet, skipping routine ones if there are any others."""
    packets, chosen = state.probe.packets(state.seat), state.packet
    at = packets.index(chosen) if chosen in packets else len(packets)
    onward = packets[at + 1 :] if direction > 0 else packets[:at][::-1]
    if onward:
        state.select_packet(next((it for it in onward[:MAX_SKIPPED] if it.notable), onward[0]))


def _draw_segments(canvas: Canvas, rect: Rect, packet: Packet, state: XrayState) -> None:
    """Draw a chip for each segment that fits, scrolled so that the selected one shows."""
    labels = [f"{styles.segment_title(each)}  {each.size} B" for each in packet.segments]
    widths = [canvas.measure(label, styles.TAG) + 24 for label in labels]
    assert state.segment
    first, selected = 0, packet.segments.index(state.segment)
    while first < selected and sum(widths[first : selected + 2]) > rect.width - MORE:
        first += 1
    x = rect.x
    for segment, label, width in list(zip(packet.segments, labels, widths, strict=True))[first:]:
        chip, colour = Rect(x, rect.y, width - 6, rect.height), styles.SEGMENT_COLOURS[segment.kind]
        if chip.right > rect.right - MORE and segment != state.segment:
            more = Rect(x, rect.y, MORE - 6, rect.height)
            styles.tag(canvas, "…", more, theme.MUTED)
            state.widgets.clickable(more, partial(state.select_packet, packet, segment))
            break
        if segment == state.segment:
            styles.tag(canvas, label, chip, colour)
        else:
            canvas.outline(chip, colour, 2, radius=5)
            canvas.text(label, chip.centre, styles.TAG._replace(colour=theme.TEXT))
        state.widgets.clickable(chip, partial(state.select_packet, packet, segment))
        x += width
    for key, direction in (("HOME", -1), ("END", 1)):
        neighbour = packet.segments[(selected + direction) % len(packet.segments)]
        state.widgets.shortcut(key, partial(state.select_packet, packet, neighbour))


def _draw_fields(canvas: Canvas, packet: Packet, segment: PacketSegment) -> None:
    line_styles = [theme.centred(each) for each in (styles.MONO, styles.NOTE, styles.STRONG)]
    cells, offset = [], segment.offset
    for name, value, size in packet.fields(segment):
        digits = packet.data[offset : offset + min(size, MAX_BYTES)].hex(" ")
        text = value.replace("^", "")
        text = text[:MAX_LETTERS] + "…" * (len(text) > MAX_LETTERS)
        cells.append((digits + "…" * (size > MAX_BYTES), name, text))
        offset += size
    widths = [max(map(canvas.measure, cell, line_styles)) + FIELD_PADDING for cell in cells]
    if sum(widths) > canvas.size.x / LEAST_SCALE:
        _draw_fields_as_list(canvas, cells)
        return
    canvas = canvas.fitted(sum(widths), FIELD_HEIGHT)
    x, spare = 0.0, (canvas.size.x - sum(widths)) / len(widths)
    for cell, width in zip(cells, widths, strict=True):
        box = Rect(x, 0, width + min(spare, 2 * FIELD_PADDING) - 6, 32)
        canvas.fill(box, theme.INK, radius=4)
        canvas.fill(Rect(x, box.bottom - 3, box.width, 4), styles.SEGMENT_COLOURS[segment.kind])
        for text, y, style in zip(cell, (15, 48, 74), line_styles, strict=True):
            canvas.text(text, (box.centre.x, y), style)
        x = box.right + 6


def _draw_fields_as_list(canvas: Canvas, cells: list[tuple[str, str, str]]) -> None:
    """Many fields, such as a run of user commands: a line for each, in columns."""
    size, pitch = min(17, canvas.size.y / LIST_ROWS), canvas.size.y / LIST_ROWS
    line_styles = [each._replace(size=size) for each in (styles.MONO, styles.NOTE, styles.STRONG)]
    cells = [(digits, name.removeprefix("command "), text) for digits, name, text in cells]
    columns = [cells[start : start + LIST_ROWS] for start in range(0, len(cells), LIST_ROWS)]

    def width_of(column: list[tuple[str, str, str]], part: int) -> float:
        return max(canvas.measure(cell[part], line_styles[part]) for cell in column) + 9

    widths = [[width_of(column, part) for part in range(3)] for column in columns]
    canvas = canvas.fitted(sum(map(sum, widths)) + FIELD_PADDING * len(columns), canvas.size.y)
    x = 0.0
    for column, parts in zip(columns, widths, strict=True):
        canvas.fill(Rect(x, 0, parts[0] - 1, pitch * len(column)), theme.INK, radius=4)
        for part, width in enumerate(parts):
            for row, cell in enumerate(column):
                canvas.text(cell[part], (x + 4, (row + 0.5) * pitch), line_styles[part])
            x += width
        x += FIELD_PADDING
