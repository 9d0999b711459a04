"""The view stays on the arena, nobody sees further for it, and the mouse aims where it points."""

from dataclasses import replace

import pytest

from cgame.camera import add_light
from cgame.mod import Part
from engine.api import VIEW_LEAD, Rect, Scene, Vec, turn
from tests.arenas import thing, write_map
from tests.cgame.observe import picture, scene
from tests.ui.devices import Desk


def view_of(rig):
    picture(rig)
    return Rect(*rig.report()["seats"][0]["view"])


@pytest.mark.slow
@pytest.mark.parametrize("window", [(640, 360), (512, 384), (840, 360)])
@pytest.mark.parametrize("size", [(1024, 576), (2048, 1280)])
def test_about_a_tenth_of_the_view_at_most_is_outside_the_arena(new_rig, tmp_path, window, size):
    write_map(tmp_path, size=size, furniture=[thing("spawn", 99, 99)])
    rig = new_rig(size=window).run("g_gametype 0; devmap room")
    assert rig.report()["seats"][0]["view"] == [0, 0, 0, 0]
    for x, y, aim in ((20, 20, 225), (size[0] - 20, size[1] - 20, 45), (500, 20, 270)):
        view = view_of(rig.place(1, x, y).run(f"aim {aim}; wait 40"))
        width = min(view.right, size[0]) - max(view.x, 0)
        height = min(view.bottom, size[1]) - max(view.y, 0)
        assert width * height / (view.width * view.height) > 0.88
        assert view.contains(Vec(x, y))
        assert view.width <= 1088
        assert view.height <= 768


@pytest.mark.slow
def test_from_the_edge_an_enemy_shows_no_further_off_than_from_the_middle(room, monkeypatch):
    rig = room(seats=2).place(1, 30, 320)
    reach = view_of(rig).width / 2 + VIEW_LEAD
    body = rig.view().media.image("body_blue")

    def shows_enemy(distance):
        rig.place(2, 30 + distance, 320).step(30)
        assert view_of(rig).contains(rig.avatar(2).origin)
        assert sum(each["type"] == "player" for each in rig.report()["seats"][0]["entities"]) == 2
        return any(each.image == body for each in scene(rig, monkeypatch).sprites)

    assert shows_enemy(reach - 40)
    assert not shows_enemy(reach + 10)
    pixels, view = picture(rig), view_of(rig)
    zoom = rig.report()["seats"][0]["viewport"][2] / view.width
    near, far = (pixels[int((30 + reach + it - view.x) * zoom), 200].sum() for it in (-30, 40))
    assert far < 0.7 * near


class Scope(Part):
    """What a mod might do to the camera."""

    zoom = 1
    shift = Vec(0, 0)

    def draw_world(self, scene, moment):
        scene.span /= self.zoom
        scene.centre += self.shift


@pytest.mark.slow
@pytest.mark.parametrize(
    ("zoom", "shift"), [(1, (0, 0)), (2, (0, 0)), (1, (120, 70)), (1.5, (-90, 40))]
)
def test_the_mouse_aims_at_what_it_points_at_whatever_the_camera_does(room, zoom, shift):
    desk = Desk(room(draw=True).place(1, 60, 200))
    rig, way = desk.rig, Vec(170, -60)
    scope = Scope(rig.view())
    scope.zoom, scope.shift = zoom, Vec(*shift)
    rig.view().world_parts.append(scope)
    for _ in range(12):
        seat = rig.step().report()["seats"][0]
        view = Rect(*seat["view"])
        desk.move(*((rig.avatar().origin + way - view[:2]) * (seat["viewport"][2] / view.width)))
    assert abs(turn(rig.step(2).player().command.degrees, way.angle_degrees)) < 1.5
    assert any(shift) or view.contains(rig.avatar().origin)


def test_a_blast_lights_a_bright_map_less_than_a_dim_one(room):
    def light(ambient):
        level = replace(room().view().world.level, ambient=(ambient,) * 3)
        lit = Scene(level, Vec(0, 0), Vec(99, 99), None)
        add_light(lit, Vec(0, 0), 50, (200, 200, 200))
        return lit.lights[0].colour[0]

    assert light(120) == 200
    assert 80 < light(230) < 140
