"""Holds the frame rate in software, by drawing fewer effects and larger pixels.

Detail goes down quickly and comes back slowly. Each time that coming back proves a mistake, the
next try waits twice as long, so the picture does not go to and fro.
"""

from typing import NamedTuple

from engine.common.console.cvars import CvarStore, Override

PIXEL_SIZE, EFFECTS = "r_pixelSize", "cg_effects"
PERIOD = 1.0  # seconds of frames that are judged together
LATE_SHARE = 0.25  # of them may take too long
EASY = 0.65  # of a frame's time: if the frames take less, there is room for more detail
FIRST_WAIT = 8  # periods
MIN_HEIGHT = 500  # pixels: a window is never drawn with fewer rows than this


class Detail(NamedTuple):
    pixel_size: int
    effects: int  # the most


LEVELS = (Detail(1, 2), Detail(1, 1), Detail(2, 1), Detail(2, 0), Detail(3, 0), Detail(4, 0))


class AutomaticDetail:
    """It acts while `r_pixelSize` is 0, and leaves `cg_effects` alone if the player set that."""

    def __init__(self, cvars: CvarStore) -> None:
        self._cvars = cvars
        self._level = 0
        self._detail = LEVELS[0]
        self._loads: list[float] = []  # the share of its time that each frame of this period took
        self._seconds = 0.0
        self._easy_periods = 0
        self._wait = FIRST_WAIT
        self._was_raised = False
        self._effects_lowered = False
        self._effects_chosen = False

    @property
    def pixel_size(self) -> int:
        return int(self._cvars.number(PIXEL_SIZE)) or self._detail.pixel_size

    def reset(self) -> None:
        """Go back to full detail."""
        self._level = 0
        self._apply(LEVELS[0])

    def count(self, busy: float, allowed: float, height: int) -> None:
        """A frame took `busy` seconds of work, where it has `allowed`, in a window this high."""
        if self._cvars.number(PIXEL_SIZE):
            self.reset()
            return
        self._loads.append(busy / allowed)
        self._seconds += min(max(busy, allowed), PERIOD / 8)  # one stall is not a whole period
        if self._seconds >= PERIOD:
            self._judge(sorted(self._loads), self._levels(height))
            self._loads = []
            self._seconds = 0

    def _levels(self, height: int) -> list[Detail]:
        """Those that differ, once the window's size and the player's choice are allowed for."""
        variable = self._cvars.find(EFFECTS)
        assert variable
        # Setting a cvar ends its overrides, so the player has chosen even the default.
        self._effects_chosen |= self._effects_lowered and not variable.overrides
        free = variable.own == variable.default and not self._effects_chosen
        largest = max(1, height // MIN_HEIGHT)
        possible = (
            Detail(min(each.pixel_size, largest), each.effects if free else LEVELS[0].effects)
            for each in LEVELS
        )
        return list(dict.fromkeys(possible))

    def _judge(self, loads: list[float], levels: list[Detail]) -> None:
        easy = loads[int(len(loads) * 0.9)] < EASY
        self._easy_periods = (self._easy_periods + 1) * easy
        if loads[int(len(loads) * (1 - LATE_SHARE))] > 1:
            self._level += 1
            self._wait *= 2 if self._was_raised else 1
            self._was_raised = False
        elif self._level and self._easy_periods >= self._wait:
            self._level -= 1
            self._easy_periods = 0
            self._was_raised = True
        self._level = min(self._level, len(levels) - 1)
        self._apply(levels[self._level])

    def _apply(self, detail: Detail) -> None:
        self._detail = detail
        was_lowered = self._effects_lowered
        self._effects_lowered = detail.effects < LEVELS[0].effects
        if self._effects_lowered:
            self._cvars.override(Override.FRAME_RATE, {EFFECTS: str(detail.effects)})
        elif was_lowered:
            self._cvars.end_overrides(Override.FRAME_RATE)
