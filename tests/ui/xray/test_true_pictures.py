"""X-ray's views, checked by their pixels: the server's is bare, and marks sit on what they mark."""

import numpy as np
import pygame
import pytest

from engine.api import SERVER, CameraOverride, Vec
from game.shared.modes import LAST_ONE_STANDING
from game.shared.modes.messages import SAFE_ZONE
from tests.arenas import thing, write_map
from tests.engine.host.test_mods import png, write_mod
from tests.engine.record.test_rewind import picture
from tests.ui.xray.user import SIZE, User
from ui.xray import styles

pytestmark = pytest.mark.slow

ROOM = CameraOverride(Vec(640, 320), Vec(1400, 1050))

# A mod that zooms and pans the view, and paints each barrel green.
LENS = """
class Lens(Part):
    def draw_world(self, scene, moment):
        scene.span, scene.centre = scene.span * {zoom}, scene.centre + Vec{pan}
        for each in self.view.replicated.values():
            if type(each).__name__ == "ClientBarrel":
                dot = self.view.media.image("dot")
                scene.glows.append(Sprite(dot, each.origin, 0, 1, 1, (0, 255, 0)))
def register_cgame(r): r.part(Lens)
"""

# A mod's entity that draws every kind of effect by itself, and knows nothing of the server's view.
COMET = """
@dataclass(frozen=True)
class Place:
    origin: Point
COMET = EntityType("comet", 40, Place, Nothing)
class Comet(GameEntity):
    type = COMET
    def send(self, *_): return Place(self.origin)
class Spark(ClientEntity):
    def draw(self, scene, moment):
        scene.sprites.append(Sprite(self.view.media.image("muzzle"), Vec(500, 200)))
class ClientComet(ClientEntity):
    def update(self, message, new, tick):
        self.origin = message.origin
        Spark(self.view)
    def draw(self, scene, moment):
        image = self.view.media.image
        scene.sprites.append(Sprite(image("nail"), self.origin))
        scene.glows.append(Sprite(image("flame"), self.origin))
        scene.beams.append(Beam(self.origin, Vec(0, 0), 4, WHITE, 1))
        scene.lights.append(Light(self.origin, 200, WHITE))
class Fog(Part):
    def draw_world(self, scene, moment):
        scene.sprites.append(Sprite(self.view.media.image("smoke"), scene.centre))
def register_game(r):
    r.entity_type(COMET)
    r.map_object("comet", lambda match, placed: Comet(match, placed.origin).spawn())
def register_cgame(r):
    r.entity_type(COMET, ClientComet)
    r.part(Fog)
"""


def pixels(user):
    user.frontend.draw()
    return pygame.surfarray.array3d(user.frontend.surface).astype(int)


def middle_of(mask):
    xs, ys = np.nonzero(mask)
    assert len(xs) > 10
    return Vec((xs.min() + xs.max()) / 2, (ys.min() + ys.max()) / 2)


def scene_of(user, draw, monkeypatch):
    scenes, canvas = [], user.frontend._canvas()
    with monkeypatch.context() as patch:
        patch.setattr(type(canvas), "scene", lambda _, scene: scenes.append(scene))
        draw(canvas)
    (scene,) = scenes
    return scene


def view_scene(user, who, monkeypatch):
    cgame = user.xray.probe.cgame(who)
    return scene_of(user, lambda canvas: cgame.draw(canvas, 1, ROOM), monkeypatch)


def server_picture(user):
    return picture(user.rig, user.xray.probe.cgame(SERVER), ROOM)


@pytest.fixture
def start(new_rig, tmp_path):
    def started(*things, script="", **options):
        write_map(tmp_path, *things)
        rig = new_rig(size=SIZE, **options)
        rig.run(
            f"xray 1; g_gametype 0; cg_shake 0; devmap room; setviewpos 600 300; {script}; wait 90"
        )
        assert not rig.err
        return User(rig).frame()

    return started


@pytest.mark.parametrize("weapon", ["rocket", "nail", "grenade", "rail"])
def test_a_shot_leaves_nothing_in_the_servers_view(start, weapon):
    user = start(script=f"give all; wait 9; weapon {weapon}; aim 0")
    rig, before = user.rig, server_picture(user)
    rig.run("aim 0; +attack; wait 2; -attack; wait 3")
    if weapon != "rail":
        assert not np.array_equal(server_picture(user), before)
        rig.until(lambda: not any(it.type == weapon for it in user.xray.probe.cgame(0).drawn(1)))
    for _ in range(6):
        assert np.array_equal(server_picture(user), before)
        rig.step(4)


