"""One seat's card in the lobby: its settings, a diagram of its controls, and its menu of profiles.

Until its player opens it for editing, their controls only light up, so trying them changes nothing.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.api import ZERO, Canvas, Colour, PadState, Rect, Vec, closed, theme
from game.shared.fighters import FIGHTERS
from game.shared.names import MAX_NAME
from game.shared.portraits import draw_portrait
from game.shared.teams import SIDES, TEAM_COLOURS, marking_of, parse_colour
from ui import keys
from ui.cvar_rows import CvarRows
from ui.interface import Interface
from ui.page import Page, confirm_row
from ui.rows import Button, Choice, Row, RowList
from ui.seating import KEYBOARDS, Device
from ui.text_entry import TextEntry

CARD_SIZE = (298, 572)  # units
HEAD, PITCH, ROWS_HEIGHT = 86, 36, 252
EDIT_BIND, PAD_EDIT = "+scores", "PAD0_Y"  # what opens a card, on a keyboard and on a pad
ROW = theme.LABEL._replace(size=22)
PULSE = 4.0  # radians a second

# The diagram of the controls:
KEY_PITCH, STICK_RADIUS = 38, 30  # units, as are the next three
CLUSTER_HEIGHT, CAP_PITCH, CAP_WIDTH = 98, 36, 62
NOTE = theme.SMALL._replace(size=17)
MOVE_KEYS = (("+forward", 1, 0), ("+moveleft", 0, 1), ("+back", 1, 1), ("+moveright", 2, 1))


class SeatCard:
    """It calls `leave` when its player gives up the seat, and `on_ready` when they press Ready."""

    def __init__(
        self, ui: Interface, seat: int, leave: Callable[[int], None], on_ready: Callable[[], None]
    ) -> None:
        self._ui = ui
        self._seating = ui.seating
        self._seat = seat
        self._leave = leave
        self._on_ready = on_ready
        self._cvars = CvarRows(ui, seat)
        self.row_list = RowList(self._rows, ui.play_sound)
        self.reset()

    def reset(self) -> None:
        """Start afresh for a new player. One who is already in the match counts as ready."""
        self.ready = self._seating.player(self._seat) is not None
        self.editing = False
        self.row_list.focus = -1

    def toggle_editing(self) -> None:
        self.editing = not self.editing
        self.ready &= self._seating.in_match
        self.row_list.focus = 0 if self.editing else -1
        self._ui.play_sound("menu_select")

    def set_ready(self) -> None:
        """A second press changes nothing, so fire may be pressed any number of times."""
        self.ready = True
        self.editing = False
        self.row_list.focus = -1
        self._ui.play_sound("menu_select")
        self._on_ready()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        device = self._device
        colour = self._colour
        image = self._ui.host.media.image
        theme.panel(canvas, rect, colour)
        left = rect.x + 20
        name = theme.TITLE._replace(size=32, colour=colour)
        theme.fit(canvas, self._cvars.read("name"), (left, rect.y + 34), name, rect.width - 40)
        icon = image("icon_pad" if device.pad else "icon_keyboard")
        canvas.image(icon, (left + 15, rect.y + 70), 30, paint=theme.MUTED)
        what = f"Pad {device.pad}" if device.pad else f"Keyboard {device.keyboard}"
        if device.pad and device.pad not in self._ui.host.pads():
            what = "^3Unplugged"
        canvas.text(what, (left + 40, rect.y + 70), theme.SMALL)
        count = len(self._rows())
        top = rect.y + HEAD + ROWS_HEIGHT - PITCH * count
        rows = Rect(rect.x + 6, top, rect.width - 12, PITCH * count)
        below = Rect(rect.x, rows.bottom + 8, rect.width, rect.bottom - rows.bottom - 8)
        self.row_list.draw(canvas, rows, ROW, PITCH, theme.GO if self._waiting else colour)
        canvas.fill(Rect(rect.x + 14, below.y, rect.width - 28, 1), theme.EDGE, 0.7)
        if self.editing:
            self._draw_portrait(canvas, below.inset(2))
        else:
            self._draw_portrait(
                canvas, Rect(rect.x, rect.y + HEAD, rect.width, top - rect.y - HEAD)
            )
            _draw_controls(self._ui, canvas, below.inset(14), self._seat, device, colour)

    def draw_empty(
        self, canvas: Canvas, rect: Rect, free_devices: list[tuple[str, str, str]]
    ) -> None:
        """Draw a free seat, with the icon, name and fire key of each device that can take it."""
        canvas.fill(rect, theme.STEEL, 0.93 if free_devices else 0.7)
        canvas.outline(rect, theme.TRIM if free_devices else theme.EDGE, 1, 0.6)
        x = rect.centre.x
        numeral = theme.TITLE._replace(size=130, colour=theme.PLATE)
        canvas.text(str(self._seat), (x, rect.y + 130), theme.centred(numeral))
        if not free_devices:
            return
        glow = 0.87 + 0.13 * math.sin(self._ui.seconds * PULSE)
        canvas.text("PRESS FIRE", (x, rect.y + 262), theme.centred(theme.TITLE), glow)
        canvas.text("to take this seat", (x, rect.y + 302), theme.centred(ROW))
        for place, (icon, name, key) in enumerate(free_devices):
            y = rect.y + 380 + place * 54
            canvas.image(self._ui.host.media.image(icon), (rect.x + 38, y), 36, paint=theme.TEXT)
            canvas.text(name, (rect.x + 68, y), ROW)
            theme.keycap(canvas, Rect(rect.right - 94, y - 17, 76, 34), key)

    @property
    def _device(self) -> Device:
        return self._seating.device(self._seat) or Device()

    @property
    def _colour(self) -> Colour:
        return parse_colour(self._cvars.read("color")) or theme.TRIM

    @property
    def _waiting(self) -> bool:
        return self.ready and not self._seating.in_match

    def _draw_portrait(self, canvas: Canvas, stage: Rect) -> None:
        """With the fighter as the arena shows it, small, in a corner."""
        media = self._ui.host.media
        colour, fighter = self._colour, self._seating.fighter(self._seat)
        canvas.gradient(stage, colour, (0, 0.35), vertical=True)
        draw_portrait(canvas, media, fighter, colour, (stage.centre.x, stage.bottom), stage.height)
        at = stage.right - 36, stage.y + 34
        for sprite, width in ((marking_of(colour), 60), ("body_free", 42), (fighter.crest, 56)):
            if sprite:
                angle = 0 if sprite == marking_of(colour) else 90
                canvas.image(media.image(sprite), at, width, angle, paint=colour)

    def _rows(self) -> list[Row]:
        seating = self._seating
        seat = self._seat
        go = "Resume" if seating.in_match else "Ready!" if self.ready else "Ready?"
        ready = Button(go, self.set_ready, "Waiting" if self._waiting else "", colour=theme.GO)
        if not self.editing:
            return [Button("Change", self.toggle_editing, self._edit_key()), ready]
        team = seating.side(seat)
        sides = {each: each.title() for each in SIDES}
        choose = partial(seating.choose_team, seat)
        last = seating.in_match and len(seating.seated()) < 2
        return [
            _profile_row(self._ui, seat),
            self._fighter_row(),
            self._colour_row(),
            Choice("Team", sides, team, choose, colour=TEAM_COLOURS.get(team)),
            self._aim_row(),
            Button("Leave seat", partial(self._leave, seat), enabled=not last),
            ready,
        ]

    def _edit_key(self) -> str:
        host = self._ui.host
        device = self._device
        if device.pad:
            return f"Press {keys.label(host, PAD_EDIT)}"
        bound = keys.keys_for(host.binds(device.keyboard), EDIT_BIND, pad=False)
        return f"Press {keys.label(host, bound[0])}" if bound else "Click"

    def _fighter_row(self) -> Row:
        own = self._seating.fighter(self._seat)
        options = {it.key: it.name for it in FIGHTERS if it in self._seating.fighters or it is own}
        return Choice("Fighter", options, own.key, partial(self._cvars.set, "fighter"))

    def _colour_row(self) -> Row:
        """It leaves out the other seats' colours."""
        others = (each for each in self._seating.seated() if each != self._seat)
        taken = [parse_colour(self._ui.host.cvars.read("color", each)) for each in others]
        return self._cvars.colour(taken=taken)

    def _aim_row(self) -> Row:
        cvars = self._cvars
        has_mouse = self._device.keyboard == KEYBOARDS[0]
        options = ({"mouse": "Mouse"} if has_mouse else {}) | {"1": "Assisted", "0": "Manual"}
        by_mouse = has_mouse and cvars.read("in_mouse") != "0"

        def choose(value: str) -> None:
            if has_mouse:
                cvars.set("in_mouse", str(int(value == "mouse")))
            cvars.set("cg_aimAssist", "0" if value == "0" else "1")

        return Choice("Aim", options, "mouse" if by_mouse else cvars.read("cg_aimAssist"), choose)


