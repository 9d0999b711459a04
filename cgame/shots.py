"""Predicting one's own shots, so that they leave the gun in the step that fires them.

A predicted rocket is an ordinary client entity. It is given the update that the server is expected
to send, and flies on the predicted clock. The server's real update carries the number of the
command that fired it, by which `claim` finds the predicted rocket. That same object then becomes
the replicated entity, so there is no jump and no second rocket. Impacts are never predicted: only
the server's removal explodes it.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.projectile import Projectile
from cgame.settings import EXTRAPOLATE, PREDICT_SHOTS
from cgame.solids import Solids
from cgame.view import ClientEntity, Part, Shot, View
from engine.api import ZERO, EntityType, Vec, ticks, unwrap
from game.shared.rocket import Impact

GRACE = ticks(0.75)  # commands that the server may run past a shot's, and still not have sent it
EASING = 0.85  # the share of a predicted shot's error that is still shown after a step
MIN_ERROR = 0.5  # units: a smaller one is not shown


class PredictableProjectile(Projectile):
    """One's own flies on the predicted clock, and is eased on to its true path when that comes.

    Anybody else's is a plain Projectile in every way.
    """

    waits_at_solids = True  # False for one that bounces off them
    _clock_offset: float | None = None  # from command numbers to the server's ticks
    _error = ZERO  # how far from its true path it is still being shown
    _stop_age = math.inf  # at which it meets a solid

    def use_predicted_clock(self) -> None:
        self._clock_offset = 0
        self.predicting_slot = self.view.host.slot

    @property
    def is_predicted_shot(self) -> bool:
        return self._clock_offset is not None

    def clock(self, moment: Moment) -> float:
        return moment.time if self._clock_offset is None else moment.predicted + self._clock_offset

    def update(self, message: Any, new: bool, tick: int) -> None:
        """If it is already flying, it keeps its age, and goes on from where it is shown."""
        if self._clock_offset is None or self.fired_tick is None:
            super().update(message, new, tick)
            return
        shown = self.position(self.view.now)
        self._clock_offset += message.fired_tick - self.fired_tick
        super().update(message, new, tick)
        self._error = ZERO
        self._error = shown - self.position(self.view.now)

    def position(self, moment: Moment) -> Vec:
        flies = self.view.cvars[EXTRAPOLATE].integer
        if not (self.is_predicted_shot and flies) or self.fired_tick is None:
            return super().position(moment)
        origin = self.flown(min(self.clock(moment), self.fired_tick + self._stop_age))
        eased = origin + self._error
        if self._error.length > MIN_ERROR and not self.view.collision.trace(origin, eased):
            return eased
        return origin

    def think(self) -> None:
        super().think()
        if self.is_predicted_shot and self.fired_tick is not None:
            self._error *= EASING
            if self.waits_at_solids:
                self._wait_at_solids(self.fired_tick)

    def _has_reached(self, impact: Impact) -> bool:
        """A predicted shot is ahead of the interpolated clock, so it is there already."""
        return self.is_predicted_shot or super()._has_reached(impact)

    def _wait_at_solids(self, fired_tick: int) -> None:
        """It is ahead of its removal, so it must not fly on through a pane or a door."""
        age = min(self.age(self.view.now), self._stop_age)
        start, end = self.flown(fired_tick + age), self.flown(fired_tick + age + 1)
        fraction = self.view.part(Solids).entry(start, end)
        self._stop_age = math.inf if fraction is None else age + fraction

    def save_for_rewind(self) -> Sequence[float]:
        return () if self._clock_offset is None else (self._clock_offset,)

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        (self._clock_offset,) = saved


class PredictedShots(Part):
    """Starts predicted shots, and keeps each until the server's entity claims it."""

    def __init__(
        self,
        view: View,
        entity_classes: Mapping[EntityType[Any, Any], Callable[[View], ClientEntity]],
        predictors: Mapping[str, Callable[[View, Shot], None]],
    ) -> None:
        super().__init__(view)
        self._entity_classes = entity_classes
        self._predictors = predictors
        self._prediction = view.part(PlayerEntities).prediction
        self._unclaimed: dict[tuple[EntityType[Any, Any], int], PredictableProjectile] = {}

    def predicts(self, slot: int, weapon: int) -> bool:
        """Whether this client shows this player's shots of this weapon ahead of the server."""
        view = self.view
        wanted = view.predicting and view.cvars[PREDICT_SHOTS].integer
        known = view.weapons.get(weapon)
        return bool(wanted and slot == view.host.slot and known and known.name in self._predictors)

    def fire(self, shot: Shot) -> None:
        """Offer the shot to the parts, and then to the predictor that its weapon has, if any."""
        view = self.view
        if view.cvars[PREDICT_SHOTS].integer:
            replaced = any(each.replaces_shot(shot) for each in view.parts())
            if not (replaced or shot.alt) and (predict := self._predictors.get(shot.weapon.name)):
                predict(view, shot)

    def launch(self, type: EntityType[Any, Any], shot: Shot, expected: object) -> None:
        """For a predictor to call: start a projectile from the update that the server will send."""
        projectile = self._entity_classes[type](self.view)
        assert isinstance(projectile, PredictableProjectile)
        projectile.use_predicted_clock()
        projectile.update(expected, True, shot.number)
        self._unclaimed[type, shot.number] = projectile

    def claim(self, type: EntityType[Any, Any], message: Any) -> ClientEntity | None:
        """Hand over the predicted shot, if any, that a new entity's first message is about."""
        if not any(waiting is type for waiting, _ in self._unclaimed):
            return None  # in another type's message, a field called `command` may be anything
        if (low_byte := getattr(message, "command", None)) is None:
            return None
        number = unwrap(low_byte, self._prediction.newest - 127, bits=8)  # one of the last 256
        return self._unclaimed.pop((type, number), None)

    def drop_unclaimed(self) -> None:
        """Delete shots that the server never fired, or that are too old for one byte to name."""
        prediction = self._prediction
        for (type, number), projectile in list(self._unclaimed.items()):
            answered = prediction.confirmed if prediction.state else prediction.newest
            if answered > number + GRACE or prediction.newest > number + 255:
                del self._unclaimed[type, number]
                projectile.delete()
