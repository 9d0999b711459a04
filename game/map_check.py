"""Refusing a map that cannot be played, before the running match is touched."""

from engine.api import MapError, UserError, World
from game.modes.mode import Mode
from game.registry import GameRegistry
from game.shared.pads import read_pads


def check_map(world: World, mode: type[Mode], registry: GameRegistry) -> None:
    level = world.level
    file = level.path.name
    if not level.find("spawn"):
        raise MapError(f"{file}: there is no object of the class spawn")
    for placed in level.objects:
        if placeable := registry.placeables.get(placed.kind):
            if not (0 <= placed.origin.x <= level.size.x and 0 <= placed.origin.y <= level.size.y):
                raise MapError(f"{file}: {placed} is outside the map")
            if world.collision.blocked(placed.origin):
                raise MapError(f"{file}: {placed} is inside a wall")
            # One that only brushes a wall is moved clear, if that is a short way.
            room = world.collision.push_out(placed.origin, placeable.radius)
            if world.collision.trace(placed.origin, room) or (room - placed.origin).length > 32:
                raise MapError(f"{file}: {placed} has no room between the walls")
            try:
                if placeable.check:
                    placeable.check(placed)
            except UserError as error:
                raise MapError(f"{file}: {placed} {error}") from None
    read_pads(level)
    mode.check(level)
