"""Samples of what a fight will show, which are drawn behind the loading screen and never seen.

A renderer makes the picture of a sprite, a letter or a light when it is first drawn in some size
and colour, and keeps it. The first frag would make dozens in one frame. Leaving something out of
this file does no more harm than that.
"""

import string
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from cgame.drawing import fitted
from cgame.effects import colours, cues, debris, explosion, hold, player_model, ring, shards
from cgame.effects.particles import ParticleKind
from cgame.entities import bodies, corpse, item, pane, rocket
from cgame.hud import (
    aiming,
    callouts,
    centre_print,
    flashes,
    gauges,
    kill_feed,
    layout,
    messages,
    notices,
)
from cgame.settings import EFFECTS
from cgame.view import View
from engine.api import (
    WHITE,
    ZERO,
    Align,
    Canvas,
    Colour,
    Light,
    Particles,
    Scene,
    Sprite,
    UserError,
    Vec,
    theme,
)
from game.shared.configstrings import PlayerInfo
from game.shared.rocket import LIGHT_RADIUS
from game.shared.teams import marking_of

LETTERS = string.ascii_letters + string.digits
TURNED = 30  # degrees: a sprite that is not upright may need a picture of its own

PARTICLES = explosion.SPARKS, explosion.SMOKE, rocket.SMOKE, rocket.EMBERS, cues.PAIN_SPARKS
RINGS = (  # a ring's picture serves for every colour
    *(cues.PARRY_RING, cues.TELEPORT_RING, cues.BOOST_RING),
    *((radius, colours.GOLD) for radius in (item.SPARKLE, cues.SPAWN_RADIUS, corpse.RING_RADIUS)),
)
LIGHTS = explosion.LIGHT_RADIUS, LIGHT_RADIUS, shards.LIGHT_RADIUS, player_model.FLASH_RADIUS
STYLES_IN_VIEW = (
    *(gauges.NUMBER, flashes.NAME, kill_feed.FRAG_NOTICE, notices.HEADLINE, notices.DETAIL),
    *(theme.bold(aiming.NAME_SIZE), callouts.STYLE),
)
STYLES_IN_WINDOW = messages.NOTICE, *map(theme.bold, (kill_feed.SIZE, centre_print.SIZES[0]))


def precache(view: View, window: Canvas, picture: Canvas, span: Vec) -> Iterator[None]:
    """It pauses after each piece of work. `picture` is the part of `window` that one view takes."""
    shared = view.host.shared_screen
    alone = picture.size == window.size
    in_window = fitted(view, window, layout.HUD_SIZE if alone else layout.WINDOW_HUD_SIZE)
    in_view = in_window if alone or shared else fitted(view, picture, layout.SPLIT_HUD_SIZE)
    for canvas, styles in ((in_view, STYLES_IN_VIEW), (in_window, STYLES_IN_WINDOW)):
        for style in styles:
            canvas.text(LETTERS, ZERO, style._replace(align=Align.LEFT))
            yield
    for fill in _scenes(view):
        scene = Scene(view.world.level, ZERO, span, None, view.cvars[EFFECTS].integer)
        fill(scene)
        picture.scene(scene)
        yield
    _hud_images(view, in_view, in_window)


def _hud_images(view: View, in_view: Canvas, in_window: Canvas) -> None:
    image = view.media.image
    for angle in (0, TURNED):
        in_view.image(image("damage_arc"), ZERO, flashes.ARC_SIZE, angle, paint=theme.DANGER)
    in_view.image(image("hit_marker"), ZERO, aiming.MARKER_SIZE, paint=theme.WARNING)
    for name in ("skull", "barrel"):
        in_window.image(image(name), ZERO, kill_feed.OTHER_ICON)
    for weapon in view.weapons.values():
        with suppress(UserError):  # a mod's weapon that nobody ever holds needs no sprite
            icon = image(f"weapon_{weapon.name}")
            in_view.image(icon, ZERO, gauges.HELD_ICON)
            in_window.image(icon, ZERO, kill_feed.WEAPON_ICON)


