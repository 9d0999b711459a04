"""Each lesson plays to its end, the same twice, and shows the very thing that it teaches."""

import json

import pytest

GOOD = """
title = "Mine"
map = "range.tmx"
seed = 1
before = "g_gametype 0"
view = [0, 0, 600, 300]
[[step]]
title = "One"
script = "wait 3"
caption = "It sent {bytes header} bytes."
"""


@pytest.fixture
def taught(new_rig):
    """Plays a lesson twice, and gives the figures that each step's caption quoted."""

    def play(number):
        first, second = (new_rig().run(f"lesson {number}") for _ in range(2))
        lesson = first.engine.frontend.xray.lesson
        assert not first.err
        assert (first.out, first.trace) == (second.out, second.trace)
        assert all(f"{step.title}: " in first.out for step in lesson.steps)
        return [lesson.figures[index] for index in range(len(lesson.steps))]

    return play


def write_lesson(home, text):
    (home / "lessons").mkdir()
    (home / "lessons" / "9-mine.toml").write_text(text)


def test_a_rocket_is_two_messages(taught):
    fired, flying, hit, burst = taught(1)
    assert fired["sent update rocket"] == hit["sent removal rocket"] == 1
    assert flying["bytes update rocket"] == 0
    assert (burst["noted explosion"], burst["bytes event"]) == (1, 0)


def test_nails_cost_a_fraction(taught):
    one, stream, chart = taught(2)
    assert one["every_tick nail"] > 10 * one["once nail"] > 0
    assert stream["saving nail"] > 10
    assert chart["bytes header"] > chart["once nail"] > 0


def test_prediction_hides_the_ping_and_reconciliation_mends_it(taught):
    waiting, predicting, blasted, calm = taught(3)
    assert waiting["response_ms"] >= int(waiting["cvar net_ping"])
    assert 0 < predicting["response_ms"] <= 17
    assert predicting["misses"] == calm["misses"] == 0
    assert blasted["misses"] > 0 and blasted["correction"] > 0


def test_a_lost_packet_is_repaired(taught):
    lost, noticed, mended, removal = taught(4)
    assert (lost["seen rocket"], mended["seen rocket"]) == (0, 1)
    assert noticed["repair_ms update rocket"] > 0
    assert set(removal.values()) == {1}


def test_the_corner_fools_only_a_classic_client(taught):
    pvs, classic, cured = taught(5)
    assert pvs["seen player"] == 1
    assert classic == {"noted launch sound": 1, "noted explosion": 1}
    assert cured == {"noted launch sound": 0, "noted explosion": 0}


def test_the_wall_and_the_late_joiner(taught):
    through, stopped, blind, sighted = taught(6)
    assert through["past_wall"] > 100 and stopped["past_wall"] == 0
    assert blind == {"sent removal rocket": 1, "noted explosion": 0}
    assert sighted == {"noted explosion": 1}


def test_flag_news_is_late_once_and_in_order(taught):
    taken, lost, late, ordered = taught(7)
    assert (taken["configstring 23"], taken["commands cp"]) == ("01", 1)
    assert (lost["configstring 23"], lost["commands cp"]) == ("01", 0)
    assert (late["configstring 23"], late["commands cp"]) == ("00", 1)
    assert ordered == {"configstring_values 23": "01 then 00", "commands cp": 2}


def test_a_cvar_travels_and_commands_find_their_owners(taught):
    up, back, down, routes = taught(8)
    assert (up["configstring 32 name"], back["configstring 32 name"]) == ("Player 1", "Ada")
    assert down["configstring 0 fraglimit"] == "5"
    assert list(routes.values()) == ["run by the engine", "run by cgame", "forwarded", 1]


def test_a_lesson_leaves_the_match_and_every_setting_as_they_were(room):
    rig = room(before="net_ping 30; name Bo").step(10)
    before = rig.report()
    rig.run("lesson 8")
    assert rig.report()["cvars"]["name"]["value"] == "Ada"
    rig.engine.frontend.xray.leave_lesson()
    after = rig.report()
    assert after["cvars"] == before["cvars"]
    assert after["tick"] == before["tick"]
    assert rig.step(5).tick == before["tick"] + 5


def test_trace_follows_the_lesson_and_a_new_match_ends_it(rig):
    rig.run("trace t.jsonl; lesson 1; trace")
    lines = map(json.loads, (rig.home / "t.jsonl").read_text().splitlines())
    told = [each["event"] for each in lines if each["who"] == 1 and each.get("type") == "rocket"]
    assert told == ["update", "remove"]
    assert rig.run("map foundry").engine.frontend.xray.lesson is None


def test_a_lesson_of_ones_own_is_listed_and_plays(rig):
    write_lesson(rig.home, GOOD)
    assert "9  Mine" in rig.run("lesson").out
    assert "1. One: It sent " in rig.run("lesson 9").out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Mine"', '"Mine', "line 2"),
        ("seed = 1", "", "seed is missing"),
        ("seed = 1", 'seed = "one"', "seed must be"),
        ("seed = 1", "seed = 1\ncolour = 2", "colour is not a key"),
        ("range.tmx", "nowhere.tmx", "no nowhere.tmx"),
        ("g_gametype 0", "g_gametype 4", "no red flag"),
        ("600, 300", "0, 0", "step 1: view must be"),
        ("bytes header", "bites header", 'step 1: there is no figure "bites"'),
        ("bytes header", "bytes rocket", '"rocket" must start with'),
        ("wait 3", "wait 3; frobnicate", 'step 1: frobnicate: unknown command "frobnicate"'),
    ],
)
def test_a_broken_lesson_is_refused_by_name_and_cause(rig, old, new, cause):
    write_lesson(rig.home, GOOD.replace(old, new))
    rig.run("lesson 9; echo carried on")
    assert "9-mine.toml" in rig.err and cause in rig.err
    assert "carried on" in rig.out and rig.engine.frontend.xray.lesson is None


def test_a_missing_lesson_or_step_is_refused(rig):
    rig.run("lesson 42; lesson 1 9")
    assert "there is no lesson 42" in rig.err and "lesson 1 has 4 steps" in rig.err
