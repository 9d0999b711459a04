"""Seeded measurements of survival, played by one bot on a server alone.

python -m tests.bench.survival [--skill N] [--seeds FIRST LAST] [--map NAME] [--trials]
"""

import argparse
import os
import statistics
import time
from collections import Counter, defaultdict

from engine.api import TICK, theme, ticks
from game.mod import Avatar, Hooks
from tests.bench.balance import MENU_RULES
from tests.bench.bots import engine

TRIAL = ticks(20)


class Tally(Hooks):
    def __init__(self, match):
        super().__init__(match)
        self.dealt, self.taken, self.deaths = 0, Counter(), []
        match.add_hooks(self)

    def damaged(self, victim, attack):
        if isinstance(victim, Avatar):
            self.taken[attack.cause] += attack.damage
        elif attack.attacker:
            self.dealt += attack.damage

    def killed(self, victim, attack):
        self.deaths.append(self.match.mode.wave)


def trial(rig, player, name):
    """Take an upgrade in a copy of this process, and play the start of the next wave there.

    The result is the damage dealt, times the player's mean health.
    """
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            mode, wave = rig.match.mode, rig.match.mode.wave
            mode.choose(player, name)
            tally = Tally(rig.until(lambda: mode.wave > wave).match)
            healths = [rig.step() and getattr(player.avatar, "health", 0) for _ in range(TRIAL)]
            os.write(writing, str(tally.dealt * statistics.mean(healths)).encode())
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        result = float(pipe.read())
    os.waitpid(child, 0)
    return result


def play(seed, flags, results):
    """One run. With `--trials`, every second offer's results are added to `results`."""
    script = f"{MENU_RULES}; g_gametype 7; g_survivalSeed {seed}; map {flags.map}"
    with engine(script + f"; addbot Bot {flags.skill}", seed) as rig:
        match, mode = rig.match, rig.match.mode
        tally, (player,), tried = Tally(match), match.players, 0
        while not (match.referee.over or mode.state.won):
            names = rig.step(30) and mode.offers.open.get(player)
            if flags.trials and names and mode.wave > tried and (mode.wave + seed) % 2:
                tried = mode.wave
                results.append({name: trial(rig, player, name) for name in names})
        causes = ", ".join(f"{it} {damage}" for it, damage in tally.taken.most_common(4))
        print(
            f"  seed {seed}: {'won' if mode.state.won else 'lost in'} wave {mode.wave}"
            f" at {theme.minutes(match.tick * TICK)}; died in {tally.deaths}; hurt by {causes};"
            f" took {' '.join(mode.offers.build(player))}",
            flush=True,
        )
        return mode.wave, mode.state.won, match.tick * TICK


def print_trials(results):
    offered, best, shares = Counter(), Counter(), defaultdict(list)
    for offer in results:
        offered.update(offer.keys())
        best[max(offer, key=offer.get)] += 1
        for name, result in offer.items():
            shares[name].append(result / (statistics.mean(offer.values()) or 1))
    print(f"Best of its offer, and its mean result over the offer's, in {len(results)} offers")
    for name in sorted(offered, key=lambda name: -best[name] / offered[name]):
        print(f"  {name}: {best[name]} of {offered[name]}, {statistics.mean(shares[name]):.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skill", type=int, default=3)
    parser.add_argument("--seeds", type=int, nargs=2, default=(1, 20))
    parser.add_argument("--map", default="atrium")
    parser.add_argument("--trials", action="store_true", help="it needs fork, which Windows lacks")
    flags, results = parser.parse_args(), []
    print(f"One bot of skill {flags.skill} on {flags.map}")
    runs = [play(seed, flags, results) for seed in range(flags.seeds[0], flags.seeds[1] + 1)]
    wins = sorted(seconds for _, won, seconds in runs if won)
    print(f"Lost in waves {sorted(wave for wave, won, _ in runs if not won)}")
    print(f"Won {len(wins)} of {len(runs)}, in {', '.join(map(theme.minutes, wins)) or 'none'}")
    if results:
        print_trials(results)
    print(f"It took {time.process_time():.0f} s of a core, besides any trials")


if __name__ == "__main__":
    main()
