"""Reads a map that was saved by the Tiled editor into a Level, which is plain data.

Start at level.py for the result, and at tiled.py for the steps. Tiled's formats are described at
https://doc.mapeditor.org/en/stable/reference/tmx-map-format/
"""
