"""A living player on a client: how they are drawn, and the events that are about them.

Where they are drawn is up to the base class, in cgame/controlled.py.
"""

import math
from collections.abc import Sequence
from functools import partial

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.controlled import ControlledEntity
from cgame.effects.cues import show_cue, show_shot
from cgame.effects.player_model import PlayerModel
from cgame.registry import CgameRegistry
from cgame.settings import INTERPOLATE
from cgame.shots import PredictedShots
from cgame.solids import Solids
from cgame.view import DrawMask, Layer, Part, View
from engine.api import TICK, ZERO, Reason, Scene, Vec, clamp
from game.shared.messages import CUE, LAUNCH, PLAYER, SPECTATOR, Cue, CueKind, Launch, PlayerUpdate
from game.shared.movement import MoveResult, Pull, pull_of
from game.shared.shapes import PLAYER_RADIUS, Obstacle
from game.shared.weapons import Weapon

CULL_RADIUS = 80  # units, with the muzzle flash
SIGHT_INTERVAL = 3  # steps between tests of the line of sight
FADE = 1 / 6  # opacity gained or lost in a step
STOPPED_AFTER = 10  # ticks with no update: the server sends none for a player who stands still
PREDICTED_CUES = CueKind.BOOST, CueKind.TELEPORT, CueKind.DASH  # those of `MoveResult.cues`


class ClientPlayer(ControlledEntity):
    """A living player that this client is sent. `view.find(ClientPlayer)` gives them all."""

    mask = DrawMask.VIEW
    layer = Layer.PLAYER
    is_spectator = False

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.opacity: float = 1.0  # from 0 to 1; a mod may set it
        self.visibility: float = 0.0  # from 0 to 1: an enemy fades out behind a wall
        self.drawn_at: Vec | None = None  # in this frame, for the name tag
        self._model = PlayerModel(view)
        self._seen = False
        self._steps = 0
        self._shown_from = 0.0  # a tick: it fades in from here, to be whole at its first update
        self._shown_until = 0  # a tick, once removed

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, PLAYER_RADIUS)

    @property
    def weapon(self) -> Weapon | None:
        """The one in hand."""
        return self.view.weapons.get(self.latest.weapon)

    @property
    def pull(self) -> Pull | None:
        """What is pulling them, as it is predicted for this client's own player."""
        state = self._players.prediction.state
        return state.pull if state and self.is_predicted else pull_of(self.latest)

    def update(self, message: PlayerUpdate, new: bool, tick: int) -> None:
        if self.slot < 0:
            self._shown_from = tick - 1 / FADE
        elif not self.is_predicted:
            last = self._poses.newest
            self._model.walk((message.origin - last.origin) / max(1, tick - last.tick))
        super().update(message, new, tick)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        self._shown_until = 0 if self is self._players.own or self.slot < 0 else tick
        self.view.part(LastVelocities).by_slot[self.slot] = self._model.step / TICK
        super().removed(reason, message, tick)

    def delete(self) -> None:
        """Others are shown in the past, so they stay until the clock reaches their removal."""
        if self._shown_until > self.view.now.time:
            self.view.schedule.at(self._shown_until, super().delete)
        else:
            super().delete()

    def show_predicted(self, moved: MoveResult) -> None:
        view, prediction, origin = self.view, self._players.prediction, moved.state.origin
        tick = prediction.tick_of(prediction.newest)
        self._model.walk(moved.state.velocity * TICK)
        if moved.fired and view.part(PredictedShots).predicts(self.slot, moved.fired.number):
            show_shot(view, self.slot, moved.fired, origin, tick)
        for solid in view.part(Solids).all if moved.smashed else ():
            if solid.box_at(tick - 1) in moved.smashed:
                solid.smashed(moved.state.velocity)
        for kind, place in moved.cues():
            show_cue(view, kind, self.slot, place, tick)

    def recoil(self) -> None:
        if not self.view.bare:
            self._model.fired_at = self.view.now.time

    def flinch(self) -> None:
        if self.view.flashes:
            self._model.hurt_at = self.view.now.time

    def think(self) -> None:
        if self._steps % SIGHT_INTERVAL == 0:
            self._seen = self._in_sight()
            stopped = self.view.now.time > self._poses.newest.tick + STOPPED_AFTER
            if stopped and not self.is_predicted:
                self._model.walk(ZERO)
        self._steps += 1
        self.visibility = clamp(self.visibility + (FADE if self._seen else -FADE), 0, 1)
        self._model.think()

    def save_for_rewind(self) -> Sequence[float]:
        return self._steps % SIGHT_INTERVAL, self._model.walked

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        self._steps = int(saved[0])
        self._model.walked = saved[1]

    def _in_sight(self) -> bool:
        """Allies always are. An enemy is if their middle or either shoulder can be seen."""
        view = self.view
        if self.slot == view.viewed_slot or view.is_ally(self.slot):
            return True
        if view.now.time < self._shown_from and view.cvars[INTERPOLATE].integer:
            return False  # a shot at it would be tested at a time before it was there
        eye, origin, sees = view.eye, self.position(view.now), view.part(Solids).sees
        if sees(eye, origin):
            return True
        side = (origin - eye).perpendicular() * (PLAYER_RADIUS / (math.dist(origin, eye) or 1))
        return sees(eye, origin + side) or sees(eye, origin - side)

    def draw(self, scene: Scene, moment: Moment) -> None:
        opacity = self.opacity * (1 if scene.eye is None else self.visibility)
        self.drawn_at = None
        if opacity and on_screen(scene, (pose := self.pose(moment))[0], CULL_RADIUS):
            clearness = self.view.camera_rig.clearness(pose[0])
            if clearness < 1 and not self.view.is_ally(self.slot):
                opacity *= clearness
            if opacity:
                self.drawn_at = pose[0]
                self._model.draw(scene, moment, self.latest, pose, opacity)


class LastVelocities(Part):
    """How each player was last seen to move, by slot. A corpse's velocity includes that."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.by_slot: dict[int, Vec] = {}  # units a second


def show_launch(view: View, launch: Launch, origin: Vec, tick: int) -> None:
    """Somebody has fired. Show the flash and play the sound, unless prediction already has."""
    weapon = view.weapons.get(launch.weapon)
    if weapon and not view.part(PredictedShots).predicts(launch.slot, launch.weapon):
        view.schedule.at(tick - 1, partial(show_shot, view, launch.slot, weapon, origin, tick))


def _on_cue(view: View, cue: Cue, origin: Vec, tick: int) -> None:
    """Show a cue when the clock reaches it, or at once if it is about the predicted player."""
    show = partial(show_cue, view, cue.kind, cue.slot, origin, tick)
    if cue.slot != view.host.slot or not view.predicting:
        view.schedule.at(tick, show)
    elif cue.kind not in PREDICTED_CUES:
        show()


def register(registry: CgameRegistry) -> None:
    registry.part(LastVelocities)
    registry.entity_type(PLAYER, ClientPlayer)
    registry.entity_type(SPECTATOR, ControlledEntity)
    registry.event_type(LAUNCH, show_launch)
    registry.event_type(CUE, _on_cue)
