"""Telling one's team's bots what to do."""

from collections.abc import Sequence
from functools import partial

from engine.api import Call, command
from game.shared.configstrings import read_players
from game.shared.modes import ORDERS
from game.shared.teams import SIDES
from ui.interface import Interface
from ui.menu import Page
from ui.registry import UiRegistry
from ui.widgets.rows import Button, Row

HELP = ("Go for the other team.", "Hold the base.", "Stay with you.", "Let them decide.")


class OrdersMenu(Page):
    title, width = "Orders", 520

    def subtitle(self) -> str:
        return self.ui.couch.name(self.seat)

    def rows(self) -> Sequence[Row]:
        me, players = self.ui.couch.player(self.seat), read_players(self.host.configstring)
        team = me.team if me and me.team in SIDES else None
        heard = any(each.skill and each.team is team for each in players)
        return [
            Button(
                order.title(),
                partial(self._give, order),
                help=help if heard else "There are no bots on your team.",
                enabled=heard,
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
