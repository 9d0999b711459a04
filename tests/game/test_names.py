"""Names that would hide a player, or let one pass for another."""

import pytest

from game.shared.names import clean_name

INVISIBLE = [" ", "^1", "\u200b", "\u3164", "\u2800\u2800", "\ufe0f", "\u202e \u00ad"]
LIKE_THE_SERVER = [
    "Server",
    "^1server",
    "Ser\u200bver",
    "S\u0435rver",
    "Server\u3164",
    "\uff33erver",
]


@pytest.mark.parametrize("name", INVISIBLE + LIKE_THE_SERVER)
def test_a_server_replaces_such_a_name_if_a_client_sends_it(name):
    assert clean_name(name) == "Player"


def test_such_a_name_is_refused_as_it_is_typed(rig):
    for name in INVISIBLE + LIKE_THE_SERVER:
        assert rig.args("name", name).cvar("name") == "Player 1"
    assert rig.err.count("can be seen") == len(INVISIBLE)
    assert rig.err.count("only the server") == len(LIKE_THE_SERVER)


def test_a_name_that_differs_only_invisibly_gets_a_number(room):
    rig = room(seats=2, before='name "Zoë B"')
    for name in ("Zoe\u0308 B", "Zo\u200dë B", "Z\u043eë B", "Zoë \u3164 B", "Zoë\u00a0B\ufe0f"):
        assert rig.args("name", name, seat=2).step(3).player(2).name.endswith(" (2)")
    for name in ("Zoe B", "さくら", "می\u200cخواهم"):
        assert rig.args("name", name, seat=2).step(3).player(2).name == name
