"""The screen at the end of a match."""

import pytest

from tests.cgame.observe import texts
from tests.ui.devices import Desk

pytestmark = pytest.mark.slow

LOOPBACK = "net_ip 127.0.0.1; net_port 0"


@pytest.mark.parametrize("gametype", [0, 3])
def test_a_crowd_is_listed_a_readable_page_at_a_time(rig, desk, monkeypatch, gametype):
    rig.run(f"g_gametype {gametype}; sv_maxclients 40; map foundry; {'addbot; ' * 39} wait 5")
    rig.match.referee.finish("Over")
    rig.until(lambda: desk.menu == "ResultsMenu").step(70)
    sizes = {}
    monkeypatch.setattr(
        "engine.api.theme.fit", lambda _, text, at, style, width: sizes.update({text: style.size})
    )
    pictures = [desk.tap("RIGHTARROW").picture() for _ in range(3)]
    names = [player.name for player in rig.match.players]
    assert len(names) == 40 and min(sizes[name] for name in names) >= 17
    assert (pictures[0] != pictures[1]).any() and desk.ui.stack[-1].page == 0


class GuestAtResults:
    """A guest at the results of a dedicated server's match, with two seats and so two votes."""

    def __init__(self, new_rig, home, settings=""):
        self.server = new_rig(dedicated=True)
        self.server.session.always_public = True
        self.server.run(f"{LOOPBACK}; g_intermission 600; {settings}; map foundry")
        self.match = self.server.match
        port = self.server.session.server.port.socket.address[1]
        self.guest = Desk(new_rig(home / "guest").run(f"{LOOPBACK}; cl_seats 2"))
        self.guest.rig.shell.queue.add(f"connect 127.0.0.1:{port}")
        self.until(lambda: self.guest.rig.shell.queue.idle and len(self.match.avatars()) == 2)
        self.match.referee.finish("Red wins")
        self.until(lambda: self.guest.menu == "ResultsMenu" and self.guest.row("Leave").enabled)

    def until(self, done):
        self.guest.rig.until(lambda: self.server.step() and done(), 5000)

    def offered(self):
        return [row.label for row in self.guest.ui.stack[-1].rows() if row.enabled]

    def propose(self, label):
        self.guest.choose(label)
        self.until(lambda: self.offered()[0].startswith("Vote yes"))

    def answer_at_seat_2(self, label):
        self.guest.rig.run("seat 2 bind KP_ENTER +attack")
        self.guest.focus(label).tap("KP_ENTER")


@pytest.mark.parametrize(
    ("label", "map"), [("Vote for a rematch", "foundry"), ("Vote for Glasshouse", "glasshouse")]
)
def test_guests_vote_on_what_comes_next(new_rig, tmp_path, label, map):
    visit = GuestAtResults(new_rig, tmp_path)
    visit.propose(label)
    focused = visit.guest.ui.stack[-1].row_list.focused
    assert focused.label.startswith("Vote yes") and focused.value == "1"
    assert visit.server.match is visit.match
    visit.answer_at_seat_2("Vote yes")
    visit.until(lambda: visit.guest.menu is None and visit.server.match is not visit.match)
    assert visit.server.cvar("mapname") == map


def test_a_guest_votes_a_rematch_down(new_rig, tmp_path):
    visit = GuestAtResults(new_rig, tmp_path)
    visit.propose("Vote for a rematch")
    visit.answer_at_seat_2("Vote no")
    visit.until(lambda: "The vote failed" in visit.guest.rig.out)
    assert visit.server.match is visit.match and visit.guest.menu == "ResultsMenu"


def test_no_vote_is_offered_where_the_server_allows_none(new_rig, tmp_path):
    assert GuestAtResults(new_rig, tmp_path, "g_allowVote 0").offered() == [
        "Save the demo",
        "Leave",
    ]


def test_fire_that_is_held_over_the_end_and_pressed_again_does_not_skip_the_results(rig, desk):
    match = rig.run("map foundry").match
    desk.down("SPACE")
    match.referee.finish("Over")
    rig.step(120)
    desk.up("SPACE").tap("SPACE").rig.step(30)
    assert desk.menu == "ResultsMenu" and rig.match is match
    rig.step(40)
    assert desk.tap("SPACE").rig.step(5).match is not match


