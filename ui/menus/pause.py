"""The pause menu, which ESC opens in a match, and the pages behind its rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.api import Call, closed, command
from game.shared.configstrings import PlayerInfo, read_players
from game.shared.teams import SIDES, TEAM_COLOURS, Team
from ui.couch.evening import Evening
from ui.cvar_rows import SKILLS
from ui.interface import Interface
from ui.match_rules import leave_match
from ui.page import Page, confirm_row
from ui.registry import MenuItem
from ui.rows import Button, Choice, Row
from ui.solo.career import Career


class SeatPage(Page):
    """A page that is about one seat's player, and names them."""

    width = 560

    def subtitle(self) -> str:
        return self.ui.seating.name(self.seat)

    @property
    def is_host(self) -> bool:
        return self.host.cvars.read("sv_running") == "1"


class PauseMenu(SeatPage):
    def __init__(self, ui: Interface, seat: int, items: Sequence[MenuItem]) -> None:
        super().__init__(ui, seat)
        self._items = items
        self.title = "Paused" if ui.match_is_private else "Menu"

    def rows(self) -> list[Row]:
        match = "Restart, or change the game." if self.is_host else "Only the host can change it."
        return [
            Button("Resume", self.ui.close_all, help="Back to the match."),
            self._row("Players", PlayersMenu, "Teams, seats, profiles and bots."),
            replace(self._row("Match", MatchMenu, match), enabled=self.is_host),
            *(Button(it.label, partial(self._run, it.command), help=it.help) for it in self._items),
            self.link("Settings", "settings", "Controls, video and sound."),
            self._row("Leave", LeaveMenu, "Leave the match, or quit."),
        ]

    def _row(self, label: str, page: type[SeatPage], help: str) -> Row:
        return Button(label, lambda: self.ui.push(page(self.ui, self.seat)), help=help)

    def _run(self, command: str) -> None:
        self.close()
        self.host.queue(command, seat=self.seat)


class PlayersMenu(SeatPage):
    title = "Players"

    def rows(self) -> list[Row]:
        seats = "Join, or change your profile or your looks."
        return [
            self._team_row(),
            self.link("Seats", "players", seats, enabled=not self.ui.xray.demos.playing),
            self._bots_row(),
        ]

    def _team_row(self) -> Row:
        team = self.ui.seating.team(self.seat)
        playing = bool(self.ui.seating.player(self.seat))
        row = self.link("Change team", "team", "Change sides, or watch.", team.title() * playing)
        return replace(row, colour=TEAM_COLOURS.get(team), enabled=playing)

    def _bots_row(self) -> Row:
        if not self.is_host:
            return self.link("Bots", "bots", "Only the host can do this.", enabled=False)
        if self.host.cvars.read("bot_enable") == "0":
            return self.link("Bots", "bots", "Bots are off (bot_enable 0).", enabled=False)
        warning = " ^3That forfeits the medal." * bool(self.ui.overlay(Career).rung)
        return self.link("Bots", "bots", f"Add and remove bots.{warning}")


class MatchMenu(SeatPage):
    title = "Match"

    def rows(self) -> list[Row]:
        restart = partial(self.ui.run, "map_restart")
        change = partial(self.ui.overlay(Evening).change_game, self.seat)
        again = "Start this match again."
        return [
            confirm_row(self, "Restart", "Every score goes back to 0.", restart, again),
            Button("Change the game", change, help="Another mode or map. All keep their seats."),
        ]


class LeaveMenu(SeatPage):
    """It is its own confirmation, so the focus starts on Cancel."""

    title = "Leave?"

    def rows(self) -> list[Row]:
        seated = self.ui.seating.seated()
        others_stay = self.seat in seated and len(seated) > 1
        whom = "everyone" if self.is_host else "everyone on this computer"
        return [
            Button("Cancel", self.close, help="Stay in the match."),
            *[Button("Leave seat", self._leave_seat, help="The others play on.")] * others_stay,
            Button(
                "End the match" if others_stay else "Leave the match",
                partial(leave_match, self.ui),
                help=f"It ends for {whom}.",
            ),
            Button("Quit", partial(self.ui.run, "quit"), help="This closes Glass Arena."),
        ]

    def _leave_seat(self) -> None:
        self.ui.seating.leave(self.seat)
        self.ui.close_all()


