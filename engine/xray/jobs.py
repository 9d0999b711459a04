"""Saving, exporting and opening go on beside the match, for a part of each frame."""

import time
from collections import deque
from typing import NamedTuple

from engine.api.xray.controls import JobStatus
from engine.common.errors import UserError
from engine.common.files import describe
from engine.common.work import NAP, Work, finish
from engine.host.session import Session

BESIDE_PLAY, WHILE_STOPPED = 0.006, 0.04  # seconds of a frame, on average


class _Job(NamedTuple):
    title: str
    work: Work[str]  # it returns what to tell the user
    writes: bool


class Jobs:
    """Implements `Jobs`. They are done in turn."""

    def __init__(self, session: Session, headless: bool) -> None:
        self._session = session
        self._headless = headless
        self._waiting: deque[_Job] = deque()
        self._done = 0.0  # the first one's share
        self._credit = 0.0  # seconds; below 0 after a slice that took more than its frame had
        self.outcome = ""

    @property
    def running(self) -> JobStatus | None:
        return JobStatus(self._waiting[0].title, self._done) if self._waiting else None

    def start(self, title: str, work: Work[str], writes: bool = True) -> None:
        """The script that asked for it waits. On the virtual clock no time passes meanwhile."""
        if self._headless and not self._session.online:
            self._end(finish(work))
            return
        job = _Job(title, work, writes)
        self._waiting.append(job)
        self._session.shell.queue.set_aside_until(lambda: job not in self._waiting)

    def frame(self, playing: bool) -> None:
        allowed = BESIDE_PLAY if playing else WHILE_STOPPED
        self._credit = min(self._credit + allowed, allowed)
        while self._waiting and self._credit > 0:
            began = time.perf_counter()
            busy = self._do_a_slice()
            self._credit -= time.perf_counter() - began
            if not busy:
                return

    def cancel(self) -> None:
        while self._waiting:
            job = self._waiting.popleft()
            job.work.close()
            self._end(f"cancelled: {job.title}")

    def close(self) -> None:
        """The program is ending. Finish the files that are being written."""
        self._waiting = deque(each for each in self._waiting if each.writes)
        while self._waiting:
            if not self._do_a_slice():
                time.sleep(NAP)

    def _do_a_slice(self) -> bool:
        """Returns False if the job can only wait."""
        job = self._waiting.popleft()  # so one that meets a bug is not tried again
        try:
            done = next(job.work)
        except StopIteration as end:
            self._end(end.value)
        except (UserError, OSError) as error:
            self._end(describe(error) if isinstance(error, OSError) else str(error), failed=True)
        else:
            self._waiting.appendleft(job)
            self._done = max(self._done, done or 0)
            return done is not None
        return True

    def _end(self, outcome: str, failed: bool = False) -> None:
        log = self._session.shell.log
        self.outcome = outcome
        self._done = 0
        if outcome:
            (log.error if failed else log.print)(outcome)
