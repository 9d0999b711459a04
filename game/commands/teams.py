"""The commands by which a player joins a team, spectates or dies, and the team overlay's data."""

from engine.api import Call, Kind, UserError, command, ticks
from game.combat import kill_avatar
from game.entities.spectator import Spectator
from game.match import Attack, Match, Player
from game.mode import Mode
from game.players.absences import Absences
from game.registry import GameRegistry
from game.shared.teams import SIDES, Team

OVERLAY_INTERVAL = ticks(0.5)


def join(match: Match, player: Player, wish: Team) -> None:
    """Put a player on the team that the mode allows for their wish, and announce any change."""
    team = match.system(Mode).team_for(player, wish)
    # The session carries the team to the next map. For a player whom the mode keeps waiting as a
    # spectator, it holds the wish instead, which is how the mode knows that they want to play.
    player.client.session["team"] = wish if team is Team.SPECTATOR else team
    match.players.changes += 1
    if team is not player.team:
        match.system(Absences).step_out(player)
        match.change_team(player, team)
        place = {Team.SPECTATOR: "the spectators", Team.FREE: "the game"}.get(team, team)
        match.announce(f"{player.label} joined {place}")


@command("team [red|blue|free|spectator]", "Join a team, or show yours.", Kind.PLAYER)
def team(match: Match, call: Call) -> None:
    player = match.players.caller(call)
    name = call.arg(1).lower()
    if not name:
        call.reply(f"your team is {player.team}")
    elif wish := next((each for each in Team if each.startswith(name)), None):
        join(match, player, wish)
    else:
        raise UserError(f'there is no team "{name[:40]}": there are {", ".join(Team)}')


def _camera(match: Match, player: Player) -> Spectator:
    """Make a player a spectator, and return their camera."""
    join(match, player, Team.SPECTATOR)
    if not isinstance(player.spectator, Spectator):
        raise UserError("the map is still loading")
    return player.spectator


@command(
    "follow [PLAYER...]", "Watch through a player's eyes; the first, if none is named.", Kind.PLAYER
)
def follow(match: Match, call: Call) -> None:
    player = match.players.caller(call)
    others = [each for each in match.players.playing() if each is not player]
    first = min(others, key=lambda each: each.slot, default=None)
    followed = match.players.find(call.rest(1)) if call.arg(1) else first
    if followed not in others:
        raise UserError(f"{followed.label} cannot be followed" if followed else "nobody is playing")
    _camera(match, player).follow(followed)


@command("follownext", "Watch the next player; after the last, fly free.", Kind.PLAYER)
def follownext(match: Match, call: Call) -> None:
    _camera(match, match.players.caller(call)).follow_next()


@command("kill", "Give up this life.", Kind.PLAYER)
def kill(match: Match, call: Call) -> None:
    player = match.players.caller(call)
    if player.avatar:
        kill_avatar(player.avatar, Attack(player, "suicide", 0))


@command("score", "Ask for the players' pings, as the scoreboard does.", Kind.PLAYER)
def score(match: Match, call: Call) -> None:
    pings = (f"{each.slot} {each.client.ping}" for each in match.players if not each.is_bot)
    match.host.send_command(call.slot, "pings", *pings)


class TeamInfoSender:
    """Sends `teaminfo` to each player whose userinfo has `teamoverlay`, when it has changed.

    Its arguments are one "slot health armor weapon" for each member of their team.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._sent: dict[Player, list[str]] = {}

    def think(self) -> None:
        if self._match.tick % OVERLAY_INTERVAL:
            return
        before, self._sent = self._sent, {}
        for player in self._match.players:
            if player.team in SIDES and player.userinfo_flag("teamoverlay"):
                rows = self._sent[player] = list(map(_row, self._match.players.on(player.team)))
                if rows != before.get(player):
                    self._match.host.send_command(player.slot, "teaminfo", *rows)


def _row(player: Player) -> str:
    if not (avatar := player.avatar):
        return f"{player.slot} 0 0 0"
    return f"{player.slot} {avatar.health} {avatar.armor} {avatar.state.weapon}"


def register(registry: GameRegistry) -> None:
    registry.command(team, follow, follownext, kill, score)
    registry.system(TeamInfoSender)
