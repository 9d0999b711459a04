"""A capture or a demo that somebody has handed in opens from wherever it is."""

import shutil

import pytest

from tests.test_fixtures import FIXTURES

KINDS = ("capture", "demo")


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def handed_in(kind, tmp_path, monkeypatch):
    """The file is in ~/handed in, and the current folder is ~/work."""
    for folder in ("handed in", "work"):
        (tmp_path / folder).mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path / "work")
    return shutil.copy(FIXTURES / f"format2.{kind}", tmp_path / "handed in" / f"ann v1.2.{kind}")


@pytest.fixture
def rig(new_rig, tmp_path):
    (home := tmp_path / "data" / "home").mkdir(parents=True)
    return new_rig(home)


def opened(rig):
    return rig.engine.frontend.captures.shown or (rig.demo and rig.demo.name)


@pytest.mark.slow
@pytest.mark.parametrize(
    "typed",
    [
        '"{path}"',
        "{path}",
        "'{path}'",
        '"../handed in/ann v1.2"',
        "~/handed in/ann v1.2.{kind}",
        "../../handed in/ann v1.2",  # from the player's folder
    ],
)
def test_it_opens_by_its_path(rig, kind, handed_in, typed):
    rig.run(f"play{kind} {typed.format(path=handed_in, kind=kind)}")
    assert not rig.err
    assert opened(rig) == "ann v1.2"


@pytest.mark.slow
def test_a_name_in_the_players_folder_comes_first(rig, kind, handed_in, tmp_path):
    (rig.home / f"{kind}s").mkdir(parents=True)
    shutil.copy(handed_in, rig.home / f"{kind}s" / f"mine.{kind}")
    (tmp_path / "work" / f"mine.{kind}").write_text("something else")
    assert opened(rig.run(f"play{kind} mine")) == "mine"


def test_a_bad_path_says_what_is_wrong(rig, kind, handed_in, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    errors = {
        "~/handed in/bob": f"there is no bob.{kind} in {handed_in.parent}",
        "bob": f"there is no bob.{kind} in {rig.home / f'{kind}s'} or in {tmp_path / 'work'}",
        "~/handed in": f"{handed_in.parent} is a folder, and not a {kind}",
        "~/notes.txt": f"notes.txt is not a Glass Arena {kind}",
        "~nobody-has-this-name/bob": f"there is no bob.{kind} in",
        "x" * 5000: "there is no xxx",
        "a\0b": "there is no a",
    }
    for typed, error in errors.items():
        rig.forget()
        assert error in rig.args(f"play{kind}", typed).err
        assert not opened(rig)


@pytest.mark.slow
def test_neither_rcon_nor_a_player_can_make_the_host_open_a_path(lan, kind, handed_in):
    net = lan("rconpassword secret", dedicated=False)
    outside = f"{net.server.home.parent}/elsewhere/x"
    assert "is outside the folder" in "".join(net.ask(f"rcon secret play{kind} {outside}"))
    net.ask(f'rcon secret play{kind} "{handed_in}"')
    guest = net.run(net.join(), f'cmd play{kind} "{handed_in}"; wait 10')
    assert not opened(net.server)
    assert guest.seat().playing
