"""The last minute can be seen again as it was, and looking at it changes nothing."""

import numpy as np
import pygame
import pytest

from cgame.hud.callouts import Callouts
from engine.api import SERVER, TICK, CameraOverride, Vec
from engine.api.xray.history import MarkKind
from engine.record import recorder
from tests.arenas import thing, write_map

pytestmark = pytest.mark.slow

ROUGH = "net_ping 120; net_jitter 25; net_loss 10; net_duplicate 5; snaps 20"
FIGHT = "bot_skill 4; bot_minplayers 4; give all; say hello; +attack; +moveright; aim 20; wait 70"
SIZE = (480, 270)


def xray_of(rig):
    return rig.engine.frontend.xray


def picture(rig, cgame, override=None):
    renderer = rig.engine.frontend.video.renderer
    with renderer.frame() as canvas:
        cgame.draw(canvas, 1.0, override)
    return pygame.surfarray.array3d(renderer.read_pixels())


@pytest.fixture
def arena(new_rig, tmp_path):
    def start(before):
        write_map(tmp_path, thing("barrel", 600, 300), thing("crate", 400, 200))
        return new_rig(size=SIZE).run(f"{before}; devmap room")

    return start


@pytest.mark.parametrize("model", ["csqc", "full"])
def test_a_rewound_frame_equals_the_frame_that_was_drawn(arena, model):
    rig = arena(f"{ROUGH}; net_model {model}").run(FIGHT)
    drawn = {}
    for script in ("weapon grenade; +back", "-moveright; +scores", "-scores; -back; +moveleft"):
        rig.run(script)
        for _ in range(2):
            drawn[rig.tick] = picture(rig.step(41), rig.view())
    assert rig.events("explosion", who=1) and rig.view().prediction.misses
    rig.run("wait; xray 1")
    for tick, then in reversed(drawn.items()):
        rig.run(f"xray_seek tick {tick}")
        again = picture(rig, xray_of(rig).probe.cgame(1))
        assert xray_of(rig).probe.cgame(1) is not rig.view()
        assert not np.count_nonzero(again != then), tick


def test_a_frag_and_a_revenge_long_after_are_rewound_as_they_were_drawn(arena):
    rig = arena("g_gametype 0; cl_seats 2").place(1, 300, 450).place(2, 500, 450)
    rig.avatar(1).health = 1
    rig.fire(180, seat=2).step(800).place(1, 300, 450).place(2, 600, 450).avatar(2).health = 1
    rig.run("seat 2 +moveleft; wait 10").fire(0).until(lambda: not rig.avatar(2))
    drawn = {}
    for steps in (2, 3, 6, 20, 200):
        pixels = picture(rig.step(steps), rig.view())
        drawn[rig.tick] = pixels, rig.view().part(Callouts).text
    assert [text for _, text in drawn.values()] == ["REVENGE"] * 4 + [""]
    rig.run("wait; xray 1")
    for tick, (then, _) in reversed(drawn.items()):
        again = picture(rig.run(f"xray_seek tick {tick}"), xray_of(rig).probe.cgame(1))
        assert not np.count_nonzero(again != then), tick


def test_the_servers_past_has_every_entity_where_it_was(arena):
    rig = arena(ROUGH).run(FIGHT)
    reports = [rig.step(37).report() for _ in range(4)]
    rig.run("wait; xray 1")
    for report in reversed(reports):
        probe = xray_of(rig.run(f"xray_seek tick {report['tick']}")).probe
        shown = {each.entity: each.origin for each in probe.cgame(SERVER).drawn(1)}
        real = {each["entity"]: each for each in report["server"]["entities"]}
        assert probe.tick == report["tick"] and shown.keys() == real.keys()
        for id, each in real.items():
            assert each["type"] == "flag" or (shown[id] - each["origin"]).length < 1
        assert probe.packets(1)[-1].tick <= report["tick"]


def test_the_trace_is_the_same_with_and_without_rewinding(arena):
    def play(rewinding):
        rig = arena(ROUGH).run(FIGHT)
        for _ in range(3):
            rig.step(30)
            if rewinding:
                rig.shell.queue.add("xray 1; xray_seek -1; wait 3; xray_step -2; xray_speed 1")
                for _ in range(8):
                    rig.step().engine.frontend.draw()
                rig.shell.queue.add("xray_seek live; xray 0")
        return rig.trace, rig.report()["seats"][0]["net"]

    assert play(rewinding=True) == play(rewinding=False)


