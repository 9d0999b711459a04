"""The course of a match: warm-up, play, sudden death and intermission."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.api import ticks
from game.settings import GAMETYPE, INTERMISSION, TIMELIMIT, WARMUP
from game.shared.configstrings import CS_MATCH, CS_WARMUP, MatchState, Stage

if TYPE_CHECKING:
    from game.match import Match


class Referee:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.state = MatchState()
        self._moving_on: Callable[[], bool] | None = None  # whether `nextmap` is still running
        warmup = ticks(match.cvars[WARMUP].value)
        self._set(MatchState(Stage.WARMUP, ends=warmup) if warmup else self.state)

    @property
    def scoring(self) -> bool:
        return self.state.stage in (Stage.PLAY, Stage.SUDDEN_DEATH)

    @property
    def over(self) -> bool:
        return self.state.stage is Stage.INTERMISSION

    def think(self) -> None:
        match, state = self._match, self.state
        if self.scoring:
            self._judge()
        elif state.stage is Stage.WARMUP and match.tick >= state.ends:
            self._set(MatchState(Stage.PLAY, began=match.tick))
            match.reset()
            match.centre_print(None, "Fight!")
        elif self.over and match.tick >= state.ends:
            self._move_on()

    def warm_up(self, seconds: float) -> None:
        """Stop the scoring; play starts afresh after a while."""
        self._set(MatchState(Stage.WARMUP, ends=self._match.tick + ticks(seconds)))

    def finish(self, result: str) -> None:
        match = self._match
        ends = match.tick + max(1, ticks(match.cvars[INTERMISSION].value))
        self._set(MatchState(Stage.INTERMISSION, self.state.began, ends, result))
        match.announce(result)

    def _move_on(self) -> None:
        match = self._match
        if not self._moving_on:
            script = "vstr nextmap" if match.cvars.read("nextmap") else "map_restart"
            self._moving_on = match.host.start_script(script)
        elif not self._moving_on():
            match.host.print("nextmap started no map, so this match starts again")
            match.cvars.set(GAMETYPE.name, str(match.mode.gametype.number))
            self._moving_on = match.host.start_script("map_restart")

    def _judge(self) -> None:
        match, state = self._match, self.state
        allowed = ticks(match.cvars[TIMELIMIT].value * 60)
        time_up = 0 < allowed <= match.tick - state.began
        limit = match.mode.limit
        lead = match.mode.lead() if time_up or limit else None
        if lead and (time_up or limit <= lead.score):
            match.mode.won(lead)
        elif time_up and state.stage is Stage.PLAY:
            self._set(MatchState(Stage.SUDDEN_DEATH, state.began))
            match.centre_print(None, "Sudden death!\nThe next to take the lead wins")
        elif not time_up:
            self._set(MatchState(Stage.PLAY, state.began, allowed and state.began + allowed))

    def _set(self, state: MatchState) -> None:
        if state != self.state or not self._match.tick:
            self.state, host = state, self._match.host
            host.set_configstring(CS_MATCH, state.write())
            host.set_configstring(CS_WARMUP, str(state.ends) if state.stage is Stage.WARMUP else "")
