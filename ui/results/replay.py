"""The slow replay of the moment that decided a match. X-ray's history supplies the pictures."""

from engine.api import (
    SERVER,
    TICK_RATE,
    VIEW_SPAN,
    CameraOverride,
    Canvas,
    KeyPress,
    Rect,
    clamp,
    theme,
    ticks,
)
from game.shared.configstrings import Highlight, read_match
from ui import keys
from ui.couch.evening import Evening
from ui.interface import Interface, Menu
from ui.keys import MenuAction, action_of
from ui.results.after_match import FireLockout

WAIT = 0.7  # seconds for which the end is seen as it happens
LEAD_IN = ticks(1.2)  # the replay starts this long before the deciding moment
SLOW_FROM = ticks(0.3)  # it slows down this long before that moment
LEAD_OUT = ticks(0.3)  # it ends this long after
SPEED, SLOW_SPEED = 0.65, 0.28
CUP_PACE = 1.4  # times those speeds, to keep the gap between a cup's rounds short
ZOOM = 0.7  # of a view's usual span
BAR = 64  # units: the height of the bars above and below
XRAY_KEYS = ("x", "PAD0_Y")
HEADING = theme.HEADING._replace(colour=theme.TRIM)


class ReplayScreen(Menu):
    """It takes about four seconds."""

    pauses = False

    def __init__(self, ui: Interface, seat: int, deciding: Highlight) -> None:
        super().__init__(ui, seat)
        self._deciding = deciding
        self._lockout = FireLockout(ui)
        self._wait = WAIT
        self._in_cup = bool(ui.overlay(Evening).cup)  # which goes on by itself, so offers no X-ray
        self.tick = float(deciding.tick - LEAD_IN)  # the one on show
        self._forgotten = False  # the history no longer holds the moment, or never did

    def think(self, seconds: float) -> None:
        self._lockout.think(seconds)
        self._wait -= seconds
        moment = self._deciding.tick
        if self._wait <= 0:
            speed = SPEED if self.tick < moment - SLOW_FROM else SLOW_SPEED
            pace = CUP_PACE if self._in_cup else 1
            self.tick += seconds * speed * TICK_RATE * pace
        if self._forgotten or self.tick >= moment + LEAD_OUT or not self.ui.seating.match_is_over:
            self.close()

    def key(self, press: KeyPress) -> None:
        if press.down and press.key in XRAY_KEYS and not self._in_cup:
            if self.ui.xray.viewer.open_at(self._deciding.tick - SLOW_FROM):
                self.close()
        elif self._lockout.locked:
            self._lockout.pressed(press.key)
        elif action_of(press) in (MenuAction.SELECT, MenuAction.CLICK, MenuAction.BACK):
            self.back()

    def draw(self, canvas: Canvas) -> None:
        if self._wait > 0:
            return
        while not self._draw_past(canvas):  # the history may begin part of the way through
            if self.tick >= self._deciding.tick:
                self._forgotten = True
                return
            self.tick += 1
        width, height = canvas.size
        for top in (0, height - BAR):
            canvas.fill(Rect(0, top, width, BAR), theme.INK, 0.9)
        played = (self.tick - self._deciding.tick + LEAD_IN) / (LEAD_IN + LEAD_OUT)
        canvas.fill(Rect(0, BAR - 3, width * clamp(played, 0, 1), 3), theme.TRIM)
        canvas.text("REPLAY", (theme.PADDING, BAR / 2), HEADING)
        result = read_match(self.host.configstring).result
        canvas.text(result, (width - theme.PADDING, BAR / 2), theme.right(theme.HEADING))
        skip, look = ("A", XRAY_KEYS[1]) if self.ui.last_pad else ("Enter", XRAY_KEYS[0])
        offer = [] if self._in_cup else [(keys.label(self.host, look), "Open in X-ray")]
        hints = [*offer, (skip, "Skip")]
        self.back_button = theme.hints(canvas, (theme.PADDING, height - BAR / 2), hints)

    def _draw_past(self, canvas: Canvas) -> bool:
        """A guest has no view of the server's, so it is shown its own. False if neither is held."""
        draw = self.ui.xray.recent.draw
        camera = CameraOverride(self._deciding.origin, VIEW_SPAN * ZOOM)
        return draw(canvas, SERVER, self.tick, camera) or draw(canvas, self.seat, self.tick)
