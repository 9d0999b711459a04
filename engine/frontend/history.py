"""The lines that were typed at the console, kept from one run to the next."""

from engine.common.files import Files, describe, write_atomically
from engine.common.log import Log

NAME = "history.txt"
KEPT = 200  # lines


class History:
    def __init__(self, files: Files, log: Log) -> None:
        self._files, self._log = files, log
        self._writable = True
        self._lines = self._read()
        self._back = 0  # how many lines ago the one on show was typed
        self._draft = ""

    def add(self, line: str) -> None:
        if line.strip() and [line] != self._lines[-1:]:
            self._lines = [*self._lines, line][-KEPT:]
            self._write()

    def rewind(self) -> None:
        self._back = 0

    def browse(self, steps: int, shown: str) -> str:
        """Go back, or with a negative number forward, as far as the line that was being typed."""
        if not self._back:
            self._draft = shown
        self._back = max(0, min(self._back + steps, len(self._lines)))
        return self._lines[-self._back] if self._back else self._draft

    def _read(self) -> list[str]:
        try:
            return self._files.in_home(NAME).read_text("utf-8", "replace").splitlines()[-KEPT:]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError:
            self._writable = False
            return []

    def _write(self) -> None:
        try:
            if self._writable:
                write_atomically(self._files.create(NAME), "\n".join(self._lines) + "\n")
        except OSError as error:
            self._writable = False
            self._log.warn(f"{describe(error)}; the console's history will not be saved")
