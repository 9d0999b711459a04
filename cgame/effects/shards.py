"""The shards of a broken pane. Each client throws its own, in its own pymunk space.

They fly, bounce off walls and lie where they stop. When the pane grows back, they slide home.
Every client hears of every pane, so the shards of one that is far off the screen skip the flight.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import pymunk

from cgame.camera import add_light, on_screen
from cgame.clock import Moment
from cgame.effects.debris import ANGLE_STEP, MAX_SPEED, Debris, place
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.settings import EFFECT_LEVELS, EFFECTS
from cgame.view import ClientEntity, Layer, View
from engine.api import WHITE, Colour, Scene, Sprite, StillSprite, Vec, clamp, heading, ticks
from game.shared.shapes import Box

SHAPES = 6  # different sprites, the largest first
IMAGES = tuple(f"shard_{shape}" for shape in range(SHAPES))
RADIUS = 3  # units
SPREAD = 42  # degrees to each side of the blow, at the pane's ends
SCATTER = 16  # degrees, at random
THROWN_BACK = 0.2  # the share of shards that go against the blow, at a lower speed
SPIN = 22  # radians a second, at the most
FLIGHT = ticks(1.4)  # after which they have all but stopped
THROW_TIME = 5  # ticks over which they are thrown, as making all the bodies would slow one frame
GLIDE = 1 / 3  # seconds: a shard goes as far as it would in this time at its first speed
OFF_SCREEN = 800  # units from the eye
BRIGHT = ticks(0.7)  # for which every other one shines, to show over a fireball
CULL_RADIUS = 240  # units from the pane
STAGGER = 0.45  # the share of the growing time over which they start for home
SHINE = 0.7
RESTING_ALPHA = 0.8
TWINKLE = ticks(0.3)

FLASH = ticks(0.3)
LIGHT_RADIUS = 260  # units
GLITTER = ParticleKind("glint", WHITE, life=60, reach=230, sizes=(17, 5))
DUST = ParticleKind("glow", WHITE, life=26, reach=70, sizes=(30, 54), alpha=0.3)


@dataclass(slots=True)
class _Shard:
    home: Vec  # its place in the pane
    sprite: Sprite
    velocity: Vec  # as it is thrown
    body: pymunk.Body | None = None  # while it flies


class Shards(ClientEntity):
    """One pane's shards. `blow` is the way that they are thrown, in degrees."""

    layer = Layer.FLOOR

    def __init__(self, view: View, pane: Box, colour: Colour, blow: float) -> None:
        super().__init__(view)
        self.origin = pane.origin
        self._colour = colour
        self._age = 0
        self._moved = False  # since the sprites were placed
        self.gathered = 0.0  # how far they are on their way home, from 0 to 1
        blow = _through(pane, blow)
        spacing = EFFECT_LEVELS[view.cvars[EFFECTS].integer].shard_spacing
        count = max(2, int(pane.size.x / spacing))
        camera = view.camera_rig
        follows = view.host.slot is not None and not camera.fixed
        self._off_screen = follows and math.dist(pane.origin, camera.eye) > OFF_SCREEN
        self._shards = list(_cut(view, pane, colour, blow, count))
        self._sprites = [each.sprite for each in self._shards]
        start, along = pane.point(-pane.size.x / 2), heading(pane.angle, pane.size.x)
        emit = view.part(ParticleSystem).emit
        emit(DUST._replace(paint=colour), start, count / 3, blow, 50, along)
        emit(GLITTER._replace(paint=colour), start, count, blow, 55, along)
        emit(GLITTER._replace(paint=colour, reach=90), start, count / 3, blow + 180, 70, along)

    def _throw(self, shard: _Shard) -> None:
        view, home, velocity = self.view, shard.home, shard.velocity
        if self._off_screen:
            wall = view.collision.trace(home, end := home + velocity * GLIDE, RADIUS)
            shard.sprite.origin = wall.origin if wall else end
        else:
            spin = view.host.random.uniform(-SPIN, SPIN)
            shard.body = view.part(Debris).add_body(home, RADIUS, velocity, spin)
            shard.body.angle = math.radians(shard.sprite.angle)

    def think(self) -> None:
        if self._age < THROW_TIME:
            for shard in self._shards[self._age :: THROW_TIME]:
                self._throw(shard)
        self._age += 1
        self._moved = self._age < FLIGHT
        if self._age == FLIGHT:
            self._place()
            self._put_down()
            self._sprites = [
                StillSprite(it.image, it.origin, it.angle, it.scale, it.alpha, it.paint)
                for it in self._sprites
            ]

    def _place(self) -> None:
        self._moved = False
        for shard in self._shards:
            if shard.body:
                place(shard.sprite, shard.body)

    def _put_down(self) -> None:
        for shard in self._shards:
            if shard.body:
                self.view.part(Debris).remove_body(shard.body)
                shard.body = None

    def delete(self) -> None:
        self._put_down()
        super().delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not on_screen(scene, self.origin, CULL_RADIUS):
            return
        if self._moved:
            self._place()
        sprites = self._gathering() if self.gathered else self._sprites
        scene.sprites += sprites
        if (shine := max(1 - self._age / BRIGHT, self.gathered) * SHINE) > 0:
            scene.glows += [
                Sprite(it.image, it.origin, it.angle, 1, shine, it.paint) for it in sprites[::2]
            ]
        if not self.view.flashes:
            return
        if self._age < FLASH:
            add_light(scene, self.origin, LIGHT_RADIUS, self._colour, 1 - self._age / FLASH)
        self._twinkle(scene, sprites)

    def _gathering(self) -> list[Sprite]:
        """Each starts slowly, and the last arrives as the pane becomes whole."""
        sprites = []
        for index, shard in enumerate(self._shards):
            start = STAGGER * (index * 7 % len(self._shards)) / len(self._shards)
            share, rest = clamp((self.gathered - start) / (1 - STAGGER), 0, 1), shard.sprite
            if share < 1:
                origin = rest.origin.interpolate_to(shard.home, share * share)
                angle = rest.angle + int(share * 6) * ANGLE_STEP
                sprites.append(Sprite(rest.image, origin, angle, 1, rest.alpha, rest.paint))
        return sprites

    def _twinkle(self, scene: Scene, sprites: list[Sprite]) -> None:
        """One shard after another catches the light."""
        turn, phase = divmod(self._age, TWINKLE)
        if sprites:
            origin = sprites[turn * 11 % len(sprites)].origin
            alpha = math.sin(math.pi * phase / TWINKLE)
            image = self.view.media.image("glint")
            scene.glows.append(Sprite(image, origin, 0, 1, alpha, self._colour))


