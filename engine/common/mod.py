"""What the engine knows of one mod: its name, its version, and what it has declared."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from engine.common.errors import ModError
from engine.common.mod_numbers import Claim
from engine.common.zip_path import SUFFIX


def short_name(source: Path) -> str:
    """What `--mod` and `loadmod` know a folder or a zip by."""
    return source.stem if source.suffix.lower() == SUFFIX else source.name


@dataclass(eq=False)
class Mod:
    """One that has been loaded, or is being."""

    source: Path  # its folder or its zip
    folder: Path  # its files, which may be inside that zip
    assets: Sequence[Path]  # where its sprites and sounds may be: the game's folder, and the mods'
    package: ModuleType | None = None  # None if it has no Python
    files: list[Path] = field(default_factory=list)  # the Python that it imported, or its zip
    claims: list[Claim] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)  # by `Claim.key`, once all have loaded
    console_names: dict[str, str] = field(default_factory=dict)  # each with its FILE:LINE
    warnings: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return str(getattr(self.package, "MOD_NAME", short_name(self.source)))

    @property
    def title(self) -> str:
        """Its name, and its version if it has one."""
        return f"{self.name} {getattr(self.package, 'MOD_VERSION', '')}".strip()

    @property
    def is_for_both_ends(self) -> bool:
        """Whether a client needs it, to play on a server that has it."""
        return all(hasattr(self.package, each) for each in ("register_game", "register_cgame"))

    @property
    def checksum(self) -> str:
        """The same for any copy of this mod, whatever its folder is called."""
        title = self.title if hasattr(self.package, "MOD_NAME") else ""
        declared = {(each.key, each.number) for each in self.claims}
        return f"{zlib.crc32(repr([title, *sorted(declared)]).encode()):x}"

    def refusal(self, cause: str) -> ModError:
        return ModError(f"the mod {self.name} is refused: {cause}")
