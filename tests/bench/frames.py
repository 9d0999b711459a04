"""Whole frames: server, clients and drawing, in CPU time."""

import multiprocessing
import os
import statistics
import time

import pygame

from engine.host.garbage import collecting
from tests.rig import Rig

WARM_UP, FRAMES, ROUNDS = 60, 600, 4
FULL_HD, UHD = (1920, 1080), (3840, 2160)
FOUR_SEATS = "cl_seats 4; g_gametype 0; map foundry; bot_minplayers 16;" + ";".join(
    f"seat {seat} +attack" for seat in (1, 2, 3, 4)
)
XRAY = "g_gametype 0; map foundry; bot_minplayers 16; +attack; xray 1"


def _reference():
    from tests.bench.reference_frame import frame_ms  # importing it chooses SDL's dummy driver

    return frame_ms(60)


def _frames(home, script, renderer, size):
    """The milliseconds of each frame."""
    os.environ["GALLIUM_NOOP"] = "1"  # Mesa takes every call and draws nothing
    rig = Rig(home, draw=True, size=size)
    costs = []
    with collecting(rig.engine):  # as the program does
        rig.run(f"com_saveConfig 0; r_renderer {renderer}; {script}").step(WARM_UP)
        assert rig.report()["renderer"] == renderer, rig.err
        rig.session.taps.listeners.remove(rig._record)
        for _ in range(FRAMES):
            began = time.process_time()
            rig.engine.frame()
            costs.append((time.process_time() - began) * 1000)
    rig.close()
    return costs


def _compare(home, script, sides):
    """Take turns between the reference and each side, each in a new process.

    Every run plays the same match, so the least time of each frame leaves out the machine's noise.
    """
    references, runs = [], {side: [] for side in sides}
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for _ in range(ROUNDS):
            for side in sides:
                references.append(pool.apply(_reference))
                runs[side].append(pool.apply(_frames, (home, script, *side)))
    reference = min(statistics.mean(references[at : at + len(sides)])
                    for at in range(0, len(references), len(sides)))  # fmt: skip
    yield f"the reference takes {reference:.1f} ms"
    for (renderer, (_, height)), rounds in runs.items():
        mean, least = min(map(statistics.mean, rounds)), list(map(min, *rounds))
        p99, usual = statistics.quantiles(least, n=100)[98], statistics.mean(least)
        yield (
            f"{renderer} at {height}p: {mean:.1f} ms, {mean / reference:.2f} times the reference; "
            f"99th percentile {p99 / usual:.2f} and longest {max(least) / usual:.2f} times the mean"
        )


def four_seats(home):
    return _compare(home, FOUR_SEATS, [("gl", FULL_HD), ("gl", UHD), ("software", FULL_HD)])


def xray(home):
    return _compare(home, XRAY, [("gl", FULL_HD), ("software", FULL_HD)])


def key_to_picture(home):
    """Two engines run alike. In one a key goes down: how many frames until they differ?"""
    pictures = []
    for pressed in (False, True):
        rig = Rig(home, draw=True, size=(640, 360)).run("map foundry; wait 120")
        if pressed:
            pygame.event.post(
                pygame.event.Event(pygame.KEYDOWN, key=pygame.K_d, scancode=7, mod=0, unicode="d")
            )
        pictures.append(
            [pygame.image.tobytes(rig.step().engine.frontend.surface, "RGB") for _ in range(9)]
        )
        rig.close()
    first = next(frame for frame, (a, b) in enumerate(zip(*pictures, strict=True), 1) if a != b)
    yield f"the key shows in frame {first}"
