"""A mod's default.cfg adds to the game's, and gives a key only where the player has none."""

import pytest

from engine.api import SEATS
from tests.ui.devices import Desk

HOOK = """
unbindall; unbind s; seat 2 unbindall; exec default.cfg
bind w hook; bind g hook; bind UPARROW hook; seat 2 bind PAD0_B hook
alias hook "echo swing"; set hook_length 5
"""


@pytest.fixture
def mod(tmp_path):
    def make(name, text):
        (folder := tmp_path / "mods" / name).mkdir(parents=True)
        (folder / "default.cfg").write_bytes(text if isinstance(text, bytes) else text.encode())
        return folder

    return make


def binds(rig):
    return {(seat, key): text for seat in SEATS for key, text in rig.shell.binds.of(seat).items()}


@pytest.fixture
def ours(new_rig, tmp_path):
    return binds(new_rig(home=tmp_path / "other"))


@pytest.mark.slow
@pytest.mark.parametrize("has_played", [False, True])
def test_a_player_keeps_every_key_and_gains_the_free_ones(new_rig, mod, ours, has_played):
    mods = (mod("hook", HOOK),)
    if has_played:
        new_rig().close()
    for _ in range(2):
        rig = new_rig(mods=mods)
        assert binds(rig) == ours | {(1, "g"): "hook", (2, "PAD0_B"): "hook"}
        assert rig.cvar("hook_length") == "5"
        rig.close()
        assert not rig.err
    assert binds(new_rig()) == ours


def test_a_key_goes_by_what_the_player_has_and_not_by_the_games_defaults(new_rig, mod):
    new_rig().run("seat 2 bind g kill; unbind w").close()
    rig = new_rig(mods=(mod("hook", HOOK),))
    assert "g" not in rig.shell.binds.of(1)
    assert rig.shell.binds.of(1)["w"] == "hook"


def test_each_of_several_mods_adds_its_own_and_a_bad_one_stops_none(new_rig, mod, ours, tmp_path):
    (tmp_path / "more.cfg").write_text("unbindall; bind n jump")
    mods = (
        mod("first", "bind g one; nonsense"),
        mod("unreadable", "bind k two".encode("utf-16")),
        mod("last", 'bind g three; alias keys "bind h three; unbind w"; keys; exec more'),
    )
    rig = new_rig(mods=mods)
    assert binds(rig) == ours | {(1, "g"): "one", (1, "h"): "three", (1, "n"): "jump"}
    assert 'first/default.cfg:1: unknown command "nonsense"' in rig.err
    assert "unreadable: default.cfg is refused: it is UTF-16" in rig.err


@pytest.mark.slow
@pytest.mark.parametrize("has_played", [False, True])
def test_a_mods_key_can_be_moved_for_good_and_be_reset(new_rig, mod, has_played):
    mods = (mod("hook", HOOK),)
    if has_played:
        new_rig().close()
    first = new_rig(mods=mods)
    defaults = binds(first)
    first.run("unbind g; bind h hook; seat 2 bind PAD0_B kill").close()
    second = new_rig(mods=mods)
    assert binds(second) == binds(first)
    Desk(second).choose("Settings", "Controls", "Reset", "Reset")
    assert binds(second) == defaults
    second.close()
    assert binds(new_rig(mods=mods)) == defaults


def test_a_default_cfg_in_the_players_folder_runs_after_the_games(new_rig, tmp_path, ours):
    (tmp_path / "default.cfg").write_text("bind w kill")
    assert binds(new_rig()) == ours | {(1, "w"): "kill"}


@pytest.mark.parametrize("file", ["config", "mine"])
def test_running_a_saved_config_again_leaves_a_mod_its_keys(new_rig, mod, file):
    mods = (mod("hook", HOOK),)
    new_rig(mods=mods).run(f"writeconfig {file}; exec {file}").close()
    assert binds(new_rig(mods=mods))[1, "g"] == "hook"


def test_a_mods_alias_is_saved_only_if_the_player_changes_it(new_rig, mod):
    new_rig(mods=(mod("old", "alias a echo old; alias b echo old"),)).run("alias b mine").close()
    assert new_rig().shell.aliases == {"b": "mine"}
    assert new_rig(mods=(mod("new", "alias a echo new"),)).shell.aliases["a"] == "echo new"
