"""How cgame and ui draw. They never see a surface, so any renderer can stand behind this."""

from collections.abc import Callable, Sequence
from enum import Enum, StrEnum
from typing import NamedTuple, Protocol, TypeVarTuple

from engine.api.scene import WHITE, Image, Scene
from engine.common.geometry import XY, Rect, Vec
from engine.common.maps.level import Colour, Level

Args = TypeVarTuple("Args")


class Font(StrEnum):
    REGULAR = "regular"
    BOLD = "bold"
    MONO = "mono"


class Align(float, Enum):
    """The part of a text's width that lies left of its anchor."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


class TextStyle(NamedTuple):
    size: float  # the font's em, in the canvas's units
    colour: Colour = WHITE
    font: Font = Font.REGULAR
    align: Align = Align.LEFT
    shadow: bool = False  # a dark rim, for text over the arena


class Sheet(Protocol):
    """A clipped rectangle of the screen with units of its own, counted from its top left."""

    @property
    def size(self) -> Vec: ...

    def fill(self, rect: Rect, colour: Colour, alpha: float = 1, radius: float = 0) -> None: ...

    def outline(
        self, rect: Rect, colour: Colour, width: float, alpha: float = 1, radius: float = 0
    ) -> None: ...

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
    ) -> None: ...

    def text(self, text: str, at: XY, style: TextStyle, alpha: float = 1) -> None:
        """One line, with `at` half way up its capitals. `^0` to `^7` change the colour."""

    def measure(self, text: str, style: TextStyle) -> float:
        """The width that `text` would draw."""

    def wrap(self, text: str, style: TextStyle, width: float) -> list[str]:
        """Break at line feeds, at spaces, and inside a word too long for a line of its own."""


class Canvas(Sheet, Protocol):
    """A sheet, with all that cannot be `kept`."""

    def kept(self, paint: Callable[[Sheet, *Args], None], *args: *Args) -> None:
        """Call `paint`, or more cheaply repeat what it drew for equal arguments.

        So what it draws must depend on nothing else but the sheet, and they must be hashable.
        """

    def region(self, rect: Rect) -> "Canvas":
        """A part of this canvas, in the same units."""

    def fitted(self, width: float, height: float) -> "Canvas":
        """The same pixels, in the largest units that leave at least `width` by `height`."""

    def locate(self, pixel: XY) -> Vec:
        """Where a pixel of the window, such as the mouse's, is in this canvas's units."""

    def line(self, points: Sequence[XY], colour: Colour, width: float, alpha: float = 1) -> None:
        """Join the points in order."""

    def polygon(self, points: Sequence[XY], colour: Colour, alpha: float = 1) -> None: ...

    def circle(
        self, centre: XY, radius: float, colour: Colour, width: float = 0, alpha: float = 1
    ) -> None:
        """A ring, or with no width a disc."""

    def map_picture(self, level: Level, rect: Rect) -> Rect:
        """Draw the whole map, as large as fits in `rect`, and say where it went."""

    def scene(self, scene: Scene) -> None:
        """Fill the canvas with a view of the arena, at exactly `zoom(scene.span)`."""

    def zoom(self, span: Vec) -> float:
        """The canvas units to one map unit in a scene of this span."""

    def prepare(self, level: Level, span: Vec) -> float:
        """Do a slice of the work that scenes of this map will need; say how much is done, to 1."""
