"""ui's cvars."""

from engine.api import Cvar, CvarFlag

_SAVED = CvarFlag.ARCHIVE

# fmt: off
SCALE = Cvar("ui_scale", "1", _SAVED, "video", "The size of menus and the HUD.", (0.75, 1.5))
MAP = Cvar("ui_map", "foundry", _SAVED, "menu", "The map that the lobby offers.")
ADDRESS = Cvar("ui_address", "", _SAVED, "menu", "The address that was last typed into Join.")

CVARS = (SCALE, MAP, ADDRESS)
# fmt: on
