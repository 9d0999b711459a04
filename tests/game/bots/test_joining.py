"""addbot, bot_enable and bot_minplayers."""

import pytest

from game.bots.joining import NAMES, is_filler
from game.bots.skills import skill_of
from game.shared.teams import SIDES, Team


def bots(rig):
    return [each for each in rig.match.players if each.client.bot]


def sides(rig):
    return [len(rig.match.players.on(team)) for team in SIDES]


def test_addbot_takes_a_name_a_skill_and_a_team(server):
    rig = server('map room; addbot Tin 4 blue; bot_skill 5; addbot; addbot "" 1')
    tin, second, third = bots(rig)
    assert (tin.name, skill_of(tin), tin.team) == ("Tin", 4, Team.BLUE)
    assert (skill_of(second), skill_of(third)) == (5, 1)
    assert second.name in NAMES and third.name in NAMES and second.name != third.name


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("addbot Tin 6", "from 1 to 5"),
        ("addbot Tin good", "from 1 to 5"),
        ("addbot Tin 2 green", "red, blue or free"),
        ("addbot a\\b", "a name cannot hold"),
        ("bot_enable 0; addbot", "bots are off"),
    ],
)
def test_addbot_says_what_is_wrong(server, line, error):
    rig = server(f"map room; {line}")
    assert error in rig.err and not bots(rig)


def test_a_full_server_gives_addbot_a_fillers_slot_and_then_refuses(server):
    rig = server("sv_maxclients 2; bot_minplayers 8; map room; wait 2")
    assert len(bots(rig)) == 2
    rig.run("addbot A; addbot B; addbot C; wait 2")
    assert [each.name for each in bots(rig)] == ["A", "B"] and "full" in rig.err


def test_bots_stay_for_the_next_map_and_leave_when_turned_off(server):
    rig = server("bot_minplayers 3; map room; addbot Tin 4; wait 2; map_restart; wait 2")
    starts = [each.origin for each in bots(rig)]
    rig.step(30)
    assert len(starts) == 3 and rig.match.players.named("Tin")
    assert all(each.origin != start for each, start in zip(bots(rig), starts, strict=True))
    assert not bots(rig.run("bot_enable 0; wait 2"))


def test_only_fillers_leave_to_make_room(server):
    rig = server("map room; addbot Tin; bot_minplayers 6")
    assert sides(rig) == [3, 3]
    rig.run("bot_minplayers 0")
    assert [each.name for each in bots(rig)] == ["Tin"]


def test_fillers_follow_bot_skill(server):
    rig = server("bot_minplayers 3; map room; addbot Tin 1; wait 2; bot_skill 4; wait 2")
    assert sorted(map(skill_of, bots(rig))) == [1, 4, 4]


@pytest.mark.parametrize("ping", [0, 200])
def test_seats_get_their_slots_before_the_fillers(room, ping):
    rig = room(seats=2, before=f"bot_minplayers 4; net_ping {ping}")
    assert {rig.player(1).slot, rig.player(2).slot} == {0, 1}
    assert rig.player(1).team is not rig.player(2).team
    assert sides(rig) == [2, 2] and "left" not in rig.out


def test_fillers_keep_the_teams_even_as_people_come_and_go(room):
    rig = room(before="bot_minplayers 4")
    for line, count in [
        ("team blue", 3),
        ("cl_seats 2", 2),
        ("seat 2 team blue", 2),
        ("team spectator", 3),
        ("cl_seats 1", 4),
        ("team red", 3),
    ]:
        rig.run(f"{line}; wait 10")
        assert (sides(rig), len(bots(rig))) == ([2, 2], count), line


def test_winner_stays_on_counts_those_who_wait(server):
    rig = server("g_gametype 1; bot_minplayers 4; map room; wait 30")
    assert len(bots(rig)) == 4 and len(rig.match.players.playing()) == 2


def test_with_a_roster_people_replace_the_fillers(room):
    rig = room(before="g_gametype 1; g_roster Ann,Bob,Cy; bot_minplayers 4")
    assert rig.player(1).playing and list(map(is_filler, bots(rig))) == [True]
    rig.run("cl_seats 2; wait 10")
    assert rig.player(1).playing and rig.player(2).playing and not bots(rig)


def test_a_filler_comes_when_one_who_was_waiting_chooses_only_to_watch(room):
    rig = room(seats=3, before="g_gametype 1; bot_minplayers 3").step(10)
    assert not rig.player(3).playing
    assert not bots(rig)
    rig.run("seat 3 team spectator; wait 10")
    assert len(bots(rig)) == 1
