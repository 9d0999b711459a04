"""The railgun: one event, and no entity. It goes through players, monsters and panes only."""

from engine.api import Vec
from game.match import Avatar
from game.registry import GameRegistry
from game.shared.flight import Flight
from game.shared.messages import RAIL, Rail
from game.shared.shapes import Box
from game.shared.weapons import RAILGUN, SHOT_RADIUS

# The event goes to each client that can see any of a row of points along the trail.
TRAIL_SPACING = 48  # units
LONG_SHOT, LONG_SHOT_FACTOR = 320, 1.2  # from so many units away, it does so much more damage


def fire(shooter: Avatar) -> None:
    """It is one straight stretch, unless the mutator ricochet has given it bounces."""
    match = shooter.match
    bounce = None
    flight = Flight(shooter.origin, shooter.aim, match.world, match.tuned(RAILGUN).bounces)
    flown = 0.0  # units, in the stretches before this one
    while _fire_along(shooter, flight, bounce, flown) and flight.rebound:
        flown += (flight.end - flight.origin).length
        flight, bounce = flight.rebound, flight.end


def _fire_along(shooter: Avatar, flight: Flight, bounce: Vec | None, flown: float) -> bool:
    """Hurt all that is on one stretch, and emit its event. Returns whether it reached the wall."""
    start, end = flight.origin, flight.end
    aim = flight.velocity
    stopped = False
    attack = shooter.attack(RAILGUN)
    for point, target in shooter.trace(end, SHOT_RADIUS, bounce):
        seen = target.shape_in(shooter.sight)
        fragile = isinstance(seen, Box) and seen.fragile
        if target.alive:
            factor = LONG_SHOT_FACTOR if flown + (point - start).length >= LONG_SHOT else 1
            on_body = point + (target.origin - seen.origin) if seen else point  # where it is now
            target.hurt(attack._replace(damage=attack.damage * factor, point=on_body), aim)
        if not target.threat and not (fragile and not target.obstacle):
            end = point
            stopped = True
            break
    length = int((end - start).length)
    trail = [start + aim * along for along in range(0, length, TRAIL_SPACING)]
    rail = Rail(shooter.player.slot, end, bounced=bounce is not None)
    shooter.match.host.entities.emit(RAIL, rail, start, via=[*trail, end])
    return not stopped


def register(registry: GameRegistry) -> None:
    registry.event_type(RAIL)
    registry.weapon(RAILGUN, fire)
