"""Each of our lessons plays to its end, the same twice, and shows the thing that it teaches."""

import pytest

import main
from engine.api import Rect, uncoloured
from engine.api.xray.lessons import StepPhase
from tests.ui.xray.user import User
from ui.xray import lesson_words

pytestmark = pytest.mark.slow

SMALLEST_TEXT = 22


@pytest.fixture
def taught(new_rig, monkeypatch):
    """Plays a lesson twice, and gives the figures of each step.

    The first run is headless, and plays each goal's solution. In the second, Page Down alone
    turns the pages, each of which is drawn, and so each goal must be failed, and then met by that.
    """
    sizes, fit = [], lesson_words.fit

    def note_size(canvas, words, box: Rect):
        style, lines = fit(canvas, words, box)
        sizes.append((style.size, words))
        return style, lines

    monkeypatch.setattr(lesson_words, "fit", note_size)

    def play(name):
        user = User(new_rig(size=(512, 384)).run(f"lesson {name}"))
        solved = user.course.lesson
        assert all(f"{step.title}: " in user.rig.out for step in solved.steps), user.rig.err
        user.course.unattended = False
        user.rig.run(f"lesson {name}")
        lesson = user.course.lesson
        for index, step in enumerate(lesson.steps):
            assert (lesson.index, lesson.phase) == (index, StepPhase.READY)
            user.press("PGDN", "PGDN")
            assert lesson.caption and not lesson.met
            if step.goal:
                user.press("PGDN", "PGDN")
                assert lesson.met
            assert lesson.figures[index] == solved.figures[index]
            user.press("PGDN")
        assert user.course.lesson is None and not user.rig.err
        assert min(sizes)[0] >= SMALLEST_TEXT, min(sizes)
        play.lesson = solved
        return [solved.figures[index] for index in range(len(solved.steps))]

    return play


def answers(taught):
    asked = (step.question for step in taught.lesson.steps if step.question)
    return [each.choices[each.answer] for each in asked]


def test_a_client_with_a_fast_clock_gets_no_further(taught):
    second, snapshots, commands, race, _ = taught("server")
    assert (second["ticks"], snapshots["packets down"], commands["commands_made"]) == (60, 20, 30)
    assert race["commands_made"] >= 2 * race["ticks"] - 1
    assert race["travelled"] == pytest.approx(race["seat 2 travelled"], abs=10)
    assert race["travelled"] > 150 and answers(taught) == ["It is a draw"]


def test_interpolation_buys_smoothness_with_delay(taught):
    jumps, price, jitter, goal = taught("interpolation")
    assert jumps["left longest_jump"] > 4 * jumps["right longest_jump"] > 0
    assert price["right error"] > price["left error"] > 0
    assert jitter["left freezes"] > 5 and jitter["right freezes"] == goal["freezes"] == 0
    assert jitter["right error"] > jitter["left error"]
    assert answers(taught) == ["The one that interpolates", "It freezes now and then"]


def test_prediction_hides_the_ping_and_reconciliation_replays_a_runner(taught):
    waiting, predicting, alone, blasted, calm, _, both = taught("prediction")
    assert alone["drift"] > 100
    assert both == {"response_ms": 17, "drift": 0}
    assert waiting["response_ms"] > 300 and predicting["response_ms"] == 17
    assert predicting["misses"] == calm["misses"] == 0
    assert blasted["correction"] > 5 and blasted["replayed"] >= 18  # a ping's worth
    assert answers(taught) == ["More than 300 ms", "Somewhere else, for good", "Never"]


def test_lag_compensation_turns_a_miss_into_a_hit_even_in_cover(taught):
    plain, rewound, covered, goal = taught("lag-compensation")
    assert plain["hits"] == 0 and plain["behind"] > 60
    assert rewound["hits"] == 1 and rewound["rewind_ms"] > 200
    assert covered["hits_in_cover"] == 1
    assert (goal["hits"], goal["shots"]) == (3, 3)
    assert goal["rewind_ms"] > 500
    assert answers(taught) == ["It passes behind the runner", "Yes, they are hit"]


def test_the_input_buffer_follows_the_jitter_and_forgets_a_blackout(taught):
    calm, jitter, lost, blackout, after, _ = taught("input-buffer")
    assert 0 < calm["buffered"] <= calm["most_buffered"] == after["most_buffered"]
    assert jitter["most_buffered"] > calm["most_buffered"] + 3
    assert lost["lost input"] == 1
    assert blackout["correction"] > 250 and blackout["travelled"] < 100
    assert answers(taught) == [
        "It gets longer",
        "The next packet has them too",
        "It throws them away",
    ]


