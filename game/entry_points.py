"""What the engine calls while a map is played: the Game contract of engine/api/game.py."""

from typing import Any

from engine.api import Client, GameHost, Stat, UserCommand, UserError, Vec
from game import combat
from game.match import Attack, Avatar, Match, Player
from game.modes.mode import Mode
from game.registry import GameRegistry
from game.settings import GAMETYPE
from game.spawning import remove_from_arena, respawn_those_due, spawn_player
from game.user_commands import run_user_command

INTERMISSION_COMMANDS = ("say", "say_team", "tell", "score", "callvote", "vote")


class RunningMatch(Match):
    """A Match with the rules attached: its mode, its map's objects and its systems."""

    mode: Mode

    def __init__(self, host: GameHost, registry: GameRegistry) -> None:
        super().__init__(host, registry)
        self.mode = registry.modes[self.cvars[GAMETYPE].integer](self)
        for placed in host.world.level.objects:
            if map_class := registry.map_classes.get(placed.kind):
                map_class.place(self, placed)
        self._systems = [start(self) for start in registry.systems]

    def client_connect(self, client: Client) -> None:
        player = Player(client, origin=self.world.level.size / 2)
        bots_team = client.userinfo.get("team", "") if client.bot else ""
        wish = client.session.get("team", bots_team)
        player.team = self.mode.team_for(player, wish)
        self.players.add(player)
        if "team" not in client.session:  # it is new, and not carried over from the last map
            self.announce(f"{player.label} joined")
        client.session["team"] = player.team if player.playing else wish

    def client_begin(self, slot: int) -> None:
        self.players[slot].begun = True
        spawn_player(self, self.players[slot])

    def client_userinfo(self, slot: int) -> None:
        player = self.players[slot]
        old = player.label
        self.players.publish(player)
        if player.label != old:
            self.announce(f"{old} is now {player.label}")

    def client_move(self, slot: int, command: UserCommand) -> None:
        run_user_command(self, self.players[slot], command)

    def client_may(self, slot: int, command: str) -> None:
        if self.referee.over and command not in INTERMISSION_COMMANDS:
            raise UserError(f"{command} must wait: the match is over")

    def client_disconnect(self, slot: int, reason: str) -> None:
        player = self.players[slot]
        remove_from_arena(self, player)
        self.players.remove(player)
        self.announce(f"{player.label} left" + (f" ({reason})" if reason != "left" else ""))

    def frame(self) -> None:
        """One tick. The engine has already passed this tick's user commands to `client_move`."""
        for system in self._systems:
            system.think()
        self.physics.step()
        for entity in list(self.entities):
            if entity in self.entities:  # an earlier one may have destroyed it
                entity.think()
        if not self.referee.over:
            respawn_those_due(self)
            self.mode.think()
        if self.referee.scoring:
            self.mode.check_limits()
        elif self.referee.warmup_has_ended:
            self._start_play()
        elif self.referee.intermission_has_ended:
            self.referee.start_next_map(self.mode.gametype)

    def viewpoint(self, slot: int) -> Vec:
        player = self.players[slot]
        return (player.following or player).origin

    def stat(self, slot: int, stat: Stat[Any]) -> int | float | str:
        player = self.players[slot]
        return self.registry.stats[stat](player.following or player)

    def summary(self, slot: int) -> tuple[str, int]:
        return self.players[slot].name, self.players[slot].score.points

    # The engine does not call these:

    def hurt_avatar(self, avatar: Avatar, attack: Attack, direction: Vec) -> None:
        combat.hurt_avatar(avatar, attack, direction)

    def _start_play(self) -> None:
        """End the warm-up: put the items and flags back, and respawn everyone."""
        self.referee.start_play()
        for player in self.players.playing():
            remove_from_arena(self, player)
        for entity in list(self.entities):
            entity.reset()
        for player in self.players.playing():
            if player.begun:
                spawn_player(self, player)
        self.centre_print(None, "Fight!")
