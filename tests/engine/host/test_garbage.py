"""When the garbage collector runs, and that memory stays level without it. Nothing is timed."""

import gc
import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest

import main
from engine.host import garbage
from engine.host.garbage import YOUNG_EVERY, collecting
from engine.launch import launch

FULL = 2  # the generation of a full collection
FIGHT = "g_gametype 0; fraglimit 0; map foundry; bot_minplayers 6"

MOD_WITH_CYCLES = """
from collections import deque
from engine.api import *
from game.mod import *

class Litter(Hooks):
    def __init__(self, match):
        super().__init__(match)
        self.history = deque(maxlen=10)  # so that they outlive the small collections

    def think(self):
        self.kept = [[] for _ in range(500)]
        self.history.append(self.kept)
        for each in self.kept:
            each.append(each)

def register_game(registry):
    registry.hooks(Litter)
"""


@contextmanager
def collections():
    """The generation of each collection in the block, and how many objects it looked at."""
    seen = []

    def note(phase, info):
        if phase == "start":
            generation = info["generation"]
            seen.append((generation, 0 if generation else len(gc.get_objects(0))))

    gc.callbacks.append(note)
    try:
        yield seen
    finally:
        gc.callbacks.remove(note)


def full(seen):
    return sum(generation == FULL for generation, _ in seen)


@pytest.mark.slow
def test_in_a_fight_every_few_frames_have_a_small_collection_and_none_a_full_one(rig):
    with collecting(rig.engine):
        rig.run(f"cl_seats 2; {FIGHT}; +attack").step(10)
        with collections() as seen:
            rig.step(300).run("cl_seats 3").run("cl_seats 1")
    assert {generation for generation, _ in seen} == {0}
    assert 300 <= len(seen) * YOUNG_EVERY < 330
    assert max(objects for _, objects in seen[: 300 // YOUNG_EVERY]) < 1500


@pytest.mark.slow
@pytest.mark.parametrize("dedicated", [False, True])
def test_all_is_collected_once_when_a_map_begins(new_rig, dedicated):
    rig = new_rig(dedicated=dedicated)
    with collecting(rig.engine), collections() as seen:
        for count, script in enumerate([FIGHT, "map_restart", "map foundry"], 1):
            rig.run(f"{script}; wait 20")
            assert full(seen) == count


@pytest.mark.slow
def test_a_fight_leaves_next_to_nothing_that_needs_the_collector(rig):
    with collecting(rig.engine):
        rig.run(f"{FIGHT}; +attack").step(900)
        assert rig.events("shatter")
        assert rig.events("explosion")
        assert gc.collect() < 200


@pytest.mark.slow
@pytest.mark.parametrize("dedicated", [False, True])
def test_memory_levels_off_though_a_mod_makes_cycles(new_rig, tmp_path, monkeypatch, dedicated):
    monkeypatch.setattr(garbage, "GROWTH_IN_MATCH", 100_000)
    (tmp_path / "__init__.py").write_text(MOD_WITH_CYCLES)
    rig = new_rig(mods=(tmp_path,), dedicated=dedicated)
    with collecting(rig.engine), collections() as seen:
        rig.run("map foundry; wait 5")
        before = sys.getallocatedblocks()
        most = max(rig.step(10) and sys.getallocatedblocks() for _ in range(90))
    assert most - before < 250_000  # the mod has made 900,000
    assert 3 < full(seen) < 10


@pytest.mark.slow
def test_the_program_takes_charge_of_the_collector_and_gives_it_back(tmp_path):
    argv = [
        "--dedicated",
        "--headless",
        "--home",
        str(tmp_path),
        "+wait",
        str(50 * YOUNG_EVERY),
        "+quit",
    ]
    with patch("signal.signal"), collections() as seen:
        assert launch(argv, main.ROOT, main.load_modules) == 0
    assert [generation for generation, _ in seen[-50:]] == [0] * 50
    assert gc.isenabled()


@pytest.mark.slow
def test_a_host_does_not_keep_its_guests_waiting_for_growth_that_a_capture_explains(
    lan, monkeypatch
):
    net = lan(dedicated=False)
    guest = net.join()
    with collecting(net.server.engine):
        net.step(5)
        monkeypatch.setattr(garbage, "GROWTH_IN_MATCH", -(10**9))
        with collections() as seen:
            net.step(2 * garbage.COUNT_EVERY)
            assert not full(seen)
            net.run(guest, f"disconnect; wait {2 * garbage.COUNT_EVERY}")
            assert full(seen)