def _draw_controls(
    ui: Interface, canvas: Canvas, rect: Rect, seat: int, device: Device, colour: Colour
) -> None:
    """Draw a seat's controls, each lit while it is held.

    A key that the keyboard cannot report together with the other held keys stays dark.
    """
    binds = ui.host.binds(seat if device.pad else device.keyboard)
    by_mouse = device.keyboard == KEYBOARDS[0] and ui.host.cvars.read("in_mouse") != "0"

    def cap(command: str, box: Rect) -> None:
        bound = keys.keys_for(binds, command, bool(device.pad))
        held = [key for key in bound if (device.pad, key) in ui.held]
        usual = [key for key in bound if keys.is_mouse(key) == (by_mouse and command == "+attack")]
        # If `togglemenu` has no key, ESC still opens the menu.
        shown = (held or usual or bound or ["Esc" if command == "togglemenu" else "–"])[0]
        theme.keycap(canvas, box, keys.label(ui.host, shown), colour if held else None)

    left, right = (Vec(rect.x + rect.width * share, rect.y + KEY_PITCH) for share in (0.25, 0.75))
    if device.pad:
        sticks = ui.host.pads().get(device.pad, PadState(ZERO, ZERO))
        _draw_stick(canvas, left, sticks.move, colour)
        _draw_stick(canvas, right, sticks.aim, colour)
    else:
        for command, column, row in MOVE_KEYS:
            x, y = left.x + (column - 1.5) * KEY_PITCH, rect.y + row * KEY_PITCH
            cap(command, Rect(x, y, KEY_PITCH, KEY_PITCH).inset(2))
        if by_mouse:
            icon = ui.host.media.image("icon_mouse")
            canvas.image(icon, right, 2 * STICK_RADIUS, paint=theme.TEXT)
        else:
            box = Rect(right.x - 1.1 * KEY_PITCH, right.y, 2.2 * KEY_PITCH, KEY_PITCH)
            cap("+strafe", box.inset(2))
    aim = "Aim" if device.pad or by_mouse else "Hold to strafe"
    for centre, note in ((left, "Move"), (right, aim)):
        canvas.text(note, (centre.x, rect.y + CLUSTER_HEIGHT - 8), theme.centred(NOTE))
    others = {"+attack": "Fire", "weapnext": "Weapon", "+dash": "Dash", "togglemenu": "Menu"}
    for place, (command, name) in enumerate(others.items()):
        x = rect.x + place % 2 * (rect.width / 2 - 2)
        y = rect.y + CLUSTER_HEIGHT + 18 + place // 2 * CAP_PITCH
        cap(command, Rect(x, y, CAP_WIDTH, theme.CAP_HEIGHT))
        canvas.text(name, (x + CAP_WIDTH + 7, y + theme.CAP_HEIGHT / 2), NOTE)


