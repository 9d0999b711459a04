"""Ricochet: shots bounce off walls. Clients work the bounces out, so they cost no messages."""

from game.mod import NAILS, RAILGUN, ROCKETS, GameRegistry, Hooks, Match
from game.shared.mutators import RICOCHET


class Ricochet(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        match.retune(ROCKETS, bounces=1)
        match.retune(NAILS, bounces=2)
        match.retune(RAILGUN, bounces=2)


def register(registry: GameRegistry) -> None:
    registry.mutator(RICOCHET, Ricochet)
