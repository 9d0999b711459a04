"""Loading mods. A mod is a folder or a zip, whose __init__.py registers with the three modules."""

import importlib.util
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from engine.api.modules import Modules
from engine.common.errors import MOD_PACKAGE, ModError, UserError, mod_line
from engine.common.files import DEFAULTS
from engine.common.mod import Mod, short_name
from engine.common.mod_numbers import AUTO, NumberTable
from engine.common.zip_path import SUFFIX, open_zip
from engine.host.misspelt_hooks import misspelt_hooks

ENTRY = "__init__.py"
ENTRY_POINTS = ("register_game", "register_cgame", "register_ui")
# A mod that has one of these, or a default.cfg, needs no Python.
DATA_FOLDERS = ("maps", "sprites", "sounds", "lessons")


def load_mods(sources: Sequence[Path], modules: Modules, assets: Path) -> None:
    """Let each mod register, in turn. It is trusted code: it has all the rights of the program."""
    folders = [folder_of(each) for each in sources]
    mods = [Mod(*each, (assets, *folders)) for each in zip(sources, folders, strict=True)]
    for index, mod in enumerate(mods):
        for module in modules:
            module.registry.mods.append(mod)
        with _blaming(mod):
            _load(mod, modules, MOD_PACKAGE + re.sub(r"\W", "_", f"{index}_{mod.name}"))
    _give_numbers(mods)
    _check_both_ends(mods, modules)


def folder_of(source: Path) -> Path:
    """Where a mod's files are. Raises UserError if it is no mod, or is a bad zip."""
    folder = source
    if source.suffix.lower() == SUFFIX and source.is_file():
        try:
            folder = open_zip(source)
        except UserError as error:
            raise ModError(f"the mod {short_name(source)} is refused: {error}") from error
        folder = folder.parent if folder.name in DATA_FOLDERS else folder
    if not is_mod(folder):
        raise UserError(f"{source} is not a mod: it has no {ENTRY}, and no maps/")
    return folder


def is_mod(folder: Path) -> bool:
    return (folder / ENTRY).is_file() or _has_data(folder)


def _has_data(folder: Path) -> bool:
    return (folder / DEFAULTS).is_file() or any((folder / each).is_dir() for each in DATA_FOLDERS)


@contextmanager
def _blaming(mod: Mod, line: str = "") -> Iterator[None]:
    try:
        yield
    except SyntaxError as error:
        cause = f"{type(error).__name__}: {error.msg} ({error.filename}:{error.lineno})"
        raise mod.refusal(cause) from error
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        raise mod.refusal(f"{cause} ({line or mod_line(error) or mod.source})") from error


def _load(mod: Mod, modules: Modules, package_name: str) -> None:
    if (mod.folder / ENTRY).is_file():
        mod.package = _import(mod.folder / ENTRY, package_name)
        imported = list(_modules_of(package_name).values())
        mod.warnings += misspelt_hooks(imported)
        files = [Path(each.__file__) for each in imported if each.__file__]
        mod.files = [mod.source] if mod.source.is_file() else files
    if not (_has_data(mod.folder) or any(hasattr(mod.package, each) for each in ENTRY_POINTS)):
        raise UserError(f"it defines none of {', '.join(ENTRY_POINTS)}")
    registries = [module.registry for module in modules]
    for entry_point, registry in zip(ENTRY_POINTS, registries, strict=True):
        if register := getattr(mod.package, entry_point, None):
            register(registry)


def _give_numbers(mods: Sequence[Mod]) -> None:
    claims = [(claim, mod) for mod in mods for claim in mod.claims]
    table = NumberTable(claim for claim, _ in claims)
    for claim, mod in sorted(claims, key=lambda each: each[0].key):
        with _blaming(mod, claim.line):
            mod.numbers[claim.key] = table.give(claim)
            if claim.number == AUTO:
                claim.add(mod.numbers[claim.key])


def _check_both_ends(mods: Sequence[Mod], modules: Modules) -> None:
    """Refuse a declaration on which game and cgame differ, since no client could then join."""
    game, cgame = modules.game.registry, modules.cgame.registry
    differing = game.schema.fingerprints().items() ^ cgame.schema.fingerprints().items()
    if not (mods and differing):
        return
    names = sorted({name for name, _ in differing})
    problem = f"register_game and register_cgame do not declare these alike: {', '.join(names)}"
    for mod in reversed(mods):
        for claim in mod.claims:
            if claim.key.removeprefix("entity type ") in names:
                raise mod.refusal(f"{problem} ({claim.line})")
    raise mods[-1].refusal(problem)


class _Loader(SourceFileLoader):
    """Reads a mod's __init__.py, even from a zip, and afresh each time."""

    def __init__(self, name: str, entry: Path) -> None:
        super().__init__(name, str(entry))
        self._entry = entry

    def get_data(self, path: str) -> bytes:
        return type(self._entry)(path).read_bytes()


def _modules_of(package: str) -> dict[str, ModuleType]:
    return {name: each for name, each in sys.modules.items() if name.partition(".")[0] == package}


def _import(entry: Path, name: str) -> ModuleType:
    for earlier in _modules_of(name):
        del sys.modules[earlier]  # the mod is being loaded again
    importlib.invalidate_caches()
    loader = _Loader(name, entry)
    spec = importlib.util.spec_from_file_location(name, entry, loader=loader)
    assert spec
    package = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Cached bytecode goes by whole seconds, so it could hide an edit.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        loader.exec_module(package)
    finally:
        sys.dont_write_bytecode = before
    return package
