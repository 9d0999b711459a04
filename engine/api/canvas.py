"""How cgame and ui draw. They never see a surface, so any renderer can stand behind this."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum
from typing import NamedTuple, Protocol, TypeVarTuple

from engine.api.scene import WHITE, Image, Scene
from engine.common.geometry import XY, Rect, Vec
from engine.common.maps.level import Colour, Level

Args = TypeVarTuple("Args")


class Font(StrEnum):
    """The three typefaces."""

    REGULAR = "regular"
    BOLD = "bold"
    MONO = "mono"


class Align(float, Enum):
    """Which point of a text is at its anchor. The value is the share of the width left of that."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class TextStyle(NamedTuple):
    """How a text is drawn."""

    size: float  # the font's em, in the canvas's units
    colour: Colour = WHITE
    font: Font = Font.REGULAR
    align: Align = Align.LEFT
    shadow: bool = False  # a dark rim, for text over the arena


class Sheet(Protocol):
    """A clipped rectangle of the screen, in units of its own that count from its top left.

    It has the drawing calls whose results `Canvas.kept` can cache.
    """

    @property
    def size(self) -> Vec:
        """Its width and height, in its own units."""

    def fill(self, rect: Rect, colour: Colour, alpha: float = 1, radius: float = 0) -> None:
        """A rectangle. `radius` rounds its corners."""

    def outline(
        self, rect: Rect, colour: Colour, width: float, alpha: float = 1, radius: float = 0
    ) -> None:
        """The edge of a rectangle, `width` thick."""

    def gradient(self, rect: Rect, colour: Colour, alphas: XY, vertical: bool = False) -> None:
        """One colour whose alpha runs from left to right, or from top to bottom."""

    def image(
        self,
        image: Image,
        centre: XY,
        width: float,
        angle: float = 0,
        alpha: float = 1,
        paint: Colour = WHITE,
    ) -> None:
        """A sprite, scaled to `width`, with `paint` in place of #ff00ff."""

    def text(self, text: str, at: XY, style: TextStyle, alpha: float = 1) -> None:
        """One line, with `at` half way up its capitals. `^0` to `^7` change the colour."""

    def measure(self, text: str, style: TextStyle) -> float:
        """The width that `text` would draw."""

    def wrap(self, text: str, style: TextStyle, width: float) -> list[str]:
        """Break at line feeds, at spaces, and inside a word too long for a line of its own."""


class Canvas(Sheet, Protocol):
    """What the HUD and menus draw on. It adds to Sheet the calls whose results cannot be cached."""

    def kept(self, paint: Callable[[Sheet, *Args], None], *args: *Args) -> None:
        """Call `paint(sheet, *args)`, and cache its picture for the next call with equal arguments.

        So the picture must depend on the arguments alone, and they must be hashable.
        """

    def region(self, rect: Rect) -> "Canvas":
        """A part of this canvas, in the same units."""

    def fitted(self, width: float, height: float) -> "Canvas":
        """The same pixels, in the largest units that leave at least `width` by `height`."""

    def locate(self, pixel: XY) -> Vec:
        """Where a pixel of the window, such as the mouse's, is in this canvas's units."""

    def line(self, points: Sequence[XY], colour: Colour, width: float, alpha: float = 1) -> None:
        """Join the points in order."""

    def polygon(self, points: Sequence[XY], colour: Colour, alpha: float = 1) -> None:
        """A filled shape with these corners."""

    def circle(
        self, centre: XY, radius: float, colour: Colour, width: float = 0, alpha: float = 1
    ) -> None:
        """A ring, or with no width a disc."""

    def map_picture(self, level: Level, rect: Rect) -> Rect:
        """Draw the whole map, as large as fits in `rect`, and return the area that it took."""

    def scene(self, scene: Scene) -> None:
        """Fill the canvas with a view of the arena, at exactly `zoom(scene.span)`."""

    def zoom(self, span: Vec) -> float:
        """The canvas units to one map unit in a scene of this span."""

    def prepare(self, level: Level, span: Vec) -> float:
        """Do some of the work that this map's scenes need. Returns the share done, from 0 to 1."""
