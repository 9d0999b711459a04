"""A canvas that keeps its calls as whole numbers. assets/web/paint.js and scene.js draw them."""

from collections.abc import Callable, Hashable, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from engine.api.canvas import Args, Font, Sheet, TextStyle
from engine.api.scene import WHITE, Burst, Image, Scene, Sprite
from engine.common.geometry import XY, Rect, Vec, clamp
from engine.common.maps.level import Colour, Level
from engine.common.text import hex_colour, one_line, runs
from engine.xray.export.page.art import Art
from engine.xray.export.page.tracks import FINE, Call

RULER_EM = 100  # text is measured at this size, where whole pixels hardly round it
ALPHA_STEPS, ZOOM_STEPS, TIME_STEPS = 50, 4096, 600  # to 1, to 1, and to a second


class Kind(IntEnum):
    """With each are its look, and its numbers after x and y. Those from SCENE on are on the map."""

    CLIP = 0  # none; width, height
    BOX = 1  # colour; width, height, alpha, radius, rim
    GRADIENT = 2  # colour and whether it is vertical; width, height, two alphas
    IMAGE = 3  # a sprite's number; width, alpha, angle
    TEXT = 4  # its runs, font, alignment and shadow; size, alpha
    LINE = 5  # colour; more points, width, alpha
    POLYGON = 6  # colour; more points, alpha
    CIRCLE = 7  # colour; radius, alpha, rim
    SCENE = 8  # a map's number and whether lights cast shadows; zoom, time
    EYE = 9  # none
    SPRITE = 10  # as IMAGE, as is the next
    GLOW = 11
    LIGHT = 12  # none; radius, red, green, blue
    BEAM = 13  # colour; its other end, width, alpha
    OCCLUDER = 14  # none; its other end
    BURST = 15  # its sprite, whether it shines, alpha, fade and particles
    EFFECT = 16  # its name, packet and segment; its other end, radius


class Looks:
    """What a call has besides its numbers, such as a colour or a text. Each is stored once."""

    def __init__(self) -> None:
        self.listed: list[object] = [None]
        self._numbers: dict[Hashable, int] = {}

    def number(self, look: Hashable, describe: Callable[[], object] | None = None) -> int:
        if look not in self._numbers:
            self._numbers[look] = len(self.listed)
            self.listed.append(describe() if describe else look)
        return self._numbers[look]


class Part:
    """The calls that one frame makes in a view, or in a piece of a panel."""

    def __init__(self, box: Rect) -> None:
        self.box = box
        self.clip = box
        self.calls: list[Call] = []


class Frame(NamedTuple):
    art: Art
    looks: Looks
    parts: Sequence[Part]


def fine(*lengths: float) -> list[int]:
    return [round(each * FINE) for each in lengths]


def _alpha(alpha: float) -> int:
    return round(clamp(alpha, 0, 1) * ALPHA_STEPS)


