"""Set up .venv beside this file, then play, test or package. It needs only Python 3.11 or later.

python run.py [FLAGS] [+COMMANDS]    play
python run.py --test [PYTEST FLAGS]  run the tests
python run.py --package              build a download that needs no Python, in dist/
"""

from __future__ import annotations  # so that an old Python gets as far as the version check

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OPENGL = ("moderngl", "glcontext")  # the game plays without these


def pip_install(*args: str) -> bool:
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", *args]
    return subprocess.call(command, stdout=sys.stderr) == 0


def install(extra: str = "") -> None:
    """Install what pyproject.toml asks for, with one of its extras, unless that has been done."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    record = VENV / "installed.txt"
    if not (record.exists() and PYTHON.exists()):
        # As `python -m venv` does, link the interpreter: some builds do not run from a copy.
        # A .venv that has our record but no interpreter was made for a Python that has gone.
        venv.create(VENV, clear=record.exists(), symlinks=os.name != "nt", with_pip=True)
        record.write_text("")
    installed = set(record.read_text().splitlines())
    if not set(wanted) <= installed:
        print("Installing the dependencies into .venv ...", file=sys.stderr)
        opengl = [each for each in wanted if each.startswith(OPENGL)]
        # An older release that has a wheel is better than a newer one that needs a compiler.
        if not pip_install("--prefer-binary", *(each for each in wanted if each not in opengl)):
            sys.exit("pip could not install the dependencies; its own message is above.")
        if not pip_install("--only-binary=:all:", *opengl):
            print("The game will draw in software. Delete .venv to try again.", file=sys.stderr)
        record.write_text("\n".join(sorted(installed | set(wanted))))


def main(args: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Glass Arena needs Python 3.11 or later.")
    task = args[0].removeprefix("--") if args[:1] in (["--test"], ["--package"]) else ""
    if task == "package" and args[1:]:
        sys.exit("--package takes no other arguments.")
    try:
        install(task)
    except KeyboardInterrupt:
        sys.exit("The installation was interrupted. Run this again to finish it.")
    # Ctrl-C and Ctrl-Break reach the child too. Leave them to it, and wait for it to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: None)
    if task == "package":
        return subprocess.call([PYTHON, "package.py"], cwd=ROOT)
    if task == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *args[1:]], cwd=ROOT)
    command = [str(PYTHON), str(ROOT / "main.py"), *args]
    if os.name == "nt":
        return subprocess.call(command)
    return os.execv(PYTHON, command)  # so that a signal meant for the server reaches it


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
