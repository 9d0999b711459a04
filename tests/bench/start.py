"""Wall-clock time to start, beside that of importing the libraries."""

import os
import statistics
import subprocess
import sys
import time

import main

RUNS = 9


def program(home, *words):
    return [sys.executable, main.ROOT / "main.py", "--home", home, *words]


def _marks(home, command, *marks):
    """The median seconds until each of these lines is printed, with Python's bytecode cached."""
    env = os.environ | {
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(home / "bytecode"),
    }
    runs = []
    for _ in range(RUNS):
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
            runs.append(
                [time.perf_counter() - began for line in process.stdout if line.strip() in marks]
            )
    return [statistics.median(each) for each in zip(*runs, strict=True)]


def launch_and_map(home):
    """Each mark comes after a drawn frame. There is no window, so its opening is not counted."""
    (floor,) = _marks(
        home, [sys.executable, "-uc", "import pygame, numpy, pymunk; print('done')"], "done"
    )
    script = "+wait; echo menu; bot_minplayers 4; map foundry; wait; echo playing; quit"
    menu, playing = _marks(home, program(home, "--headless", script), "menu", "playing")
    yield f"importing the libraries: {floor:.2f} s"
    yield f"launch to menu: {menu:.2f} s ({menu / floor:.1f}x)"
    yield f"map to play: {playing - menu:.2f} s ({(playing - menu) / floor:.1f}x)"
