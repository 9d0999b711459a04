"""One seat's card in the lobby."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from engine.api import Canvas, Colour, Rect
from game.shared.configstrings import read_gametype
from game.shared.teams import SIDES, TEAM_COLOURS, Team, parse_colour
from ui import theme
from ui.couch import KEYBOARDS, Device
from ui.interface import Interface
from ui.menus.lobby.diagram import draw_controls
from ui.widgets.column import Column
from ui.widgets.cvar_rows import CvarRows
from ui.widgets.rows import Button, Choice, Row

CARD = (298, 572)  # units
HEAD, PITCH, PORTRAIT = 104, 40, 84
ROW = theme.LABEL._replace(size=22)
PULSE = 4.0  # radians a second


class Card:
    def __init__(
        self, ui: Interface, seat: int, leave: Callable[[int], None], go_on: Callable[[], None]
    ) -> None:
        self._ui, self._couch, self._seat = ui, ui.couch, seat
        self._leave, self._go_on = leave, go_on
        self._cvars = CvarRows(ui, seat)
        self.column = Column(self._rows, ui.play)
        self.greet()

    def greet(self) -> None:
        """Those who are already in a match need not say that they are ready."""
        self.ready = self._couch.player(self._seat) is not None
        self.column.focus = -1

    def toggle_ready(self) -> None:
        self.ready = self._couch.in_match or not self.ready
        self._go_on()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        device, team, colour = self._device, self._couch.team(self._seat), self._colour
        paint = TEAM_COLOURS.get(team, colour)
        theme.panel(canvas, rect, paint)
        image, centre = self._ui.host.media.image, (rect.x + 54, rect.y + HEAD / 2 + 2)
        body = team if team in SIDES else Team.FREE
        canvas.image(image(f"body_{body}"), centre, PORTRAIT, -90, paint=paint)
        left, name = rect.x + 106, theme.HEADING._replace(colour=colour)
        theme.fit(
            canvas, self._cvars.read("name"), (left, rect.y + 38), name, rect.right - left - 10
        )
        icon = image("icon_pad" if device.pad else "icon_keyboard")
        canvas.image(icon, (left + 15, rect.y + 74), 30, paint=theme.MUTED)
        what = f"Pad {device.pad}" if device.pad else f"Keyboard {device.keyboard}"
        if device.pad and device.pad not in self._ui.host.pads():
            what = "^3Unplugged"
        canvas.text(what, (left + 40, rect.y + 74), theme.SMALL)
        rows = Rect(rect.x + 6, rect.y + HEAD, rect.width - 12, PITCH * len(self._rows()))
        self.column.draw(canvas, rows, ROW, PITCH, theme.GO if self._waiting else paint)
        canvas.fill(Rect(rect.x + 14, rows.bottom + 8, rect.width - 28, 1), theme.EDGE, 0.7)
        below = Rect(rect.x, rows.bottom + 8, rect.width, rect.bottom - rows.bottom - 8)
        draw_controls(self._ui, canvas, below.inset(14), self._seat, device, colour)

    def draw_empty(self, canvas: Canvas, rect: Rect, offers: list[tuple[str, str, str]]) -> None:
        canvas.fill(rect, theme.STEEL, 0.93 if offers else 0.7)
        canvas.outline(rect, theme.TRIM if offers else theme.EDGE, 1, 0.6)
        x, numeral = rect.centre.x, theme.TITLE._replace(size=130, colour=theme.PLATE)
        canvas.text(str(self._seat), (x, rect.y + 130), theme.centred(numeral))
        if not offers:
            return
        glow = 0.87 + 0.13 * math.sin(self._ui.seconds * PULSE)
        canvas.text("PRESS FIRE", (x, rect.y + 262), theme.centred(theme.TITLE), glow)
        canvas.text("to take this seat", (x, rect.y + 302), theme.centred(ROW))
        for place, (icon, name, key) in enumerate(offers):
            y = rect.y + 380 + place * 54
            canvas.image(self._ui.host.media.image(icon), (rect.x + 38, y), 36, paint=theme.TEXT)
            canvas.text(name, (rect.x + 68, y), ROW)
            theme.keycap(canvas, Rect(rect.right - 94, y - 17, 76, 34), key)

    @property
    def _device(self) -> Device:
        return self._couch.device(self._seat) or Device()

    @property
    def _colour(self) -> Colour:
        return parse_colour(self._cvars.read("color")) or theme.TRIM

    @property
    def _waiting(self) -> bool:
        return self.ready and not self._couch.in_match

    def _rows(self) -> Sequence[Row]:
        couch, seat = self._couch, self._seat
        team, sides = couch.team(seat), {each: each.title() for each in SIDES}
        teams = not couch.in_match or read_gametype(self._ui.host.configstring).teams
        choose = partial(couch.choose_team, seat)
        last = couch.in_match and len(couch.seated()) < 2
        go = "Play on" if couch.in_match else "Ready!" if self.ready else "Ready?"
        return [
            self._cvars.name(),
            self._cvars.colour(),
            Choice("Team", sides, team, choose, colour=TEAM_COLOURS.get(team), enabled=teams),
            self._aim_row(),
            Button("Leave seat", partial(self._leave, seat), enabled=not last),
            Button(go, self.toggle_ready, "Waiting" if self._waiting else "", colour=theme.GO),
        ]

    def _aim_row(self) -> Row:
        cvars, has_mouse = self._cvars, self._device.keyboard == KEYBOARDS[0]
        options = ({"mouse": "Mouse"} if has_mouse else {}) | {"1": "Assisted", "0": "Manual"}
        by_mouse = has_mouse and cvars.read("in_mouse") != "0"

        def choose(value: str) -> None:
            if has_mouse:
                cvars.set("in_mouse", str(int(value == "mouse")))
            cvars.set("cg_aimAssist", "0" if value == "0" else "1")

        return Choice("Aim", options, "mouse" if by_mouse else cvars.read("cg_aimAssist"), choose)
