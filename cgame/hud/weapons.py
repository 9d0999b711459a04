"""The weapons that one has, and the ammo of the one in hand, at the bottom right."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.effects.colours import item_colour
from cgame.hud import look
from cgame.hud.element import Element
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Align, Canvas, Colour, Rect
from game.shared import stats

if TYPE_CHECKING:
    from cgame.view import View

HEIGHT = 52
HELD_WIDTH, SLOT_WIDTH, SLOT_HEIGHT, GAP = 136, 44, 30, 6
LOW_AMMO = 0.25  # of one pick-up
NUMBER = look.bold(34, align=Align.RIGHT)
ALARMED = NUMBER._replace(colour=look.DANGER)


class Weapons(Element):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._viewed: int | None = None
        self._held = self._usable = 0

    def think(self) -> None:
        view = self.view
        held, usable = view.host.stat(stats.WEAPON), view.host.stat(stats.WEAPONS)
        if held and self._held and view.viewed == self._viewed:
            if self._usable & ~usable:
                view.play("no_ammo", key=view.viewed)
            elif held != self._held:
                view.play("weapon_switch", key=(view.viewed, held))
        self._viewed, self._held, self._usable = view.viewed, held, usable

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        weapons, image = self.view.registry.weapons, self.view.media.image
        if not (held := weapons.get(self._held)):
            return
        right, bottom = canvas.size.x - look.MARGIN, canvas.size.y - look.MARGIN
        left, top, ammo = right - HELD_WIDTH, bottom - HEIGHT, self.view.host.stat(stats.AMMO)
        colour = item_colour(f"weapon_{held.name}")
        look.plate(canvas, Rect(left, top, HELD_WIDTH, HEIGHT))
        canvas.image(image(f"weapon_{held.name}"), (left + 35, top + 22), 56)
        style = NUMBER if ammo > held.ammo * LOW_AMMO else ALARMED
        canvas.text(str(ammo), (right - 9, top + 22), style)
        look.meter(
            canvas, Rect(left + 9, bottom - 10, HELD_WIDTH - 18, 4), ammo / held.max_ammo, colour
        )

        self._draw_bar(canvas, left - GAP, bottom - SLOT_HEIGHT, colour)

    def _draw_bar(self, canvas: Canvas, right: float, top: float, colour: Colour) -> None:
        """All that could be switched to; with only the one in hand, there is no bar."""
        weapons = sorted(self.view.registry.weapons.items())
        usable = [each for number, each in weapons if self._usable >> number & 1]
        if len(usable) < 2:
            return
        width = min(SLOT_WIDTH, (right - canvas.size.x / 2 + look.MARGIN) // len(usable))
        left = right - width * len(usable)
        look.plate(canvas, Rect(left, top, right - left, SLOT_HEIGHT))
        for index, weapon in enumerate(usable):
            slot = Rect(left + index * width, top, width, SLOT_HEIGHT)
            canvas.image(self.view.media.image(f"weapon_{weapon.name}"), slot.centre, width - 8)
            if weapon.number == self._held:
                canvas.outline(slot, colour, 2, radius=look.RADIUS)


def register(registry: CgameRegistry) -> None:
    registry.part(Weapons)
