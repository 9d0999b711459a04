"""Captures: a history in a file, which any later release can open. docs/xray.md has the format.

The packet format is free to change, so a capture does not rely on it. Snapshots are stored as a
demo stores them, by name. Packets are stored with their segments and fields already in words.
"""
