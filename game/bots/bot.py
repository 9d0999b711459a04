"""One bot, put together from its parts, and the system that runs all the bots each tick."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from engine.api import ATTACK, DASH, ZERO, UserCommand, Vec
from game.bot_api import BotFunction
from game.bots.aiming import AimControl
from game.bots.dodging import Dodger
from game.bots.evading import Evader
from game.bots.mod_bot import PROGRAM, ModBot
from game.bots.movement import MoveControl
from game.bots.senses import Senses
from game.bots.skills import Skill, skill_with_traits
from game.bots.tactics import Order, Tactics
from game.match import Avatar, Match, Player
from game.navigation.navigator import RouteFollower
from game.shared.teams import Team
from game.user_commands import run_user_command

# Ticks. All bots plan in the same tick. That costs less than taking turns, because the processor's
# caches go cold between ticks, and are filled with the planning code once for all of them.
PLAN_INTERVAL = 6


class Bot:
    """Controls one avatar, for its one life. It plans ten times a second, and aims every tick."""

    def __init__(self, avatar: Avatar, skill: Skill) -> None:
        self.avatar = avatar
        self._senses = Senses(avatar, skill)
        self._tactics = Tactics(avatar, self._senses, skill.greed)
        self._dodger = Dodger(avatar, skill, self._senses)
        self._movement = MoveControl(avatar, skill, RouteFollower(avatar.match.navigator))
        self._evader = Evader(avatar, skill)
        self._panes = self._movement.panes
        self._aim = AimControl(avatar, skill)
        self._move = ZERO
        self._at_pane = False
        self._dash: Vec | None = None  # the way to dash in the next command

    def plan(self, order: Order | None) -> None:
        """Look around, pick a goal, and decide which way to run and whom to shoot at."""
        self._senses.look()
        enemy = self._senses.enemy
        goal = self._tactics.goal(order)
        self._move = self._movement.plan(goal, enemy, self._dodger.escape())
        way = self._panes.way
        self._at_pane = way is not None
        if way:
            self._aim.plan(None, None, way)
            self._dash = self._panes.dash(way)
            self._aim.impulse = self._panes.weapon()
        else:
            self._dash = self._dodger.dash(self._move, goal)
            self._aim.plan(enemy, self._senses.last_known, self._move)
        self._move = self._evader.steer(self._move)
        self._dash = self._evader.dash or self._dash

    def command(self) -> UserCommand:
        """This tick's user command: the planned move, with a fresh aim and trigger."""
        aim, number = self._aim, self.avatar.player.command.number + 1
        dash, self._dash = self._dash, None
        fires = aim.track() or (self._at_pane and self._panes.fires(aim.degrees))
        buttons = (ATTACK if fires else 0) | (DASH if dash else 0)
        enemy = self._senses.enemy
        buttons |= self.avatar.match.hooks.bot_buttons(self.avatar, enemy.target if enemy else None)
        return UserCommand.of(number, dash or self._move, aim.degrees, buttons, aim.impulse)


def _is_ours(avatar: Avatar) -> bool:
    """A bot with `puppet` in its userinfo is left to whatever added it."""
    player = avatar.player
    return player.is_bot and not (player.userinfo_flag("puppet") or _program_of(avatar))


def _program_of(avatar: Avatar) -> BotFunction | None:
    name = avatar.player.userinfo.get(PROGRAM, "") if avatar.player.is_bot else ""
    return avatar.match.registry.bots.get(name)


class BotRunner:
    """Gives each living bot a Bot, and runs its user command each tick as a person's is run."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._bots: dict[Avatar, Bot] = {}
        self._mods_bots = WeakKeyDictionary[Player, ModBot]()
        self.orders: dict[Team, Order] = {}
        # If this is set, an exception in a mod's bot goes to it, and does not end the match.
        self.on_fault: Callable[[Player, Exception], None] | None = None

    def think(self) -> None:
        match = self._match
        if match.referee.over:
            return
        planning = match.tick % PLAN_INTERVAL == 0
        if planning:
            self._bots = {it: bot for it, bot in self._bots.items() if it.alive and _is_ours(it)}
        for player in match.players:
            avatar = player.avatar
            if avatar and (bot := self._bots.get(avatar) or self._new_bot(avatar)):
                if planning:
                    bot.plan(self._order_for(player.team))
                run_user_command(match, player, bot.command())
            elif avatar and (program := _program_of(avatar)):
                self._run_program(avatar, program)

    def _run_program(self, avatar: Avatar, program: BotFunction) -> None:
        player = avatar.player
        if player not in self._mods_bots:
            self._mods_bots[player] = ModBot(self._match, program)
        try:
            command = self._mods_bots[player].command(avatar)
        except Exception as error:
            if not self.on_fault:
                raise
            self.on_fault(player, error)
        else:
            run_user_command(self._match, player, command)

    def _new_bot(self, avatar: Avatar) -> Bot | None:
        if _is_ours(avatar):
            self._bots[avatar] = Bot(avatar, skill_with_traits(avatar.player))
        return self._bots.get(avatar)

    def _order_for(self, team: Team) -> Order | None:
        """A team's standing order. It is cancelled when its giver leaves the team."""
        order = self.orders.get(team)
        if order and not (order.giver in self._match.players and order.giver.team is team):
            del self.orders[team]
        return self.orders.get(team)
