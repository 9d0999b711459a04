"""A ring of light that spreads and fades: a blast's shock, or somebody's arrival."""

from cgame.clock import Moment
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.view import ClientEntity, View
from engine.api import Colour, Scene, Sprite, Vec

STEPS, STEP = 7, 2  # pictures, and ticks for each: the renderer keeps every size that it is shown
SPRITE_RADIUS = 64  # units
ALPHA = 0.6
GLITTER = ParticleKind("spark", (255, 255, 255), life=34, reach=52, sizes=(11, 4))


class Ring(ClientEntity):
    def __init__(self, view: View, origin: Vec, radius: float, colour: Colour) -> None:
        super().__init__(view)
        self.origin, self._radius, self._colour, self._age = origin, radius, colour, 0

    def think(self) -> None:
        self._age += 1
        if self._age >= STEPS * STEP:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        left = 1 - (self._age // STEP + 1) / (STEPS + 1)
        scale = self._radius / SPRITE_RADIUS * (1 - left * left)
        image = self.view.media.image("ring")
        scene.glows.append(Sprite(image, self.origin, 0, scale, ALPHA * left, self._colour))


def sparkle(view: View, origin: Vec, radius: float, colour: Colour) -> None:
    """A ring, and glitter in proportion."""
    Ring(view, origin, radius, colour)
    view.part(ParticleSystem).emit(GLITTER._replace(paint=colour, reach=radius), origin, radius / 3)
