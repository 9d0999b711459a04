"""The mods that can be had by name, and the file that remembers which of them the player has on."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.common.console.language import read_config
from engine.common.errors import UserError
from engine.common.files import updating, write_atomically
from engine.common.mod import short_name
from engine.common.zip_path import SUFFIX
from engine.host.mods import ENTRY, folder_of, is_mod

FOLDER = "mods"  # in the player's folder, and among the assets
ENABLED = "mods.txt"
FORMAT = 1
LOADING = "mods.loading"  # names the mod that is being loaded, and is there for no longer than that
_FIRST_LINE = "// Glass Arena mods, format "


class ModLibrary:
    """The player's `mods/`, and the examples. One of the player's hides an example of its name."""

    def __init__(self, home: Path, assets: Path) -> None:
        self.folder = home / FOLDER
        self.examples = assets / FOLDER
        self._enabled = home / ENABLED
        self._loading = home / LOADING

    def sources(self) -> dict[str, Path]:
        """Each one's folder or zip, by its name in lower case."""
        found = (each for it in (self.examples, self.folder) for each in sorted(it.glob("[!._]*")))
        wanted = (each for each in found if each.is_dir() or each.suffix.lower() == SUFFIX)
        # A zip that has been unpacked beside itself gives way to the folder.
        ordered = sorted(wanted, key=lambda each: (each.parent == self.folder, each.is_dir()))
        return {short_name(each).lower(): each for each in ordered}

    def named(self, name: str) -> Path:
        sources = self.sources()
        if not (source := sources.get(name.lower().removesuffix(SUFFIX))):
            known = ", ".join(sorted(sources))
            raise UserError(f'there is no mod "{name[:60]}" in {self.folder}; there are {known}')
        return source

    def find(self, wanted: Path) -> Path:
        """For `--mod`: a path, or else a name."""
        path = wanted.expanduser()
        if len(path.parts) == 1 and not (path.is_absolute() or path.is_file() or is_mod(path)):
            return self.named(path.name)
        return path.resolve()

    def remembered(self) -> list[str]:
        """The names of those that the player has on, in the order in which they are loaded."""
        if not self._enabled.exists():
            return []
        lines = [each.strip() for each in read_config(self._enabled).splitlines()]
        stated = lines[0].removeprefix(_FIRST_LINE) if lines else ""
        if stated.isdecimal() and int(stated) > FORMAT:
            raise UserError(f"{ENABLED} has format {stated}, from a later release")
        return [each for each in lines if each and not each.startswith("//")]

    def remember(self, name: str, on: bool) -> None:
        """Only this name changes, since another copy of the game may have changed others."""
        with updating(self._enabled) as write:
            names = [each for each in self.remembered() if each.lower() != name.lower()]
            lines = f"{_FIRST_LINE}{FORMAT}", *names, *[name] * on
            write("".join(f"{each}\n" for each in lines), False)

    @contextmanager
    def loading(self, name: str) -> Iterator[None]:
        """If a mod hangs or kills the program in this block, `interrupted` names it next time."""
        with suppress(OSError, UserError):  # the folder may be read-only
            write_atomically(self._loading, name)
        try:
            yield
        finally:
            with suppress(OSError):
                self._loading.unlink()

    def interrupted(self) -> str:
        with suppress(OSError, ValueError):
            name = self._loading.read_text("utf-8")
            self._loading.unlink()
            return name
        return ""


def describe_mod(source: Path) -> tuple[str, str]:
    """Its title, and the first paragraph of its docstring. Its code is parsed, and is not run."""
    stated = {"MOD_NAME": short_name(source), "MOD_VERSION": ""}
    summary = ""
    with suppress(UserError, OSError, SyntaxError, ValueError, RecursionError):
        tree = ast.parse((folder_of(source) / ENTRY).read_bytes())
        summary = " ".join((ast.get_docstring(tree) or "").split("\n\n")[0].split())
        for statement in tree.body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Constant(str(text))) if name in stated:
                    stated[name] = text
    return " ".join(stated.values()).strip(), summary
