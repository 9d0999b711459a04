"""The drop-down console."""

import re
from collections.abc import Iterator

from engine.api.canvas import Align, Canvas, Font, TextStyle
from engine.common.console.completion import complete
from engine.common.console.language import LINE_BREAK, parse, typed_line
from engine.common.console.shell import MAX_COMMAND, Shell
from engine.common.geometry import Rect, clamp
from engine.common.line_editor import LineEditor
from engine.common.version import __version__
from engine.frontend.history import History

SIZE = (1024, 720)  # units, at the least
DROP = 0.56  # of the screen's height
SLIDE = 0.14  # seconds
LINE, MARGIN = 21, 14  # units
PAGE, NOTCH = 12, 3  # lines
BLINK = 1.0  # seconds
PROMPT = "] "

BACKGROUND, WELL, TRIM = (9, 12, 19), (18, 25, 38), (84, 214, 255)
TEXT = TextStyle(16, (206, 218, 232), Font.MONO)
TYPED = TEXT._replace(colour=(255, 255, 255))
NOTE = TextStyle(14, (104, 126, 152), Font.MONO, Align.RIGHT)


class Console:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._history = History(shell.files, shell.log)
        self.line = LineEditor(MAX_COMMAND)
        self.open = False
        self._dropped = 0.0  # 0 to 1
        self._scroll = 0  # lines of the log that are below the bottom
        self._idle = 0.0  # seconds since the last key

    def toggle(self) -> None:
        self.open = not self.open

    def type(self, text: str) -> None:
        """Pasted lines become one, so that nothing runs before Enter."""
        self.line.insert(LINE_BREAK.sub("; ", text.strip("\r\n")))

    def key(self, key: str, ctrl: bool) -> None:
        self._idle, everything = 0.0, len(self._shell.log.lines)
        scrolls = {"PGUP": PAGE, "PGDN": -PAGE, "MWHEELUP": NOTCH, "MWHEELDOWN": -NOTCH}
        if ctrl:
            scrolls |= {"HOME": everything, "END": -everything}
        if key in scrolls:
            self._scroll = max(0, min(self._scroll + scrolls[key], everything - 1))
        elif key in ("ENTER", "KP_ENTER"):
            self._submit()
        elif key in ("UPARROW", "DOWNARROW"):
            self.line.replace(self._history.browse(1 if key == "UPARROW" else -1, self.line.text))
        elif key == "TAB":
            self._complete()
        else:
            self.line.key(key, ctrl)

    def think(self, seconds: float) -> None:
        self._idle += seconds
        self._dropped = clamp(self._dropped + (seconds if self.open else -seconds) / SLIDE, 0, 1)

    def draw(self, screen: Canvas) -> None:
        if not self._dropped:
            return
        canvas = screen.fitted(*SIZE)
        width, bottom = canvas.size.x, canvas.size.y * DROP * (1 - (1 - self._dropped) ** 2)
        well = Rect(0, bottom - LINE - MARGIN, width, LINE + MARGIN)
        canvas.fill(Rect(0, 0, width, well.y), BACKGROUND, 0.94)
        canvas.fill(well, WELL)
        canvas.fill(Rect(0, bottom, width, 2), TRIM)
        canvas.gradient(Rect(0, bottom + 2, width, 14), TRIM, (0.25, 0), vertical=True)
        y = well.y - LINE * 0.8
        note = f"{self._scroll} more below" if self._scroll else f"Glass Arena {__version__}"
        canvas.text(note, (width - MARGIN, bottom - well.height / 2), NOTE)
        for row in self._rows(canvas, width - 2 * MARGIN):
            if y < -LINE:
                break
            canvas.text(row, (MARGIN, y), TEXT)
            y -= LINE
        room = width - 3 * MARGIN - canvas.measure(note, NOTE)
        self._draw_line(canvas.region(well._replace(x=MARGIN, width=room)))

    def _rows(self, canvas: Canvas, width: float) -> Iterator[str]:
        """From the bottom up."""
        lines = self._shell.log.lines
        for index in range(len(lines) - 1 - self._scroll, -1, -1):
            yield from reversed(canvas.wrap(lines[index], TEXT, width))

    def _draw_line(self, canvas: Canvas) -> None:
        text = self.line.text
        if self._is_secret(text) and (name := re.match(r"\s*\S*\s*", text)):
            text = name[0].ljust(len(text), "*")
        cursor = canvas.measure(PROMPT + text[: len(self.line.before)], TYPED)
        left, middle = min(0, canvas.size.x - MARGIN - cursor), canvas.size.y / 2
        canvas.text(PROMPT + text, (left, middle), TYPED)
        if self._idle % BLINK < BLINK / 2:
            canvas.fill(Rect(left + cursor, middle - LINE / 2, 2, LINE), TRIM)

    def _submit(self) -> None:
        typed = self.line.text
        self.line.replace("")
        self._history.rewind()
        self._scroll = 0
        if not self._is_secret(typed):
            self._shell.log.print(PROMPT + typed)
            self._history.add(typed)
        self._shell.queue.add(typed_line(typed))

    def _complete(self) -> None:
        typed = self.line.before
        self.line.before, candidates = complete(self._shell, typed)
        if len(candidates) > 1 and not self._is_secret(typed):
            self._shell.log.print(f"{PROMPT}{typed}\n^5" + "  ".join(candidates))

    def _is_secret(self, typed: str) -> bool:
        return any(self._shell.is_secret(each.args) for each in parse(typed_line(typed)))
