"""The buttons that each seat holds down, where it aims, and the `+` commands that set them."""

from dataclasses import dataclass, field

from engine.api.cgame import Controls
from engine.common.console.commands import Call, Command, command
from engine.common.geometry import ZERO, Vec, clamp, turn
from engine.common.usercmd import BUTTON_NAMES

TURN_RATE = 15  # degrees a step when the aim follows the movement, so that a tap turns part way

_BUTTONS = {
    "forward": "move up the screen",
    "back": "move down the screen",
    "moveleft": "move left",
    "moveright": "move right",
    "attack": "fire",
    "dash": "dash the way you move, or else the way you aim",
    "alt": "fire the weapon's other shot, in a mod that gives it one",
    "use": "use what a mod gives you, such as a grappling hook",
    "strafe": "keep facing the same way, when you aim by facing",
}


@dataclass
class InputState:
    held: dict[str, set[str]] = field(default_factory=dict)  # each button's keys
    tapped: set[str] = field(default_factory=set)  # pressed since the last step, however briefly
    stick: Vec = ZERO
    aim: float | None = None
    pointer: Vec | None = None
    coarse: bool = False  # keys or a stick gave the aim
    facing: bool = False  # the aim follows the movement
    rumble: tuple[float, float] | None = None  # strength and seconds, until the pad takes it

    def point(self, offset: Vec) -> None:
        """Aim with the mouse."""
        self.pointer, self.coarse, self.facing = offset, False, False

    def tilt(self, degrees: float) -> None:
        """Aim with a stick or with keys."""
        self.aim, self.pointer, self.coarse, self.facing = degrees % 360, None, True, False

    def face(self) -> None:
        """Aim wherever the player moves."""
        self.pointer, self.coarse, self.facing = None, True, True

    def turn_to(self, degrees: float) -> None:
        """Aim this way until the player next turns, unless they aim with the mouse or by script."""
        if self.pointer is None and (self.coarse or self.aim is None):
            self.aim = degrees % 360

    def press(self, button: str, key: str) -> None:
        self.held.setdefault(button, set()).add(key)
        self.tapped.add(button)

    def release(self, button: str, key: str) -> None:
        """Release one key of a button. With no key, as when it is typed, release them all."""
        keys = self.held.pop(button, set()) - {key, ""}
        if key and keys:
            self.held[button] = keys

    def read(self) -> Controls:
        """This step's controls."""
        down, self.tapped = self.held.keys() | self.tapped, set()
        keys = Vec(
            ("moveright" in down) - ("moveleft" in down), ("back" in down) - ("forward" in down)
        )
        move = keys + self.stick
        if self.facing and move != ZERO and "strafe" not in down:
            aim = self.aim or 0.0
            self.aim = (aim + clamp(turn(aim, move.angle_degrees), -TURN_RATE, TURN_RATE)) % 360
        buttons = sum(bit for bit, name in BUTTON_NAMES.items() if name in down)
        return Controls(move, self.aim, self.pointer, buttons, self.coarse)


def _button(name: str, help: str) -> tuple[Command[InputState], Command[InputState]]:
    return (
        Command(
            f"+{name}", "[KEY]", f"Hold to {help}.", lambda it, call: it.press(name, call.arg(1))
        ),
        Command(
            f"-{name}", "[KEY]", f"End +{name}.", lambda it, call: it.release(name, call.arg(1))
        ),
    )


@command("aim DEGREES", "Face an angle, until the aim is next changed: 0 is right, 90 is down.")
def aim(inputs: InputState, call: Call) -> None:
    inputs.aim = call.number(1) % 360
    inputs.pointer = None
    inputs.coarse = inputs.facing = False


INPUT_COMMANDS = (aim, *(each for name, help in _BUTTONS.items() for each in _button(name, help)))
