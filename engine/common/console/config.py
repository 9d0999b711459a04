"""The saved config.cfg: read at start-up, and written when a setting has changed.

It is an ordinary script. Its first line gives the format's version.
"""

import os
import re

from engine.common.console.commands import Call, command
from engine.common.console.cvars import SEATS, CvarFlag
from engine.common.console.language import Args, quote
from engine.common.console.queue import Source, When
from engine.common.console.scripts import read_config
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.files import describe, write_atomically

NAME, BACKUP = "config.cfg", "config.cfg.bak"
FORMAT = 1
_NEVER_SAVED = CvarFlag.ROM | CvarFlag.INIT | CvarFlag.CHEAT | CvarFlag.TEMP
_FIRST_LINE = "// Glass Arena config, format "


class SavedConfig:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        # Lines that this run could not use. Another release, or a mod, may.
        self._refused: list[str] = []
        self._undecodable: list[str] = []
        self._unknown: list[Args] = []  # each sets a cvar that no module has declared
        self._writable = True
        self._written = ""
        self._edited = ""  # the file as it was, if that is not as the game would write it

    def load(self) -> None:
        """Run the saved settings. A file that could not be read whole is never written over."""
        shell = self._shell
        path = shell.files.in_home(NAME)
        if not os.path.lexists(path):
            return
        try:
            text = read_config(path, NAME, shell.log)
        except (UserError, OSError) as error:
            self._give_up(describe(error))
            return
        stated = re.match(_FIRST_LINE + r"(\d{1,9})", text.text)
        if stated and int(stated[1]) > FORMAT:
            self._give_up(f"{NAME} has format {stated[1]}, from a later release")
        self._undecodable = text.undecodable
        source = Source(file=NAME, failed=lambda args: self._refused.append(quote(args)))
        shell.queue.add_statements(text.statements, When.NOW, source)
        for args in (each.args for each in text.statements):
            unknown = len(args) > 2 and (found := shell.cvars.find(args[1])) and not found.declared
            if unknown and args[0].lower() in ("set", "sets", "setu"):
                self._unknown.append(args)
        self._written = text.text
        if self.text() != text.text:
            self._edited = text.text

    def save(self) -> None:
        text = self.text()
        if self._writable and text != self._written:
            try:
                self._write(NAME, text)
            except OSError as error:
                self._give_up(describe(error))

    def text(self) -> str:
        shell = self._shell
        lines = [
            f"{_FIRST_LINE}{FORMAT}",
            "// The game rewrites this file. Your own scripts belong in autoexec.cfg.",
        ]
        saved = [each for each in shell.cvars if CvarFlag.ARCHIVE in each.flags]
        for each in sorted(saved, key=lambda each: (each.seat, each.name.lower())):
            if not each.flags & _NEVER_SAVED:
                prefix = f"seat {each.seat} " if each.seat else ""
                lines.append(f'{prefix}seta {quote([each.name])} "{each.next}"')
        for seat in SEATS:
            lines.append(f"seat {seat} unbindall")
            for key, text in sorted(shell.binds.of(seat).items()):
                lines.append(f'seat {seat} bind {quote([key])} "{text}"')
        lines += (f'alias {name} "{text}"' for name, text in sorted(shell.aliases.items()))
        standing = [quote(args) for args in self._unknown if not self._is_superseded(args[1])]
        if kept := self._refused + standing + self._undecodable:
            lines += (
                "// The game does not know or could not use these lines, and has kept them:",
                *kept,
            )
        return "\n".join(lines) + "\n"

    def write(self, name: str) -> str:
        if not self._writable and self._shell.files.in_home(name, ".cfg").name == NAME:
            raise UserError(f"{NAME} is left as it is; give writeconfig another name")
        return self._write(name, self.text())

    def _is_superseded(self, name: str) -> bool:
        """A kept line comes last, so it would undo a later `seta` or `unset`."""
        variable = self._shell.cvars.find(name)
        return not variable or CvarFlag.ARCHIVE in variable.flags

    def _give_up(self, cause: str) -> None:
        self._writable = False
        self._shell.log.warn(f"{cause}; settings will not be saved")

    def _write(self, name: str, text: str) -> str:
        files = self._shell.files
        path = files.create(name, ".cfg")
        own = path == files.in_home(NAME)
        if own and self._edited:
            write_atomically(files.create(BACKUP), self._edited)
            self._edited = ""
        write_atomically(path, text)
        if own:
            self._written = text
        return str(path)


@command("writeconfig [CONFIG]", "Write the settings to a file, or to config.cfg.")
def writeconfig(config: SavedConfig, call: Call) -> None:
    call.reply(f"wrote {config.write(call.arg(1, NAME))}")
