"""Pick-ups: they lie where the map put them, and come back after they are taken."""

import math
from collections.abc import Callable
from functools import partial

from engine.api import MapObject, UserError, Vec, snap, ticks
from game.match import Avatar, GameEntity, Hooks, Match
from game.registry import GameRegistry
from game.settings import QUAD_DELAY
from game.shared import items
from game.shared.configstrings import Stage
from game.shared.items import ITEM, PICKUP, PICKUP_RANGE, ItemKind, ItemUpdate, Pickup

HEALTH_GAIN, ARMOR_GAIN = 25, 50
QUAD_TIME = DROPPED_TIME = ticks(30)
STEP_OFF = 2 * PICKUP_RANGE  # units


def nearest_toucher(match: Match, origin: Vec, wants: Callable[[Avatar], bool]) -> Avatar | None:
    """The nearest player who touches this point and whom `wants` accepts, if there is one.

    So of two who reach an item or a flag in the same tick, exactly one gets it.
    """
    found, nearest = None, float(PICKUP_RANGE)
    for each in match.targets.near(origin):
        distance = math.dist(each.origin, origin)
        if distance >= nearest or not isinstance(each, Avatar):
            continue
        if wants(each) and not match.collision.trace(each.origin, origin):
            found, nearest = each, distance
    return found


class Item(GameEntity):
    """A pick-up. When taken it is not destroyed: clients are told that it is unavailable."""

    type = ITEM

    def __init__(self, match: Match, origin: Vec, kind: ItemKind) -> None:
        super().__init__(match, snap(origin))
        if not (known := [each for each in match.registry.items if each.name == kind.name]):
            raise UserError(f"the item {kind.name} is not registered")
        self.kind: ItemKind = known[0]  # what it gives
        self._gift = match.registry.items[self.kind]
        self._number = match.registry.item_numbers[kind.name]
        self.return_tick = 0  # when it comes back; 0 while it is there

    def send(self, viewer: int | None) -> ItemUpdate:
        guarded = self.match.hooks.guards_items
        return ItemUpdate(self._number, self.origin, not self.return_tick, guarded)

    def think(self) -> None:
        if self.match.referee.state.frozen:
            return
        if not self.return_tick:
            if avatar := nearest_toucher(self.match, self.origin, self.is_useful_to):
                self._give(avatar)
        elif self.match.tick >= self.return_tick:
            self.reset()

    def reset(self) -> None:
        self.return_tick = 0
        self.changed()

    def is_useful_to(self, avatar: Avatar) -> bool:
        """False if a hook forbids it, or the stat that it fills is full. It is then left lying."""
        if not self.match.hooks.may_take(avatar, self.kind):
            return False
        if not self.kind.fills:
            return True
        stat, full = self.kind.fills
        return int(self.match.registry.stats[stat](avatar.player)) < full

    def _give(self, avatar: Avatar) -> None:
        player = avatar.player
        self._gift(avatar)
        avatar.changed()
        self.return_tick = self.match.tick + ticks(self.kind.respawn)
        self.changed()
        pickup = Pickup(self._number, player.slot, player.userinfo_flag("cg_predictItems"))
        self.match.host.entities.emit(PICKUP, pickup, self.origin)
        self.match.hooks.picked_up(avatar, self.kind)


class DroppedItem(Item):
    """One that is gone once it is taken, or after 30 s. Whoever it falls on must step off first."""

    def __init__(
        self,
        match: Match,
        origin: Vec,
        kind: ItemKind,
        give: Callable[[Avatar], None] | None = None,
    ) -> None:
        """`give` takes the place of the kind's own, as for a weapon with the ammo that it had."""
        super().__init__(match, origin, kind)
        self._gift = give or self._gift
        self._expires = match.tick + DROPPED_TIME
        self._standing_on_it = match.avatars()  # `think` weeds out the rest

    def send(self, viewer: int | None) -> ItemUpdate:
        return ItemUpdate(self._number, self.origin, available=True, guarded=True)

    def think(self) -> None:
        self._standing_on_it = [
            each for each in self._standing_on_it if math.dist(each.origin, self.origin) < STEP_OFF
        ]
        super().think()
        if self.return_tick or self.match.tick >= self._expires:
            self.destroy()

    def reset(self) -> None:
        self.destroy()

    def is_useful_to(self, avatar: Avatar) -> bool:
        return avatar not in self._standing_on_it and super().is_useful_to(avatar)


class LateQuad(Hooks):
    """Keeps the quad away until `g_quadDelay` after play starts."""

    def stage_changed(self, stage: Stage) -> None:
        match = self.match
        if (delay := ticks(match.cvars[QUAD_DELAY].value)) and stage in (Stage.WARMUP, Stage.PLAY):
            for each in match.entities:
                if isinstance(each, Item) and each.kind is items.QUAD:
                    each.return_tick = match.tick + delay
                    each.changed()


def _heal(avatar: Avatar) -> None:
    avatar.health += max(0, min(HEALTH_GAIN, items.MAX_HEALTH - avatar.health))


def _armor(avatar: Avatar) -> None:
    avatar.armor += max(0, min(ARMOR_GAIN, items.MAX_ARMOR - avatar.armor))


def _restock(avatar: Avatar) -> None:
    for weapon in avatar.match.weapons.values():
        avatar.give_ammo(weapon, (weapon.ammo + 1) // 2)


def _quad(avatar: Avatar) -> None:
    avatar.quad_ends = avatar.match.tick + QUAD_TIME
    avatar.match.centre_print(None, f"{avatar.player.label} has the quad!")


def _place(kind: ItemKind, match: Match, placed: MapObject) -> None:
    Item(match, placed.origin, kind).spawn()


def _weapon_kind(registry: GameRegistry, placed: MapObject) -> ItemKind:
    name = placed.properties.get("weapon", "").strip().lower()
    for weapon in registry.weapons.values():
        if weapon.name == name:
            return items.weapon_item(weapon)
    known = ", ".join(weapon.name for weapon in registry.weapons.values())
    raise UserError(f'has the weapon "{name}", which is none of {known}')


def register(registry: GameRegistry) -> None:
    registry.entity_type(ITEM)
    registry.event_type(PICKUP)
    registry.hooks(LateQuad)
    gifts = {items.HEALTH: _heal, items.ARMOR: _armor, items.AMMO: _restock, items.QUAD: _quad}
    for kind, give in gifts.items():
        registry.item(kind, give)
        registry.map_object(kind.name, partial(_place, kind))
    registry.map_object(
        "weapon",
        lambda match, placed: _place(_weapon_kind(registry, placed), match, placed),
        check=partial(_weapon_kind, registry),
    )
