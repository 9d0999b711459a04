"""Hold your fire, and you fade from sight. A shot, a dash or a wound shows you again.

A cloaked enemy is not sent to a client at all unless it is near, so no cheat could show it. Near
by, it is sent, and cgame draws it faintly.
"""

from cgame.mod import CgameRegistry, ClientPlayer, HudPlace, Moment, Part
from engine.api import AUTO, Canvas, clamp, ticks
from game.mod import (
    Attack,
    Avatar,
    Flag,
    GameRegistry,
    Hooks,
    Match,
    Mutator,
    Player,
    Target,
)

MOD_NAME = "Cloaking"

SURVIVAL = 7  # its g_gametype
CLOAK = Mutator(
    "cloak",
    "Cloaking",
    "Hold your fire for two seconds, and you fade from sight.",
    excludes={SURVIVAL: "drones do not need to see you"},
)
CLOAKED = "cloak slots"  # a configstring: the slots of those who are cloaked
DELAY = ticks(2)
FADE_TIME = ticks(0.5)  # it is still sent to all for this long, so that they see it fade
NOTICED_WITHIN = 190  # units
FRIEND_OPACITY, ENEMY_OPACITY = 0.45, 0.16


class Cloaks(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.shown_at: dict[Avatar, int] = {}  # the last tick at which each gave itself away

    def show(self, avatar: Avatar) -> None:
        if avatar.alive:
            self.shown_at[avatar] = self.match.tick

    def spawned(self, avatar: Avatar) -> None:
        self.show(avatar)

    def dashed(self, avatar: Avatar) -> None:
        self.show(avatar)

    def damaged(self, victim: Target, attack: Attack) -> None:
        if isinstance(victim, Avatar):
            self.show(victim)

    def despawning(self, avatar: Avatar) -> None:
        self.shown_at.pop(avatar, None)

    def think(self) -> None:
        match = self.match
        carriers = [each.carrier for each in match.entities if isinstance(each, Flag)]
        for avatar in match.avatars():
            if avatar.reload or avatar in carriers or not match.scoring:
                self.show(avatar)
        cloaked = (it for it, tick in self.shown_at.items() if match.tick - tick >= DELAY)
        slots = " ".join(str(each.player.slot) for each in cloaked)
        match.host.set_configstring(match.host.index_of(CLOAKED), slots)

    def may_see(self, viewer: Player, avatar: Avatar) -> bool:
        quiet_for = self.match.tick - self.shown_at.get(avatar, self.match.tick)
        if quiet_for < DELAY + FADE_TIME or viewer.is_ally(avatar.player):
            return True
        eye = viewer.avatar
        return eye is not None and (eye.origin - avatar.origin).length < NOTICED_WITHIN


def register_game(registry: GameRegistry) -> None:
    registry.configstring(CLOAKED, AUTO)
    registry.mutator(CLOAK, Cloaks)


class Fading(Part):
    hud_place = HudPlace.OWN_VIEW
    cloaked: tuple[str, ...] = ()

    def think(self) -> None:
        view = self.view
        self.cloaked = tuple(view.host.configstring(view.host.index_of(CLOAKED)).split())
        for player in view.find(ClientPlayer):
            friend = player.slot == view.viewed_slot or view.is_ally(player.slot)
            if str(player.slot) not in self.cloaked:
                player.opacity = 1
            elif player.visibility < 1 and not friend:  # it must not flash as it comes into sight
                player.opacity = ENEMY_OPACITY
            else:
                least = FRIEND_OPACITY if friend else ENEMY_OPACITY
                player.opacity = clamp(player.opacity - 1 / FADE_TIME, least, 1)

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if str(self.view.viewed_slot) in self.cloaked:
            place = 32, canvas.size.y / 2 + 48
            canvas.image(self.view.media.image("cloak_eye"), place, 40)


def register_cgame(registry: CgameRegistry) -> None:
    registry.mutator(CLOAK, Fading)
