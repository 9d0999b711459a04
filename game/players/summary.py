"""Keeps count of how each player does, and publishes the summary when the match ends."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.api import ZERO, ticks
from game.match import Attack, Avatar, Hooks, Match, Player, Target
from game.settings import REPLAY
from game.shared.configstrings import CS_SUMMARY, Award, Highlight, Stage, Summary

QUICK_SUCCESSION = ticks(2.5)  # the most between two frags that count as one run
JUST_BEFORE = ticks(1)  # a death this close to the end is what decided the match
REPLAY_REACH = ticks(50)  # clients keep 60 s, and must still have the moment as its replay ends
MAX_SHIFT = 200  # units from a victim towards their killer, so that a replay shows both
MIN_SHOTS = 8  # for the award for accuracy
# The least figure that earns each award. Only the player with the highest gets it.
THRESHOLDS = {"flawless": 3, "parries": 1, "streak": 4, "multiple": 2, "accuracy": 50, "weapons": 3}


@dataclass
class _Tally:
    """One player's figures, apart from those that Player and its score hold."""

    landed: int = 0  # shots that hurt at least one enemy
    landed_tick: int = -1
    died: bool = False  # a mode may clear the scores, as winner stays on does for each duel
    streak: int = 0
    best_streak: int = 0
    run: int = 0
    best_run: int = 0
    frag_tick: int = 0
    weapons: set[str] = field(default_factory=set)  # those that it has fragged with
    points: int = 0
    scored: Highlight | None = None  # when its points last rose


class Summariser(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._tallies: dict[Player, _Tally] = defaultdict(_Tally)
        self._roster_changes = 0  # as of the last look at the scores
        self._last_death: Highlight | None = None
        self._summary = Summary({}, [], None)

    def think(self) -> None:
        if self._roster_changes == self.match.players.changes:
            return
        self._roster_changes = self.match.players.changes
        for player in self.match.players:
            tally = self._tallies[player]
            if player.score.points > tally.points:
                tally.scored = Highlight(self.match.tick, player.origin)
            tally.points = player.score.points

    def damaged(self, victim: Target, attack: Attack) -> None:
        player = attack.attacker
        hostile = player and (not isinstance(victim, Avatar) or player.is_enemy(victim.player))
        if player and hostile and self.match.scoring and self._is_weapon(attack.cause):
            tally = self._tallies[player]
            tally.landed += tally.landed_tick != self.match.tick
            tally.landed_tick = self.match.tick

    def killed(self, victim: Player, attack: Attack) -> None:
        if not self.match.scoring:
            return
        killer = attack.attacker
        self._tallies[victim].streak = 0
        self._tallies[victim].died = True
        towards = killer.origin - victim.origin if killer else ZERO
        shift = towards.normalized() * min(towards.length / 2, MAX_SHIFT)
        self._last_death = Highlight(self.match.tick, victim.origin + shift)
        if killer and killer.is_enemy(victim):
            tally = self._tallies[killer]
            tally.streak += 1
            tally.run = 1 + tally.run * (self.match.tick - tally.frag_tick <= QUICK_SUCCESSION)
            tally.best_streak = max(tally.best_streak, tally.streak)
            tally.best_run = max(tally.best_run, tally.run)
            tally.frag_tick = self.match.tick
            if self._is_weapon(attack.cause):
                tally.weapons.add(attack.cause)

    def stage_changed(self, stage: Stage) -> None:
        if stage is Stage.INTERMISSION:
            players = self.match.players.playing()
            accuracy = {each.slot: self._accuracy(each) for each in players if each.shots}
            deciding = self._deciding_moment() if self.match.cvars[REPLAY].integer else None
            self._publish(Summary(accuracy, list(self._awards()), deciding))

    def forget(self, slot: int) -> None:
        """Take a player who has left out of the summary."""
        accuracy, awards, deciding = self._summary
        accuracy = {each: percent for each, percent in accuracy.items() if each != slot}
        self._publish(Summary(accuracy, [each for each in awards if each.slot != slot], deciding))

    def _publish(self, summary: Summary) -> None:
        self._summary = summary
        self.match.host.set_configstring(CS_SUMMARY, summary.write())

    def _is_weapon(self, cause: str) -> bool:
        return any(each.name == cause for each in self.match.weapons.values())

    def _accuracy(self, player: Player) -> int:
        """In percent. Turning a rocket back counts as firing a shot."""
        shots = player.shots + player.parries
        return min(100, round(100 * self._tallies[player].landed / (shots or 1)))

    def _figures(self, player: Player) -> dict[str, int]:
        tally = self._tallies[player]
        won = player.slot in self.match.referee.state.winners
        return {
            "flawless": player.score.frags if won and not tally.died else 0,
            "parries": player.parries,
            "streak": tally.best_streak,
            "multiple": tally.best_run,
            "accuracy": self._accuracy(player) if player.shots >= MIN_SHOTS else 0,
            "weapons": len(tally.weapons),
        }

    def _awards(self) -> Iterator[Award]:
        """In a tie, a person comes before a bot."""
        people_first = sorted(self.match.players.playing(), key=lambda each: each.is_bot)
        figures = {each.slot: self._figures(each) for each in people_first}
        for kind, least in THRESHOLDS.items():
            claims = (Award(kind, slot, each[kind]) for slot, each in figures.items())
            best = max(claims, key=lambda each: each.figure, default=None)
            if best and best.figure >= least:
                yield best

    def _deciding_moment(self) -> Highlight | None:
        """The death that ended the match, or else the last time that a winner scored.

        There is none if that was too long ago to be replayed.
        """
        match = self.match
        death = self._last_death
        if death and match.tick - death.tick <= JUST_BEFORE:
            return death
        winners = (each for each in match.players if each.slot in match.referee.state.winners)
        moment = max(filter(None, (self._tallies[each].scored for each in winners)), default=death)
        return moment if moment and match.tick - moment.tick <= REPLAY_REACH else None
