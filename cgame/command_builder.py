"""From a seat's controls to a user command: the aim, aim assist, and the choice of weapon."""

from collections.abc import Sequence

from cgame.controlled import ControlledEntity, PlayerEntities
from cgame.entities.bodies import ClientMonster
from cgame.entities.player import ClientPlayer
from cgame.registry import CgameRegistry
from cgame.settings import AIM_ASSIST
from cgame.solids import Solids
from cgame.view import ClientEntity, E, Part, View
from engine.api import Call, Controls, UserCommand, UserError, Vec, command, heading, turn
from game.shared import stats
from game.shared.movement import only_turning
from game.shared.weapons import WEAPON_NUMBERS

ASSIST_CONE = 24  # degrees each way: just over half the step between two keys' directions
INSTANT_CONE = 8  # the same for a weapon that hits at once, which could not miss with the assist
ASSIST_OPACITY = 0.5  # the assist does not give away a player whom a mod has made fainter
TARGET_CONE = 15  # degrees each way, for `tell_target`
TARGET_RANGE = 560  # units, for both
OPEN_FLOOR = 240  # units: at a spawn, a player is turned to face this much if there is a way to


class CommandBuilder(Part):
    """Builds each step's user command, and remembers the aim and the wanted weapon in between."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._players = view.part(PlayerEntities)
        self.pointer: Vec | None = None  # the mouse, in map units from the middle of the view
        self.assist_target: ClientEntity | None = None  # whom aim assist has turned the aim to
        self._raw_aim = 0.0  # degrees, before any assist
        self.impulse = 0  # the weapon that the next command asks for; 0 asks for no change
        self._life: ControlledEntity | None = None

    def think(self) -> None:
        if (own := self._players.own) is not self._life:
            self._life = own
            if own:
                self.view.host.turn_to(self._way_into_arena(own.origin))

    def _way_into_arena(self, origin: Vec) -> float:
        """An aim over open floor and towards the middle: the present one, if that will do."""
        view = self.view
        inwards = (view.world.level.size / 2 - origin).normalized()

        def merit(degrees: float) -> float:
            wall = view.collision.trace(origin, origin + heading(degrees, OPEN_FLOOR))
            return (wall.fraction if wall else 1) * (1.2 + heading(degrees).dot(inwards))

        return self._raw_aim if merit(self._raw_aim) > 1 else max((0, 90, 180, 270), key=merit)

    def build(self, number: int, controls: Controls) -> UserCommand:
        aim = self._players.own_aim = self._aim(controls)
        impulse, self.impulse = self.impulse, 0
        command = UserCommand.of(number, controls.move, aim, controls.buttons, impulse)
        return only_turning(command) if self.view.match.frozen else command

    def _aim(self, controls: Controls) -> float:
        view = self.view
        self.pointer = controls.pointer
        self.assist_target = None
        if controls.pointer is not None:
            self._raw_aim = (view.camera_rig.to_middle + controls.pointer).angle_degrees
        elif controls.aim is not None:
            self._raw_aim = controls.aim
        if controls.coarse and view.cvars[AIM_ASSIST].integer:
            held = view.weapons.get(view.host.stat(stats.WEAPON))
            cone = INSTANT_CONE if held and not held.speed else ASSIST_CONE
            players = (each for each in view.find(ClientPlayer) if each.opacity > ASSIST_OPACITY)
            enemies = [each for each in players if not view.is_ally(each.slot)]
            self.assist_target = self._nearest_to_aim([*enemies, *view.find(ClientMonster)], cone)
        if self.assist_target:
            return (self.assist_target.position(view.now) - view.eye).angle_degrees
        return self._raw_aim

    def aimed_at(self, cone: float) -> ClientPlayer | None:
        """The player nearest to the line of aim, within `cone` degrees and with no wall between."""
        return self._nearest_to_aim(self.view.find(ClientPlayer), cone)

    def _nearest_to_aim(self, candidates: Sequence[E], cone: float) -> E | None:
        view = self.view
        eye = self.view.eye
        found = None
        sees = view.part(Solids).sees
        for each in candidates:
            if each is self._players.viewed:
                continue
            origin = each.position(view.now)
            off = abs(turn(self._raw_aim, (origin - eye).angle_degrees))
            in_reach = off < cone and (origin - eye).length <= TARGET_RANGE
            if in_reach and not view.collision.trace(eye, origin) and sees(eye, origin):
                found = each
                cone = off
        return found

    def save_for_rewind(self) -> Sequence[float]:
        return (self._raw_aim,)

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        (self._raw_aim,) = saved

    def cycle_weapon(self, step: int) -> None:
        """Choose the next weapon that has ammo or, if `step` is -1, the one before."""
        host = self.view.host
        state = self._players.prediction.state
        held = self.impulse or (state.weapon if state else 0)
        usable = [each for each in WEAPON_NUMBERS if host.stat(stats.WEAPONS) >> each & 1]
        # The held weapon counts as a whole turn away, so it is the last choice.
        wrap = WEAPON_NUMBERS.stop
        self.impulse = min(usable, key=lambda each: (each - held) * step % wrap or wrap, default=0)


@command("weapon rocket|nail|grenade|rail", "Take up a weapon, by name or number.")
def weapon(view: View, call: Call) -> None:
    weapons = view.weapons.values()
    chosen = [each for each in weapons if call.args[1].lower() in (each.name, str(each.number))]
    if not chosen:
        raise UserError(f"the weapons are {', '.join(each.name for each in weapons)}")
    view.part(CommandBuilder).impulse = chosen[0].number


@command("weapnext", "Take up the next weapon that has ammo.")
def weapnext(view: View, call: Call) -> None:
    view.part(CommandBuilder).cycle_weapon(1)


@command("weapprev", "Take up the weapon before.")
def weapprev(view: View, call: Call) -> None:
    view.part(CommandBuilder).cycle_weapon(-1)


@command("tell_target TEXT...", "Talk to the player under your crosshair.")
def tell_target(view: View, call: Call) -> None:
    if not (target := view.part(CommandBuilder).aimed_at(TARGET_CONE)):
        raise UserError("nobody is under your crosshair")
    view.host.send_command("tell", str(target.slot), call.rest(1))


def register(registry: CgameRegistry) -> None:
    registry.command(weapon, weapnext, weapprev, tell_target)
