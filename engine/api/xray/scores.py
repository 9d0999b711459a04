"""X-ray's measures of one client: the bytes that it is sent, and how wrong and old its view is."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from engine.api.xray.history import Probe
from engine.api.xray.packets import with_udp_and_ip
from engine.common.clock import TICK, ticks

SCORE_WINDOW = ticks(5)  # that a match's figures are the means of


class ScoreSample(NamedTuple):
    """One client, in one tick. engine/xray/scorer.py says how each is worked out."""

    tick: int
    bytes: int  # that the server sent it, whether they arrive or not
    packets: int
    lost: bool  # one of those packets will not arrive
    errors: tuple[float, ...]  # units, for each entity that is moving in view on the server
    leftovers: tuple[float, ...]  # units, for each that it should have seen stop or go, and has not
    staleness: int  # ticks by which its newest snapshot is behind the server
    waits: tuple[int, ...]  # ticks, for each entity that it has just got
    missed: tuple[int, ...]  # the same, for each that it has just turned out never to get
    waiting: tuple[int, ...]  # the same, for each that may still come


class ClientScore(NamedTuple):
    """The figures of some samples, rounded as they are shown."""

    bytes_per_second: int  # of payload
    wire_bytes_per_second: int  # with the headers of UDP and IP
    error: int  # units
    staleness_ms: int
    worst_staleness_ms: int
    wait_ms: int
    got: int  # entities that came into view, and reached the client
    missed: int  # those that never did

    @classmethod
    def of(cls, samples: Sequence[ScoreSample]) -> "ClientScore":
        seconds = len(samples) * TICK or 1
        payload, packets = sum(it.bytes for it in samples), sum(it.packets for it in samples)
        ages = [each.staleness for each in samples]
        return cls(
            bytes_per_second=round(payload / seconds),
            wire_bytes_per_second=round(with_udp_and_ip(payload, packets) / seconds),
            error=round(_mean_error(samples)),
            staleness_ms=round(_mean(ages) * TICK * 1000),
            worst_staleness_ms=round(max(ages, default=0) * TICK * 1000),
            wait_ms=round(_mean_wait(samples) * TICK * 1000),
            got=sum(len(each.waits) for each in samples),
            missed=sum(len(each.missed) for each in samples),
        )


class ComparedClient(Protocol):
    """One of two extra clients that are sent what a seat is sent, over the very same faults."""

    @property
    def settings(self) -> Mapping[str, str]:
        """The cvars in which it does not follow the seat."""

    @property
    def probe(self) -> Probe:
        """Its own history, in which it is seat 1. This shows the moment that the match's does."""

    def samples(self, count: int) -> Sequence[ScoreSample]:
        """Those of the last `count` ticks."""


def _mean_error(samples: Sequence[ScoreSample]) -> float:
    """Leftovers add to the sum and not to the count, so a small one cannot lower the mean."""
    errors = [error for each in samples for error in each.errors]
    leftovers = [error for each in samples for error in each.leftovers]
    return (sum(errors) + sum(leftovers)) / (len(errors) or len(leftovers) or 1)


def _mean_wait(samples: Sequence[ScoreSample]) -> float:
    """A wait that is not over yet counts once it is longer than the mean of those that are."""
    ended = [wait for each in samples for wait in (*each.waits, *each.missed)]
    mean = _mean(ended)
    return _mean(ended + [wait for each in samples[-1:] for wait in each.waiting if wait > mean])


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else 0
