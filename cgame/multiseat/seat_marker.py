"""What lets players find themselves when several are in one window.

Each seat's player has a ring, a health bar and, on a shared screen, their name. The ring and the
name take a team's colour, and the bar's rim always has the seat's own. At each spawn, a wide ring
closes in on them.
"""

from cgame.clock import Moment
from cgame.controlled import ControlledEntity, PlayerEntities
from cgame.hud import layout
from cgame.hud.aiming import room_for_name
from cgame.hud.callouts import Callouts
from cgame.hud.element import HudElement
from cgame.hud.gauges import DASH_BELOW
from cgame.multiseat.seat_panels import health_colour
from cgame.view import HudPlace
from engine.api import Align, Canvas, Font, Rect, TextStyle, Vec, clamp, theme, ticks, uncoloured
from game.shared import stats
from game.shared.configstrings import PlayerInfo
from game.shared.items import MAX_HEALTH

RING, SPAWN_RING = 36, 130  # map units: the radius of the usual ring, and of one at a spawn
SPAWN_TIME = ticks(1.2)
RING_WIDTH, BAR_WIDTH, BAR_HEIGHT, RIM = 3, 44, 6, 1.5
NAME_SIZE, SPAWN_NAME_SIZE = 15, 24
NAME_WIDTH, TAG_HEIGHT = 7, 1.1  # ems


class SeatMarker(HudElement):
    hud_place = HudPlace.EACH_SEAT
    _life: ControlledEntity | None = None
    _born = 0.0  # a tick

    def think(self) -> None:
        if (own := self.view.part(PlayerEntities).own) is not self._life:
            self._life = own
            self._born = self.view.now.time

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view = self.view
        own = self._life
        shared = self.view.camera_rig.fixed
        if not (own and (shared or len(view.seats) > 1)) or own.is_spectator:
            return
        player = view.player(own.slot)
        zoom = view.projection.zoom
        x, y = view.projection.project(own.position(moment))
        newness = clamp(1 - (moment.time - self._born) / SPAWN_TIME, 0, 1)
        canvas.circle((x, y), RING * zoom + RIM, theme.INK, RING_WIDTH + 2 * RIM)
        canvas.circle((x, y), RING * zoom, player.paint, RING_WIDTH)
        if newness:
            radius = RING + (SPAWN_RING - RING) * newness**2
            canvas.circle((x, y), radius * zoom, player.paint, 2 * RING_WIDTH)

        top = y - RING * zoom - BAR_HEIGHT - RIM
        bar = Rect(x - BAR_WIDTH / 2, top, BAR_WIDTH, BAR_HEIGHT)
        health = view.host.stat(stats.HEALTH)
        canvas.fill(bar.inset(-2 * RIM), player.colour)
        canvas.fill(bar.inset(-RIM / 2), theme.INK)
        theme.meter(canvas, bar, health / MAX_HEALTH, health_colour(health))
        if shared and not view.part(Callouts).text:
            size = SPAWN_NAME_SIZE if newness else NAME_SIZE
            middle = top - 2 * RIM - size * TAG_HEIGHT / 2
            if middle - size / 2 < layout.TOP_BAR:  # by the top wall there is no room above
                middle = y + (DASH_BELOW + BAR_HEIGHT) * zoom + size * TAG_HEIGHT / 2
            alpha = 1 if newness else room_for_name(view, own.slot, own.position(moment))
            _draw_name(canvas, Vec(x, middle), player, size, alpha)


def _draw_name(canvas: Canvas, centre: Vec, player: PlayerInfo, size: float, alpha: float) -> None:
    """Dark letters on the player's colour, which stands out from any floor."""
    style = TextStyle(size, theme.INK, Font.BOLD, Align.CENTRE)
    name = theme.shortened(canvas, uncoloured(player.name), style, NAME_WIDTH * size)
    width, height = canvas.measure(name, style) + size / 2, size * TAG_HEIGHT
    tag = Rect(centre.x - width / 2, centre.y - height / 2, width, height)
    canvas.fill(tag, player.paint, alpha, radius=4)
    canvas.text(name, centre, style, alpha)
