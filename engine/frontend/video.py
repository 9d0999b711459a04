"""Keeps the window and its renderer as the video cvars ask."""

from pathlib import Path

from engine.common.console.cvars import CvarStore
from engine.common.log import Log
from engine.frontend.renderer.interface import Renderer
from engine.frontend.renderer.resources import Resources
from engine.frontend.renderer.software.renderer import SoftwareRenderer
from engine.frontend.window import Display, Window
from engine.host.options import Options


class Video:
    """Holds the renderer in use. Image handles belong to `resources`, which outlives it."""

    def __init__(self, resources: Resources, options: Options, icon: Path, log: Log) -> None:
        self.resources, self._icon, self._log = resources, icon, log
        self._headless, self._size = options.headless, options.size
        self._vsync = False
        # The config has not run yet, so the window stays hidden until the first `apply`.
        self.renderer: Renderer = self._start()

    def apply(self, cvars: CvarStore) -> None:
        """Make any change that the cvars ask for."""
        vsync = bool(cvars.number("r_vsync")) and not self._headless
        if vsync != self._vsync:  # SDL cannot change this in a window that is open
            self._vsync, self._size = vsync, self.renderer.display.windowed_size
            self.renderer.close()
            self.renderer = self._start()
        self.renderer.display.appear(fullscreen=bool(cvars.number("r_fullscreen")))

    def _start(self) -> Renderer:
        return SoftwareRenderer(self.resources, self._open_display())

    def _open_display(self) -> Display:
        if self._headless:
            return Display(self._size)
        return Window(self._size, self._icon, self._log, self._vsync)
