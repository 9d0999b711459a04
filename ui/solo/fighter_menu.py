"""The gallery of fighters: a seat picks its own, and sees which medals unlock the rest."""

from engine.api import Canvas, Rect, Vec, theme
from game.shared.fighters import FIGHTERS, Fighter
from game.shared.portraits import draw_portrait
from game.shared.teams import parse_colour
from ui.interface import Interface
from ui.keys import MenuAction
from ui.page import Page
from ui.rows import Button, Row
from ui.solo.rungs import how_to_unlock

COLUMNS = 7
TILE_HEIGHT, LABEL_HEIGHT, GAP = 164, 30, 8  # units
LOCKED_ALPHA = 0.15
LABEL = theme.centred(theme.HEADING._replace(size=20))
STEPS = {
    MenuAction.LEFT: -1,
    MenuAction.RIGHT: 1,
    MenuAction.UP: -COLUMNS,
    MenuAction.DOWN: COLUMNS,
}


class FighterMenu(Page):
    title = "Fighter"
    width, space_above = 980, -(-len(FIGHTERS) // COLUMNS) * (TILE_HEIGHT + GAP) + GAP
    min_size = (1010, 640)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._unlocked = ui.seating.fighters
        self._own = self._shown = ui.seating.fighter(seat)
        self._tiles: dict[Fighter, Rect] = {}  # as they were last drawn
        self._over_tile = False

    def subtitle(self) -> str:
        return f"{len(self._unlocked)} of {len(FIGHTERS)} unlocked"

    def rows(self) -> list[Row]:
        unlocked = self._shown in self._unlocked
        help = "They all fight alike." if unlocked else f"^3{how_to_unlock(self._shown)}"
        return [Button(f"Play as {self._shown.name}", self._pick, help=help, enabled=unlocked)]

    def act(self, action: MenuAction) -> None:
        if action in STEPS:
            self._shown = FIGHTERS[(FIGHTERS.index(self._shown) + STEPS[action]) % len(FIGHTERS)]
            self.ui.play_sound("menu_move")
        else:
            clicked = action is MenuAction.CLICK and self._over_tile
            super().act(MenuAction.SELECT if clicked else action)

    def mouse_moved(self, at: Vec) -> None:
        super().mouse_moved(at)
        under = next((each for each, tile in self._tiles.items() if tile.contains(at)), None)
        self._over_tile = under is not None
        self._shown = under or self._shown

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        pitch = (rect.width + GAP) / COLUMNS
        colour = parse_colour(self.host.cvars.read("color", self.seat)) or theme.TRIM
        for index, fighter in enumerate(FIGHTERS):
            x, y = rect.x + index % COLUMNS * pitch, rect.y + index // COLUMNS * (TILE_HEIGHT + GAP)
            tile = self._tiles[fighter] = Rect(x, y, pitch - GAP, TILE_HEIGHT)
            stage = tile._replace(height=TILE_HEIGHT - LABEL_HEIGHT)
            unlocked = fighter in self._unlocked
            canvas.fill(tile, theme.PLATE, 0.8 if unlocked else 0.3)
            if fighter is self._shown:
                canvas.gradient(stage, theme.TRIM, (0, 0.55), vertical=True)
                canvas.outline(tile.inset(-2), theme.BRIGHT, 2)
            foot, alpha = (tile.centre.x, stage.bottom), 1 if unlocked else LOCKED_ALPHA
            draw_portrait(canvas, self.host.media, fighter, colour, foot, tile.width - 4, alpha)
            if not unlocked:
                canvas.image(self.host.media.image("medal"), stage.centre, 44, paint=theme.EDGE)
            ink = colour if fighter is self._own else theme.TEXT if unlocked else theme.DISABLED
            at = tile.centre.x, tile.bottom - LABEL_HEIGHT / 2
            canvas.text(fighter.name, at, LABEL._replace(colour=ink))

    def _pick(self) -> None:
        self.ui.set_cvar("fighter", self._shown.key, self.seat)
        self.close()