class TeamMenu(SeatPage):
    title = "Team"

    def rows(self) -> list[Row]:
        sides = SIDES if self.ui.gametype.teams else (Team.FREE,)
        players = read_players(self.host.configstring)
        return [
            Button(
                {Team.FREE: "Play", Team.SPECTATOR: "Watch"}.get(team, f"Join {team}"),
                partial(self._join, team),
                ", ".join(closed(each.name) for each in players if each.team is team),
                colour=TEAM_COLOURS.get(team),
            )
            for team in (*sides, Team.SPECTATOR)
        ]

    def _join(self, team: Team) -> None:
        self.ui.seating.choose_team(self.seat, team)
        self.ui.close_all()


ORDERS = {  # what the command `order` takes
    "attack": "Your bots attack the other team.",
    "defend": "Your bots guard your base.",
    "escort": "Your bots stay with you.",
    "roam": "Your bots decide for themselves.",
}


class BotsMenu(Page):
    title = "Bots"
    width = 620

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._skill = self.host.cvars.read("bot_skill")

    def rows(self) -> list[Row]:
        sides = SIDES if self.ui.gametype.teams else (Team.FREE,)
        bots = [each for each in read_players(self.host.configstring) if each.skill]
        bots.sort(key=lambda each: each.slot)
        help = "The skill of the next bot that you add."
        skill = Choice("Skill", SKILLS, self._skill, self._choose, help=help)
        return [*map(self._add_row, sides), skill, *map(self._remove_row, bots)]

    def _add_row(self, team: Team) -> Row:
        side = team.title() if team in SIDES else ""
        help = "The bot joins the match at once."
        add = partial(self._add, team)
        return Button("Add a bot", add, side, colour=TEAM_COLOURS.get(team), help=help)

    def _remove_row(self, bot: PlayerInfo) -> Row:
        skill = SKILLS.get(str(bot.skill), "")
        help = "The bot leaves, and is not replaced."
        remove = partial(self._remove, bot)
        return Button(f"Remove {bot.name}", remove, skill, colour=bot.paint, help=help)

    def _choose(self, skill: str) -> None:
        self._skill = skill

    def _add(self, team: Team) -> None:
        if self.ui.run("addbot", "", self._skill, team):
            self._shift_minplayers(1)

    def _remove(self, bot: PlayerInfo) -> None:
        if self.ui.run("kick", str(bot.slot)):
            self._shift_minplayers(-1)

    def _shift_minplayers(self, step: int) -> None:
        """Keep `bot_minplayers` in step, or it would add or kick a bot and undo the change."""
        if minimum := int(self.host.cvars.number("bot_minplayers")):
            self.ui.set_for_match("bot_minplayers", str(minimum + step))


class OrdersMenu(SeatPage):
    title = "Orders"
    width = 520

    def rows(self) -> list[Row]:
        me = self.ui.seating.player(self.seat)
        players = read_players(self.host.configstring)
        team = me.team if me and me.team in SIDES else None
        has_bots = any(each.skill and each.team is team for each in players)
        no_bots = "" if has_bots else "There are no bots on your team."
        return [
            Button(name.title(), partial(self._give, name), help=no_bots or help, enabled=has_bots)
            for name, help in ORDERS.items()
        ]

    def _give(self, order: str) -> None:
        self.close()
        self.host.run("order", order, seat=self.seat)


@command(
    "ui_teamOrders",
    "Open the menu of orders for your team's bots. With several seats, give the next order.",
)
def team_orders(ui: Interface, call: Call) -> None:
    """A menu would take the screen and every device, so only a lone player gets one."""
    if ui.in_play and not ui.gametype.teams:
        ui.notify(call.seat, "no teams, so no bots to order")
    elif len(ui.host.seats()) > 1:
        ui.host.run("order", "next", seat=call.seat)
    else:
        ui.open("orders", call.seat)
