"""The menu of orders for the bots on a player's team."""

from collections.abc import Sequence
from functools import partial

from engine.api import Call, command
from game.shared.configstrings import read_players
from game.shared.teams import ORDERS, SIDES
from ui.interface import Interface
from ui.page import Page
from ui.registry import UiRegistry
from ui.rows import Button, Row

HELP = (
    "Your bots attack the other team.",
    "Your bots guard your base.",
    "Your bots stay with you.",
    "Your bots decide for themselves.",
)


class OrdersMenu(Page):
    title, width = "Orders", 520

    def subtitle(self) -> str:
        return self.ui.seating.name(self.seat)

    def rows(self) -> Sequence[Row]:
        me, players = self.ui.seating.player(self.seat), read_players(self.host.configstring)
        team = me.team if me and me.team in SIDES else None
        has_bots = any(each.skill and each.team is team for each in players)
        return [
            Button(
                order.title(),
                partial(self._give, order),
                help=help if has_bots else "There are no bots on your team.",
                enabled=has_bots,
            )
            for order, help in zip(ORDERS, HELP, strict=True)
        ]

    def _give(self, order: str) -> None:
        self.close()
        self.host.run("order", order, seat=self.seat)


@command("ui_teamOrders", "Open the menu of orders for your team's bots.")
def team_orders(ui: Interface, call: Call) -> None:
    ui.open("orders", call.seat)


def register(registry: UiRegistry) -> None:
    registry.menu("orders", OrdersMenu)
    registry.command(team_orders)
