"""`--new-mod` and `--new-lab`: each starts a mod from a template, with settings for its tests."""

import json
import os
from contextlib import suppress
from pathlib import Path

from engine.common.errors import UserError
from engine.common.files import describe, write_atomically

TEMPLATE = "mod_template"  # its folder among the assets, and its MOD_NAME
LAB_TEMPLATE = "lab_template"
SUFFIXES = (".py", ".svg", ".tmx", ".toml", ".cfg", ".md")  # of their files
SETTINGS = """\
# Where Glass Arena is installed. If that changes, delete this file and run: glassarena --new-mod .

[tool.mypy]
strict = true
files = ["."]
mypy_path = {game}

[tool.pytest.ini_options]
testpaths = ["tests"]
pythonpath = [{game}]

[tool.pyright]
extraPaths = [{game}]
"""


def new_mod(folder: Path, root: Path) -> str:
    """Write the mod, or only its settings if it exists. Returns what to tell the user."""
    if not folder.name.isidentifier():
        raise UserError(_python_name(folder))
    files = {folder / "pyproject.toml": _settings(folder, root)}
    if not (folder / "__init__.py").exists():
        files |= _template(TEMPLATE, folder, root)
    if taken := [path for path in files if path.exists()]:
        raise UserError(f"{taken[0]} exists already, so nothing was written")
    _write(files)
    return (
        f"Wrote {', '.join(path.relative_to(folder).as_posix() for path in files)} in {folder}\n"
        "In that folder, check it with mypy and pytest, and play it with\n"
        "    glassarena --mod . +g_gametype 0 +bot_minplayers 4 +map foundry\n"
        f"The manual is {root / 'docs' / 'modding.md'}"
    )


def new_lab(folder: Path, root: Path) -> str:
    """Write the mod in which a student does the lab. Returns what to tell them."""
    settings = _settings(folder, root)
    if (root / folder.name).is_dir() or (root / f"{folder.name}.py").exists():
        raise UserError(f'the game has a "{folder.name}" of its own, so choose another name')
    try:
        if folder.is_file() or any(not each.is_dir() for each in folder.rglob("*")):
            raise UserError(f"{folder} is not an empty folder, so nothing was written")
    except OSError as error:
        raise UserError(describe(error)) from error
    _write({folder / "pyproject.toml": settings, **_template(LAB_TEMPLATE, folder, root)})
    no_mypy = "" if folder.name.isidentifier() else f"\n{_python_name(folder)}; all else works"
    return f"Wrote the lab in {folder}\nBegin with {folder / 'README.md'}{no_mypy}"


def _python_name(folder: Path) -> str:
    return f'mypy needs a folder whose name is a Python name, such as my_mod, not "{folder.name}"'


def _template(name: str, folder: Path, root: Path) -> dict[Path, str]:
    """The text of each of its files, by where that is to go."""
    template = root / "assets" / name
    paths = sorted(each for each in template.rglob("*.*") if each.suffix in SUFFIXES)
    texts = {path: path.read_text("utf-8").replace(name, folder.name) for path in paths}
    return {folder / path.relative_to(template): text for path, text in texts.items()}


def _write(files: dict[Path, str]) -> None:
    """None of them exists yet. If one cannot be written, none is left, so it can be tried again."""
    try:
        for path, text in files.items():
            write_atomically(path, text)
    except OSError as error:
        for path in files:
            with suppress(OSError):
                path.unlink()
        raise UserError(describe(error)) from error


def _settings(folder: Path, root: Path) -> str:
    """The path is relative, so that a project may be moved along with its virtual environment."""
    game = root
    with suppress(ValueError):  # on Windows they may be on different drives
        game = Path(os.path.relpath(root, folder))
    return SETTINGS.format(game=json.dumps(game.as_posix(), ensure_ascii=False))
