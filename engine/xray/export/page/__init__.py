"""X-ray as a web page, which replays what the game drew. docs/browser.md describes it.

recording.py gathers one run. For that, canvas.py keeps the drawing calls of each frame, tracks.py
follows each call from frame to frame, and art.py collects the sprites and maps that they use.
document.py fills in the templates in assets/web, where the page's script is too. export.py makes
one file of a history or a demo.
"""
