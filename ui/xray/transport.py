"""The bar under a demo: pause, speed and seek."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from engine.api import Canvas, KeyPress, UiHost, Vec, clamp
from ui import theme
from ui.overlay import Overlay
from ui.xray import look
from ui.xray.controls import Controls, Scale

if TYPE_CHECKING:
    from ui.interface import Interface

HEIGHT, BUTTON, SPEED, TIME = 52, 176, 200, 130  # units
ABOVE_HUD = 80  # units
SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
JUMP = 5  # seconds
SHOWN = 3.0  # seconds after the last touch


def is_shown(host: UiHost) -> bool:
    return bool(host.xray.demo and not host.xray.lesson)


class Transport(Overlay):
    """It keeps out of the picture, unless the demo is paused or the viewer is at the controls."""

    def __init__(self, ui: Interface) -> None:
        self._host, self._controls = ui.host, Controls()
        self._resumed = 1.0  # the speed after a pause
        self._idle = 0.0
        self._goal: float | None = None  # a drag seeks once a frame, however the mouse moves

    def key(self, press: KeyPress) -> bool:
        if not (is_shown(self._host) and (demo := self._host.xray.demo)):
            return False
        match press.key if press.down else "":
            case "SPACE" | "PAD0_A":
                self._pause()
            case "LEFTARROW" | "PAD0_DPAD_LEFT":
                self._seek(demo.position - JUMP)
            case "RIGHTARROW" | "PAD0_DPAD_RIGHT":
                self._seek(demo.position + JUMP)
            case "UPARROW" | "PAD0_DPAD_UP":
                self._change_speed(1)
            case "DOWNARROW" | "PAD0_DPAD_DOWN":
                self._change_speed(-1)
            case _:
                return press.key == "MOUSE1" and self._controls.key(press)
        self._idle = 0
        return True

    def pointer(self, pixel: Vec) -> bool:
        """X-ray, under this, must hear of the mouse too."""
        if not is_shown(self._host):
            return False
        self._idle = 0
        self._controls.point(pixel)
        return not self._host.xray.probe

    def think(self, seconds: float) -> None:
        goal, self._goal = self._goal, None
        self._idle = self._idle + seconds if is_shown(self._host) else 0
        if goal is not None and self._host.xray.demo:
            self._host.run("demoseek", f"{goal:.3f}")

    def draw(self, canvas: Canvas) -> None:
        if not (is_shown(self._host) and (demo := self._host.xray.demo)):
            return
        canvas, controls, speed = canvas.fitted(*look.SCREEN), self._controls, self._speed
        controls.begin(canvas)
        if speed and self._idle > SHOWN and not self._host.xray.probe:
            return
        bar = look.cut_bottom(theme.whole(canvas).inset(look.GAP), HEIGHT)[0]
        if not self._host.xray.probe:
            bar = bar._replace(y=bar.y - ABOVE_HUD)
        canvas.fill(bar, theme.STEEL, 0.95, theme.RADIUS)
        inner = bar.inset(6)
        pause = inner._replace(width=BUTTON)
        controls.button(pause, "Pause" if speed else "Play", self._pause, not speed, "SPACE")
        pace, rest = look.cut_right(look.cut_right(inner, inner.width - BUTTON - 8)[0], SPEED)
        slower, figure, faster = look.columns(pace, 3, gap=2)
        for box, way in ((slower, -1), (faster, 1)):
            controls.button(box, "", partial(self._change_speed, way))
            theme.arrow(canvas, box.centre, (0, -way), theme.BRIGHT, 11)
        canvas.text(f"{speed or self._resumed:g}x", figure.centre, theme.centred(look.STRONG))
        time, track = look.cut_right(rest, TIME)
        controls.slider(track, Scale(0, demo.length, 0.1), demo.position, self._seek)
        text = f"{_clock(demo.position)} / {_clock(demo.length)}"
        theme.fit(canvas, text, time.centre, theme.centred(look.STRONG), TIME)

    @property
    def _speed(self) -> float:
        return self._host.cvars.number("cl_demoSpeed")

    def _pause(self) -> None:
        self._resumed = self._speed or self._resumed
        self._host.cvars.set("cl_demoSpeed", "0" if self._speed else f"{self._resumed:g}")

    def _change_speed(self, way: int) -> None:
        now = self._speed or self._resumed
        nearest = min(range(len(SPEEDS)), key=lambda index: abs(SPEEDS[index] - now))
        self._resumed = SPEEDS[int(clamp(nearest + way, 0, len(SPEEDS) - 1))]
        if self._speed:
            self._host.cvars.set("cl_demoSpeed", f"{self._resumed:g}")

    def _seek(self, seconds: float) -> None:
        """Never quite to the end, which would close the demo under the viewer's hand."""
        if demo := self._host.xray.demo:
            self._goal = max(0, min(seconds, demo.length - 0.5))


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
