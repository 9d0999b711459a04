"""Records when each entity is spawned and destroyed, and when each client sees and loses it."""

from collections import deque

from engine.api.xray import ClientEffect, EntityHistory, HistoryEntry
from engine.common import taps

KEPT = 2000  # entities
MAX_ENTRIES = 24  # of each
MAX_EFFECTS = 32


class EntityHistories:
    def __init__(self) -> None:
        self._histories: dict[int, tuple[str, deque[HistoryEntry]]] = {}
        self._updated: dict[int, dict[int, float]] = {}  # by entity, then seat
        self.effects: deque[ClientEffect] = deque(maxlen=MAX_EFFECTS)

    def history(self, entity: int) -> EntityHistory | None:
        return EntityHistory(*self._histories[entity]) if entity in self._histories else None

    def updated(self, seat: int, entity: int) -> float:
        return self._updated.get(entity, {}).get(seat, float("-inf"))

    def on_tap(self, tap: taps.Tap, now: float) -> None:
        match tap:
            case taps.EntityLife(event, entity, type, _):
                text = "spawned" if event == "spawn" else "destroyed"
                self.entries_of(entity, type).append(HistoryEntry(now, taps.SERVER, text))
            case taps.EntityUpdated(seat, entity, type, new, _):
                entries = self.entries_of(entity, type)
                self._updated[entity][seat] = now
                if new:
                    entries.append(HistoryEntry(now, seat, "first seen"))
            case taps.EntityRemoved(seat, entity, type, reason, _):
                self.entries_of(entity, type).append(
                    HistoryEntry(now, seat, reason.replace("_", " "))
                )
            case taps.CgameEvent(seat, event, entity, origin):
                self.effects.append(ClientEffect(now, seat, event, origin))
                if entity in self._histories:
                    self._histories[entity][1].append(HistoryEntry(now, seat, event))

    def entries_of(self, entity: int, type: str) -> deque[HistoryEntry]:
        """An entity's entries, to add to. The entity that was used longest ago is forgotten."""
        history = self._histories.pop(entity, None) or (type, deque(maxlen=MAX_ENTRIES))
        self._histories[entity] = history
        self._updated.setdefault(entity, {})
        if len(self._histories) > KEPT:
            oldest = next(iter(self._histories))
            del self._histories[oldest], self._updated[oldest]
        return history[1]
