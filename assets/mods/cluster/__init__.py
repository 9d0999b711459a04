"""A grenade bursts into five small ones, which scatter and go off one after another.

The small ones are the game's own grenades with other figures, so clients know how to bounce them.
"""

from cgame.mod import CgameRegistry, ClientEntity, Moment, View
from engine.api import AUTO, EventType, Nothing, Scene, Sprite, Vec, heading, ticks
from game.mod import GRENADES, Avatar, GameRegistry, Grenade, Hooks, Match, Missile, Mutator, Target

MOD_NAME = "Cluster grenades"

CLUSTER = Mutator(
    "cluster",
    "Cluster grenades",
    "Everybody has grenades, and each bursts into five.",
    excludes=dict.fromkeys(("instagib", "randomweapons"), "both choose the weapon"),
)
BURST = EventType("cluster burst", AUTO, Nothing, reach=300)
BOMBLETS = GRENADES._replace(damage=35, speed=230, splash=80)
COUNT = 5
FUSE, STAGGER = ticks(0.55), 4  # ticks, of the first; and more for each of the rest
SHELL_TIME = 20  # ticks for which the pieces of the shell are drawn


class Bomblet(Grenade):
    fuse = FUSE

    def think(self) -> None:
        super().think()
        if self.match.tick - self.fired_tick >= self.fuse:
            self.strike(self.origin, None)


class Clusters(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        match.retune(GRENADES, damage=70, splash=110)

    def spawned(self, avatar: Avatar) -> None:
        avatar.give_weapon(GRENADES)

    def struck(self, shot: Missile, target: Target | None) -> None:
        if isinstance(shot, Grenade) and not isinstance(shot, Bomblet):
            first = self.match.random.uniform(0, 360)
            for index in range(COUNT):
                aim = heading(first + index * 360 / COUNT)
                bomblet = Bomblet(shot.avatar, BOMBLETS, aim=aim, origin=shot.origin)
                bomblet.fuse += index * STAGGER
                bomblet.spawn()  # `fire` would make its shooter's launcher flash
            self.match.host.entities.emit(BURST, Nothing(), shot.origin)


def register_game(registry: GameRegistry) -> None:
    registry.event_type(BURST)
    registry.mutator(CLUSTER, Clusters)


class Shell(ClientEntity):
    """The pieces of a burst grenade. They are only for show."""

    def __init__(self, view: View, origin: Vec) -> None:
        super().__init__(view)
        self.origin, self.age = origin, 0

    def think(self) -> None:
        self.age += 1
        if self.age >= SHELL_TIME:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        image, left = self.view.media.image("cluster_shell"), 1 - self.age / SHELL_TIME
        for degrees in range(0, 360, 60):
            place = self.origin + heading(degrees, 90 * (1 - left * left))
            scene.glows.append(Sprite(image, place, degrees, 1, left))


def on_burst(view: View, message: Nothing, origin: Vec, tick: int) -> None:
    view.schedule.at(tick, lambda: Shell(view, origin))


def register_cgame(registry: CgameRegistry) -> None:
    registry.event_type(BURST, on_burst)
