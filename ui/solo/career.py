"""Starts the solo matches, knows which is being played, and records how each one ends."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from engine.api import TICK
from game.shared import configstrings as cs
from game.shared.fighters import Fighter
from game.shared.modes import FREE_FOR_ALL, SURVIVAL
from game.shared.modes.survival import read_run
from game.shared.opponents import Opponent
from game.shared.teams import Team
from ui.cvars import SOLO_MATCH
from ui.interface import Interface, Overlay
from ui.match_rules import MENU_RULES, MatchRules, start_match
from ui.solo.progress import FILE, HighScore, ProgressFile, RungRecord
from ui.solo.rungs import RUNGS, Medal, Rung, unlocked_fighters

ENDLESS, TRAINING = "survival", "training"  # the values of `ui_soloMatch` that are no rung's key
RUNGS_BY_KEY = MappingProxyType({each.key: each for each in RUNGS})
NO_SCORE = HighScore(0, 0)
TRAINING_MAP = "training.tmx"  # among the assets, so that no list of maps has it
VERSUS_COUNTDOWN = "4.5"  # seconds: time to read the versus card
# These keep the player's own settings out of a solo match.
# fmt: off
SOLO_RULES = MappingProxyType({
    "timelimit": "0", "g_friendlyFire": "0", "g_warmup": "0", "nextmap": "map_restart",
    "bot_enable": "1", "bot_skill": "2",
})
# fmt: on
RUNG_RULES = ("timelimit", "g_friendlyFire", "g_spawnShield", "g_quadDelay")  # besides its limit


class Outcome(NamedTuple):
    """How the last solo match ended."""

    medal: Medal = Medal.NONE
    seconds: float = 0
    is_best: bool = False  # it beat an earlier time, or every earlier score
    score: HighScore | None = None
    altered: bool = False  # it was not played as its rung sets it, and so earned nothing
    unlocked: Sequence[Fighter] = ()  # by its medal


@dataclass
class _SurvivalRun:
    """A survival match whose score has yet to be recorded."""

    map: str
    shown: HighScore = NO_SCORE  # the match's figures, as last seen
    earned: HighScore = NO_SCORE  # the same, less what was scored as the player watched


class Career(Overlay):
    """It draws nothing. The menus read it, and it opens a dialog if its file is in trouble."""

    def __init__(self, ui: Interface) -> None:
        super().__init__(ui)
        self._notices: list[str] = []  # what went wrong with the file, to show once a menu is up
        self._file = ProgressFile(ui.host.files.in_home(FILE), self._report)
        self.progress = self._file.progress
        ui.seating.fighters = unlocked_fighters(self.medal)
        self.outcome = Outcome()
        self._recorded = False  # the results that are up now
        self._altered = False  # at some time in this rung's play
        self._scores: dict[int, cs.Score] = {}  # in this rung, by slot, as last seen
        self._run: _SurvivalRun | None = None

    @property
    def playing(self) -> str:
        """A rung's key, ENDLESS or TRAINING; "" in any other match, or one with cheats."""
        strings = self.host.configstring
        if not (started := self.host.cvars.read(SOLO_MATCH.name)):
            return ""
        map, *rules = (
            cs.read_serverinfo(strings, it) for it in ("mapname", "g_gametype", "g_mutators")
        )
        if started == TRAINING:
            running = bool(cs.read_training(strings))
        elif rung := RUNGS_BY_KEY.get(started):
            running = map == rung.map and rules == [str(rung.mode.number), rung.mutator]
        else:
            running = started == ENDLESS and rules == [str(SURVIVAL.number), ""]
        return started if running and not self.host.cvars.number("sv_cheats") else ""

    @property
    def rung(self) -> Rung | None:
        return RUNGS_BY_KEY.get(self.playing)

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

    def think(self, seconds: float) -> None:
        match = cs.read_match(self.host.configstring)
        playing = self.playing
        rung = self.rung
        over = match.stage is cs.Stage.INTERMISSION
        if not (over and self._recorded):
            self._follow_survival(playing == ENDLESS)
            self._follow_rung(rung, match)
        if over and not self._recorded and playing:
            if rung:
                self.outcome = self._record_rung(rung, match)
            elif self._run:
                self.outcome = self._record_survival(self._run)
            else:
                self.learn(TRAINING)
        self._recorded = over
        if self._notices and (self.ui.find("main") or self.ui.find("results")):
            self.ui.show_message(1, "Progress", self._notices.pop(0))

    def shutdown(self) -> None:
        self._follow_survival(running=False)

    def _follow_rung(self, rung: Rung | None, match: cs.MatchState) -> None:
        if not (rung and match.round):
            self._altered = False
            self._scores = {}
            return
        before = self._scores
        self._scores = {it.slot: it.score for it in cs.read_players(self.host.configstring)}
        # A bot that is kicked and added again within one frame shows only by its empty score.
        replaced = any(any(it) and not any(self._scores.get(at, ())) for at, it in before.items())
        timeline = self.ui.xray.viewer.timeline
        slowed = bool(timeline and timeline.rate < 1) and match.stage is not cs.Stage.INTERMISSION
        self._altered |= replaced or slowed or not self._is_as_set(rung)

    def _is_as_set(self, rung: Rung) -> bool:
        """Whether it has its rules, and the player and its bots alone, each on their own side."""
        strings = self.host.configstring
        ours, theirs = rung.sides
        wanted = Counter[tuple[Opponent | None, int, Team]]([(None, 0, ours)])
        wanted.update((*each, ours) for each in rung.allies.items())
        wanted.update((*each, theirs) for each in rung.enemies.items())
        players = (it for it in cs.read_players(strings) if it.team is not Team.SPECTATOR)
        found = Counter((it.opponent, it.skill, it.team) for it in players)
        rules = {**MENU_RULES, **SOLO_RULES, rung.mode.limits[0].name: str(rung.limit)}
        names = (*RUNG_RULES, rung.mode.limits[0].name)
        kept = all(self.host.cvars.number(name) == float(rules[name]) for name in names)
        return found == wanted and kept

    def _record_rung(self, rung: Rung, match: cs.MatchState) -> Outcome:
        player = self.ui.seating.player(1)
        if self._altered or not player or player.slot not in match.winners:
            return Outcome(altered=self._altered)
        seconds = round(max(0, self.host.tick() - match.began) * TICK, 1)
        medal = rung.medal(player.score.deaths, seconds)
        old = self.progress.rungs.get(rung.key)
        self.progress.add_win(rung.key, RungRecord(medal, seconds))
        self._file.save()
        seating = self.ui.seating
        had, seating.fighters = seating.fighters, unlocked_fighters(self.medal)
        unlocked = [each for each in seating.fighters if each not in had]
        return Outcome(medal, seconds, bool(old and seconds < old.seconds), unlocked=unlocked)

    def _follow_survival(self, running: bool) -> None:
        """Keep the score in hand, and record it once its match has gone, however it was left."""
        if not (running or self._run):
            return
        strings = self.host.configstring
        map = cs.read_serverinfo(strings, "mapname")
        figures = cs.read_figures(strings)
        state = read_run(strings)
        score, wave = (max(0, figures.get(name, 0)) for name in ("score", "wave"))
        players = sum(each.team is not Team.SPECTATOR for each in cs.read_players(strings))
        shown = HighScore(score, wave, state.seed, players, bool(state.won))
        if self._run and (not running or map != self._run.map or shown[:2] < self._run.shown[:2]):
            self._record_survival(self._run)
        if running:
            run = self._run = self._run or _SurvivalRun(map)
            if (player := self.ui.seating.player(1)) and player.team is not Team.SPECTATOR:
                score += run.earned.score - run.shown.score
                run.earned = shown._replace(score=score, players=max(players, run.earned.players))
            run.shown = shown

    def _record_survival(self, run: _SurvivalRun) -> Outcome:
        self._run = None
        score = run.earned
        is_best = all(score > it for it in self.progress.survival.get(run.map, ()) if it.seed)
        if score.score:
            self.progress.add_score(run.map, score)
            self._file.save()
        return Outcome(is_best=is_best and score.score > 0, score=score)

    def _report(self, text: str) -> None:
        self.host.warn(text)
        self._notices.append(text)


