"""Keeps the playthroughs that are off screen, and brings one to the step that will need it."""

from collections.abc import Callable
from contextlib import suppress

from engine.api.xray.lessons import StepPhase
from engine.common.errors import UserError
from engine.course.playthrough import Playthrough

MOST = 3  # the one that has got furthest, and one each for a goal ahead and a goal behind


class Spares:
    """Each has played the lesson as it is written, so any of them will do for a later step."""

    def __init__(self, new: Callable[[], Playthrough]) -> None:
        self._new = new
        self._kept: list[Playthrough] = []

    def keep(self, playthrough: Playthrough) -> None:
        """One that the student has had a hand in is of no more use, and is closed."""
        if not playthrough.as_written:
            playthrough.close()
            return
        if len(self._kept) == MOST:
            quickest_to_replace = min(self._kept, key=_progress)
            self._kept.remove(quickest_to_replace)
            quickest_to_replace.close()
        self._kept.append(playthrough)

    def take(self, index: int) -> Playthrough:
        """The one that has least to play before a step's start. It is the caller's from now on."""
        nearest = self._nearest(index)
        self._kept.remove(nearest)
        return nearest

    def work_towards(self, index: int, ticks: int) -> bool:
        """Returns False if one is there already."""
        nearest = self._nearest(index)
        if nearest.waits_at(index):
            return False
        with suppress(UserError):  # it is reported when the student gets there
            for _ in range(ticks):
                if not nearest.waits_at(index):
                    nearest.work()
        return True

    def finish_step(self, index: int) -> None:
        """Complete the record of a step that was left while it played."""
        for each in self._kept:
            if each.index == index and each.phase is StepPhase.PLAYING:
                with suppress(UserError):  # it will fail again when it is shown
                    each.finish()

    def close(self) -> None:
        while self._kept:
            self._kept.pop().close()

    def _nearest(self, index: int) -> Playthrough:
        if not any(each.can_reach(index) for each in self._kept):
            self.keep(self._new())
        return max((each for each in self._kept if each.can_reach(index)), key=_progress)


def _progress(playthrough: Playthrough) -> tuple[int, int]:
    return playthrough.index, playthrough.session.clock.steps
