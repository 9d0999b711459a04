"""A ring of light that spreads and fades, for a shock wave, a spawn or a pick-up."""

from cgame.clock import Moment
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.view import ClientEntity, View
from engine.api import Colour, Scene, Sprite, Vec

SIZES = 7  # it grows through only these few, as the renderer caches a picture for each
SIZE_TIME = 2  # ticks
SPRITE_RADIUS = 64  # units
ALPHA = 0.6
GLITTER = ParticleKind("spark", (255, 255, 255), life=34, reach=52, sizes=(11, 4))


class Ring(ClientEntity):
    def __init__(self, view: View, origin: Vec, radius: float, colour: Colour) -> None:
        super().__init__(view)
        self.origin, self._radius, self._colour, self._age = origin, radius, colour, 0

    def think(self) -> None:
        self._age += 1
        if self._age >= SIZES * SIZE_TIME:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        left = 1 - (self._age // SIZE_TIME + 1) / (SIZES + 1)
        scale = self._radius / SPRITE_RADIUS * (1 - left * left)
        image = self.view.media.image("ring")
        scene.glows.append(Sprite(image, self.origin, 0, scale, ALPHA * left, self._colour))


def sparkle(view: View, origin: Vec, radius: float, colour: Colour) -> None:
    """Start a ring, with sparks. A larger ring has more of them."""
    Ring(view, origin, radius, colour)
    view.part(ParticleSystem).emit(GLITTER._replace(paint=colour, reach=radius), origin, radius / 3)
