"""The overlay that shows X-ray's screen whenever the engine has a probe running."""

from engine.api import Canvas, ConnectionPhase, KeyPress, Vec
from ui import theme
from ui.interface import Interface, Overlay
from ui.xray import demo_bar, layout
from ui.xray.lesson_screen import LessonScreen
from ui.xray.match_screen import MatchScreen
from ui.xray.state import XrayState
from ui.xray.widgets import Widgets


class XrayOverlay(Overlay):
    """Makes a new screen for each new probe, and decides which input is X-ray's."""

    def __init__(self, ui: Interface) -> None:
        self._ui, self._host = ui, ui.host
        self._widgets = Widgets()
        self.screen: MatchScreen | LessonScreen | None = None
        self._over_playable_view = True

    @property
    def covers_view(self) -> bool:
        xray = self._host.xray
        return bool(
            xray.lesson or (xray.probe and self._host.status.phase is ConnectionPhase.PLAYING)
        )

    def key(self, press: KeyPress) -> bool:
        """A lesson takes every key but the function keys.

        In a match, X-ray leaves the player their bound keys, and clicks in a playable view.
        """
        if not (self.screen and self.covers_view):
            return False
        if self._host.xray.lesson:
            return self._widgets.key(press) or not press.is_function_key
        if press.key == "MOUSE1":
            return self._widgets.key(press) or not self._over_playable_view
        return press.key not in self._host.binds(press.seat) and self._widgets.key(press)

    def pointer(self, pixel: Vec) -> bool:
        if not (self.screen and self.covers_view):
            return False
        at = self._widgets.point(pixel)
        self._over_playable_view = any(view.contains(at) for view in self.screen.views.playable)
        return not self._over_playable_view

    def think(self, seconds: float) -> None:
        probe, lesson = self._host.xray.probe, self._host.xray.lesson
        if not probe:
            self.screen = None
        elif not self.screen or self.screen.state.probe is not probe:
            self._widgets = Widgets()
            state = XrayState(self._host, probe, self._widgets)
            self.screen = LessonScreen(state, lesson) if lesson else MatchScreen(state)

    def draw(self, canvas: Canvas) -> None:
        if not (self.screen and self.covers_view):
            return
        canvas = canvas.fitted(*layout.SCREEN)
        area = theme.whole(canvas).inset(layout.GAP)
        if demo_bar.is_shown(self._host):
            area = layout.cut_bottom(area, demo_bar.HEIGHT)[1]
        self._widgets.begin(canvas)
        self.screen.draw(canvas, area)
