"""X-ray's screen for a lesson.

From the top: the title and buttons, the views, then whichever the step has of the link, a panel,
its controls and its readings, and last its words.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.api import ZERO, Canvas, KeyPress, Rect, UserError, theme
from engine.api.xray.lessons import Lesson, Reading, StepPhase
from ui.xray import causes, layout, lesson_words, link_diagram, menus, styles
from ui.xray.panels import PANELS, draw_panel, link
from ui.xray.state import XrayState
from ui.xray.time_bar import TimeBar
from ui.xray.views import SideBySideViews

HEADER, READINGS, CONTROLS, BUTTON = 36, 38, 40, 136  # units
WORDS, HEADING, TIME_BAR, CHOICES, MARGIN = 196, 42, 540, 38, 18  # units, of the words' box
ONWARD, GOAL_BUTTONS, MAX_CONTROL = 156, 232, 420  # units wide
TITLE = theme.TITLE._replace(size=32)
STEP_TITLE = theme.HEADING._replace(size=26, colour=theme.TRIM)
AIM_TILT = 0.25  # of the right stick
BUTTONS = ("+forward", "+back", "+moveleft", "+moveright", "+attack", "+dash")


class LessonScreen:
    def __init__(self, state: XrayState, lesson: Lesson) -> None:
        self.state = state
        self._lesson = lesson
        self.views = SideBySideViews(state)
        self._diagram = link_diagram.LinkDiagram()
        self._time_bar = TimeBar(state)
        self._page: tuple[int, StepPhase] | None = None  # that `state` has been set up for
        self._answers: dict[int, int] = {}  # the student's, by step
        self._gave_up = False  # the last attempt was cut short

    @property
    def _steering(self) -> bool:
        """Whether the student has the controls."""
        lesson, goal = self._lesson, self._lesson.step.goal
        playing = lesson.phase is StepPhase.PLAYING and not lesson.solving
        return bool(goal and goal.play and playing) and not self.state.inspecting

    def think(self) -> None:
        lesson, host = self._lesson, self.state.host
        if self._steering:
            self._steer()
        at_the_end = lesson.caption and lesson.index == len(lesson.steps) - 1
        if at_the_end and not self.state.xray.course.unattended:
            menus.remember(host, menus.SEEN, lesson.listing)
            if not lesson.goals_left:
                menus.remember(host, menus.DONE, lesson.listing)

    def key(self, press: KeyPress) -> bool:
        """Take the player's own binds while they are steering, and the keys that turn pages."""
        widgets, bind = self.state.widgets, self.state.host.binds(press.seat).get(press.key, "")
        if press.key == "MOUSE1" and widgets.key(press) and press.down:
            return True
        if bind in BUTTONS and (self._steering or not press.down):
            self._lesson.press(bind[1:], press.key, press.down)
            return press.down
        if self._steering and press.key.startswith("PAD0_STICK"):
            return True
        if press.key == "PAD0_A" and press.down and not widgets.key(press._replace(key="ENTER")):
            self._next()
        return press.key in ("MOUSE1", "PAD0_A")

    def _steer(self) -> None:
        state, pads = self.state, self.state.host.pads().values()
        move = max((each.move for each in pads), key=lambda it: it.length, default=ZERO)
        aim = next((each.aim for each in pads if each.aim.length > AIM_TILT), None)
        cgame, point = state.probe.cgame(state.seat), self.views.point_under(state.widgets.mouse)
        origin = cgame.prediction_report().origin if cgame else None
        if aim is None and point is not None and origin is not None:
            aim = point - origin
        self._lesson.steer(move, None if aim is None else aim.angle_degrees)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        state, lesson, step = self.state, self._lesson, self._lesson.step
        self._apply_step()
        header, rest = layout.cut_top(area, HEADER)
        parts: list[layout.Part] = [  # from the bottom up
            (True, WORDS, self._draw_words),
            (lesson.readings(), READINGS, self._draw_readings),
            (step.goal and step.goal.controls, CONTROLS, self._draw_controls),
            (state.panel, PANELS[state.panel or "link"].height, partial(draw_panel, state=state)),
            (step.link, link_diagram.HEIGHT, partial(self._diagram.draw, state=state)),
        ]
        draw_views = partial(self.views.draw_lesson, lesson=lesson, playable=self._steering)
        draw_table = partial(lesson_words.draw_table, rows=lesson.table)
        layout.draw_stack(canvas, rest, draw_table if lesson.table else draw_views, parts)
        self._draw_header(canvas, header)

    def _apply_step(self) -> None:
        """Show and select what the step asks for, until it has finished. Then clicks decide."""
        state, lesson = self.state, self._lesson
        if self._page == (lesson.index, lesson.phase) and lesson.caption:
            return
        self._page = lesson.index, lesson.phase
        self.follow_step(state, lesson)

    @staticmethod
    def follow_step(state: XrayState, lesson: Lesson) -> None:
        step = lesson.step
        state.since = lesson.began
        state.seat = step.seat
        state.overlays = set(step.overlays)
        state.message_prefixes = step.only
        state.followed_type = step.follow
        state.packet = None
        state.segment = None
        state.entity = 0
        found = step.select and causes.newest(state.probe, step.seat, step.select, step.select_up)
        if found and (found[0].sent > lesson.began or not step.prepare):
            state.select_packet(*found)
        state.panel = step.panel
        state.shot = next(reversed(state.listed_shots()), None)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        lesson, widgets = self._lesson, self.state.widgets
        forward, rest = layout.cut_right(rect, ONWARD)
        back, rest = layout.cut_right(rest, BUTTON)
        leave, rest = layout.cut_right(rest, BUTTON)
        lit = lesson.phase is not StepPhase.PLAYING
        widgets.button(forward, self._onward()[0], self._next, lit, "PGDN")
        widgets.button(back, "Back", self._back, key="PGUP")
        widgets.button(leave, "Leave", self._leave, key="ESC")
        widgets.shortcut("ESCAPE", self._leave)
        widgets.shortcut("PAD0_START", self._leave)
        widgets.shortcut("PAD0_B", self._back)
        title = f"^5{lesson.listing.number}^7  {lesson.listing.title}"
        theme.fit(canvas, title, (rest.x + 4, rest.centre.y), TITLE, rest.width - 8)

    def _draw_words(self, canvas: Canvas, rect: Rect) -> None:
        """The step's title and words, with the time bar or else a question's choices."""
        lesson, step = self._lesson, self._lesson.step
        ready = lesson.phase is StepPhase.READY
        canvas.fill(rect, theme.STEEL, radius=theme.RADIUS)
        canvas.fill(rect._replace(width=6), theme.TRIM)
        inner = Rect(rect.x + MARGIN, rect.y, rect.width - MARGIN - 10, rect.height - 6)
        heading, body = layout.cut_top(inner, HEADING, gap=0)
        bar, heading = layout.cut_right(heading, TIME_BAR)
        title = f"{lesson.index + 1}/{len(lesson.steps)}  {step.title}"
        theme.fit(canvas, title, (heading.x, heading.centre.y), STEP_TITLE, heading.width)
        choices, above = layout.cut_bottom(body, CHOICES)
        box = above._replace(height=above.height + 4) if ready and step.question else body
        lesson_words.draw(canvas, box, lesson, self._answers.get(lesson.index))
        if not ready:
            self._time_bar.draw_compact(canvas, Rect(bar.x, bar.y + 7, bar.width, bar.height - 13))
            return
        kind = "Your turn" if step.goal else "What will happen?" if step.question else "Get ready"
        pace = f"  (at {step.speed:g}x speed)" * (step.speed != 1)
        canvas.text(kind + pace, (bar.right - 8, bar.centre.y), theme.right(theme.SMALL))
        if step.question:
            boxes = layout.columns(choices, len(step.question.choices))
            for index, (box, choice) in enumerate(zip(boxes, step.question.choices, strict=True)):
                answer = partial(self._answer, index)
                self.state.widgets.button(box, f"^5{index + 1}^7   {choice}", answer)
                self.state.widgets.shortcut(str(index + 1), answer)

    def _draw_readings(self, canvas: Canvas, rect: Rect) -> None:
        """A goal's buttons are beside its checks."""
        lesson, widgets, readings = self._lesson, self.state.widgets, self._lesson.readings()
        canvas.kept(layout.fill_background, rect)
        ready = lesson.phase is StepPhase.READY
        if lesson.step.goal:
            buttons, rect = layout.cut_right(rect, GOAL_BUTTONS, gap=0)
            attempt, show = layout.columns(buttons.inset(4), 2, gap=4)
            widgets.button(attempt, "Try it" if ready else "Try again", partial(self._start, False))
            widgets.button(show, "Show me", partial(self._start, True))
        for box, reading in zip(layout.columns(rect, len(readings)), readings, strict=True):
            _draw_reading(canvas, box, reading, judged=not ready)

    def _draw_controls(self, canvas: Canvas, rect: Rect) -> None:
        goal = self._lesson.step.goal
        assert goal
        canvas.kept(layout.fill_background, rect)
        boxes = layout.columns(rect.inset(4), len(goal.controls), 24)
        for box, control in zip(boxes, goal.controls, strict=True):
            row = box._replace(width=min(box.width - 8, MAX_CONTROL))
            link.draw_control(canvas, row, control, self.state)

    def _answer(self, choice: int) -> None:
        self._answers[self._lesson.index] = choice
        self._start(False)

    def _start(self, solving: bool) -> None:
        self._gave_up = False
        self._act(partial(self._lesson.start_step, solving))

    def _next(self) -> None:
        self._onward()[1]()

    def _onward(self) -> tuple[str, Callable[[], None]]:
        """Page Down's label and effect. It does not go past a goal until that has been met."""
        lesson, goal = self._lesson, self._lesson.step.goal
        attempt = partial(self._start, False)
        if lesson.phase is StepPhase.READY:
            return "Start", attempt
        if lesson.phase is StepPhase.PLAYING:
            return "Give up" if self._steering else "Skip", self._skip
        if lesson.untried:
            return "Try it", attempt
        if goal and not (lesson.met or lesson.solving):
            if goal.play and not self._gave_up:  # only then could the same settings do better
                return "Try again", attempt
            return "Show me", partial(self._start, True)
        if lesson.index + 1 < len(lesson.steps):
            return "Next", partial(self._act, partial(lesson.turn_to, lesson.index + 1))
        return "Done", self._leave

    def _skip(self) -> None:
        self._gave_up = True
        self._act(self._lesson.finish_step)

    def _back(self) -> None:
        self._act(partial(self._lesson.turn_to, max(0, self._lesson.index - 1)))

    def _act(self, play: Callable[[], None]) -> None:
        self.state.timeline.go_live()
        self.state.widgets.forget_focus()
        with suppress(UserError):  # the engine reports a script that fails, on the next frame
            play()

    def _leave(self) -> None:
        self.state.leave("lessons")


def _draw_reading(canvas: Canvas, box: Rect, reading: Reading, judged: bool) -> None:
    marked = reading.met is not None
    at, room = (box.x + 14 + 28 * marked, box.centre.y), box.width - 18 - 28 * marked
    theme.fit(canvas, f"{reading.label}:  {reading.value}", at, styles.STRONG, room)
    if reading.met and judged:
        styles.tick(canvas, (box.x + 24, box.centre.y), 9)
    elif marked:
        canvas.circle((box.x + 24, box.centre.y), 8, theme.MUTED, 2)
