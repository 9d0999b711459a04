"""Splash damage. Walls, glass and crates shelter what is behind them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.api import Vec, heading
from game.shared.obstacles import PLAYER_RADIUS
from game.targets import Attack, Target

if TYPE_CHECKING:
    from game.match import Match


def blast(match: Match, origin: Vec, radius: float, attack: Attack, spare: Target | None) -> None:
    """Damage falls from full at `origin` to none at `radius`. `spare` was hit directly."""
    match.make_noise(origin, None)
    targets = match.targets.within(origin, radius + PLAYER_RADIUS)
    crates = [each for each in targets if each.shelters]
    for target in targets:
        if target is spare or not target.alive or match.collision.trace(origin, target.origin):
            continue
        if crates and _is_sheltered(target, origin, crates):
            continue
        away = target.origin - origin
        share = 1 - max(0, away.length - PLAYER_RADIUS) / radius
        direction = away.normalized() or heading(match.random.uniform(0, 360))
        target.hurt(Attack(attack.attacker, attack.cause, attack.damage * share), direction)


def _is_sheltered(target: Target, origin: Vec, crates: list[Target]) -> bool:
    shapes = (each.obstacle for each in crates if each is not target)
    return any(each and each.entry(origin, target.origin, -1) is not None for each in shapes)
