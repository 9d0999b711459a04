"""The lesson player: a step's scene, link and panel, over its caption."""

from contextlib import suppress

from engine.api import Canvas, ConnectionPhase, Font, Lesson, LessonStep, Rect, TextStyle, UserError
from ui import theme
from ui.xray import look, wire
from ui.xray.bench import Bench
from ui.xray.panels import PANELS, draw_panel
from ui.xray.views import Views

HEADER, CAPTION, BUTTON, DOT = 40, 136, 132, 24  # units
STEP_TITLE = TextStyle(28, theme.TRIM, Font.BOLD)
WORDS = TextStyle(28, theme.BRIGHT)
LINES = 3


class LessonScreen:
    def __init__(self, bench: Bench, lesson: Lesson) -> None:
        self.bench, self._lesson = bench, lesson
        self.views, self._wire = Views(bench), wire.Wire()
        self._page: tuple[int, bool] | None = None  # the step, and whether it has played out

    def draw(self, canvas: Canvas, area: Rect) -> None:
        bench, lesson = self.bench, self._lesson
        step = lesson.steps[lesson.index]
        self._follow(step)
        header, rest = look.cut_top(area, HEADER)
        caption, rest = look.cut_bottom(rest, CAPTION)
        if bench.panel:
            panel, rest = look.cut_bottom(rest, PANELS[bench.panel].height)
        link, views = look.cut_bottom(rest, wire.HEIGHT)
        look.clear_screen(canvas, views, link, caption, panel if bench.panel else link)
        self.views.draw_lesson(canvas, views, lesson)
        self._wire.draw(canvas, link, bench)
        if bench.panel:
            draw_panel(canvas, panel, bench)
        self._header(canvas, header)
        self._caption(canvas, caption, step)

    def _follow(self, step: LessonStep) -> None:
        """The step says what is shown. Once it has played out, clicks may pick something else."""
        bench, lesson = self.bench, self._lesson
        page = lesson.index, bool(lesson.caption)
        if page == self._page and lesson.caption:
            return
        if not self._page or self._page[0] != lesson.index:
            self.views.forget_corrections()
        self._page = page
        bench.guided, bench.since, bench.seat = True, lesson.began, step.seat
        bench.overlays, bench.only, bench.follow = set(step.overlays), step.only, step.follow
        bench.packet, bench.segment, bench.entity = None, None, 0
        if step.select:
            for packet in reversed(bench.probe.packets(step.seat)):
                if segment := next(filter(step.select.matches, packet.segments), None):
                    if packet.datagram.sent > lesson.began or not step.prepare:
                        bench.pick_packet(packet, segment)
                    break
        bench.panel = step.panel

    def _header(self, canvas: Canvas, rect: Rect) -> None:
        lesson, controls = self._lesson, self.bench.controls
        forward, rest = look.cut_right(rect, BUTTON)
        back, rest = look.cut_right(rest, BUTTON)
        leave, rest = look.cut_right(rest, BUTTON)
        last = lesson.index == len(lesson.steps) - 1 and bool(lesson.caption)
        controls.button(
            forward, "Done" if last else "Next", self._next, bool(lesson.caption), "PGDN"
        )
        controls.button(back, "Back", self._back, key="PGUP")
        controls.button(leave, "Leave", self._leave, key="ESC")
        for key, press in (("ESCAPE", self._leave), ("PAD0_START", self._leave)):
            controls.shortcut(key, press)
        controls.shortcut("PAD0_A", self._next)
        controls.shortcut("PAD0_B", self._back)
        title = f"^5{lesson.listing.number}^7  {lesson.listing.title}"
        theme.fit(canvas, title, (rest.x + 4, rest.centre.y), theme.TITLE, rest.width - 8)

    def _caption(self, canvas: Canvas, rect: Rect, step: LessonStep) -> None:
        lesson, x = self._lesson, rect.x + 18
        canvas.fill(rect, theme.STEEL, radius=theme.RADIUS)
        canvas.fill(rect._replace(width=6), theme.TRIM)
        canvas.text(step.title, (x, rect.y + 22), STEP_TITLE)
        for index in range(len(lesson.steps)):
            centre = (rect.right - DOT * (len(lesson.steps) - index), rect.y + 22)
            canvas.circle(centre, 8, theme.TRIM, width=0 if index <= lesson.index else 2)
        if not lesson.caption:
            pace = "Watch." if step.speed == 1 else f"Watch, at {step.speed:g} times the speed."
            canvas.text(pace, (x, rect.y + 56), WORDS._replace(colour=theme.MUTED))
        style, words = WORDS, lesson.caption.replace(" ms", "\xa0ms")
        while len(lines := canvas.wrap(words, style, rect.width - 36)) > LINES:
            if style.size <= look.NOTE.size:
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
        """To the match that it interrupted, or else to the list of lessons."""
        host = self.bench.host
        host.xray.leave_lesson()
        if host.status.phase is ConnectionPhase.IDLE:
            host.queue("ui_open main; ui_open lessons")
