"""Rumbles of several beats, by which a hand tells a frag and a parry from a shot or a blast."""

from functools import partial
from typing import NamedTuple

from cgame.view import View


class Beat(NamedTuple):
    delay: int  # ticks
    seconds: float


FRAG = Beat(0, 0.07), Beat(9, 0.24)
PARRY = Beat(0, 0.04), Beat(6, 0.04), Beat(12, 0.04)


def rumble(view: View, beats: tuple[Beat, ...]) -> None:
    for delay, seconds in beats:
        view.schedule.at(view.now.time + delay, partial(view.host.rumble, 1, seconds))
