"""The overlay that shows X-ray's screen whenever the engine has a timeline on show."""

from collections.abc import Callable

from engine.api import Canvas, KeyPress, UserError, Vec, theme, ticks
from ui.interface import Overlay
from ui.xray import demo_bar, layout
from ui.xray.lesson_screen import LessonScreen
from ui.xray.match_screen import MatchScreen
from ui.xray.state import XrayState
from ui.xray.time_bar import STEP_KEYS
from ui.xray.widgets import PAD_KEYS, Widgets

HOLD_DELAY = 0.3  # seconds for which a step key is held before it repeats
HOLD_SPEEDUP = 1.5  # seconds of holding for each further multiple of real time


class XrayOverlay(Overlay):
    """Makes a new screen for each new probe, and decides which input is X-ray's."""

    screen: MatchScreen | LessonScreen | None = None
    _over_playable_view = True
    _held: tuple[str, int] | None = None  # a step key, and its direction
    _held_for = 0.0  # seconds

    @property
    def covers_view(self) -> bool:
        if not self.ui.xray.is_on:
            return False
        return not self.ui.xray.shows_match or self.ui.in_play

    def current_screen(self) -> MatchScreen | LessonScreen | None:
        timeline, lesson = self.ui.xray.viewer.timeline, self.ui.xray.course.lesson
        if not timeline:
            self.screen = None
        elif not self.screen or self.screen.state.probe is not timeline.probe:
            self._held = None
            state = XrayState(self.host, self.ui.xray, timeline, timeline.probe)
            self.screen = LessonScreen(state, lesson) if lesson else MatchScreen(state)
        return self.screen

    def copy_of_screen(self) -> Callable[[Canvas], None]:
        """Draws the screen as it is set up now, for a GIF, whatever the user does meanwhile."""
        original, lesson = self.current_screen(), self.ui.xray.course.lesson
        assert original
        timeline, state = original.state.timeline, original.state.copy()
        state.panel = "" if state.panel == "export" else state.panel
        screen = LessonScreen(state, lesson) if lesson else MatchScreen(state)
        step = lesson.index if lesson else None

        def draw(canvas: Canvas) -> None:
            still_open = self.ui.xray.course.lesson is lesson and timeline.probe is state.probe
            if lesson and not (still_open and lesson.index == step):
                raise UserError("the GIF is not finished, as the lesson has left its step")
            canvas = canvas.fitted(*layout.SCREEN)
            state.widgets.begin(canvas)
            screen.draw(canvas, theme.whole(canvas).inset(layout.GAP))

        return draw

    def key(self, press: KeyPress) -> bool:
        """A lesson or a capture takes every key but the function keys.

        In a match, X-ray leaves the player their bound keys, and clicks in a playable view. Once
        time is stopped or rewound there is nothing to play, so it takes the arrows and the pad too.
        """
        if self._held and not press.down and press.key == self._held[0]:
            self._held = None
        screen = self.current_screen()  # an earlier key of this frame may have closed what it shows
        if not (screen and self.covers_view):
            return False
        widgets = screen.state.widgets
        if isinstance(screen, LessonScreen):
            return screen.key(press) or self._offer(widgets, press) or not press.is_function_key
        if screen.state.capture:
            return self._offer(widgets, press) or not press.is_function_key
        if press.key == "MOUSE1":
            return widgets.key(press) or not self._over_playable_view
        borrowed = screen.state.inspecting and press.key in PAD_KEYS | STEP_KEYS
        if press.key in self.host.binds(press.seat) and not borrowed:
            return False
        if press.pad and not (borrowed or press.key == "PAD0_B"):
            return False
        return self._offer(widgets, press) or (borrowed and press.down)

    def _offer(self, widgets: Widgets, press: KeyPress) -> bool:
        key = PAD_KEYS.get(press.key, press.key)
        taken = widgets.key(press._replace(key=key))
        if taken and key in STEP_KEYS:
            self._held, self._held_for = (press.key, STEP_KEYS[key]), 0
        return taken

    def pointer(self, pixel: Vec) -> bool:
        if not (self.screen and self.covers_view):
            return False
        at = self.screen.state.widgets.point(pixel)
        self._over_playable_view = any(view.contains(at) for view in self.screen.views.playable)
        return self.screen.state.widgets.dragging or not self._over_playable_view

    def think(self, seconds: float) -> None:
        if screen := self.current_screen():
            screen.think()
        if screen and self._held and seconds:
            self._held_for += seconds
            if self._held_for > HOLD_DELAY:
                steps = max(1, ticks(seconds * (1 + self._held_for // HOLD_SPEEDUP)))
                screen.state.timeline.step(self._held[1] * steps)

    def draw(self, canvas: Canvas) -> None:
        if not (self.screen and self.covers_view):
            return
        canvas = canvas.fitted(*layout.SCREEN)
        area = theme.whole(canvas).inset(layout.GAP)
        if self.ui.xray.shows_demo:
            area = layout.cut_bottom(area, demo_bar.HEIGHT)[1]
        self.screen.state.widgets.begin(canvas, pad=bool(self.ui.last_pad))
        self.screen.draw(canvas, area)
