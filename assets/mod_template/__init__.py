"""A mod to start from. Each frag heals the killer, and adds a star to their HUD until they die."""

from cgame.mod import CgameRegistry, Moment, Part
from engine.api import AUTO, Canvas, Cvar, CvarFlag, Stat
from game.mod import Attack, GameRegistry, Hooks, Match, Player

MOD_NAME = "mod_template"
MOD_VERSION = "0.1"

# What both ends must agree on. Names begin with the mod's, so that they clash with no other's.

STREAK = Stat("mod_template_streak", AUTO, int)
REWARD = Cvar("mod_template_reward", "25", CvarFlag.NONE, MOD_NAME, "Health for a frag.", (0, 100))


# The server's half.


class Streaks(Hooks):
    """Counts each player's frags since their last death."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.frags: dict[Player, int] = {}

    def killed(self, victim: Player, attack: Attack) -> None:
        self.frags.pop(victim, None)
        if (killer := attack.attacker) and (avatar := killer.avatar):
            self.frags[killer] = self.frags.get(killer, 0) + 1
            avatar.health = min(100, avatar.health + self.match.cvars[REWARD].integer)


def streak_of(player: Player) -> int:
    return player.avatar.match.system(Streaks).frags.get(player, 0) if player.avatar else 0


def register_game(registry: GameRegistry) -> None:
    registry.cvar(REWARD)
    registry.hooks(Streaks)
    registry.stat(STREAK, streak_of)


# The client's half.


class Stars(Part):
    """Draws sprites/streak_star.svg once for each frag."""

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        star, count = self.view.media.image("streak_star"), self.view.host.stat(STREAK)
        for index in range(count):
            x = canvas.size.x / 2 + (index - (count - 1) / 2) * 30
            canvas.image(star, (x, canvas.size.y - 90), 28)


def register_cgame(registry: CgameRegistry) -> None:
    registry.stat(STREAK)
    registry.part(Stars)
