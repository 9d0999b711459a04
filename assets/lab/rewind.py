"""Exercise 5: where the server puts a player, to test another's instant shot against them."""

from assets.lab import results
from assets.lab.arguments import Place
from assets.lab.results import Function
from assets.lab.switches import LAB_REWIND, YOURS
from engine.api import TICK_RATE
from game.arena.lag_compensation import ShapeHistory, Sight
from game.match import Avatar, Target
from game.settings import LAG_COMPENSATION, MAX_REWIND
from game.shared.shapes import Shape


class LabHistory(ShapeHistory):
    """The shooter's `lab_rewind` chooses. Props and solids are always rewound by our code."""

    def __init__(self, rewind: Function, target: Target) -> None:
        super().__init__()
        self._rewind = rewind
        self._is_player = isinstance(target, Avatar)
        self._match = target.match

    def seen(self, sight: Sight) -> Shape | None:
        shape, match = super().seen(sight), self._match
        if not (shape and self._is_player and match.cvars[LAG_COMPENSATION].integer):
            return shape
        shooter = match.players[sight.slot]
        view_time = shooter.command.view_time
        if view_time is None or shooter.client.userinfo.get(LAB_REWIND.name) != YOURS:
            return shape
        places = [Place(tick, each.origin) for tick, each in self._shapes if each]
        limit = match.cvars[MAX_REWIND].value / 1000 * TICK_RATE
        origin = self._rewind(places, view_time, match.tick, limit)
        return shape._replace(origin=results.point(self._rewind, origin))
