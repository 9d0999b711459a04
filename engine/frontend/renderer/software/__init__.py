"""The software renderer, which implements `engine.api.canvas` with pygame surfaces.

Start at renderer.py. surface_canvas.py draws the HUD and menus; scene_painter.py draws the arena.
Nearly all drawing is the copying of cached pictures: see blits.py and cache.py.
"""
