"""One bot, for the length of one life. It plans ten times a second, and only aims in between."""

from engine.api import ATTACK, ZERO, UserCommand
from game.bots.dodging import Dodger
from game.bots.gunner import Gunner
from game.bots.legs import Legs
from game.bots.navigation.navigator import Navigator
from game.bots.navigation.route import Route
from game.bots.orders import Order
from game.bots.recruiting import skill_of
from game.bots.senses import Senses
from game.bots.skills import SKILLS
from game.bots.tactics import Tactics
from game.match import Avatar


class Bot:
    def __init__(self, avatar: Avatar, navigator: Navigator) -> None:
        self.avatar, skill = avatar, SKILLS[skill_of(avatar.player)]
        self._senses = Senses(avatar, skill)
        self._tactics = Tactics(avatar, self._senses, navigator)
        self._dodger = Dodger(avatar, skill, self._senses)
        self._legs = Legs(avatar, skill, Route(navigator))
        self._gunner = Gunner(avatar, skill)
        self._move = ZERO

    def plan(self, order: Order | None) -> None:
        self._senses.look()
        foe = self._senses.foe
        self._move = self._legs.plan(self._tactics.goal(order), foe, self._dodger.escape())
        self._gunner.plan(foe, self._senses.clue, self._move)

    def command(self) -> UserCommand:
        gunner, number = self._gunner, self.avatar.player.command.number + 1
        buttons = ATTACK if gunner.track() else 0
        return UserCommand.of(number, self._move, gunner.degrees, buttons, gunner.impulse)
