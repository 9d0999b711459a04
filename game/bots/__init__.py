"""Bots."""

from game.registry import GameRegistry


def register(registry: GameRegistry) -> None:
    pass
