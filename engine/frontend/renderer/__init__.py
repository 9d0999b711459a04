"""The renderers, which turn what cgame and ui draw into pixels. Start at interface.py.

There are two, in software/ and gl/. What they share is here: the canvas, which turns units into
pixels; sprite files and text; and in baking/, whatever of a map is the same in every frame.
"""
