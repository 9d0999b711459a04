"""The ladder's named opponents, and what they say.

Each looks like the fighter of its name, in fighters.py. How it fights is in game/bots/skills.py.
"""

from typing import NamedTuple


class Opponent(NamedTuple):
    name: str  # `addbot` with this name adds it
    colour: str  # a value of the cvar `color`
    style: str  # how it fights, in a few words
    greeting: str
    boasts: tuple[str, ...]  # after a frag
    excuses: tuple[str, ...]  # after a death
    last_word: str  # when it has lost to a person


# fmt: off
PIP = Opponent(
    "Pip", "yellow", "Runs in straight lines, and never dodges.", "It's my first day too!",
    ("Was that me?", "Oh! Sorry!"), ("So that's what a rocket does.", "Ow. Good one."),
    "You should meet the others. They're worse.")
BRICK = Opponent(
    "Brick", "red", "Charges in, with a nailgun.", "Stand still. I'll come to you.",
    ("Too close for you?", "Nailed."), ("Come back here.", "Didn't feel it."),
    "Next time, a smaller room.")
CINDER = Opponent(
    "Cinder", "green", "Fills the floor with grenades.", "Mind where you step.",
    ("I did say mind your step.", "Special delivery."), ("Short fuse.", "That one was a dud."),
    "Well. That went out with a bang.")
MAGPIE = Opponent(
    "Magpie", "blue", "Would rather collect than fight.", "Is anybody using that armour? Good.",
    ("I'll have that.", "Mine now."), ("My things!", "I'd only just found that."),
    "Keep the medal. I've got its twin.")
VESPER = Opponent(
    "Vesper", "violet", "Keeps her distance, with a railgun.", "I can see you from here.",
    ("Hold that pose.", "One is enough."), ("Too near.", "How impolite."),
    "You closed the distance. Few do.")
SKITTER = Opponent(
    "Skitter", "pink", "Dashes whenever it can.", "Here! No, here! No, here!",
    ("Too slow!", "Behind you!"), ("Zigged. Should have zagged.", "Who put that there?"),
    "Again! Again! Again!")
PRISM = Opponent(
    "Prism", "cyan", "Turns your rockets back. Try something else.",
    "All that you send me, I shall return.",
    ("Reflect on that.", "You did that to yourself."), ("A crack.", "Interesting."),
    "The arena is yours. Keep it polished.")
# fmt: on

OPPONENTS = PIP, BRICK, CINDER, MAGPIE, VESPER, SKITTER, PRISM


def opponent_named(name: str) -> Opponent | None:
    return next((each for each in OPPONENTS if each.name.lower() == name.lower()), None)
