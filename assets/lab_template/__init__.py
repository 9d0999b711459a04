"""A netcode lab: your code in the place of the game's. README.md says what to do."""

from netlab import Lab

from . import interpolate, model, predict, reconcile, repair, rewind, rocket

# This puts your files into the game. You need not change it.
LAB = Lab(rocket, interpolate, predict, reconcile, rewind, repair, model)
MOD_MODELS = LAB.models
register_game = LAB.register_game
register_cgame = LAB.register_cgame
