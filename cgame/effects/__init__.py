"""What a client adds by itself: explosions, particles, debris and marks."""

from cgame.effects.debris import Debris
from cgame.effects.fixtures import Fixtures
from cgame.effects.particles import ParticleSystem
from cgame.effects.scorches import Scorches
from cgame.lens import Lens
from cgame.registry import CgameRegistry
from cgame.schedule import Schedule


def register(registry: CgameRegistry) -> None:
    for part in (Lens, Schedule, Scorches, Fixtures, Debris, ParticleSystem):
        registry.part(part)
