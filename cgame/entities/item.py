"""Pick-ups on a client.

With `cg_predictItems`, an item disappears as soon as the predicted player touches it. If the server
does not go on to confirm that, the item comes back.
"""

import math
from functools import partial

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.effects.colours import item_colour
from cgame.effects.ring import sparkle
from cgame.registry import CgameRegistry
from cgame.settings import PREDICT_ITEMS
from cgame.view import ClientEntity, Layer, Part, View
from engine.api import Colour, Scene, Sprite, StillSprite, Vec, ticks
from game.shared import items
from game.shared.items import ITEM, PICKUP, PICKUP_RANGE, ItemKind, ItemUpdate, Pickup

CULL_RADIUS = 40  # units
HOVER, BOB, BOB_RATE = 4, 2.5, 0.07  # units, units, radians a tick
SCALE = 1.1
SPARKLE = 36  # units: the radius of the ring at a pick-up or a respawn
# A predicted pick-up is undone once the server has run GRACE more commands without confirming it.
# The server sends nothing about a player who stands still, so MAX_UNCONFIRMED is a second limit.
GRACE = ticks(0.25)
MAX_UNCONFIRMED = ticks(1.5)


class ClientItem(ClientEntity):
    layer = Layer.ITEM

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.kind: ItemKind | None = None
        self.shown = False
        self.predicted_by: int | None = None  # the command that is predicted to have taken it
        self._available = False  # as the server last said
        self._touching = self._guarded = False
        self._players = view.part(PlayerEntities)

    def update(self, message: ItemUpdate, new: bool, tick: int) -> None:
        self.kind = self.view.items.get(message.kind)
        self.origin = message.origin
        if self.kind:
            self._make_pad(item_colour(self.kind.name))
        self._guarded = message.guarded
        changed, self._available = message.available != self._available, message.available
        if new:
            self.shown = message.available
        elif changed:
            self.view.schedule.at(tick, self._show_availability)

    def _show_availability(self) -> None:
        self.shown = self._available
        if self.shown and self.kind:
            self.predicted_by = None
            self.view.play("item_respawn", self.origin, key=self.id)
            sparkle(self.view, self.origin, SPARKLE, item_colour(self.kind.name))

    def think(self) -> None:
        prediction = self._players.prediction
        if self.predicted_by is not None and self._available:
            refuted = prediction.confirmed > self.predicted_by + GRACE
            if refuted or prediction.newest > self.predicted_by + MAX_UNCONFIRMED:
                self.shown = True
                self.predicted_by = None
        state, touched = prediction.state, self._touching
        near = state and math.dist(state.origin, self.origin) < PICKUP_RANGE
        self._touching = bool(near) and not self.view.match.frozen
        if state and self._touching and not touched and self.shown and self._available:
            self._predict(state.origin)

    def _predict(self, player_origin: Vec) -> None:
        view, kind, own = self.view, self.kind, self._players.own
        if not (kind and own and own.is_predicted and not own.is_spectator):
            return
        wanted = not kind.fills or view.host.stat(kind.fills[0]) < kind.fills[1]
        blocked = view.collision.trace(player_origin, self.origin)
        if view.cvars[PREDICT_ITEMS].integer and wanted and not (blocked or self._guarded):
            self.shown = False
            self.predicted_by = self._players.prediction.newest
            _show_pickup(view, kind, own.slot, self.origin)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not (self.kind and on_screen(scene, self.origin, CULL_RADIUS)):
            return
        if not self.shown:
            scene.sprites.append(self._empty_pad)
            return
        x, y = self.origin
        above = Vec(x, y - HOVER - BOB * math.sin(moment.time * BOB_RATE + x))
        item = Sprite(self.view.media.image(self.kind.name), above, 0, SCALE)
        scene.sprites += self._pad, item
        scene.glows.append(self._glow)

    def _make_pad(self, colour: Colour) -> None:
        image = self.view.media.image
        self._pad = StillSprite(image("item_pad"), self.origin, paint=colour)
        self._empty_pad = StillSprite(image("item_pad"), self.origin, alpha=0.45, paint=colour)
        self._glow = StillSprite(image("glow"), self.origin, alpha=0.14, paint=colour)


class LastPickup(Part):
    """What the viewed player last picked up, and when. hud/flashes.py shows it."""

    item: ItemKind | None = None
    tick = -math.inf

    def set(self, item: ItemKind | None) -> None:
        self.item = item
        self.tick = self.view.now.time


def _show_pickup(view: View, kind: ItemKind, slot: int, origin: Vec) -> None:
    view.play(kind.sound, origin, key=origin)
    sparkle(view, origin, SPARKLE, item_colour(kind.name))
    if slot == view.viewed_slot:
        view.part(LastPickup).set(kind)


def _on_pickup(view: View, pickup: Pickup, origin: Vec, tick: int) -> None:
    """Somebody has taken an item. Show that, unless prediction already has."""
    here = (each for each in view.find(ClientItem) if each.origin == origin)
    predicted = any(each.predicted_by is not None for each in here)
    shown = pickup.predicted and pickup.slot == view.host.slot and predicted
    if not shown and (kind := view.items.get(pickup.kind)):
        view.schedule.at(tick, partial(_show_pickup, view, kind, pickup.slot, origin))


def register(registry: CgameRegistry) -> None:
    registry.part(LastPickup)
    registry.entity_type(ITEM, ClientItem)
    registry.event_type(PICKUP, _on_pickup)
    for kind in (items.HEALTH, items.ARMOR, items.AMMO, items.QUAD):
        registry.item(kind)