def test_the_whole_match_can_be_saved_as_a_demo(rig, desk, tmp_path):
    rig.run("map foundry; wait 30; map_restart").fire(0).step(60).match.referee.finish("Over")
    rig.step(70).run("savedemo foundry")
    assert not desk.choose("Save the demo").row("Saved").enabled
    rig.run("playdemo foundry-1").forget()
    rig.until(lambda: not rig.demo)
    assert len(rig.events("explosion")) == 1 and not rig.err


def won_with_a_replay(room):
    rig = room(seats=2, before="g_gametype 0; fraglimit 1; g_replay 1").step(100)
    desk = Desk(rig.place(1, 400, 300).place(2, 600, 300))
    rig.fire(0).until(lambda: desk.menu)
    assert desk.menu == "ReplayScreen"
    return rig, desk


def test_the_deciding_moment_is_replayed_slowly_and_then_the_results_come(room):
    rig, desk = won_with_a_replay(room)
    replay, death = desk.ui.stack[-1], rig.events("hit")[-1]["tick"]
    rig.until(lambda: replay.tick >= death - 20)
    before, began = desk.picture(), rig.tick
    rig.until(lambda: replay.tick >= death + 8)
    assert rig.tick - began > 3 * 28 and (desk.picture() != before).mean() > 0.05
    rig.until(lambda: desk.menu == "ResultsMenu", 60)
    assert rig.step(5).match.referee.over and desk.menu == "ResultsMenu" and not rig.err


def test_the_replay_can_be_skipped_or_opened_in_xray(room):
    rig, desk = won_with_a_replay(room)
    assert desk.tap("SPACE").menu == "ReplayScreen"
    rig.step(70)
    assert desk.tap("ENTER").menu == "ResultsMenu"
    rig.run("map_restart; wait 100").place(1, 400, 300).place(2, 600, 300).fire(0)
    rig.until(lambda: desk.menu == "ReplayScreen")
    desk.tap("x").rig.step(10)
    assert desk.menu is None and desk.ui.xray.viewer.probe.tick < rig.events("hit")[-1]["tick"]
    desk.tap("x").rig.step(3)
    assert desk.menu == "ResultsMenu"


def scored_early(room, rules):
    rig = room(seats=2, before=f"g_gametype 0; g_replay 1; g_intermission 60; {rules}")
    rig.place(1, 400, 300).place(2, 700, 300).fire(0).until(lambda: rig.events("hit"))
    return rig, Desk(rig)


def replay_frames(desk, monkeypatch):
    """Draw until the results are up. For each frame with the bars: whether it showed the past."""
    xray, drawn, frames = desk.ui.xray, [], []
    draw_past = xray.recent.draw
    monkeypatch.setattr(
        xray.recent, "draw", lambda *args: drawn.append(draw_past(*args)) or drawn[-1]
    )
    while desk.menu != "ResultsMenu":
        drawn.clear()
        if "REPLAY" in texts(desk.rig, monkeypatch):
            frames.append(any(drawn))
        desk.rig.step(15)
    return frames


def test_a_score_from_over_a_minute_ago_is_not_replayed(room):
    rig, desk = scored_early(room, "timelimit 1.05")
    rig.until(lambda: desk.menu, 4000)
    assert desk.menu == "ResultsMenu"


def test_a_moment_that_pauses_have_pushed_out_of_the_history_is_not_replayed(room, monkeypatch):
    rig, desk = scored_early(room, "timelimit 0.05")
    rig.run("ui_open pause; wait 85; ui_closeAll; wait 2;" * 44).until(lambda: desk.menu)
    assert desk.menu == "ReplayScreen"
    assert replay_frames(desk, monkeypatch) == []


def test_a_replay_starts_where_the_history_does(room, monkeypatch):
    _, desk = scored_early(room, "fraglimit 1")
    assert set(replay_frames(desk, monkeypatch)) == {True}


def test_a_win_is_not_counted_again_for_guests_who_come_back_to_the_results(lan):
    net = lan("g_gametype 0; g_intermission 600")
    net.server.run("addbot")
    guest = net.join("cl_seats 2")
    (bot,) = (each for each in net.server.match.players if each.is_bot)
    net.server.match.referee.finish("Over", [bot.slot])
    net.run(guest, "wait 10; disconnect; wait 10; reconnect; wait 20")
    assert bot in net.server.match.players
    assert Desk(guest).evening.wins[bot.name] == 1
