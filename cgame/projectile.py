"""The life of a projectile on a client, from its first update to its explosion.

The server does not send a projectile's position as it flies. It sends one update, which says where
and when it started, and one removal, which says where and when it struck. The four numbered steps
below fill in the rest. entities/rocket.py is an example, by way of shots.py.
"""

from typing import Any

from cgame.clock import Moment
from cgame.interpolation import Pose, PoseHistory
from cgame.settings import EXTRAPOLATE
from cgame.view import ClientEntity
from engine.api import Reason, Vec
from game.shared.rocket import Impact


class Projectile(ClientEntity):
    """An entity that the client flies. A subclass provides `launch`, `flown`, `burst` and `draw`.

    Its update must have an `origin` and a `fired_tick`. Its removal is an `Impact`.
    """

    fired_tick: int | None = None  # stays None if only its removal arrives
    impact: Impact | None = None
    _last_update: object = None
    _places: PoseHistory | None = None  # see `place`

    def update(self, message: Any, new: bool, tick: int) -> None:
        """1. The update arrives, and gives the projectile its path."""
        self.origin = message.origin
        self.fired_tick = message.fired_tick
        if message != self._last_update:
            self._last_update = message
            self.launch(message)

    def position(self, moment: Moment) -> Vec:
        """2. It flies. Its place follows from the clock alone, so a late update does no harm."""
        if self.fired_tick is not None and self.view.cvars[EXTRAPOLATE].integer:
            return self.flown(self.clock(moment))
        return self._places.at(moment.time)[0] if self._places else self.origin

    def removed(self, reason: Reason, message: Impact | None, tick: int) -> None:
        """3. The removal arrives. A projectile that has only left the view must not explode."""
        if reason is Reason.DESTROYED:
            self.impact = message
            if message and self._places:
                self.place(message.origin, message.tick)
        else:
            self.delete()

    def think(self) -> None:
        """4. It explodes, once the clock has got to the impact. The removal may come sooner."""
        if self.impact and self._has_reached(self.impact):
            self.delete()
            self.burst(self.impact, max(0, self.view.now.time - self.impact.tick))

    # What a subclass provides.

    def launch(self, message: Any) -> None:
        """Work out the path from an update. It is called again if a different one comes."""
        raise NotImplementedError

    def flown(self, tick: float) -> Vec:
        """Where on that path it is at this tick."""
        raise NotImplementedError

    def burst(self, impact: Impact, late: float) -> None:
        """Show the impact, which was due `late` ticks ago. `launch` may never have been called."""

    # Its clock is the interpolated one, on which everything that the server sends is shown.

    def clock(self, moment: Moment) -> float:
        """The tick of its flight that is shown at this moment."""
        return moment.time

    def _has_reached(self, impact: Impact) -> bool:
        return self.view.now.time >= impact.tick

    def age(self, moment: Moment) -> float:
        """Ticks since it was fired. It is negative until its clock has reached that tick."""
        return -1 if self.fired_tick is None else self.clock(moment) - self.fired_tick

    # Only `net_model full` calls this. It says where a projectile is, and no client flies one.

    def place(self, origin: Vec, tick: int | None) -> None:
        """Be drawn on the way here, to arrive at this tick. With no tick, jump here."""
        self.origin = origin
        if tick is None or self.fired_tick is None:
            self._places = None
            return
        if not self._places:  # the clock is behind, so it needs somewhere to come from
            start = min(max(self.fired_tick, int(self.view.now.time)), tick)
            self._places = PoseHistory()
            self._places.add(Pose(start, self.flown(start), 0))
        self._places.add(Pose(tick, origin, 0))
