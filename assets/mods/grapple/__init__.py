"""Hold Use to hook the wall that you face, and be reeled in. Let go to fly on.

It is all one rule of movement. Server and client both run that, so the hook is predicted just as
running is, and the mod sends no message of its own.
"""

from cgame.mod import CgameRegistry, ClientPlayer, Moment, Part, View, sparkle
from engine.api import USE, Beam, Scene, Sprite, UserCommand, Vec, World, heading
from game.mod import Avatar, GameRegistry, Hooks, MoveState, Mutator, Pull, Target

MOD_NAME = "Grappling hook"

GRAPPLE = Mutator("grapple", "Grappling hook", "Hold Use to hook a wall and be reeled in.")
REACH = 620  # units
REEL_SPEED = 720  # units a second
THROW_TIME = 5  # ticks for which the hook is drawn on its way
BOT_HOOKS, BOT_LETS_GO = 380, 220  # units from its enemy


def is_hook(pull: Pull | None) -> bool:
    """Another mod may be pulling the player, at another speed."""
    return pull is not None and pull.speed == REEL_SPEED


def grapple(state: MoveState, command: UserCommand, world: World) -> MoveState:
    if not command.buttons & USE:
        return state.pulled(None) if is_hook(state.pull) else state
    if is_hook(state.pull):
        return state
    wall = world.collision.trace(state.origin, state.origin + heading(command.degrees, REACH))
    return state.pulled(wall.origin, REEL_SPEED) if wall else state


class BotsCloseIn(Hooks):
    """A bot faces its enemy, so it hooks the wall behind them."""

    def bot_buttons(self, avatar: Avatar, enemy: Target | None) -> int:
        far = BOT_LETS_GO if avatar.buttons & USE else BOT_HOOKS
        return USE if enemy and (enemy.origin - avatar.origin).length > far else 0


def register_game(registry: GameRegistry) -> None:
    registry.mutator(GRAPPLE, BotsCloseIn)
    registry.movement(grapple, GRAPPLE)


class Ropes(Part):
    """Draws a rope from each hooked player. One's own pull is the predicted one."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.thrown: dict[tuple[int, Vec], float] = {}  # when, by the slot and the hook's place

    def hooked(self) -> list[tuple[ClientPlayer, Vec]]:
        players = self.view.find(ClientPlayer)
        return [(each, each.pull.point) for each in players if each.pull and is_hook(each.pull)]

    def think(self) -> None:
        before, self.thrown = self.thrown, {}
        for player, point in self.hooked():
            key = player.slot, point
            self.thrown[key] = before.get(key, self.view.now.time)
            if key not in before:
                self.view.play("grenade_bounce", point, key=key)
                sparkle(self.view, point, 22, self.view.player(player.slot).paint)

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        for player, point in self.hooked():
            start, paint = player.position(moment), self.view.player(player.slot).paint
            age = moment.time + 1 - self.thrown.get((player.slot, point), moment.time)
            end = start.interpolate_to(point, min(1, age / THROW_TIME))
            way, alpha = (point - start).normalized(), player.visibility
            scene.beams.append(Beam(start + way * 16, end - way * 18, 3, paint, alpha))
            claw = self.view.media.image("grapple_claw")
            scene.sprites.append(Sprite(claw, end - way * 10, way.angle_degrees, 1, alpha, paint))


def register_cgame(registry: CgameRegistry) -> None:
    registry.mutator(GRAPPLE, Ropes)
    registry.movement(grapple, GRAPPLE)
