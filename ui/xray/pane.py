"""One view of the arena, and what X-ray draws over it."""

import math
from collections.abc import Mapping, Sequence

from engine.api import SERVER, CameraOverride, Canvas, Colour, DrawnEntity, Rect, Vec
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench
from ui.xray.corrections import Correction

RING = 20  # map units
MIN_RING = 13  # units
FLASH = 0.2  # seconds
MIN_ERROR = 3  # map units: a nearer ghost is not drawn
DOT_SPACING = 12  # units
MAX_PATHS = 3  # more would hide the entities
ID = look.STRONG._replace(size=19, shadow=True)


class Pane:
    """Made afresh each frame, over a view that has been drawn with this framing."""

    def __init__(
        self, screen: Canvas, rect: Rect, who: int, override: CameraOverride, bench: Bench
    ) -> None:
        self._canvas, self._rect, self._who = screen.region(rect), rect, who
        self._bench, self._probe = bench, bench.probe
        self._zoom = self._canvas.zoom(override.span)
        self._shift = self._canvas.size / 2 - override.centre * self._zoom
        self._radius = max(MIN_RING, RING * self._zoom)
        self._tags = look.Tags(self._canvas)
        self._bounds = theme.whole(self._canvas)
        self._in_view = Rect(*(-self._shift / self._zoom), *(self._canvas.size / self._zoom))

    def draw(
        self,
        drawn: Sequence[DrawnEntity],
        truth: Sequence[DrawnEntity],
        paths: Mapping[int, Sequence[Vec]],
        correction: Correction | None,
    ) -> None:
        overlays, server = self._bench.overlays, self._who == SERVER
        shown = [each for each in drawn if self._in_view.contains(each.origin)]
        if server and "pvs" in overlays:
            self._pvs()
        if server and "reach" in overlays:
            self._reaches(drawn)
        for path in paths.values() if len(paths) <= MAX_PATHS else ():
            self._path(path)
        if "ids" in overlays:
            self._ids(shown)
        if not server and "flashes" in overlays:
            self._flashes(shown)
        self._title()
        if not server and self._bench.guided and "flashes" in overlays:
            self._marks()
        if not server and "pvs" in overlays:
            self._ends(paths)
        if correction and "corrections" in overlays:
            self._correction(correction)
        self._names(shown)
        if not server and "ghosts" in overlays:
            self._ghosts(shown, {each.entity: each.origin for each in truth})
        self._tags.draw()
        self._canvas.outline(self._bounds, look.colour_of(self._who), look.STROKE)

    def offer_clicks(self, drawn: Sequence[DrawnEntity]) -> None:
        def pick() -> None:
            at = self._bench.controls.mouse - (self._rect.x, self._rect.y)
            misses = [(math.dist(at, self._at(each.origin)), each.entity) for each in drawn]
            if misses and min(misses)[0] <= 2 * self._radius:
                self._bench.pick_entity(min(misses)[1])

        self._bench.controls.spot(self._rect, pick)

    def _at(self, origin: Vec) -> Vec:
        return Vec(origin.x * self._zoom + self._shift.x, origin.y * self._zoom + self._shift.y)

    def _label(self, text: str, colour: Colour, at: Vec) -> None:
        step = self._radius + look.TAG_HEIGHT * 0.75
        self._tags.put(text, colour, *((at.x, at.y + step * n) for n in (-1, 1, -1.9, 1.9)))

    def _title(self) -> None:
        self._tags.put(look.name_of(self._who), look.colour_of(self._who), (0, 0))
        if self._who == SERVER and "pvs" in self._bench.overlays:
            key = f"dark: outside client {self._bench.seat}'s PVS"
            self._tags.put(key, theme.MUTED, self._canvas.size)

    def _pvs(self) -> None:
        for x, y, width, height in self._probe.hidden(self._bench.seat):
            corner = self._at(Vec(x, y))
            if -height * self._zoom < corner.y < self._bounds.height:
                self._canvas.fill(Rect(*corner, *Vec(width, height) * self._zoom), theme.INK, 0.58)

    def _reaches(self, drawn: Sequence[DrawnEntity]) -> None:
        for each in drawn:
            radius, at = self._probe.reach(each.type) * self._zoom, self._at(each.origin)
            if radius and self._bounds.inset(-radius).contains(at):
                self._canvas.circle(at, radius, look.AMBER, look.STROKE, 0.85)

    def _path(self, path: Sequence[Vec]) -> None:
        last = self._at(path[0])
        for at in map(self._at, path):
            if math.dist(at, last) >= DOT_SPACING:
                self._canvas.circle(last := at, 3.5, look.colour_of(self._who))

    def _ends(self, paths: Mapping[int, Sequence[Vec]]) -> None:
        """Where each entity came into this client's PVS, and where it left."""
        for entity, path in paths.items():
            life = self._probe.history(entity)
            told = {each.text for each in life.entries if each.who == self._who} if life else ()
            for text, point in (("first seen", path[0]), ("out of view", path[-1])):
                if text in told:
                    self._canvas.circle(self._at(point), 7, look.CLIENT)
                    self._label(text, look.CLIENT, self._at(point))

    def _marks(self) -> None:
        """What the client has shown or sounded in this step of a lesson."""
        for mark in self._probe.effects():
            at = self._at(mark.origin)
            wanted = mark.seat == self._who and mark.time > self._bench.since
            if wanted and self._bounds.contains(at):
                self._canvas.circle(at, self._radius + 4, look.AMBER, look.STROKE + 1)
                self._label(mark.text, look.AMBER, at)

    def _correction(self, correction: Correction) -> None:
        end = self._at(correction.origin)
        way = correction.miss.normalized()
        start = end - way * max(correction.miss.length * self._zoom, 2 * self._radius)
        for colour, rim in ((theme.INK, 5), (look.CHOSEN, 0)):  # a blast is yellow too
            self._canvas.line([start, end], colour, 5 + rim)
            theme.arrow(self._canvas, end, way, colour, 13 + rim)
        self._label(f"corrected by {correction.miss.length:.0f}", look.CHOSEN, end)

    def _names(self, shown: Sequence[DrawnEntity]) -> None:
        lit = self._bench.lit
        for entity, type, origin in shown:
            if entity in lit:
                at = self._at(origin)
                chosen = entity == self._bench.entity
                self._canvas.circle(at, self._radius + 3, look.CHOSEN, 4 if chosen else 2)
                if chosen:
                    self._label(f"{type} {entity}", look.CHOSEN, at)

    def _ids(self, shown: Sequence[DrawnEntity]) -> None:
        corner = Vec(0.8, -0.8) * self._radius
        for each in shown:
            self._canvas.text(str(each.entity), self._at(each.origin) + corner, ID)

    def _ghosts(self, shown: Sequence[DrawnEntity], truth: dict[int, Vec]) -> None:
        follow = self._bench.follow
        for entity, type, origin in shown:
            error = math.dist(origin, truth.get(entity, origin))
            if error >= MIN_ERROR and follow in ("", type):
                at, ghost = self._at(origin), self._at(truth[entity])
                self._canvas.line([at, ghost], look.TRUTH, look.STROKE)
                self._canvas.circle(ghost, self._radius, look.TRUTH, alpha=0.25)
                self._canvas.circle(ghost, self._radius, look.TRUTH, look.STROKE)
                if follow:
                    self._label(f"server: {error:.0f} away", look.TRUTH, ghost)
                else:
                    below = ghost + Vec(0, self._radius + 12)
                    self._canvas.text(f"{error:.0f}", below, theme.centred(ID))

    def _flashes(self, shown: Sequence[DrawnEntity]) -> None:
        now = self._probe.now
        for entity, type, origin in shown:
            age = max(0, now - self._probe.updated(self._who, entity)) / FLASH
            if age < 1 and self._bench.follow in ("", type):
                radius = round(self._radius * (1 + age))
                self._canvas.circle(self._at(origin), radius, look.CLIENT, look.STROKE, 1 - age)