def start_rung(ui: Interface, rung: Rung, countdown: str = VERSUS_COUNTDOWN) -> None:
    cvars = {SOLO_MATCH.name: rung.key, "g_countdown": countdown}
    _start(ui, MatchRules(rung.mode, rung.map, rung.mutator, cvars, bots=bots_of(rung)), rung.limit)


def bots_of(rung: Rung) -> list[str]:
    """The arguments of `addbot` for each of a rung's opponents."""
    return [
        f"{opponent.name} {skill} {side}"
        for side, members in zip(rung.sides, (rung.allies, rung.enemies), strict=True)
        for opponent, skill in members.items()
    ]


def start_training(ui: Interface) -> None:
    cvars = {SOLO_MATCH.name: TRAINING, "g_countdown": "0", "g_spawnShield": "0", "g_replay": "0"}
    _start(ui, MatchRules(FREE_FOR_ALL, str(ui.host.files.find(TRAINING_MAP)), cvars=cvars))


def _start(ui: Interface, rules: MatchRules, limit: int = 0) -> None:
    """Start a match for one player. `limit` is the mode's first."""
    cvars = {**SOLO_RULES, rules.mode.limits[0].name: str(limit), **rules.cvars}
    team = Team.RED if rules.mode.teams else Team.FREE
    ui.seating.reset(ui.last_pad or 1)
    start_match(ui.host, rules._replace(cvars=cvars, teams={1: team}))
