"""Gamepads: numbered as they are plugged in, with their triggers and left stick read as keys."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from engine.common.geometry import ZERO, Vec

AXIS_MAX = 32767
PRESS, RELEASE = 0.5, 0.35  # of an axis that acts as a key; the gap keeps it from chattering
FULL_TILT = 0.92  # few sticks reach 1 all the way round

# In the order of SDL's numbers.
_BUTTONS = (
    *("A", "B", "X", "Y", "BACK", "GUIDE", "START", "LEFTSTICK_CLICK", "RIGHTSTICK_CLICK"),
    *("LEFTSHOULDER", "RIGHTSHOULDER", "DPAD_UP", "DPAD_DOWN", "DPAD_LEFT", "DPAD_RIGHT"),
)
_AXIS_KEYS = (
    ("STICK_LEFT", pygame.CONTROLLER_AXIS_LEFTX, -1),
    ("STICK_RIGHT", pygame.CONTROLLER_AXIS_LEFTX, 1),
    ("STICK_UP", pygame.CONTROLLER_AXIS_LEFTY, -1),
    ("STICK_DOWN", pygame.CONTROLLER_AXIS_LEFTY, 1),
    ("LEFTTRIGGER", pygame.CONTROLLER_AXIS_TRIGGERLEFT, 1),
    ("RIGHTTRIGGER", pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1),
)


class PadKey(NamedTuple):
    pad: int
    key: str
    down: bool


class Plugged(NamedTuple):
    pad: int
    plugged: bool


@dataclass
class Pad:
    device: controller.Controller
    instance: int  # SDL's id, which is new each time that it is plugged in
    model: str
    axes: dict[int, float] = field(default_factory=dict)
    down: set[str] = field(default_factory=set)  # the axes that are pressed, as keys

    def move(self, dead_zone: float) -> Vec:
        return self._stick(pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY, dead_zone)

    def aim(self, dead_zone: float) -> Vec:
        return self._stick(pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY, dead_zone)

    def rumble(self, strength: float, seconds: float) -> None:
        with suppress(pygame.error):  # it has gone, and the event that says so is on its way
            self.device.rumble(strength, strength, max(1, round(seconds * 1000)))

    def _stick(self, x: int, y: int, dead_zone: float) -> Vec:
        """The dead zone is round, and what is outside it is stretched to start from nothing."""
        tilt = Vec(self.axes.get(x, 0.0), self.axes.get(y, 0.0))
        if tilt.length <= dead_zone:
            return ZERO
        return tilt.normalized() * min(1.0, (tilt.length - dead_zone) / (FULL_TILT - dead_zone))


class Pads:
    def __init__(self) -> None:
        controller.init()
        self.plugged: dict[int, Pad] = {}
        self._lost: dict[int, str] = {}  # the model that each free number last belonged to
        self._scan()

    def handle(self, event: pygame.Event) -> Iterator[PadKey | Plugged]:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            yield from (Plugged(number, True) for number in self._scan())
        for number, pad in list(self.plugged.items()):
            if pad.instance == event.dict.get("instance_id"):
                yield from self._handle(number, pad, event)

    def _handle(self, number: int, pad: Pad, event: pygame.Event) -> Iterator[PadKey | Plugged]:
        match event.type:
            case pygame.CONTROLLERDEVICEREMOVED:
                self._lost[number] = self.plugged.pop(number).model
                yield Plugged(number, False)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if event.button < len(_BUTTONS):
                    down = event.type == pygame.CONTROLLERBUTTONDOWN
                    yield PadKey(number, f"PAD0_{_BUTTONS[event.button]}", down)
            case pygame.CONTROLLERAXISMOTION:
                pad.axes[event.axis] = event.value / AXIS_MAX
                for name, axis, sign in _AXIS_KEYS:
                    was = name in pad.down
                    if (sign * pad.axes.get(axis, 0.0) > (RELEASE if was else PRESS)) != was:
                        pad.down ^= {name}
                        yield PadKey(number, f"PAD0_{name}", not was)

    def _scan(self) -> list[int]:
        """Open whatever is new."""
        known, added = {pad.instance for pad in self.plugged.values()}, []
        for index in filter(controller.is_controller, range(controller.get_count())):
            with suppress(pygame.error):
                joystick = pygame.Joystick(index)
                if (instance := joystick.get_instance_id()) not in known:
                    pad = Pad(controller.Controller(index), instance, joystick.get_guid())
                    added.append(self._number_for(pad.model))
                    self.plugged[added[-1]] = pad
        return added

    def _number_for(self, model: str) -> int:
        """A pad that comes back gets its number again, and so its seat."""
        same = [number for number, each in self._lost.items() if each == model]
        free = (number for number in count(1) if number not in self.plugged)
        number = same[-1] if same else next(free)
        self._lost.pop(number, None)
        return number
