"""The viewed player's gauges: health, armour, the quad, the dash, and the weapons."""

from collections.abc import Sequence

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.effects.colours import item_colour
from cgame.hud import layout
from cgame.hud.element import HudElement, seconds_until
from cgame.view import HudPlace
from engine.api import XY, Align, Canvas, Media, Rect, Sheet, theme
from game.shared import stats
from game.shared.items import MAX_ARMOR, MAX_HEALTH
from game.shared.movement import DASH_INTERVAL
from game.shared.weapons import Weapon

WIDTH, HEIGHT, GAP = 116, 52, 6
HELD_WIDTH, SLOT_WIDTH, SLOT_HEIGHT = 136, 44, 30  # of the weapon in hand, and of the others
HELD_ICON = 56  # the width of the picture of the weapon in hand
QUAD_LIFT = 60  # raises the quad's gauge above a narrow view's notices
LOW_HEALTH = 30
LOW_AMMO = 0.25  # a share of the ammo that comes with the weapon
QUAD_TIME = 30  # seconds in a full meter
DASH_BELOW = 42  # map units: outside a seat's ring
DASH_WIDTH, DASH_HEIGHT = 34, 4
NUMBER = theme.bold(34, align=Align.RIGHT)
LOW_NUMBER = NUMBER._replace(colour=theme.DANGER)
EMPTY = NUMBER._replace(colour=theme.FADED)


class Vitals(HudElement):
    """Health and armour, at the bottom left, and the quad's timer."""

    hud_place = HudPlace.OWN_VIEW

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        stat = self.view.host.stat
        if (health := stat(stats.HEALTH)) > 0:
            quad = seconds_until(stat(stats.QUAD_ENDS), moment.time)
            canvas.kept(_paint_vitals, self.view.media, health, stat(stats.ARMOR), quad)


def _paint_vitals(sheet: Sheet, media: Media, health: int, armor: int, quad: int) -> None:
    top = sheet.size.y - layout.MARGIN - HEIGHT
    _gauge(sheet, media, (layout.MARGIN, top), "health", health, MAX_HEALTH)
    _gauge(sheet, media, (layout.MARGIN + WIDTH + GAP, top), "armor", armor, MAX_ARMOR)
    if quad:
        place = sheet.size.x - layout.MARGIN - WIDTH, top - HEIGHT - QUAD_LIFT
        _gauge(sheet, media, place, "quad", quad, QUAD_TIME)


def _gauge(sheet: Sheet, media: Media, at: XY, name: str, value: int, full: int) -> None:
    x, y = at
    low = name == "health" and value <= LOW_HEALTH
    theme.backing(sheet, Rect(x, y, WIDTH, HEIGHT))
    sheet.image(media.image(name), (x + 24, y + 22), 32, alpha=1 if value else 0.4)
    style = LOW_NUMBER if low else NUMBER if value else EMPTY
    sheet.text(str(value), (x + WIDTH - 9, y + 22), style)
    colour = theme.DANGER if low else item_colour(name)
    theme.meter(sheet, Rect(x + 9, y + HEIGHT - 10, WIDTH - 18, 4), value / full, colour)


class DashMeter(HudElement):
    """It fills until the player can dash again."""

    hud_place = HudPlace.EACH_SEAT

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        players = self.view.part(PlayerEntities)
        state = players.prediction.state
        if players.own and state and state.dash:
            origin = players.own.position(moment)
            x, y = self.view.projection.project((origin.x, origin.y + DASH_BELOW))
            bar = Rect(x - DASH_WIDTH / 2, y, DASH_WIDTH, DASH_HEIGHT)
            theme.meter(canvas, bar, 1 - state.dash / DASH_INTERVAL, theme.TRIM)


class WeaponBar(HudElement):
    """The weapon in hand with its ammo, and the others that have some, at the bottom right."""

    hud_place = HudPlace.OWN_VIEW
    _viewed: int | None = None  # the slot that the next two are of
    _held = 0  # a weapon's number
    _usable = 0  # a bit for each weapon that has ammo

    def think(self) -> None:
        view = self.view
        held, usable = view.host.stat(stats.WEAPON), view.host.stat(stats.WEAPONS)
        if held and self._held and view.viewed_slot == self._viewed:
            if self._usable & ~usable:
                view.play("no_ammo", key=view.viewed_slot)
            elif held != self._held:
                view.play("weapon_switch", key=(view.viewed_slot, held))
        self._viewed = view.viewed_slot
        self._held = held
        self._usable = usable

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view = self.view
        if held := view.weapons.get(self._held):
            usable = tuple(it for number, it in view.weapons.items() if self._usable >> number & 1)
            canvas.kept(_paint_weapons, view.media, held, view.host.stat(stats.AMMO), usable)


def _paint_weapons(
    sheet: Sheet, media: Media, held: Weapon, ammo: int, usable: Sequence[Weapon]
) -> None:
    right, bottom = sheet.size.x - layout.MARGIN, sheet.size.y - layout.MARGIN
    left, top = right - HELD_WIDTH, bottom - HEIGHT
    theme.backing(sheet, Rect(left, top, HELD_WIDTH, HEIGHT))
    sheet.image(media.image(f"weapon_{held.name}"), (left + 35, top + 22), HELD_ICON)
    style = NUMBER if ammo > held.ammo * LOW_AMMO else LOW_NUMBER
    sheet.text(str(ammo), (right - 9, top + 22), style)
    meter = Rect(left + 9, bottom - 10, HELD_WIDTH - 18, 4)
    theme.meter(sheet, meter, ammo / held.max_ammo, item_colour(f"weapon_{held.name}"))
    if len(usable) > 1:
        _paint_bar(sheet, media, (left - GAP, bottom - SLOT_HEIGHT), held, usable)


def _paint_bar(
    sheet: Sheet, media: Media, top_right: XY, held: Weapon, usable: Sequence[Weapon]
) -> None:
    """The row of weapons that have ammo, with the one in hand outlined."""
    right, top = top_right
    width = min(SLOT_WIDTH, (right - sheet.size.x / 2 + layout.MARGIN) // len(usable))
    left = right - width * len(usable)
    theme.backing(sheet, Rect(left, top, right - left, SLOT_HEIGHT))
    for index, weapon in enumerate(sorted(usable, key=lambda each: each.number)):
        slot = Rect(left + index * width, top, width, SLOT_HEIGHT)
        sheet.image(media.image(f"weapon_{weapon.name}"), slot.centre, width - 8)
        if weapon is held:
            sheet.outline(slot, item_colour(f"weapon_{held.name}"), 2, radius=theme.BACKING_RADIUS)