def test_a_rocket_is_two_messages(taught):
    fired, flying, hit, burst, whole, _ = taught("rocket")
    assert fired["sent update rocket"] == hit["sent removal rocket"] == 1
    assert flying["bytes update rocket"] == 0
    assert (burst["noted explosion"], burst["bytes event"], whole["bytes event"]) == (1, 0, 0)
    short_flight = fired["bytes update rocket"] + hit["bytes removal rocket"]
    assert whole["entity_bytes rocket"] == short_flight == 25
    assert answers(taught) == ["Never", "The same as before"]


def test_nails_cost_a_fraction_that_depends_on_the_snapshot_rate(taught):
    one, at_60, at_20, chart, _ = taught("nails")
    assert one["left sent update nail"] == 1
    assert one["right sent update nail"] == 1 + one["flight_ticks"]
    assert 6 <= at_60["saving nail"] <= 8
    assert 1 < at_20["saving nail"] < at_60["saving nail"]
    assert at_20["left entity_bytes nail"] == pytest.approx(at_60["left entity_bytes nail"], 0.1)
    assert 0.3 < at_20["right entity_bytes nail"] / at_60["right entity_bytes nail"] < 0.5
    for each in (at_60, at_20):
        in_all = each["right wire_bytes_per_second"] / each["left wire_bytes_per_second"]
        assert 1 < in_all < each["saving nail"]
    assert chart["bytes header"] > chart["entity_bytes nail"] > 0
    assert chart["udp_ip_bytes down"] == 2 * 20 * 28
    assert answers(taught) == ["About seven times", "It shrinks"]


def test_the_corner_fools_only_a_classic_client(taught):
    pvs, classic, cured, _ = taught("corner")
    assert pvs == {"on_server player": 2, "seen player": 1}
    assert classic == {"noted launch sound": 1, "noted explosion": 1}
    assert cured == {"noted launch sound": 0, "noted explosion": 0}
    assert answers(taught) == ["A false launch and explosion"]


def test_a_client_is_sent_only_what_it_may_know(taught):
    health, viewers, hidden, leaked, _ = taught("secrets")
    assert (health["sent stat health"], health["seat 2 sent stat health"]) == (0, 1)
    assert viewers["seat 2 bytes update player"] > 1.5 * viewers["bytes update player"] > 0
    assert (hidden["seen player"], hidden["bytes update player"], leaked["seen player"]) == (
        1,
        0,
        2,
    )
    assert leaked["hidden_ms player"] > 0
    assert answers(taught) == ["Only the blue player", "No, it has nothing to show"]


def test_a_lost_packet_is_repaired(taught):
    lost, _, repaired, mended, removal, _ = taught("loss")
    assert (lost["on_server rocket"], lost["seen rocket"], mended["seen rocket"]) == (1, 0, 1)
    assert 160 < repaired["repair_ms update rocket"] < 160 + 2 * 50
    assert set(removal.values()) == {1}
    assert answers(taught) == ["Part way along its flight", "It bursts, a little late"]


def test_the_wall_and_the_late_joiner(taught):
    through, stopped, blind, sighted, _ = taught("wall")
    assert through["past_wall"] > 100 and stopped["past_wall"] == 0
    assert blind == {"sent removal rocket": 1, "noted explosion": 0}
    assert sighted == {"noted explosion": 1}
    assert answers(taught) == ["Beyond the wall"]


def test_one_loss_holds_up_an_ordered_link(taught):
    clean, one, rocket, many, _ = taught("tcp")
    assert clean["left staleness_ms"] == clean["right staleness_ms"]
    assert one["left longest_freeze_ms"] == 0 and one["right longest_freeze_ms"] >= 100
    assert many["right worst_staleness_ms"] > 2 * many["left worst_staleness_ms"]
    assert rocket["left wait_ms"] == pytest.approx(rocket["right wait_ms"], abs=50)
    assert min(rocket["left wait_ms"], rocket["right wait_ms"]) > 1.5 * 160
    assert answers(taught) == ["UDP's", "There is little in it"]


def test_each_model_wins_somewhere(taught):
    still, runner, nails, oldest, loss, _ = taught("models")
    assert still["left bytes_per_second"] > 1.2 * still["right bytes_per_second"]
    assert runner["right entity_bytes player"] < runner["left entity_bytes player"]
    assert nails["right entity_bytes nail"] > 3 * nails["left entity_bytes nail"] > 0
    assert 75 <= loss["right wait_ms"] < loss["left wait_ms"] - 25
    assert oldest["right entity_bytes nail"] > 1.2 * oldest["left entity_bytes nail"] > 0
    assert loss["left missed"] > loss["right missed"] == 0
    assert answers(taught) == ["Delta", "Send-once", "Full snapshots", "Delta"]


