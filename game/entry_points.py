"""What the engine calls while a map is played: the Game contract of engine/api/game.py."""

from typing import Any, TypeVar

from engine.api import Client, GameHost, Stat, UserCommand, UserError, Vec
from game.hook_chain import HookChain
from game.match import Hooks, Match, Player
from game.mode import Mode
from game.players.absences import Absences
from game.players.spawning import leave_team, remove_from_arena, respawn_those_due, spawn_player
from game.players.summary import Summariser
from game.registry import GameRegistry, System
from game.shared.configstrings import Stage
from game.shared.teams import Team
from game.user_commands import run_user_command

S = TypeVar("S")

INTERMISSION_COMMANDS = ("say", "say_team", "tell", "score", "callvote", "vote")


class RunningMatch(Match):
    """A Match with the rules attached: its mode, its map's objects, its hooks and its systems."""

    mode: Mode
    hooks: HookChain

    def __init__(self, host: GameHost, registry: GameRegistry) -> None:
        catalogue = registry.catalogue
        gametype = catalogue.gametype(host.cvars.read("g_gametype"))
        mutators = catalogue.known_mutators(host.cvars.read("g_mutators"))
        super().__init__(host, registry, gametype, mutators)
        self._unstarted = dict(enumerate(registry.systems))  # by their order in a tick
        self._systems: dict[int, System] = {}
        self._found: dict[type, Any] = {}  # the answers of `system`
        self._stage: Stage | None = None  # as the hooks were last told it
        self.hooks = HookChain(self)
        self.mode = registry.modes[self.gametype](self)
        self.hooks.members.append(self.mode)
        for placed in host.world.level.objects:
            if map_class := registry.map_classes.get(placed.kind):
                map_class.place(self, placed)
        for start in (*registry.permanent_hooks, *(registry.mutators[each] for each in mutators)):
            self.hooks.members.append(start(self))
        while self._unstarted:
            self._start_system(min(self._unstarted))
        self._systems = dict(sorted(self._systems.items()))

    def client_connect(self, client: Client) -> None:
        player = self.system(Absences).recognise(client) or Player(
            client, origin=self.world.level.size / 2, cooperates=self.gametype.coop
        )
        bots_team = client.userinfo.get("team", "") if client.bot else ""
        wish = client.session.get("team", bots_team)
        player.team = self.mode.team_for(player, wish)
        self.players.add(player)
        if "team" not in client.session:  # it is new, and not carried over from the last map
            self.announce(f"{player.label} joined")
        client.session["team"] = player.team if player.playing else wish
        self.hooks.player_joined(player)

    def client_begin(self, slot: int) -> None:
        if self._people_are_loading and not self.players[slot].is_bot:
            self.referee.first_person_began()
        self.players[slot].begun = True
        spawn_player(self, self.players[slot])

    def client_userinfo(self, slot: int) -> None:
        player = self.players[slot]
        old = player.label
        self.players.publish(player)
        if player.label != old:
            self.announce(f"{old} is now {player.label}")

    def client_move(self, slot: int, command: UserCommand) -> None:
        self.tick = self.host.tick
        run_user_command(self, self.players[slot], command)

    def client_may(self, slot: int, command: str) -> None:
        if self.referee.over and command not in INTERMISSION_COMMANDS:
            raise UserError(f"{command} must wait: the match is over")

    def client_disconnect(self, slot: int, reason: str) -> None:
        player = self.players[slot]
        absences = self.system(Absences)
        absences.step_out(player)
        leave_team(self, player)
        self.players.remove(player)
        absences.remember(player)
        self.hooks.player_left(player)
        if self.referee.over:  # or whoever gets the slot next would have their win and awards
            self.referee.forget_winner(slot)
            self.system(Summariser).forget(slot)
        self.announce(f"{player.label} left" + (f" ({reason})" if reason != "left" else ""))

    def frame(self) -> None:
        """One tick. The engine has already passed this tick's user commands to `client_move`."""
        self.tick = self.host.tick
        self.navigator.think()
        for system in self._systems.values():
            system.think()
        self.physics.step()
        for entity in list(self.entities):
            if entity in self.entities:  # an earlier one may have destroyed it
                entity.think()
        if not self.referee.over:
            respawn_those_due(self)
            self.hooks.think()
        if self.scoring:
            self.mode.check_limits()
        if self.scoring:  # nobody has won
            self.referee.play_on()
        elif self.referee.warmup_has_ended and not self._people_are_loading:
            self._start_play()
        elif self.referee.intermission_has_ended:
            self.referee.start_next_map(self.gametype)
        if self._stage is not self.referee.state.stage:
            self._stage = self.referee.state.stage
            self.hooks.stage_changed(self._stage)

    def viewpoint(self, slot: int) -> Vec:
        player = self.players[slot]
        return (player.following or player).origin

    def stat(self, slot: int, stat: Stat[Any]) -> int | float | str:
        player = self.players[slot]
        return self.registry.stats[stat](player.following or player)

    def summary(self, slot: int) -> tuple[str, int]:
        return self.players[slot].name, self.players[slot].score.points

    # The engine does not call these:

    def system(self, kind: type[S]) -> S:
        if (found := self.find(kind)) is None:
            advice = "if it is a mutator's or a mode's, that is off, and match.find would give None"
            raise UserError(f"{kind.__name__} is not a system of this match: {advice}")
        return found

    def find(self, kind: type[S]) -> S | None:
        if self._found.get(kind) is None:
            self._found[kind] = self._find_system(kind)
        found: S | None = self._found[kind]
        return found

    def add_hooks(self, hooks: Hooks) -> None:
        self.hooks.set_members([*self.hooks.members, hooks])

    def remove_hooks(self, hooks: Hooks) -> None:
        self.hooks.set_members([each for each in self.hooks.members if each is not hooks])

    def change_team(self, player: Player, team: Team) -> None:
        leave_team(self, player)
        player.team = team
        self.players.publish(player)
        if player.begun:
            spawn_player(self, player)

    @property
    def _people_are_loading(self) -> bool:
        """Whether there are people, and none of them has the map yet."""
        people = [each for each in self.players if not each.is_bot]
        return bool(people) and not any(each.begun for each in people)

    def _find_system(self, kind: type[S]) -> S | None:
        """Systems start after the map's objects are placed, unless one is asked for sooner."""
        while True:
            for each in (*self._systems.values(), *self.hooks.members):
                if isinstance(each, kind):
                    return each
            if not self._unstarted:
                return None
            its_own = (index for index, start in self._unstarted.items() if start is kind)
            self._start_system(next(its_own, max(self._unstarted)))

    def _start_system(self, index: int) -> None:
        self._systems[index] = self._unstarted.pop(index)(self)

    def _start_play(self) -> None:
        """End a warm-up or a countdown. In a countdown, nothing has moved."""
        frozen = self.referee.state.frozen
        self.referee.start_play()
        if frozen:
            for player in self.players:
                if player.respawn_tick:  # it died in the countdown
                    spawn_player(self, player)
        else:
            self._reset()
        self.centre_print(None, "Fight!")

    def _reset(self) -> None:
        """Put the items, props and flags back, and respawn everyone."""
        for player in self.players.playing():
            remove_from_arena(self, player)
        for entity in list(self.entities):
            entity.reset()
        self.hooks.reset()
        for player in self.players.playing():
            if player.begun:
                spawn_player(self, player)
