import errno
import itertools
import os
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import datetime
from types import SimpleNamespace

import pygame
import pytest
from hypothesis import HealthCheck, settings

from engine.common import work
from engine.frontend import frontend, loading
from engine.net import transport, udp
from engine.xray import jobs
from game.shared.modes import survival
from tests.arenas import write_map
from tests.lan import Lan
from tests.rig import Rig

SLICE = 0.0005  # seconds that pass between two looks at the time

# Every run tries the same examples, and none is judged by how long it takes.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_race_with_real_time(monkeypatch):
    """What a frame gets done, of a job, a look-up or loading, is the same on any machine."""
    for module in (jobs, loading, frontend):
        clock = SimpleNamespace(perf_counter=itertools.count(0, SLICE).__next__, sleep=time.sleep)
        monkeypatch.setattr(module, "time", clock)
    today = SimpleNamespace(now=lambda zone: datetime(2026, 12, 31, tzinfo=zone))
    monkeypatch.setattr(survival, "datetime", today)
    monkeypatch.setattr(work, "ThreadPoolExecutor", WaitingPool)
    monkeypatch.setattr(transport, "look_up", look_up_and_wait)


class WaitingPool(ThreadPoolExecutor):
    """Each call is found done at the second look."""

    def submit(self, function):
        wait([future := super().submit(function)])
        future.done = iter([False, True]).__next__
        return future


def look_up_and_wait(text):
    wait([future := udp.look_up(text)])
    return future


@pytest.fixture
def new_rig(tmp_path):
    """Makes engines that share one user's folder, unless they are given another."""
    made = []

    def make(home=tmp_path, **options):
        made.append(Rig(home, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()
    if pygame.display.get_init():
        pygame.event.clear()  # a window that closes loses focus, which the next test must not hear


@pytest.fixture
def full_disk(monkeypatch):
    """Inside `with full_disk():`, no file can be replaced, for lack of space."""

    def refuse(descriptor):
        if os.fstat(descriptor).st_size:
            raise OSError(errno.ENOSPC, "No space left on device")

    @contextmanager
    def full():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", refuse)
            yield

    return full


@pytest.fixture
def rig(new_rig):
    return new_rig()


@pytest.fixture
def room(new_rig, tmp_path):
    """Starts a match with cheats in an empty room, with these things in it. See arenas.py."""

    def start(*things, seats=1, before="", draw=False, **shape):
        write_map(tmp_path, *things, **shape)
        started = new_rig(draw=draw).run(f"cl_seats {seats}; {before}; devmap room")
        assert started.session.server.map, started.err
        return started

    return start


@pytest.fixture
def lan(new_rig, tmp_path):
    """Starts a server that listens on 127.0.0.1, with these settings."""
    made = []
    yield lambda *args, **keys: made.append(Lan(new_rig, tmp_path, *args, **keys)) or made[-1]
    for each in made:
        each.close()


@pytest.fixture(scope="module")
def chromium():
    from tests.pages import Browser  # Selenium is slow to import

    started = Browser()
    yield started
    started.driver.quit()


@pytest.fixture
def browser(chromium):
    """A test fails if its pages write to the console, or ask a network for anything."""
    yield chromium
    assert not chromium.faults()
