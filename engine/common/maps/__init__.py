"""Tiled maps, read into plain data."""
