"""A password stays off the screen, off the wire, and out of any file that others can read."""

import os
import stat

import pytest

from tests.ui.devices import Desk
from ui.notice import Notice

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
WRAPPED = [
    'alias a "rconpassword hunter2"',
    "alias a rconpassword hunter2",
    'bind F9 "password hunter2"',
    'seat 2 bind F9 "echo in;g_password hunter2;map room"',
    'alias a "bind F9 set b seta password hunter2"; a',
    'set b "password hunter2"',
    'set nextmap "g_password hunter2; map room"',
    'seat 2 "PASSWORD hunter2"',
    "echo a // password hunter2",
]
MISSPELT = [
    *("rcon_password hunter2", "/rconpasword hunter2", "pasword hunter2", "passwd hunter2"),
    *("rconpass hunter2", "rconpassword=hunter2", "rconpasswordhunter2", "]password hunter2"),
    *('"rconpassword hunter2"', "sett password hunter2", "seat 1 rcon_password hunter2"),
    *("set rcon_password hunter2", "seta rcon_password hunter2", "seta my_pasword hunter2"),
    *("setu rcon_password hunter2", "sets sv_password hunter2", "cmd rcon_password hunter2"),
    *('alias a "rcon_password hunter2"; a; unalias a', "say rconpassword hunter2"),
]
LISTINGS = "alias; help a; bindlist; seat 2 bind F9; cvarlist; b; nextmap; rcon_password"


def files_with(text, folder):
    return [path for path in folder.rglob("*") if path.is_file() and text in path.read_bytes()]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.slow
@pytest.mark.parametrize("typed", WRAPPED)
def test_one_inside_another_command_is_not_shown_or_kept(rig, typed):
    desk = Desk(rig).tap("`").type("echo first").tap("ENTER").type(typed).tap("ENTER")
    rig.run(f"{LISTINGS}; report r.json")
    assert "hunter2" not in rig.out + rig.err
    assert not files_with(b"hunter2", rig.home)
    assert desk.tap("UPARROW").frontend.console.line.text == "echo first"


def test_the_line_that_is_being_typed_shows_stars(rig):
    def drawn(password):
        desk.frontend.console.line.replace(f'bind F9 "pasword {password}"')
        return desk.picture().tobytes()

    desk = Desk(rig).tap("`")
    rig.step(20)
    assert drawn("hunter2") == drawn("sesame7")
    assert drawn("hunter2") != drawn("longer than that")


def test_the_controls_menu_does_not_show_a_bind_that_holds_one(rig):
    desk = Desk(rig.run('bind g "password hunter2"')).choose("Settings", "Controls", "Fire")
    message = desk.tap("g").ui.stack[-1].message
    assert "is in use for password on" in message


@pytest.mark.slow
def test_a_misspelt_one_is_never_sent_shown_or_stored(lan):
    net = lan()
    client = net.join()
    desk = Desk(client).tap("`")
    for number, line in enumerate(MISSPELT):
        typed = line.replace("hunter2", f"hunter2x{number}y")  # one that is not known yet
        desk.frontend.console.type(typed)
        desk.frontend.console.key("ENTER", False)
        net.run(client, f"{LISTINGS}; report r.json; writeconfig; wait 5")
        packets = client.engine.frontend.xray.recorder.history.packets[1]
        assert not any(b"hunter2" in each.data for each in packets), typed
        assert "hunter2" not in client.out + client.err, typed
        assert not files_with(b"hunter2", client.home), typed
        client.run("unset rcon_password; unset my_pasword")
    net.run(client, "pass ball; say I forgot the password again; wait 20")
    assert any(b"ball" in each.data for each in packets)
    assert "I forgot the password again" in net.server.out


