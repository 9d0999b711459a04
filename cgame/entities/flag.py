"""Flags on a client: standing at base, on a carrier's back, or lying where they fell."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cgame.effects.fixtures import Fixtures
from cgame.entity import ClientEntity
from cgame.lens import in_shot
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from cgame.track import Pose, Track
from engine.api import Scene, Sprite, Vec, heading
from game.shared.messages import FLAG, FlagUpdate
from game.shared.teams import TEAM_COLOURS, Team

if TYPE_CHECKING:
    from cgame.view import View

REACH = 80  # units
FOOT = Vec(-14, 18.5)  # of the pole, from the middle of the sprite
ON_BACK = 12  # units behind the carrier's centre
STANDING_SCALE = 1.25
SWAY, SWAY_RATE = 5, 0.07  # degrees, and radians a tick
FALLEN = 56  # degrees


class Flag(ClientEntity):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.team = Team.RED
        self.carrier: int | None = None
        self._track, self.home, self._jumped = Track(), True, False

    def update(self, message: FlagUpdate, new: bool, tick: int) -> None:
        self.team = Team.BLUE if message.blue else Team.RED
        base = self.view.part(Fixtures).bases.get(self.team, message.origin)
        home = message.carrier is None and math.dist(message.origin, base) < 1
        self._jumped ^= home != self.home
        self.origin, self.carrier, self.home = message.origin, message.carrier, home
        self._track.add(Pose(tick, message.origin, 0, self._jumped))

    def position(self, moment: Moment) -> Vec:
        if self.carrier is not None and (carrier := self.view.pilots.get(self.carrier)):
            origin, facing = carrier.pose(moment)
            return origin - heading(facing, ON_BACK)
        return self.origin if self.home else self._track.at(moment.time)[0]

    def draw(self, scene: Scene, moment: Moment) -> None:
        """Even behind a wall: everybody is told where the flags are."""
        if not in_shot(scene, foot := self.position(moment), REACH):
            return
        image, wave = self.view.media.image, math.sin(moment.time * SWAY_RATE)
        scale = STANDING_SCALE if self.home else 1
        angle = SWAY * wave if self.home or self.carrier is not None else FALLEN
        middle = foot
        if angle != FALLEN:
            middle = foot - FOOT.rotated_degrees(angle) * scale
        scene.sprites.append(Sprite(image(f"flag_{self.team}"), middle, angle, scale))
        colour = TEAM_COLOURS[self.team]
        scene.glows.append(Sprite(image("glow"), foot, 0, 1.7, 0.35 + 0.1 * wave, colour))


def flags(view: View) -> list[Flag]:
    return [each for each in view.replicated.values() if type(each) is Flag]


def register(registry: CgameRegistry) -> None:
    registry.entity_type(FLAG, Flag)
