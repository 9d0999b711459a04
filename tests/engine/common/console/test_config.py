import errno
import os

import pytest

SETTINGS = """
name "Žofie Ж 名"; seat 4 name "Fourth // one"; seta t_note "a ; b /* c"; fraglimit 7
bind ; "say hi; wait; say there"; seat 3 bind 0x71 say unquoted words; unbind w
alias +zoom "echo привет"
"""


def state(rig):
    binds = [dict(rig.shell.binds.of(seat)) for seat in (1, 2, 3, 4)]
    return rig.report()["cvars"], rig.cvar("name", 4), binds, rig.shell.aliases


def test_settings_come_back_the_same(new_rig):
    first = new_rig().run(SETTINGS.replace("bind ;", 'bind ";"'))
    first.close()
    saved = (first.home / "config.cfg").read_text("utf-8")
    assert saved.startswith("// Glass Arena config, format 1\n") and "seat 4 seta name" in saved
    second = new_rig().run()
    assert state(second) == state(first) and not first.err + second.err
    assert second.shell.binds.of(3)["q"] == "say unquoted words"
    second.close()
    assert (first.home / "config.cfg").read_text("utf-8") == saved


def test_start_up_order_and_link_settings_are_not_saved(new_rig, tmp_path):
    new_rig().run("fraglimit 1; timelimit 1; capturelimit 1; seta net_ping 99").close()
    (tmp_path / "autoexec.cfg").write_text("timelimit 2; capturelimit 2")
    rig = new_rig(commands=(("capturelimit", "3"),)).run()
    names = "fraglimit", "timelimit", "capturelimit", "net_ping"
    assert [rig.cvar(name) for name in names] == ["1", "2", "3", "0"]


def test_the_pending_value_of_a_latched_cvar_is_saved(room):
    rig = room().run("seta sv_maxclients 9; writeconfig out")
    assert 'seta sv_maxclients "9"' in (rig.home / "out.cfg").read_text("utf-8")


def test_a_file_as_windows_saves_it_reads_like_a_clean_one(rig):
    (rig.home / "a.cfg").write_bytes('\ufeffset\tt_a\t"é Ж"\r\nset t_b 2\r\n'.encode())
    rig.run("exec a")
    assert (rig.cvar("t_a"), rig.cvar("t_b"), rig.err) == ("é Ж", "2", "")


def test_each_bad_line_is_named_and_the_rest_apply(rig):
    text = b"set t_a 1\nnonsense 2\nbind NOKEY x\nset t_b caf\xe9\nfraglimit x\nset t_c 3 // \xe9\n"
    (rig.home / "a.cfg").write_bytes(text)
    rig.run("exec a")
    assert sorted(line.split(":")[1] for line in rig.err.splitlines()) == list("23456")
    assert [rig.cvar(f"t_{each}") for each in "abc"] == ["1", "", "3"]


def test_what_this_run_does_not_know_is_kept(new_rig, tmp_path):
    lines = [b'seta mod_x "5"', b'seat 2 seta mod_y "6"', b"bind FUTUREKEY go", b"seta t_l caf\xe9"]
    (tmp_path / "config.cfg").write_bytes(b"\n".join(lines))
    for _ in range(2):
        new_rig().run("fraglimit 4").close()
        saved = (tmp_path / "config.cfg").read_bytes().splitlines()
        assert [saved.count(line) for line in lines] == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("content", "why"),
    [(b"// Glass Arena config, format 2\n", "later release"), (b" " * (16 << 20) + b"x", "16 MiB")],
    ids=["newer", "huge"],
)
def test_a_config_that_cannot_be_read_whole_is_never_written_over(new_rig, tmp_path, content, why):
    (tmp_path / "config.cfg").write_bytes(content)
    rig = new_rig().run("fraglimit 4; writeconfig")
    rig.close()
    assert "config.cfg" in rig.err and why in rig.err
    assert (tmp_path / "config.cfg").read_bytes() == content


def test_a_full_disk_leaves_the_old_file_and_one_warning(new_rig, tmp_path, monkeypatch):
    new_rig().run("fraglimit 4").close()
    old = (tmp_path / "config.cfg").read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    rig = new_rig().run("fraglimit 5")
    rig.close()
    assert rig.err == "No space left on device; settings will not be saved\n"
    assert (tmp_path / "config.cfg").read_bytes() == old and not list(tmp_path.glob("*.tmp"))


def test_a_home_that_cannot_be_made_is_one_warning(new_rig, tmp_path):
    (tmp_path / "file").touch()
    rig = new_rig(home=tmp_path / "file" / "home").run("map foundry; wait 5")
    assert rig.seat().playing
    rig.close()
    assert rig.err.count("\n") == 1 and "will not be saved" in rig.err


def test_a_config_of_100_000_lines_runs_to_its_end(rig):
    (rig.home / "big.cfg").write_text("".join(f"set t_{n % 5000} {n}\n" for n in range(100_000)))
    assert rig.run("exec big").cvar("t_4999") == "99999"


def test_a_config_edited_by_hand_is_copied_before_it_is_rewritten(new_rig, tmp_path):
    edited = "set plain 5\nseta fraglimit 5\n/* note\nseta timelimit 7\n"
    (tmp_path / "config.cfg").write_text(edited)
    first = new_rig().run()
    first.close()
    assert first.err.startswith("config.cfg:3: this /* is never closed")
    second = new_rig().run("fraglimit 6")
    second.close()
    assert second.cvar("plain") == "5" and (tmp_path / "config.cfg.bak").read_text() == edited


def test_a_setting_put_back_after_writeconfig_is_saved(new_rig):
    new_rig().run("fraglimit 4").close()
    new_rig().run("fraglimit 9; writeconfig; fraglimit 4").close()
    assert new_rig().cvar("fraglimit") == "4"


def test_a_kept_line_does_not_undo_a_later_seta_or_unset(new_rig, tmp_path):
    (tmp_path / "config.cfg").write_text("set t_a 1\nset t_b 1\nset t_c 1\n")
    new_rig().run("seta t_a 2; unset t_b").close()
    rig = new_rig().run()
    assert [rig.cvar(name) for name in ("t_a", "t_b", "t_c")] == ["2", "", "1"]