def test_the_error_names_the_right_spelling(rig):
    assert "did you mean rconpassword" in rig.run("rcon_password hunter2").err
    rig.forget()
    assert "did you mean rconpassword" in rig.run("set rcon_password hunter2").err


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed", ["rconpassword hunter2", "/password hunter2 b", "set pasword hunter2"]
)
def test_a_console_line_typed_as_chat_is_not_sent(room, typed):
    rig = room()
    desk = Desk(rig).tap("t").type(typed).tap("ENTER")
    assert "sets a password" in desk.ui.overlay(Notice)._text
    assert not rig.step(10).events("command", text=typed)
    desk.tap("t").type("what is the password?").tap("ENTER")
    assert "what is the password?" in rig.step(10).out
    assert "hunter2" not in rig.out + rig.err


def test_words_that_only_mention_a_password_are_left_alone(rig):
    rig.run('sv_hostname "No password needed"; seta compass 1; seta passport 2; password wrong')
    assert rig.report()["cvars"]["sv_hostname"]["value"] == "No password needed"
    assert rig.report()["cvars"]["passport"] == {"value": "2", "flags": ["archive"]}
    rig.shell.log.error("wrong password")
    assert rig.err == "wrong password\n"


def test_the_history_loses_those_that_it_was_given_before(new_rig, tmp_path):
    path = tmp_path / "history.txt"
    path.write_text('echo a\nalias a "rconpassword hunter2"\n')
    rig = new_rig()
    desk = Desk(rig).tap("`", "UPARROW")
    assert desk.frontend.console.line.text == "echo a"
    desk.type(" sesame").tap("ENTER")
    rig.run("password sesame").close()
    assert path.read_text() == "echo a\n"


@posix_only
@pytest.mark.parametrize("typed", ["seta rconpassword hunter2", 'bind F9 "password hunter2"'])
def test_a_file_with_one_is_its_owners_alone_from_its_first_moment(rig, monkeypatch, typed):
    rig.run("writeconfig; writeconfig plain")
    for path in rig.home.iterdir():
        path.chmod(0o644)
    real, made = os.open, []

    def watched_open(path, *args, **keys):
        descriptor = real(path, *args, **keys)
        if str(path).endswith(".tmp"):
            made.append(stat.S_IMODE(os.fstat(descriptor).st_mode))
        return descriptor

    monkeypatch.setattr(os, "open", watched_open)
    rig.run(f"{typed}; writeconfig; writeconfig copy")
    assert made == [0o600] * 3
    modes = {path.name: mode(path) for path in files_with(b"hunter2", rig.home)}
    assert modes == dict.fromkeys(("config.cfg", "config.cfg.bak", "copy.cfg"), 0o600)
    assert mode(rig.home / "plain.cfg") == 0o644


@posix_only
def test_older_files_with_one_are_made_private_at_the_start(new_rig, tmp_path):
    paths = [tmp_path / name for name in ("config.cfg", "config.cfg.bak", "history.txt")]
    for path in paths:
        path.write_text('seta rconpassword "hunter2"\nseta my_password "sesame"\n')
        path.chmod(0o644)
    rig = new_rig()
    assert [mode(path) for path in paths] == [0o600] * 3
    assert (rig.cvar("rconpassword"), rig.cvar("my_password")) == ("hunter2", "sesame")
    rig.run("fraglimit 3").close()
    assert new_rig().cvar("my_password") == "sesame"
    assert not rig.err


@posix_only
def test_a_config_with_none_keeps_its_mode(rig):
    (rig.run("writeconfig").home / "config.cfg").chmod(0o664)
    assert mode(rig.run("fraglimit 3; writeconfig").home / "config.cfg") == 0o664


@pytest.mark.parametrize(
    "typed",
    [
        "rcon g_password hunter2",
        "password hunter2; reconnect",
        "seat 1 password hunter2",
        "rconpassword my hunter2",
    ],
)
def test_nor_is_a_longer_console_line_that_sets_one(room, typed):
    rig = room().args("say", typed).step(5)
    assert "not sent" in rig.err
    assert "hunter2" not in rig.out
