"""Works X-ray's screens as a user would: by keys and by the mouse."""

from engine.api import KeyPress, Vec

SIZE = (1024, 768)


class User:
    def __init__(self, rig):
        self.rig, self.frontend = rig, rig.engine.frontend
        self.ui, self.xray = self.frontend.ui, self.frontend.xray
        self.course = self.frontend.course

    def frame(self):
        self.rig.step()
        self.frontend.draw()
        return self

    def texts(self, monkeypatch):
        """What the next frame writes on the screen."""
        texts, canvas = [], type(self.frontend._canvas())
        with monkeypatch.context() as patch:
            patch.setattr(canvas, "text", lambda _, text, *rest: texts.append(text))
            self.frame()
        return " ".join(texts)

    def press(self, *keys, pad=0):
        """Whether ui took the last of them."""
        for key in keys:
            self.frame()
            taken = self.ui.key(KeyPress(key, True, 1, pad))
            self.ui.key(KeyPress(key, False, 1, pad))
        return taken

    def click(self, x, y):
        self.frame().ui.pointer(Vec(x, y))
        return self.press("MOUSE1")

    @property
    def screen(self):
        return next(each.screen for each in self.ui._overlays if hasattr(each, "screen"))

    @property
    def state(self):
        return self.screen.state
