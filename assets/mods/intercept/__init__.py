"""Rockets are slower, and any shot brings one down. Its blast is then yours.

A `Hitbox` makes each rocket a target. Clients need no word of that: they see the rocket's removal.
"""

from cgame.mod import CgameRegistry, ClientEntity, Moment, View
from engine.api import AUTO, EventType, Nothing, Scene, Sprite, Vec
from game.mod import (
    ROCKETS,
    Attack,
    GameRegistry,
    Hitbox,
    Hooks,
    Match,
    Missile,
    Mutator,
    Player,
    RosterEntry,
)

MOD_NAME = "Intercept"

INTERCEPT = Mutator("intercept", "Intercept", "Rockets are slower, and can be shot down.")
DOWNED = EventType("intercept", AUTO, Nothing, reach=300)
SPEED = 640  # units a second
RADIUS = 18  # units: much more than a rocket's own, or nobody would hit one
MARK_TIME = 24  # ticks


class Casing(Hitbox):
    def __init__(self, rocket: Missile) -> None:
        super().__init__(rocket, RADIUS)
        self.rocket = rocket

    def stops(self, shooter: RosterEntry | None) -> bool:
        return shooter is not None and self.rocket.shooter.is_enemy(shooter)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        rocket, player = self.rocket, attack.attacker
        if player and rocket.alive and self.stops(player):
            self.match.system(Interceptions).count(player)
            self.match.host.entities.emit(DOWNED, Nothing(), rocket.origin)
            rocket.attack = rocket.attack._replace(attacker=player)
            rocket.strike(rocket.origin, None)


class Interceptions(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        match.retune(ROCKETS, speed=SPEED)
        self.downed: dict[Player, int] = {}

    def player_joined(self, player: Player) -> None:
        self.match.players.set_column(player, "Downed", self.downed.setdefault(player, 0))

    def launched(self, shot: Missile) -> None:
        if shot.weapon.name == ROCKETS.name:
            Casing(shot).spawn()

    def count(self, player: Player) -> None:
        self.downed[player] += self.match.scoring
        self.match.players.set_column(player, "Downed", self.downed[player])


def register_game(registry: GameRegistry) -> None:
    registry.event_type(DOWNED)
    registry.mutator(INTERCEPT, Interceptions)


class Mark(ClientEntity):
    """Four brackets that close on the place where a rocket was brought down."""

    def __init__(self, view: View, origin: Vec) -> None:
        super().__init__(view)
        self.origin, self.age = origin, 0
        view.play("glass_crack", origin, key=origin)

    def think(self) -> None:
        self.age += 1
        if self.age >= MARK_TIME:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        image, left = self.view.media.image("intercept_mark"), 1 - self.age / MARK_TIME
        scene.glows.append(
            Sprite(image, self.origin, 0, max(1, 2 - self.age / 6), min(1, 2 * left))
        )


def on_downed(view: View, message: Nothing, origin: Vec, tick: int) -> None:
    view.schedule.at(tick, lambda: Mark(view, origin))


def register_cgame(registry: CgameRegistry) -> None:
    registry.event_type(DOWNED, on_downed)
