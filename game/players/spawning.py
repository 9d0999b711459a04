"""Putting players into the arena, and taking them out."""

import math

from engine.api import Vec, heading, snap
from game.entities.player import RESPAWN_DELAY, ServerAvatar
from game.entities.spectator import Spectator
from game.match import Match, Player
from game.mode import Mode
from game.players.absences import Absences
from game.registry import GameRegistry
from game.shared.messages import CUE, PLAYER, SPECTATOR, CueKind
from game.shared.shapes import PLAYER_RADIUS
from game.shared.teams import SIDES, Team, team_of

SPAWN_RADIUS = PLAYER_RADIUS + 2  # units that must be free of players and props
IN_LINE_OF_FIRE = 0.5  # scales the distance to an enemy who could shoot at a spawn


def spawn_player(match: Match, player: Player) -> None:
    """Give a player a new avatar, or a spectator a camera. With no room, try again later."""
    remove_from_arena(match, player)
    absences = match.system(Absences)
    if not player.playing:
        player.spectator = Spectator(match, player, player.origin)
        player.spectator.spawn()
    elif not match.system(Mode).may_spawn(player):
        player.out = True
        player.respawn_tick = match.tick + 1
    elif match.tick < absences.respawn_tick(player):
        player.respawn_tick = absences.respawn_tick(player)
    elif origin := _if_free(match, absences.place_for(player)) or choose_spawn(match, player):
        player.origin = origin
        player.killer = ""
        avatar = player.avatar = ServerAvatar(match, player, origin)
        avatar.spawn()
        avatar.cue(CueKind.SPAWN)
        match.hooks.spawned(avatar)
        absences.resume(avatar)
    else:
        player.respawn_tick = match.tick + RESPAWN_DELAY


def _if_free(match: Match, point: Vec | None) -> Vec | None:
    return point if point and match.targets.is_free(point, PLAYER_RADIUS - 1) else None


def remove_from_arena(match: Match, player: Player) -> None:
    """Destroy a player's avatar or camera. This is no death: nothing is scored or announced."""
    if entity := player.avatar or player.spectator:
        entity.destroy()
    player.avatar = player.spectator = player.following = None
    player.respawn_tick = 0
    player.out = False


def leave_team(match: Match, player: Player) -> None:
    """Make a player a spectator with no camera. Their shots go with them."""
    remove_from_arena(match, player)
    for entity in list(match.entities):
        entity.disown(player)
    player.team = Team.SPECTATOR


def respawn_those_due(match: Match) -> None:
    """Respawn the dead when their time comes. One whom the mode keeps out watches the living."""
    for player in match.players:
        if not player.respawn_tick:
            continue
        player.out = not match.system(Mode).may_spawn(player)
        if match.tick < player.respawn_tick:
            continue
        if not player.out:
            spawn_player(match, player)
        elif not (player.following and player.following.avatar):
            _watch_nearest(match, player)


def _watch_nearest(match: Match, player: Player) -> None:
    here = (player.following or player).origin
    if avatars := match.avatars():
        player.following = min(avatars, key=lambda each: math.dist(each.origin, here)).player


def choose_spawn(match: Match, player: Player) -> Vec | None:
    """Pick one of the player's spawn points at random, from the third that is safest from enemies.

    If all are occupied, search in widening rings round them for free floor with no wall between.
    Returns None if there is none.
    """
    spawns = match.world.level.find("spawn")
    own = [each for each in spawns if player.team in SIDES and team_of(each) is player.team]
    neutral = [each for each in spawns if player.team in SIDES and team_of(each) is Team.FREE]
    points = [match.move_world.standing_room(each.origin) for each in own or neutral or spawns]
    points = points or [match.move_world.standing_room(match.world.level.size / 2)]  # under devmap
    enemies = [each.origin for each in match.avatars() if not each.player.is_ally(player)]
    match.random.shuffle(points)
    points.sort(key=lambda point: -_safety(match, point, enemies))
    safer = points[: (len(points) + 2) // 3]
    match.random.shuffle(safer)
    for distance in range(0, 20 * SPAWN_RADIUS, 2 * SPAWN_RADIUS):
        for point in safer + points[len(safer) :]:
            for degrees in range(0, 360, 20) if distance else (0,):
                place = snap(point + heading(degrees, distance))
                if match.targets.is_free(place, SPAWN_RADIUS) and not (
                    distance and match.collision.trace(point, place, PLAYER_RADIUS)
                ):
                    return match.move_world.standing_room(place)
    return None


def _safety(match: Match, point: Vec, enemies: list[Vec]) -> float:
    """The distance to the nearest enemy. One with a line of fire counts as nearer."""
    gaps = sorted((math.dist(point, each), each) for each in enemies)
    nearest = gaps[0][0] if gaps else 0
    for gap, enemy in gaps:
        if gap * IN_LINE_OF_FIRE >= nearest:
            break
        if not match.collision.trace(point, enemy):
            return gap * IN_LINE_OF_FIRE
    return nearest


def register(registry: GameRegistry) -> None:
    for declared in (PLAYER, SPECTATOR):
        registry.entity_type(declared)
    registry.event_type(CUE)
    # These two mark places, and spawn nothing. They are registered so that maps are checked.
    registry.map_object("spawn", lambda match, placed: None, PLAYER_RADIUS, team_of)
    registry.map_object("destination", lambda match, placed: None, PLAYER_RADIUS)
