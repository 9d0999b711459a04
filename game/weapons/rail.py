"""The railgun: one event, and no entity. It goes through players and panes, and nothing else."""

from game.match import Avatar
from game.registry import GameRegistry
from game.shared.flight import Flight
from game.shared.messages import RAIL, Rail
from game.shared.weapons import RAILGUN
from game.solids import SolidEntity
from game.weapons.rocket import SHOT_RADIUS

# The event goes to each client that can see any of a row of points along the trail.
TRAIL_SPACING = 48  # units
LONG_SHOT, LONG_SHOT_FACTOR = 320, 1.2  # from so many units away, it does so much more damage


def fire(shooter: Avatar) -> None:
    match, start, aim = shooter.match, shooter.origin, shooter.aim
    attack = shooter.attack(RAILGUN)
    end = Flight(start, aim, match.world).end
    for point, target in shooter.trace(end, SHOT_RADIUS):
        fragile = isinstance(target, SolidEntity) and (not target.box or target.box.fragile)
        if target.alive:
            factor = LONG_SHOT_FACTOR if (point - start).length >= LONG_SHOT else 1
            target.hurt(attack._replace(damage=attack.damage * factor), aim)
        if not isinstance(target, Avatar) and not (fragile and not target.obstacle):
            end = point
            break
    length = int((end - start).length)
    trail = [start + aim * along for along in range(0, length, TRAIL_SPACING)]
    match.host.entities.emit(RAIL, Rail(shooter.player.slot, end), start, via=[*trail, end])


def register(registry: GameRegistry) -> None:
    registry.event_type(RAIL)
    registry.weapon(RAILGUN, fire)
