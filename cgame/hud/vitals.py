"""Health, armour and the quad's timer, at the bottom left."""

from cgame.clock import Moment
from cgame.effects.colours import item_colour
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from cgame.view import HudPlace
from engine.api import XY, Align, Canvas, Media, Rect, Sheet
from game.shared import stats
from game.shared.items import MAX_ARMOR, MAX_HEALTH

WIDTH, HEIGHT, GAP = 116, 52, 6
QUAD_LIFT = 54  # raises the quad's gauge above a spectator's hints
LOW_HEALTH = 30
QUAD_TIME = 30  # seconds in a full meter
NUMBER = theme.bold(34, align=Align.RIGHT)
LOW_NUMBER = NUMBER._replace(colour=theme.DANGER)
EMPTY = NUMBER._replace(colour=theme.EDGE)


class Vitals(HudElement):
    hud_place = HudPlace.OWN_VIEW

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        stat = self.view.host.stat
        if (health := stat(stats.HEALTH)) > 0:
            quad = theme.seconds_until(stat(stats.QUAD_ENDS), moment.time)
            canvas.kept(_paint, self.view.media, health, stat(stats.ARMOR), quad)


def _paint(sheet: Sheet, media: Media, health: int, armor: int, quad: int) -> None:
    top = sheet.size.y - theme.MARGIN - HEIGHT
    _gauge(sheet, media, (theme.MARGIN, top), "health", health, MAX_HEALTH)
    _gauge(sheet, media, (theme.MARGIN + WIDTH + GAP, top), "armor", armor, MAX_ARMOR)
    if quad:
        place = sheet.size.x - theme.MARGIN - WIDTH, top - HEIGHT - QUAD_LIFT
        _gauge(sheet, media, place, "quad", quad, QUAD_TIME)


def _gauge(sheet: Sheet, media: Media, at: XY, name: str, value: int, full: int) -> None:
    (x, y), low = at, name == "health" and value <= LOW_HEALTH
    theme.panel(sheet, Rect(x, y, WIDTH, HEIGHT))
    sheet.image(media.image(name), (x + 24, y + 22), 32, alpha=1 if value else 0.4)
    style = LOW_NUMBER if low else NUMBER if value else EMPTY
    sheet.text(str(value), (x + WIDTH - 9, y + 22), style)
    colour = theme.DANGER if low else item_colour(name)
    theme.meter(sheet, Rect(x + 9, y + HEIGHT - 10, WIDTH - 18, 4), value / full, colour)


def register(registry: CgameRegistry) -> None:
    registry.part(Vitals)
