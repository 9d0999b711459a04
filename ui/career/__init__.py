"""What a lone player has achieved. The screens that show it are in ui/solo.

The server knows nothing of the ladder: each rung is an ordinary match. rungs.py lists them,
tracker.py watches them end, and progress.py keeps the records in a file.
"""