def test_a_flying_rocket_is_its_sprite_and_a_ring_but_the_kill_replay_has_it_all(
    start, monkeypatch
):
    user = start()
    image = user.rig.fire(0).step(20).view().media.image
    bare = view_scene(user, SERVER, monkeypatch)
    assert image("rocket") in [each.image for each in bare.sprites]
    assert [each.image for each in bare.glows] == [image("ring")]
    assert not (bare.bursts or bare.smoke or bare.sparks or bare.lights or bare.beams)

    def replay(canvas):
        assert user.xray.recent.draw(canvas, SERVER, user.rig.tick - 1, ROOM)

    for scene in (scene_of(user, replay, monkeypatch), view_scene(user, 1, monkeypatch)):
        assert image("flame") in [each.image for each in scene.glows]
        assert any(not each.additive for each in scene.bursts)
        assert scene.lights


def test_a_mods_entity_is_bare_without_knowing_it(start, tmp_path, monkeypatch):
    user = start(thing("comet", 700, 300), mods=(write_mod(tmp_path / "mod", COMET),))
    image = user.rig.view().media.image
    wanted = {image(name): name for name in ("nail", "flame", "muzzle", "smoke")}

    def shown(who):
        scene = view_scene(user, who, monkeypatch)
        names = {wanted[it.image] for it in scene.sprites + scene.glows if it.image in wanted}
        return names, len(scene.beams), len(scene.lights)

    assert shown(1) == (set(wanted.values()), 1, 1)
    assert shown(SERVER) == ({"nail"}, 0, 0)


def test_what_the_server_has_stays_even_if_it_is_never_sent_or_is_only_light(new_rig, monkeypatch):
    user = User(new_rig(size=SIZE).run("xray 1; g_gametype 4; devmap foundry; wait 9"))
    whole = CameraOverride.whole_map(user.frontend._canvas(), user.rig.view().world.level)
    cgame, image = user.xray.probe.cgame(SERVER), user.rig.view().media.image
    scene = scene_of(user, lambda canvas: cgame.draw(canvas, 1, whole), monkeypatch)
    assert {image("pane"), image("flag_base")} <= {each.image for each in scene.sprites}
    user.rig.run(f"g_gametype {LAST_ONE_STANDING.number}; bot_minplayers 2; devmap foundry")
    user.rig.until(lambda: any(it.type == SAFE_ZONE.name for it in user.rig.view().drawn(1)))
    assert image("zone_centre") in [it.image for it in view_scene(user, SERVER, monkeypatch).glows]


def test_a_corpse_lies_where_the_server_left_it(start):
    user = start(script="aim 0")
    user.rig.run("+moveright; wait 20; kill; wait 2; -moveright")

    def corpse(who):
        return next(it.origin for it in user.xray.probe.cgame(who).drawn(1) if it.type == "corpse")

    fell = corpse(SERVER)
    user.rig.step(40)
    assert corpse(SERVER) == fell
    assert corpse(1) == fell


@pytest.mark.parametrize(("zoom", "pan"), [(1, (0, 0)), (0.6, (0, 0)), (1.5, (70, -40))])
@pytest.mark.parametrize("when", ["", "xray_seek -0.1"])
def test_marks_and_clicks_follow_a_camera_that_a_mod_has_changed(start, tmp_path, zoom, pan, when):
    source = LENS.format(zoom=zoom, pan=pan)
    mod = write_mod(tmp_path / "mod", source, sprites__dot__png=png("#ff00ff"))
    user = start(thing("barrel", 760, 380), mods=(mod,))
    user.rig.run(f"xray_panel entity; xray_speed 0; {when}")
    plain = pixels(user.frame())
    client = np.zeros(SIZE, bool)
    client[512:, : round(user.screen.views.boxes[1].bottom)] = True
    client[:, :60] = client[:, 330:] = False  # the HUD has green in it
    barrel = middle_of(client & (plain[..., 1] == 255) & (plain[..., 2] < 200))

    user.click(*barrel)
    assert user.xray.probe.history(user.state.entity).type == "barrel"
    marked = pixels(user)
    ring = client & (marked == styles.SELECTED).all(axis=2)
    ring[:, : round(barrel.y) - 1] = ring[:, round(barrel.y) + 2 :] = False  # its label is above
    assert abs(middle_of(ring).x - barrel.x) < 2
    ring = client & (marked == styles.SELECTED).all(axis=2)
    below = np.nonzero(ring[round(barrel.x)])[0].max() - barrel.y
    assert below == pytest.approx(np.nonzero(ring[:, round(barrel.y)])[0].max() - barrel.x, abs=2)


@pytest.mark.parametrize("xray", [0, 1])
def test_the_mouse_aims_through_a_mods_zoom(start, tmp_path, xray):
    source = LENS.format(zoom=0.6, pan=(0, 0))
    mod = write_mod(tmp_path / "mod", source, sprites__dot__png=png("#ff00ff"))
    user = start(thing("barrel", 690, 350), mods=(mod,), script=f"xray {xray}")
    plain = pixels(user)
    green = (plain[..., 1] == 255) & (plain[..., 2] < 200)
    green[:512] = green[:, :60] = green[:, 520:] = False
    pointer = user.frontend._split_screen.locate(1, middle_of(green))
    assert (user.rig.view().camera(1) + pointer - Vec(690, 350)).length < 3
