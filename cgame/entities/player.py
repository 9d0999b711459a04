"""Players on a client: one's own is predicted, and the others are interpolated."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from cgame.effects.cues import show_cue, show_shot
from cgame.effects.figure import Figure
from cgame.entity import ClientEntity, DrawMask, Layer
from cgame.lens import in_shot
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from cgame.schedule import Schedule
from cgame.settings import INTERPOLATE
from cgame.track import Pose, Track
from engine.api import TICK, ZERO, Reason, Scene, Vec
from game.shared.messages import CUE, LAUNCH, PLAYER, SPECTATOR, Cue, CueKind, Launch, PlayerUpdate
from game.shared.movement import Moved
from game.shared.obstacles import PLAYER_RADIUS, Obstacle

if TYPE_CHECKING:
    from cgame.view import View

REACH = 80  # units: of a figure, with its muzzle flash
LOOK_INTERVAL = 3  # steps between tests of the line of sight
FADE = 1 / 6  # of its opacity, each step
STANDING = 10  # ticks with no update, after which a player has stopped


class Pilot(ClientEntity):
    """Something that a client steers. By itself it is a spectator's camera, and is not drawn."""

    mask = DrawMask.NONE
    all_seeing = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.slot = -1
        self.figure = Figure(view)
        self._track = Track()

    def update(self, message: PlayerUpdate, new: bool, tick: int) -> None:
        view = self.view
        self.latest, self.slot, self.origin = message, message.slot, message.origin
        self._track.add(Pose(tick, message.origin, message.aim, message.warped))
        # Under loss two lives of one player can be here at once. The one heard of last is real.
        rival = view.pilots.get(self.slot)
        if rival is not self and (not rival or rival._track.newest.tick <= tick):
            view.pilots[self.slot], new = self, True
        if message.command is not None and view.host.live and self is view.own:
            view.prediction.reconcile(message, new)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        if self is self.view.own:
            self.view.prediction.stop()
        if self.view.pilots.get(self.slot) is self:
            del self.view.pilots[self.slot]
        self.delete()

    def predicted(self, moved: Moved) -> None:
        """One's own command has just been predicted to do this."""

    @property
    def is_predicted(self) -> bool:
        view = self.view
        return view.predicting and self is view.own and view.prediction.state is not None

    def pose(self, moment: Moment) -> tuple[Vec, float]:
        """Origin and facing."""
        view = self.view
        if self.is_predicted:
            return view.prediction.origin(moment.fraction), view.aiming.degrees
        if view.cvars[INTERPOLATE].integer:
            return self._track.at(moment.time)
        return self._track.newest.origin, self._track.newest.angle

    def position(self, moment: Moment) -> Vec:
        return self.pose(moment)[0]

    def facing(self, moment: Moment) -> float:
        return self.pose(moment)[1]


class Player(Pilot):
    mask = DrawMask.VIEW
    layer = Layer.PLAYER
    all_seeing = False

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.opacity = 0.0  # an enemy fades out behind a wall
        self.drawn_at: Vec | None = None  # in this frame, for its name tag
        self._seen, self._steps, self._gone = False, 0, 0

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, PLAYER_RADIUS)

    def update(self, message: PlayerUpdate, new: bool, tick: int) -> None:
        if self.slot >= 0 and not self.is_predicted:
            last = self._track.newest
            self.figure.walk((message.origin - last.origin) / max(1, tick - last.tick))
        super().update(message, new, tick)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        self._gone = 0 if self is self.view.own or self.slot < 0 else tick
        super().removed(reason, message, tick)

    def delete(self) -> None:
        """Others are shown a little in the past, so they stay until the clock catches up."""
        if self._gone > self.view.now.time:
            self.view.part(Schedule).at(self._gone, super().delete)
        else:
            super().delete()

    def predicted(self, moved: Moved) -> None:
        view, origin, (_, fired, pad) = self.view, moved.state.origin, moved
        tick = self._track.newest.tick + view.prediction.number - view.prediction.confirmed
        self.figure.walk(moved.state.velocity * TICK)
        if fired and view.shots.predicts(self.slot, fired.number):
            show_shot(view, self.slot, fired, origin, tick)
        if pad and pad.exit is not None:
            for end in (pad.origin, origin):
                show_cue(view, CueKind.TELEPORT, self.slot, end, tick)
        elif pad:
            show_cue(view, CueKind.BOOST, self.slot, origin, tick)

    def think(self) -> None:
        if self._steps % LOOK_INTERVAL == 0:
            self._seen = self._in_sight()
            if self.view.now.time > self._track.newest.tick + STANDING and not self.is_predicted:
                self.figure.walk(ZERO)
        self._steps += 1
        self.opacity = min(1, self.opacity + FADE) if self._seen else max(0, self.opacity - FADE)
        self.figure.think()

    def _in_sight(self) -> bool:
        """Its middle or either shoulder will do."""
        view = self.view
        if self.slot == view.viewed or view.is_ally(self.slot):
            return True
        eye, origin, sees = view.camera_rig.eye, self.position(view.now), view.collision.sees
        if sees(eye, origin):
            return True
        side = (origin - eye).perpendicular() * (PLAYER_RADIUS / (math.dist(origin, eye) or 1))
        return sees(eye, origin + side) or sees(eye, origin - side)

    def draw(self, scene: Scene, moment: Moment) -> None:
        opacity = 1 if scene.eye is None else self.opacity
        self.drawn_at = None
        if opacity and in_shot(scene, (pose := self.pose(moment))[0], REACH):
            self.drawn_at = pose[0]
            self.figure.draw(scene, moment, self.latest, pose, opacity)


def _on_launch(view: View, launch: Launch, origin: Vec, tick: int) -> None:
    weapon = view.registry.weapons.get(launch.weapon)
    if weapon and not view.shots.predicts(launch.slot, launch.weapon):
        view.part(Schedule).at(
            tick - 1, partial(show_shot, view, launch.slot, weapon, origin, tick)
        )


def _on_cue(view: View, cue: Cue, origin: Vec, tick: int) -> None:
    show = partial(show_cue, view, cue.kind, cue.slot, origin, tick)
    if cue.slot != view.host.slot or not view.predicting:
        view.part(Schedule).at(tick, show)
    elif cue.kind not in (CueKind.BOOST, CueKind.TELEPORT):  # those were predicted
        show()


def register(registry: CgameRegistry) -> None:
    registry.entity_type(PLAYER, Player)
    registry.entity_type(SPECTATOR, Pilot)
    registry.event_type(LAUNCH, _on_launch)
    registry.event_type(CUE, _on_cue)
