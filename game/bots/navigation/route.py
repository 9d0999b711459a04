"""One bot's use of the navigator."""

from engine.api import Vec
from game.bots.navigation.navigator import Navigator, Waypoint


class Route:
    """On a large map a new goal takes a while to work out, and a moving one is always new.

    So it waits for one goal at a time, and meanwhile goes on towards the one before.
    """

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._known: Vec | None = None
        self._awaited: Vec | None = None

    def waypoint(self, start: Vec, goal: Vec) -> Waypoint | None:
        goal, self._awaited = self._awaited or goal, None
        if waypoint := self._navigator.waypoint(start, goal):
            self._known = goal
            return waypoint
        if not self._navigator.may_reach(start, goal):
            return None
        self._awaited = goal
        return self._navigator.waypoint(start, self._known) if self._known else None
