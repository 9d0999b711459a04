"""Pick-ups on a client. With `cg_predictItems`, one's own are taken before the server says so."""

import math
from functools import partial

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.culling import on_screen
from cgame.effects.colours import item_colour
from cgame.effects.ring import sparkle
from cgame.hud.bonus import BonusFlash
from cgame.registry import CgameRegistry
from cgame.settings import PREDICT_ITEMS
from cgame.view import ClientEntity, Layer, View
from engine.api import Scene, Sprite, Vec, ticks
from game.shared import items
from game.shared.items import ITEM, PICKUP, PICKUP_RANGE, ItemKind, ItemUpdate, Pickup

CULL_RADIUS = 40  # units
HOVER, BOB, BOB_RATE = 4, 2.5, 0.07  # units, units, radians a tick
SCALE = 1.1
SPARKLE = 36  # units
GRACE = ticks(0.25)  # commands that the server runs past a guess, before it is plainly wrong
MAX_GUESS = ticks(1.5)  # or that are made: the server does not answer one who stands still


class ClientItem(ClientEntity):
    layer = Layer.ITEM

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.kind: ItemKind | None = None
        self.shown = False
        self.guess: int | None = None  # the command that is predicted to have taken it
        self._available = self._touching = False

    def update(self, message: ItemUpdate, new: bool, tick: int) -> None:
        self.kind, self.origin = self.view.items.get(message.kind), message.origin
        changed, self._available = message.available != self._available, message.available
        if new:
            self.shown = message.available
        elif changed:
            self.view.schedule.at(tick, self._settle)

    def _settle(self) -> None:
        self.shown = self._available
        if self.shown and self.kind:
            self.guess = None
            self.view.play("item_respawn", self.origin, key=self.id)
            sparkle(self.view, self.origin, SPARKLE, item_colour(self.kind.name))

    def think(self) -> None:
        prediction = self.view.part(PlayerEntities).prediction
        if self.guess is not None and self._available:
            refuted = prediction.confirmed > self.guess + GRACE
            if refuted or prediction.newest > self.guess + MAX_GUESS:
                self.shown, self.guess = True, None
        state, touched = prediction.state, self._touching
        self._touching = bool(state and math.dist(state.origin, self.origin) < PICKUP_RANGE)
        if state and self._touching and not touched and self.shown and self._available:
            self._predict(state.origin)

    def _predict(self, reacher: Vec) -> None:
        view, kind, own = self.view, self.kind, self.view.part(PlayerEntities).own
        if not (kind and own and own.is_predicted and own.obstacle):
            return
        wanted = not kind.fills or view.host.stat(kind.fills[0]) < kind.fills[1]
        blocked = view.collision.trace(reacher, self.origin)
        if view.cvars[PREDICT_ITEMS].integer and wanted and not blocked:
            self.shown, self.guess = False, view.part(PlayerEntities).prediction.newest
            _show_pickup(view, kind, own.slot, self.origin)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not (self.kind and on_screen(scene, self.origin, CULL_RADIUS)):
            return
        image, colour, (x, y) = self.view.media.image, item_colour(self.kind.name), self.origin
        alpha = 1 if self.shown else 0.45
        scene.sprites.append(Sprite(image("item_pad"), self.origin, 0, 1, alpha, colour))
        if self.shown:
            above = Vec(x, y - HOVER - BOB * math.sin(moment.time * BOB_RATE + x))
            scene.sprites.append(Sprite(image(self.kind.name), above, scale=SCALE))
            scene.glows.append(Sprite(image("glow"), self.origin, 0, 1, 0.14, colour))


def _show_pickup(view: View, kind: ItemKind, slot: int, origin: Vec) -> None:
    view.play(kind.sound, origin, key=origin)
    sparkle(view, origin, SPARKLE, item_colour(kind.name))
    if slot == view.viewed_slot:
        view.part(BonusFlash).flash(kind)


def _on_pickup(view: View, pickup: Pickup, origin: Vec, tick: int) -> None:
    here = (each for each in view.replicated.values() if each.origin == origin)
    guessed = any(isinstance(each, ClientItem) and each.guess is not None for each in here)
    shown = pickup.predicted and pickup.slot == view.host.slot and guessed
    if not shown and (kind := view.items.get(pickup.kind)):
        view.schedule.at(tick, partial(_show_pickup, view, kind, pickup.slot, origin))


def register(registry: CgameRegistry) -> None:
    registry.entity_type(ITEM, ClientItem)
    registry.event_type(PICKUP, _on_pickup)
    for kind in (items.HEALTH, items.ARMOR, items.AMMO, items.QUAD):
        registry.item(kind)
