"""Drawing a frame for several seats: a split screen, or the one picture of a shared screen.

A shared screen has several clients and one picture. The first seat draws the world as it knows it.
Each other seat draws what it predicts: its own player and that player's shots. So every seat's key
shows in the first frame, as it would in a view of its own.
"""

from collections.abc import Iterator, Mapping, Sequence

from cgame.camera import ScreenProjection
from cgame.drawing import begin_scene, draw_hud, draw_view, fitted, shown_size
from cgame.hud import layout
from cgame.multiseat.seat_panels import draw_seat_panels
from cgame.view import ClientEntity, DrawMask, HudPlace, View
from engine.api import CameraOverride, Canvas, Rect, theme

IN_VIEW = tuple(each for each in HudPlace if each is not HudPlace.WINDOW)
SHARED_SHAKE = 0.4  # of the strongest of the seats' shakes, since it moves everybody's picture


def draw_split(boxes: Mapping[View, Rect], window: Canvas, fraction: float) -> None:
    seats = tuple(boxes)
    for view, box in boxes.items():
        view.seats = seats
        draw_view(view, window.region(box), fraction, None, layout.SPLIT_HUD_SIZE, IN_VIEW)
    first = seats[0]
    draw_hud(first, fitted(first, window, layout.WINDOW_HUD_SIZE), fraction, [HudPlace.WINDOW])


def draw_shared(seats: Sequence[View], window: Canvas, fraction: float, arena: Rect) -> None:
    first = seats[0]
    picture = window.region(arena)
    moment = first.moment(fraction)
    centre, span, _ = CameraOverride.whole_map(picture, first.world.level)
    jolts = (each.camera_rig.jolt(moment) for each in seats)
    centre += max(jolts, key=lambda jolt: jolt.length) * SHARED_SHAKE
    scene = begin_scene(first, moment, centre, span, eye=None)
    for entity in sorted(_shared_entities(seats), key=lambda each: each.layer):
        if int(entity.mask) & DrawMask.VIEW.value:
            entity.draw(scene, moment if entity.view is first else entity.view.moment(fraction))
    picture.scene(scene)

    window.fill(Rect(0, 0, arena.width, arena.y), theme.INK)
    hud = window.fitted(*layout.WINDOW_HUD_SIZE)
    unit = hud.size.x / window.size.x
    projection = ScreenProjection(
        scene.centre, arena.centre * unit, picture.zoom(scene.span) * unit
    )
    for view in seats:
        view.seats = seats
        view.projection = projection
        view.last_camera = CameraOverride(scene.centre, shown_size(picture, scene.span), hud=True)
        view.camera_rig.moved = scene.centre - centre
        view.camera_rig.framed_for = view.camera_rig.sight = None
    draw_seat_panels(seats, hud, fraction)
    draw_hud(first, hud, fraction, [HudPlace.EACH_PICTURE, HudPlace.WINDOW])
    for view in seats:
        draw_hud(view, hud, fraction, [HudPlace.EACH_SEAT])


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
