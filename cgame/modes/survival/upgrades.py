"""What upgrades put in the arena: small rockets, patches, satellites, lightning, shock waves."""

from functools import partial
from itertools import pairwise

from cgame.mod import (
    CgameRegistry,
    ClientEntity,
    ClientPlayer,
    Flight,
    Impact,
    Layer,
    Moment,
    Projectile,
    View,
    sparkle,
)
from engine.api import Beam, Scene, Sprite, Vec, clamp, heading, ticks
from game.shared.modes.drones import (
    ARC,
    PATCH,
    SATELLITE,
    SHOCKWAVE,
    SMALL_ROCKET,
    SMALL_SPLASH,
    Arc,
    BoltUpdate,
    PatchUpdate,
    SatelliteKind,
    SatelliteUpdate,
    Shockwave,
)

GLASS, FIRE, LIGHTNING = (128, 236, 255), (255, 140, 50), (190, 200, 255)
FIRE_RADIUS = 60  # units, in the sprite
BLAST_FRAMES, BLAST_FRAME_TIME = 6, 3  # the second is in ticks
FADE = ticks(0.5)
ARC_TIME, ARC_PIECES, ARC_SWAY = ticks(0.2), 4, 13  # the last is in units
SATELLITE_SPRITES: dict[int, str] = {SatelliteKind.BLADE: "blade", SatelliteKind.SENTRY: "sentry"}


class ClientSmallRocket(Projectile):
    """There may be dozens, so it has no light, smoke or shake to hide the drones' warnings."""

    _courses: tuple[tuple[int, Flight], ...] = ()  # each with its first tick, the newest first

    def launch(self, message: BoltUpdate) -> None:
        flight = Flight(message.origin, message.velocity, self.view.world)
        self._courses = (message.fired_tick, flight), *self._courses

    def _course_at(self, tick: float) -> tuple[int, Flight]:
        return next((each for each in self._courses if each[0] <= tick), self._courses[-1])

    def flown(self, tick: float) -> Vec:
        start, flight = self._course_at(tick)
        return flight.at(tick - start)

    def burst(self, impact: Impact, late: float) -> None:
        self.view.play("explosion", impact.origin, 0.3, key=("small", impact.tick))
        SmallBlast(self.view, impact.origin)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self._courses and moment.time > self._courses[-1][0] + 1:
            image, origin = self.view.media.image, self.position(moment)
            angle = round(self._course_at(moment.time)[1].velocity.angle_degrees, -1)
            scene.sprites.append(Sprite(image("rocket"), origin, angle, 0.6))
            scene.glows.append(Sprite(image("flame"), origin - heading(angle, 16), angle, 0.7))


class SmallBlast(ClientEntity):
    def __init__(self, view: View, origin: Vec) -> None:
        super().__init__(view)
        self.origin = origin
        self._age = 0
        sparkle(view, origin, SMALL_SPLASH, FIRE)

    def think(self) -> None:
        self._age += 1
        if self._age >= BLAST_FRAMES * BLAST_FRAME_TIME:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        frame = self._age // BLAST_FRAME_TIME if self.view.flashes else BLAST_FRAMES - 1
        scene.sprites.append(
            Sprite(self.view.media.image(f"explosion_{frame}"), self.origin, 0, 0.4)
        )


class ClientPatch(ClientEntity):
    layer = Layer.FLOOR
    _patch: PatchUpdate | None = None

    def update(self, message: PatchUpdate, new: bool, tick: int) -> None:
        self.origin = message.origin
        self._patch = message

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not (patch := self._patch):
            return
        image, alpha = self.view.media.image, clamp((patch.ends - moment.time) / FADE, 0, 1)
        if patch.fire:
            scale = patch.radius / FIRE_RADIUS
            scene.sprites.append(Sprite(image("patch_fire"), self.origin, 0, scale, alpha * 0.8))
        else:
            turned = self.id % 4 * 90
            scene.sprites.append(Sprite(image("patch_glass"), self.origin, turned, 1, alpha, GLASS))


class ClientSatellite(ClientEntity):
    _satellite: SatelliteUpdate | None = None

    def update(self, message: SatelliteUpdate, new: bool, tick: int) -> None:
        self._satellite = message
        self.predicting_slot = message.slot  # so that it keeps with them on a shared screen

    def _owner(self) -> ClientPlayer | None:
        players = self.view.find(ClientPlayer)
        return next((each for each in players if each.slot == self.predicting_slot), None)

    def position(self, moment: Moment) -> Vec:
        if self._satellite and (owner := self._owner()):
            return owner.position(moment) + self._satellite.offset(moment.time)
        return self.origin

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not (self._satellite and (owner := self._owner())):
            return
        place, image = self.position(moment), self.view.media.image
        if name := SATELLITE_SPRITES.get(self._satellite.kind):
            degrees = moment.time * 20 % 120 if name == "blade" else owner.pose(moment)[1]
            scene.sprites.append(Sprite(image(name), place, round(degrees, -1), paint=GLASS))
        else:
            scene.glows.append(Sprite(image("bubble"), place, alpha=0.55, paint=GLASS))


class LightningBolt(ClientEntity):
    def __init__(self, view: View, start: Vec, end: Vec) -> None:
        super().__init__(view)
        self.origin = start
        self._ends = view.now.time + ARC_TIME
        across, random = (end - start).normalized().perpendicular(), view.host.random
        self._points = [start, end]
        for index in range(1, ARC_PIECES):
            sway = across * (-1) ** index * random.uniform(0.4, 1) * ARC_SWAY
            self._points.insert(-1, start + (end - start) * (index / ARC_PIECES) + sway)
        view.play("zap", start, key=int(view.now.time))

    def think(self) -> None:
        if self.view.now.time >= self._ends:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        alpha = clamp(2 * (self._ends - moment.time) / ARC_TIME, 0, 1)
        scene.beams += [Beam(*ends, 3, LIGHTNING, alpha) for ends in pairwise(self._points)]


def _on_arc(view: View, arc: Arc, origin: Vec, tick: int) -> None:
    view.schedule.at(tick, partial(LightningBolt, view, origin, arc.end))


def _on_shockwave(view: View, wave: Shockwave, origin: Vec, tick: int) -> None:
    def show() -> None:
        view.play("shockwave", origin, key=tick)
        sparkle(view, origin, wave.radius, FIRE if wave.fire else GLASS)

    view.schedule.at(tick, show)


def register(registry: CgameRegistry) -> None:
    registry.entity_type(SMALL_ROCKET, ClientSmallRocket)
    registry.entity_type(PATCH, ClientPatch)
    registry.entity_type(SATELLITE, ClientSatellite)
    registry.event_type(ARC, _on_arc)
    registry.event_type(SHOCKWAVE, _on_shockwave)
