"""One's own shots: shown in the step that fires them, and later matched to the server's.

A predicted shot is an ordinary client entity, fed a made-up update and put on the predicted
clock. When the server's entity arrives, with the number of the command that fired it, that very
object becomes it: no jump and no double. Only the server's removal explodes it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from cgame.entities.projectile import Projectile
from cgame.entity import ClientEntity
from cgame.settings import PREDICT_SHOTS
from engine.api import EntityType, Vec, ticks, unwrap
from game.shared.weapons import Weapon

if TYPE_CHECKING:
    from cgame.view import View

GRACE = ticks(0.75)  # commands past a shot's, after which the server plainly never fired it


class Shot(NamedTuple):
    weapon: Weapon
    origin: Vec
    aim: Vec  # a unit vector
    number: int  # of the command

    @property
    def tick(self) -> int:
        """When it was at `origin`, on the predicted clock."""
        return self.number - 1


class Shots:
    def __init__(self, view: View) -> None:
        self._view = view
        self._unmatched: dict[tuple[EntityType[Any, Any], int], Projectile] = {}

    def predicts(self, slot: int, weapon: int) -> bool:
        """Whether a shot of this player's was shown before the server told of it."""
        view = self._view
        wanted = view.predicting and view.cvars[PREDICT_SHOTS].integer
        return bool(wanted and slot == view.host.slot and weapon in view.registry.shot_predictors)

    def fire(self, shot: Shot) -> None:
        view = self._view
        if view.host.slot is not None and self.predicts(view.host.slot, shot.weapon.number):
            view.registry.shot_predictors[shot.weapon.number](view, shot)

    def launch(self, type: EntityType[Any, Any], shot: Shot, update: object) -> None:
        """For a weapon's predictor: show a projectile, from the update that it expects."""
        projectile = self._view.registry.entity_classes[type](self._view)
        assert isinstance(projectile, Projectile)
        projectile.lead = 0
        projectile.update(update, True, shot.number)
        self._unmatched[type, shot.number] = projectile

    def match(self, type: EntityType[Any, Any], message: Any) -> ClientEntity | None:
        """The predicted shot that a first update, or a lone removal, is about."""
        low = getattr(message, "command", None)
        if low is None or not self._unmatched:
            return None
        number = unwrap(low, self._view.prediction.number - 127, bits=8)
        return self._unmatched.pop((type, number), None)

    def think(self) -> None:
        prediction = self._view.prediction
        for (type, number), projectile in list(self._unmatched.items()):
            answered = prediction.confirmed if prediction.state else prediction.number
            if answered > number + GRACE or prediction.number > number + 255:
                del self._unmatched[type, number]
                projectile.delete()
