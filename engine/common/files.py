"""Finding files in the user's folder and among the assets, and writing them safely."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from engine.common.errors import UserError


@dataclass(frozen=True)
class Files:
    """The folders that the engine reads from. It writes only to `home`, the user's folder."""

    home: Path
    assets: Sequence[Path]  # the game's, then each mod's; later ones win
    maps: Sequence[Path]  # likewise

    def in_home(self, name: str, suffix: str = "") -> Path:
        """The path of a file in the user's folder. `suffix` is added to a name that has none."""
        return inside(self.home, name, suffix)

    def find(self, name: str, suffix: str = "") -> Path:
        """A file to read, in the user's folder or else among the assets."""
        for folder in (self.home, *reversed(self.assets)):
            path = inside(folder, name, suffix)
            if os.path.lexists(path):
                return path
        raise UserError(f"there is no {self.in_home(name, suffix).name} in {self.home}")

    def names(self, folder: str, suffix: str) -> list[str]:
        """The names that end in `suffix` in one subfolder of the user's folder and the assets."""
        roots = (self.home, *self.assets)
        return sorted({path.name for root in roots for path in (root / folder).glob(f"*{suffix}")})

    def create(self, name: str, suffix: str = "") -> Path:
        """A path to write to, whose folder exists."""
        path = self.in_home(name, suffix)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path


def inside(folder: Path, name: str, suffix: str = "") -> Path:
    """Join a name that a user gave to `folder`. Refuse one that leads outside it."""
    relative = name.replace("\\", "/")
    if not PurePosixPath(relative).name or "\0" in name:
        raise UserError(f'"{name}" is not the name of a file')
    if not PurePosixPath(relative).suffix:
        relative += suffix
    path = Path(os.path.normpath(folder / relative))
    if not path.is_relative_to(folder):
        raise UserError(f'"{name}" is outside the folder {folder}')
    return path


def write_atomically(path: Path, text: str) -> None:
    """Whatever fails, and whenever, `path` holds either all of the old text or all of the new."""
    path = path.resolve()  # a config that is a link into someone's dotfiles stays one
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", errors="surrogateescape", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def describe(error: OSError | UserError) -> str:
    """One line for a failed read or write, or a refusal."""
    if isinstance(error, UserError):
        return str(error)
    return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)
