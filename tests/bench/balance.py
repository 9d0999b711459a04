"""Seeded measurements of the weapons and the spawns, among equal bots.

python -m tests.bench.balance [kills] [crowd] [panes] [jobs] [spawns]
"""

import sys
from collections import Counter
from unittest import mock

from engine.api import Vec, ticks
from engine.host.report import trace_line
from game.bots.skills import SKILLS
from game.entities.panes import Pane
from game.shared.weapons import GRENADES, NAILS, RAILGUN, ROCKETS
from tests.bench.bots import engine

WEAPONS = ROCKETS, NAILS, GRENADES, RAILGUN
MENU_RULES = "g_spawnShield 2.5; g_quadDelay 30"
RANGES = {"close": 130, "middle": 270, "long": 420}  # units
SKILL, ROUNDS = 3, 600
FOUR_BOTS = f"g_gametype 0; bot_skill {SKILL}; bot_minplayers 4"
EIGHT_BOTS = "g_gametype 0; bot_skill 4; bot_minplayers 8"
CROWDED = "foundry", "reactor", "conduit", "glasshouse"
SMALL = "atrium", "lattice", "airlock", "powder", "carousel", "vestry"


def record_kills(rig):
    """A list that grows by the trace's line for each fatal hit."""
    kills = []

    def listen(tap):
        if (line := trace_line(tap, rig.shell.passwords)) and line.get("fatal"):
            kills.append(line)

    rig.session.taps.listeners.append(listen)
    return kills


def kills():
    print(f"Share of kills: free for all, 4 bots of skill {SKILL}, 2 minutes on each map, seed 1")
    with engine("", 1) as rig:
        names = [
            name for name in rig.session.client_maps.names() if name not in ("room", "template")
        ]
    print_shares(names, f"{MENU_RULES}; {FOUR_BOTS}", seeds=[1])


def crowd():
    print("Share of kills: free for all, 8 bots of skill 4, 2 minutes on each map, seeds 1 to 3")
    print_shares(CROWDED, EIGHT_BOTS, seeds=[1, 2, 3])


def print_shares(names, script, seeds):
    total = Counter()
    for name in names:
        counts = Counter()
        for seed in seeds:
            with engine(f"{script}; map {name}", seed) as rig:
                fatal = record_kills(rig)
                rig.step(ticks(120))
            counts.update(
                it["weapon"] for it in fatal if it["attacker"] not in (None, it["victim"])
            )
        total += counts
        print(f"  {name}: {shares(counts)}", flush=True)
    print(f"  all: {shares(total)}")


def shares(counts):
    each = (f"{it.name} {counts[it.name] / (counts.total() or 1):.0%}" for it in WEAPONS)
    return f"{', '.join(each)}, of {counts.total()}"


def panes():
    print("Share of the time that a pane stands: free for all, 2 minutes, seed 1")
    for names, script in ((CROWDED, EIGHT_BOTS), (SMALL, FOUR_BOTS)):
        results = (f"{name} {standing(name, script):.0%}" for name in names)
        print(f"  {script}: {', '.join(results)}", flush=True)


def standing(name, script):
    with engine(f"{script}; map {name}", 1) as rig:
        every = list(rig.match.index.of(Pane))
        whole = [bool(pane.box) for _ in range(240) if rig.step(30) for pane in every]
    return sum(whole) / len(whole)


def jobs():
    print(f"Wins against rockets: {ROUNDS} duels at skill {SKILL} in an empty room, by range")
    for weapon in WEAPONS[1:]:
        results = (f"{name} {duels(weapon, distance)}" for name, distance in RANGES.items())
        print(f"  {weapon.name}: {', '.join(results)}", flush=True)


def duels(weapon, distance):
    """Each round ends at the first death. Both bots have one weapon, and keep to this range.

    They swap weapons each round, since the bot in the first slot moves and fires first.
    """
    skills = {SKILL: SKILLS[SKILL]._replace(fight_range=distance)}
    script = f"g_gametype 0; map room; addbot A {SKILL}; addbot B {SKILL}"
    with mock.patch("game.bots.skills.SKILLS", skills), engine(script, 1) as rig:
        fatal, lost = record_kills(rig), Counter()
        for number in range(ROUNDS):
            rig.match.referee.warm_up(0)
            first, second = rig.step(2).match.avatars()[:: -1 if number % 2 else 1]
            first.state = first.state._replace(owned=0, ammo=b"", weapon=weapon.number)
            first.give_weapon(weapon)
            first.warp(Vec(640 - distance / 2, 320))
            second.warp(Vec(640 + distance / 2, 320))
            first.player.command = first.player.command._replace(aim=0)
            second.player.command = second.player.command._replace(aim=2048)
            fatal.clear()
            for _ in range(ticks(20)):
                if rig.step() and fatal:
                    lost[fatal[0]["victim"] == first.player.slot] += 1
                    break
    return f"{lost[False]}-{lost[True]}"


def spawns():
    print("Lives that end within 3 s: conduit, 4 bots, 3 minutes at each of skills 2 to 4, seed 1")
    for label, rules in (("with a shield of 2.5 s", MENU_RULES), ("with no shield", "")):
        lives = []
        for skill in (2, 3, 4):
            script = f"{rules}; g_gametype 0; bot_skill {skill}; bot_minplayers 4; map conduit"
            with engine(script, 1) as rig:
                ages = Counter()
                for _ in range(ticks(180)):
                    ages.update(rig.step().match.avatars())
                lives += [age for avatar, age in ages.items() if not avatar.alive]
        short = sum(age < ticks(3) for age in lives)
        print(f"  {label}: {short} of {len(lives)}, {short / len(lives):.1%}", flush=True)


if __name__ == "__main__":
    measures = {each.__name__: each for each in (kills, crowd, panes, jobs, spawns)}
    for chosen in sys.argv[1:] or measures:
        measures[chosen]()
