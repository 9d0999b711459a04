"""The kinds of match that `g_gametype` selects. Each is a subclass of Mode, in mode.py."""