class RecordingCanvas:
    """Implements `Canvas`. What is drawn outside the frame's parts is left out."""

    def __init__(self, frame: Frame, box: Rect, clip: Rect | None = None, scale: float = 1) -> None:
        self._frame = frame
        self._box = box
        self._clip = clip = clip or box
        self._scale = scale
        self.size = Vec(box.width, box.height) / scale
        inner = clip.inset(1)
        corners = inner[:2], (inner.right, inner.bottom)
        self._part = next((it for it in frame.parts if all(map(it.box.contains, corners))), None)

    def fill(self, rect: Rect, colour: Colour, alpha: float = 1, radius: float = 0) -> None:
        self.outline(rect, colour, 0, alpha, radius)

    def outline(
        self, rect: Rect, colour: Colour, width: float, alpha: float = 1, radius: float = 0
    ) -> None:
        if rect.width > 0 and rect.height > 0:
            numbers = *self._fine(*rect[2:]), _alpha(alpha), *self._fine(radius, width)
            self._add(Kind.BOX, self._colour(colour), [rect[:2]], *numbers, within=rect.centre)

    def gradient(self, rect: Rect, colour: Colour, alphas: XY, vertical: bool = False) -> None:
        look = self._frame.looks.number((hex_colour(colour), vertical))
        self._add(Kind.GRADIENT, look, [rect[:2]], *self._fine(*rect[2:]), *map(_alpha, alphas))

    def image(
        self,
        image: Image,
        centre: XY,
        width: float,
        angle: float = 0,
        alpha: float = 1,
        paint: Colour = WHITE,
    ) -> None:
        if width > 0 and alpha > 0:
            numbers = *self._fine(width), _alpha(alpha), round(angle) % 360
            self._add(Kind.IMAGE, self._frame.art.sprite(image, paint), [centre], *numbers)

    def text(self, text: str, at: XY, style: TextStyle, alpha: float = 1) -> None:
        def describe() -> object:
            coloured = [(hex_colour(it or style.colour), run) for it, run in runs(one_line(text))]
            shown = [each for each in coloured if each[1]]
            return shown, list(Font).index(style.font), style.align.value, style.shadow

        if text and alpha > 0:
            look = self._frame.looks.number((str(text), style[1:]), describe)
            self._add(Kind.TEXT, look, [at], *self._fine(style.size), _alpha(alpha))

    def measure(self, text: str, style: TextStyle) -> float:
        large = style._replace(size=RULER_EM)
        return self._frame.art.source.ruler.measure(text, large) * style.size / RULER_EM

    def wrap(self, text: str, style: TextStyle, width: float) -> list[str]:
        large = style._replace(size=RULER_EM)
        return self._frame.art.source.ruler.wrap(text, large, width * RULER_EM / style.size)

    def kept(self, paint: Callable[[Sheet, *Args], None], *args: *Args) -> None:
        paint(self, *args)

    def region(self, rect: Rect) -> "RecordingCanvas":
        box, clip = Rect(*self._place(rect[:2]), *Vec(*rect[2:]) * self._scale), self._clip
        x, y = max(box.x, clip.x), max(box.y, clip.y)
        width, height = min(box.right, clip.right) - x, min(box.bottom, clip.bottom) - y
        both = Rect(x, y, max(0, width), max(0, height))
        return RecordingCanvas(self._frame, box, both, self._scale)

    def fitted(self, width: float, height: float) -> "RecordingCanvas":
        scale = min(max(self._box.width, 1) / width, max(self._box.height, 1) / height)
        return RecordingCanvas(self._frame, self._box, self._clip, scale)

    def locate(self, pixel: XY) -> Vec:
        return Vec(pixel[0] - self._box.x, pixel[1] - self._box.y) / self._scale

    def line(self, points: Sequence[XY], colour: Colour, width: float, alpha: float = 1) -> None:
        if len(points) > 1:
            self._add(Kind.LINE, self._colour(colour), points, *self._fine(width), _alpha(alpha))

    def polygon(self, points: Sequence[XY], colour: Colour, alpha: float = 1) -> None:
        if len(points) > 2:
            self._add(Kind.POLYGON, self._colour(colour), points, _alpha(alpha))

    def circle(
        self, centre: XY, radius: float, colour: Colour, width: float = 0, alpha: float = 1
    ) -> None:
        if radius > 0 and alpha > 0:
            numbers = *self._fine(radius), _alpha(alpha), *self._fine(width)
            self._add(Kind.CIRCLE, self._colour(colour), [centre], *numbers)

    def map_picture(self, level: Level, rect: Rect) -> Rect:
        """A page leaves this picture out, and keeps its place."""
        size = level.size * max(0, min(rect.width / level.size.x, rect.height / level.size.y))
        return Rect(*(rect.centre - size / 2), *size)

    def scene(self, scene: Scene) -> None:
        if part := self._part:
            zoom = self.zoom(scene.span)
            size = self.size / zoom
            seen = Rect(*(scene.centre - size / 2), *size)
            part.calls += _SceneCalls(self._frame, seen).of(scene, zoom * self._scale)

    def zoom(self, span: Vec) -> float:
        return max(self.size.x / max(span.x, 1), self.size.y / max(span.y, 1))

    def prepare(self, level: Level, span: Vec) -> float:
        return 1

    def _colour(self, colour: Colour) -> int:
        return self._frame.looks.number(colour, lambda: hex_colour(colour))

    def _fine(self, *lengths: float) -> list[int]:
        return [round(each * self._scale * FINE) for each in lengths]

    def _place(self, point: XY) -> XY:
        return self._box.x + point[0] * self._scale, self._box.y + point[1] * self._scale

    def _add(
        self, kind: Kind, look: int, points: Sequence[XY], *numbers: int, within: XY | None = None
    ) -> None:
        """If this canvas is not inside one part, the call goes to the part that its point is in."""
        part, placed = self._part, [self._place(each) for each in points]
        if not part:
            at = self._place(within) if within else placed[0]
            part = next((each for each in self._frame.parts if each.box.contains(at)), None)
        if not part:
            return
        left, top = part.box[:2]
        if (clip := self._clip if self._part else part.box) != part.clip:
            part.clip = clip
            part.calls.append((Kind.CLIP, 0, *fine(clip.x - left, clip.y - top, *clip[2:])))
        places = [round(it * FINE) for x, y in placed for it in (x - left, y - top)]
        part.calls.append((kind, look, *places, *numbers))


