"""A flag: at its base, on a carrier's back, or lying where a blast can throw it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.api import Vec, ticks
from game.avatar import Avatar
from game.rigid import Body
from game.shared.configstrings import FlagStatus
from game.shared.messages import FLAG, FlagUpdate
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.teams import Team
from game.targets import Attack, Target

if TYPE_CHECKING:
    from game.match import Match

RETURN_TIME = ticks(30)
CARRIED_INTERVAL = 10  # ticks between updates: whoever sees the carrier draws it there anyway


class Flag(Target):
    type = FLAG

    def __init__(self, match: Match, team: Team, home: Vec) -> None:
        super().__init__(match, match.ground.standing_room(home))
        self.team, self.home = team, self.origin
        self.carrier: Avatar | None = None
        self.returns = 0  # the tick at which a dropped flag goes home
        self._body: Body | None = None

    @property
    def status(self) -> FlagStatus:
        if self.carrier:
            return FlagStatus.TAKEN
        return FlagStatus.DROPPED if self._body else FlagStatus.AT_BASE

    def send(self, viewer: int | None) -> FlagUpdate:
        carrier = self.carrier.player.slot if self.carrier else None
        return FlagUpdate(self.team is Team.BLUE, self.origin, carrier)

    def think(self) -> None:
        if self.carrier and self.match.tick % CARRIED_INTERVAL == 0:
            self._put(self.carrier.origin)
        elif self._body and self._body.moved():
            self._put(self._body.pose[0])

    def hurt(self, attack: Attack, direction: Vec) -> None:
        if self._body:
            self._body.throw(attack, direction)

    def take(self, carrier: Avatar) -> None:
        self._let_go()
        self.carrier = carrier
        self._put(carrier.origin)

    def drop(self) -> None:
        """It is as wide as a player, so it can only go where a player can fetch it."""
        assert self.carrier
        origin = self.match.ground.standing_room(self.carrier.origin)
        self._body = Body(self.match, origin, PLAYER_RADIUS, mass=2, square=False)
        self._body.push(self.carrier.state.velocity / 3)
        self.carrier, self.returns = None, self.match.tick + RETURN_TIME
        self._put(origin)

    def reset(self) -> None:
        self._let_go()
        self._put(self.home)

    def _let_go(self) -> None:
        if self._body:
            self._body.remove()
        self.carrier, self._body, self.returns = None, None, 0

    def _put(self, origin: Vec) -> None:
        self.origin = origin
        self.changed()
