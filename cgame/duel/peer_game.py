"""One peer's copy of the duel: the engine's `DuelGame`."""

from collections.abc import Iterator, Sequence
from random import Random
from types import MappingProxyType

from cgame.command_builder import ASSIST_CONE
from cgame.duel.opponent import Opponent
from cgame.duel.view import DuelView
from cgame.settings import AIM_ASSIST
from engine.api import (
    Controls,
    Cvar,
    CvarFlag,
    Cvars,
    Media,
    PeerStatus,
    UserCommand,
    Vec,
    World,
    turn,
)
from game.shared.duel import Build, DuelRules, DuelState
from game.shared.movement import DASH_INTERVAL, Factors

BUILDS = MappingProxyType(
    {
        "same": Build(),
        "running": Build(factors=Factors(speed=1.02)),
        "rockets": Build(rocket_speed=Build().rocket_speed * 1.02),
        "blasts": Build(push=Build().push * 1.02),
    }
)
# fmt: off
BUILD = Cvar(
    "peer_build", "same", CvarFlag.SEAT | CvarFlag.TEMP, "link",
    "To cause a desync: makes running, rockets or blasts 2% faster in this peer's copy of a duel.",
    choices=tuple(BUILDS))
# fmt: on


class PeerGame:
    def __init__(
        self, world: World, player: int, cvars: Cvars, media: Media, random: Random
    ) -> None:
        self._rules = DuelRules(world)
        self._world = world
        self._player = player
        self._cvars = cvars
        self._media = media
        self._opponent = Opponent(world, player, random)
        self._aim = self.first_state().players[player].aim
        self._pointer: Vec | None = None  # the mouse, from the middle of the map

    def first_state(self) -> DuelState:
        return self._rules.first_state()

    def step(self, state: DuelState, commands: Sequence[UserCommand]) -> DuelState:
        return self._rules.step(state, commands, BUILDS[self._cvars.read(BUILD.name).lower()])

    def make_command(self, state: DuelState, controls: Controls) -> UserCommand:
        origin, other = state.players[self._player].move.origin, state.players[1 - self._player]
        self._pointer = controls.pointer
        if controls.pointer is not None:
            self._aim = (self._world.level.size / 2 + controls.pointer - origin).angle_degrees
        elif controls.aim is not None:
            self._aim = controls.aim
        aim, bearing = self._aim, (other.move.origin - origin).angle_degrees
        assisted = controls.coarse and controls.buttons and self._cvars.number(AIM_ASSIST.name)
        if assisted and other.alive and abs(turn(aim, bearing)) < ASSIST_CONE:
            aim = bearing
        return UserCommand.of(0, controls.move, aim, controls.buttons)

    def scripted_controls(self, state: DuelState) -> Controls:
        return self._opponent.controls(state)

    def view(self, before: DuelState, after: DuelState, status: PeerStatus) -> DuelView:
        seen = self._player, before, after, status, self._pointer
        return DuelView(self._world.level, self._cvars, self._media, *seen)

    def play_sounds(self, shown: DuelState, state: DuelState) -> None:
        """A rollback runs a tick again, so a sound is played by what is new, and not by the step.

        The other peer gives the same key, so that one machine plays it once.
        """
        heard = {key for key, _ in _sounds(shown)}
        for key, origin in _sounds(state):
            if key not in heard:
                offset = origin - self._world.level.size / 2
                self._media.play(self._media.sound(key[0]), offset, key=key)


def _sounds(state: DuelState) -> Iterator[tuple[tuple[str, int, int], Vec]]:
    """Each is its name, its player and a number that tells it from the next; and its place."""
    for rocket in state.rockets:
        yield ("fire_rocket", rocket.owner, rocket.fired_tick), rocket.start
        if rocket.burst_tick is not None:
            yield ("explosion", rocket.owner, rocket.fired_tick), rocket.origin
    for index, player in enumerate(state.players):
        if not player.alive:
            yield ("death", index, state.players[1 - index].frags), player.move.origin
        elif player.move.dashing:
            yield ("dash", index, state.tick + player.move.dash - DASH_INTERVAL), player.move.origin
