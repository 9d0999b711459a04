"""X-ray's screen for a lesson.

From the top: the title and buttons, the views, the link, the step's panel, and its caption.
"""

from contextlib import suppress

from engine.api import Canvas, ConnectionPhase, Font, Lesson, LessonStep, Rect, TextStyle, UserError
from ui import theme
from ui.xray import layout, link_diagram, styles
from ui.xray.panels import PANELS, draw_panel
from ui.xray.state import XrayState
from ui.xray.views import SideBySideViews

HEADER, CAPTION, BUTTON, DOT = 40, 136, 132, 24  # units
STEP_TITLE = TextStyle(28, theme.TRIM, Font.BOLD)
CAPTION_STYLE = TextStyle(28, theme.BRIGHT)
MAX_LINES = 3


class LessonScreen:
    def __init__(self, state: XrayState, lesson: Lesson) -> None:
        self.state, self._lesson = state, lesson
        self.views, self._diagram = SideBySideViews(state), link_diagram.LinkDiagram()
        self._page: tuple[int, bool] | None = None  # the step, and whether it has finished

    def draw(self, canvas: Canvas, area: Rect) -> None:
        state, lesson = self.state, self._lesson
        step = lesson.steps[lesson.index]
        self._apply_step(step)
        header, rest = layout.cut_top(area, HEADER)
        caption, rest = layout.cut_bottom(rest, CAPTION)
        if state.panel:
            panel, rest = layout.cut_bottom(rest, PANELS[state.panel].height)
        link, views = layout.cut_bottom(rest, link_diagram.HEIGHT)
        layout.clear_screen(canvas, views, link, caption, panel if state.panel else link)
        self.views.draw_lesson(canvas, views, lesson)
        self._diagram.draw(canvas, link, state)
        if state.panel:
            draw_panel(canvas, panel, state)
        self._draw_header(canvas, header)
        self._draw_caption(canvas, caption, step)

    def _apply_step(self, step: LessonStep) -> None:
        """Show and select what the step asks for, until it has finished. Then clicks decide."""
        state, lesson = self.state, self._lesson
        page = lesson.index, bool(lesson.caption)
        if page == self._page and lesson.caption:
            return
        self._page = page
        state.in_lesson, state.since, state.seat = True, lesson.began, step.seat
        state.overlays = set(step.overlays)
        state.message_prefixes, state.followed_type = step.only, step.follow
        state.packet, state.segment, state.entity = None, None, 0
        if step.select:
            for packet in reversed(state.probe.packets(step.seat)):
                if segment := next(filter(step.select.matches, packet.segments), None):
                    if packet.sent > lesson.began or not step.prepare:
                        state.select_packet(packet, segment)
                    break
        state.panel = step.panel

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        lesson, widgets = self._lesson, self.state.widgets
        forward, rest = layout.cut_right(rect, BUTTON)
        back, rest = layout.cut_right(rest, BUTTON)
        leave, rest = layout.cut_right(rest, BUTTON)
        last = lesson.index == len(lesson.steps) - 1 and bool(lesson.caption)
        widgets.button(
            forward, "Done" if last else "Next", self._next, bool(lesson.caption), "PGDN"
        )
        widgets.button(back, "Back", self._back, key="PGUP")
        widgets.button(leave, "Leave", self._leave, key="ESC")
        for key, press in (("ESCAPE", self._leave), ("PAD0_START", self._leave)):
            widgets.shortcut(key, press)
        widgets.shortcut("PAD0_A", self._next)
        widgets.shortcut("PAD0_B", self._back)
        title = f"^5{lesson.listing.number}^7  {lesson.listing.title}"
        theme.fit(canvas, title, (rest.x + 4, rest.centre.y), theme.TITLE, rest.width - 8)

    def _draw_caption(self, canvas: Canvas, rect: Rect, step: LessonStep) -> None:
        lesson, x = self._lesson, rect.x + 18
        canvas.fill(rect, theme.STEEL, radius=theme.RADIUS)
        canvas.fill(rect._replace(width=6), theme.TRIM)
        canvas.text(step.title, (x, rect.y + 22), STEP_TITLE)
        for index in range(len(lesson.steps)):
            centre = (rect.right - DOT * (len(lesson.steps) - index), rect.y + 22)
            canvas.circle(centre, 8, theme.TRIM, width=0 if index <= lesson.index else 2)
        if not lesson.caption:
            pace = "Watch." if step.speed == 1 else f"Watch, at {step.speed:g} times the speed."
            canvas.text(pace, (x, rect.y + 56), CAPTION_STYLE._replace(colour=theme.MUTED))
        style, words = CAPTION_STYLE, lesson.caption.replace(" ms", "\xa0ms")
        while len(lines := canvas.wrap(words, style, rect.width - 36)) > MAX_LINES:
            if style.size <= styles.NOTE.size:
                break
            style = style._replace(size=style.size - 2)
        for row, line in enumerate(lines):
            canvas.text(line, (x, rect.y + 56 + row * 30), style)

    def _next(self) -> None:
        lesson = self._lesson
        with suppress(UserError):  # the engine reports a script that fails, on the next frame
            if not lesson.caption:
                lesson.finish_step()
            elif lesson.index + 1 < len(lesson.steps):
                lesson.turn_to(lesson.index + 1)
            else:
                self._leave()

    def _back(self) -> None:
        self._lesson.turn_to(max(0, self._lesson.index - 1))

    def _leave(self) -> None:
        """Go back to the match that the lesson interrupted, or else to the list of lessons."""
        host = self.state.host
        host.xray.leave_lesson()
        if host.status.phase is ConnectionPhase.IDLE:
            host.queue("ui_open main; ui_open lessons")
