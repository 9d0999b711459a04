"""Props, which pymunk moves: crates to push and hide behind, and barrels that explode."""

from engine.api import Vec, snap, ticks
from game.arena.physics import RigidBody
from game.combat import blast
from game.match import Attack, Hooks, Match, Player, Target
from game.registry import GameRegistry
from game.shared.messages import BARREL, CRATE, BodyUpdate
from game.shared.rocket import Impact
from game.shared.shapes import BARREL_RADIUS, CRATE_HALF, PLAYER_RADIUS, Obstacle

SHOVE_SPEED = 130  # units a second at which a player pushes a prop along
SHOVE_REACH = PLAYER_RADIUS + 1.5  # units from a player's centre
BARREL_HEALTH = 30
BARREL_DAMAGE, BARREL_SPLASH = 110, 150
BARREL_FUSE = ticks(0.15)  # so that barrels in a row explode one after another
BARREL_RESPAWN = ticks(30)


class Prop(Target):
    """A body that stops players and shots, and that players can push.

    It is sent only while it moves, so at rest it costs no bytes.
    """

    mass: float
    square = False

    def __init__(self, match: Match, origin: Vec, angle: float = 0) -> None:
        super().__init__(match, snap(match.collision.push_out(origin, self.radius)))
        self._home, self._home_angle = self.origin, angle
        self.body = RigidBody(match.physics, self.origin, self.radius, self.mass, self.square)
        self.body.place(self._home, self._home_angle)

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, self.radius, self.body.pose[1] if self.square else None)

    def send(self, viewer: int | None) -> BodyUpdate:
        return BodyUpdate(*self.body.pose)

    def think(self) -> None:
        if self.body.update_pose():
            self.origin = self.body.pose[0]
            self.changed()

    def hurt(self, attack: Attack, direction: Vec) -> None:
        self.body.throw(attack.damage, direction, self.match.random)

    def destroy(self) -> None:
        if self.alive:
            self.body.remove()
        super().destroy()

    def reset(self) -> None:
        self.body.place(self._home, self._home_angle)
        self.origin = self._home
        self.changed()

    def bumped(self, player_origin: Vec, direction: Vec) -> None:
        """Speed up, away from a player who runs into it, as far as SHOVE_SPEED."""
        if out := self.obstacle.overlap(player_origin, SHOVE_REACH):
            away = -out.normalized()
            wanted = SHOVE_SPEED * direction.normalized().dot(away)
            if (lacking := wanted - away.dot(self.body.pymunk.velocity)) > 0 and wanted > 0:
                self.body.push(away * lacking)


class Crate(Prop):
    type = CRATE
    radius = CRATE_HALF
    mass = 2.5
    square = True
    blocks_splash = True


class Barrel(Prop):
    """Enough damage lights its fuse. Whoever dealt that damage is credited with the blast."""

    type = BARREL
    radius = BARREL_RADIUS
    mass = 2
    _health: float = BARREL_HEALTH
    _explode_tick = 0  # 0 until it is lit
    _lit_by: Player | None = None

    def send_removal(self, viewer: int | None) -> Impact:
        return Impact(self.origin, self._explode_tick)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        super().hurt(attack, direction)
        self._health -= attack.damage
        if self._health <= 0 and not self._explode_tick:
            self._explode_tick = self.match.tick + BARREL_FUSE
            self._lit_by = attack.attacker

    def reset(self) -> None:
        super().reset()
        self._put_out()

    def disown(self, player: Player) -> None:
        if player is self._lit_by:
            self._put_out()

    def _put_out(self) -> None:
        self._health = BARREL_HEALTH
        self._explode_tick = 0
        self._lit_by = None

    def think(self) -> None:
        super().think()
        if 0 < self._explode_tick <= self.match.tick:
            self.destroy()
            self.match.system(BarrelRespawner).schedule(self._home)
            attack = Attack(self._lit_by, "barrel", BARREL_DAMAGE)
            blast(self.match, self.origin, BARREL_SPLASH, attack, None)


class BarrelRespawner(Hooks):
    """Replaces each barrel that has exploded, once its place is free."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._pending: list[tuple[int, Vec]] = []  # when and where

    def schedule(self, origin: Vec) -> None:
        self._pending.append((self.match.tick + BARREL_RESPAWN, origin))

    def reset(self) -> None:
        self._pending = [(self.match.tick, origin) for _, origin in self._pending]

    def think(self) -> None:
        for due, origin in list(self._pending):
            if due <= self.match.tick and self.match.targets.is_free(origin, BARREL_RADIUS):
                self._pending.remove((due, origin))
                Barrel(self.match, origin).spawn()


def register(registry: GameRegistry) -> None:
    for declared in (CRATE, BARREL):
        registry.entity_type(declared)
    registry.hooks(BarrelRespawner)
    registry.map_object(
        "crate", lambda match, at: Crate(match, at.origin, at.angle).spawn(), CRATE_HALF
    )
    registry.map_object("barrel", lambda match, at: Barrel(match, at.origin).spawn(), BARREL_RADIUS)
