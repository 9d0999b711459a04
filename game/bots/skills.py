"""How bots differ: the five skill levels, and how each named opponent fights and when it talks.

game/shared/opponents.py has what the opponents say.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.api import ticks
from game.match import Attack, Avatar, Hooks, Match, Player
from game.shared import opponents
from game.shared.configstrings import Stage
from game.shared.weapons import GRENADES, NAILS, RAILGUN, Weapon

TALK_CHANCE = 0.5  # that it remarks on a frag between itself and a person
TALK_INTERVAL = ticks(12)  # the least between two remarks, whoever makes them


class Skill(NamedTuple):
    reaction: float  # seconds from seeing an enemy to turning on them
    turn_rate: float  # degrees a second, at the most
    aim_error: float  # degrees: the standard deviation of a slow drift
    lead: float  # the share of an enemy's movement that it aims ahead by
    hesitation: float  # seconds that it may wait, once reloaded, to fire again
    pace: float  # the share of running speed
    strafe: float  # how hard it weaves in a fight, from 0 to 1
    dodge: float  # the chance that it notices a rocket or a grenade
    dash: float  # the chance that it dashes at a rocket that it has noticed; 0 never dashes
    sight: float  # the share of a view's width and height within which it sees
    # The rest are the same at every level. A named opponent has its own: see TRAITS.
    favourite: Weapon | None = None  # it starts with this, and uses it while it has ammo
    fight_range: float = 0  # units that it keeps from an enemy; 0 is whatever suits its weapon
    greed: float = 1  # scales how far it goes for an item; above 1, it runs from a fight for one
    restless: bool = False  # it dashes whenever there is room


# fmt: off
SKILLS = MappingProxyType({
    #        reaction turn  error lead hesitation pace strafe dodge dash sight
    1: Skill(0.90,    150,  17.0, 0.0, 1.40,      0.65, 0.2,  0.00, 0.0, 0.70),
    2: Skill(0.60,    260,  11.0, 0.3, 0.70,      0.85, 0.5,  0.20, 0.0, 0.80),
    3: Skill(0.38,    400,   6.0, 0.6, 0.35,      1.00, 0.7,  0.50, 0.0, 0.90),
    4: Skill(0.26,    600,   3.5, 0.8, 0.12,      1.00, 0.9,  0.75, 0.3, 0.95),
    5: Skill(0.15,    900,   1.5, 1.0, 0.00,      1.00, 1.0,  1.00, 0.6, 1.00),
})
# fmt: on


# The fields of Skill that are a named opponent's own, at any level.
TRAITS: Mapping[opponents.Opponent, Mapping[str, Any]] = MappingProxyType(
    {
        opponents.PIP: {"strafe": 0.05, "dodge": 0, "dash": 0},
        opponents.BRICK: {"favourite": NAILS, "fight_range": 50, "greed": 0.2},
        opponents.CINDER: {"favourite": GRENADES, "fight_range": 220},
        opponents.MAGPIE: {"greed": 4},
        opponents.VESPER: {"favourite": RAILGUN, "fight_range": 420, "strafe": 0.3},
        opponents.SKITTER: {"restless": True, "dash": 0.2, "strafe": 1},
        opponents.PRISM: {"dash": 1, "dodge": 1},
    }
)


def skill_of(bot: Player) -> int:
    return int(bot.userinfo["skill"])


def skill_with_traits(bot: Player) -> Skill:
    skill = SKILLS[skill_of(bot)]
    return skill._replace(**TRAITS[bot.opponent]) if bot.opponent else skill


class Characters(Hooks):
    """Gives each named opponent its favourite weapon, and has it talk."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._greeted: set[Player] = set()
        self._next_remark = 0  # a tick

    def spawned(self, avatar: Avatar) -> None:
        player = avatar.player
        if opponent := player.opponent:
            if weapon := skill_with_traits(player).favourite:
                avatar.give_weapon(weapon)
            if player not in self._greeted and self.match.tick >= self._next_remark:
                self._greeted.add(player)
                self._say(player, opponent.greeting)

    def killed(self, victim: Player, attack: Attack) -> None:
        killer = attack.attacker
        if not killer or killer.is_bot == victim.is_bot or self.match.tick < self._next_remark:
            return
        bot = killer if killer.is_bot else victim
        if (opponent := bot.opponent) and self.match.random.random() < TALK_CHANCE:
            lines = opponent.boasts if bot is killer else opponent.excuses
            self._say(bot, self.match.random.choice(lines))

    def stage_changed(self, stage: Stage) -> None:
        players = self.match.players.playing()
        winners = self.match.referee.state.winners
        if any(each.slot in winners and not each.is_bot for each in players):
            for each in players:
                if (opponent := each.opponent) and each.slot not in winners:
                    self._say(each, opponent.last_word)

    def _say(self, bot: Player, text: str) -> None:
        self._next_remark = self.match.tick + TALK_INTERVAL
        self.match.host.send_command(None, "chat", "all", bot.name, text)
