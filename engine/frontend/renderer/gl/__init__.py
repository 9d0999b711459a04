"""The OpenGL 3.3 renderer.

Everything on screen is a quad, and a run of quads is one instanced draw. Python only writes a few
numbers for each; the shaders in shaders/ make the pixels. Start at renderer.py. quad_painter.py
draws the HUD and menus, and arena.py draws scenes.
"""
