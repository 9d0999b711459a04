"""Shows any step of a log, by giving a new cgame the input that the real one had.

Playing from the start of the map would be exact, and far too slow. So a replay starts from a
keyframe shortly before the step, which is long enough for smoke to have cleared and prediction to
have caught up.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from random import Random

from engine.api.cgame import CgameModule, InspectedCgame
from engine.api.media import Media
from engine.client.input import InputState
from engine.client.interpolation_clock import InterpolationClock
from engine.client.muted_media import MutedMedia
from engine.client.state import ClientCallbacks, ClientState
from engine.common.clock import ticks
from engine.common.console.commands import Call
from engine.common.console.queue import Source
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.files import Files
from engine.common.log import Log
from engine.common.taps import SERVER, Taps
from engine.net.snapshot import Snapshot, StatValue
from engine.record import log
from engine.record.log import CommandInput, ConfigstringInput, ControlsInput, Input, Step, ViewTrack

RUN_UP = ticks(1.6)  # steps that are played in full before the one that is wanted
SERVER_RUN_UP = ticks(0.6)  # an explosion's length. Nobody saw this view, so less will do.
LOOK_BACK = ticks(10)  # how long before that a history's commands are given from
MAX_UNCONFIRMED = ticks(1)


class Replay(ABC):
    """Seeks in a log. A subclass says where the steps come from: a history's track, or a demo."""

    state: ClientState

    def __init__(self, media: Media, run_up: int) -> None:
        self._media = MutedMedia(media, muted=True)
        self._run_up = run_up
        self._played: int | None = None  # the last step

    def at(self, step: int, with_sound: bool = False) -> InspectedCgame:
        """The cgame at the end of a step. Going on a little is cheap; anything else restarts it."""
        played, self._played = self._played, None  # if cgame raises, start again
        self._media.muted = True
        if played is not None and self._can_go_on(played, step):
            self._media.muted = not with_sound
        else:
            played = self._restart(step - self._run_up) - 1
        for number in range(played + 1, step + 1):
            self._play(number)
        self._played = step
        self._media.muted = True
        return self.state.cgame

    def _can_go_on(self, played: int, step: int) -> bool:
        return 0 <= step - played <= self._run_up

    @abstractmethod
    def _restart(self, before: int) -> int:
        """Start a cgame from the keyframe before a step. Returns the step that is to play next."""

    @abstractmethod
    def _play(self, step: int) -> None: ...

    def _give(self, inputs: Iterable[Input]) -> None:
        state = self.state
        for given in inputs:
            match given:
                case log.WireSnapshot():
                    state.snapshot(0, given.unpack(state.registry.schema))
                case log.NamedSnapshot():
                    state.snapshot(given.sequence, given.unpack(state.registry.schema))
                case ConfigstringInput():
                    state.set_configstring(*given)
                case CommandInput():
                    state.server_command(given.args)
                case log.OverridesInput():
                    state.override_cvars(given.values)
                case log.PlacesInput():
                    state.cgame.place(given.origins, given.tick)
                case ControlsInput():
                    state.make_command(*given)
                case log.TypedInput():
                    self._run_typed(Call(given.args, _ignore, Source()))

    def _run_typed(self, call: Call) -> None:
        for command in self.state.registry.commands:
            if command.name.lower() == call.args[0].lower():
                with suppress(UserError):  # the real one was refused too
                    command.check(call)
                    command.run(self.state.cgame, call)


class _RecordedClock(InterpolationClock):
    """A clock that reads what it is told the real one read."""

    def __init__(self, time: float, newest: int) -> None:
        super().__init__(newest)
        self.reading = time
        self.started = True

    @property
    def time(self) -> float:
        return self.reading

    def heard(self, tick: int) -> None:
        self.newest = max(tick, self.newest)


