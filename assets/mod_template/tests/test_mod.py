"""These play the real game, with no window, on a virtual clock. Run them with `pytest`."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from modtest import HeadlessGame

MOD = Path(__file__).parent.parent
ROOM = MOD / "tests" / "room.tmx"  # 1280 by 640 units, and empty


@pytest.fixture
def game(tmp_path: Path) -> Iterator[HeadlessGame]:
    game = HeadlessGame(tmp_path, [MOD])
    yield game
    game.close()
    assert not game.err  # no warning or error on the console


def test_a_frag_heals_the_killer_and_earns_a_star(game: HeadlessGame) -> None:
    game.run(f'cl_seats 2; g_gametype 0; devmap "{ROOM}"')
    game.place(1, 300, 300).place(2, 500, 300)
    game.avatar(1).health = game.avatar(2).health = 50
    game.fire(0).until(lambda: game.events("hit", fatal=True))
    game.run("wait 5; screenshot")  # which draws the HUD
    assert game.avatar(1).health == 75
    assert game.report()["seats"][0]["stats"]["mod_template_streak"] == 1


def test_bots_play_with_it_on_a_bad_link(game: HeadlessGame) -> None:
    game.run("g_gametype 0; bot_minplayers 6; net_ping 150; net_loss 10; map foundry")
    game.until(lambda: game.events("hit", fatal=True), limit=3600)
