"""What run.py asks of pip."""

import pytest

import run


@pytest.fixture
def pip(monkeypatch, tmp_path):
    """A pip that notes its arguments, and fails for the packages in `lacks`."""

    class Pip:
        def __init__(self):
            self.calls, self.lacks = [], ()

        def install(self, *args):
            self.calls.append(args)
            return not any(each.startswith(self.lacks) for each in args)

    made = Pip()
    monkeypatch.setattr(run, "pip_install", made.install)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path)
    monkeypatch.setattr(run.venv, "create", lambda *args, **keys: None)
    return made


def test_wheels_are_preferred_and_opengl_is_never_compiled(pip):
    run.install()
    needed, opengl = pip.calls
    assert needed[0] == "--prefer-binary"
    assert not any("moderngl" in each for each in needed)
    assert opengl[0] == "--only-binary=:all:"
    assert opengl[1].startswith("moderngl")


def test_without_moderngl_the_game_starts_and_pip_is_not_asked_again(pip, capsys):
    pip.lacks = ("moderngl",)
    run.install()
    run.install()
    assert "will draw in software" in capsys.readouterr().err
    assert len(pip.calls) == 2


def test_without_pymunk_it_stops_and_the_next_run_tries_again(pip):
    pip.lacks = ("pymunk",)
    with pytest.raises(SystemExit, match="could not install"):
        run.install()
    pip.lacks = ()
    run.install()
    assert len(pip.calls) == 3