class TrackReplay(Replay):
    """Shows a view just as it was. It affects nothing: its console and its taps are its own.

    Two things last longer than the run-up. Text such as the kill feed comes from commands, so those
    are given from further back. And cgame's own `save` keeps the rest, such as scorch marks.

    The server's view is bare, with no effects, unless it is to look `as_in_play`.
    """

    _clock: _RecordedClock

    def __init__(
        self,
        track: ViewTrack,
        module: CgameModule,
        files: Files,
        media: Media,
        as_in_play: bool = False,
    ) -> None:
        super().__init__(media, SERVER_RUN_UP if track.who == SERVER else RUN_UP)
        self.track = track
        self._bare = track.who == SERVER and not as_in_play
        self._module = module
        self._shell = Shell(files, Log(), Taps())
        self._shell.cvars.declare(module.registry.cvars)
        self._cvars: Mapping[str, str] = {}

    def _can_go_on(self, played: int, step: int) -> bool:
        return played >= self.track.first and super()._can_go_on(played, step)

    def _restart(self, before: int) -> int:
        track = self.track
        start = track.keyframe_before(before)
        early = track.keyframe_before(start - LOOK_BACK * (track.who != SERVER))
        keyframe = track[start].keyframe
        assert keyframe
        self._set_cvars(track[start].cvars)
        self._start_cgame(track[early])
        for held in keyframe.held:  # the commands may need the stats
            if isinstance(held, log.StoredSnapshot):
                records = held.unpack(self._module.registry.schema).records
                stats = [each for each in records if isinstance(each, StatValue)]
                self.state.snapshot(0, Snapshot(held.tick, [*stats]))
        self._skim(early, start)
        self._give(keyframe.held)
        if start > track.first:
            self._think(track[start - 1])
        return start

    def _skim(self, first: int, end: int) -> None:
        """Give cgame these steps' commands and configstrings, and its unconfirmed user commands."""
        track, clocks = self.track, self.track[max(first, end - 1)].clocks
        unconfirmed = max(clocks.confirmed, clocks.predicted - MAX_UNCONFIRMED)
        for number in range(first, end):
            for given in track[number].inputs:
                is_command = isinstance(given, CommandInput | log.TypedInput)
                if is_command and number > first:
                    self._think(track[number - 1])  # so that cgame knows the time
                is_unconfirmed = isinstance(given, ControlsInput) and given.number >= unconfirmed
                if is_command or is_unconfirmed or isinstance(given, ConfigstringInput):
                    self._give([given])

    def _start_cgame(self, first: Step) -> None:
        track = self.track
        assert first.keyframe
        send = None if track.who == SERVER else _ignore  # only a client that sends predicts
        self.state = state = ClientState(
            self._module,
            self._shell,
            ClientCallbacks(1, self._media, InputState(), _ignore, send),
            track.world,
            track.slot,
            first.clocks.newest,
            dict(first.keyframe.configstrings),
            Random(),
        )
        state.clock = self._clock = _RecordedClock(state.time, first.clocks.newest)
        state.seed = track.seed
        state.figures = dict(track.tuning)
        state.cgame.bare = self._bare

    def _play(self, step: int) -> None:
        logged = self.track[step]
        if logged.cvars is not self._cvars:
            self._set_cvars(logged.cvars)
            self.state.cvars.refresh()
        if logged.keyframe:
            self.state.cgame.restore(logged.keyframe.saved)
        self._give(logged.inputs)
        self.state.silence = logged.silence
        if logged.thinks:
            self._think(logged)

    def _think(self, step: Step) -> None:
        self._clock.reading = step.clocks.interpolated
        self._clock.newest = step.clocks.newest
        self.state.cgame.think()

    def _set_cvars(self, values: Mapping[str, str]) -> None:
        for name, value in values.items():
            if value != self._cvars.get(name):
                with suppress(UserError):  # a capture may be from a release with other limits
                    self._shell.cvars.set(name, value)
        self._cvars = values


def _ignore(*_: object) -> None:
    pass
