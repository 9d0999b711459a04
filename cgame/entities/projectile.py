"""What all projectiles share on a client: which clock they are on, and how they end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cgame.entity import ClientEntity
from cgame.moment import Moment
from cgame.settings import EXTRAPOLATE
from engine.api import ZERO, Reason, Vec
from game.shared.rocket import Impact

if TYPE_CHECKING:
    from cgame.view import View

EASING = 0.85  # the share of a predicted shot's error that is still shown after a step


class Projectile(ClientEntity):
    """A subclass says how it flies (`launch`, `flown`) and what its end looks like (`burst`)."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.fired_tick: int | None = None  # None if only its removal ever came
        self.impact: Impact | None = None
        self.lead: float | None = None  # of one's own shot: server ticks, less command numbers
        self._easing = ZERO

    def launch(self, message: Any) -> None:
        raise NotImplementedError

    def flown(self, tick: float) -> Vec:
        raise NotImplementedError

    def burst(self, impact: Impact, late: float) -> None:
        """`late` is how many ticks ago that should have been."""

    def clock(self, moment: Moment) -> float:
        return moment.time if self.lead is None else moment.predicted + self.lead

    def age(self, moment: Moment) -> float:
        """Ticks since it was fired; below 0 while its clock has not reached that."""
        return -1 if self.fired_tick is None else self.clock(moment) - self.fired_tick

    def update(self, message: Any, new: bool, tick: int) -> None:
        shown = None
        if self.lead is not None and self.fired_tick is not None:
            shown = self.position(self.view.now)
            self.lead += message.fired_tick - self.fired_tick
        self.origin, self.fired_tick, self._easing = message.origin, message.fired_tick, ZERO
        self.launch(message)
        if shown is not None:
            self._easing = shown - self.position(self.view.now)

    def removed(self, reason: Reason, message: Impact | None, tick: int) -> None:
        if reason is Reason.DESTROYED:
            self.impact = message
        else:
            self.delete()  # leaving view is not being destroyed

    def position(self, moment: Moment) -> Vec:
        if self.fired_tick is None or not self.view.cvars[EXTRAPOLATE].integer:
            return self.origin
        origin = self.flown(self.clock(moment))
        eased = origin + self._easing if self._easing.length > 0.5 else None
        return eased if eased and not self.view.collision.trace(origin, eased) else origin

    def think(self) -> None:
        """News of its end comes early, and waits for the clock; but not for one's own shot."""
        self._easing *= EASING
        late = self.view.now.time - self.impact.tick if self.impact else 0
        if self.impact and (late >= 0 or self.lead is not None):
            self.delete()
            self.burst(self.impact, max(0, late))
