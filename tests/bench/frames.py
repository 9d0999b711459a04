"""Whole frames: server, clients and drawing, in CPU time."""

import gc
import statistics
import time

import pygame

from tests.rig import Rig

WARM_UP, FRAMES = 600, 1800


def _measure(rig):
    rig.session.taps.listeners.remove(rig._record)
    rig.step(WARM_UP)
    costs = []
    for _ in range(FRAMES):
        began = time.process_time()
        rig.engine.frame()
        costs.append((time.process_time() - began) * 1000)
    rig.close()
    worst = statistics.quantiles(costs, n=100)[98]
    return f"mean {statistics.mean(costs):.1f} ms, 99th percentile {worst:.1f} ms"


def _match(home, seats):
    """Each seat follows a bot, so that every view is of a fight."""
    rig = Rig(home, draw=True, size=(1920, 1080))
    gc.freeze()  # as the program does
    rig.run(f"cl_seats {seats}; capturelimit 0; bot_skill 3; map foundry")
    rig.run(
        "".join(f"seat {n} team spectator;" for n in range(1, seats + 1))
        + "wait 2; bot_minplayers 12; wait 5"
    )
    return rig.run(";".join(f"seat {n} follow {seats + n}" for n in range(1, seats + 1)))


def four_seats(home):
    yield _measure(_match(home, 4))


def xray(home):
    yield _measure(_match(home, 1).run("xray 1"))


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