def test_steps_go_back_and_on_and_then_run_the_match(arena):
    rig = arena("xray 1").step(30)
    tick, probe = rig.tick, xray_of(rig).probe
    assert rig.run("xray_step -5; wait 9") and (probe.tick, rig.tick) == (tick - 5, tick)
    assert rig.run("xray_step 3") and (probe.tick, probe.live) == (tick - 2, False)
    assert rig.run("xray_step 4") and (probe.tick, rig.tick, probe.live) == (
        tick + 2,
        tick + 2,
        True,
    )
    rig.run("xray_step -10; xray_speed 1; wait 15")
    assert probe.live and tick + 2 < rig.tick < tick + 12


def test_it_keeps_a_minute_and_forgets_the_rest(arena, monkeypatch):
    monkeypatch.setattr(recorder, "SHOWN", 120)
    monkeypatch.setattr(recorder, "LOOK_BACK", 120)
    rig = arena("net_loss 10").run("+attack; wait 600; xray 1; xray_seek 0")
    probe, history = xray_of(rig).probe, xray_of(rig).recorder.history
    assert probe.tick == rig.tick - 120 and probe.cgame(1) and probe.cgame(SERVER)
    assert all(len(track.steps) < 400 for track in history.tracks)
    chain, length = history.packets[1][-1], 0
    while chain := chain.previous:
        length += 1
    assert length < 400 and {it.kind for it in probe.marks()} == {MarkKind.SHOT, MarkKind.LOSS}
    assert "only 2.00 s long" in rig.run("xray_seek -3").err


def test_a_match_that_needs_more_memory_has_a_shorter_history(arena, monkeypatch):
    monkeypatch.setattr(recorder, "MAX_MEMORY", 500_000)
    rig = arena("").run("wait 600; xray 1; xray_seek 0")
    start, end = xray_of(rig).probe.span
    assert 1 < end - start < 3 and xray_of(rig).probe.cgame(1)


def test_a_long_pause_in_the_menu_does_not_push_the_match_out(arena):
    rig = arena("net_ping 100").fire(0).step(20)
    rig.run("togglemenu; wait 600; togglemenu; wait 20; xray 1")
    probe = xray_of(rig).probe
    assert probe.span.end - probe.span.start < 3
    assert probe.packets(1)[-1].sent == pytest.approx(probe.span.end)
    now = list(rig.view().drawn(1))
    assert list(xray_of(rig.run("wait; xray_step -1")).probe.cgame(1).drawn(1)) == now


def test_a_change_of_map_can_be_rewound_through(arena):
    rig = arena("xray 1").step(40).run("map foundry; wait 10; xray_seek 0.5")
    assert xray_of(rig).probe.cgame(1).world.level.name == "room"
    assert xray_of(rig.run("xray_seek -0.05")).probe.cgame(SERVER).world.level.name == "foundry"


def test_a_remote_match_goes_on_while_its_past_is_shown(lan):
    game = lan()
    client = game.join("xray 1")
    game.step(40)
    xray, tick = xray_of(client), client.tick
    xray.timeline.seek(xray.probe.now - 20 * TICK)
    game.step(30)
    assert xray.probe.remote and xray.probe.cgame(1) and not xray.probe.cgame(SERVER)
    assert xray.probe.tick <= tick - 17 and client.tick >= tick + 27


def test_ui_can_replay_a_moment_and_open_xray_there(arena):
    rig = arena("").place(1, 300, 400).fire(0).step(12)
    shown, then = rig.view().now.time, picture(rig, rig.view())
    xray, renderer = xray_of(rig.step(100)), rig.engine.frontend.video.renderer
    with renderer.frame() as canvas:
        assert xray.recent.draw(canvas, SERVER, shown - 0.5, CameraOverride(Vec(0, 0), Vec(99, 99)))
        assert xray.recent.draw(canvas, 1, shown) and not xray.recent.draw(canvas, 1, shown + 500)
    assert not np.count_nonzero(pygame.surfarray.array3d(renderer.read_pixels()) != then)
    assert not xray.open_at(9999) and not xray.probe
    assert xray.open_at(int(shown)) and rig.step(3) and xray.probe.tick == int(shown)
