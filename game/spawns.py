"""Where a player comes into the arena."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from engine.api import MapObject, UserError, Vec, heading, snap
from game.player import Player
from game.registry import GameRegistry
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.teams import SIDES, Team

if TYPE_CHECKING:
    from game.match import Match

ELBOW_ROOM = PLAYER_RADIUS + 2  # units


def team_of(placed: MapObject) -> Team:
    """A map object's `team`; FREE if it has none."""
    name = placed.properties.get("team", "").strip().lower() or Team.FREE
    if name not in (*SIDES, Team.FREE):
        raise UserError(f'has the team "{name}", which is neither red nor blue')
    return Team(name)


def choose_spawn(match: Match, player: Player) -> Vec | None:
    """One of the player's own spawns, from the half that is furthest from enemies.

    If all are crowded, the nearest free floor that can be walked to; None if there is none.
    """
    spawns = match.world.level.find("spawn")
    own = [each for each in spawns if team_of(each) is player.team and player.team in SIDES]
    neutral = [each for each in spawns if team_of(each) is Team.FREE and player.team in SIDES]
    points = [match.ground.standing_room(each.origin) for each in own or neutral or spawns]
    enemies = [each.origin for each in match.avatars() if not each.player.is_ally(player)]
    match.random.shuffle(points)
    points.sort(key=lambda point: -min((math.dist(point, each) for each in enemies), default=0))
    safer = points[: (len(points) + 1) // 2]
    match.random.shuffle(safer)
    for distance in range(0, 20 * ELBOW_ROOM, 2 * ELBOW_ROOM):
        for point in safer + points[len(safer) :]:
            for degrees in range(0, 360, 20) if distance else (0,):
                place = snap(point + heading(degrees, distance))
                if is_free(match, place, ELBOW_ROOM) and not (
                    distance and match.collision.trace(point, place, PLAYER_RADIUS)
                ):
                    return match.ground.standing_room(place)
    return None


def is_free(match: Match, point: Vec, radius: float) -> bool:
    """Whether nobody and nothing stands here."""
    shapes = (each.obstacle for each in match.targets.near(point))
    return not any(shape and shape.overlap(point, radius) for shape in shapes)


def register(registry: GameRegistry) -> None:
    registry.map_object("spawn", lambda match, placed: None, PLAYER_RADIUS, team_of)
    registry.map_object("destination", lambda match, placed: None, PLAYER_RADIUS)