def _draw_stick(canvas: Canvas, centre: Vec, tilt: Vec, colour: Colour) -> None:
    canvas.circle(centre, STICK_RADIUS + 4, theme.INK)
    canvas.circle(centre, STICK_RADIUS + 4, theme.EDGE, 2)
    knob = centre + tilt * STICK_RADIUS * 0.6
    canvas.circle(knob, STICK_RADIUS * 0.55, colour if tilt.length else theme.EDGE)


@dataclass
class _ProfileRow(Choice[int]):
    """Left and right step through the profiles. Selecting it opens their menu."""

    open_menu: Callable[[], None]

    def select(self) -> None:
        self.open_menu()

    def click(self, across: float) -> None:
        self.open_menu()


def _profile_row(ui: Interface, seat: int) -> Row:
    profiles = ui.seating.profiles
    pick = partial(ui.seating.pick_profile, seat)
    options = {0: "Guest"} | profiles.free_for(seat)
    return _ProfileRow(
        "Profile", options, profiles.of(seat), pick, lambda: ui.push(ProfileMenu(ui, seat))
    )


class ProfileMenu(Page):
    title = "Profile"
    width = 640

    def subtitle(self) -> str:
        return self.host.cvars.read("name", self.seat)

    def rows(self) -> list[Row]:
        profiles = self.ui.seating.profiles
        name = closed(self.subtitle())
        own = profiles.of(self.seat)
        others = {n: each for n, each in profiles.free_for(self.seat).items() if n != own}
        text = f"{name}'s name, looks and controls will be forgotten."
        delete = partial(profiles.delete, self.seat)
        rows: list[Row] = [
            Button("New profile", self._ask_name, help="It saves your name, looks and controls."),
            *(Button(it, partial(self._pick, n), help="Play as them.") for n, it in others.items()),
        ]
        if own:
            rows += [
                Button("Guest", partial(self._pick, 0), help="Play with no profile."),
                self.link("Controls", "controls", f"Change {name}'s controls."),
                confirm_row(self, "Delete", text, delete, f"Delete {name}'s profile."),
            ]
        return rows

    def _ask_name(self) -> None:
        self.ui.push(TextEntry(self.ui, self.seat, "Name", "", MAX_NAME, self._create))

    def _create(self, name: str) -> bool:
        create = partial(self.ui.seating.profiles.find_or_create, name, self.seat)
        return not name or self.ui.attempt(lambda: self._pick(create()), self.seat)

    def _pick(self, number: int) -> None:
        self.ui.seating.pick_profile(self.seat, number)
        self.close()
