"""How each drone and boss looks, and how it shows that it is about to attack."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cgame.mod import CgameRegistry, ClientMonster, Explosion, Moment, sparkle
from engine.api import WHITE, Beam, Colour, Reason, Scene, Sprite, Vec, heading, ticks
from game.shared.modes.drones import (
    BOMB_SPLASH,
    BOSS_RADIUS,
    DRONE,
    FULL_HEALTH,
    DroneKind,
    DroneUpdate,
    Wreck,
)


class Looks(NamedTuple):
    colour: Colour
    advice: str  # shown in the wave that introduces it
    lane: int = 0  # units that it charges


# fmt: off
LOOKS = {
    DroneKind.MITE: Looks((255, 72, 72), "They come in packs. One rocket takes a pack."),
    DroneKind.SPITTER: Looks((150, 255, 70), "Step aside, or dash into its bolt to send it back."),
    DroneKind.BOMBER: Looks((255, 190, 40), "Shoot it early, and it blows up among the others."),
    DroneKind.RAM: Looks((220, 110, 255), "It charges along its arrows. Step off them.", 320),
    DroneKind.KNIGHT: Looks((90, 150, 255), "Get round its shield, or wait until it has fired."),
    DroneKind.SNIPER: Looks((255, 112, 192), "It aims ahead of you. Turn back, or take cover."),
    DroneKind.GUARDIAN: Looks((80, 255, 208), "Its links stop all damage. Kill it first."),
    DroneKind.MORTAR: Looks((255, 128, 48), "Walls are no cover. Keep moving, and hunt it down."),
    DroneKind.QUEEN: Looks((255, 72, 112), "Find the gap in each ring. Strike when she rests."),
    DroneKind.JUGGERNAUT: Looks((192, 96, 255), "Three charges and a slam. Then it rests.", 460),
    DroneKind.LIGHTHOUSE: Looks((96, 224, 255), "Walk round with its lasers. Then it rests."),
}
# fmt: on
FROST, GOLD, WARNING = (176, 228, 255), (255, 214, 90), (255, 44, 36)
ANGLE_STEP = 10  # degrees: angles are rounded, as the renderer caches a picture for each
SHADOW_OFFSET = Vec(3, 6)
LANE_STEP = 44  # units between the arrows that show where it will charge
SIGHT_LENGTH = 700  # units, of the line along which a sniper is aiming
MARK_RADIUS = 61  # units, of the circle in the sprite shell_mark
BURST_RADIUS = 44  # units
FLASH_TIME, FLASH_INTERVAL = ticks(0.05), ticks(0.2)  # when it is hurt
BOSS_BLASTS, BLAST_INTERVAL = 7, ticks(0.13)  # as a boss dies


def kind_of(number: int) -> DroneKind:
    return DroneKind(number % len(DroneKind))


def sprite_of(kind: DroneKind) -> str:
    return f"drone_{kind.name.lower()}"


def mark_floor(scene: Scene, mark: Sprite) -> None:
    """Paint a warning, which shows on a bright floor, and light it, so that it does on a dark."""
    scene.sprites.insert(0, mark)  # under whoever stands on it
    scene.glows.append(replace(mark, alpha=0.25))


class ClientDrone(ClientMonster):
    latest: DroneUpdate | None = None  # stays None if only its removal arrives
    kind = DroneKind.MITE
    _hurt_at = -FLASH_INTERVAL  # a tick

    def update(self, message: DroneUpdate, new: bool, tick: int) -> None:
        super().update(message, new, tick)
        view, before = self.view, self.latest or message
        self.latest = message
        self.kind = kind_of(message.kind)
        self.colour = LOOKS[self.kind].colour
        if self.kind.is_boss:
            self.radius = BOSS_RADIUS
        if new and message.arriving:
            view.play("teleport", self.origin, 0.5, key=tick)
            sparkle(view, self.origin, self.radius * 3, self.colour)
        elif message.winding_up and not before.winding_up and self.kind:
            view.play("countdown", self.origin, 1 if self.kind.is_boss else 0.5, key=self.id)
        if message.health != before.health and tick >= self._hurt_at + FLASH_INTERVAL:
            self._hurt_at = tick

    @property
    def health_left(self) -> float:
        """From 0 to 1."""
        health = self.latest.health if self.latest else None
        return 1 if health is None else health / FULL_HEALTH

    def removed(self, reason: Reason, message: Wreck | None, tick: int) -> None:
        if message:
            self.view.schedule.at(message.tick, partial(self._burst, message))
        else:
            self.delete()

    def _burst(self, wreck: Wreck) -> None:
        view, kind = self.view, kind_of(wreck.kind)
        self.delete()
        if kind.is_boss:
            for index in range(BOSS_BLASTS):
                place = wreck.origin + heading(index * 137, index * 9)
                blast = partial(Explosion, view, self.id, place, 0)
                view.schedule.at(wreck.tick + index * BLAST_INTERVAL, blast)
            view.play("glass_shatter", key=self.id)
        elif kind in (DroneKind.BOMBER, DroneKind.RAM, DroneKind.MORTAR):
            Explosion(view, self.id, wreck.origin, max(0, view.now.time - wreck.tick))
        else:
            view.play("crate_hit", wreck.origin, key=self.id)
        sparkle(view, wreck.origin, BURST_RADIUS * (3 if kind.is_boss else 1), LOOKS[kind].colour)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not (latest := self.latest):
            return
        image, (origin, angle) = self.view.media.image, self.pose(moment)
        alpha, turned = 0.45 if latest.arriving else 1, round(angle / ANGLE_STEP) * ANGLE_STEP
        size = 2.6 if self.kind.is_boss else 1
        paint = self._paint(latest, moment)
        if latest.winding_up:
            self._draw_warning(scene, origin, angle)
        scene.sprites.append(Sprite(image("shadow"), origin + SHADOW_OFFSET, 0, size, alpha))
        scene.sprites.append(Sprite(image(sprite_of(self.kind)), origin, turned, 1, alpha, paint))
        if self.kind is DroneKind.KNIGHT and not latest.exposed:
            scene.sprites.append(Sprite(image("knight_shield"), origin, turned, 1, alpha, paint))
        scale, glow = (1.5, 0.8) if latest.winding_up else (0.8, 0.3)
        scene.glows.append(Sprite(image("glow"), origin, 0, scale, glow, self.colour))
        if self.kind.is_boss and (latest.exposed or latest.winding_up):
            ring = GOLD if latest.exposed else WARNING
            mark_floor(scene, Sprite(image("ring"), origin, 0, 1.1, 1, ring))
        if latest.immune:
            colour, scale = LOOKS[DroneKind.GUARDIAN].colour, self.radius / 15
            scene.glows.append(Sprite(image("bubble"), origin, 0, scale, 0.9, colour))
        if latest.guardian is not None:
            self._draw_link(scene, moment, origin, latest.guardian)

    def _paint(self, latest: DroneUpdate, moment: Moment) -> Colour:
        if self.view.flashes and 0 <= moment.time - self._hurt_at < FLASH_TIME:
            return WHITE
        if latest.exposed and self.kind.is_boss:
            return GOLD
        return FROST if latest.slowed and not self.kind.is_boss else self.colour

    def _draw_warning(self, scene: Scene, origin: Vec, angle: float) -> None:
        image, lane = self.view.media.image, LOOKS[self.kind].lane
        end = origin + heading(angle, lane or SIGHT_LENGTH)
        if self.kind is DroneKind.BOMBER:
            scale = BOMB_SPLASH / MARK_RADIUS
            mark_floor(scene, Sprite(image("shell_mark"), origin, 0, scale, 0.8, WARNING))
        elif lane or self.kind is DroneKind.SNIPER:
            wall = self.view.collision.trace(origin, end)
            end = wall.origin if wall else end
            if not lane:
                scene.beams.append(Beam(origin, end, 2.5, self.colour, 0.6))
            scale, turned = self.radius / 20, round(angle / ANGLE_STEP) * ANGLE_STEP
            for along in range(LANE_STEP, int((end - origin).length) if lane else 0, LANE_STEP):
                place = origin + heading(angle, along)
                mark_floor(scene, Sprite(image("lane"), place, turned, scale, 0.8, WARNING))

    def _draw_link(self, scene: Scene, moment: Moment, origin: Vec, guardian: int) -> None:
        colour = LOOKS[DroneKind.GUARDIAN].colour
        for each in self.view.find(ClientDrone):
            if each.id & 0xFFFF == guardian:
                scene.beams.append(Beam(each.position(moment), origin, 2.5, colour, 0.7))


def register(registry: CgameRegistry) -> None:
    registry.entity_type(DRONE, ClientDrone)
