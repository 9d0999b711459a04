"""The saved config.cfg: run at start-up, and updated when a setting has changed.

It is an ordinary script, whose first line gives the format's version. The user may edit it while
the game runs, and another copy of the game may save to it. So a save reads the file again, and
changes only the statements of those settings that this copy has changed since its last save.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from engine.common.console.binds import key_name
from engine.common.console.commands import Call, command
from engine.common.console.cvars import SEATS, CvarFlag
from engine.common.console.language import Args, Statement, open_comment, quote
from engine.common.console.queue import Source, When
from engine.common.console.scripts import parse_config, read_config
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.files import CONFIG, describe, encode, replacing, write_atomically
from engine.common.log import Log

FORMAT = 2
# A saved config clears the default binds, so one of format 1 has none for these later commands.
NEW_SINCE_FORMAT_1 = ("+dash",)
BACKUP = f"{CONFIG}.bak"
_FIRST_LINE = "// Glass Arena config, format "
_HEADER = f"{_FIRST_LINE}{FORMAT}\n"
_ADVICE = "// You may edit this file. The game rewrites only the settings that you change in it.\n"
_NEVER_SAVED = CvarFlag.ROM | CvarFlag.INIT | CvarFlag.CHEAT | CvarFlag.TEMP
_MAY_CHANGE_ANYTHING = ("exec", "vstr", "toggle", "reset", "unset", "unalias", "seat")


class Setting(NamedTuple):
    """Identifies one cvar, bind or alias."""

    kind: str  # "cvar", "bind" or "alias"
    seat: int  # 0 if all the seats share it
    name: str


class SavedConfig:
    """Loads config.cfg into a shell, and saves the shell's changes back to it."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._path = shell, shell.files.in_home(CONFIG)
        # The shell's settings and the file's text, as they were at the last load or save.
        self._settings: Mapping[Setting, str] = {}
        self._text = ""
        self._warned = False

    def load(self) -> None:
        self._settings = _settings_of(self._shell)  # in case the file itself runs `writeconfig`
        defaults = {seat: dict(self._shell.binds.of(seat)) for seat in SEATS}
        try:
            self._text = self._read()
            statements = parse_config(self._text, CONFIG, self._shell.log)
            self._shell.queue.add_statements(statements, When.NOW, Source(file=CONFIG))
            if _format_of(self._text) == 1:
                self._add_new_binds(defaults)
        except (UserError, OSError) as error:
            self._warn(error)
        self._settings = _settings_of(self._shell)

    def save(self) -> None:
        """Save any changes. If that fails, warn once, and keep them for the next save."""
        try:
            if not self._text or _settings_of(self._shell) != self._settings:
                self._merge()
        except (UserError, OSError) as error:
            self._warn(error)

    def write(self, name: str) -> str:
        """Save to config.cfg now, or write all the settings to another file. Return its path."""
        path = self._shell.files.in_home(name, ".cfg")
        if self._shell.files.is_config(path):
            self._merge()
        else:
            write_atomically(path, _whole_config(_settings_of(self._shell)))
        return str(path)

    def _read(self) -> str:
        """The file's text. What this release cannot read raises, and so is never written over."""
        try:
            text = read_config(self._path)
        except (FileNotFoundError, NotADirectoryError):
            return ""
        if _format_of(text) > FORMAT:
            raise UserError(f"{CONFIG} has format {_format_of(text)}, from a later release")
        return text

    def _add_new_binds(self, defaults: Mapping[int, Mapping[str, str]]) -> None:
        """Bring back the newer default binds, except for keys that are in use or were unbound."""
        binds, script = self._shell.binds, _ConfigScript(self._text, self._shell)
        for seat, table in defaults.items():
            for key, text in table.items():
                sharing = [seat] if key.startswith("PAD0_") else SEATS  # all share the keyboard
                used = any(key in binds.of(each) for each in sharing)
                unbound = script.line_of(Setting("bind", seat, key))
                if text in NEW_SINCE_FORMAT_1 and not (used or unbound):
                    binds.bind(seat, key, text)

    def _merge(self) -> None:
        settings = _settings_of(self._shell)
        with replacing(self._path) as file:
            old = self._read()
            new = self._edited(old, settings) if old.strip() else _whole_config(settings)
            file.write(encode(new))
        self._settings, self._text = settings, new
        if self._warned:
            self._warned = False
            self._shell.log.print(f"settings are being saved to {CONFIG} again")

    def _edited(self, text: str, settings: Mapping[Setting, str]) -> str:
        """Apply this copy's changes to the file's text. Back it up if that undoes someone's."""
        changes = _changes(self._settings, settings)
        script = _ConfigScript(text, self._shell)
        if text != self._text:
            known = _ConfigScript(self._text, self._shell)
            for setting, line in changes.items():
                if script.line_of(setting) not in (known.line_of(setting), line):
                    write_atomically(self._shell.files.in_home(BACKUP), text)
                    self._shell.log.warn(
                        f"{setting.name} was also changed in {CONFIG}, which is kept as {BACKUP}"
                    )
                    break
        return script.with_changes(changes)

    def _warn(self, error: UserError | OSError) -> None:
        if not self._warned:
            self._warned = True
            warn = self._shell.log.warn
            warn(f"{describe(error)}; settings will not be saved until that is fixed")


