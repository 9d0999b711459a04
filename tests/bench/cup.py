"""How long a cup takes with the default rules: python -m tests.bench.cup [PLAYERS] [SKILL]

Bots play each round on a server alone, by the rules that the cup's menu gives, and the next round
is any of those on offer. The screens between the rounds are counted at their usual lengths.
"""

import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

from engine.api import TICK, theme, ticks
from tests.bench.bots import engine
from tests.rig import Rig
from tests.ui.devices import Desk
from ui.couch.cup import Cup
from ui.match_rules import MENU_RULES
from ui.results.cup import TALLY_TIME
from ui.results.next_round import BOT_TIME

SEEDS = range(1, 21)
REPLAY_TIME = 3.2  # seconds, as tests/ui/test_cup.py finds it


def default_rules(players):
    with tempfile.TemporaryDirectory() as home:
        desk = Desk(rig := Rig(Path(home)))
        desk.ui.open("cup")
        desk.row("Bots").choose(players - 1)
        rules = desk.ui.stack[-1].rules()
        rig.close()
    return rules, desk.ui.catalogue


def play_round(rig, cup):
    """Returns its seconds, with the countdown."""
    rules = cup.match_rules()
    cvars = {**MENU_RULES, **rules.cvars, "bot_minplayers": rules.min_players}
    cvars |= {"g_gametype": rules.mode.number, "g_mutators": rules.mutators}
    rig.run("".join(f'set {name} "{it}"; ' for name, it in cvars.items()) + f"map {rules.map}")
    match = rig.match
    rig.until(lambda: match.referee.over, ticks(600))
    cup.wins.add(match.players[slot].name for slot in match.referee.state.winners)
    return match.tick * TICK


def main(players=4, skill=2):
    rules, catalogue = default_rules(players)
    lengths, counts, by_mode = [], [], defaultdict(list)
    for seed in SEEDS:
        cup, seconds = Cup(rules, catalogue, Random(seed)), 0
        with engine(f"bot_skill {skill}", seed) as rig:
            while True:
                by_mode[cup.round.mode.title].append(played := play_round(rig, cup))
                seconds += played + REPLAY_TIME + TALLY_TIME
                if cup.is_won:
                    break
                seconds += BOT_TIME
                cup.rounds.append(cup.random.choice(cup.offers()))
        lengths.append(seconds)
        counts.append(len(cup.rounds))
    for title, times in by_mode.items():
        low, high = min(times), max(times)
        print(f"{title}: {len(times)} rounds of {low:.0f} to {high:.0f} s,", end=" ")
        print(f"median {statistics.median(times):.0f}")
    print("rounds:", *sorted(counts))
    print("lengths:", *map(theme.minutes, sorted(lengths)))
    within = sum(6 * 60 <= each <= 10 * 60 for each in lengths)
    median = theme.minutes(statistics.median(lengths))
    print(f"median {median}; {within} of {len(lengths)} took 6 to 10 minutes")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
