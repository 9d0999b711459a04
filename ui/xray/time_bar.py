"""The scrub bar, with the buttons that pause, step and slow time, and return to the present."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.api import TICK, Canvas, Rect, Sheet, clamp, theme
from engine.api.xray.history import Mark, MarkKind, MessageKind, TimeSpan
from ui.xray import layout, styles
from ui.xray.state import XrayState

HEIGHT, BUTTONS, PADDING, INSET = 78, 30, 6, 10  # units
MARK_PITCH = 3  # units: marks that are closer than this are drawn as one
KEY_WIDTH = 330  # units
MIN_SHOWN = 5.0  # seconds: a shorter history does not fill the bar
RATES = (1, 0.5, 0.25, 0.1)
STEP_KEYS = {"LEFTARROW": -1, "RIGHTARROW": 1}
SMALL = styles.NOTE._replace(size=17, colour=theme.TEXT)
MARKS = {  # each kind has a row of the bar as well as a colour: its top and height, as shares
    MarkKind.KILL: (styles.SERVER_COLOUR, 0, 1),
    MarkKind.SHOT: (styles.AMBER, 0, 0.36),
    MarkKind.CORRECTION: (theme.GO, 0.38, 0.28),
    MarkKind.LOSS: (styles.LOST, 0.68, 0.32),
}


class TimeBar:
    """It shows the history from `state.since`, so a lesson can limit it to one step."""

    def __init__(self, state: XrayState) -> None:
        self._state = state
        self._timeline = state.timeline
        self._marks: tuple[object, list[Mark]] = (None, [])  # and the seat and span they are for

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        canvas.kept(layout.fill_background, rect)
        top, track = layout.cut_top(rect.inset(PADDING), BUTTONS, gap=PADDING)
        rest = self._draw_buttons(top)
        key, rest = layout.cut_right(rest, KEY_WIDTH)
        canvas.kept(_paint_key, key)
        theme.fit(canvas, self._where(), (rest.x + 4, rest.centre.y), styles.STRONG, rest.width)
        self._draw_track(canvas, track)

    def draw_compact(self, canvas: Canvas, rect: Rect) -> None:
        """The buttons and the bar in one row."""
        self._draw_track(canvas, self._draw_buttons(rect))

    @property
    def _span(self) -> TimeSpan:
        start, end = self._state.probe.span
        return TimeSpan(clamp(self._state.since, start, end), end)

    @property
    def _has_ended(self) -> bool:
        lesson = self._state.xray.course.lesson
        return bool(lesson.caption if lesson else self._state.capture)

    @property
    def _at_the_end(self) -> bool:
        return self._has_ended and self._state.probe.now >= self._span.end - TICK / 2

    def _draw_buttons(self, rect: Rect) -> Rect:
        """Returns the room that is left."""
        state = self._state
        action = "Replay" if self._at_the_end else "Play" if self._timeline.paused else "Pause"
        buttons: list[tuple[float, str, str, Callable[[], object], bool]] = [
            (40, "LEFTARROW", "", partial(self._step, -1), False),
            (112, "F5", action, self._toggle_pause, self._timeline.paused),
            (40, "RIGHTARROW", "", partial(self._step, 1), False),
            (106, "F7", f"{self._timeline.rate:g}x", self._next_rate, self._timeline.rate != 1),
        ]
        if state.xray.shows_match and not state.after_match:
            buttons.append((100, "F8", "Live", self._timeline.go_live, False))
        for width, key, label, press, lit in buttons:
            box, rect = layout.cut_left(rect, width, gap=4)
            state.widgets.button(box, label, press, lit, key)
        state.widgets.shortcut("F6", partial(self._step, 1))
        if not state.in_lesson:
            state.widgets.shortcut("PAD0_B", self._pause_or_go_live)
            state.widgets.shortcut("PGUP", partial(self._jump, -1))
            state.widgets.shortcut("PGDN", partial(self._jump, 1))
        return rect

    def _where(self) -> str:
        state, (start, end), now = self._state, self._span, self._state.probe.now
        if capture := state.capture:
            return f"{now - start:.2f} s of {capture}"
        if state.probe.live:
            return "Paused" if self._timeline.paused else "^2Live^7  Drag to rewind"
        return f"^3{end - now:.2f} s ago" + "^7; play goes on" * (not self._timeline.waits)

    def _draw_track(self, canvas: Canvas, rect: Rect) -> None:
        state, (start, end) = self._state, self._span
        track = Rect(rect.x + INSET, rect.y, rect.width - 2 * INSET, rect.height)
        scale = track.width / max(end - start, TICK if self._has_ended else MIN_SHOWN)

        def x_of(time: float) -> float:
            return track.x + (clamp(time, start, end) - start) * scale

        canvas.fill(track, theme.INK)
        canvas.fill(track._replace(width=x_of(end) - track.x), theme.PLATE)
        if chosen := state.probe.selection:
            left, right = map(x_of, chosen)
            box = Rect(left, track.y - 3, right - left + 1, track.height + 6)
            canvas.fill(box, theme.TRIM, 0.45)
        marks = self._current_marks()
        for kind, (colour, top, height) in MARKS.items():
            y, height = track.y + top * track.height, height * track.height
            slots = {int((it.time - start) * scale / MARK_PITCH) for it in marks if it.kind is kind}
            for first, count in _runs(slots):
                x = track.x + first * MARK_PITCH
                canvas.fill(Rect(x, y, count * MARK_PITCH - 1, height), colour)
        knob = Rect(x_of(state.probe.now) - 4, track.y - 4, 8, track.height + 8)
        canvas.fill(knob.inset(-2), theme.INK, radius=5)
        canvas.fill(knob, theme.TRIM, radius=4)

        def scrub() -> None:
            self._timeline.seek(max(start, start + (state.widgets.mouse.x - track.x) / scale))

        state.widgets.clickable(rect.inset(-PADDING / 2), scrub, draggable=True)

    def _current_marks(self) -> list[Mark]:
        """The shown seat's marks. A kill is marked when the seat is told of it."""
        probe, seat, span = self._state.probe, self._state.seat, self._span
        if self._marks[0] != (seat, span):
            kills = (
                Mark(each.time, each.seat, MarkKind.KILL)
                for each in probe.messages(until=span.end)
                if each.kind is MessageKind.SERVER_COMMAND and each.args[:1] == ("obituary",)
            )
            own = (it for it in (*probe.marks(), *kills) if it.seat == seat)
            self._marks = (seat, span), [it for it in own if it.time >= span.start]
        return self._marks[1]

    def _step(self, direction: int) -> None:
        if direction > 0 or self._state.probe.now > self._span.start + TICK / 2:
            self._timeline.step(direction)

    def _jump(self, direction: int) -> None:
        """Go to the next or the previous mark."""
        now = self._state.probe.now
        ahead = [it.time for it in self._current_marks() if (it.time - now) * direction > TICK]
        if ahead:
            self._timeline.seek(min(ahead, key=lambda time: abs(time - now)))

    def _toggle_pause(self) -> None:
        if self._at_the_end:
            self._timeline.seek(self._span.start)
        self._timeline.pause(not self._timeline.paused)

    def _pause_or_go_live(self) -> None:
        if self._state.capture:
            self._state.xray.viewer.close()
        elif self._state.after_match:
            self._state.host.cvars.set("xray", "0")
        elif self._state.inspecting:
            self._timeline.go_live()
        else:
            self._timeline.pause(True)

    def _next_rate(self) -> None:
        self._timeline.rate = next((rate for rate in RATES if rate < self._timeline.rate), RATES[0])


def _runs(numbers: set[int]) -> Iterator[tuple[int, int]]:
    """The first number and the length of each run of consecutive ones."""
    for first in (each for each in numbers if each - 1 not in numbers):
        count = 1
        while first + count in numbers:
            count += 1
        yield first, count


def _paint_key(sheet: Sheet, rect: Rect) -> None:
    x, full = rect.right - 4, rect.height - 8
    for kind, (colour, top, height) in reversed(MARKS.items()):
        x -= sheet.measure(kind, SMALL)
        sheet.text(kind, (x, rect.centre.y), SMALL)
        sheet.fill(Rect(x - 12, rect.y + 4, 8, full), theme.PLATE)
        sheet.fill(Rect(x - 10, rect.y + 4 + top * full, 4, height * full), colour)
        x -= 26
