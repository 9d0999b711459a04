"""Seeking in a demo: finds what the client knew at any step, without playing up to that step.

An update is an entity's whole state, so only the newest record of each entity and stat matters. A
`Keyframe` collects those. The index saves one every so often as it reads through the demo, so a
seek has to read only the steps since the nearest one.
"""

import pickle
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, field

from engine.client.demo.file import DAMAGE, DemoItem, DemoReader, parse_step
from engine.common.clock import ticks
from engine.common.errors import UserError

SPACING = 256 << 10  # bytes of the demo between saved keyframes, at the least
MAX_KEYFRAME = 8 << 20  # bytes
READ_AHEAD = 60  # steps that the index reads for each step that is played
READ_AHEAD_SIZE = 32 << 10  # bytes: it stops at this, even if it has read fewer steps
REMOVAL_MEMORY = ticks(30)  # no packet is so late that it could undo a removal older than this
STANDING = ("update", "stat")  # the kinds of record that are not events or removals


@dataclass
class Keyframe:
    """All that the steps before `step` have told the client and that still holds."""

    step: int = 0
    map_step: int = 0  # the step that began the present map
    configstrings: dict[int, str] = field(default_factory=dict)
    newest: tuple[int, int] = (0, 0)  # the sequence and tick of the newest snapshot
    # By entity id or stat name: its newest record, after the sequence and tick of its snapshot.
    records: dict[int | str, tuple[int, int, DemoItem]] = field(default_factory=dict)

    def advance(self, line: bytes) -> None:
        """Take in the next step."""
        for item in parse_step(line) if line != b"[]" else ():
            match item:
                case ["snapshot", sequence, tick, records]:
                    self.newest = max(self.newest, (sequence, tick))
                    for record in records:
                        if record[0] in ("update", "destroyed", "out_of_view", "stat"):
                            subject = record[1 if record[0] == "stat" else 3]
                            known = self.records.get(subject)
                            if not known or known[0] <= sequence:
                                self.records[subject] = sequence, tick, record
                case ["configstring", index, value]:
                    self.configstrings[int(index)] = str(value)
                case ["map", start]:
                    self.map_step, self.newest, self.records = self.step, (0, 0), {}
                    self.configstrings = configstrings_of(start)
        self.step += 1

    def forget_old_removals(self) -> None:
        oldest = self.newest[1] - REMOVAL_MEMORY
        self.records = {
            subject: (sequence, tick, record)
            for subject, (sequence, tick, record) in self.records.items()
            if record[0] in STANDING or tick >= oldest
        }


def configstrings_of(start: dict[str, dict[str, str]]) -> dict[int, str]:
    """The configstrings in a demo's "map" item."""
    return {int(index): str(value) for index, value in start["configstrings"].items()}


class KeyframeIndex:
    """The keyframes of as much of a demo as has been read."""

    def __init__(self, demo: DemoReader) -> None:
        self._demo = demo
        self._front = Keyframe()  # how far it has read
        self._unread = demo.lines_from(0)
        self._saved = [(0, pickle.dumps(self._front))]  # by step. Pickled, each is a small copy.
        self._save_in = SPACING  # bytes
        self._damage: UserError | None = None

    def read_ahead(self) -> None:
        """Read a little further, so that the index is ready before the viewer jumps."""
        with suppress(UserError):  # playback reports the damage when it gets there
            self._read_to(self._front.step + READ_AHEAD, READ_AHEAD_SIZE)

    def at(self, step: int) -> Keyframe:
        self._read_to(step)
        nearest = bisect_right(self._saved, step, key=lambda each: each[0]) - 1
        keyframe: Keyframe = pickle.loads(self._saved[nearest][1])
        lines = self._demo.lines_from(keyframe.step)
        while keyframe.step < step:
            keyframe.advance(next(lines))
        return keyframe

    def _read_to(self, step: int, budget: float = float("inf")) -> None:
        front, step = self._front, min(step, self._demo.steps)
        try:
            while front.step < step and budget > 0 and not self._damage:
                line = next(self._unread)
                if self._save_in <= 0:
                    self._save()
                front.advance(line)
                self._save_in -= len(line) + 1
                budget -= len(line)
        except DAMAGE as error:
            self._damage = self._demo.damage(front.step, error)
        if self._damage and front.step < step:
            raise self._damage.with_traceback(None)

    def _save(self) -> None:
        self._front.forget_old_removals()
        copy = pickle.dumps(self._front)
        if len(copy) > MAX_KEYFRAME:
            raise UserError("it holds more at one moment than any match can")
        self._saved.append((self._front.step, copy))
        self._save_in = max(SPACING, 2 * len(copy))  # so the index is smaller than the demo's text
