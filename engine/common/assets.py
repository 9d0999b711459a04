"""Finding sprites and sounds by name, among the game's assets and the mods'."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.common.errors import MissingAssetError


class AssetKind(NamedTuple):
    """The subfolder that holds one kind of asset, and the endings that its files may have."""

    folder: str
    suffixes: tuple[str, ...]  # where a folder has a name with both, the first wins

    def names(self, folders: Sequence[Path]) -> list[str]:
        """The names of all there are. It leaves out hidden files, which editors and macOS make."""
        paths = (path for each in folders for path in (each / self.folder).glob("[!.]*"))
        return sorted({path.stem for path in paths if path.suffix in self.suffixes})

    def find(self, name: str, folders: Sequence[Path]) -> Path:
        """The file of this name in the last of the folders that has one."""
        for each in reversed(folders) if ".." not in name else ():
            for suffix in self.suffixes:
                if (path := each / self.folder / f"{name}{suffix}").is_file():
                    return path
        files = " or ".join(f"{self.folder}/{name}{suffix}" for suffix in self.suffixes)
        raise MissingAssetError(f"{name!r} needs a file: {files}")


SPRITES = AssetKind("sprites", (".svg", ".png"))
SOUNDS = AssetKind("sounds", (".wav", ".ogg"))
LOOPS = AssetKind("sounds/loops", SOUNDS.suffixes)
