"""A mod's bot, and the tournament."""

import pytest

import main
from engine.api import ATTACK, Vec
from game.mod import BotMove, Hooks, Rocket
from tests.arenas import thing, write_map


@pytest.fixture
def play(new_rig, tmp_path):
    def start(*things, dedicated=False, hooks=Hooks, **bots):
        modules = main.load_modules([main.ROOT / "assets" / "mods" / "hunter"])
        modules.game.registry.hooks(hooks)
        for name, think in bots.items():
            modules.game.registry.bot(name, think)
        write_map(tmp_path, *things)
        return new_rig(modules=modules, dedicated=dedicated).run("g_gametype 0; devmap room")

    return start


def test_a_bot_is_shown_what_a_screen_would_show_and_is_obeyed(play):
    views = []

    def think(view):
        views.append(view)
        view.memory["calls"] = view.memory.get("calls", 0) + 1
        return BotMove(Vec(0, 9), Vec(-1, 0), ATTACK) if view.memory.get("go") else BotMove()

    class Hide(Hooks):
        on = False

        def may_see(self, viewer, avatar):
            return not self.on

    rig = play(thing("wall", 600, 0, 32, 400), thing("health", 900, 200), hooks=Hide, spy=think)
    bot = rig.run("addbot Spy").match.players[1]
    bot.avatar.warp(Vec(500, 300))
    rig.place(1, 700, 300).step()
    assert (views[-1].enemies, views[-1].items) == ([], [("health", (900, 200), (0, 0))])
    rig.place(1, 300, 200)
    Rocket(rig.avatar(), aim=Vec(0, 1)).fire()
    rig.step()
    assert [each[:2] for each in views[-1].enemies] == [("Player 1", (300, 200))]
    assert [(each.name, each.velocity) for each in views[-1].shots] == [("rocket", (0, 1000))]
    rig.match.system(Hide).on = True
    rig.step()
    assert not views[-1].enemies
    views[-1].memory["go"] = True
    rig.step(20)
    assert (views[-1].velocity, views[-1].ammo) == ((0, 300), {"rocket": 14})
    assert views[-1].memory["calls"] == len(views)


def table(rig):
    lines = [each for each in rig.out.partition("    bot  ")[2].splitlines() if each[2:3] == "."]
    return {line[4:24].strip(): [*map(int, line[24:].split())] for line in lines}


def idle(view):
    return BotMove()


def broken(view):
    return 1 / 0


@pytest.mark.slow
@pytest.mark.parametrize("dedicated", [True, False])
def test_a_tournament_ranks_every_bot_and_a_broken_one_forfeits(play, dedicated):
    rig = play(thing("ammo", 640, 200), dedicated=dedicated, idle=idle, broken=broken)
    rig.run("fraglimit 1; bot_minplayers 4; bot_duelTime 15; tournament; echo after")
    results = table(rig)
    assert list(results) == ["hunter", "idle", "broken"]
    assert [each[:4] for each in results.values()] == [[6, 2, 0, 0], [3, 1, 0, 1], [0, 0, 0, 2]]
    assert results["hunter"][4] == results["idle"][5] > 1, "its frags are the other's deaths"
    assert rig.out.count("broken forfeits: ZeroDivisionError") == 2
    assert rig.out.endswith("after\n")
    assert not rig.err


def test_a_tournament_that_cannot_be_held_says_why_and_one_that_is_ended_frees_its_script(play):
    rig = play()
    assert 'there is no bot "hunt": there are hunter, 1, 2' in rig.run("tournament hunt").err
    assert "needs two bots" in rig.run("tournament 3").err
    rig.shell.queue.add("tournament; echo after")
    rig.step(5)
    assert sorted(each.name for each in rig.match.players) == ["Player 1", "Skill 3", "hunter"]
    assert "after" in rig.run("g_gametype 4; map_restart").out
    assert "needs a match of free for all" in rig.run("tournament").err
