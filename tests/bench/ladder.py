"""Plays the whole ladder through its menus, across a restart: python -m tests.bench.ladder

A plain bot stands in for the player. It plays each rung at skill 1, then 2, and so on, until it
wins, so the skill that it needs is a measure of the rung. With arguments, it plays only those
rungs, ROUNDS times at each skill, and counts its wins.
"""

import sys
import tempfile
from pathlib import Path
from unittest import mock

from engine.api import TICK, ticks
from game.bots.bot import PLAN_INTERVAL, Bot
from game.bots.skills import SKILLS
from game.user_commands import run_user_command
from tests.rig import Rig
from tests.ui.devices import Desk
from ui.career.rungs import RUNGS

TRIES, MAX_TRIES = 2, 30  # at each skill before going on to the next; and in all
ROUNDS = 4
MAX_TIME = ticks(6 * 60)


def play(desk, skill):
    """Play the match that is starting, until its results are up. Returns a line about it."""
    rig, bot = desk.rig, None
    rig.step(2).until(lambda: rig.shell.queue.idle and rig.session.seats.taken)
    match, player = rig.match, rig.player()
    with mock.patch.object(match, "client_move"):
        while not match.referee.over:
            if avatar := player.avatar:
                bot = bot if bot and bot.avatar is avatar else Bot(avatar, SKILLS[skill])
                if match.tick % PLAN_INTERVAL == 0:
                    bot.plan(None)
                run_user_command(match, player, bot.command())
            if match.tick > MAX_TIME:
                match.referee.finish("Too long")
            rig.step().forget()
    seconds = (match.tick - match.referee.state.began) * TICK
    rig.until(lambda: desk.menu == "SoloResults" and desk.row("Leave").enabled)
    return f"{seconds:.0f} s, died {player.score.deaths}"


def start(home):
    rig = Rig(home)
    rig.session.taps.listeners.remove(rig._record)
    return Desk(rig.run("cl_keepDemo 0"))


def climb(home):
    for half in (RUNGS[:6], RUNGS[6:]):
        desk = start(home).choose("Play", "Continue")
        for rung in half:
            for attempt in range(MAX_TRIES):
                skill = min(1 + attempt // TRIES, max(SKILLS))
                line = play(desk, skill)
                if medal := desk.ui.career.outcome.medal:
                    break
                desk.choose("Try again")
            print(
                f"{rung.title}: skill {skill}, try {attempt + 1}: {medal.name}, {line}", flush=True
            )
            if rung is not half[-1]:
                desk.choose("Next")
        desk.rig.close()
    print(start(home).rig.run("ladder").out)


def rate(home, number):
    desk = start(home)
    for skill in SKILLS:
        wins = []
        for _ in range(ROUNDS):
            desk.rig.shell.queue.add(f"ladder {number}")
            line = play(desk, skill)
            wins += [line] * bool(desk.ui.career.outcome.medal)
        print(
            f"rung {number}, skill {skill}: won {len(wins)} of {ROUNDS}",
            *wins,
            sep="; ",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for chosen in sys.argv[1:]:
            rate(Path(folder), int(chosen))
        if not sys.argv[1:]:
            climb(Path(folder))
