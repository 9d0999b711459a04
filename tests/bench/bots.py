"""Seeded measurements of the bots.

python -m tests.bench.bots [ladder] [mercy] [flags] [stuck] [cost]
"""

import math
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from engine.api import TICK, Vec, ticks
from game.bots.skills import SKILLS
from tests.arenas import write_map
from tests.rig import Rig

FLAG_MAPS = ("foundry", "glasshouse", "template")
MAPS = (*FLAG_MAPS, "reactor", "conduit")
STUCK_RADIUS = 48  # units


class StuckWatch:
    """The longest that any living bot has stayed within STUCK_RADIUS of one point."""

    def __init__(self):
        self.seconds, self.where, self._anchors = 0.0, None, {}

    def look(self, match):
        before, self._anchors = self._anchors, {}
        for avatar in match.avatars():
            origin, since = before.get(avatar, (avatar.origin, match.tick))
            if math.dist(origin, avatar.origin) > STUCK_RADIUS:
                origin, since = avatar.origin, match.tick
            self._anchors[avatar] = origin, since
            if avatar.player.client.bot and (match.tick - since) * TICK > self.seconds:
                self.seconds, self.where = (match.tick - since) * TICK, origin


@contextmanager
def engine(script, seed, dedicated=True):
    with tempfile.TemporaryDirectory() as home:
        write_map(Path(home))
        rig = Rig(Path(home), dedicated=dedicated, seed=seed)
        rig.session.taps.listeners.clear()
        try:
            yield rig.run(f"fraglimit 0; capturelimit 0; {script}")
        finally:
            rig.close()


def play(rig, seconds):
    watch = StuckWatch()
    for _ in range(ticks(seconds) // 6):
        watch.look(rig.step(6).match)
    return watch


def ladder():
    print("Duels: 3 minutes on each of conduit and reactor, seeds 1 and 2")
    for high, low in ((5, 1), (2, 1), (3, 2), (4, 3), (5, 4)):
        frags = [0, 0]
        for name, seed in ((name, seed) for name in ("conduit", "reactor") for seed in (1, 2)):
            with engine(f"g_gametype 0; map {name}; addbot A {high}; addbot B {low}", seed) as rig:
                rig.step(ticks(180))
                for player in rig.match.players:
                    frags[player.slot] += player.score.frags
        print(f"  skill {high} against {low}: {frags[0]}-{frags[1]}, {frags[0] / sum(frags):.0%}")


def mercy():
    print("Median seconds to kill a player who stands still 300 units away, seeds 1 to 15")
    for skill in SKILLS:
        times = []
        for seed in range(1, 16):
            with engine(f"g_gametype 0; map room; addbot A {skill}", seed, dedicated=False) as rig:
                (person, bot), began = rig.match.avatars(), rig.tick
                person.warp(Vec(746, 426))
                bot.warp(Vec(534, 214))
                rig.until(lambda person=person: not person.alive, ticks(120))
                times.append((rig.tick - began) * TICK)
        print(f"  skill {skill}: {statistics.median(times):.1f}")


def flags():
    print("Capture the flag: 5 minutes, seed 1")
    matches = [(name, 8, skill) for name in FLAG_MAPS for skill in (2, 5)] + [("foundry", 4, 2)]
    for name, players, skill in matches:
        with engine(f"bot_skill {skill}; bot_minplayers {players}; map {name}", 1) as rig:
            watch, scores = play(rig, 300), rig.match.mode.scores.values()
            print(
                f"  {name}, {players // 2} a side, skill {skill}:",
                f"captures {'-'.join(map(str, scores))}, flags taken {rig.out.count(' took ')},",
                f"frags {sum(each.score.frags for each in rig.match.players)},",
                f"longest stuck {watch.seconds:.1f} s",
            )


def stuck():
    print("Free for all, team deathmatch: 10 bots, two of each skill, 1 minute each, seed 1")
    bots = "; ".join(f'addbot "" {1 + number // 2}' for number in range(10))
    for name in MAPS:
        watches, deaths, frags = [], 0, 0
        for gametype in (0, 3):
            with engine(f"g_gametype {gametype}; map {name}; {bots}", 1) as rig:
                watches.append(play(rig, 60))
                deaths += sum(each.score.deaths for each in rig.match.players)
                frags += sum(each.score.frags for each in rig.match.players)
        worst = max(watches, key=lambda watch: watch.seconds)
        print(
            f"  {name}: longest stuck {worst.seconds:.1f} s, at {tuple(worst.where // 1)};",
            f"{deaths - frags} of {deaths} deaths were nobody's frag",
        )


def cost():
    print("Processor time of the whole server: foundry, 16 bots of skill 3, 1 minute, seed 1")
    for gametype in (4, 0):
        with engine(f"g_gametype {gametype}; bot_skill 3; map foundry", 1) as rig:
            rig.shell.cvars.set("bot_minplayers", "16")
            times = []
            for _ in range(ticks(60)):
                began = time.process_time()
                rig.step()
                times.append((time.process_time() - began) * 1000)
        mean, first = sum(times) / len(times), times[0]
        print(
            f"  g_gametype {gametype}: {mean:.2f} ms a tick;",
            f"99th percentile {sorted(times)[len(times) * 99 // 100]:.1f}, first {first:.0f}",
        )


if __name__ == "__main__":
    measures = {each.__name__: each for each in (ladder, mercy, flags, stuck, cost)}
    for chosen in sys.argv[1:] or measures:
        measures[chosen]()
