"""What a newcomer meets in X-ray: one thing to try, and the panels in a few groups."""

import pytest

from engine.api import KeyPress, SegmentKind
from tests.arenas import write_map
from tests.ui.xray.user import SIZE, User
from ui.xray.first_step import Stage
from ui.xray.panels import GROUPS

PANELS = [name for group in GROUPS.values() for name in group]  # of a match

pytestmark = pytest.mark.slow

ROW = 743  # the y of the tabs
SUGGESTION = (600, ROW)


@pytest.fixture
def user(new_rig, tmp_path):
    write_map(tmp_path)
    rig = new_rig(size=SIZE).run("xray 1; net_ping 200; devmap room; setviewpos 200 300; wait 30")
    return User(rig).frame()


def fire_and_wait(user, degrees=0):
    step = user.screen.first_step
    user.rig.fire(degrees).until(lambda: step.stage is Stage.OVER)
    return step


@pytest.mark.parametrize("way", ["mouse", "key", "pad"])
def test_the_suggestion_loses_a_rocket_update_and_finds_its_repair(user, way, monkeypatch):
    if way == "mouse":
        user.click(*SUGGESTION)
    elif way == "key":
        user.press("ENTER")
    else:
        user.press("PAD0_B", "PAD0_A", pad=1)
    assert not user.state.inspecting
    assert "Fire a rocket" in user.texts(monkeypatch)
    step = fire_and_wait(user)
    (lost,) = [each for each in user.xray.probe.packets(1) if each.lost]
    repair, segment = step.repair
    assert step.lost[0] is lost
    assert segment.repairs is lost
    shown = user.texts(monkeypatch)
    assert f"Packet {lost.sequence} never came" in shown
    assert (
        f"packet {repair.sequence} had it again, {(repair.due - lost.due) * 1000:.0f} ms" in shown
    )


def test_it_is_replayed_slowly_and_then_the_match_goes_on(user):
    user.press("ENTER")
    step, probe = fire_and_wait(user), user.xray.probe
    user.rig.step(60)
    user.press("ENTER")
    tick = user.rig.tick
    assert probe.now < step.lost[0].sent
    user.rig.step(30)
    assert probe.now < step.lost[0].sent
    user.rig.until(lambda: user.state.timeline.paused)
    assert step.repair[0].arrived(probe.now)
    assert user.rig.tick == tick
    user.press("ENTER")
    assert user.rig.step(5).tick == tick + 5
    assert not step.has_cards


def test_a_card_opens_its_packet_and_is_still_there_afterwards(user):
    user.press("ENTER")
    step = fire_and_wait(user)
    user.click(512, 660)
    assert (user.state.panel, user.state.packet) == ("packet", step.lost[0])
    user.rig.run("xray_panel none")
    user.click(850, 660)
    assert user.state.packet is step.repair[0]


@pytest.mark.parametrize(
    ("settings", "aim", "kind", "words"),
    [
        ("setviewpos 130 300", 180, SegmentKind.REMOVAL, "had its removal"),
        ("net_model delta", 0, SegmentKind.UPDATE, "Snapshots repeat"),
        ("net_model full", 0, SegmentKind.UPDATE, "Snapshots repeat"),
        ("net_ordered 1", 0, SegmentKind.UPDATE, "the same packet again"),
    ],
)
def test_it_says_how_this_loss_was_made_up_for(user, monkeypatch, settings, aim, kind, words):
    user.rig.run(f"{settings}; wait 40")
    user.press("ENTER")
    assert fire_and_wait(user, aim).repair[1].kind is kind
    assert words in user.texts(monkeypatch)


def test_cancelling_it_loses_nothing(user):
    user.press("ENTER", "ENTER")
    user.rig.fire(0).step(60)
    assert not any(each.lost for each in user.xray.probe.packets(1))


@pytest.mark.parametrize("play", ["playcapture mine", "playdemo mine"])
def test_nothing_is_suggested_where_nothing_can_be_dropped(user, play):
    user.rig.run(f"record mine; wait 200; stoprecord; capture mine; {play}; wait 5")
    assert not user.frame().state.widgets.key(KeyPress("ENTER", True, 1))


def test_it_works_with_a_server_on_another_machine(lan):
    net = lan()
    user = User(net.run(net.join("xray 1", size=SIZE), "setviewpos 200 300; wait 30"))
    user.press("PAD0_B", "PAD0_A", pad=1)
    step = user.screen.first_step
    net.run(user.rig, "aim 0; +attack; wait 2; -attack")
    net.until(lambda: step.stage is Stage.OVER)
    assert step.lost[0].lost
    assert step.repair[1].entity == step.lost[1].entity


def test_the_mouse_reaches_every_panel_through_its_group(user):
    reached = []
    for index, group in enumerate(GROUPS.values()):
        user.click(105 + 101 * index, ROW)
        for place in range(len(group)):
            user.click(515 + 104 * place, ROW)
            reached.append(user.state.panel)
    assert reached == list(PANELS)
    user.click(105 + 101 * index, ROW)
    assert not user.state.panel


def test_the_keys_and_the_shoulder_buttons_reach_every_panel(user):
    def after(key, pad=0):
        user.press(key, pad=pad)
        return user.state.panel

    assert [after("F3") for _ in range(len(PANELS) + 1)] == [*PANELS, ""]
    user.press("PAD0_B", pad=1)
    assert [after("PAD0_LEFTSHOULDER", 1) for _ in PANELS] == list(PANELS)[::-1]