def test_a_queue_fills_a_rate_empties_it_and_the_near_go_first(taught):
    full, limited, priority, goal, finding, found = taught("narrow-link")
    assert full["queue_ms"] > 450 and full["bytes_per_second"] > 1.3 * 2500
    assert limited["queue_ms"] < 30
    assert priority["nearest_updates"] > 2 * priority["farthest_updates"] > 0
    assert 2300 / 2 < goal["bytes_per_second"] < 2300
    assert finding["packets_lost down"] > found["packets_lost down"] == 0
    assert finding["queue_ms"] < 150
    assert 2300 / 2 < found["bytes_per_second"] <= 2300
    assert answers(taught) == [
        "Everything is later and later",
        "The nearest runner",
        "Loss, with a rising delay",
    ]


def test_flag_news_is_late_once_and_in_order(taught):
    taken, lost, late, ordered, _ = taught("flag")
    assert (taken["configstring 23"], taken["commands cp"]) == ("01", 1)
    assert (lost["configstring 23"], lost["commands cp"]) == ("01", 0)
    assert (late["configstring 23"], late["commands cp"]) == ("00", 1)
    assert late["repair_ms reliable cs 23"] > 200
    assert ordered == {"configstring_values 23": "01 then 00", "commands cp": 2}
    assert answers(taught) == ["The taking"]


def test_a_cvar_travels_its_copy_follows_and_commands_take_their_turns(taught):
    up, back, down, stale, fresh, routes, order, _ = taught("console")
    assert (up["configstring 32 name"], back["configstring 32 name"]) == ("Player 1", "Ada")
    assert down["configstring 0 fraglimit"] == "5"
    assert stale == {"cvar cg_interpolate": "0", "copy cg_interpolate": "1"}
    assert fresh == {"cvar cg_interpolate": "0", "copy cg_interpolate": "0", "ticks": 1}
    assert list(routes.values()) == ["run by the engine", "run by cgame", "forwarded", 1]
    assert answers(taught) == ["The old value, 1", order["order echo"]]


def test_lockstep_sends_only_inputs_and_pays_with_delay_or_stalls(taught):
    keys, waiting, delayed, blackout, _ = taught("lockstep")
    assert keys == {"sent update": 0, "sent event": 0}
    assert waiting["game_speed"] < 40
    assert delayed == {"game_speed": 100, "disagreement": 0, "response_ms": 133}
    assert min(blackout.values()) > 400
    assert answers(taught) == ["In slow motion", "Both"]


def test_rollback_hides_the_delay_and_pays_with_jumps_and_work(taught):
    at_once, jump, rocket, work, clocks, _ = taught("rollback")
    assert at_once == {"response_ms": 17, "predicted": 6}
    assert jump["deepest_rollback"] == 6 and jump["largest_jump"] > 80
    assert rocket["seat 2 drawn_flight"] - rocket["drawn_flight"] == 100  # 100 ms of its flight
    assert work["ticks_run_again"] > 0.8 * work["ticks"]
    assert clocks["seat 2 skipped"] > 3 and clocks["seat 2 lead"] == 0
    assert answers(taught) == ["A run too far, and then a jump", "Part way along its flight"]


def test_only_another_build_desyncs(taught, rig):
    link, build, caused, mended = taught("desync")
    assert link["desyncs"] == 0 and link["rollbacks"] > 10
    assert 50 < build["noticed_ms"] < 300
    assert (caused, mended) == ({"desyncs": 1}, {"desyncs": 0})
    assert answers(taught) == ["No", "Nothing"]
    peers = rig.run("lesson desync 2").engine.frontend.course.lesson.probe.peers()[0].peers
    near_miss, direct_hit = (each.view.state.players[1].health for each in peers)
    assert direct_hit == 100 < near_miss < 200


def test_the_table_has_what_each_models_own_run_measured(taught):
    *runs, table = taught("all-models")
    for number, run in enumerate(runs, 1):
        own = {name: value for name, value in run.items() if not name.startswith("step")}
        assert len(own) == 6
        assert all(table[f"step {number} {name}"] == value for name, value in own.items())
    *served, lockstep, rollback = runs
    assert lockstep["response_ms"] > 100
    assert lockstep["worst_disagreement"] < rollback["worst_disagreement"]
    for run in served:
        assert run["response_ms"] == rollback["response_ms"] == 17
        assert run["disagreement"] > 10 > rollback["disagreement"]
        assert 0 < run["exposed"] < lockstep["exposed"] == rollback["exposed"] == 100
    once, delta, full = (each["content_bytes_per_second"] for each in served)
    assert delta < min(once, full)
    page = (main.ROOT / "docs/peers.md").read_text("utf-8")
    for row in taught.lesson.table[1:]:
        assert f"| {' | '.join(map(uncoloured, row))} |" in page
    assert answers(taught) == ["All of it", "None of them"]
