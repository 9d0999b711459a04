"""Who gets a name that both a mod and the game have chosen.

A mod must keep working when a later release adds, say, a cvar of the same name as the mod's. So the
mod keeps the name, and the game's own goes by `base.NAME`. Only the reserved names, which the game
had before any mod was written, are refused. So is a name that another mod has taken.
"""

from collections.abc import Mapping

BASE = "base."  # the prefix of what has given up its name to a mod


def read_reserved(text: str) -> dict[str, set[str]]:
    """Parse paragraphs of the form `KIND: NAME NAME`. One that starts with # is a comment."""
    paragraphs = (each.partition(":") for each in text.split("\n\n") if not each.startswith("#"))
    return {kind: set(names.lower().split()) for kind, _, names in paragraphs}


class ModNames:
    """The names that mods have taken in one registry."""

    def __init__(self) -> None:
        self.reserved: Mapping[str, set[str]] | None = None  # None until mods start to load
        self._taken: set[tuple[str, str]] = set()

    def claim(self, kind: str, name: str) -> bool:
        """Call this once for each declaration. True if it is a mod's, and may displace our own."""
        key = kind, name.lower()
        if self.reserved is None or key[1] in self.reserved.get(kind, ()) or key in self._taken:
            return False
        self._taken.add(key)
        return True

    def in_console(self) -> set[str]:
        """The names of the mods' cvars and commands. Either kind displaces ours of both kinds."""
        kinds, reserved = ("cvar", "command"), self.reserved or {}
        names = {name for kind, name in self._taken if kind in kinds}
        return names.difference(*(reserved.get(kind, ()) for kind in kinds))
