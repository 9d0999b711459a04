"""What several upgrades make. None of it hurts a player."""

from engine.api import ZERO, Vec, snap, ticks
from game.mod import (
    ROCKETS,
    Attack,
    Avatar,
    GameEntity,
    Match,
    Missile,
    Nail,
    Player,
    Rocket,
    Target,
    monsters_near,
)
from game.shared.modes.drones import (
    PATCH,
    SHOCKWAVE,
    SMALL_ROCKET,
    SMALL_SPLASH,
    BoltUpdate,
    PatchUpdate,
    Shockwave,
)

MOST_HEALTH = 150  # no upgrade heals beyond this
SMALL_ROCKETS = ROCKETS._replace(damage=40, speed=700, splash=0)
PATCH_INTERVAL = ticks(0.25)  # between a patch's hits


class SmallRocket(Rocket):
    type = SMALL_ROCKET

    def __init__(self, shooter: Avatar, aim: Vec, origin: Vec | None = None) -> None:
        super().__init__(shooter, SMALL_ROCKETS, aim=aim, origin=origin)

    def send(self, viewer: int | None) -> BoltUpdate:
        return BoltUpdate(self.flight.origin, self.flight.velocity, self.start_tick)

    def strike(self, point: Vec, target: Target | None) -> None:
        hurt_around(self.match, point, SMALL_SPLASH, self.attack, spare=target)
        super().strike(point, target)


class Patch(GameEntity):
    """Broken glass or fire, which hurts the drones that are on it."""

    type = PATCH

    def __init__(self, match: Match, attack: Attack, update: PatchUpdate) -> None:
        super().__init__(match, snap(update.origin))
        self._attack = attack
        self._update = update

    def send(self, viewer: int | None) -> PatchUpdate:
        return self._update

    def think(self) -> None:
        if self.match.tick >= self._update.ends:
            self.destroy()
        elif (self.match.tick + self.id) % PATCH_INTERVAL == 0:
            for monster in monsters_near(self.match, self.origin, self._update.radius):
                monster.hurt(self._attack, ZERO)

    def disown(self, player: Player) -> None:
        if player is self._attack.attacker:
            self.destroy()


def is_rocket(shot: Missile) -> bool:
    return isinstance(shot, Rocket) and not isinstance(shot, Nail)


def hurt_around(
    match: Match, origin: Vec, radius: float, attack: Attack, spare: Target | None = None
) -> None:
    for monster in monsters_near(match, origin, radius):
        if monster is not spare:
            monster.hurt(attack._replace(splash=True), (monster.origin - origin).normalized())


def shockwave(match: Match, origin: Vec, radius: int, attack: Attack, fire: bool = False) -> None:
    match.host.entities.emit(SHOCKWAVE, Shockwave(radius, fire), origin)
    hurt_around(match, origin, radius, attack)


def beyond(target: Target, way: Vec) -> Vec | None:
    """Where a shot that leaves a target this way starts, to be clear of it. None in a wall."""
    place = target.origin + way * (target.radius + 5)
    return None if target.match.collision.trace(target.origin, place) else place


def throw_nail(shooter: Avatar, origin: Vec, way: Vec, damage: float | None = None) -> Nail:
    nail = Nail(shooter, aim=way, origin=origin)
    nail.attack = nail.attack._replace(damage=damage or nail.attack.damage)
    nail.spawn()
    return nail


def heal(avatar: Avatar | None, health: int) -> None:
    if avatar:
        avatar.health += max(0, min(health, MOST_HEALTH - avatar.health))
