"""ui's cvars."""

from engine.api import Cvar, CvarFlag

_SAVED = CvarFlag.ARCHIVE

# fmt: off
SCALE = Cvar("ui_scale", "1", _SAVED, "video", "The size of menus and the HUD.", (0.75, 1.5))
MAP = Cvar("ui_map", "foundry", _SAVED, "menu", "The map that the lobby offers.")
ADDRESS = Cvar("ui_address", "", _SAVED, "menu", "The address that was last typed into Join.")
# While it holds anything it is overridden, and so it is saved as "". Release 2.0 saved it as it is.
SEAT_BACKUP = Cvar(
    "ui_seatBackup", "", _SAVED | CvarFlag.SEAT, "menu",
    "The seat's own binds, while a profile's are in their place.")
SCREEN = Cvar(
    "ui_screen", "auto", _SAVED, "menu", "The cl_screen that Couch uses.",
    choices=("auto", "shared", "split"))
CUP_GOAL = Cvar(
    "ui_cupGoal", "0", _SAVED, "menu", "The rounds that win a cup; 0 is 4, or 5 for two players.",
    (0, 10))
CUP_MODE = Cvar("ui_cupMode", "mixed", _SAVED, "menu", "A cup's g_gametype, or mixed.")
CUP_MAPS = Cvar("ui_cupMaps", "small", _SAVED, "menu", "A cup's maps.", choices=("small", "all"))
CUP_MUTATOR = Cvar("ui_cupMutator", "mixed", _SAVED, "menu", "A cup's mutator, or mixed.")
SURVIVAL_MAP = Cvar("ui_survivalMap", "atrium", _SAVED, "menu", "The map that Survival offers.")
HINTS = Cvar(
    "ui_hints", "0", CvarFlag.NONE, "menu",
    "1 shows a lone player the controls that they have yet to use. Menus set it.", (0, 1))
SOLO_MATCH = Cvar(
    "ui_soloMatch", "", CvarFlag.ROM, "menu", "The rung being played, or survival, or training.")

CVARS = (SCALE, MAP, ADDRESS, SEAT_BACKUP, SCREEN, CUP_GOAL, CUP_MODE, CUP_MAPS, CUP_MUTATOR,
         SURVIVAL_MAP, HINTS, SOLO_MATCH)
# fmt: on
