"""Nails: rockets with no splash, ten a second, and still two messages each.

A nail's update does not name its shooter. A client knows from the start tick whether it has just
been fired, and from the origin by whom.
"""

from engine.api import TICK, Vec, clamp
from game.match import Avatar, Target
from game.registry import GameRegistry
from game.shared.messages import NAIL
from game.shared.rocket import RocketUpdate
from game.shared.weapons import NAILS, Weapon
from game.weapons.rocket import Rocket

FULL_RANGE, SPENT_RANGE = 300, 450  # units of flight, between which its damage falls
SPENT_SHARE = 0.4  # of its damage


class Nail(Rocket):
    """It weakens as it flies, which leaves long range to the railgun."""

    type = NAIL

    def __init__(
        self,
        shooter: Avatar,
        weapon: Weapon = NAILS,
        *,
        aim: Vec | None = None,
        origin: Vec | None = None,
    ) -> None:
        """As a Rocket is made."""
        super().__init__(shooter, weapon, aim=aim, origin=origin)

    def send(self, viewer: int | None) -> RocketUpdate:
        launch = self.flight.origin, self.flight.velocity, self.start_tick, self.quad
        steered_at = self.start_tick - self.fired_tick or None
        return RocketUpdate(*launch, command=self.command_for(viewer), steered_at=steered_at)

    def strike(self, point: Vec, target: Target | None) -> None:
        flown = (self.match.tick - self.fired_tick) * TICK * self.weapon.speed
        spent = clamp((flown - FULL_RANGE) / (SPENT_RANGE - FULL_RANGE), 0, 1)
        share = 1 - spent * (1 - SPENT_SHARE)
        self.attack = self.attack._replace(damage=self.attack.damage * share)
        super().strike(point, target)


def register(registry: GameRegistry) -> None:
    registry.entity_type(NAIL)
    registry.weapon(NAILS, lambda shooter: Nail(shooter).fire())
