"""Drawing a frame: one view, a split screen, or the one picture of a shared screen.

A shared screen has several clients and one picture. The first seat draws the world as it knows it.
Each other seat draws what it predicts: its own player and that player's shots. So every seat's key
shows in the first frame, as it would in a view of its own.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from cgame.camera import ScreenProjection, cropped
from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.hud import theme
from cgame.hud.seat_panels import draw_seat_panels
from cgame.settings import EFFECTS
from cgame.view import ClientEntity, DrawMask, HudPlace, View
from engine.api import VIEW_SPAN, CameraOverride, Canvas, Rect, Scene, Vec

SHARED_SHAKE = 0.4  # of the strongest of the seats' shakes, since it moves everybody's picture


def camera_centre(view: View, moment: Moment) -> Vec:
    return view.camera_rig.centre(view.part(PlayerEntities).eye_at(moment), moment)


def draw_alone(view: View, canvas: Canvas, fraction: float, camera: CameraOverride | None) -> None:
    """Draw one client's view, with all of its HUD."""
    view.seats = (view,)
    _draw_view(view, canvas, fraction, camera, theme.HUD_SIZE, set(HudPlace))


def draw_split(boxes: Mapping[View, Rect], window: Canvas, fraction: float) -> None:
    seats, in_view = tuple(boxes), set(HudPlace) - {HudPlace.WINDOW}
    for view, box in boxes.items():
        view.seats = seats
        _draw_view(view, window.region(box), fraction, None, theme.SPLIT_HUD_SIZE, in_view)
    first = seats[0]
    _draw_hud(first, _fitted(first, window, theme.WINDOW_HUD_SIZE), fraction, {HudPlace.WINDOW})


def draw_shared(seats: Sequence[View], window: Canvas, fraction: float, arena: Rect) -> None:
    first, picture = seats[0], window.region(arena)
    moment = first.moment(fraction)
    centre, span, _ = CameraOverride.whole_map(picture, first.world.level)
    jolts = (each.camera_rig.jolt(moment) for each in seats)
    centre += max(jolts, key=lambda jolt: jolt.length) * SHARED_SHAKE
    scene = _begin_scene(first, moment, centre, span, eye=None)
    for entity in sorted(_shared_entities(seats), key=lambda each: each.layer):
        if int(entity.mask) & DrawMask.VIEW.value:
            entity.draw(scene, moment if entity.view is first else entity.view.moment(fraction))
    picture.scene(scene)

    window.fill(Rect(0, 0, arena.width, arena.y), theme.BACKGROUND)
    hud = window.fitted(*theme.WINDOW_HUD_SIZE)
    unit = hud.size.x / window.size.x
    projection = ScreenProjection(centre, arena.centre * unit, picture.zoom(span) * unit)
    for view in seats:
        view.seats, view.projection = seats, projection
    draw_seat_panels(seats, hud, fraction)
    _draw_hud(first, hud, fraction, {HudPlace.EACH_PICTURE, HudPlace.WINDOW})
    for view in seats:
        _draw_hud(view, hud, fraction, {HudPlace.EACH_SEAT})


def _shared_entities(seats: Sequence[View]) -> Iterator[ClientEntity]:
    """One copy of each entity: its owner's if that is one of the seats, and else the first's."""
    first, *others = seats
    for view in others:
        for entity in view.entities:
            if entity.predicting_slot == view.host.slot:
                # A shot's update need not name its shooter, but the first seat knows it by its id.
                if copy := first.replicated.get(entity.id):
                    copy.predicting_slot = entity.predicting_slot
                yield entity
    slots = {view.host.slot for view in others}
    yield from (entity for entity in first.entities if entity.predicting_slot not in slots)


def _draw_view(
    view: View,
    canvas: Canvas,
    fraction: float,
    camera: CameraOverride | None,
    hud_size: Vec,
    places: Collection[HudPlace],
) -> None:
    moment, players = view.moment(fraction), view.part(PlayerEntities)
    centre, span, hud = camera or CameraOverride(camera_centre(view, moment), VIEW_SPAN, hud=True)
    spectating = view.host.slot is None or (players.viewed and players.viewed.is_spectator)
    eye = None if spectating or view.camera_rig.fixed else players.eye_at(moment)
    scene = _begin_scene(view, moment, centre, cropped(span, canvas.size), eye)
    view.draw_entities(scene, moment, DrawMask.VIEW)
    canvas.scene(scene)
    if hud:
        overlay = _fitted(view, canvas, hud_size)
        view.projection = ScreenProjection(centre, overlay.size / 2, overlay.zoom(scene.span))
        _draw_hud(view, overlay, fraction, places)


def _begin_scene(view: View, moment: Moment, centre: Vec, span: Vec, eye: Vec | None) -> Scene:
    """A scene with all in it that the parts draw, such as particles."""
    scene = Scene(view.world.level, centre, span, eye, view.cvars[EFFECTS].integer)
    for part in view.parts():
        part.draw_world(scene, moment)
    return scene


def _fitted(view: View, canvas: Canvas, size: Vec) -> Canvas:
    return canvas.fitted(*(size / (view.cvars.number("ui_scale") or 1)))


def _draw_hud(view: View, canvas: Canvas, fraction: float, places: Collection[HudPlace]) -> None:
    moment = view.moment(fraction)
    for part in view.parts():
        if part.hud_place in places:
            part.draw_hud(canvas, moment)
