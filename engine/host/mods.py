"""Loading a mod: a folder of Python whose __init__.py registers content with the modules."""

import importlib.util
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.api.modules import Modules
from engine.common.errors import UserError

ENTRY_POINTS = ("register_game", "register_cgame", "register_ui")


def load_mod(folder: Path, modules: Modules) -> None:
    """A mod is trusted code: it runs with all the rights of the program."""
    name, entry = f"glassarena_mod_{folder.name}", folder / "__init__.py"
    spec = importlib.util.spec_from_file_location(name, entry)
    if not (entry.is_file() and spec and spec.loader):
        raise UserError(f"{folder} is not a mod: it has no __init__.py")
    with _naming_the_mod_in_errors(folder):
        mod = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(mod)
        if not any(hasattr(mod, each) for each in ENTRY_POINTS):
            raise UserError(f"it defines none of {', '.join(ENTRY_POINTS)}")
        registries = modules.game.registry, modules.cgame.registry, modules.ui.registry
        for entry_point, registry in zip(ENTRY_POINTS, registries, strict=True):
            if register := getattr(mod, entry_point, None):
                register(registry)


@contextmanager
def _naming_the_mod_in_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [each for each in frames if Path(each.filename).is_relative_to(folder)]
        where = f"{own[-1].filename}:{own[-1].lineno}" if own else str(folder)
        cause = error if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        raise UserError(f"the mod {folder.name} is refused: {cause} ({where})") from error
