"""Plays the ladder, with a plain bot standing in for the player.

python -m tests.bench.ladder                  climbs it through its menus, across a restart
python -m tests.bench.ladder SKILL [RUNG...]  counts the wins of one skill, on a server alone
"""

import sys
import tempfile
from pathlib import Path
from unittest import mock

from engine.api import TICK, ticks
from game.bots.bot import PLAN_INTERVAL, Bot
from game.bots.skills import SKILLS
from game.user_commands import run_user_command
from tests.bench.bots import engine
from tests.rig import Rig
from tests.ui.devices import Desk
from ui.solo.career import bots_of
from ui.solo.rungs import RUNGS

MAX_TRIES = 30  # at one rung
ROUNDS = 10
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
        desk = start(home).choose("Play", "Ladder")
        for rung in half:
            first_skill = 3 + RUNGS.index(rung) // 3  # and one more after each loss
            for attempt in range(MAX_TRIES):
                skill = min(first_skill + attempt, max(SKILLS))
                line = play(desk, skill)
                if medal := desk.career.outcome.medal:
                    break
                desk.choose("Try again")
            print(
                f"{rung.title}: skill {skill}, try {attempt + 1}: {medal.name}, {line}", flush=True
            )
            if rung is not half[-1]:
                desk.choose("Next")
        desk.rig.close()
    print(start(home).rig.run("ladder").out)


def rate(skill, number):
    rung, wins, losses = RUNGS[number - 1], [], []
    rules = f"g_spawnShield 2.5; g_quadDelay 30; {rung.mode.limits[0].name} {rung.limit}"
    mode = f'g_gametype {rung.mode.number}; g_mutators "{rung.mutator}"; map {rung.map}'
    bots = (f"addbot {each}" for each in (f"You {skill} red", *bots_of(rung)))
    script = "; ".join([rules, mode, *bots])
    for seed in range(1, ROUNDS + 1):
        with engine(script, seed) as rig:
            match = rig.match
            rig.until(lambda match=match: match.referee.over or match.tick > MAX_TIME, 2 * MAX_TIME)
            result = f"{match.tick * TICK:.0f} s/{match.players[0].score.deaths}"
            (wins if 0 in match.referee.state.winners else losses).append(result)
    print(f"{number} {rung.title}: won {len(wins)} of {ROUNDS};", end=" ")
    print("time/deaths", *wins, "| lost", *losses, flush=True)


if __name__ == "__main__":
    if numbers := list(map(int, sys.argv[1:])):
        for chosen in numbers[1:] or range(1, len(RUNGS) + 1):
            rate(numbers[0], chosen)
    else:
        with tempfile.TemporaryDirectory() as folder:
            climb(Path(folder))
