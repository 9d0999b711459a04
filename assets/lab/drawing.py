"""Exercises 1 and 2: where a client draws a rocket, and another player."""

from assets.lab import results
from assets.lab.arguments import Launch
from assets.lab.results import Function
from assets.lab.switches import LAB_INTERPOLATE, is_yours
from cgame.entities.player import ClientPlayer
from cgame.entities.rocket import ClientRocket
from cgame.interpolation import Pose, PoseHistory
from cgame.view import View
from engine.api import Vec
from game.shared.flight import STAND_OFF


class LabRocket(ClientRocket):
    def __init__(self, rocket_at: Function, view: View) -> None:
        super().__init__(view)
        self._rocket_at = rocket_at

    def flown(self, tick: float) -> Vec:
        update = self.launched
        launch = Launch(update.origin, update.velocity, update.start_tick)
        return results.point(self._rocket_at, self._rocket_at(launch, tick, self._first_wall))

    def _first_wall(self, start: Vec, end: Vec) -> Vec | None:
        """It is just short of the wall, as the server's is, so the rocket's light is not hidden."""
        start, end = Vec(*start), Vec(*end)
        wall = self.view.collision.trace(start, end) if start != end else None
        return wall.origin - (end - start).normalized() * STAND_OFF if wall else None


class LabPoses(PoseHistory):
    def __init__(self, pose_at: Function, view: View) -> None:
        super().__init__()
        self._pose_at = pose_at
        self._view = view

    def at(self, time: float) -> tuple[Vec, float]:
        if not is_yours(self._view, LAB_INTERPOLATE):
            return super().at(time)
        return checked_pose(self._pose_at, list(self._poses), time)


def checked_pose(pose_at: Function, poses: list[Pose], time: float) -> tuple[Vec, float]:
    pose = pose_at(poses, time)
    if not (results.is_pair(pose) and results.is_point(pose[0]) and results.is_number(pose[1])):
        raise results.wrong(pose_at, pose, "a Vec and an angle, all finite")
    return results.point(pose_at, pose[0]), float(pose[1])


class LabPlayer(ClientPlayer):
    def __init__(self, pose_at: Function, view: View) -> None:
        super().__init__(view)
        self._poses = LabPoses(pose_at, view)
