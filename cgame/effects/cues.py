"""What is seen and heard when a player fires, and for each cue.

A cue is the event that says that a player was hurt, died, spawned, dashed, and so on.
"""

from cgame.clock import Moment
from cgame.controlled import ControlledEntity, PlayerEntities
from cgame.effects import colours, rumbles
from cgame.effects.hold import HeldFigure
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.effects.ring import sparkle
from cgame.view import ClientEntity, Part, View
from engine.api import Scene, Sprite, Vec
from game.shared.messages import CueKind
from game.shared.movement import DASH_TIME
from game.shared.weapons import Weapon

PAIN_SPARKS = ParticleKind("spark", (255, 230, 190), life=20, reach=48, sizes=(9, 3))
KICK = 0.025  # units of camera shake, for each point of a weapon's damage
RUMBLE = 0.004  # of a pad's full strength, for each point of it
RUMBLE_TIME = 0.08  # seconds
PARRY_SHAKE = 6  # units

# Rings: their radii in units, and the colours of those that do not take the player's.
SPAWN_RADIUS = 50
BOOST_RING = 40, colours.BOOST
TELEPORT_RING = 60, colours.TELEPORT
PARRY_RING = 90, colours.GOLD

# A dash's after-images:
STREAK = ParticleKind("glow", (255, 255, 255), life=22, reach=3, sizes=(44, 12), alpha=0.5)
PUFF_GAP = 7  # units
MAX_STEP = 40  # units: a longer step is a teleport
RING_SCALE = 0.5


def show_shot(view: View, slot: int, weapon: Weapon, origin: Vec, tick: float) -> None:
    """A shot's sound, and its shooter's muzzle flash and recoil."""
    # Seats must agree on the key, but the shooter's can only estimate the tick. So it is rounded.
    view.play(f"fire_{weapon.name}", origin, key=(slot, tick // weapon.reload))
    if shooter := view.part(PlayerEntities).by_slot.get(slot):
        shooter.recoil()
    if slot == view.viewed_slot:
        view.camera_rig.shake(KICK * weapon.damage)
    if slot == view.host.slot:
        view.host.rumble(min(1, RUMBLE * weapon.damage), RUMBLE_TIME)


def show_cue(view: View, kind: int, slot: int, origin: Vec, tick: float) -> None:
    player = view.part(PlayerEntities).by_slot.get(slot)
    paint = view.player(slot).paint
    match kind:
        case CueKind.PAIN:
            view.play("pain", origin, key=(slot, tick))
            view.part(ParticleSystem).emit(PAIN_SPARKS, origin, 8)
            if player:
                player.flinch()
        case CueKind.DEATH:
            view.play("death", origin, key=slot)  # entities/corpse.py has the rest
        case CueKind.SPAWN:
            view.play("spawn", origin, key=slot)
            sparkle(view, origin, SPAWN_RADIUS, paint)
        case CueKind.BOOST:
            view.play("boost", origin, key=(slot, origin // 128))  # the next pad gets another key
            sparkle(view, origin, *BOOST_RING)
        case CueKind.TELEPORT:
            view.play("teleport", origin, key=slot)
            sparkle(view, origin, *TELEPORT_RING)
        case CueKind.DASH:
            view.play("dash", origin, key=slot)
            if player:
                DashTrail(view, player)
        case CueKind.PARRY:
            _show_parry(view, slot, player.pose(view.now) if player else (origin, 0), tick)


def _show_parry(view: View, slot: int, pose: tuple[Vec, float], tick: float) -> None:
    view.play("parry", pose[0], key=(slot, tick))
    sparkle(view, pose[0], *PARRY_RING)
    HeldFigure(view, slot, pose, colours.GOLD, "parry_guard").predicting_slot = slot
    if slot == view.viewed_slot:
        view.camera_rig.shake(PARRY_SHAKE)
        view.part(Parries).count += 1
    if slot == view.host.slot:
        rumbles.rumble(view, rumbles.PARRY)


class Parries(Part):
    """How many the viewed player has made, for the HUD to notice each."""

    count = 0


class DashTrail(ClientEntity):
    """It follows a player for the length of a dash. Its ring shows that rockets will be turned."""

    def __init__(self, view: View, player: ControlledEntity) -> None:
        super().__init__(view)
        self._player = player
        self._age = 0
        self.predicting_slot = player.slot
        self._streak = STREAK._replace(paint=view.player(player.slot).paint)

    def think(self) -> None:
        view = self.view
        self._age += 1
        if self._age > DASH_TIME or self._player not in view.entities:
            self.delete()
            return
        start = self._player.position(view.moment(0))
        step = self._player.position(view.now) - start
        if step.length < MAX_STEP:
            view.part(ParticleSystem).emit(self._streak, start, step.length / PUFF_GAP, along=step)

    def draw(self, scene: Scene, moment: Moment) -> None:
        origin = self._player.position(moment)
        if scene.eye is None or self.view.collision.sees(scene.eye, origin):
            scene.glows.append(Sprite(self.view.media.image("ring"), origin, 0, RING_SCALE))
