"""The system that moves all of a match's bots."""

from game.bots.bot import Bot
from game.bots.navigation.navigator import Navigator
from game.bots.orders import Order
from game.match import Avatar, Match
from game.shared.teams import Team
from game.user_commands import run_user_command

PLAN_INTERVAL = 6  # ticks; the bots take turns, so that each tick has the same share


class Crew:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._navigator = Navigator(match.world)
        self._bots: dict[Avatar, Bot] = {}
        self.orders: dict[Team, Order] = {}

    def think(self) -> None:
        match, tick = self._match, self._match.tick
        if match.referee.over:
            return
        self._navigator.think()
        before, self._bots = self._bots, {}
        for player in match.players:
            if not ((avatar := player.avatar) and player.client.bot):
                continue
            bot = self._bots[avatar] = before.get(avatar) or Bot(avatar, self._navigator)
            if (tick + player.slot) % PLAN_INTERVAL == 0:
                bot.plan(self._order_for(player.team))
            run_user_command(match, player, bot.command())

    def _order_for(self, team: Team) -> Order | None:
        """An order lapses when its giver leaves the team."""
        order = self.orders.get(team)
        if order and not (order.giver in self._match.players and order.giver.team is team):
            del self.orders[team]
        return self.orders.get(team)
