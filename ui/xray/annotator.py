"""What X-ray draws over one view of the arena: ghosts, flashes, corrections, the PVS and ids."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from engine.api import SERVER, Canvas, Colour, Rect, SegmentKind, Vec, theme
from engine.api.xray.history import Correction
from engine.api.xray.lessons import OVERLAYS
from engine.api.xray.packets import Packet
from ui.xray import causes, layout, styles, verdict
from ui.xray.state import XrayState

RING_RADIUS = 20  # map units
MIN_RING_RADIUS = 13  # units
LONGEST_FLIGHT = 2.0  # seconds, of a packet
FLASH_TIME = 0.2  # seconds
CORRECTION_TIME = 1.5  # seconds that a correction stays on show
ROLLBACK_TIME = 1.0  # the same for a rollback's jump
MIN_CORRECTION = 1  # map units: a smaller one is left to the Clocks panel
MIN_ERROR = 3  # map units: a ghost that is nearer than this to its entity is not drawn
DOT_SPACING = 12  # units
MAX_PATHS = 3  # more would hide the entities
ID_STYLE = styles.STRONG._replace(size=19, shadow=True)


def draw_switches(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    """The Show panel, which has a switch for each overlay."""

    def toggle(name: str, _: bool) -> None:
        state.overlays ^= {name}

    cells = [cell for column in layout.columns(rect, 2) for cell in layout.rows(column, 3)]
    for cell, (name, label) in zip(cells, OVERLAYS.items(), strict=True):
        state.widgets.switch(cell, label, name in state.overlays, partial(toggle, name))


class ViewAnnotator:
    """Draws over a view that has just been drawn, by the camera that it had. It lasts a frame."""

    def __init__(self, screen: Canvas, rect: Rect, who: int, state: XrayState) -> None:
        cgame = state.probe.cgame(who)
        assert cgame and cgame.last_camera
        centre, span, _ = cgame.last_camera
        self._canvas = screen.region(rect)
        self._rect = rect
        self._who = who
        self._state = state
        self._probe = state.probe
        self._zoom = self._canvas.zoom(span)
        self._shift = self._canvas.size / 2 - centre * self._zoom
        self._radius = max(MIN_RING_RADIUS, RING_RADIUS * self._zoom)
        self._tags = styles.TagPlacer(self._canvas)
        self._bounds = theme.whole(self._canvas)
        self._drawn = list(cgame.drawn(self._probe.fraction))
        in_view = Rect(*(-self._shift / self._zoom), *(self._canvas.size / self._zoom))
        self._shown = [each for each in self._drawn if in_view.contains(each.origin)]

    def draw(
        self, on_server: Mapping[int, Vec], paths: Mapping[int, Sequence[Vec]], title: str = ""
    ) -> None:
        """`on_server` is where the server's view draws each entity."""
        overlays, server = self._state.overlays, self._who == SERVER
        if server and "pvs" in overlays:
            self._shade_outside_pvs()
        if server and "reach" in overlays:
            self._draw_reaches()
        for path in paths.values() if len(paths) <= MAX_PATHS else ():
            self._draw_path(path)
        if "ids" in overlays:
            self._draw_ids()
        if not server and "flashes" in overlays:
            self._draw_flashes()
        self._draw_title(title or self._state.name_of(self._who) + ": no effects" * server)
        if not server and self._state.in_lesson and "flashes" in overlays:
            self._draw_effects()
        if not server and "pvs" in overlays:
            self._draw_pvs_crossings(paths)
        if self._state.in_duel and "corrections" in overlays:
            self._draw_rollbacks()
        elif not server and "corrections" in overlays:
            since = max(self._probe.now - CORRECTION_TIME, self._state.since)
            for correction in self._probe.corrections(self._who)[-1:]:
                if correction.time > since and correction.miss.length >= MIN_CORRECTION:
                    self._draw_correction(correction)
        if shot := self._state.shown_shot:
            places = verdict.places_of(shot, self._probe, self._state.may_replay)
            verdict.draw_shot(self._canvas, shot, places, self._to_canvas, self._zoom)
        packet = self._state.packet if self._state.panel in ("packet", "list") else None
        if packet and packet.seat == self._who and not self._state.in_lesson:
            self._draw_effects_of(packet)
        self._draw_highlights()
        if not server and "ghosts" in overlays:
            self._draw_ghosts(on_server)
        self._tags.draw()
        self._canvas.outline(self._bounds, styles.view_colour(self._who), styles.STROKE)

    def point_under(self, mouse: Vec) -> Vec | None:
        """The point of the map under the mouse, if that is in this view."""
        return self._to_map(mouse) if self._rect.contains(mouse) else None

    def select(self) -> None:
        """Select the cause of an effect that the mouse is on, or else the nearest entity."""
        at = self._to_map(self._state.widgets.mouse)
        gaps = ((math.dist(at, it.origin), it.entity) for it in self._drawn)
        gap, entity = min(gaps, default=(math.inf, 0))
        if effect := causes.effect_at(at, self._state.clickable_effects(self._who)):
            self._state.select_cause(effect, self._who)
        elif gap * self._zoom <= 2 * self._radius:
            self._state.select_entity(entity)

    def _draw_effects_of(self, packet: Packet) -> None:
        """Ring what the selected packet has caused."""
        for effect in self._state.clickable_effects(self._who):
            if causes.could_cause(packet, effect, self._probe.now):
                start, end = self._to_canvas(effect.start), self._to_canvas(effect.end)
                radius = effect.radius * self._zoom
                ring = causes.capsule(start, end, radius)
                self._canvas.line(ring, styles.SELECTED, styles.STROKE)
                x, y = (start + end) / 2
                places = ((x, y + way * (radius + styles.TAG_HEIGHT * 0.7)) for way in (1, -1))
                self._tags.put(f"{effect.name}: packet {packet.sequence}", styles.SELECTED, *places)

    def _to_canvas(self, origin: Vec) -> Vec:
        return Vec(origin.x * self._zoom + self._shift.x, origin.y * self._zoom + self._shift.y)

    def _to_map(self, mouse: Vec) -> Vec:
        return (mouse - self._rect[:2] - self._shift) / self._zoom

    def _label(self, text: str, colour: Colour, at: Vec) -> None:
        step = self._radius + styles.TAG_HEIGHT * 0.75
        self._tags.put(text, colour, *((at.x, at.y + step * n) for n in (-1, 1, -1.9, 1.9)))

    def _draw_title(self, title: str) -> None:
        self._tags.put(title, styles.view_colour(self._who), (0, 0))
        if self._who == SERVER and "pvs" in self._state.overlays and not self._state.shows_guest:
            key = f"dark: outside client {self._state.seat}'s PVS"
            self._tags.put(key, theme.MUTED, self._canvas.size)

    def _shade_outside_pvs(self) -> None:
        for x, y, width, height in self._probe.outside_pvs(self._state.seat):
            corner = self._to_canvas(Vec(x, y))
            if -height * self._zoom < corner.y < self._bounds.height:
                self._canvas.fill(Rect(*corner, *Vec(width, height) * self._zoom), theme.INK, 0.58)

    def _draw_reaches(self) -> None:
        for each in self._drawn:
            radius, at = self._probe.reach(each.type) * self._zoom, self._to_canvas(each.origin)
            if radius and self._bounds.inset(-radius).contains(at):
                self._canvas.circle(at, radius, styles.AMBER, styles.STROKE, 0.85)

    def _draw_path(self, path: Sequence[Vec]) -> None:
        last = self._to_canvas(path[0])
        for at in map(self._to_canvas, path):
            if math.dist(at, last) >= DOT_SPACING:
                self._canvas.circle(last := at, 3.5, styles.view_colour(self._who))

    def _draw_pvs_crossings(self, paths: Mapping[int, Sequence[Vec]]) -> None:
        """Mark where each entity came into this client's PVS, and where it left."""
        for entity, path in paths.items():
            history = self._probe.history(entity)
            entries = history.entries if history else ()
            texts = {each.text for each in entries if each.who == self._who}
            for text, point in (("first seen", path[0]), ("out of view", path[-1])):
                if text in texts:
                    self._canvas.circle(self._to_canvas(point), 7, styles.CLIENT_COLOUR)
                    self._label(text, styles.CLIENT_COLOUR, self._to_canvas(point))

    def _draw_effects(self) -> None:
        """Mark the effects and sounds that the client has played in this step of a lesson."""
        for effect in self._probe.effects():
            if effect.origin is None or effect.who != self._who or effect.time <= self._state.since:
                continue
            if self._bounds.contains(at := self._to_canvas(effect.origin)):
                self._canvas.circle(at, self._radius + 4, styles.AMBER, styles.STROKE + 1)
                self._label(effect.text, styles.AMBER, at)

    def _draw_rollbacks(self) -> None:
        """For each recent one, a ring where something was shown, and an arrow to where it was."""
        now = self._probe.now
        since = max(now - ROLLBACK_TIME, self._state.since)
        jumps = [it for it in self._probe.corrections(self._who) if it.time > since]
        for jump in sorted(jumps, key=lambda each: -each.miss.length):
            if jump.miss.length < MIN_ERROR:
                break
            end = self._to_canvas(jump.replayed[0])
            start, alpha = end - jump.miss * self._zoom, min(1, 3 * (jump.time - since))
            self._canvas.circle(start, self._radius, styles.SELECTED, 2, alpha)
            for colour, rim in ((theme.INK, 4), (styles.SELECTED, 0)):
                self._canvas.line([start, end], colour, 3 + rim, alpha)
                theme.arrow(self._canvas, end, jump.miss.normalized(), colour, 8 + rim)
            self._label(f"jumped {jump.miss.length:.0f}", styles.SELECTED, start)

    def _draw_correction(self, correction: Correction) -> None:
        """An arrow from the predicted place to the server's, then a dot for each later command."""
        end, *replayed = map(self._to_canvas, correction.replayed)
        for at in replayed:
            self._canvas.circle(at, 4.5, theme.INK)
            self._canvas.circle(at, 3, theme.GO)
        direction = correction.miss.normalized()
        start = end - direction * max(correction.miss.length * self._zoom, 2 * self._radius)
        for colour, rim in ((theme.INK, 5), (styles.SELECTED, 0)):  # the rim shows on a blast
            self._canvas.line([start, end], colour, 5 + rim)
            theme.arrow(self._canvas, end, direction, colour, 13 + rim)
        self._label(f"corrected by {correction.miss.length:.0f}", styles.SELECTED, end)

    def _draw_highlights(self) -> None:
        highlighted = self._state.highlighted
        for entity, type, origin in self._shown:
            if entity in highlighted:
                at = self._to_canvas(origin)
                selected = entity == self._state.entity
                self._canvas.circle(at, self._radius + 3, styles.SELECTED, 4 if selected else 2)
                if selected:
                    self._label(f"{type} {entity}", styles.SELECTED, at)

    def _draw_ids(self) -> None:
        corner = Vec(0.8, -0.8) * self._radius
        for each in self._shown:
            self._canvas.text(str(each.entity), self._to_canvas(each.origin) + corner, ID_STYLE)

    def _draw_ghosts(self, on_server: Mapping[int, Vec]) -> None:
        """Draw a ring where the server has each entity, joined to where the client draws it."""
        followed = self._state.followed_type
        for entity, type, origin in self._shown:
            error = math.dist(origin, on_server.get(entity, origin))
            if error >= MIN_ERROR and followed in ("", type):
                at, ghost = self._to_canvas(origin), self._to_canvas(on_server[entity])
                self._canvas.line([at, ghost], styles.SERVER_COLOUR, styles.STROKE)
                self._canvas.circle(ghost, self._radius, styles.SERVER_COLOUR, alpha=0.25)
                self._canvas.circle(ghost, self._radius, styles.SERVER_COLOUR, styles.STROKE)
                if followed:
                    self._label(f"server: {error:.0f} away", styles.SERVER_COLOUR, ghost)
                else:
                    below = ghost + Vec(0, self._radius + 12)
                    self._canvas.text(f"{error:.0f}", below, theme.centred(ID_STYLE))

    def _draw_flashes(self) -> None:
        """Draw a spreading ring around each entity that has just had an update."""
        now, updated = self._probe.now, dict[int, float]()
        for packet in reversed(self._probe.packets(self._who)):
            if packet.sent < now - LONGEST_FLIGHT:
                break
            landed = now - FLASH_TIME < packet.due and packet.arrived(now)
            for each in packet.segments if landed and not (packet.lost or packet.to_server) else ():
                if each.kind is SegmentKind.UPDATE:
                    updated.setdefault(each.entity, packet.read_at)
        for entity, type, origin in self._shown:
            age = max(0, now - updated.get(entity, -math.inf)) / FLASH_TIME
            if age < 1 and self._state.followed_type in ("", type):
                at, radius = self._to_canvas(origin), round(self._radius * (1 + age))
                self._canvas.circle(at, radius, styles.CLIENT_COLOUR, styles.STROKE, 1 - age)
