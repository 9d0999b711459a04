"""What lasts from one match to the next: who has won how often, and the cup in progress."""

from engine.api import ConnectionPhase
from game.shared import configstrings as cs
from game.shared.modes.options import ROSTER
from game.shared.names import plain
from ui.couch.cup import Cup, Wins
from ui.interface import Interface, Overlay

START_TIME = 0.5  # seconds for a round's map to begin loading, once it has been asked for


class Evening(Overlay):
    """Counts each person's wins, from the results that the server announces.

    A match counts if it had several seats. A cup counts as one win, however many rounds it took.
    """

    def __init__(self, ui: Interface) -> None:
        super().__init__(ui)
        self.cup: Cup | None = None
        self.wins = Wins()
        self._names: dict[int, str] = {}  # of the people, by slot, as their wins are counted
        self._saw_play = False  # in the last frame; not so for a guest who joins at the results
        self._seconds_elsewhere = 0.0  # for which something other than the cup's round has run

    def think(self, seconds: float) -> None:
        match = cs.read_match(self.host.configstring)
        over = match.stage is cs.Stage.INTERMISSION
        if self.cup:
            self._follow_cup(self.cup, seconds, over)
        if over and self._saw_play:
            players = cs.read_players(self.host.configstring)
            self._count([each.name for each in players if each.slot in match.winners])
        if self.wins.most or (self.cup and self.cup.wins.most):
            self._follow_names()
        else:
            self._names = {}
        self._saw_play = bool(self.host.configstring(cs.CS_MATCH)) and not over

    def change_game(self, seat: int) -> None:
        """From a match: open the menu that set it up. The players keep their seats."""
        public = self.host.cvars.number("sv_public")
        self.ui.open("cup" if self.cup else "hostmatch" if public else "match", seat)

    def _count(self, winners: list[str]) -> None:
        if cup := self.cup:
            cup.wins.add(winners)
            self.wins.add(each for each in winners if cup.wins[each] >= cup.rules.goal)
        elif len(self.host.seats()) > 1:
            self.wins.add(winners)

    def _follow_names(self) -> None:
        """Move the wins of a person who has taken a new name, as by making a profile.

        If the old name is a profile's or is on the roster, somebody else has taken the controls,
        and the wins stay behind. Names that a player only steps through in a menu do not count.
        """
        players = (
            () if self.host.cvars.read(ROSTER.name) else cs.read_players(self.host.configstring)
        )
        now = {each.slot: each.name for each in players if not each.skill}
        before = {slot: self._names.get(slot, name) for slot, name in now.items()}
        self._names = before if self.ui.is_paused else now
        if renamed := {before[slot]: it for slot, it in self._names.items() if it != before[slot]}:
            profiles = set(map(plain, self.ui.seating.profiles.names().values()))
            renamed = {old: new for old, new in renamed.items() if plain(old) not in profiles}
            self.wins.rename(renamed)
            if self.cup:
                self.cup.wins.rename(renamed)

    def _follow_cup(self, cup: Cup, seconds: float, over: bool) -> None:
        """Drop the cup if the players have left it, or have started something else."""
        host = self.host
        running = [cs.read_serverinfo(host.configstring, key) for key in ("mapname", "g_gametype")]
        in_round = running == [cup.round.map, str(cup.round.mode.number)]
        if host.status.phase is ConnectionPhase.LOADING or (in_round and (over or not cup.is_won)):
            self._seconds_elsewhere = 0
        else:
            self._seconds_elsewhere += min(seconds, START_TIME / 10)  # one slow frame is not enough
        if self._seconds_elsewhere > START_TIME:
            self.cup = None
            self._seconds_elsewhere = 0
