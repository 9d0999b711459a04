"""Adding and removing bots in the middle of a match."""

from collections.abc import Sequence
from functools import partial

from game.shared.configstrings import PlayerInfo, read_players
from game.shared.teams import SIDES, TEAM_COLOURS, Team
from ui.interface import Interface
from ui.page import Page
from ui.rows import Button, Choice, Row

SKILLS = ("Novice", "Easy", "Fair", "Hard", "Ruthless")


def skill_names() -> dict[str, str]:
    return {str(number): name for number, name in enumerate(SKILLS, 1)}


class BotsMenu(Page):
    title, width = "Bots", 620

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._skill = self.host.cvars.read("bot_skill")

    def rows(self) -> Sequence[Row]:
        strings = self.host.configstring
        sides = SIDES if self.ui.gametype.teams else (Team.FREE,)
        players = sorted(read_players(strings), key=lambda each: each.slot)
        adders = (
            Button(
                "Add a bot",
                partial(self._add, team),
                team.title() if team in SIDES else "",
                colour=TEAM_COLOURS.get(team),
                help="The bot joins the match at once.",
            )
            for team in sides
        )
        removers = (
            Button(
                f"Remove {bot.name}",
                partial(self._remove, bot),
                skill_names().get(str(bot.skill), ""),
                colour=bot.paint,
                help="The bot leaves, and is not replaced.",
            )
            for bot in players
            if bot.skill
        )
        help = "The skill of the next bot that you add."
        skill = Choice("Skill", skill_names(), self._skill, self._choose, help=help)
        return [*adders, skill, *removers]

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
            self.ui.set_cvar("bot_minplayers", str(minimum + step))
