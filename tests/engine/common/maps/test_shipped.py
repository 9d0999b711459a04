from collections import Counter, deque
from itertools import combinations, product
from pathlib import Path

import pymunk
import pytest

from engine.common.geometry import Vec, heading
from engine.common.maps.level import TILE
from engine.common.maps.tiled import load_level
from game.shared.solids import read_panes

MAPS = Path(__file__).parents[4] / "maps"
ANYTHING = pymunk.ShapeFilter()
PLAYER_RADIUS = 14
SMALL = "airlock", "atrium", "carousel", "lattice", "powder", "vestry"


@pytest.fixture(scope="module", params=sorted(MAPS.glob("*.tmx")), ids=lambda path: path.stem)
def level(request):
    return load_level(request.param)


@pytest.fixture(scope="module")
def walls(level):
    space = pymunk.Space()
    space.add(*(pymunk.Poly(space.static_body, solid.points) for solid in level.solids))
    return space


def cell_of(placed):
    return int(placed.origin.x // TILE), int(placed.origin.y // TILE)


@pytest.mark.slow
def test_everything_stands_clear_of_the_walls(level, walls):
    assert not [str(o) for o in level.objects if walls.point_query_nearest(o.origin, 24, ANYTHING)]


def test_no_item_or_prop_lies_on_another(level):
    kinds = "weapon", "ammo", "health", "armor", "quad", "flag", "crate", "barrel"
    pairs = combinations([each for kind in kinds for each in level.find(kind)], 2)
    assert not [f"{a}, {b}" for a, b in pairs if (a.origin - b.origin).length < 24]


def test_everything_can_be_walked_to(level, walls):
    cells = product(range(int(level.size.x) // TILE), range(int(level.size.y) // TILE))
    unreached = {
        (x, y)
        for x, y in cells
        if not walls.point_query_nearest(Vec(x + 0.5, y + 0.5) * TILE, PLAYER_RADIUS, ANYTHING)
    }
    assert {cell_of(placed) for placed in level.objects} <= unreached
    queue = deque([unreached.pop()])
    while queue:
        x, y = queue.popleft()
        beside = unreached & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        unreached -= beside
        queue += beside
    assert not unreached


def test_boosts_throw_into_the_open(level, walls):
    for boost in level.find("boost"):
        landing = boost.origin + heading(boost.angle, 300)
        assert not walls.segment_query_first(boost.origin, landing, PLAYER_RADIUS, ANYTHING)


def test_teleporters_lead_away_from_teleporters(level):
    exits = {placed.name: placed for placed in level.find("destination")}
    for entrance, other in product(level.find("teleporter"), repeat=2):
        assert (exits[entrance.properties["target"]].origin - other.origin).length >= 64


def test_there_are_spawns_enough_and_teams_get_the_same(level):
    spawns = Counter(spawn.properties.get("team") for spawn in level.find("spawn"))
    assert spawns["red"] == spawns["blue"]
    assert spawns.total() >= 12 or level.name == "template"


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_a_small_arena_fits_one_screen_and_has_flags(name):
    level = load_level(MAPS / f"{name}.tmx")
    assert level.size.x <= 32 * TILE and level.size.y <= 18 * TILE
    assert len(level.find("flag")) == 2 and level.find("pane")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["foundry", "glasshouse", "abbey", "orangery", *SMALL])
def test_both_flags_are_as_far_from_each_kind_of_thing(name):
    level = load_level(MAPS / f"{name}.tmx")
    red, blue = (
        sorted((o.kind, round((o.origin - flag.origin).length)) for o in level.objects)
        for flag in level.find("flag")
    )
    assert red == blue


def test_nothing_stands_in_a_pane(level):
    others = [placed for placed in level.objects if placed.kind not in ("pane", "door")]
    panes = read_panes(level)
    assert panes and not [str(o) for o in others for _, box in panes if box.overlap(o.origin, 24)]


def test_the_template_has_one_of_everything():
    level = load_level(MAPS / "template.tmx")
    items = {"health", "armor", "ammo", "quad", "weapon"}
    fixtures = {"spawn", "flag", "boost", "teleporter", "destination", "crate", "barrel"}
    solids = {"pane", "door"}
    assert {placed.kind for placed in level.objects} == items | fixtures | solids
    assert level.lamps
    assert len(level.glass_edges)
