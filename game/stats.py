"""Which field of a player each stat is."""

from collections.abc import Callable

from game.avatar import Avatar
from game.player import Player
from game.registry import GameRegistry
from game.shared import stats
from game.shared.weapons import WEAPON_NUMBERS


def _alive(read: Callable[[Avatar], int]) -> Callable[[Player], int]:
    return lambda player: read(player.avatar) if player.avatar else 0


def _usable_weapons(avatar: Avatar) -> int:
    loaded = zip(WEAPON_NUMBERS, avatar.state.ammo, strict=False)
    return avatar.state.owned & sum(1 << number for number, rounds in loaded if rounds)


def register(registry: GameRegistry) -> None:
    registry.stat(stats.HEALTH, _alive(lambda avatar: avatar.health))
    registry.stat(stats.ARMOR, _alive(lambda avatar: avatar.armor))
    registry.stat(stats.WEAPON, _alive(lambda avatar: avatar.state.weapon))
    registry.stat(stats.AMMO, _alive(lambda avatar: avatar.state.rounds(avatar.state.weapon)))
    registry.stat(stats.WEAPONS, _alive(_usable_weapons))
    registry.stat(stats.QUAD_ENDS, _alive(lambda avatar: avatar.quad_ends))
    registry.stat(stats.RESPAWNS, lambda player: player.respawns)
    registry.stat(stats.HITS, lambda player: player.hits)
    registry.stat(stats.HURT_FROM, lambda player: player.hurt_from)
    registry.stat(stats.VIEWED, lambda player: player.slot)
    registry.stat(stats.KILLER, lambda player: player.killer)
