"""A user command: one tick of a player's input, and all that a server takes from a client."""

from typing import NamedTuple

from engine.common.geometry import Vec

FULL_TILT = 127
AIM_STEPS = 4096
VIEW_STEPS = 8  # of a view time, in a tick
ATTACK = 1  # the bit of `+attack` in a command's `buttons`
DASH = 2  # the bit of `+dash`
ALT = 4  # the bit of `+alt`, a spare button, which fires a weapon's other shot if it has one
USE = 8  # the bit of `+use`, the other spare button
BUTTON_NAMES = {ATTACK: "attack", DASH: "dash", ALT: "alt", USE: "use"}
# The top bit is no button. It says that the screen had part of the arena, such as an opening door,
# on the predicted clock, and so ahead of `view_time`.
SHOWN_AHEAD = 0x80


class UserCommand(NamedTuple):
    """One tick of a player's controls, rounded as on the wire so that both ends play it alike."""

    number: int = 0
    move_x: int = 0  # -FULL_TILT to FULL_TILT
    move_y: int = 0
    aim: int = 0  # in AIM_STEPS
    buttons: int = 0  # those that are held: ATTACK, DASH, ALT and USE
    impulse: int = 0  # a one-off request, such as a weapon's number; 0 is none
    # The server time that the player's screen showed, in ticks, for lag compensation. Only a
    # command with a button held has one, since no other can fire.
    view_time: float | None = None

    @classmethod
    def of(
        cls, number: int, move: Vec, degrees: float, buttons: int = 0, impulse: int = 0
    ) -> "UserCommand":
        x, y = move.x, move.y
        scale = FULL_TILT if -1 <= x <= 1 and -1 <= y <= 1 else FULL_TILT / max(abs(x), abs(y))
        aim = round(degrees * AIM_STEPS / 360) % AIM_STEPS
        return cls(number, round(x * scale), round(y * scale), aim, buttons, impulse)

    def with_view_time(self, time: float) -> "UserCommand":
        rounded = round(time * VIEW_STEPS) / VIEW_STEPS
        return self._replace(view_time=rounded) if self.buttons else self

    @property
    def degrees(self) -> float:
        """The aim: 0 is to the right, and 90 is down."""
        return self.aim * 360 / AIM_STEPS
