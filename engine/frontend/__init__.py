"""The front end: the window, input devices, audio and renderer through which people play.

Start at frontend.py, which puts the parts together. A dedicated server has terminal.py instead, and
loads nothing else from here.
"""
