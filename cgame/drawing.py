"""Drawing one view: its scene, and its HUD over that."""

from collections.abc import Collection

from cgame.bare import bare_scene
from cgame.camera import ScreenProjection, cropped
from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.hud import layout
from cgame.settings import EFFECTS
from cgame.view import DrawMask, HudPlace, View
from engine.api import TICK, CameraOverride, Canvas, Scene, Vec, view_span

# Tuples of places are quicker than sets, since an enum is slow to hash.
EVERYWHERE = tuple(HudPlace)


def camera_centre(view: View, moment: Moment) -> Vec:
    return view.camera_rig.centre(view.part(PlayerEntities).eye_at(moment), moment)


def draw_alone(view: View, canvas: Canvas, fraction: float, camera: CameraOverride | None) -> None:
    """Draw one client's view, with all of its HUD."""
    view.seats = (view,)
    draw_view(view, canvas, fraction, camera, layout.HUD_SIZE, EVERYWHERE)


def draw_view(
    view: View,
    canvas: Canvas,
    fraction: float,
    camera: CameraOverride | None,
    hud_size: Vec,
    places: Collection[HudPlace],
) -> None:
    moment, rig = view.moment(fraction), view.camera_rig
    viewed = view.part(PlayerEntities).viewed
    origin = viewed.position(moment) if viewed else view.eye
    span = cropped(camera.span if camera else view_span(view.world.level), canvas.size)
    rig.framed_for = None if camera else shown_size(canvas, span)
    centre, _, hud = camera or (rig.centre(origin, moment, rig.framed_for), span, True)
    spectating = view.host.slot is None or (viewed and viewed.is_spectator)
    eye = None if spectating or rig.fixed else origin
    if view.bare:
        scene = bare_scene(view, moment, centre, span)
    else:
        scene = begin_scene(view, moment, centre, span, eye)
    # By now a mod's part may have moved the camera, or changed its span.
    rig.moved = scene.centre - centre
    size = shown_size(canvas, scene.span)
    if camera or rig.moved:
        rig.sight = None
    else:
        rig.framed_for = size
        scene.centre = rig.centre(origin, moment, size)
        rig.limit_sight(scene, size)
    if not view.bare:
        view.draw_entities(scene, moment, DrawMask.VIEW)
    canvas.scene(scene)
    view.last_camera = CameraOverride(scene.centre, size, hud)
    if hud:
        overlay = fitted(view, canvas, hud_size)
        view.projection = ScreenProjection(scene.centre, overlay.size / 2, overlay.zoom(scene.span))
        draw_hud(view, overlay, fraction, places)


def shown_size(canvas: Canvas, span: Vec) -> Vec:
    """How much of the map a canvas shows: a little less than `span`, as its zoom is rounded up."""
    return canvas.size / canvas.zoom(span)


def begin_scene(view: View, moment: Moment, centre: Vec, span: Vec, eye: Vec | None) -> Scene:
    """A scene with all in it that the parts draw, such as particles."""
    scene = Scene(view.world.level, centre, span, eye, view.cvars[EFFECTS].integer)
    scene.time = moment.time * TICK
    for part in view.world_parts:
        part.draw_world(scene, moment)
    return scene


def fitted(view: View, canvas: Canvas, size: Vec) -> Canvas:
    return canvas.fitted(*(size / (view.cvars.number("ui_scale") or 1)))


def draw_hud(view: View, canvas: Canvas, fraction: float, places: Collection[HudPlace]) -> None:
    moment = view.moment(fraction)
    for part in view.hud_parts:
        if part.hud_place in places:
            part.draw_hud(canvas, moment)
