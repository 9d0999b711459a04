"""What helps to aim: the crosshair, and the names over allies and over whoever is aimed at."""

from collections.abc import Sequence

from cgame.clock import Moment
from cgame.command_builder import CommandBuilder
from cgame.controlled import PlayerEntities
from cgame.entities.player import ClientPlayer
from cgame.hud.element import HudElement
from cgame.view import HudPlace, View
from engine.api import WHITE, Align, Canvas, Colour, Vec, clamp, heading, theme, ticks
from game.shared import stats

SIZE, LOCK_SIZE, MARKER_SIZE = 32, 50, 46
AHEAD = 150  # map units from the player, with no pointer
MARKER_TIME = ticks(0.3)
AIM_CONE = 10  # degrees each way
AIM_INTERVAL = 6  # steps between searches for who is aimed at
NAME_ABOVE = 36  # map units
NAME_SIZE = 13
# A name fades as another fighter comes within these, in map units, and is gone NAME_FADE nearer:
CLEAR_ACROSS, CLEAR_ABOVE, CLEAR_BELOW, NAME_FADE = 84, 104, 44, 24


class Crosshair(HudElement):
    """It turns red on aim assist's target. A hit adds a marker and a sound."""

    hud_place = HudPlace.EACH_SEAT
    _viewed: int | None = None  # the slot that `_hits` is of
    _hits = 0
    _marker_ends = 0.0  # a tick

    def think(self) -> None:
        view, hits = self.view, self.view.host.stat(stats.HITS)
        if hits > self._hits and view.viewed_slot == self._viewed:
            view.play("hit", key=(view.viewed_slot, hits))
            self._marker_ends = view.now.time + MARKER_TIME
        self._viewed = view.viewed_slot
        self._hits = hits

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, players = self.view, self.view.part(PlayerEntities)
        viewed, builder = players.viewed, view.part(CommandBuilder)
        steering = viewed is players.own and view.host.live
        pointer, locked = (builder.pointer, builder.assist_target) if steering else (None, None)
        if pointer is not None:
            point = view.projection.centre + pointer
        elif locked:
            point = locked.position(moment)
        elif viewed and self.alive:
            origin, facing = viewed.pose(moment)
            point = origin + heading(facing, AHEAD)
        else:
            return
        at, image = view.projection.project(point), view.media.image
        if locked:
            canvas.image(image("crosshair"), at, LOCK_SIZE, 46, paint=theme.DANGER)
        else:
            canvas.image(image("crosshair"), at, SIZE, paint=self._paint)
        if (left := (self._marker_ends - moment.time) / MARKER_TIME) > 0:
            canvas.image(image("hit_marker"), at, MARKER_SIZE, 0, 2 * left, theme.WARNING)

    @property
    def _paint(self) -> Colour:
        """On a shared screen each seat's has its player's colour."""
        view, slot = self.view, self.view.host.slot
        return view.player(slot).colour if view.camera_rig.fixed and slot is not None else WHITE


class NameTags(HudElement):
    """A spectator sees every name. So does a shared screen, where SeatMarker names the seats."""

    _aimed_at: ClientPlayer | None = None
    _steps = 0

    def think(self) -> None:
        self._steps += 1
        if self._steps % AIM_INTERVAL == 0:
            own, builder = self.view.part(PlayerEntities).own, self.view.part(CommandBuilder)
            self._aimed_at = builder.aimed_at(AIM_CONE) if own else None

    def save_for_rewind(self) -> Sequence[float]:
        return (self._steps % AIM_INTERVAL,)

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        self._steps = int(saved[0])

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, players = self.view, self.view.part(PlayerEntities)
        viewed = players.viewed
        spectating = view.camera_rig.fixed or (viewed is not None and viewed.is_spectator)
        marked = [each.host.slot for each in view.seats] if view.camera_rig.fixed else []
        for slot, each in players.by_slot.items():
            if each is viewed or slot in marked:
                continue
            if not (isinstance(each, ClientPlayer) and each.drawn_at):
                continue
            info = view.player(slot)
            if spectating or each is self._aimed_at or view.is_ally(slot):
                x, y = view.projection.project((each.drawn_at.x, each.drawn_at.y - NAME_ABOVE))
                if 0 < x < canvas.size.x and 0 < y < canvas.size.y:
                    style = theme.bold(NAME_SIZE, _lightened(info.paint), Align.CENTRE)
                    alpha = each.opacity * (1 if spectating else each.visibility)
                    alpha *= room_for_name(view, slot, each.drawn_at)
                    canvas.text(info.name, (x, y), style, alpha)


def room_for_name(view: View, slot: int, origin: Vec) -> float:
    """From 1, down to 0 if a player's name would cover another fighter or that one's name."""
    room = float(NAME_FADE)
    for other_slot, other in view.part(PlayerEntities).by_slot.items():
        if (
            other_slot != slot
            and isinstance(other, ClientPlayer)
            and (other.drawn_at or view.camera_rig.fixed)
        ):
            across, down = other.position(view.now) - origin
            gap = max(abs(across) - CLEAR_ACROSS, -down - CLEAR_ABOVE, down - CLEAR_BELOW)
            room = min(room, gap + NAME_FADE)
    return clamp(room / NAME_FADE, 0, 1)


def _lightened(colour: Colour) -> Colour:
    red, green, blue = colour
    return (red + 255) // 2, (green + 255) // 2, (blue + 255) // 2
