"""What a renderer draws from. It is kept when one renderer takes another's place."""

from collections.abc import Sequence
from pathlib import Path

from engine.frontend.renderer.baking.baked_map import MapBaker
from engine.frontend.renderer.sprite_files import SpriteFiles
from engine.frontend.renderer.text import TextPainter


class Resources:
    """Sprites, text and maps, as pictures in the processor's memory."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.sprites = SpriteFiles(folders)
        self.text = TextPainter()
        self.maps = MapBaker(self.sprites)
