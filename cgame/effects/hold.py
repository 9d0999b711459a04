"""The few frames for which a frag or a parry is held still, to give it weight.

The match cannot wait, as the server and the other players go on. So only the fighter's figure is
held, over everything else, and no control is delayed.
"""

from cgame.camera import add_light
from cgame.clock import Moment
from cgame.effects.player_model import BODY_TURN, body_of
from cgame.view import ClientEntity, Layer, View
from engine.api import WHITE, Colour, Scene, Sprite, Vec

HOLD_TIME = 6  # ticks
FIGURE_SCALE = 1.5
FLARE_SCALES = 1.0, 1.0, 0.8, 0.8, 0.6, 0.6  # one for each tick
WHITE_TIME = 2  # ticks for which the figure is white
LIGHT_RADIUS = 150  # units


class HeldFigure(ClientEntity):
    """A fighter, enlarged and still, on a flare of this colour. `overlay` names a sprite."""

    layer = Layer.TOP

    def __init__(
        self, view: View, slot: int, pose: tuple[Vec, float], colour: Colour, overlay: str
    ) -> None:
        super().__init__(view)
        self.origin, aim = pose
        player, image = view.player(slot), view.media.image
        angle = round(aim / BODY_TURN) * BODY_TURN
        self._body = Sprite(
            image(body_of(player)), self.origin, angle, FIGURE_SCALE, 1, player.paint
        )
        self._overlay = Sprite(image(overlay), self.origin, angle)
        self._colour = colour
        self._began = view.now.time
        view.schedule.at(self._began + HOLD_TIME, self.delete)

    def draw(self, scene: Scene, moment: Moment) -> None:
        age = min(int(self.view.now.time - self._began), HOLD_TIME - 1)
        flashes, body = self.view.flashes, self._body
        if flashes:
            flare = self.view.media.image("flare")
            scene.sprites.append(Sprite(flare, self.origin, 0, FLARE_SCALES[age], 1, self._colour))
            add_light(scene, self.origin, LIGHT_RADIUS, self._colour, FLARE_SCALES[age] / 2)
        scene.sprites += body, self._overlay
        if flashes and age < WHITE_TIME:
            scene.glows.append(Sprite(body.image, self.origin, body.angle, body.scale, 1, WHITE))
