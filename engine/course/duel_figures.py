"""The figures of a duel, which figures.py offers with its own. Each is of the step's peer."""

from collections.abc import Callable

from engine.api.xray.peers import PeerSample
from engine.common.clock import TICK
from engine.course.meter import ClientMeter


def _ms(ticks: int) -> int:
    return round(ticks * TICK * 1000)


def _own(meter: ClientMeter) -> list[PeerSample]:
    return [each.peers[meter.number - 1] for each in meter.duel()]


def _speed(meter: ClientMeter) -> int:
    """The percentage of the steps in which it ran a tick."""
    samples = _own(meter)
    return round(100 * sum(not (it.stalled or it.skipped) for it in samples) / len(samples))


def _lead(meter: ClientMeter) -> int:
    peers = meter.duel()[-1].peers
    return peers[meter.number - 1].tick - peers[2 - meter.number].tick


def _largest_jump(meter: ClientMeter) -> int:
    return round(max((each.miss.length for each in meter.corrections()), default=0))


def _desync_tick(meter: ClientMeter) -> int:
    desync = meter.duel()[-1].desync
    return desync.tick if desync else 0


def _noticing(meter: ClientMeter) -> int:
    """From the running of the desync's tick until this peer knew of it."""
    tick = _desync_tick(meter)
    return _ms(sum(0 < tick <= each.tick and not each.noticed_desync for each in _own(meter)))


DUEL_FIGURES: dict[str, Callable[[ClientMeter], int]] = {
    "input_delay": lambda it: _own(it)[-1].input_delay,
    "input_delay_ms": lambda it: _ms(_own(it)[-1].input_delay),
    "game_speed": _speed,
    "stalled_ms": lambda it: _ms(sum(each.stalled for each in _own(it))),
    "skipped": lambda it: sum(each.skipped for each in _own(it)),
    "lead": _lead,
    "predicted": lambda it: _own(it)[-1].tick - _own(it)[-1].confirmed,
    "rollbacks": lambda it: sum(each.rolled_back > 0 for each in _own(it)),
    "deepest_rollback": lambda it: max(each.rolled_back for each in _own(it)),
    "ticks_run_again": lambda it: sum(each.rolled_back for each in _own(it)),
    "largest_jump": _largest_jump,
    "desyncs": lambda it: bool(_desync_tick(it)) * 1,
    "desync_tick": _desync_tick,
    "noticed_ms": _noticing,
}
