"""A config.cfg that is cut short is restored from its backup, and one that is edited is not."""

import re
from pathlib import Path

import pytest

from engine.common.console.backed_up import ENDING, BackedUpFile
from engine.common.log import Log
from tests.engine.common.console.test_config import state

FIXTURES = Path(__file__).parents[3] / "fixtures"
SETTINGS = 'name Žofie; fraglimit 7; bind g "say hi; kill"; unbind w; alias last "echo é"'


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.cfg"


@pytest.fixture
def saved(new_rig):
    """The state that config.cfg and its backup hold."""
    new_rig().run(SETTINGS).close()
    return state(new_rig().run())


def cut_after(path, text):
    whole = path.read_bytes()
    path.write_bytes(whole[: whole.index(text) + len(text)])


@pytest.mark.slow
@pytest.mark.parametrize("release", ["this", "2.0"])
def test_a_cut_at_any_byte_reads_as_the_whole_file(saved, path, release):
    file = BackedUpFile(path, Log())
    if release == "2.0":
        file.backup.write_bytes((FIXTURES / "format2.cfg").read_bytes())
    whole = file.backup.read_bytes()
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        assert file.read().text.rstrip("\n").encode() == whole.rstrip(b"\n"), size


@pytest.mark.slow
@pytest.mark.parametrize("zeros", [0, 4096])
@pytest.mark.parametrize("end", [b"", b"// Glass", b"\xc5", b"seat 1 unbindall\n", b'g "say'])
def test_the_player_gets_everything_back_and_the_file_is_mended(new_rig, saved, path, end, zeros):
    whole = path.read_bytes()
    cut_after(path, end)
    path.write_bytes(path.read_bytes() + bytes(zeros))
    rig = new_rig().run()
    assert state(rig) == saved
    assert state(rig.run("exec config")) == saved
    rig.close()
    assert set(rig.err.splitlines()) == {
        "config.cfg is cut short; the rest has been taken from config.cfg.bak"
    }
    assert path.read_bytes() == whole
    assert path.with_suffix(".cfg.bak").read_bytes() == whole


def test_a_cut_while_the_game_runs_never_reaches_the_backup(new_rig, saved, path):
    rig = new_rig()
    cut_after(path, b"seat 1 unbindall\n")
    rig.run("bind g other").close()
    assert path.with_suffix(".cfg.bak").read_bytes() == path.read_bytes()
    assert state(new_rig().run()) == state(rig)


def test_edits_before_the_cut_are_kept(new_rig, saved, path):
    path.write_bytes(path.read_bytes().replace(b'fraglimit "7"', b'fraglimit "8"\r\nset mine 1'))
    cut_after(path, b"seat 1 unbindall\nseat 1 bi")
    rig = new_rig().run()
    assert (rig.cvar("fraglimit"), rig.cvar("mine")) == ("8", "1")
    assert state(rig)[1:] == saved[1:]


def test_a_cut_file_of_release_2_with_the_backup_that_a_clash_left(new_rig, path):
    older = (FIXTURES / "format2.cfg").read_bytes()
    path.with_suffix(".cfg.bak").write_bytes(older)
    path.write_bytes(older.replace(b'bot_skill "2"', b'bot_skill "5"'))
    whole = state(new_rig().run())
    cut_after(path, b"seat 1 unbindall\n")
    assert state(new_rig().run()) == whole


@pytest.mark.parametrize("end", [b"// The game", b"missing.\n", b"seat 1 unbindall\n"])
def test_a_backup_of_release_2_restores_a_file_that_this_release_saved(new_rig, path, end):
    path.write_bytes(older := (FIXTURES / "format2.cfg").read_bytes())
    whole = state(new_rig().run("writeconfig"))
    path.with_suffix(".cfg.bak").write_bytes(older)
    cut_after(path, end)
    assert state(new_rig().run()) == whole


def test_with_no_backup_the_lost_keys_get_their_defaults(new_rig, saved, path):
    path.with_suffix(".cfg.bak").unlink()
    cut_after(path, b'g "say')
    rig = new_rig().run()
    assert rig.err == "config.cfg is cut short; there is no backup\n"
    assert rig.cvar("name") == "Žofie"
    assert rig.shell.binds.of(1)["s"] == "+back"
    assert "g" not in rig.shell.binds.of(1)
    rig.close()
    again = new_rig().run()
    assert state(again) == state(rig)
    assert not again.err


EDITS = {
    "the last setting is deleted": lambda text: re.sub("alias last.*\n", "", text),
    "every bind is deleted": lambda text: re.sub(r".* bind .*\n", "", text),
    "every comment is deleted": lambda text: re.sub("//.*\n", "", text).partition("seat 4 un")[0],
    "the end line is deleted": lambda text: text.replace(ENDING, "").replace('"7"', '"8"'),
    "lines follow the end line": lambda text: text + 'bind h "kill',
    "the end is written anew": lambda text: text.partition("seat 1 bind")[0] + "bind h kill",
    "only the top is kept": lambda text: text.partition("seta")[0] + 'seat 1 bind s "kill"\n',
    "it is replaced": lambda _: "unbindall\n",
    "an older one is put back": lambda _: (FIXTURES / "format2.cfg").read_text("utf-8"),
}


@pytest.mark.slow
@pytest.mark.parametrize("edit", EDITS)
def test_a_config_edited_by_hand_means_what_it_says(new_rig, saved, path, edit):
    text = EDITS[edit](path.read_text("utf-8"))
    text = text.replace("format 2", "format 3")  # or it would be given the newer binds as well
    path.write_text(text, "utf-8", newline="\r\n")
    rig, expected = new_rig().run(), new_rig(home=path.parent / "other").run(text)
    assert state(rig) == state(expected)
    assert not rig.err


def test_deleting_the_config_starts_afresh(new_rig, saved, path):
    path.unlink()
    assert state(new_rig().run()) == state(new_rig(home=path.parent / "other").run())


def test_a_config_of_release_2_is_guarded_though_no_setting_changes(new_rig, path):
    path.write_bytes((FIXTURES / "format2.cfg").read_bytes())
    whole = state(rig := new_rig().run())
    rig.close()
    cut_after(path, b"seat 1 unbindall\n")
    assert state(new_rig().run()) == whole


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit", ["the end is written anew", "only the top is kept", "an older one is put back"]
)
def test_what_may_be_an_edit_or_a_cut_does_not_cost_the_backup(new_rig, saved, path, edit):
    whole = path.read_text("utf-8")
    path.write_text(EDITS[edit](whole), "utf-8")
    for _ in range(2):
        (rig := new_rig().run("name Other")).close()
        assert path.with_suffix(".cfg.old").read_text("utf-8") == whole
    assert not rig.err


@pytest.mark.parametrize("top", [False, True])
def test_a_whole_last_line_needs_no_line_feed(new_rig, saved, path, top):
    kept = path.read_text("utf-8").replace(ENDING + "\n", "") if top else ""
    path.write_text(kept + 'name "Al"; bind q "kill"', "utf-8")
    (rig := new_rig().run()).close()
    assert not rig.err
    assert new_rig().run().cvar("name") == "Al"
