"""A grenade on a client, which works out its bounces with the same code as the server."""

from cgame.clock import Moment
from cgame.effects.explosion import Explosion
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.registry import CgameRegistry
from cgame.shots import PredictableProjectile, PredictedShots
from cgame.view import Shot, View
from engine.api import Scene, Sprite, Vec, clamp, snap
from game.shared.grenade import GRENADE, TUNING, GrenadePhysics, GrenadeUpdate
from game.shared.rocket import Impact
from game.shared.weapons import GRENADES

SMOKE = ParticleKind(
    "smoke", (170, 200, 170), life=26, reach=5, sizes=(7, 16), alpha=0.4, additive=False
)
SHADOW_OFFSET = Vec(2, 4)
BLINKS = 9  # in the whole of the fuse, each quicker than the last
BLINK_COLOUR = (255, 70, 50)


class ClientGrenade(PredictableProjectile):
    """One of our grenades. `view.find(ClientGrenade)` gives them all, to draw more on them."""

    waits_at_solids = False

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._physics = GrenadePhysics(view.collision, view.host.tuning)
        self._fuse = self._physics.fuse
        self._path: list[Vec] = []  # its place at each tick; `flown` extends this as needed
        self._first_tick = 0  # of the path
        self.bounces: set[int] = set()  # the ticks at which it bounces
        self._heard = 0  # bounces up to this tick have been sounded

    def launch(self, message: GrenadeUpdate) -> None:
        """Start the path or, if a crate or barrel has deflected the grenade, change it.

        The path up to the deflection is kept, because the clock may not have got there yet.
        """
        unchanged = int(clamp(message.start_tick - self._first_tick, 0, self._fuse))
        if not self._path or message.start_tick == message.fired_tick or unchanged == self._fuse:
            unchanged = 0
        else:
            self.flown(message.start_tick)
            self.bounces.add(message.start_tick)
        self._path = [*self._path[:unchanged], message.origin]
        self._first_tick = message.start_tick - len(self._path) + 1
        self._velocity = message.velocity

    def flown(self, tick: float) -> Vec:
        assert self.fired_tick is not None
        index = clamp(min(tick, self.fired_tick + self._fuse - 1) - self._first_tick, 0, self._fuse)
        path = self._path
        while len(path) < index + 2:
            origin, self._velocity, bounced = self._physics.roll(path[-1], self._velocity)
            if bounced:
                self.bounces.add(self._first_tick + len(path))
            path.append(origin)
        return path[int(index)].interpolate_to(path[int(index) + 1], index % 1)

    def think(self) -> None:
        super().think()
        view = self.view
        if self.age(view.now) < 0:
            return
        origin, tick = self.position(view.now), int(self.clock(view.now))
        view.part(ParticleSystem).emit(SMOKE, origin, 0.7)
        for bounce in self.bounces:
            if max(self._heard, tick - 2) < bounce <= tick:
                view.play("grenade_bounce", origin, key=(self.id, bounce))
        self._heard = tick

    def burst(self, impact: Impact, late: float) -> None:
        Explosion(self.view, self.id, impact.origin, late)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if (age := self.age(moment)) >= 0:
            origin, image = self.position(moment), self.view.media.image
            scene.sprites.append(Sprite(image("shadow"), origin + SHADOW_OFFSET, scale=0.5))
            scene.sprites.append(Sprite(image("grenade"), origin, scale=1.25))
            if (age / self._fuse) ** 2 * BLINKS % 1 < 0.5 or not self.view.flashes:
                scene.glows.append(Sprite(image("glow"), origin, scale=0.7, paint=BLINK_COLOUR))


def predict(view: View, shot: Shot) -> None:
    expected = GrenadeUpdate(shot.origin, snap(shot.aim * shot.weapon.speed), shot.tick, shot.tick)
    view.part(PredictedShots).launch(GRENADE, shot, expected)


def register(registry: CgameRegistry) -> None:
    registry.entity_type(GRENADE, ClientGrenade)
    registry.tuning(*TUNING)
    registry.weapon(GRENADES, predict)
