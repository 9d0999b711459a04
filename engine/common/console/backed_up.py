"""A text file that both the game and people edit, and that is restored if it is cut short.

Our own saves cannot cut a file, but an editor, a sync program or a failing disk can. So each save
also writes NAME.bak, and ends the file with a line that shows it to be whole.
"""

from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from engine.common.console.language import read_config
from engine.common.errors import UserError
from engine.common.files import TextWriter, encode, is_public, write_atomically
from engine.common.log import Log

# The second line and the last. A file with the one and without the other has been cut.
OPENING = "// The game keeps a backup of this file, and uses it if the last line is missing."
ENDING = "// End of file. Keep this line, which shows that nothing has been cut off."


class Condition(Enum):
    WHOLE = auto()
    RESTORED = auto()  # it is cut, and the backup had the rest
    CUT = auto()  # and the rest is lost


class Reading(NamedTuple):
    text: str
    condition: Condition = Condition.WHOLE


class BackedUpFile:
    """Reads and saves one such file, with its backup."""

    def __init__(self, path: Path, log: Log) -> None:
        self.path = path
        self._log = log
        self.backup = path.with_name(f"{path.name}.bak")
        self._reported: str | None = None  # the cut text that the last warning was about
        self._in_doubt = False  # what was last read may be a cut that was taken for an edit

    def read(self) -> Reading:
        """The file's text, made whole if it can be. A file that does not exist has none."""
        self._in_doubt = False
        try:
            text = read_config(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return Reading("")
        if ENDING in text:
            return Reading(text)
        remains = text.rstrip("\0")  # a power cut can leave zeros in place of the end
        backup = self.read_backup()
        start = remains if remains.strip() else ""
        # A backup may lack the two lines, if it is from before a save added them.
        if backup and (restored := _restore(start, backup) or _restore(start, marked(backup))):
            if _statements(restored) != _statements(remains):
                self._report(text, f"the rest has been taken from {self.backup.name}")
            return Reading(restored, Condition.RESTORED)
        if OPENING in text and not backup:
            self._report(text, "there is no backup")
            whole_lines, line_break, unfinished = remains.rpartition("\n")
            comment = f"// cut short: {unfinished}\n" if unfinished else ""
            return Reading(whole_lines + line_break + comment, Condition.CUT)
        began_as_ours = _heading(text) == _heading(backup)
        self._in_doubt = began_as_ours and bool({*_statements(backup)} - {*_statements(text)})
        return Reading(text)

    def read_backup(self) -> str:
        """Its text; "" if there is none, or if it is itself unreadable or cut."""
        try:
            text = read_config(self.backup)
        except (UserError, OSError):
            return ""
        return "" if OPENING in text and ENDING not in text else text

    def save(self, write: TextWriter, text: str, backup: str = "", private: bool = False) -> None:
        """Save a text that is `marked`. It is also the backup, unless another text is given.

        `write` is from `updating`, so that no other copy of the game saves between the two files.
        """
        write(text, private)
        with suppress(OSError):  # the save has succeeded, and the next will try this again
            if self._in_doubt:
                older = self.backup.replace(self.backup.with_suffix(".old"))
                self._log.warn(f"{self.path.name} has less than its backup, kept as {older.name}")
            write_atomically(self.backup, backup or text, private or not is_public(self.path))

    def _report(self, text: str, outcome: str) -> None:
        if text != self._reported:
            self._reported = text
            self._log.warn(f"{self.path.name} is cut short; {outcome}")


def marked(text: str) -> str:
    """A text with ENDING as its last line, and OPENING as its second if it had none."""
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.replace(ENDING + newline, "").replace(ENDING, "")
    if not text.endswith("\n"):
        text += newline
    if OPENING not in text:
        text = text.replace("\n", f"\n{OPENING}{newline}", 1)
    return text + ENDING + newline


def _restore(text: str, backup: str) -> str | None:
    """A text followed by what the backup has beyond its end; None if it does not look cut."""
    *lines, unfinished = text.split("\n")
    if '"' in unfinished and unfinished.count('"') % 2 == 0:  # its values are all there
        lines, unfinished = [*lines, unfinished], ""
    saved = backup.removesuffix("\n").split("\n")
    subjects, saved_subjects = list(map(_subject, lines)), list(map(_subject, saved))
    if subjects == saved_subjects[: len(subjects)]:
        rest = saved[len(lines) :]
    elif OPENING in text and (reached := _lines_reached(subjects, saved_subjects)):
        if next(filter(None, reversed(subjects))) not in saved_subjects and '"' not in unfinished:
            return None  # it ends with a line of somebody's own
        rest = saved[reached:]
    else:
        return None
    if not rest:
        return None
    if '"' not in unfinished and not encode(rest[0]).startswith(encode(unfinished.strip())):
        return None
    return "".join(line + "\n" for line in lines + rest)


def _lines_reached(edited: list[str], saved: list[str]) -> int:
    """How many of the backup's lines an edited text runs to; 0 if it lacks most of those."""
    places = [saved.index(each) for each in ({*edited} & {*saved}) - {""}]
    reached = max(places, default=-1) + 1
    return reached if 2 * len(places) > len({*saved[:reached]}) else 0


def _heading(text: str) -> str:
    """The first line, without the number of the format."""
    return text.partition("\n")[0].rstrip("0123456789\r")


def _subject(line: str) -> str:
    """A line without its value, which may have been changed since the backup was made."""
    return line.partition('"')[0].strip()


def _statements(text: str) -> list[str]:
    return [line for line in map(str.strip, text.split("\n")) if line and line[0] != "/"]
