"""A word or two over the viewed player, for a double, a revenge or a rocket returned."""

from collections.abc import Sequence

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.effects.colours import GOLD
from cgame.effects.cues import Parries
from cgame.hud import layout
from cgame.hud.element import HudElement, fade_alpha
from cgame.view import HudPlace
from engine.api import Align, Canvas, Font, Rect, TextStyle, clamp, theme, ticks

SHOW_TIME = ticks(1.3)
STREAK_GAP = ticks(3)  # the most between two frags of a double
STREAKS = "", "DOUBLE", "TRIPLE", "RAMPAGE"  # by the number of frags, from 1
STYLE = TextStyle(17, theme.INK, Font.BOLD, Align.CENTRE)
PADDING, HEIGHT = 7, 22
ABOVE, BELOW = 66, 70  # map units from the player: clear of a seat's health bar and dash meter


class Callouts(HudElement):
    hud_place = HudPlace.EACH_SEAT
    killer: int | None = None  # the slot that last fragged the viewed player, until it is avenged
    text = ""
    _ends = _streak_ends = 0.0  # ticks
    _streak = _parries = 0
    _viewed: int | None = None  # the slot that all of those are of

    def show(self, text: str) -> None:
        self.text = text
        self._ends = self.view.now.time + SHOW_TIME

    def obituary(self, victim: int, killer: int | None) -> None:
        """`killer` is None for a death that was nobody else's doing."""
        view = self.view
        self._follow_viewed()
        if victim == self._viewed:
            self.killer = killer
            self._streak = 0
        elif killer is not None and killer == self._viewed and not view.is_ally(victim):
            self._streak = self._streak + 1 if view.now.time <= self._streak_ends else 1
            self._streak_ends = view.now.time + STREAK_GAP
            words = [STREAKS[min(self._streak, len(STREAKS)) - 1]]
            if victim == self.killer:
                words.append("REVENGE")
                self.killer = None
            if text := " ".join(filter(None, words)):
                self.show(text)
                view.play("callout", key=(killer, victim))

    def _follow_viewed(self) -> None:
        if self._viewed != self.view.viewed_slot:
            self._viewed = self.view.viewed_slot
            self.killer = None
            self._streak = 0
            self.text = ""

    def think(self) -> None:
        self._follow_viewed()
        if (parries := self.view.part(Parries).count) != self._parries:
            self._parries = parries
            self.show("RETURNED")
        elif self.view.now.time >= self._ends:
            self.text = ""

    def save_for_rewind(self) -> Sequence[float]:
        return -1 if self.killer is None else self.killer, self._streak, self._streak_ends

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        self._follow_viewed()
        killer, streak, self._streak_ends = saved
        self.killer = None if killer < 0 else int(killer)
        self._streak = int(streak)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if not self.text:
            return
        projection = self.view.projection
        x, y = projection.project(self.view.part(PlayerEntities).eye_at(moment))
        above = y - ABOVE * projection.zoom
        y = above if above - HEIGHT / 2 > layout.TOP_BAR else y + BELOW * projection.zoom
        half, alpha = canvas.measure(self.text, STYLE) / 2 + PADDING, fade_alpha(self._ends, moment)
        x = clamp(x, half, canvas.size.x - half)
        box = Rect(x - half, y - HEIGHT / 2, 2 * half, HEIGHT)
        canvas.fill(box.inset(-2), theme.INK, alpha, radius=6)
        canvas.fill(box, GOLD, alpha, radius=4)
        canvas.text(self.text, (x, y), STYLE, alpha)
