"""Who is in the match, and what everyone is told of them."""

from collections.abc import Iterator
from itertools import chain, count

from engine.api import Call, GameHost, UserError, encode_info
from game.player import Player
from game.shared.configstrings import CS_PLAYERS, CS_SCORES, Score
from game.shared.modes import MAX_NAME
from game.shared.names import clean_name, plain
from game.shared.teams import Team, parse_colour


class Roster:
    def __init__(self, host: GameHost) -> None:
        self._host = host
        self._players: dict[int, Player] = {}

    def __iter__(self) -> Iterator[Player]:
        return iter(list(self._players.values()))

    def __getitem__(self, slot: int) -> Player:
        return self._players[slot]

    def __contains__(self, player: Player) -> bool:
        return self._players.get(player.slot) is player

    def add(self, player: Player) -> None:
        self._players[player.slot] = player
        self.publish(player)
        self.set_score(player, Score())

    def remove(self, player: Player) -> None:
        del self._players[player.slot]
        self._host.set_configstring(CS_PLAYERS + player.slot, "")
        self._host.set_configstring(CS_SCORES + player.slot, "")

    def on(self, team: Team) -> list[Player]:
        return [each for each in self._players.values() if each.team is team]

    def playing(self) -> list[Player]:
        return [each for each in self._players.values() if each.playing]

    def caller(self, call: Call) -> Player:
        """Who sent a command of the kind PLAYER."""
        assert call.slot is not None
        return self._players[call.slot]

    def named(self, who: str) -> Player | None:
        """A player by slot or by name."""
        by_slot = [each for each in self if str(each.slot) == who]
        return next(chain(by_slot, (each for each in self if plain(each.name) == plain(who))), None)

    def find(self, who: str) -> Player:
        if not (player := self.named(who)):
            raise UserError(f'there is no player "{who[:40]}": see status')
        return player

    def publish(self, player: Player) -> None:
        """Validate a player's userinfo, and make game's own copy of it their configstring."""
        userinfo = player.client.userinfo
        player.name = self._unique(player, clean_name(player.stand_in or userinfo.get("name", "")))
        colour = userinfo.get("color", "")
        info = {
            "name": player.name,
            "team": player.team.value,
            "color": colour if parse_colour(colour) else str(player.slot % 8 + 1),
            "skill": userinfo.get("skill", "") if player.client.bot else "",
        }
        self._host.set_configstring(CS_PLAYERS + player.slot, encode_info(info))

    def set_score(self, player: Player, score: Score) -> None:
        player.score = score
        if player in self:  # a rocket can outlast its shooter
            self._host.set_configstring(CS_SCORES + player.slot, score.write())

    def award(self, player: Player, gain: Score) -> None:
        self.set_score(player, Score(*map(sum, zip(player.score, gain, strict=True))))

    def _unique(self, player: Player, name: str) -> str:
        taken = {plain(each.name) for each in self if each is not player}
        numbered = (f"{name[: MAX_NAME - 5]} ({number})" for number in count(2))
        return next(each for each in chain([name], numbered) if plain(each) not in taken)
