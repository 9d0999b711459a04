"""Imports one of a student's files by itself, so that a slip in another does not fail it."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

from engine.common.errors import MOD_PACKAGE, UserError

PACKAGE = f"{MOD_PACKAGE}graded"  # named as a mod's is, so that errors are blamed on its lines


def load_exercise(file: Path) -> ModuleType:
    """Its folder is its package, for `from . import NAME`, but `__init__.py` is not run."""
    if not file.is_file():
        raise UserError("there is no such file")
    for name in [each for each in sys.modules if each.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
    package.__path__ = [str(file.parent)]
    importlib.invalidate_caches()
    # Cached bytecode goes by whole seconds, so it could hide an edit.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return importlib.import_module(f"{PACKAGE}.{file.stem}")
    finally:
        sys.dont_write_bytecode = before
