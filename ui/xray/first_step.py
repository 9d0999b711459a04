"""The one thing that X-ray suggests to a newcomer: lose a rocket's update, and see it repaired."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from itertools import takewhile

from engine.api import Canvas, Colour, Rect, SegmentFilter, SegmentKind, theme
from engine.api.xray.packets import Cause, step_at
from game.shared.rocket import ROCKET
from ui.xray import layout, styles
from ui.xray.state import XrayState

HEIGHT, PADDING, BUTTON, SIDE_BUTTON = 112, 6, 310, 110  # units
ROCKET_UPDATE = SegmentFilter(SegmentKind.UPDATE, ROCKET.name)
LONGEST_REPAIR = 5.0  # seconds
LEAD_IN = 0.15  # seconds that are replayed before the loss
REPLAY_RATE = 0.1
TEXT = styles.BODY._replace(size=19)
LINE = 23  # units
REPAIRED = "The loss was repaired"


class Stage(Enum):
    OFFERED = auto()
    ARMED = auto()  # it waits for a rocket
    LOST = auto()  # it waits for the repair
    OVER = auto()
    REPLAYING = auto()
    REPLAYED = auto()


class FirstStep:
    """A button that drops the next rocket update, and three cards that say what came of it."""

    def __init__(self, state: XrayState) -> None:
        self._state = state
        self.stage = Stage.OFFERED
        self._seat = state.seat
        self._armed_at = 0  # a step
        self.lost: Cause | None = None
        self.repair: Cause | None = None
        self._outcome = "", ""  # the last card's title and text

    @property
    def has_cards(self) -> bool:
        return self.stage is not Stage.OFFERED

    def think(self) -> None:
        probe = self._state.probe
        if self._seat != self._state.seat and self.has_cards:
            self._put_away()
        elif self.stage is Stage.ARMED and probe.live:
            self._look_for_loss()
        elif self.stage is Stage.LOST and probe.live:
            self._look_for_repair()
        elif self.stage is Stage.REPLAYING and (probe.live or probe.now >= self._replay_end):
            if not probe.live:
                self._state.timeline.seek(self._replay_end)  # with the repair still on show
            self.stage = Stage.REPLAYED

    # What happened.

    def _look_for_loss(self) -> None:
        if ROCKET_UPDATE in self._state.probe.armed_drops(self._seat):
            return
        found = (it for it in self._sent_after(self._armed_at) if it[1].matches(ROCKET_UPDATE))
        self.lost = next((it for it in found if it[0].lost), None)
        # There is none if the drop was called off in the Link panel.
        self.stage = Stage.LOST if self.lost else Stage.OFFERED

    def _look_for_repair(self) -> None:
        """The repair is the first packet to arrive that tells of the same rocket."""
        assert self.lost
        (lost, rocket), now = self.lost, self._state.probe.now
        told = (it for it in self._sent_after(step_at(lost.sent)) if it[1].entity == rocket.entity)
        arrived = (it for it in told if not it[0].lost and it[0].arrived(now))
        self.repair = min(arrived, key=lambda each: each[0].due, default=None)
        if self.repair or not 0 <= step_at(now) - step_at(lost.sent) <= step_at(LONGEST_REPAIR):
            self._outcome = self._explain()
            self.stage = Stage.OVER

    def _sent_after(self, step: int) -> Iterator[Cause]:
        """The segments that have been sent to the client since a step, oldest first."""
        packets = reversed(self._state.probe.packets(self._seat))
        for packet in reversed(list(takewhile(lambda it: step_at(it.sent) > step, packets))):
            if not packet.to_server:
                yield from ((packet, segment) for segment in packet.segments)

    def _explain(self) -> tuple[str, str]:
        assert self.lost
        if not self.repair:
            return "There was no repair", "No later packet told the client of that rocket."
        (packet, segment), lost = self.repair, self.lost[0]
        number, later = packet.sequence, f"{(packet.due - lost.due) * 1000:.0f} ms later"
        if packet.data == lost.data:
            return REPAIRED, f"The ordered link sent the same packet again, and it came {later}."
        if segment.kind is SegmentKind.REMOVAL:
            text = f"The rocket had gone, and packet {number} had its removal, {later}."
            return "No repair was needed", text
        if self._state.probe.cvar("net_model", self._seat).lower() == "csqc":
            return REPAIRED, f"The acks showed the gap, so packet {number} had it again, {later}."
        return REPAIRED, f"Snapshots repeat themselves, so packet {number} had it, {later}."

    @property
    def _replay_end(self) -> float:
        last = self.repair or self.lost
        assert last
        return last[0].read_at

    # What the buttons do.

    def _arm(self) -> None:
        state = self._state
        state.timeline.go_live()
        self._seat = state.seat
        self._armed_at = step_at(state.probe.span.end)
        self.lost = self.repair = None
        state.probe.armed_drops(self._seat).add(ROCKET_UPDATE)
        state.widgets.forget_focus()
        self.stage = Stage.ARMED

    def _replay(self) -> None:
        assert self.lost
        timeline = self._state.timeline
        timeline.seek(self.lost[0].sent - LEAD_IN)
        timeline.rate = REPLAY_RATE
        timeline.pause(False)
        self._state.widgets.forget_focus()
        self.stage = Stage.REPLAYING

    def _put_away(self) -> None:
        if self.stage is Stage.ARMED:
            self._state.probe.armed_drops(self._seat).discard(ROCKET_UPDATE)
        self.stage = Stage.OFFERED

    def _finish(self) -> None:
        self._put_away()
        self._state.widgets.forget_focus()
        self._state.timeline.go_live()

    # How it looks.

    def draw_buttons(self, rect: Rect) -> None:
        """Enter or a pad's A presses the first, which is always the next thing to do."""
        state, probe = self._state, self._state.probe
        waiting = self.stage in (Stage.ARMED, Stage.LOST)
        held = self.lost is not None and self.lost[0].sent >= probe.span.start
        first: tuple[str, Callable[[], None]] = "Back to the match", self._finish
        second: tuple[str, Callable[[], None]] | None = None
        if self.stage is Stage.OFFERED:
            # A pad's player must pause to press it, and that rewinds a match that cannot wait.
            no_rockets_sent = state.capture or state.in_demo or state.in_duel
            if no_rockets_sent or (state.timeline.waits and not probe.live):
                return
            first = "Try: drop the next rocket", self._arm
        elif waiting:
            first = "Cancel", self._finish
        elif self.stage is Stage.OVER and held:
            first, second = ("Watch it slowly", self._replay), ("Done", self._finish)
        elif held:
            second = "Replay", self._replay
        box, rest = layout.cut_left(rect, BUTTON, gap=4)
        state.widgets.suggestion(box, *first, bright=not waiting, paused=state.inspecting)
        if second:
            state.widgets.button(rest._replace(width=min(rest.width, SIDE_BUTTON)), *second)

    def draw_cards(self, canvas: Canvas, rect: Rect) -> None:
        canvas.kept(layout.fill_background, rect)
        fired, lost, repaired = layout.columns(rect.inset(PADDING), 3, gap=PADDING)
        if not self.lost:
            advice = "Aim at a far wall. The link will lose the next packet that tells of a rocket."
            self._draw_card(canvas, fired, "1  Fire a rocket", advice, styles.AMBER)
            self._draw_card(canvas, lost, "2  Its packet is lost")
            self._draw_card(canvas, repaired, "3  The loss is repaired")
            return
        packet, rocket = self.lost
        text = f"The server put the update of rocket {rocket.entity} in packet {packet.sequence}."
        self._draw_card(canvas, fired, "1  A rocket was fired", text, theme.BRIGHT)
        text = f"Packet {packet.sequence} never came. Click here to see its bytes."
        self._draw_card(canvas, lost, "2  Its packet was lost", text, styles.LOST, self.lost)
        if self.stage is Stage.LOST:
            self._draw_card(canvas, repaired, "3  Waiting for the repair", "", styles.AMBER)
        else:
            title, text = self._outcome
            self._draw_card(canvas, repaired, f"3  {title}", text, theme.GO, self.repair)

    def _draw_card(
        self,
        canvas: Canvas,
        box: Rect,
        title: str,
        text: str = "",
        colour: Colour = theme.DISABLED,
        opens: Cause | None = None,
    ) -> None:
        """A click on it selects the segment that it `opens`."""
        canvas.fill(box, theme.PLATE if text else theme.INK, radius=6)
        x, width = box.x + 2 * PADDING, box.width - 4 * PADDING
        theme.fit(canvas, title, (x, box.y + 18), styles.STRONG._replace(colour=colour), width)
        for row, line in enumerate(canvas.wrap(text, TEXT, width)):
            canvas.text(line, (x, box.y + 42 + row * LINE), TEXT)
        if opens:
            self._state.widgets.clickable(box, partial(self._state.select_packet, *opens))
