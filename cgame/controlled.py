"""The entities that clients steer: players and spectators.

This client's own is predicted, so it is shown ahead of the server. Everybody else's is
interpolated between updates, so it is shown a little in the past. `ControlledEntity.pose` chooses.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from cgame.clock import Moment
from cgame.interpolation import Pose, PoseHistory
from cgame.prediction import Prediction
from cgame.settings import INTERPOLATE, RECONCILE
from cgame.solids import Solids
from cgame.view import ClientEntity, DrawMask, Part, View
from engine.api import Reason, Vec
from game.shared.messages import PlayerUpdate
from game.shared.movement import MoveResult
from game.shared.shapes import Shape


class ControlledEntity(ClientEntity):
    """By itself this is a spectator, who is not drawn. entities/player.py gives it a body."""

    mask = DrawMask.NONE
    is_spectator = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.slot: int = -1  # of its player; -1 until the first update
        self._players = view.part(PlayerEntities)
        self._poses = PoseHistory()

    def update(self, message: PlayerUpdate, new: bool, tick: int) -> None:
        players = self._players
        self.latest = message
        self.slot = message.slot
        self.origin = message.origin
        self.predicting_slot = message.slot
        self._poses.add(Pose(tick, message.origin, message.aim, message.warped))
        # Each life is a new entity. If the old one's removal was lost, a player has two here for a
        # while, and the one with the later update counts.
        other = players.by_slot.get(self.slot)
        if other is not self and (not other or other._poses.newest.tick <= tick):
            players.by_slot[self.slot] = self
            new = True
        if message.command is not None and self.view.host.live and self is players.own:
            players.prediction.takes_servers_place = bool(self.view.cvars[RECONCILE].integer)
            players.prediction.reconcile(message, new, tick)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        players = self._players
        if self is players.own:
            players.prediction.stop()
        if players.by_slot.get(self.slot) is self:
            del players.by_slot[self.slot]
        self.delete()

    @property
    def is_predicted(self) -> bool:
        players = self._players
        return self.view.predicting and self is players.own and players.prediction.state is not None

    def pose(self, moment: Moment) -> tuple[Vec, float]:
        """Where it is shown, and which way it faces, in degrees."""
        if self.is_predicted:
            return self._players.prediction.origin(moment.fraction), self._players.own_aim
        if self.view.cvars[INTERPOLATE].integer:
            return self._poses.at(moment.time)
        return self._poses.newest.origin, self._poses.newest.angle

    def position(self, moment: Moment) -> Vec:
        return self.pose(moment)[0]

    # A spectator has nothing to show for these.

    def show_predicted(self, moved: MoveResult) -> None:
        """Show what this client's newest command has just been predicted to do."""

    def recoil(self) -> None:
        """Show that it has fired."""

    def flinch(self) -> None:
        """Show that it has been hurt."""


class PlayerEntities(Part):
    """Which entity each player controls now, and the prediction of this client's own."""

    def __init__(self, view: View, prediction: type[Prediction]) -> None:
        super().__init__(view)
        self.by_slot: dict[int, ControlledEntity] = {}  # only those that this client is sent
        self.prediction = prediction(view.move_world, self._obstacles_near, self._log_miss)
        self.own_aim = 0.0  # degrees, in the newest command, before it is rounded for the wire

    @property
    def own(self) -> ControlledEntity | None:
        """The entity that this client steers; None between lives."""
        slot = self.view.host.slot
        return None if slot is None else self.by_slot.get(slot)

    @property
    def viewed(self) -> ControlledEntity | None:
        """The entity that the camera follows; None between lives."""
        slot = self.view.viewed_slot
        return None if slot is None else self.by_slot.get(slot)

    def eye_at(self, moment: Moment) -> Vec:
        """Where the viewed player is or, between lives, last was."""
        viewed = self.viewed
        return viewed.position(moment) if viewed else self.view.eye

    def save_for_rewind(self) -> Sequence[float]:
        """Between lives the camera stays where it was. In a blackout only prediction moves one."""
        rig = self.view.camera_rig
        state = self.prediction.state
        return *rig.eye, *rig.lead, *((*state.origin, *state.velocity) if state else ())

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        rig = self.view.camera_rig
        state = self.prediction.state
        rig.eye, rig.lead, *moving = map(Vec, saved[::2], saved[1::2])
        if state and moving:
            self.prediction.state = state._replace(origin=moving[0], velocity=moving[1])

    def _obstacles_near(self, origin: Vec, reach: float, tick: float) -> list[Shape]:
        own = self.own
        near = [
            each.obstacle
            for each in self.view.replicated.values()
            if math.dist(each.origin, origin) <= reach and each is not own
        ]
        return [*filter(None, near), *self.view.part(Solids).boxes_near(origin, reach, tick)]

    def _log_miss(self, miss: Vec) -> None:
        if self.view.cvars.read("developer") == "1":
            self.view.host.print(f"prediction missed by {miss.length:.2f}")
