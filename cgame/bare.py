"""Drawing only what the server has, for X-ray's SERVER view. Every effect is a client's own work.

No entity needs code for this. Each one that the server has draws as usual, into a scene of its own,
and only its body is taken from that.
"""

from operator import attrgetter

from cgame.clock import Moment
from cgame.projectile import Projectile
from cgame.solids import ClientSolid
from cgame.view import ClientEntity, View
from engine.api import Scene, Sprite, Vec

RING_SCALE, RING_ALPHA = 0.36, 0.9  # of the ring that makes a projectile easy to find


def bare_scene(view: View, moment: Moment, centre: Vec, span: Vec) -> Scene:
    def empty() -> Scene:
        return Scene(view.world.level, centre, span, eye=None, quality=0)

    scene = empty()
    for part in view.parts():
        if part.draws_for_server:
            part.draw_world(drawn := empty(), moment)
            _add_body(scene, drawn)
    for entity in sorted(filter(_is_on_server, view.entities), key=attrgetter("layer")):
        if entity.mask:
            entity.draw(drawn := empty(), moment)
            _add_body(scene, drawn)
        if isinstance(entity, Projectile) and entity.age(moment) >= 0:
            ring = view.media.image("ring")
            scene.glows.append(Sprite(ring, entity.position(moment), 0, RING_SCALE, RING_ALPHA))
    return scene


def _is_on_server(entity: ClientEntity) -> bool:
    """A whole pane is never sent, but like any solid it is there at both ends."""
    return entity.view.replicated.get(entity.id) is entity or isinstance(entity, ClientSolid)


def _add_body(scene: Scene, drawn: Scene) -> None:
    """A body is its sprites. One that has none, such as a drone's bolt, is made of light."""
    scene.sprites += drawn.sprites
    if not drawn.sprites:
        scene.glows += drawn.glows
        scene.beams += drawn.beams
