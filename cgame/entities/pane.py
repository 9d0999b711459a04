"""Panes on a client. It makes one for each in the map, and hears only of those that are damaged."""

import math
from functools import partial

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.effects.shards import Shards
from cgame.registry import CgameRegistry
from cgame.solids import ClientSolid
from cgame.view import ClientEntity, Part, View
from engine.api import (
    WHITE,
    Colour,
    MapObject,
    Reason,
    Scene,
    Sprite,
    StillSprite,
    Vec,
    clamp,
    heading,
    ticks,
)
from game.shared.configstrings import CS_PANES
from game.shared.shapes import Box
from game.shared.solids import GROW_TIME, PANE, PaneUpdate, read_panes
from game.shared.teams import parse_colour

COLOUR = (84, 245, 200)
PIECE = 32  # units: the length of the sprites that a pane is drawn with
CULL_MARGIN = 24  # units
SHEEN = 0.3  # how brightly a whole pane glows
FLASH = ticks(0.25)  # for which it glows fully, once it is hit or has grown back
FADE_IN_FROM = 0.55  # the share of the growing time after which the pane begins to show
UNCONFIRMED = ticks(1)  # a predicted smash that the server has not told of by then is undone
TOO_LATE = ticks(1)  # after a break, to show it shattering
CHIPS = ParticleKind("glint", WHITE, life=24, reach=40, sizes=(13, 4))

FELT_WITHIN = 420  # units
SHAKE = 5  # units, at the pane
RUMBLE, RUMBLE_TIME = 0.6, 0.15  # for whoever broke it; seconds


