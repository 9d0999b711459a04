"""All that one client is sent of one map: its stats, then its viewer's records."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.api.game import Game
from engine.common.schema import Stat
from engine.net.snapshot import write_stat
from engine.server.viewer import Receipt, Viewer

STAT_ROOM = 200  # bytes of a packet


class FeedReceipt(NamedTuple):
    feed: "Feed"
    stats: list[Stat[Any]]
    records: Receipt


class Feed:
    def __init__(self, game: Game, slot: int, stats: Iterable[Stat[Any]], viewer: Viewer) -> None:
        self._game, self._slot, self.viewer = game, slot, viewer
        self._sent: dict[Stat[Any], object] = dict.fromkeys(stats)

    def fill(self, room: int, tick: int) -> tuple[bytes, FeedReceipt]:
        out, changed = b"", []
        for stat, sent in self._sent.items():
            value = self._game.stat(self._slot, stat)
            if value != sent and (value := stat.fit(value)) != sent:
                out += write_stat(stat, value)
                changed.append((stat, value))
                if len(out) > STAT_ROOM:
                    break
        for stat, value in changed:
            del self._sent[stat]  # to the back, so that the others get their turn
            self._sent[stat] = value
        records, receipt = self.viewer.fill(room - len(out), tick)
        return out + records, FeedReceipt(self, [stat for stat, _ in changed], receipt)

    def delivered(self, receipt: FeedReceipt) -> None:
        self.viewer.delivered(receipt.records)

    def lost(self, receipt: FeedReceipt, tick: int) -> None:
        self._sent.update(dict.fromkeys(receipt.stats))
        self.viewer.lost(receipt.records, tick)
