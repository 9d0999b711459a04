"""A small picture of a whole map, for the menus and the HUD."""

from engine.api import Canvas, Level, Rect, Vec, heading
from game.shared.solids import long_axis

# The engine draws the walls. It knows nothing of these objects, which shape a map as much.
BARRIERS = (("pane", (120, 255, 220)), ("door", (255, 190, 80)))
THICKNESS, MIN_THICKNESS = 12, 2  # units of the map; of the canvas


def draw_map(canvas: Canvas, level: Level, rect: Rect) -> Rect:
    """Draw it as large as fits in `rect`, and return the area that it took."""
    area = canvas.map_picture(level, rect)
    zoom = area.width / level.size.x
    for kind, colour in BARRIERS if zoom else ():
        for placed in level.find(kind):
            length, angle = long_axis(placed)
            middle = Vec(area.x, area.y) + placed.origin * zoom
            half = heading(angle, length * zoom / 2)
            canvas.line(
                [middle - half, middle + half], colour, max(MIN_THICKNESS, THICKNESS * zoom)
            )
    return area
