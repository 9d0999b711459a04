"""Handicap: a player whose `handicap` is below 100 deals less damage, and takes more."""

from engine.api import clamp, leading_number
from game.mod import Attack, Avatar, GameRegistry, Hooks, Player, Target
from game.shared.mutators import HANDICAP, LEAST_STRENGTH, STRENGTH


class Handicap(Hooks):
    def damage(self, victim: Target, attack: Attack) -> float:
        """A player's own blast hurts them no more and no less."""
        defence = _strength(victim.player if isinstance(victim, Avatar) else None)
        return attack.damage * _strength(attack.attacker) / defence


def _strength(player: Player | None) -> float:
    chosen = leading_number(player.userinfo.get(STRENGTH.name, "")) if player else 0
    return clamp(chosen or 100, LEAST_STRENGTH, 100)


def register(registry: GameRegistry) -> None:
    registry.cvar(STRENGTH)
    registry.mutator(HANDICAP, Handicap)