class _SceneCalls:
    """Turns a scene into calls, less the sprites that are out of view."""

    def __init__(self, frame: Frame, seen: Rect) -> None:
        self._art = frame.art
        self._looks = frame.looks
        self._seen = seen

    def of(self, scene: Scene, zoom: float) -> list[Call]:
        art, number = self._art, self._looks.number
        look = number(("scene", art.map(scene.level, self._seen), scene.quality > 1))
        camera = *fine(*scene.centre), round(zoom * ZOOM_STEPS), round(scene.time * TIME_STEPS)
        calls: list[Call] = [(Kind.SCENE, look, *camera)]
        if scene.eye is not None:
            calls.append((Kind.EYE, 0, *fine(*scene.eye)))
        calls += self._sprites(Kind.SPRITE, scene.sprites)
        calls += self._sprites(Kind.GLOW, scene.glows)
        for kind, batches in ((Kind.SPRITE, scene.smoke), (Kind.GLOW, scene.sparks)):
            for image, paint, origins, sizes, alphas in batches:
                for (x, y), size, alpha in zip(origins, sizes, alphas, strict=True):
                    look = art.sprite(image, paint)
                    calls.append((kind, look, *fine(x, y, size), _alpha(alpha), 0))
        for origin, radius, colour in scene.lights if scene.quality else ():
            if self._seen.inset(-radius).contains(origin):
                calls.append((Kind.LIGHT, 0, *fine(*origin, radius), *colour))
        for start, end, width, colour, alpha in scene.beams:
            look = number(("beam", *colour))
            calls.append((Kind.BEAM, look, *fine(*start, *end, width), _alpha(alpha)))
        calls += [(Kind.OCCLUDER, 0, *fine(*edge)) for edge in scene.occluders]
        for burst in scene.bursts:
            calls.append((Kind.BURST, number(burst, partial(self._burst, burst)), 0, 0))
        return calls

    def _sprites(self, kind: Kind, sprites: Sequence[Sprite]) -> list[Call]:
        art, calls = self._art, list[Call]()
        left, top, right, bottom = *self._seen[:2], self._seen.right, self._seen.bottom
        for each in sprites:
            (width, height), (x, y) = art.source.size(each.image), each.origin
            reach = (width + height) / 2 * each.scale  # however it is turned
            in_view = left - reach < x < right + reach and top - reach < y < bottom + reach
            if in_view and each.alpha > 0:
                numbers = *fine(x, y, width * each.scale), _alpha(each.alpha)
                look = art.sprite(each.image, each.paint)
                calls.append((kind, look, *numbers, round(each.angle) % 360))
        return calls

    def _burst(self, burst: Burst) -> object:
        """Its particles are in whole units, and their places and deaths count from the first's."""
        first = burst.particles[0] if burst.particles else (0,) * 8
        x, y, death = round(first[0] - first[2]), round(first[1] - first[3]), first[6] * TIME_STEPS
        rows = [
            (
                *(round(it) for it in (each.x - each.dx - x, each.y - each.dy - y, *each[2:4])),
                *fine(each.size, each.growth),
                round((each.death - each.life) * TIME_STEPS - round(death)),
                round(each.life * TIME_STEPS),
            )
            for each in burst.particles
        ]
        return {
            "sprite": self._art.sprite(burst.image, burst.paint),
            "shines": burst.additive,
            "alpha": burst.alpha,
            "fadeIn": burst.fade_in,
            "from": (x, y, round(death)),
            "columns": list(zip(*rows, strict=True)),
        }
