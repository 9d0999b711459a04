"""A pick-up that makes you run and fire faster for twelve seconds. Two lie on every map.

It shows an item, a stat and a HUD element, and `set_movement`, by which the client predicts.
"""

import math

from cgame.mod import CgameRegistry, HudPlace, Moment, Part
from engine.api import AUTO, TICK_RATE, Align, Canvas, Font, Stat, TextStyle, ticks
from game.mod import (
    Avatar,
    GameRegistry,
    Hooks,
    Item,
    ItemKind,
    Match,
    Mutator,
    Player,
    open_places,
)

MOD_NAME = "Haste"

HASTE = ItemKind("haste", AUTO, "Haste", "pickup_quad", respawn=25)
HASTE_ENDS = Stat("haste_ends", AUTO, int)  # a tick; 0 without it
MUTATOR = Mutator(
    "haste",
    "Haste",
    "Two pick-ups that make you run and fire faster.",
    excludes={"instagib": "it has no pick-ups"},
)
DURATION = ticks(12)
SPEED, FIRE_RATE = 1.4, 1.5
ROOM = 48  # units that a pick-up has round it
SECONDS = TextStyle(26, (255, 226, 110), Font.BOLD, Align.LEFT, shadow=True)


class Timers(Hooks):
    """These are on in every match, since a map may have an object of the class `haste`."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.ends: dict[Avatar, int] = {}

    def start(self, avatar: Avatar) -> None:
        self.ends[avatar] = self.match.tick + DURATION
        avatar.set_movement(self, speed=SPEED, grip=SPEED, fire_rate=FIRE_RATE)

    def think(self) -> None:
        for avatar, ends in list(self.ends.items()):
            if self.match.tick >= ends or not avatar.alive:
                del self.ends[avatar]
                avatar.set_movement(self)


def haste_ends(player: Player) -> int:
    avatar = player.avatar
    return avatar.match.system(Timers).ends.get(avatar, 0) if avatar else 0


def place_two(match: Match) -> Hooks:
    """They go left and right of the middle, so that neither team is nearer to both."""
    places, size = open_places(match.world, ROOM), match.world.level.size
    for share in (0.3, 0.7):
        wanted = size.x * share, size.y * (1 - share)
        Item(match, min(places, key=lambda each: math.dist(each, wanted)), HASTE).spawn()
    return Hooks(match)


def register_game(registry: GameRegistry) -> None:
    registry.hooks(Timers)
    registry.stat(HASTE_ENDS, haste_ends)
    registry.item(HASTE, lambda avatar: avatar.match.system(Timers).start(avatar))
    registry.map_object("haste", lambda match, at: Item(match, at.origin, HASTE).spawn())
    registry.mutator(MUTATOR, place_two)


class Countdown(Part):
    hud_place = HudPlace.OWN_VIEW

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if (left := self.view.host.stat(HASTE_ENDS) - moment.time) > 0:
            y = canvas.size.y / 2
            canvas.image(self.view.media.image("haste"), (32, y), 38)
            canvas.text(str(math.ceil(left / TICK_RATE)), (56, y), SECONDS)


def register_cgame(registry: CgameRegistry) -> None:
    registry.stat(HASTE_ENDS)
    registry.item(HASTE)
    registry.part(Countdown)
