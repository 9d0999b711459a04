"""How a player is drawn: a marking, legs that walk, a body that aims, a recoil and a flinch."""

import math

from cgame.camera import add_light
from cgame.clock import Moment
from cgame.effects import colours
from cgame.view import View
from engine.api import WHITE, ZERO, Scene, Sprite, Vec, heading
from game.shared.configstrings import PlayerInfo
from game.shared.messages import PlayerUpdate
from game.shared.teams import SIDES, marking_of
from game.shared.weapons import Weapon

LEG_FRAMES = 6
STRIDE = 20  # units walked for each frame of the legs
MIN_PACE, MAX_PACE = 0.4, 7  # units a tick
LEG_TURN, BODY_TURN = 15, 4  # degrees: angles are rounded, as the renderer caches each picture
GRIP, MUZZLE = 18, 54  # units from the player's centre to the weapon, and to the muzzle flash
RECOIL, RECOIL_TIME = 7, 12  # units, ticks
FLASH_TIME, FLASH_RADIUS = 5, 150  # ticks, units
FLASH_LIGHT = 0.4  # of full light
FLINCH_TIME = 10  # ticks
SELF_LIT = 0.125  # the alpha of a glow that keeps a player visible in a dark corner
OWN_RING = 0.56  # the scale of the ring under the viewed player

Facing = tuple[Vec, float]  # an origin, and an angle in degrees


def body_of(player: PlayerInfo) -> str:
    """The name of its sprite."""
    return f"body_{player.team}" if player.team in SIDES else "body_free"


class PlayerModel:
    """One player's animation, and the sprites that show it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.step = ZERO  # units a tick
        self._pace = 0.0  # the length of that, up to what the legs can show
        self._leg_angle = 0.0
        self.walked = 0.0  # units, since it last stood still
        self.fired_at = self.hurt_at = -math.inf  # ticks

    def walk(self, step: Vec) -> None:
        """Set the velocity, in units a tick, that the legs walk at from now on."""
        self.step = step
        self._pace = min(step.length, MAX_PACE)
        if self._pace > MIN_PACE:
            self._leg_angle = step.angle_degrees

    def think(self) -> None:
        self.walked = self.walked + self._pace if self._pace > MIN_PACE else 0

    def draw(
        self, scene: Scene, moment: Moment, state: PlayerUpdate, pose: Facing, alpha: float
    ) -> None:
        view, image = self._view, self._view.media.image
        info, weapon = view.player(state.slot), view.weapons.get(state.weapon)
        origin, aim = pose
        angle, way = round(aim / BODY_TURN) * BODY_TURN, heading(aim)
        since_shot = max(0, moment.time - self.fired_at)
        kick = RECOIL * max(0, 1 - since_shot / RECOIL_TIME) ** 2
        chest = origin - way * (kick / 2) if kick else origin
        body = image(body_of(info))
        legs = image(f"legs_{int(self.walked / STRIDE) % LEG_FRAMES}")
        leg_angle = round((self._leg_angle if self.walked else aim) / LEG_TURN) * LEG_TURN

        add = scene.sprites.append
        add(Sprite(image(marking_of(info.paint)), origin, 0, 1, alpha, info.paint))
        if state.slot == view.viewed_slot:
            add(Sprite(image("ring"), origin, 0, OWN_RING, 0.6 * alpha))
        if state.quad:  # drawn under the body, so that the team's colour still shows
            add(Sprite(image("glow"), origin, 0, 2, alpha, colours.QUAD))
        add(Sprite(legs, origin, leg_angle, 1, alpha))
        if weapon:
            grip = origin + way * (GRIP - kick)
            add(Sprite(image(f"weapon_{weapon.name}"), grip, angle, 1, alpha))
        add(Sprite(body, chest, angle, 1, alpha, info.paint))
        if crest := info.fighter.crest:
            add(Sprite(image(crest), chest, angle, 1, alpha, info.paint))

        if (flinch := 1 - (moment.time - self.hurt_at) / FLINCH_TIME) > 0:
            scene.glows.append(Sprite(body, chest, angle, 1, min(1, flinch) * alpha, WHITE))
        else:
            scene.glows.append(Sprite(body, chest, angle, 1, SELF_LIT * alpha, info.paint))
        if state.shielded:
            scene.glows.append(Sprite(image("spawn_shield"), origin, 0, 1, alpha))
        if state.quad:
            pulse = (0.8 + 0.2 * math.sin(moment.time / 5)) * alpha
            scene.glows.append(Sprite(image("ring"), origin, 0, 0.6, pulse / 2, colours.QUAD))
            scene.glows.append(Sprite(image("ring"), origin, 0, 0.5, pulse, colours.QUAD))
        if weapon and since_shot < FLASH_TIME and view.flashes:
            self._draw_flash(scene, weapon, pose, (1 - since_shot / FLASH_TIME) * alpha)

    def _draw_flash(self, scene: Scene, weapon: Weapon, pose: Facing, strength: float) -> None:
        (origin, aim), colour = pose, colours.item_colour(f"weapon_{weapon.name}")
        middle, angle = origin + heading(aim, MUZZLE), round(aim / BODY_TURN) * BODY_TURN
        if not self._view.collision.trace(origin, middle):
            image = self._view.media.image("muzzle")
            scene.glows.append(Sprite(image, middle, angle, 1, strength, colour))
        add_light(scene, origin, FLASH_RADIUS, colour, FLASH_LIGHT * strength)
