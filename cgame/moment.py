"""A client's two clocks."""

from typing import NamedTuple


class Moment(NamedTuple):
    time: float  # the interpolated clock, in the server's ticks: a little in the past
    predicted: float  # in this client's command numbers: its own player and shots are here
    fraction: float  # of the way through the last step