class ClientPane(ClientSolid):
    """It blocks the player by the newest update, but is drawn by the interpolated clock."""

    def __init__(self, view: View, whole: Box, colour: Colour) -> None:
        super().__init__(view)
        self.origin = whole.origin
        self._whole = whole
        self.colour = colour
        self._newest: PaneUpdate | None = None  # None while it is whole
        self.cracks, self.broken = 0, False  # as drawn
        self._shards: Shards | None = None
        self._flash_ends = 0.0  # a tick
        self._frame = [*self._pieces("pane_sill"), *self._posts()]
        self._glass = self._pieces("pane")
        self._usual_sheen = self._sheen(SHEEN, StillSprite)
        self._cracks: dict[int, list[Sprite]] = {}  # by their number
        self._cull_radius = whole.extent + CULL_MARGIN
        self._outline = self._whole.edges()

    def box_at(self, tick: float) -> Box | None:
        if not self._newest or self._newest.cracks:
            return self._whole
        whole_tick = self._newest.whole_tick
        return None if whole_tick is None or tick < whole_tick else self._whole

    def shown_box(self, moment: Moment) -> Box | None:
        return None if self.broken else self._whole

    def receive(self, message: PaneUpdate | None, tick: int) -> None:
        """One's own shot is ahead of the interpolated clock, so the pane that it breaks is too."""
        self._newest = message
        view = self.view
        if message and view.predicting and self._is_own(message.breaker):
            self._show(message)
        else:
            due = message.broke_tick if message and message.broke_tick else tick
            view.schedule.at(due, partial(self._show_if_newest, message))

    def smashed(self, way: Vec) -> None:
        self._shatter(way.angle_degrees, self.view.host.slot)
        self.view.schedule.at(self.view.now.time + UNCONFIRMED, lambda: self._show(self._newest))

    def _show_if_newest(self, message: PaneUpdate | None) -> None:
        if message is self._newest:
            self._show(message)

    def _show(self, message: PaneUpdate | None) -> None:
        if message and not message.cracks:
            late = self.view.now.time - (message.broke_tick or 0)
            if message.blow is not None and late < TOO_LATE:
                self._shatter(message.blow, message.breaker)
            if message.whole_tick is not None:
                self.view.play("glass_grow", self.origin, key=self.origin)
            self.broken = True
            return
        cracks = message.cracks if message else 0
        if cracks > self.cracks:
            self.view.play("glass_crack", self.origin, key=(self.origin, cracks))
            self._sparkle(6)
        elif self.broken:
            self._sparkle(12)
        if self._shards:
            self._shards.delete()
        self.cracks = cracks
        self.broken = False
        self._shards = None

    def _shatter(self, blow: float, breaker: int | None) -> None:
        if self.broken:
            return
        view = self.view
        self.broken = True
        self.cracks = 0
        self._flash_ends = view.now.time + FLASH
        self._shards = Shards(view, self._whole, self.colour, blow)
        view.host.trace_event("shatter", 0, self.origin)
        view.play("glass_shatter", self.origin, key=self.origin)
        nearness = 1 - math.dist(self.origin, view.eye) / FELT_WITHIN
        view.camera_rig.shake(SHAKE * max(0, nearness))
        if self._is_own(breaker):
            view.host.rumble(RUMBLE, RUMBLE_TIME)

    def _is_own(self, slot: int | None) -> bool:
        return slot is not None and slot == self.view.host.slot

    def _sparkle(self, number: int) -> None:
        box = self._whole
        self._flash_ends = self.view.now.time + FLASH
        start, along = box.point(-box.size.x / 2), heading(box.angle, box.size.x)
        chips = CHIPS._replace(paint=self.colour)
        self.view.part(ParticleSystem).emit(chips, start, number, along=along)

    def _grown(self, time: float) -> float:
        """How far a broken pane has grown back, from 0 to 1."""
        whole_tick = self._newest.whole_tick if self._newest else time
        return 0 if whole_tick is None else clamp(1 - (whole_tick - time) / GROW_TIME, 0, 1)

    def think(self) -> None:
        if self._shards and self._newest:
            self._shards.gathered = self._grown(self.view.now.time)

    # How it looks.

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not on_screen(scene, self.origin, self._cull_radius):
            return
        glow = max(0, self._flash_ends - moment.time) / FLASH * self.view.flashes
        if not self.broken:
            scene.sprites += self._glass
            scene.glass += self._outline
            if self.cracks:
                scene.sprites += self._crack_pieces()
            glow = max(glow, SHEEN)
        elif self._newest and (shown := self._grown(moment.time) - FADE_IN_FROM) > 0:
            glow = shown / (1 - FADE_IN_FROM)
        scene.sprites += self._frame
        if glow:
            scene.glows += self._usual_sheen if glow == SHEEN else self._sheen(glow)

    def _pieces(self, name: str) -> list[Sprite]:
        """A row of one sprite from end to end. They overlap, so that no seam shows."""
        box, image = self._whole, self.view.media.image(name)
        scale = min(1, box.size.x / PIECE)
        room = box.size.x - PIECE * scale
        gaps = math.ceil(room / (PIECE - 2))
        places = (box.point(room * (n / (gaps or 1) - 0.5)) for n in range(gaps + 1))
        return [StillSprite(image, place, box.angle, scale, 1, self.colour) for place in places]

    def _crack_pieces(self) -> list[Sprite]:
        if self.cracks not in self._cracks:
            self._cracks[self.cracks] = self._pieces(f"pane_cracks_{self.cracks}")
        return self._cracks[self.cracks]

    def _posts(self) -> list[Sprite]:
        box, image = self._whole, self.view.media.image("pane_post")
        ends = (box.point(side * box.size.x / 2) for side in (-1, 1))
        return [StillSprite(image, end, box.angle) for end in ends]

    def _sheen(self, alpha: float, kind: type[Sprite] = Sprite) -> list[Sprite]:
        image = self.view.media.image("pane_sheen")
        return [kind(image, it.origin, it.angle, it.scale, alpha, it.paint) for it in self._glass]


class Panes(Part):
    """The map's panes, in the order by which the server numbers them."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        panes = read_panes(view.world.level) if view.host.configstring(CS_PANES) else []
        self.all = [ClientPane(view, box, _colour_of(placed)) for placed, box in panes]


class DamagedPane(ClientEntity):
    """The replicated entity, which exists only while its pane is cracked or broken."""

    _pane: ClientPane | None = None

    def update(self, message: PaneUpdate, new: bool, tick: int) -> None:
        if message.index < len(panes := self.view.part(Panes).all):
            self._pane = panes[message.index]
            self.origin = self._pane.origin
            self._pane.receive(message, tick)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        if self._pane:
            self._pane.receive(None, tick)
        self.delete()


def _colour_of(placed: MapObject) -> Colour:
    text = placed.properties.get("color", "")
    return (text.startswith("#") and parse_colour(text)) or COLOUR


def register(registry: CgameRegistry) -> None:
    registry.entity_type(PANE, DamagedPane)
    registry.part(Panes)
