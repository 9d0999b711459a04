"""Records a duel. A peer's states never change, so its log is just each step's view of them."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from engine.api.cgame import PeerStatus
from engine.api.xray.history import Correction
from engine.api.xray.link import CONTROLS
from engine.api.xray.peers import Desync, Difference, DuelSample, PeerSample
from engine.common.console.cvars import CvarStore
from engine.common.geometry import Vec
from engine.rivals.peers.duel import Duel
from engine.rivals.peers.peer import Peer

CHECKSUMS = 24  # ticks, in each sample
AGREED = 3  # ticks before a desync whose checksums are kept with it


class PeerLog:
    def __init__(self, duel: Duel, cvars: CvarStore) -> None:
        self.duel = duel
        self._store = cvars
        self._cvars: tuple[int, Mapping[int, Mapping[str, str]]] = -1, {}  # and when they were read
        self._compared = 0  # a tick
        self._desync: Desync | None = None

    def sample(self, now: float) -> DuelSample:
        first, second = self.duel.peers.values()
        self._desync = self._desync or self._find_desync()
        peers = _sample(first), _sample(second)
        return DuelSample(now, first.model, peers, self._desync, self._read_cvars())

    def jumps(self, now: float) -> Iterator[Correction]:
        """Each entity that this step's rollback has moved from where it was shown."""
        for seat, peer in self.duel.peers.items():
            if rollback := peer.rollback:
                shown = _places(peer, rollback.shown)
                tick = peer.simulation.tick - rollback.depth
                for entity, place in _places(peer, rollback.corrected).items():
                    if place != shown.get(entity, place):
                        yield Correction(now, seat, tick, place - shown[entity], (place,))

    def _find_desync(self) -> Desync | None:
        first, second = (each.simulation for each in self.duel.peers.values())
        while self._compared < min(first.confirmed, second.confirmed):
            tick = self._compared = self._compared + 1
            if first.checksums[tick] != second.checksums[tick]:
                last = range(max(0, tick - AGREED), tick + 1)
                checksums = [(first.checksums[each], second.checksums[each]) for each in last]
                differing = differences("", first.states[tick], second.states[tick])
                return Desync(tick, checksums, list(differing))
        return None

    def _read_cvars(self) -> Mapping[int, Mapping[str, str]]:
        store = self._store
        if self._cvars[0] != store.modifications:
            seats = self.duel.peers
            values = {seat: {it: store.string(it, seat) for it in CONTROLS} for seat in seats}
            self._cvars = store.modifications, values
        return self._cvars[1]


def _sample(peer: Peer[Any]) -> PeerSample:
    simulation = peer.simulation
    recent = range(max(0, simulation.confirmed - CHECKSUMS + 1), simulation.confirmed + 1)
    return PeerSample(
        peer.view,
        simulation.tick,
        simulation.confirmed,
        peer.input_delay,
        peer.own_input.newest,
        peer.stalled > 0,
        peer.skipped,
        peer.rollback.depth if peer.rollback else 0,
        peer.rollbacks,
        tuple(simulation.checksums[each] for each in recent),
        peer.desync is not None,
    )


def _places(peer: Peer[Any], state: object) -> dict[int, Vec]:
    view = peer.game.view(state, state, PeerStatus(peer.model, 0, 0, None))
    return {each.entity: each.origin for each in view.drawn(1)}


def differences(name: str, first: object, second: object) -> Iterator[Difference]:
    """The smallest parts in which two states differ, each named as Python would name it."""
    if repr(first) == repr(second):
        return
    if isinstance(first, tuple) and isinstance(second, tuple):
        fields = getattr(first, "_fields", ())
        for index, (one, other) in enumerate(zip_longest(first, second)):
            part = f"{name}.{fields[index]}" if fields else f"{name}[{index}]"
            yield from differences(part.lstrip("."), one, other)
    else:
        yield Difference(name, (_text(first), _text(second)))


def _text(value: object) -> str:
    return type(value).__name__ if isinstance(value, tuple) else repr(value)
