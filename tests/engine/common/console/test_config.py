import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.common.console.backed_up import ENDING, OPENING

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
    assert saved.startswith("// Glass Arena config, format 3\n") and "seat 4 seta name" in saved
    second = new_rig().run()
    assert state(second) == state(first) and not second.err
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


def test_a_no_break_space_separates_words_but_stays_in_quotes(rig):
    rig.run('set\xa0pasted\xa0"a\xa0b"')
    assert rig.cvar("pasted") == "a\xa0b" and not rig.err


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
    [
        (b"// Glass Arena config, format 999\n", "later release"),
        (b" " * (16 << 20) + b"x", "16 MiB"),
        ("seta fraglimit 5".encode("utf-16"), "UTF-16"),
    ],
    ids=["newer", "huge", "utf-16"],
)
def test_a_config_that_cannot_be_read_whole_is_never_written_over(new_rig, tmp_path, content, why):
    (tmp_path / "config.cfg").write_bytes(content)
    rig = new_rig().run("fraglimit 4; writeconfig")
    rig.close()
    assert "config.cfg" in rig.err and why in rig.err
    assert (tmp_path / "config.cfg").read_bytes() == content


def test_a_home_that_cannot_be_made_is_one_warning(new_rig, tmp_path):
    (tmp_path / "file").touch()
    rig = new_rig(home=tmp_path / "file" / "home").run("map foundry; wait 5")
    assert rig.seat().playing
    rig.close()
    assert rig.err.count("\n") == 1 and "will not be saved" in rig.err


@pytest.mark.slow
def test_a_config_of_100_000_lines_runs_to_its_end(rig):
    (rig.home / "big.cfg").write_text("".join(f"set t_{n % 5000} {n}\n" for n in range(100_000)))
    assert rig.run("exec big").cvar("t_4999") == "99999"


def test_a_setting_put_back_after_writeconfig_is_saved(new_rig):
    new_rig().run("fraglimit 4").close()
    new_rig().run("fraglimit 9; writeconfig; fraglimit 4").close()
    assert new_rig().cvar("fraglimit") == "4"


def test_a_kept_line_does_not_undo_a_later_seta_or_unset(new_rig, tmp_path):
    (tmp_path / "config.cfg").write_text("set t_a 1\nset t_b 1\nset t_c 1\n")
    new_rig().run("seta t_a 2; unset t_b").close()
    rig = new_rig().run()
    assert [rig.cvar(name) for name in ("t_a", "t_b", "t_c")] == ["2", "", "1"]


def test_two_copies_with_one_folder_keep_each_others_changes(new_rig):
    new_rig().run("alias gone x; seta t_gone 1").close()
    one, two = new_rig(), new_rig()
    one.run("fraglimit 4; bind g one; unbind w; unalias gone; seat 2 name One").close()
    two.run("timelimit 5; bind h two; unset t_gone; alias new y; seat 3 name Two").close()
    expected = new_rig(home=one.home / "other").run(
        "fraglimit 4; bind g one; unbind w; seat 2 name One;"
        "timelimit 5; bind h two; alias new y; seat 3 name Two"
    )
    third = new_rig().run()
    assert state(third) == state(expected) and not one.err + two.err + third.err


@pytest.mark.slow
def test_copies_that_save_at_the_same_moment_lose_nothing(new_rig):
    def save_often(rig, name):
        for number in range(15):
            rig.shell.queue.add(f"seta t_{name}{number} 1; writeconfig")
            rig.shell.step()
        return rig.err

    rigs = [new_rig() for _ in "abc"]
    with ThreadPoolExecutor() as pool:
        errors = list(pool.map(save_often, rigs, "abc"))
    if os.name == "nt":  # there a save fails if another copy is looking at the file just then
        errors = [rig.forget() or rig.run("writeconfig").err for rig in rigs]
    assert not any(errors)
    assert sum(each.name.startswith("t_") for each in new_rig().shell.cvars) == 45


def test_an_edit_while_the_game_runs_is_kept_and_the_game_saves_on_top_of_it(new_rig, tmp_path):
    rig, path = new_rig().run("writeconfig"), tmp_path / "config.cfg"
    edited = path.read_text("utf-8").replace('cg_shake "1"', 'cg_shake "0" // mine')
    edited = edited.replace(ENDING, f"echo hi\n{ENDING}")
    path.write_text(edited, "utf-8")
    rig.run('sv_hostname "Ours"').close()
    assert path.read_text("utf-8") == edited.replace('"Glass Arena"', '"Ours"') and not rig.err


