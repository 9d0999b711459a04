"""Demos: recordings of the messages that one seat received, which any later release can play.

recorder.py writes one, player.py plays it, and keyframes.py lets it seek. file.py is the container,
and binding.py converts snapshot records to and from JSON.
"""
