"""Builds a download that needs no Python, for this system, in dist/. `run.py --package` runs it.

PyInstaller gathers Python and the dependencies. The game itself goes in as source, laid out as it
is here, so that it can be read and edited, and so that a mod finds all that it would in a checkout.
"""

import compileall
import os
import platform
import py_compile
import shutil
import sys
import sysconfig
import tempfile
import tomllib
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement

from engine.common.version import __version__

ROOT = Path(__file__).resolve().parent
NAME = "GlassArena"
CODE = ("engine", "game", "cgame", "ui")
DATA = ("assets", "maps", "docs", "main.py", "modtest.py", "netlab.py", "README.md", "CHANGELOG.md")
FONTS = ("fontpkg_play", "fontpkg_jetbrains_mono")
ICON, ICON_SIZE = ROOT / "assets/sprites/logo.svg", 256
# A mod may import any of the standard library but these: Tk, Python's own tools and tests, and two
# modules that would bring in libraries under the GPL.
LEFT_OUT = (
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "test", "ensurepip", "lib2to3"),
    *("antigravity", "this", "readline", "_gdbm"),
)
# A graphics driver on Linux needs the system's own copies of these, which may be newer.
SYSTEM_LIBRARIES = (
    "libstdc++.so",
    "libgcc_s.so",
    "libX11.so",
    "libxcb.so",
    "libGL.so",
    "libEGL.so",
)
LICENCE_WORDS = ("licen", "copying", "notice", "lgpl", "ofl.")


def describe(icon: str) -> None:
    """What PyInstaller is to build. It calls this, through a spec file."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis
    from PyInstaller.utils.hooks import collect_data_files

    own = [module for package in CODE for module in _modules_in(ROOT, package)]
    shaders = [(it, it.parent.relative_to(ROOT)) for it in (ROOT / "engine").rglob("*.glsl")]
    data = [(ROOT / each, each if (ROOT / each).is_dir() else ".") for each in DATA]
    found = Analysis(
        [ROOT / "main.py"],
        pathex=[str(ROOT)],
        datas=[*data, *shaders, *(each for font in FONTS for each in collect_data_files(font))],
        hiddenimports=[*own, *standard_library(), *FONTS],
        excludes=[*LEFT_OUT, "pytest", "hypothesis", "mypy", "setuptools"],
        module_collection_mode=dict.fromkeys(CODE, "py"),
    )
    binaries = [each for each in found.binaries if not each[0].startswith(SYSTEM_LIBRARIES)]
    # On Windows a program has a console or has none. The second is for a server, and for scripts.
    consoles = {NAME: False, f"{NAME}-console": True} if os.name == "nt" else {NAME: False}
    archive = PYZ(found.pure)
    programs = [
        EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
        for name, console in consoles.items()
    ]
    COLLECT(*programs, binaries, found.datas, name=NAME)


def standard_library() -> Iterator[str]:
    folder = Path(sysconfig.get_path("stdlib"))
    for name in sorted(sys.stdlib_module_names - set(LEFT_OUT)):
        if find_spec(name):  # some are for other systems
            yield name
            yield from _modules_in(folder, name)


def _modules_in(folder: Path, package: str) -> Iterator[str]:
    for path in sorted((folder / package).rglob("*.py")):
        parts = path.relative_to(folder).with_suffix("").parts
        if not {"test", "tests", "__main__"} & set(parts):
            yield ".".join(parts).removesuffix(".__init__")


def dependencies() -> list[metadata.Distribution]:
    """Those that are installed here, with their own."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    found, wanted = {}, list(map(Requirement, project["dependencies"]))
    for each in wanted:
        if not each.marker or each.marker.evaluate({"extra": ""}):
            for installed in metadata.distributions(name=each.name):
                if installed.name not in found:
                    found[installed.name] = installed
                    wanted += map(Requirement, installed.requires or ())
    return list(found.values())


def write_licences(folder: Path) -> None:
    """A folder for each dependency, with its metadata and every licence that it came with."""
    for each in (*dependencies(), metadata.distribution("pyinstaller")):
        own = folder / f"{each.name}-{each.version}"
        own.mkdir(parents=True)
        (own / "METADATA.txt").write_text(each.read_text("METADATA") or "", "utf-8")
        for file in each.files or ():
            in_licences = any(word in str(file).lower() for word in LICENCE_WORDS)
            if in_licences and file.suffix not in (".py", ".pyc"):
                shutil.copy(str(file.locate()), own / "-".join(file.parts[1:]))
    homes = sysconfig.get_path("stdlib"), sys.base_prefix
    pythons = [path for home in homes for path in Path(home).glob("LICENSE*.txt")]
    if not pythons:
        sys.exit("This Python came without its licence, so it cannot be passed on.")
    shutil.copy(pythons[0], folder / f"Python-{platform.python_version()}.txt")


def write_icon(path: Path) -> None:
    import pygame

    pygame.image.save(pygame.image.load_sized_svg(ICON, (ICON_SIZE, ICON_SIZE)), path)


def build(scratch: Path) -> Path:
    """Returns the folder that is to be handed out."""
    import PyInstaller.__main__

    spec, icon, out = scratch / f"{NAME}.spec", scratch / "icon.png", scratch / "out"
    write_icon(icon)
    spec.write_text(f"import package\npackage.describe({str(icon)!r})\n", "utf-8")
    places = "--distpath", str(out), "--workpath", str(scratch / "work")
    PyInstaller.__main__.run([str(spec), *places, "--log-level", "ERROR"])
    folder = out / NAME
    # The program writes no bytecode. Unpacking may change the files' times, so it goes by a hash.
    for package in CODE:
        mode = py_compile.PycInvalidationMode.CHECKED_HASH
        source = folder / "_internal" / package
        compileall.compile_dir(source, quiet=2, ddir=package, invalidation_mode=mode)
    write_licences(folder / "licences")
    return folder


def main() -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    name = f"{NAME}-{__version__}-{platform.system()}-{platform.machine()}"
    form = "zip" if os.name == "nt" else "gztar"  # a zip would lose the links and the modes
    print("Building. This takes a few minutes ...", file=sys.stderr)
    with tempfile.TemporaryDirectory() as scratch:
        folder = build(Path(scratch))
        path = Path(shutil.make_archive(str(ROOT / "dist" / name), form, folder.parent, NAME))
    print(f"wrote {path} ({path.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