def _scenes(view: View) -> Iterator[Callable[[Scene], None]]:
    """Each puts a group of samples in a scene. The last are the likeliest to stay in a cache."""
    for radius, colour in RINGS:
        yield partial(_ring, view, radius, colour)
    for colour in dict.fromkeys(each.colour for each in view.part(pane.Panes).all):
        yield partial(_pane, view, colour)
    for player in {each.paint: each for each in view.connected_players()}.values():
        yield partial(_player, view, player)
    yield partial(_weapons, view)
    yield partial(_explosion, view)


def _weapons(view: View, scene: Scene) -> None:
    for weapon in view.weapons.values():
        _sprites(view, scene, colours.item_colour(f"weapon_{weapon.name}"), "muzzle", "item_pad")
    _flare(view, scene, colours.GOLD)
    _sprites(view, scene, WHITE, "fighter_cracks", "parry_guard")
    for kind in PARTICLES:
        _particles(view, scene, kind)
    scene.lights += [Light(ZERO, radius, WHITE) for radius in LIGHTS]


def _explosion(view: View, scene: Scene) -> None:
    frames = (view.media.image(f"explosion_{frame}") for frame in range(explosion.FRAMES))
    scene.sprites += [Sprite(image, ZERO) for image in frames]
    scene.glows += ring.rings(view, ZERO, explosion.SHOCK_RADIUS, explosion.SHOCK_COLOUR)
    for colour in (explosion.DEBRIS_COLOUR, bodies.BARREL_DEBRIS):
        _sprites(view, scene, colour, *debris.IMAGES)


def _pane(view: View, colour: Colour, scene: Scene) -> None:
    _sprites(view, scene, colour, "glint", "pane_cracks_1", *shards.IMAGES)
    for kind in (shards.DUST, shards.GLITTER, pane.CHIPS):
        _particles(view, scene, kind._replace(paint=colour))


def _player(view: View, player: PlayerInfo, scene: Scene) -> None:
    body = player_model.body_of(player)
    _sprites(view, scene, player.paint, body, marking_of(player.paint), "corpse", *corpse.IMAGES)
    _flare(view, scene, player.paint)
    for paint in (player.paint, WHITE):
        scene.sprites.append(
            Sprite(view.media.image(body), ZERO, TURNED, hold.FIGURE_SCALE, 1, paint)
        )
    _particles(view, scene, corpse.GLITTER._replace(paint=player.paint))
    _particles(view, scene, cues.STREAK._replace(paint=player.paint))
    _particles(view, scene, ring.GLITTER._replace(paint=player.paint))


def _flare(view: View, scene: Scene, colour: Colour) -> None:
    image = view.media.image("flare")
    scene.sprites += [Sprite(image, ZERO, 0, scale, 1, colour) for scale in hold.FLARE_SCALES]


def _ring(view: View, radius: float, colour: Colour, scene: Scene) -> None:
    scene.glows += ring.rings(view, ZERO, radius, colour)
    _particles(view, scene, ring.GLITTER._replace(paint=colour))


def _sprites(view: View, scene: Scene, paint: Colour, *names: str) -> None:
    for image in map(view.media.image, names):
        scene.sprites += [Sprite(image, ZERO, angle, paint=paint) for angle in (0, TURNED)]


def _particles(view: View, scene: Scene, kind: ParticleKind) -> None:
    """A batch for each of a few sizes, from the smallest that it has to the largest."""
    image = view.media.image(kind.image)
    for size in np.geomspace(0.7 * min(kind.sizes), max(kind.sizes), 5):
        batch = Particles(image, kind.paint, np.zeros((1, 2)), np.full(1, size), np.ones(1))
        (scene.sparks if kind.additive else scene.smoke).append(batch)
