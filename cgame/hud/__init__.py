"""The HUD: one file for each thing on it. cgame/module.py lists them in drawing order."""
