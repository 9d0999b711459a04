import math
import random
from itertools import product

import pytest

from engine.common.geometry import Vec, heading
from engine.common.maps.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from engine.common.maps.outline import outline
from engine.common.maps.polygons import box, convex_pieces, sides

FLOOR, WALL, DIAGONAL, GLASS, PANE = 1, 97, 98, 107, 109


def area(points):
    return sum(start.cross(end) for start, end in sides(points)) / 2


def covers(pieces, point):
    return any(all((b - a).cross(point - a) >= 0 for a, b in sides(piece)) for piece in pieces)


def corners(level):
    return {tuple(point) for solid in level.solids for point in solid.points}


def test_a_block_of_tiles_is_one_solid_with_four_clockwise_edges(workshop):
    level = workshop.load(workshop.layer(dict.fromkeys(product((1, 2, 3), (1, 2)), WALL)))
    assert len(level.solids) == 1
    assert sorted(level.wall_edges.tolist()) == [
        [32, 32, 128, 32],
        [32, 96, 32, 32],
        [128, 32, 128, 96],
        [128, 96, 32, 96],
    ]


def test_diagonal_tiles_join_into_one_slope(workshop):
    cells = {(1, 1): WALL, (2, 1): DIAGONAL, (1, 2): DIAGONAL}
    edges = workshop.load(workshop.layer(cells)).wall_edges
    assert sorted(edges.tolist()) == [[32, 32, 96, 32], [32, 96, 32, 32], [96, 32, 32, 96]]


def test_the_maps_own_border_is_not_an_edge(workshop):
    level = workshop.load(workshop.layer({(x, 0): WALL for x in range(8)}))
    assert level.wall_edges.tolist() == [[256, 32, 0, 32]]


@pytest.mark.parametrize(
    ("tile", "expected"),
    [
        (DIAGONAL, {(0, 0), (32, 0), (0, 32)}),
        (DIAGONAL | FLIP_X, {(0, 0), (32, 0), (32, 32)}),
        (DIAGONAL | FLIP_Y, {(0, 0), (32, 32), (0, 32)}),
        (DIAGONAL | FLIP_DIAGONAL | FLIP_X, {(0, 0), (32, 0), (32, 32)}),
        (PANE | FLIP_DIAGONAL, {(10, 0), (22, 0), (22, 32), (10, 32)}),
    ],
)
def test_a_tiles_collision_shape_flips_with_it(workshop, tile, expected):
    level = workshop.load(workshop.layer({(0, 0): tile}))
    assert corners(level) == expected
    assert area(level.solids[0].points) > 0


def test_glass_does_not_hide_the_wall_beside_it(workshop):
    level = workshop.load(workshop.layer({(1, 1): WALL, (2, 1): GLASS}))
    assert [solid.glass for solid in level.solids] == [False, True]
    assert len(level.wall_edges) == len(level.glass_edges) == 4


def test_a_hidden_wall_layer_is_solid_and_left_to_the_renderer(workshop):
    level = workshop.load(workshop.layer({(1, 1): FLOOR}, 'class="wall" visible="0"'))
    assert level.layers == ()
    assert [solid.has_picture for solid in level.solids] == [False]


def test_groups_pass_on_offset_opacity_and_class(workshop):
    layer = workshop.layer({(0, 0): FLOOR}, 'offsetx="1" offsety="2" opacity="0.5"')
    level = workshop.load(
        f'<group class="Glass" offsetx="10" offsety="20" opacity="0.5"><group>{layer}'
        '<objectgroup><object id="1" x="100" y="100" width="5" height="5"/></objectgroup>'
        "</group></group>"
    )
    assert level.layers[0].boxes.tolist() == [[11, 22, 43, 54]]
    assert level.layers[0].pictures[0].opacity == 0.25
    assert [(solid.points[0], solid.glass) for solid in level.solids] == [
        ((11, 22), True),
        ((110, 120), True),
    ]


def test_a_rectangle_turns_about_its_corner(workshop):
    level = workshop.objects(
        '<object id="1" type="wall" x="100" y="100" width="60" height="20" rotation="90"/>'
    )
    assert corners(level) == {(100, 100), (100, 160), (80, 160), (80, 100)}


def test_an_ellipse_fills_its_box(workshop):
    level = workshop.objects(
        '<object id="1" class="wall" x="50" y="50" width="120" height="60"><ellipse/></object>'
    )
    assert {(50, 80), (170, 80), (110, 50), (110, 110)} <= corners(level)
    assert area(level.solids[0].points) == pytest.approx(math.pi * 60 * 30, rel=0.04)


def test_a_concave_polygon_keeps_its_notch_and_has_no_seams(workshop):
    points = "0,0 0,90 90,90 90,0 60,0 60,60 30,60 30,0 0,0"
    level = workshop.objects(
        f'<object id="1" type="wall" x="10" y="10"><polygon points="{points}"/></object>'
    )
    assert sum(area(solid.points) for solid in level.solids) == 90 * 90 - 30 * 60
    assert len(level.wall_edges) == 8


def test_a_polyline_is_a_thin_wall_with_closed_corners(workshop):
    level = workshop.objects(
        '<object id="1" type="wall" x="50" y="50"><polyline points="0,0 60,0 60,0 60,60"/></object>'
    )
    assert len(level.wall_edges) == 6
    assert {(46, 46), (114, 46), (114, 114)} <= corners(level)


def test_a_tile_object_is_stretched_flipped_and_stands_on_its_position(workshop):
    level = workshop.objects(
        f'<object id="1" gid="{DIAGONAL | FLIP_X}" x="100" y="100" width="64" height="32"/>'
    )
    assert corners(level) == {(100, 68), (164, 68), (164, 100)}


@pytest.mark.parametrize("seed", range(10))
def test_jagged_shapes_are_cut_into_convex_pieces_of_the_same_area(seed):
    dice = random.Random(seed)
    star = [Vec(*map(round, heading(angle, dice.uniform(40, 200)))) for angle in range(0, 360, 15)]
    pieces = convex_pieces(star if seed % 2 else star[::-1])
    assert sum(map(area, pieces)) == area(star)
    assert all(covers([piece], point) for piece in pieces for point in piece)
    assert len(outline([[p + Vec(256, 256) for p in each] for each in pieces], Vec(512, 512))) <= 24


@pytest.mark.parametrize("seed", range(10))
def test_overlapping_shapes_give_a_closed_outline_between_solid_and_open(seed):
    dice = random.Random(seed)
    pieces = []
    for _ in range(8):
        centre = Vec(dice.randrange(128, 256, 16), dice.randrange(128, 256, 16))
        angle = dice.choice([0, 0, 45, 17])
        pieces += convex_pieces(centre + p.rotated_degrees(angle) for p in box(0, 0, 64, 32))
    edges = [(Vec(*edge[:2]), Vec(*edge[2:])) for edge in outline(pieces, Vec(512, 512))]
    for start, end in edges:
        middle, inward = (start + end) / 2, (end - start).perpendicular().normalized() * 0.011
        assert covers(pieces, middle + inward)
        assert not covers(pieces, middle - inward)
        assert min((end - other).length for other, _ in edges) < 0.5


def test_a_map_at_the_size_limit_loads(workshop):
    pillars = dict.fromkeys(product(range(3, 255, 10), repeat=2), WALL)
    layer = workshop.layer(pillars, side=255)
    level = workshop.load(layer, width=255, height=255)
    assert len(level.wall_edges) == 4 * len(pillars)
