"""The declarations of the game's own mutators, which game and ui each register."""

from engine.api import Cvar, CvarFlag
from game.shared.catalogue import Mutator

INSTAGIB = Mutator(
    "instagib",
    "Instagib",
    "Railguns only, no items, and one hit kills.",
    excludes={
        "randomweapons": "both choose the weapon",
        "vampire": "health counts for nothing when one hit kills",
        "handicap": "damage counts for nothing when one hit kills",
    },
)
RANDOM_WEAPONS = Mutator(
    "randomweapons", "Random weapons", "One weapon each, with no end of ammo. It keeps changing."
)
VAMPIRE = Mutator("vampire", "Vampire", "Hurting an enemy heals you. There are no health pick-ups.")
RICOCHET = Mutator("ricochet", "Ricochet", "Rockets, nails and rails bounce off walls.")
HANDICAP = Mutator(
    "handicap", "Handicap", "A strong player can choose to deal less damage, and take more."
)

LEAST_STRENGTH = 25  # per cent
STRENGTH = Cvar(
    "handicap",
    "100",
    CvarFlag.SEAT | CvarFlag.USERINFO,
    "player",
    "With the mutator handicap: your strength, per cent. Less deals less damage, and takes more.",
    (LEAST_STRENGTH, 100),
)