def _format_of(text: str) -> int:
    """The format that a config's first line states; 0 if it states none."""
    stated = re.match(_FIRST_LINE + r"(\d{1,9})", text)
    return int(stated[1]) if stated else 0


def _settings_of(shell: Shell) -> dict[Setting, str]:
    """Each setting, with the line that saves it. That is "" for a cvar which is not saved."""
    lines = {}
    for each in shell.cvars:
        saved = CvarFlag.ARCHIVE in each.flags and not each.flags & _NEVER_SAVED
        prefix = f"seat {each.seat} " if each.seat else ""
        line = f'{prefix}seta {quote([each.name])} "{each.saved}"' if saved else ""
        lines[Setting("cvar", each.seat, each.name.lower())] = line
    for seat in SEATS:
        for key, text in shell.binds.of(seat).items():
            lines[Setting("bind", seat, key)] = f'seat {seat} bind {quote([key])} "{text}"'
    for name, text in shell.aliases.items():
        lines[Setting("alias", 0, name)] = f'alias {name} "{text}"'
    return lines


def _whole_config(settings: Mapping[Setting, str]) -> str:
    ordered = sorted(settings.items())
    lines = [line for each, line in ordered if each.kind == "cvar" and line]
    for seat in SEATS:
        lines.append(f"seat {seat} unbindall")
        lines += (line for each, line in ordered if each.kind == "bind" and each.seat == seat)
    lines += (line for each, line in ordered if each.kind == "alias")
    return _HEADER + _ADVICE + "".join(line + "\n" for line in lines)


def _changes(old: Mapping[Setting, str], new: Mapping[Setting, str]) -> dict[Setting, str]:
    """The line to save for each setting that has changed, or "" to take it out of the file."""
    changes = {each: line for each, line in new.items() if line != old.get(each, "")}
    for each in old.keys() - new.keys():
        # Leaving a bind out would bring back the one in default.cfg.
        undo = f"seat {each.seat} unbind {quote([each.name])}" if each.kind == "bind" else ""
        changes[each] = undo
    return dict(sorted(changes.items()))


class _ConfigScript:
    """The text of a config, and where in it each setting is made."""

    def __init__(self, text: str, shell: Shell) -> None:
        self._text, self._shell = text, shell
        self._statements: dict[Setting, list[Statement]] = defaultdict(list)
        # The settings that no later statement, such as an `exec`, might change again.
        self._final: set[Setting] = set()
        for statement in parse_config(text, CONFIG, Log()):
            self._note(statement)

    def line_of(self, setting: Setting) -> str:
        """The last statement that makes a setting, as it is written; "" if there is none."""
        found = self._statements[setting]
        return self._text[slice(*found[-1].span)] if found else ""

    def with_changes(self, changes: Mapping[Setting, str]) -> str:
        """The text with these changes: made in place where that has effect, and else at the end."""
        edits, added = [], []
        for setting, line in changes.items():
            if not line:
                edits += [(each.span, "") for each in self._statements[setting]]
            elif setting in self._final:
                edits.append((self._statements[setting][-1].span, line))
            else:
                added.append(line)
        text, newline = self._text, "\r\n" if "\r\n" in self._text else "\n"
        pieces, copied = list[str](), 0
        for (start, end), line in sorted(edits):
            if not line and text[start - 1 : start] in "\n" and text.startswith(newline, end):
                end += len(newline)  # it had its line to itself
            pieces += text[copied:start], line
            copied = end
        text = "".join(pieces) + text[copied:]
        if not text.startswith(_FIRST_LINE):
            text = _HEADER.replace("\n", newline) + text
        if added and not text.endswith("\n"):
            text += newline
        if added and open_comment(text):
            added.insert(0, "*/")
        return text + "".join(line + newline for line in added)

    def _note(self, statement: Statement) -> None:
        args, seat = statement.args, 0
        if len(args) > 2 and args[0].lower() == "seat" and args[1] in map(str, SEATS):
            args, seat = args[2:], int(args[1])
        name = args[0].lower()
        if setting := self._setting_made_by(args, seat):
            self._statements[setting].append(statement)
            self._final.add(setting)
        elif name == "unbindall":
            self._final -= {each for each in self._final if each[:2] == ("bind", seat or 1)}
        elif name in _MAY_CHANGE_ANYTHING or name in self._shell.aliases or " " in name:
            self._final.clear()

    def _setting_made_by(self, args: Args, seat: int) -> Setting | None:
        """What a statement sets, if it is a plain setting. `seat` is 0 without `seat N`."""
        cvars = self._shell.cvars
        match args[0].lower(), *args[1:]:
            case ("bind", key, _, *_) | ("unbind", key):
                with suppress(UserError):  # it may be a key that only a later release knows
                    key = key_name(key)
                return Setting("bind", seat or 1, key)
            case ("alias", name, _, *_):
                return Setting("alias", 0, name.lower())
            case ("set" | "seta" | "sets" | "setu", name, _, *_):
                pass
            case (name, _, *_) if cvars.find(name, seat or 1):
                pass
            case _:
                return None
        variable = cvars.find(name, seat or 1)
        return Setting("cvar", variable.seat if variable else seat, name.lower())


@command("writeconfig [CONFIG]", "Write the settings to a file, or save them to config.cfg now.")
def writeconfig(config: SavedConfig, call: Call) -> None:
    call.reply(f"wrote {config.write(call.arg(1, CONFIG))}")
