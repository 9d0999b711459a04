"""From a seat's controls to a user command: the aim, its assist, and the choice of weapon."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.entities.player import Player
from cgame.registry import CgameRegistry
from cgame.settings import AIM_ASSIST
from engine.api import Call, Controls, UserCommand, UserError, Vec, command, turn
from game.shared import stats
from game.shared.weapons import WEAPON_NUMBERS

if TYPE_CHECKING:
    from cgame.view import View

ASSIST_CONE = 24  # degrees each way: just over half the step between two keys' directions
ASSIST_RANGE = 560  # units
TARGET_CONE = 15  # degrees each way


class Aiming:
    def __init__(self, view: View) -> None:
        self._view = view
        self.degrees = 0.0
        self.pointer: Vec | None = None  # from the middle of the view
        self.assisted: Player | None = None
        self._held = 0.0  # the aim before any assist
        self._impulse = 0

    def make_command(self, number: int, controls: Controls) -> UserCommand:
        view = self._view
        self.pointer, self.assisted = controls.pointer, None
        if controls.pointer is not None:
            self._held = (view.camera_rig.lead + controls.pointer).angle_degrees
        elif controls.aim is not None:
            self._held = controls.aim
        self.degrees = self._held
        if controls.coarse and view.cvars[AIM_ASSIST].integer:
            self.assisted = self.target(ASSIST_CONE, enemies_only=True)
        if self.assisted:
            self.degrees = (self.assisted.position(view.now) - view.camera_rig.eye).angle_degrees
        impulse, self._impulse = self._impulse, 0
        return UserCommand.of(number, controls.move, self.degrees, controls.buttons, impulse)

    def target(self, cone: float, enemies_only: bool = False) -> Player | None:
        """The player in the clear who is nearest to the line of aim."""
        view, found = self._view, None
        eye = view.camera_rig.eye
        for each in view.replicated.values():
            if not isinstance(each, Player) or each is view.subject:
                continue
            origin = each.position(view.now)
            off = abs(turn(self._held, (origin - eye).angle_degrees))
            if off >= cone or (origin - eye).length > ASSIST_RANGE:
                continue
            if not (enemies_only and view.is_ally(each.slot)) and not view.collision.trace(
                eye, origin
            ):
                found, cone = each, off
        return found

    def choose_weapon(self, number: int) -> None:
        self._impulse = number

    def cycle_weapon(self, step: int) -> None:
        host, state = self._view.host, self._view.prediction.state
        held = self._impulse or (state.weapon if state else 0)
        usable = [each for each in WEAPON_NUMBERS if host.stat(stats.WEAPONS) >> each & 1]
        others = sorted(usable, key=lambda each: (each - held) * step % 8 or 8)
        self._impulse = others[0] if others else 0


@command("weapon rocket|nail|grenade|rail", "Take up a weapon, by name or number.")
def weapon(view: View, call: Call) -> None:
    weapons = view.registry.weapons.values()
    chosen = [each for each in weapons if call.args[1].lower() in (each.name, str(each.number))]
    if not chosen:
        raise UserError(f"the weapons are {', '.join(each.name for each in weapons)}")
    view.aiming.choose_weapon(chosen[0].number)


@command("weapnext", "Take up the next weapon that has ammo.")
def weapnext(view: View, call: Call) -> None:
    view.aiming.cycle_weapon(1)


@command("weapprev", "Take up the weapon before.")
def weapprev(view: View, call: Call) -> None:
    view.aiming.cycle_weapon(-1)


@command("tell_target TEXT...", "Talk to the player under your crosshair.")
def tell_target(view: View, call: Call) -> None:
    if not (target := view.aiming.target(TARGET_CONE)):
        raise UserError("nobody is under your crosshair")
    view.host.send_command("tell", str(target.slot), call.rest(1))


def register(registry: CgameRegistry) -> None:
    registry.command(weapon, weapnext, weapprev, tell_target)
