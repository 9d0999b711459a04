"""A layer between the arena and the menus."""

from engine.api import Canvas, KeyPress, Vec


class Overlay:
    """It is always there. While no menu is up, it is offered all input before the seats are."""

    @property
    def covers_view(self) -> bool:
        """It fills the screen, so neither the seats nor the main menu are drawn for it."""
        return False

    def key(self, press: KeyPress) -> bool:
        """Whether it takes a key, a click or ESCAPE. Every release is passed on regardless."""
        return False

    def pointer(self, pixel: Vec) -> bool:
        """Whether the mouse is over something of its own: it shows a cursor, and does not aim."""
        return False

    def think(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        """`canvas` is the whole screen, in pixels."""
