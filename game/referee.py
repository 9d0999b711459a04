"""The stages of a match: warm-up, play, sudden death and intermission."""

from collections.abc import Callable, Iterable

from engine.api import GameHost, ticks
from game.settings import COUNTDOWN, INTERMISSION, TIMELIMIT, WARMUP
from game.shared.catalogue import Gametype
from game.shared.configstrings import CS_MATCH, CS_WARMUP, MatchState, Stage

QUICK_LOAD = ticks(0.25)  # a map that loads this soon takes nothing worth giving back from a wait


class Referee:
    """Keeps the stage and the clock, and publishes them in configstrings.

    It knows nothing of scores: `Mode.check_limits` decides when someone has won.
    """

    def __init__(self, host: GameHost, announce: Callable[[str], None]) -> None:
        self._host, self._announce = host, announce
        self.state = MatchState(round=1)
        self.scoring = True  # whether frags and captures count just now
        self.over = False  # whether the match has reached its intermission
        self._script_is_running: Callable[[], bool] | None = None  # set once `nextmap` has begun
        warmup, countdown = ticks(host.cvars[WARMUP].value), ticks(host.cvars[COUNTDOWN].value)
        waiting = MatchState(Stage.WARMUP, ends=warmup or countdown, frozen=not warmup)
        self._first_wait = waiting.ends  # ticks
        self._set(waiting if waiting.ends else self.state)

    @property
    def time_is_up(self) -> bool:
        """Whether play has lasted as long as `timelimit`."""
        return 0 < self._time_limit <= self._host.tick - self.state.began

    @property
    def warmup_has_ended(self) -> bool:
        return self.state.stage is Stage.WARMUP and self._host.tick >= self.state.ends

    @property
    def intermission_has_ended(self) -> bool:
        return self.over and 0 < self.state.ends <= self._host.tick

    def warm_up(self, seconds: float) -> None:
        """Stop the scoring. Play starts afresh after this long."""
        if self.over:
            return
        self._set(self.state._replace(stage=Stage.WARMUP, ends=self._host.tick + ticks(seconds)))

    def first_person_began(self) -> None:
        """Start the first warm-up or countdown again, as nobody could see it while they loaded."""
        tick, state = self._host.tick, self.state
        if state.stage is Stage.WARMUP and not state.round and tick > QUICK_LOAD:
            self._set(state._replace(ends=max(state.ends, tick + self._first_wait)))

    def start_play(self) -> None:
        """The clock starts with the first round, and runs on through the rest."""
        began = self.state.began if self.state.round else self._host.tick
        self._set(MatchState(Stage.PLAY, began, round=self.state.round + 1))

    def play_on(self) -> None:
        """Called each tick that nobody wins: follow `timelimit`, into sudden death or out of it."""
        state, limit = self.state, self._time_limit
        if not self.time_is_up:
            ends = limit and state.began + limit
            if state.stage is not Stage.PLAY or state.ends != ends:
                self._set(state._replace(stage=Stage.PLAY, ends=ends))
        elif state.stage is Stage.PLAY:
            self._set(state._replace(stage=Stage.SUDDEN_DEATH, ends=0))
            self._host.send_command(None, "cp", "Sudden death!\nThe next to take the lead wins")

    def finish(self, result: str, winners: Iterable[int] = ()) -> None:
        """Start the intermission. `result` is a sentence that says who won."""
        if self.over:
            return
        host, state = self._host, self.state
        seconds = host.cvars[INTERMISSION].value
        ends = 0 if seconds < 0 else host.tick + max(1, ticks(seconds))
        self._set(
            MatchState(Stage.INTERMISSION, state.began, ends, result, (*winners,), state.round)
        )
        self._announce(result)

    def forget_winner(self, slot: int) -> None:
        winners = tuple(each for each in self.state.winners if each != slot)
        self._set(self.state._replace(winners=winners))

    def start_next_map(self, gametype: Gametype) -> None:
        """Called each tick after the intermission. Run `nextmap`, or restart if that loads none."""
        host = self._host
        if not self._script_is_running:
            script = "vstr nextmap" if host.cvars.read("nextmap") else "map_restart"
            self._script_is_running = host.start_script(script)
        elif not self._script_is_running():
            host.print("nextmap started no map, so this match starts again")
            host.cvars.set("g_gametype", str(gametype.number))  # undo any latched change
            self._script_is_running = host.start_script("map_restart")

    @property
    def _time_limit(self) -> int:
        """In ticks; 0 is no limit."""
        return ticks(self._host.cvars[TIMELIMIT].value * 60)

    def _set(self, state: MatchState) -> None:
        if state != self.state or not self._host.tick:  # the first state is always published
            self.state, host = state, self._host
            self.scoring = state.stage in (Stage.PLAY, Stage.SUDDEN_DEATH)
            self.over = state.stage is Stage.INTERMISSION
            host.set_configstring(CS_MATCH, state.write())
            host.set_configstring(CS_WARMUP, str(state.ends) if state.stage is Stage.WARMUP else "")