def test_when_both_change_one_setting_the_others_text_is_kept_as_a_copy(new_rig, tmp_path):
    rig = new_rig().run("writeconfig")
    new_rig().run("fraglimit 8").close()
    theirs = (tmp_path / "config.cfg").read_bytes()
    rig.run("fraglimit 9").close()
    assert new_rig().cvar("fraglimit") == "9" and "fraglimit was also changed" in rig.err
    assert (tmp_path / "config.cfg.bak").read_bytes() == theirs
    new_rig().run("timelimit 3").close()
    assert '// replaced by the game: seta fraglimit "8"' in (tmp_path / "config.cfg").read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("FRAGLIMIT 5; echo a // b\n", "fraglimit 6", 'seta fraglimit "6"; echo a // b\n'),
        ("echo a\r\necho b", "fraglimit 6", 'echo a\r\necho b\r\nseta fraglimit "6"\r\n'),
        ("/* fraglimit 5\n", "fraglimit 6", '/* fraglimit 5\n*/\nseta fraglimit "6"\n'),
        ("name A\nreset name\n", "name B", 'name A\nreset name\nseat 1 seta name "B"\n'),
        ("bind g a\nunbindall\n", "bind g b", 'bind g a\nunbindall\nseat 1 bind g "b"\n'),
        ("bind 0x77 a\n", "unbind w", "seat 1 unbind w\n"),
        ("alias a b\nalias a c // d\necho\n", "unalias a", " // d\necho\n"),
    ],
)
def test_a_config_written_by_hand_keeps_its_text(new_rig, tmp_path, before, typed, after):
    path = tmp_path / "config.cfg"
    path.write_bytes(before.encode())
    first = new_rig().run(typed)
    first.close()
    header, opening, *rest, ending = path.read_bytes().decode().splitlines(keepends=True)
    assert (header.strip(), "".join(rest)) == ("// Glass Arena config, format 3", after)
    assert (opening.strip(), ending.strip()) == (OPENING, ENDING)
    assert state(new_rig().run()) == state(first)


@pytest.mark.slow
def test_any_run_of_changes_comes_back_after_a_restart(new_rig, tmp_path):
    choices = random.Random(1)
    lines = (
        *(
            "fraglimit {n}",
            "seat {n} name N{n}",
            "seta t_{n} {m}",
            "unset t_{n}",
            "reset fraglimit",
        ),
        *("seat {n} bind {m} b{n}", "seat {n} unbind {m}", "seat {n} unbindall"),
        *('alias a{n} "echo {m}; echo"', "unalias a{n}", "toggle cg_shake"),
    )

    def script(separators):
        return "".join(
            choices.choice(lines).format(n=choices.randint(1, 3), m=choices.randint(1, 3))
            + choices.choice(separators)
            for _ in range(12)
        )

    for _ in range(8):
        (tmp_path / "config.cfg").write_text(script(["\n", "; ", " // note\n", "/* a\nb */"]))
        first = new_rig().run(f"{script(';')} writeconfig; {script(';')}")
        first.close()
        second = new_rig().run()
        second.close()
        assert state(second) == state(first)


@pytest.mark.slow
def test_nothing_is_written_if_nothing_has_changed(new_rig, tmp_path):
    (tmp_path / "config.cfg").write_bytes(b"fraglimit 5")
    new_rig().run("map foundry").close()
    assert (tmp_path / "config.cfg").read_bytes() == b"fraglimit 5"


def test_after_a_failed_save_the_next_one_saves_what_it_missed(new_rig, tmp_path, full_disk):
    rig, path = new_rig().run("writeconfig"), tmp_path / "config.cfg"
    old = path.read_bytes()
    with full_disk():
        rig.run("fraglimit 5")
        rig.engine._save()
        rig.run("timelimit 6")
        rig.engine._save()
    assert rig.err.count("\n") == 1 and rig.err.startswith(f"{path}: No space left on device; ")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [old, old]  # with the backup
    rig.close()
    again = new_rig()
    assert (again.cvar("fraglimit"), again.cvar("timelimit")) == ("5", "6")
    assert "being saved to config.cfg again" in rig.out


def test_a_config_that_could_not_be_read_at_the_start_loses_nothing_later(new_rig, tmp_path):
    path = tmp_path / "config.cfg"
    path.mkdir()
    rig = new_rig().run("timelimit 6")
    path.rmdir()
    path.write_text("seta fraglimit 5\n")
    rig.close()
    again = new_rig()
    assert (again.cvar("fraglimit"), again.cvar("timelimit")) == ("5", "6")


@pytest.mark.parametrize("command", ["writeconfig", "report", "trace", "condump", "screenshot"])
def test_no_other_name_for_the_config_gets_round_its_guard(new_rig, tmp_path, command):
    """A hard link is a second name for one file, as `Config.cfg` is on Windows."""
    newer = b"// Glass Arena config, format 999\n"
    (tmp_path / "config.cfg").write_bytes(newer)
    os.link(tmp_path / "config.cfg", tmp_path / "other.cfg")
    rig = new_rig().run(f"{command} other.cfg; {command} a/../config.cfg")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [newer, newer]
    assert rig.err.count("\n") == 3 and "wrote" not in rig.out
