"""A rocket on a client. game/shared/rocket.py declares the two messages that it is made from.

cgame/projectile.py receives those and decides when things happen. This file says what happens: the
rocket is heard, flies straight, trails smoke and lights its way, and then explodes.
"""

from cgame.camera import add_light
from cgame.clock import Moment
from cgame.effects.colours import FIRE, QUAD
from cgame.effects.explosion import Explosion
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.entities.player import show_launch
from cgame.registry import CgameRegistry
from cgame.shots import PredictableProjectile, PredictedShots
from cgame.view import Shot, View
from engine.api import Scene, Sprite, Vec, heading, snap, ticks
from game.shared.flight import Flight
from game.shared.messages import Launch
from game.shared.rocket import LIGHT_RADIUS, ROCKET, Impact, RocketUpdate
from game.shared.weapons import ROCKETS, Weapon

JUST_FIRED = ticks(0.2)  # an older one was fired out of view, or its update was held up
KEPT_COURSES = ticks(0.5)  # as a mod may steer it in every tick
IN_BARREL = 1.5  # ticks for which it is not drawn, because it starts at its shooter's centre
LIGHT_STRENGTH = 0.42
TAIL = 25  # units from its centre back to the flame. A step is shorter, so no smoke is ahead of it
FLICKER = (1.0, 0.75, 0.9)  # the flame's alpha, tick by tick
PUFF_GAP = 9  # units
SMOKE = ParticleKind(
    "smoke", (186, 196, 216), life=50, reach=7, sizes=(14, 32), alpha=0.7, additive=False
)
EMBERS = ParticleKind("glow", (255, 100, 20), life=9, reach=5, sizes=(24, 8), alpha=0.8)


class ClientRocket(PredictableProjectile):
    """One of our rockets or nails. `view.find(ClientRocket)` gives them all."""

    weapon: Weapon = ROCKETS  # or NAILS
    _courses: tuple[tuple[int, Flight], ...] = ()  # each with its start tick, and the newest first

    def launch(self, message: RocketUpdate) -> None:
        """The server builds the same Flight from the same numbers, so the two paths agree."""
        self.launched = message
        bounces = self.view.weapons[self.weapon.number].bounces
        flight = Flight(message.origin, message.velocity, self.view.world, bounces)
        # If a mod has steered it, the clock may still be on an earlier course.
        earlier = self._courses[:KEPT_COURSES] if message.steered_at else ()
        self._courses = (message.start_tick, flight), *earlier

    def _course_at(self, tick: float) -> tuple[Flight, float]:
        """The course that it is on at a tick, and its age on that."""
        start, flight = self._courses[0]
        if start > tick:
            start, flight = next((it for it in self._courses if it[0] <= tick), self._courses[-1])
        return flight, tick - start

    def update(self, message: RocketUpdate, new: bool, tick: int) -> None:
        """First sight is not always birth, so only a rocket that was just fired is heard."""
        super().update(message, new, tick)
        if new and message.with_launch and tick - message.fired_tick <= JUST_FIRED:
            slot = self.view.host.slot if message.shooter is None else message.shooter
            self.predicting_slot = slot
            launch = Launch(slot or 0, ROCKETS.number)
            show_launch(self.view, launch, message.origin, message.fired_tick + 1)

    def flown(self, tick: float) -> Vec:
        """A Flight ends at the first wall. If the removal is late, the rocket waits there."""
        flight, age = self._course_at(tick)
        return flight.at(age)

    def burst(self, impact: Impact, late: float) -> None:
        """It explodes where the server says, which need not be where it was last drawn."""
        if not impact.parried:
            Explosion(self.view, self.id, impact.origin, late)

    # How it looks.

    def angle(self, moment: Moment) -> float:
        flight, age = self._course_at(self.clock(moment))
        return flight.velocity_at(age).angle_degrees

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.age(moment) < IN_BARREL:
            return
        origin, angle = self.position(moment), self.angle(moment)
        image = self.view.media.image
        flicker = FLICKER[int(moment.time) % len(FLICKER) if self.view.flashes else 0]
        tail = origin - heading(angle, TAIL)
        scene.sprites.append(Sprite(image("rocket"), origin, angle))
        scene.glows.append(Sprite(image("flame"), tail, angle, alpha=flicker))
        colour = QUAD if self.launched.quad else FIRE
        add_light(scene, origin, LIGHT_RADIUS, colour, LIGHT_STRENGTH * self.view.flashes)

    def think(self) -> None:
        super().think()
        if self.age(self.view.now) >= IN_BARREL + 1:
            self.lay_trail()

    def lay_trail(self) -> None:
        """Leave smoke and embers along the stretch that its tail has covered in this step."""
        start = self.position(self.view.moment(0))
        step = self.position(self.view.now) - start
        if length := step.length:
            tail = start - step * (TAIL / length)
            for kind in (SMOKE, EMBERS):
                self.view.part(ParticleSystem).emit(kind, tail, length / PUFF_GAP, along=step)


def predict(view: View, shot: Shot) -> None:
    """Start one's own rocket at once, from the update that the server is expected to send."""
    expected = RocketUpdate(shot.origin, snap(shot.aim * shot.weapon.speed), shot.tick)
    view.part(PredictedShots).launch(ROCKET, shot, expected)


def register(registry: CgameRegistry) -> None:
    registry.entity_type(ROCKET, ClientRocket)
    registry.weapon(ROCKETS, predict)
