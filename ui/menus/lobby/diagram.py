"""A seat's controls, each lit while it is pressed. One that a keyboard blocks stays dark."""

from engine.api import ZERO, Canvas, Colour, PadState, Rect, Vec
from ui import keys, theme
from ui.couch import KEYBOARDS, Device
from ui.interface import Interface

KEY, STICK = 38, 30  # units: a key's pitch and a stick's radius
TOP, PITCH, CAP_WIDTH = 98, 36, 62
NOTE = theme.SMALL._replace(size=17)
CLUSTER = (("+forward", 1, 0), ("+moveleft", 0, 1), ("+back", 1, 1), ("+moveright", 2, 1))


def draw_controls(
    ui: Interface, canvas: Canvas, rect: Rect, seat: int, device: Device, colour: Colour
) -> None:
    binds = ui.host.binds(seat if device.pad else device.keyboard)
    by_mouse = device.keyboard == KEYBOARDS[0] and ui.host.cvars.read("in_mouse") != "0"

    def cap(command: str, box: Rect) -> None:
        bound = keys.keys_for(binds, command, bool(device.pad))
        held = [key for key in bound if (device.pad, key) in ui.held]
        usual = [key for key in bound if keys.is_mouse(key) == (by_mouse and command == "+attack")]
        # With no key of its own, a keyboard has ESC for the menu.
        shown = (held or usual or bound or ["Esc" if command == "togglemenu" else "–"])[0]
        theme.keycap(canvas, box, keys.label(shown), colour if held else None)

    left, right = (Vec(rect.x + rect.width * share, rect.y + KEY) for share in (0.25, 0.75))
    if device.pad:
        sticks = ui.host.pads().get(device.pad, PadState(ZERO, ZERO))
        _stick(canvas, left, sticks.move, colour)
        _stick(canvas, right, sticks.aim, colour)
    else:
        for command, column, row in CLUSTER:
            cap(command, Rect(left.x + (column - 1.5) * KEY, rect.y + row * KEY, KEY, KEY).inset(2))
        if by_mouse:
            canvas.image(ui.host.media.image("icon_mouse"), right, 2 * STICK, paint=theme.TEXT)
        else:
            cap("+strafe", Rect(right.x - 1.1 * KEY, rect.y + KEY, 2.2 * KEY, KEY).inset(2))
    aim = "Aim" if device.pad or by_mouse else "Hold to strafe"
    for centre, note in ((left, "Move"), (right, aim)):
        canvas.text(note, (centre.x, rect.y + TOP - 8), theme.centred(NOTE))
    others = {"+attack": "Fire", "weapnext": "Weapon", "+scores": "Scores", "togglemenu": "Menu"}
    for place, (command, name) in enumerate(others.items()):
        x, y = rect.x + place % 2 * (rect.width / 2 - 2), rect.y + TOP + 18 + place // 2 * PITCH
        cap(command, Rect(x, y, CAP_WIDTH, theme.CAP_HEIGHT))
        canvas.text(name, (x + CAP_WIDTH + 7, y + theme.CAP_HEIGHT / 2), NOTE)


def _stick(canvas: Canvas, centre: Vec, tilt: Vec, colour: Colour) -> None:
    canvas.circle(centre, STICK + 4, theme.INK)
    canvas.circle(centre, STICK + 4, theme.EDGE, 2)
    canvas.circle(centre + tilt * STICK * 0.6, STICK * 0.55, colour if tilt.length else theme.EDGE)
