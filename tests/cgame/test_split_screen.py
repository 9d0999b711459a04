"""A view for each seat, and one HUD over them for what concerns everybody."""

from engine.api import Vec, uncoloured
from tests.cgame.observe import texts


def viewports(rig):
    return {seat["seat"]: seat["viewport"] for seat in rig.report()["seats"]}


def test_the_score_and_the_news_are_drawn_once_and_health_in_each_view(room, monkeypatch):
    rig = room(seats=4).place(1, 1180, 540).run("seat 2 say_team go; wait 3")
    shown = list(map(uncoloured, texts(rig, monkeypatch)))
    once = ("FIRST TO 3", "took", "(team) Player 2: go")
    assert [sum(each in text for text in shown) for each in once] == [1, 1, 1]
    assert shown.count("100") == 4


def test_when_a_seat_leaves_the_others_keep_their_quarters_until_the_next_map(room):
    rig = room(seats=4)
    quarters = viewports(rig)
    rig.run("cl_vacant 1; cl_seats 3; wait 3")
    assert viewports(rig) == {2: quarters[2], 3: quarters[3]}
    assert [each.name for each in rig.match.players] == ["Player 2", "Player 3"]
    assert viewports(rig.run("cl_vacant 0; wait 3")) == {n: quarters[n] for n in (1, 2, 3)}
    halves = viewports(rig.run("seat 2 cl_vacant 1; map_restart; wait 3"))
    assert [(seat, box[3]) for seat, box in halves.items()] == [(1, 720), (3, 720)]
    assert viewports(rig.run("seat 3 cl_vacant 1; wait 2")) == {1: [0, 0, 1280, 720]}
    assert list(viewports(rig.run("disconnect; map room"))) == [1, 2, 3] and not rig.err


def test_in_winner_stays_on_the_duellists_get_the_screen(room):
    def halves():
        return [seat for seat, box in viewports(rig).items() if box[2:] == [638, 720]]

    rig = room(seats=4, before="g_gametype 1; fraglimit 1").step(5)
    assert halves() == [1, 2]
    rig.match.mode.award(rig.player(2), 1)
    assert rig.step(5) and halves() == [2, 3]


def test_a_bot_holds_its_fire_until_its_targets_view_shows_it(room):
    rig = room(seats=2, before="g_gametype 0").run("seat 2 team spectator; god; aim 180")
    rig.place(1, 300, 320).run("addbot Eve 5; wait 2")
    bot = rig.match.players[2].avatar
    for distance, fires in ((420, False), (200, True)):
        for _ in range(60):
            bot.warp(rig.avatar().origin + Vec(distance, 0))
            rig.step()
        assert bool(rig.events("spawn", type="rocket")) == fires
