"""The `Media` that cgame and ui are given: handles of sprites, and sounds from the mixer."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.common.assets import SOUNDS, SPRITES, AssetKind
from engine.common.errors import MissingAssetError, UserError
from engine.frontend.audio import Audio
from engine.frontend.renderer.sprite_files import SpriteFiles


class ClientMedia:
    def __init__(self, sprites: SpriteFiles, audio: Audio) -> None:
        self._sprites = sprites
        self.audio = audio
        self.sound, self.play, self.loop = audio.sound, audio.play, audio.loop
        self.image = cache(sprites.image)  # it is called for each sprite that is drawn
        self._from_mods: set[tuple[AssetKind, str]] = set()  # by kind and name

    def precache(self, folders: Sequence[Path]) -> None:
        """Load every sprite and sound in these folders, so that no file is read in mid-fight."""
        for name in SPRITES.names(folders):
            self.image(name)
        for name in SOUNDS.names(folders):
            self.sound(name)

    def change_mods(self, folders: Sequence[Path]) -> None:
        """Read what these mods have, and ours again where the last mods had replaced it.

        Raises UserError for a broken file.
        """
        now = {(kind, name) for kind in (SPRITES, SOUNDS) for name in kind.names(folders)}
        self._from_mods |= now
        self.image.cache_clear()
        for kind, name in sorted(self._from_mods):
            with suppress(MissingAssetError):  # only a mod that is off had it
                (self._sprites.read if kind is SPRITES else self.audio.read)(name)
        self._from_mods = now

    def reload(self, folders: Sequence[Path], warn: Callable[[str], None]) -> None:
        """Read every sprite and sound again. Where a file is broken, what it was stays in use."""
        for kind, read in ((SPRITES, self._sprites.read), (SOUNDS, self.audio.read)):
            for name in kind.names(folders):
                try:
                    read(name)
                except UserError as error:
                    warn(str(error))
        self.image.cache_clear()
        self.audio.restart_loops()
