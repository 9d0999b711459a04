"""Each entity's story: its birth and death on the server, and what each client made of it."""

from collections import deque

from engine.api.xray import Life, Mark, Milestone
from engine.common import taps

KEPT = 2000  # entities
MILESTONES = 24  # of each
MARKS = 32


class Lives:
    def __init__(self) -> None:
        self._lives: dict[int, tuple[str, deque[Milestone]]] = {}
        self._updated: dict[int, dict[int, float]] = {}  # by entity, then seat
        self.marks: deque[Mark] = deque(maxlen=MARKS)

    def life(self, entity: int) -> Life | None:
        return Life(*self._lives[entity]) if entity in self._lives else None

    def updated(self, seat: int, entity: int) -> float:
        return self._updated.get(entity, {}).get(seat, float("-inf"))

    def hear(self, tap: taps.Tap, now: float) -> None:
        match tap:
            case taps.EntityLife(event, entity, type, _):
                text = "spawned" if event == "spawn" else "destroyed"
                self.know(entity, type).append(Milestone(now, taps.SERVER, text))
            case taps.EntityUpdated(seat, entity, type, new, _):
                milestones = self.know(entity, type)
                self._updated[entity][seat] = now
                if new:
                    milestones.append(Milestone(now, seat, "first seen"))
            case taps.EntityRemoved(seat, entity, type, reason, _):
                self.know(entity, type).append(Milestone(now, seat, reason.replace("_", " ")))
            case taps.Noted(seat, event, entity, origin):
                self.marks.append(Mark(now, seat, event, origin))
                if entity in self._lives:
                    self._lives[entity][1].append(Milestone(now, seat, event))

    def know(self, entity: int, type: str) -> deque[Milestone]:
        """Its milestones. Whatever has gone unmentioned for longest is forgotten."""
        life = self._lives.pop(entity, None) or (type, deque(maxlen=MILESTONES))
        self._lives[entity] = life
        self._updated.setdefault(entity, {})
        if len(self._lives) > KEPT:
            oldest = next(iter(self._lives))
            del self._lives[oldest], self._updated[oldest]
        return life[1]
