"""One map's match: what the engine calls, and what holds the parts of the rules together."""

from collections import deque
from typing import Any, NamedTuple, TypeVar

from engine.api import Client, GameHost, Stat, UserCommand, UserError, Vec, uncoloured
from game.avatar import Avatar
from game.entity import GameEntity
from game.lives import Lives
from game.physics import Physics
from game.player import Player
from game.referee import Referee
from game.registry import GameRegistry
from game.roster import Roster
from game.settings import GAMETYPE
from game.shared.movement import Ground
from game.targets import Targets

S = TypeVar("S")

DURING_INTERMISSION = ("say", "say_team", "tell", "score", "callvote", "vote")
NOISES_KEPT = 64


class Noise(NamedTuple):
    """Something that a bot could have heard."""

    tick: int
    origin: Vec
    maker: Player | None


class Match:
    def __init__(self, host: GameHost, registry: GameRegistry) -> None:
        self.host, self.registry = host, registry
        self.world, self.cvars, self.random = host.world, host.cvars, host.random
        self.collision = host.world.collision
        self.ground = Ground(host.world, registry.weapons)
        self.entities: dict[GameEntity, None] = {}  # in order of birth
        self.noises: deque[Noise] = deque(maxlen=NOISES_KEPT)
        self.players, self.targets = Roster(host), Targets(self.collision)
        self.physics, self.lives = Physics(self.collision), Lives(self)
        self.referee = Referee(self)
        self.mode = registry.modes[self.cvars[GAMETYPE].integer](self)
        for placed in host.world.level.objects:
            if placeable := registry.placeables.get(placed.kind):
                placeable.place(self, placed)
        self._systems = [start(self) for start in registry.systems]

    @property
    def tick(self) -> int:
        return self.host.tick

    def system(self, kind: type[S]) -> S:
        """This match's instance of a registered system."""
        return next(each for each in self._systems if isinstance(each, kind))

    def avatars(self) -> list[Avatar]:
        return [each.avatar for each in self.players if each.avatar]

    def announce(self, text: str) -> None:
        self.host.send_command(None, "print", text)
        self.log(text)

    def log(self, text: str) -> None:
        """For a dedicated server's console. A player at this machine is shown it anyway."""
        if not any(each.client.local and not each.client.bot for each in self.players):
            self.host.print(uncoloured(text))

    def centre_print(self, player: Player | None, text: str) -> None:
        self.host.send_command(player.slot if player else None, "cp", text)

    def make_noise(self, origin: Vec, maker: Player | None) -> None:
        self.noises.append(Noise(self.tick, origin, maker))

    def reset(self) -> None:
        """Put everything back as at the start of play."""
        for player in self.players.playing():
            self.lives.withdraw(player)
        for entity in list(self.entities):
            entity.reset()
        for player in self.players.playing():
            if player.begun:
                self.lives.enter(player)

    # What the engine calls:

    def client_connect(self, client: Client) -> None:
        player = Player(client, origin=self.world.level.size / 2)
        asked = client.userinfo.get("team", "") if client.bot else ""
        wish = client.session.get("team", asked)
        player.team = self.mode.team_for(player, wish)
        self.players.add(player)
        if "team" not in client.session:
            self.announce(f"{player.label} joined")
        client.session["team"] = player.team if player.playing else wish

    def client_begin(self, slot: int) -> None:
        self.players[slot].begun = True
        self.lives.enter(self.players[slot])

    def client_userinfo(self, slot: int) -> None:
        player = self.players[slot]
        old = player.label
        self.players.publish(player)
        if player.label != old:
            self.announce(f"{old} is now {player.label}")

    def client_move(self, slot: int, command: UserCommand) -> None:
        player = self.players[slot]
        previous, player.command = player.command, command
        if (body := player.avatar or player.spectator) and not self.referee.over:
            body.run(command, previous)

    def client_may(self, slot: int, command: str) -> None:
        if self.referee.over and command not in DURING_INTERMISSION:
            raise UserError(f"{command} must wait: the match is over")

    def client_disconnect(self, slot: int, reason: str) -> None:
        player = self.players[slot]
        self.lives.withdraw(player)
        self.players.remove(player)
        self.announce(f"{player.label} left" + (f" ({reason})" if reason != "left" else ""))

    def frame(self) -> None:
        for system in self._systems:
            system.think()
        self.physics.step()
        for entity in list(self.entities):
            if entity in self.entities:
                entity.think()
        if not self.referee.over:
            self.lives.think()
            self.mode.think()
        self.referee.think()

    def viewpoint(self, slot: int) -> Vec:
        player = self.players[slot]
        return (player.following or player).origin

    def stat(self, slot: int, stat: Stat[Any]) -> int | float | str:
        player = self.players[slot]
        return self.registry.stats[stat](player.following or player)

    def summary(self, slot: int) -> tuple[str, int]:
        return self.players[slot].name, self.players[slot].score.points
