"""Tells X-ray of each shot: whom it was aimed at, and where they were. No rule depends on it."""

from engine.api import ShotFired, ShotTarget, Vec, turn
from game.match import Avatar
from game.shared.shapes import PLAYER_RADIUS
from game.shared.weapons import Weapon

CONE = 30  # degrees each way: a player further than this from the aim was not the target


def tap_shot(shooter: Avatar, weapon: Weapon) -> None:
    """Call this before the weapon is fired, while its target is still alive and in place."""
    player = shooter.player
    command = player.command
    rewound_to = shooter.sight.time
    target = _target(shooter, command.view_time or shooter.match.tick)
    origin = shooter.origin
    shot = ShotFired(player.slot, player.name, weapon.name, command, rewound_to, origin, target)
    shooter.match.host.tap_shot(shot)


def _target(shooter: Avatar, claimed_time: float) -> ShotTarget | None:
    """Of the players that the shooter could see, the one nearest to the line of aim."""
    start = shooter.origin
    aim = shooter.player.command.degrees
    found = None
    cone = float(CONE)
    sight = shooter.sight
    for each in shooter.match.avatars():
        if not (rewound := each.shape_in(sight)):
            continue
        claimed = _origin_at(each, claimed_time)
        off = abs(turn(aim, (claimed - start).angle_degrees))
        if off < cone and each.stops(shooter.player) and each.match.collision.sees(start, claimed):
            places = claimed, rewound.origin, each.origin
            found = ShotTarget(each.id, each.player.slot, each.player.name, PLAYER_RADIUS, *places)
            cone = off
    return found


def _origin_at(avatar: Avatar, time: float) -> Vec:
    return (avatar.history.at(time) or avatar).origin
