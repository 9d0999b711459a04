"""The software renderer behind `engine.api.canvas`. Start at renderer.py, then arena.py."""
