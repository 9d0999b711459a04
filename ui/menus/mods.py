"""The menu that turns mods on and off."""

from functools import partial

from engine.api import Call, Canvas, ModListing, Rect, command, theme
from ui.interface import Interface
from ui.page import Page
from ui.rows import Choice, Row

WARNING = (
    "^3A mod is trusted code.^7 It can do all that you can on this computer, so turn on only one "
    "that you would run as a program."
)
TEXT = theme.SMALL._replace(colour=theme.TEXT)
ERROR = theme.SMALL._replace(colour=(255, 130, 110))
LINE, HEADING = 26, 44  # units


class ModsMenu(Page):
    title = "Mods"
    width = 600
    space_above = 2.6 * LINE
    space_beside = 390
    min_size = (1020, 620)

    def __init__(self, ui: Interface, seat: int, focus: str = "") -> None:
        super().__init__(ui, seat)
        self._mods = self.host.mods()
        names = [each.name for each in self._mods]
        self.row_list.focus = names.index(focus) if focus in names else 0

    def subtitle(self) -> str:
        return f"{sum(each.on for each in self._mods)} on"

    def rows(self) -> list[Row]:
        return [self._row(each) for each in self._mods]

    def _row(self, mod: ModListing) -> Row:
        in_match = self.ui.seating.in_match
        folder = self.host.files.home / "mods"
        return Choice(
            mod.title,
            {False: "Failed" if mod.error else "Off", True: "On"},
            mod.on,
            partial(self._switch, mod.name),
            help="Leave the match first." if in_match else f"Put folders and zips in {folder}",
            enabled=not in_match,
            colour=ERROR.colour if mod.error else None if mod.on else theme.PALE,
        )

    def _switch(self, name: str, on: bool) -> None:
        """The engine starts ui again, with the mod's menus, so this one has to be opened afresh."""
        self.host.run("loadmod" if on else "unloadmod", name)
        self.host.run("ui_mods", name, seat=self.seat)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        for index, line in enumerate(canvas.wrap(WARNING, TEXT, rect.width)[:2]):
            canvas.text(line, (rect.x, rect.y + (index + 0.2) * LINE), TEXT)

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        if not self._mods:
            return
        mod = self._mods[self.row_list.focus]
        theme.backing(canvas, rect)
        room = rect.inset(theme.PADDING / 2)
        theme.fit(canvas, mod.title, (room.x, room.y + LINE / 2), theme.bold(28), room.width)
        whose = "An example that comes with the game." if mod.example else "One of yours."
        y = room.y + HEADING + LINE / 2
        for text, style in ((mod.error, ERROR), (mod.summary, TEXT), (whose, theme.SMALL)):
            for line in canvas.wrap(text[:1].upper() + text[1:], style, room.width) if text else ():
                if y < room.bottom:
                    canvas.text(line, (room.x, y), style)
                y += LINE
            y += LINE / 2 * bool(text)


@command("ui_mods [MOD...]", "Open the Mods menu, at one mod.")
def mods(ui: Interface, call: Call) -> None:
    ui.close_all()
    for name in ("pause" if ui.in_play else "main", "settings"):
        ui.open(name, call.seat)
    ui.push(ModsMenu(ui, call.seat, call.rest(1)))
