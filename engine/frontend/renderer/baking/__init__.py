"""Baking: drawing once, for either renderer, whatever of a map is the same in every frame.

Start at baked_map.py.
"""