def _cut(view: View, pane: Box, colour: Colour, blow: float, count: int) -> Iterator[_Shard]:
    """Make shards from one end of a pane to the other. They fan outwards."""
    random, images = view.host.random, [view.media.image(name) for name in IMAGES]
    along = heading(pane.angle)
    across_blow = heading(blow).cross(along)
    for index in range(count):
        from_middle, shape = (index + 0.5) / count - 0.5, index % SHAPES  # a share of its length
        home = pane.origin.moved(along, from_middle * pane.size.x)
        way = blow + 2 * from_middle * across_blow * SPREAD + random.gauss(0, SCATTER)
        speed = MAX_SPEED * min(1, random.uniform(0.2, 1) + shape / SHAPES * 0.3)
        speed *= -0.45 if random.random() < THROWN_BACK else 1
        angle = random.randrange(0, 360, ANGLE_STEP)
        sprite = Sprite(images[shape], home, angle, 1, RESTING_ALPHA, colour)
        yield _Shard(home, sprite, heading(way, speed))


def _through(pane: Box, blow: float) -> float:
    """Turn a glancing blow towards the pane's far side, so that shards do not fly along it."""
    way, normal = heading(blow), heading(pane.angle + 90)
    return (way + normal * math.copysign(1, way.dot(normal))).angle_degrees
