"""The drones' bolts, shells and lasers. Each is sent once, and is then played by the clock."""

from cgame.mod import (
    CgameRegistry,
    ClientEntity,
    Explosion,
    Flight,
    Impact,
    Layer,
    Moment,
    Projectile,
    sparkle,
)
from cgame.modes.survival.drones import MARK_RADIUS, WARNING, mark_floor
from engine.api import Beam, Reason, Scene, Sprite, Vec, clamp
from game.shared.modes.drones import (
    BOLT,
    LASER,
    SHELL,
    BoltUpdate,
    LaserUpdate,
    ShellUpdate,
)

BOLT_COLOUR = (255, 44, 120)  # no floor has it
BOLT_BURST = 22  # units
FILL_STEPS = 10  # a shell's circle fills in only these few, as the renderer caches each picture


class ClientBolt(Projectile):
    def launch(self, message: BoltUpdate) -> None:
        self._launched = message
        self._flight = Flight(message.origin, message.velocity, self.view.world)
        self.view.play("fire_nail", message.origin, 0.6, key=message.fired_tick)

    def flown(self, tick: float) -> Vec:
        return self._flight.at(tick - self._launched.fired_tick)

    def burst(self, impact: Impact, late: float) -> None:
        sparkle(self.view, impact.origin, BOLT_BURST, BOLT_COLOUR)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.age(moment) > 0:
            image, origin = self.view.media.image, self.position(moment)
            scene.sprites.append(Sprite(image("bolt"), origin, 0, 1.15, 1, BOLT_COLOUR))
            scene.glows.append(Sprite(image("glow"), origin, 0, 0.6, 0.45, BOLT_COLOUR))


class ClientShell(ClientEntity):
    """A circle that fills, and blows up when it is full."""

    layer = Layer.FLOOR
    _shell: ShellUpdate | None = None

    def update(self, message: ShellUpdate, new: bool, tick: int) -> None:
        self.origin = message.origin
        self._shell = message
        if new:
            self.view.play("shell_falling", self.origin, key=message.shown)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        if self._shell and reason is Reason.DESTROYED and tick >= self._shell.lands:
            self.view.schedule.at(self._shell.lands, self._land)
        else:
            self.delete()

    def _land(self) -> None:
        self.delete()
        Explosion(self.view, self.id, self.origin, 0)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if shell := self._shell:
            image, scale = self.view.media.image, shell.radius / MARK_RADIUS
            share = clamp((moment.time - shell.shown) / max(1, shell.lands - shell.shown), 0, 1)
            filled = scale * max(1, round(share * FILL_STEPS)) / FILL_STEPS
            scene.sprites.append(Sprite(image("shell_mark"), self.origin, 0, scale, 1, WARNING))
            scene.glows.append(Sprite(image("shell_fill"), self.origin, 0, filled, 0.4, WARNING))


class ClientLaser(ClientEntity):
    """A thin line while it warns, and a thick one while it burns."""

    _laser: LaserUpdate | None = None

    def update(self, message: LaserUpdate, new: bool, tick: int) -> None:
        self.origin = message.origin
        self._laser = message
        if new and tick < message.fires:
            self.view.play("laser_charge", self.origin, key=message.shown)
            self.view.schedule.at(message.fires, self._fire)

    def _fire(self) -> None:
        if self._laser and self.view.now.time < self._laser.ends:
            self.view.play("fire_rail", self.origin, 0.7, key=self._laser.fires)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        self.view.schedule.at(tick, self.delete)

    def delete(self) -> None:
        self._laser = None
        super().delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not (laser := self._laser) or moment.time >= laser.ends:
            return
        image, end = self.view.media.image, laser.end(moment.time, self.view.world)
        if moment.time >= laser.fires:
            scene.beams.append(Beam(self.origin, end, 14, WARNING, 1))
            scene.glows.append(Sprite(image("glow"), end, paint=WARNING))
            return
        scene.beams.append(Beam(self.origin, end, 4, WARNING, 0.8))
        if laser.turn:  # an arrow shows which way it will sweep
            way = (end - self.origin).normalized()
            side = way.perpendicular() * (1 if laser.turn > 0 else -1)
            place = self.origin + way * min(130, (end - self.origin).length) + side * 18
            angle = round(side.angle_degrees, -1)
            mark_floor(scene, Sprite(image("lane"), place, angle, 0.7, 1, WARNING))


def register(registry: CgameRegistry) -> None:
    registry.entity_type(BOLT, ClientBolt)
    registry.entity_type(SHELL, ClientShell)
    registry.entity_type(LASER, ClientLaser)
