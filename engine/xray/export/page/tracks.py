"""Follows each drawing call from frame to frame, so that only its changes need be stored.

The page also blends a call's numbers between two frames, which makes slow motion smooth.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import pairwise
from operator import sub

from engine.common.work import Work

FINE = 4  # steps to a unit, of every length that is stored
SAME_LOOK, OTHER_LOOK = 80 * FINE, 24 * FINE  # the most that a thing may move in one frame
TRACKS_PER_SLICE = 40

Call = tuple[int, ...]  # its kind, its look, x, y, and whatever else that kind has


class Tracks:
    """The frames of one view or panel. A track is one thing's calls, in consecutive frames."""

    def __init__(self) -> None:
        self._tracks: list[list[Call]] = []
        self._frames: list[list[int]] = []  # each has its tracks' indices, in drawing order

    def add(self, calls: Sequence[Call]) -> None:
        waiting = defaultdict[Call, list[int]](list)
        for index in reversed(self._frames[-1]) if self._frames else ():
            waiting[self._tracks[index][-1]].append(index)
        found = [same.pop() if (same := waiting.get(call)) else None for call in calls]
        spare = [index for each in waiting.values() for index in each]
        spare = self._match(calls, found, spare, lambda it: (it[:2], len(it)), SAME_LOOK)
        # The next picture of an animation, or a label with a new figure, has another look.
        self._match(calls, found, spare, lambda it: (it[0], len(it)), OTHER_LOOK)
        frame = []
        for call, track in zip(calls, found, strict=True):
            if track is None:
                track = len(self._tracks)
                self._tracks.append([])
            self._tracks[track].append(call)
            frame.append(track)
        self._frames.append(frame)

    def repeat(self) -> None:
        """Add a frame that is the same as the last."""
        self._frames.append(frame := self._frames[-1])
        for index in frame:
            self._tracks[index].append(self._tracks[index][-1])

    def packed(self) -> Work[dict[str, object]]:
        """As `Drawing` in assets/web/data.js describes. This uses the tracks up."""
        tracks = []
        for index, calls in enumerate(self._tracks):
            tracks.append([_changes(column) for column in zip(*calls, strict=True)])
            calls.clear()  # freeing them all at the end would hold up a frame
            if not index % TRACKS_PER_SLICE:
                yield 0
        frames = []
        for before, after in pairwise([[], *self._frames]):
            frames.append(_edit(before, after))
            yield 0
        return {"tracks": tracks, "frames": frames}

    def _match(
        self,
        calls: Sequence[Call],
        found: list[int | None],
        spare: list[int],
        alike: Callable[[Call], Hashable],
        reach: int,
    ) -> list[int]:
        """Give each call that has no track the nearest spare one. Returns those that are left."""
        groups = defaultdict[Hashable, dict[int, Call]](dict)
        for index in spare:
            last = self._tracks[index][-1]
            groups[alike(last)][index] = last
        for place, call in enumerate(calls):
            if found[place] is None and (group := groups.get(alike(call))):
                x, y = call[2:4]
                near = [
                    (sum(map(abs, map(sub, last[2:], call[2:]))), index)
                    for index, last in group.items()
                    if abs(last[2] - x) + abs(last[3] - y) <= reach
                ]
                if near:
                    found[place] = index = min(near)[1]
                    del group[index]
        return [index for group in groups.values() for index in group]


def _changes(values: Sequence[int]) -> int | list[int]:
    """The first value and then each step from it, until the last change."""
    steps = [values[0], *map(sub, values[1:], values)]
    while len(steps) > 1 and not steps[-1]:
        steps.pop()
    return steps if len(steps) > 1 else steps[0]


def _edit(before: list[int], after: list[int]) -> list[int | list[int]]:
    """`after`, with each run that is also in `before` given as its start there and its length."""
    places = {track: place for place, track in enumerate(before)}
    edit: list[int | list[int]] = []
    for track in after:
        if track not in places:
            edit.append(-1)  # tracks are numbered as they begin
        elif edit and isinstance(run := edit[-1], list) and sum(run) == places[track]:
            run[1] += 1
        else:
            edit.append([places[track], 1])
    return edit
