"""X-ray's place in ui: it takes the screen while there is a probe, and shares the input."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.api import Canvas, ConnectionPhase, KeyPress, Vec
from ui import theme
from ui.overlay import Overlay
from ui.xray import look, transport
from ui.xray.bench import Bench
from ui.xray.controls import Controls
from ui.xray.lesson_screen import LessonScreen
from ui.xray.match_screen import MatchScreen

if TYPE_CHECKING:
    from ui.interface import Interface


class XrayOverlay(Overlay):
    def __init__(self, ui: Interface) -> None:
        self._ui, self._host = ui, ui.host
        self._controls = Controls()
        self.screen: MatchScreen | LessonScreen | None = None
        self._over_a_view = True

    @property
    def covers_view(self) -> bool:
        xray = self._host.xray
        return bool(
            xray.lesson or (xray.probe and self._host.status.phase is ConnectionPhase.PLAYING)
        )

    def key(self, press: KeyPress) -> bool:
        if not (self.screen and self.covers_view):
            return False
        if self._host.xray.lesson:
            return self._controls.key(press) or not press.is_function_key
        if press.key == "MOUSE1":
            return self._controls.key(press) or not self._over_a_view
        return press.key not in self._host.binds(press.seat) and self._controls.key(press)

    def pointer(self, pixel: Vec) -> bool:
        if not (self.screen and self.covers_view):
            return False
        at = self._controls.point(pixel)
        self._over_a_view = any(view.contains(at) for view in self.screen.views.played)
        return not self._over_a_view

    def think(self, seconds: float) -> None:
        probe, lesson = self._host.xray.probe, self._host.xray.lesson
        if not probe:
            self.screen = None
        elif not self.screen or self.screen.bench.probe is not probe:
            self._controls = Controls()
            bench = Bench(self._host, probe, self._controls)
            self.screen = LessonScreen(bench, lesson) if lesson else MatchScreen(bench)

    def draw(self, canvas: Canvas) -> None:
        if not (self.screen and self.covers_view):
            return
        canvas = canvas.fitted(*look.SCREEN)
        area = theme.whole(canvas).inset(look.GAP)
        if transport.is_shown(self._host):
            area = look.cut_bottom(area, transport.HEIGHT)[1]
        self._controls.begin(canvas)
        self.screen.draw(canvas, area)
