"""Glass Arena: hands the three modules to the engine."""

import multiprocessing
import sys
from collections.abc import Sequence
from pathlib import Path

import cgame.module
import game.module
import ui.module
from engine.api import Modules
from engine.host.mods import load_mods
from engine.launch import launch

ROOT = Path(__file__).resolve().parent


def load_modules(mods: Sequence[Path] = ()) -> Modules:
    rules = game.module.load()
    catalogue = rules.registry.catalogue  # so a mode is registered once, with game
    modules = Modules(rules, cgame.module.load(catalogue), ui.module.load(catalogue))
    load_mods(mods, modules, ROOT / "assets")
    return modules


def main() -> int:
    return launch(sys.argv[1:], ROOT, load_modules)


if __name__ == "__main__":
    multiprocessing.freeze_support()  # in a download, --site's processes start here too
    sys.exit(main())
