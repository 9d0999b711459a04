"""Demos: the messages that were delivered to one seat, to be played in any later release."""
