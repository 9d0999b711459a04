"""How the menus and the HUD draw a fighter's portrait, and what it says."""

from engine.api import XY, Canvas, Colour, Font, Media, Rect, TextStyle, clamp, theme
from game.shared.fighters import Fighter

PAPER = (250, 250, 244)
BASE = 0.495  # of a portrait's size: from its middle down to where its shoulders are cut off


def draw_portrait(
    canvas: Canvas,
    media: Media,
    fighter: Fighter,
    paint: Colour,
    foot: XY,
    size: float,
    alpha: float = 1,
) -> None:
    """Draw it standing on the point `foot`. Do not animate `size`: each is a picture to cache."""
    at = foot[0], foot[1] - size * BASE
    canvas.image(media.image(fighter.portrait), at, size, alpha=alpha, paint=paint)


def draw_bubble(
    canvas: Canvas, text: str, tip: XY, size: float, rim: Colour, alpha: float = 1
) -> None:
    """Draw one line in a speech bubble that points down at `tip`, or up if there is no room.

    `size` is the font's. The bubble stays on the canvas.
    """
    style = theme.centred(TextStyle(size, theme.INK, Font.BOLD))
    text = theme.shortened(canvas, text, style, canvas.size.x - 3 * size)
    width, height, tail = canvas.measure(text, style) + 1.4 * size, 1.9 * size, 0.7 * size
    x, y = tip
    way = -1 if y > height + tail else 1
    edge = y + way * tail
    left = clamp(x - width / 2, size / 2, canvas.size.x - width - size / 2)
    box = Rect(left, min(edge, edge + way * height), width, height)
    root = clamp(x, box.x + 1.4 * size, box.right - 1.4 * size)
    border = size / 7
    for colour, grown in ((rim, border), (PAPER, 0)):
        half = tail / 2 + grown
        point = clamp(x, root - size, root + size), y - way * 2 * grown
        canvas.polygon([(root - half, edge + way), (root + half, edge + way), point], colour, alpha)
        canvas.fill(box.inset(-grown), colour, alpha, 0.6 * size + grown)
    canvas.text(text, box.centre, style, alpha)
