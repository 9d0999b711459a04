"""One client's view: its entities, prediction, effects and HUD."""
