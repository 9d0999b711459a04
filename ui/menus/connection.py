"""What the player sees as a match begins and ends: the loading screen, and then the main menu."""

from engine.api import CS_MOTD, Canvas, ConnectionPhase, KeyPress, Rect, Track, theme
from game.shared.configstrings import read_serverinfo
from game.shared.map_preview import draw_map
from ui.couch.evening import Evening
from ui.interface import Overlay

PICTURE = (680, 400)  # units
SWEEP = 1.4  # seconds for the bar to sweep across, while the progress is unknown


class ConnectionWatcher(Overlay):
    """Goes back to the main menu when there is no match, and says why the last one ended."""

    _had_match = _was_remote = False  # as of the last frame

    def think(self, seconds: float) -> None:
        ui = self.ui
        status = self.host.status
        idle = status.phase is ConnectionPhase.IDLE
        if idle and self._had_match:
            for menu in reversed(ui.stack):
                if menu is not ui.find("main"):
                    ui.close(menu)
        if idle and not ui.covers_view:
            self.host.media.loop(Track.MUSIC, "music_menu")
            if not ui.stack:
                ui.open("main")
        if status.notice and (ui.stack or ui.in_play or idle):
            self.host.dismiss_notice()
            if status.address or ui.is_paused:
                ui.show_message(1, "Disconnected" if self._was_remote else "Error", status.notice)
            else:  # a dialog would pause a local match, or a demo
                ui.notify(None, status.notice)
        self._had_match = not idle
        self._was_remote = bool(status.address)


class LoadingScreen(Overlay):
    @property
    def covers_view(self) -> bool:
        return self.host.status.phase in (ConnectionPhase.CONNECTING, ConnectionPhase.LOADING)

    def key(self, press: KeyPress) -> bool:
        if self.ui.overlay(Evening).cup:
            return self.covers_view and press.key == "ESCAPE"  # a stray press must not end the cup
        cancel = self.covers_view and press.down and press.key in ("ESCAPE", "PAD0_B", "MOUSE2")
        if cancel:
            self.host.run("disconnect")
        return cancel

    def draw(self, screen: Canvas) -> None:
        if not self.covers_view:
            return
        canvas = screen.fitted(*theme.SCREEN)
        status = self.host.status
        strings = self.host.configstring
        canvas.fill(theme.whole(canvas), theme.INK)
        canvas.gradient(theme.whole(canvas), theme.PLATE, (0.55, 0), vertical=True)
        frame = theme.middle(canvas, *PICTURE)
        frame = frame._replace(y=frame.y - 20)
        theme.panel(canvas, frame)
        if status.level:
            draw_map(canvas, status.level, frame.inset(16))
        else:
            canvas.image(self.host.media.image("logo"), frame.centre, 200)
        if name := read_serverinfo(strings, "mapname"):
            title, detail = name.upper(), self.ui.gametype.title
        else:
            title, detail = "CONNECTING" if status.address else "LOADING", status.address
        top = frame.y - 48
        half = frame.width / 2
        theme.fit(canvas, title, (frame.x, top), theme.TITLE, half)
        theme.fit(canvas, detail, (frame.right, top), theme.right(theme.LABEL), half)
        self._draw_bar(canvas, Rect(frame.x, frame.bottom + 22, frame.width, 8))
        for index, line in enumerate(canvas.wrap(strings(CS_MOTD), theme.LABEL, frame.width)[:2]):
            at = frame.centre.x, frame.bottom + 62 + index * 32
            canvas.text(line, at, theme.centred(theme.LABEL))
        if not self.ui.overlay(Evening).cup:
            hint = self.ui.hints()[1][0], "Cancel"
            theme.hints(canvas, (frame.x, frame.bottom + 142), [hint])

    def _draw_bar(self, canvas: Canvas, bar: Rect) -> None:
        status = self.host.status
        canvas.fill(bar, theme.PLATE)
        if status.download:
            received, size = status.download
            canvas.fill(bar._replace(width=bar.width * received / size), theme.TRIM)
            text = f"Downloading the map: {received // 1000:,} of {size // 1000:,} kB"
            canvas.text(text, (bar.centre.x, bar.y - 62), theme.centred(theme.LABEL))
        elif status.level:
            canvas.fill(bar._replace(width=bar.width * status.progress), theme.TRIM)
        else:
            width = bar.width / 4
            left = (bar.width + width) * (self.ui.seconds / SWEEP % 1) - width
            canvas.region(bar).gradient(Rect(left, 0, width, bar.height), theme.TRIM, (0, 1))
