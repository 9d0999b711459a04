"""Knows which of the solo matches is being played, and records how each one ends."""

from typing import NamedTuple

from engine.api import TICK, UiHost
from game.shared import configstrings as cs
from game.shared.modes import SURVIVAL
from game.shared.training import read_training
from ui.career.progress import FILE, HighScore, ProgressFile, RungRecord
from ui.career.rungs import RUNGS, Medal, Rung
from ui.cvars import SOLO_MATCH

ENDLESS, TRAINING = "survival", "training"  # the values of `ui_soloMatch` that are no rung's key


class Outcome(NamedTuple):
    """How the last solo match ended."""

    medal: Medal = Medal.NONE
    seconds: float = 0
    is_best: bool = False  # it beat an earlier time, or every earlier score
    score: HighScore | None = None


class Career:
    def __init__(self, host: UiHost) -> None:
        self._host = host
        self.notices: list[str] = []  # what went wrong with the file, for a dialog to show
        self._file = ProgressFile(host.files.in_home(FILE), self._report)
        self.progress = self._file.progress
        self.outcome = Outcome()
        self._recorded = False  # the results that are up now

    @property
    def playing(self) -> str:
        """A rung's key, ENDLESS or TRAINING; "" in any other match, or one with cheats."""
        strings, started = self._host.configstring, self._host.cvars.read(SOLO_MATCH.name)
        map, *rules = (
            cs.read_serverinfo(strings, it) for it in ("mapname", "g_gametype", "g_mutators")
        )
        if started == TRAINING:
            running = bool(read_training(strings))
        elif rung := next((each for each in RUNGS if each.key == started), None):
            running = map == rung.map and rules == [str(rung.mode.number), rung.mutator]
        else:
            running = started == ENDLESS and rules == [str(SURVIVAL.number), ""]
        return started if running and not self._host.cvars.number("sv_cheats") else ""

    @property
    def rung(self) -> Rung | None:
        playing = self.playing
        return next((each for each in RUNGS if each.key == playing), None)

    def medal(self, rung: Rung) -> Medal:
        record = self.progress.rungs.get(rung.key)
        return record.medal if record else Medal.NONE

    def is_open(self, rung: Rung) -> bool:
        """Whether the menus offer it: it is the first, or it or the one below has been won."""
        index = RUNGS.index(rung)
        return index == 0 or bool(self.medal(rung) or self.medal(RUNGS[index - 1]))

    @property
    def next_rung(self) -> Rung:
        """The first that is not won; once all are, the first with the poorest medal."""
        return min(RUNGS, key=self.medal)

    @property
    def is_new(self) -> bool:
        """Whether the player has neither trained nor won a rung."""
        return TRAINING not in self.progress.learnt and not self.progress.rungs

    def learn(self, name: str) -> None:
        if name not in self.progress.learnt:
            self.progress.learnt.add(name)
            self._file.save()

    def think(self) -> None:
        match = cs.read_match(self._host.configstring)
        over = match.stage is cs.Stage.INTERMISSION
        if over and not self._recorded and (playing := self.playing):
            if rung := self.rung:
                self.outcome = self._record_rung(rung, match)
            elif playing == ENDLESS:
                self.outcome = self._record_survival()
            else:
                self.progress.learnt.add(TRAINING)
            self._file.save()
        self._recorded = over

    def _record_rung(self, rung: Rung, match: cs.MatchState) -> Outcome:
        slot = self._host.slot(1)
        player = None if slot is None else cs.read_player(self._host.configstring, slot)
        if not player or slot not in match.winners:
            return Outcome()
        seconds = round(max(0, self._host.tick() - match.began) * TICK, 1)
        medal, old = rung.medal(player.score.deaths, seconds), self.progress.rungs.get(rung.key)
        self.progress.add_win(rung.key, RungRecord(medal, seconds))
        return Outcome(medal, seconds, is_best=bool(old and seconds < old.seconds))

    def _record_survival(self) -> Outcome:
        strings = self._host.configstring
        map, figures = cs.read_serverinfo(strings, "mapname"), cs.read_figures(strings)
        score = HighScore(*(max(0, figures.get(name, 0)) for name in HighScore._fields))
        is_best = score.score > 0 and all(score > it for it in self.progress.survival.get(map, ()))
        if score.score:
            self.progress.add_score(map, score)
        return Outcome(is_best=is_best, score=score)

    def _report(self, text: str) -> None:
        self._host.warn(text)
        self.notices.append(text)
