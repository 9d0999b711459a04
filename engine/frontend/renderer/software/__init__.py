"""The software renderer, which draws with pygame's surfaces.

Start at renderer.py. surface_painter.py draws the HUD and menus; scene_painter.py draws the arena.
Nearly all drawing is the copying of cached pictures.
"""
