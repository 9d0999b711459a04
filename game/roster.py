"""Who is in the match, and the configstrings that tell clients their names, teams and scores."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from typing import Generic, TypeVar

from engine.api import Call, Client, GameHost, Table, UserError, closed, encode_info
from game.shared.configstrings import COLUMN, CS_PLAYERS, CS_SCORES, Score
from game.shared.fighters import ACE, parse_fighter
from game.shared.names import MAX_NAME, clean_name, plain
from game.shared.opponents import Opponent, opponent_named
from game.shared.teams import SIDES, Team, parse_colour


@dataclass(eq=False)
class RosterEntry:
    """A player as the scoreboard knows them. `Player`, in match.py, adds their state in play."""

    client: Client
    team: Team = Team.SPECTATOR
    name: str = ""  # cleaned, and unique in the match
    name_override: str = ""  # see Roster.rename
    score: Score = field(default_factory=Score)
    columns: dict[str, str] = field(default_factory=dict)  # see Roster.set_column
    cooperates: bool = False  # the mode makes allies of all the players

    @cached_property
    def slot(self) -> int:
        """Its number on the server, from 0, by which clients know it."""
        return self.client.slot

    @cached_property
    def opponent(self) -> Opponent | None:
        """Which of the named opponents it is, if it is a bot that has one's name."""
        return opponent_named(self.userinfo.get("name", "")) if self.is_bot else None

    @property
    def playing(self) -> bool:
        """Whether it is no spectator. A dead player is still playing."""
        return self.team is not Team.SPECTATOR

    @property
    def wants_to_play(self) -> bool:
        """Whether it is playing, or the mode is keeping it waiting as a spectator."""
        return self.client.session["team"] != Team.SPECTATOR

    @cached_property
    def is_bot(self) -> bool:
        """Whether the server plays it."""
        return self.client.bot

    @property
    def userinfo(self) -> Mapping[str, str]:
        """Its USERINFO cvars. The client chose the values, so check any that you use."""
        return self.client.userinfo

    @property
    def label(self) -> str:
        """Its name, for use in a sentence: a colour in the name does not run on into the rest."""
        return closed(self.name)

    def is_ally(self, other: RosterEntry) -> bool:
        """Whether `other` is a team-mate. A player is not their own ally."""
        together = self.cooperates or (self.team is other.team and self.team in SIDES)
        return together and other is not self

    def is_enemy(self, other: RosterEntry) -> bool:
        """Whether `other` is neither this player nor a team-mate."""
        return other is not self and not self.is_ally(other)

    def userinfo_flag(self, key: str) -> bool:
        """Whether this key of its userinfo is present, and is not 0."""
        return self.userinfo.get(key, "0") != "0"


P = TypeVar("P", bound=RosterEntry)


class Roster(Generic[P]):
    """A match's players, by slot. One may join or leave while it is being iterated."""

    def __init__(self, host: GameHost) -> None:
        self._host = host
        self._players: dict[int, P] = Table(lambda slot: f"there is no player in slot {slot!r}")
        self.changes = 0  # counts joins, leaves, and changes of name, team, wish and score

    def __iter__(self) -> Iterator[P]:
        """Every player."""
        return iter(list(self._players.values()))

    def __getitem__(self, slot: int) -> P:
        """The player in a slot."""
        return self._players[slot]

    def __contains__(self, player: P) -> bool:
        return self._players.get(player.slot) is player

    def add(self, player: P) -> None:
        self._players[player.slot] = player
        self.publish(player)
        self.set_score(player, player.score)

    def remove(self, player: P) -> None:
        del self._players[player.slot]
        self.changes += 1
        self._host.set_configstring(CS_PLAYERS + player.slot, "")
        self._host.set_configstring(CS_SCORES + player.slot, "")

    def on(self, team: Team) -> list[P]:
        """The players of one team."""
        return [each for each in self._players.values() if each.team is team]

    def playing(self) -> list[P]:
        """All but the spectators, alive or dead."""
        return [each for each in self._players.values() if each.playing]

    def caller(self, call: Call) -> P:
        """The player who sent a command of the kind PLAYER."""
        assert call.slot is not None
        return self._players[call.slot]

    def named(self, who: str) -> P | None:
        """The player with this slot or this name, if there is one."""
        by_slot = [each for each in self if str(each.slot) == who]
        return next(chain(by_slot, (each for each in self if plain(each.name) == plain(who))), None)

    def find(self, who: str) -> P:
        """As `named`, but raises UserError if there is none."""
        if not (player := self.named(who)):
            raise UserError(f'there is no player "{who[:40]}": see status')
        return player

    def publish(self, player: P) -> None:
        """Validate the name and looks in a player's userinfo, and set their configstring."""
        self.changes += 1
        userinfo = player.userinfo
        wanted = player.name_override or userinfo.get("name", "")
        player.name = self._unique(player, clean_name(wanted))
        colour = userinfo.get("color", "")
        fighter = parse_fighter(userinfo.get("fighter", "")) or ACE
        info = {
            "name": player.name,
            "team": player.team.value,
            "color": colour if parse_colour(colour) else str(player.slot % 8 + 1),
            "skill": userinfo.get("skill", "") if player.is_bot else "",
            "opponent": player.opponent.name if player.opponent else "",
            "fighter": "" if fighter is ACE else fighter.key,
        }
        info |= {COLUMN + title: text for title, text in player.columns.items()}
        self._host.set_configstring(CS_PLAYERS + player.slot, encode_info(info))

    def set_column(self, player: P, title: str, value: int | str) -> None:
        """Give a player a value in a column of the scoreboard. Every client is sent a change."""
        if player.columns.get(title) != str(value):
            if any(not it.isprintable() or set(it) & set('\\";') for it in (title, str(value))):
                raise UserError(f'the column {title} cannot hold \\, ", ; or a line break')
            player.columns[title] = str(value)
            if player in self:
                self.publish(player)

    def rename(self, player: P, name: str) -> None:
        """Show a player under another name; with "", under their own again."""
        player.name_override = name
        if player in self:
            self.publish(player)

    def set_score(self, player: P, score: Score) -> None:
        player.score = score
        self.changes += 1
        if player in self:  # a mod may still hold one who has left
            self._host.set_configstring(CS_SCORES + player.slot, score.write())

    def award(self, player: P, gain: Score) -> None:
        """Add `gain` to a player's score, field by field, whether or not play counts."""
        self.set_score(player, Score(*map(sum, zip(player.score, gain, strict=True))))

    def _unique(self, player: P, name: str) -> str:
        """`name`, with a number after it if another player has it."""
        taken = {plain(each.name) for each in self if each is not player}
        numbered = (f"{name[: MAX_NAME - 5]} ({number})" for number in count(2))
        return next(each for each in chain([name], numbered) if plain(each) not in taken)
