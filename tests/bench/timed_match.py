"""Runs the program in the current folder, and prints how long each frame of one match takes.

For each line that it reads, it plays a second of the match and prints a line of milliseconds.
It is a program of its own, and imports nothing of tests/, so that it can time release 2.0 too.
All is as a player has it, loading screen, recorders and garbage collector included, except that
the window is off screen, Mesa draws nothing, and frames do not wait for the display.
"""

import argparse
import io
import json
import math
import os
import sys
import tempfile
import time
from contextlib import redirect_stdout
from itertools import cycle
from pathlib import Path
from random import Random

ENVIRONMENT = {
    "SDL_VIDEODRIVER": "offscreen",
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "GALLIUM_NOOP": "1",  # Mesa takes every call and draws nothing
}
WAYS = ("forward", "back", "moveleft", "moveright")
TURNS = 5  # times a second, the next seat changes its way, its aim and its trigger


def player(seat):
    """The commands of each change that a seat's player makes.

    They run about, and hold fire two thirds of the time.
    """
    random, held = Random(seat), set()
    while True:
        before, held = held, {*random.sample(WAYS, 2), *random.choice([["attack"], ["attack"], []])}
        keys = [("+" if each in held else "-") + each for each in sorted(before ^ held)]
        yield ";".join(f"seat {seat} {each}" for each in (*keys, f"aim {random.randrange(360)}"))


def play(engine, options):
    session = engine.session
    session.shell.queue.add(f"r_renderer {options.renderer}; {options.script}")
    engine.frame(1.5 / 60, False)  # frames then fall between steps, as they do on a display
    while not (session.shell.queue.idle and session.seats.taken and session.seats.settled):
        engine.frame(1 / 60, False)
    assert engine.frontend.video.renderer.name == options.renderer
    players = cycle([player(seat) for seat in session.seats.taken])
    for _ in sys.stdin:
        costs = []
        for frame in range(options.rate):
            if frame * TURNS % options.rate < TURNS:
                session.shell.queue.add(next(next(players)))
            began = time.thread_time()
            engine.frame(1 / options.rate, False)
            costs.append((time.thread_time() - began) * 1000)
        assert session.server.map, "the match has ended"
        print(json.dumps(costs), file=sys.__stdout__, flush=True)
    engine.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script")
    parser.add_argument("--rate", type=int, default=60, help="frames a second")
    parser.add_argument("--renderer", default="gl")
    parser.add_argument("--size", default="1920x1080")
    options = parser.parse_args()
    os.environ.update(ENVIRONMENT)
    sys.path[0] = str(Path.cwd())
    import main as program
    from engine.frontend import loading
    from engine.host.loop import Engine

    loading.BUDGET = math.inf  # or the bots' start on the seats would differ from run to run
    Engine.run = lambda engine: play(engine, options)
    with tempfile.TemporaryDirectory() as home, redirect_stdout(io.StringIO()):
        sys.argv[1:] = "--home", home, "--seed", "1", "--size", options.size
        program.main()


if __name__ == "__main__":
    main()
