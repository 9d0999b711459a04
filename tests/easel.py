"""A renderer with no engine round it, for tests to draw with."""

from contextlib import ExitStack

import main
from engine.common.geometry import Rect
from engine.frontend.renderer.resources import Resources
from engine.frontend.renderer.software.renderer import SoftwareRenderer
from engine.frontend.window import Display

RENDERERS = {"software": SoftwareRenderer}


class Easel:
    def __init__(self, name="software", *folders):
        self.resources = Resources([main.ROOT / "assets", *folders])
        self.renderer = RENDERERS[name](self.resources, Display(None))
        self.image = self.resources.sprites.image
        self._frame = ExitStack()

    def canvas(self, size, colour=(0, 0, 0)):
        """Start a frame of this size and colour."""
        self._frame.close()
        self.renderer.display._windowed_size = int(size[0]), int(size[1])
        canvas = self._frame.enter_context(self.renderer.frame())
        canvas.fill(Rect(0, 0, *size), colour)
        return canvas

    def picture(self):
        """Finish the frame, and return it as a surface."""
        self._frame.close()
        return self.renderer.read_pixels().copy()

    def scene(self, scene, size):
        self.canvas(size).scene(scene)
        return self.picture()

    def close(self):
        self._frame.close()
        self.renderer.close()
