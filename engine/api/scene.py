"""A picture of the arena as data. cgame fills one in each frame; a renderer draws it.

Everything here is in map units. From the bottom up, a scene is the map, `sprites` and `smoke`,
all under the light; then `glows`, `sparks` and `beams`, which shine by themselves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, NewType

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import Vec
from engine.common.maps.level import Colour, Level

Image = NewType("Image", int)  # a handle from `Media.image`

WHITE: Colour = (255, 255, 255)  # as paint, it is the default

Edge = tuple[float, float, float, float]  # x1, y1, x2, y2, as in a row of `Level.wall_edges`


@dataclass(slots=True)
class Sprite:
    """An image, centred on `origin`. At scale 1, one pixel of its file is one unit."""

    image: Image
    origin: Vec
    angle: float = 0.0  # degrees, clockwise
    scale: float = 1.0
    alpha: float = 1.0
    paint: Colour = WHITE  # takes the place of #ff00ff in its file


class StillSprite(Sprite):
    """A sprite that is never changed, and is drawn in many frames. A renderer may keep its work."""

    __slots__ = ()
    __hash__ = object.__hash__


class Light(NamedTuple):
    """A light that walls block."""

    origin: Vec
    radius: float
    colour: Colour


class Particles(NamedTuple):
    """A batch of one image in one colour. Those that the eye cannot see are not drawn."""

    image: Image
    paint: Colour
    origins: NDArray[np.floating]  # [n, 2]
    sizes: NDArray[np.floating]  # [n], the width of each
    alphas: NDArray[np.floating]  # [n], 0 to 1


class ThrownParticle(NamedTuple):
    """One particle of a Burst. Below, `left` is the share of its life that is left, from 1 to 0."""

    x: float  # where it comes to rest
    y: float
    dx: float  # from its start to there. It has `left ** 3` of this still to go
    dy: float
    size: float  # its last width
    growth: float  # from its first width to that. It has `left ** 2` of this still to grow
    death: float  # a `Scene.time`
    life: float  # seconds


@dataclass(frozen=True, eq=False, slots=True)
class Burst:
    """Particles that the renderer moves, so the same Burst serves in every frame until they die.

    A particle's alpha is `alpha * left`, and less in the first `fade_in` of its life.
    """

    image: Image
    paint: Colour
    additive: bool  # they are among the scene's sparks, and otherwise among its smoke
    alpha: float
    fade_in: float
    particles: Sequence[ThrownParticle]


class Beam(NamedTuple):
    """A glowing line, such as a rail's trail."""

    start: Vec
    end: Vec
    width: float
    colour: Colour
    alpha: float


@dataclass(slots=True)
class Scene:
    """One frame of the arena, from one camera."""

    level: Level
    centre: Vec  # the point in the middle of the canvas
    span: Vec  # the most that may be shown; the canvas's shape crops one of the two
    eye: Vec | None  # what walls hide from here is shaded; None shades nothing
    quality: int = 2  # 0: no moving lights; 1: they cast no shadows; 2: all; 3: extras, in GL
    time: float = 0.0  # seconds, for the map's animated tiles and for `bursts`
    sprites: list[Sprite] = field(default_factory=list)  # in drawing order
    smoke: list[Particles] = field(default_factory=list)  # under the light, as sprites are
    lights: list[Light] = field(default_factory=list)
    glows: list[Sprite] = field(default_factory=list)  # these shine: they are added to the picture
    sparks: list[Particles] = field(default_factory=list)  # so do these
    beams: list[Beam] = field(default_factory=list)
    bursts: list[Burst] = field(default_factory=list)  # these are below `smoke` and `sparks`
    # The outlines of things that move, such as doors. Like walls, they hide what is behind them
    # from the eye and from `lights`. A map's lamps shine through them.
    occluders: list[Edge] = field(default_factory=list)
    glass: list[Edge] = field(default_factory=list)  # at quality 3, light glints along these too
