"""The saved config.cfg: run at start-up, and updated when a setting has changed.

It is an ordinary script, whose first line gives the format's version. The user may edit it while
the game runs, and another copy of the game may save to it. So a save reads the file again, and
changes only the statements of those settings that this copy has changed since its last save.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from engine.common.console.backed_up import ENDING, BackedUpFile, Condition, Reading, marked
from engine.common.console.binds import key_name
from engine.common.console.commands import Call, command
from engine.common.console.cvars import SEATS, CvarFlag
from engine.common.console.language import Args, Statement, open_comment, parse_config, quote
from engine.common.console.queue import Source, When
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.files import CONFIG, describe, make_private, updating, write_atomically
from engine.common.log import Log
from engine.common.version import DISPLACED

FORMAT = 3
# A saved config clears the default binds, so it has none for a command of a later format.
FIRST_BOUND_IN = (("+dash", 2), ("+alt", 3), ("+use", 3))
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
        self._shell = shell
        self._file = BackedUpFile(shell.files.in_home(CONFIG), shell.log)
        # The shell's settings and the file's text, as they were at the last load or save.
        self._settings: Mapping[Setting, str] = {}
        self._text = ""
        self._condition = Condition.WHOLE
        self._warned = False

    def load(self) -> None:
        shell = self._shell
        shell.binds.take_back_offers()  # the player's own binds come first
        self._settings = _settings_of(shell, {})  # in case the file itself runs `writeconfig`
        defaults = {seat: dict(shell.binds.of(seat)) for seat in SEATS}
        try:
            self._text, self._condition = self._read()
            statements = parse_config(self._text, CONFIG, shell.log)
            shell.queue.add_statements(statements, When.NOW, Source(file=CONFIG))
        except (UserError, OSError) as error:
            self._warn(error)
        self._add_missing_binds(defaults)
        self._settings = _settings_of(shell, {})
        self._protect_passwords()

    def save(self) -> None:
        """Save any changes. If that fails, warn once, and keep them for the next save."""
        try:
            whole = self._text and self._condition is Condition.WHOLE
            if not whole or self._settings_to_save() != self._settings:
                self._merge()
        except (UserError, OSError) as error:
            self._warn(error)
        if _format_of(self._text) and ENDING not in self._text:  # an earlier release saved it
            with suppress(UserError, OSError):  # nothing is lost if it cannot be guarded
                self._merge()

    def write(self, name: str) -> str:
        """Save to config.cfg now, or write all the settings to another file. Return its path."""
        path = self._shell.files.in_home(name, ".cfg")
        if self._shell.files.is_config(path):
            self._merge()
        else:
            text = _whole_config(self._settings_to_save())
            write_atomically(path, text, self._shell.passwords.are_in(text))
        return str(path)

    def _read(self) -> Reading:
        """What this release cannot read raises, and so is never written over."""
        reading = self._file.read()
        if (stated := _format_of(reading.text)) > FORMAT:
            raise UserError(f"{CONFIG} has format {stated}, from a later release")
        if DISPLACED not in reading.text:
            return reading
        return reading._replace(text=_ConfigScript(reading.text, self._shell).with_names_restored())

    def _add_missing_binds(self, defaults: Mapping[int, Mapping[str, str]]) -> None:
        """Give the default binds that the file cannot have had, and then the mods'.

        None takes a key that is in use, or that the file unbinds.
        """
        binds, cut = self._shell.binds, self._condition is Condition.CUT
        new = [text for text, first in FIRST_BOUND_IN if 0 < _format_of(self._text) < first]
        if not (cut or new or binds.offered):
            return
        script = _ConfigScript(self._text, self._shell)
        for seat, table in defaults.items():
            for key, text in table.items():
                unbound = script.line_of(Setting("bind", seat, key))
                if (cut or text in new) and binds.is_free(seat, key) and not unbound:
                    binds.bind(seat, key, text)
        for (seat, key), text in binds.offered.items():
            if binds.is_free(seat, key):
                binds.offer(seat, key, text)
                if script.line_of(Setting("bind", seat, key)):
                    binds.bind(seat, key, "")

    def _protect_passwords(self) -> None:
        """An editor, or an earlier release, may have left one where others can read it."""
        file = self._file
        for path, text in ((file.path, self._text), (file.backup, file.read_backup())):
            if self._shell.passwords.are_in(text):
                make_private(path)

    def _settings_to_save(self) -> dict[Setting, str]:
        hook = self._shell.save_hook
        return _settings_of(self._shell, hook.before_save() if hook else {})

    def _merge(self) -> None:
        settings, replaced = self._settings_to_save(), list[str]()
        with updating(self._file.path) as write:
            old, condition = self._read()
            if not old.strip():
                new = _whole_config(settings)
            elif condition is Condition.CUT:
                new = _ConfigScript(old, self._shell).with_changes(_changes({}, settings))
            else:
                new, settings, replaced = self._edited(old, settings)
            new, backup = marked(new), old if replaced else ""
            self._file.save(write, new, backup, self._shell.passwords.are_in(new + backup))
        self._settings = settings
        self._text = new
        self._condition = Condition.WHOLE
        if replaced:
            self._shell.log.warn(
                f"{replaced[0]} was also changed in {CONFIG}, where that line is now a comment"
            )
        if self._warned:
            self._warned = False
            self._shell.log.print(f"settings are being saved to {CONFIG} again")

    def _edited(
        self, text: str, settings: dict[Setting, str]
    ) -> tuple[str, dict[Setting, str], list[str]]:
        """Apply this copy's changes to the file's text.

        Returns the new text, the settings that it saves, and the names of any that somebody else
        had changed in another way. Their lines are kept as comments.
        """
        script = _ConfigScript(text, self._shell)
        if text == self._text:
            return script.with_changes(_changes(self._settings, settings)), settings, []
        known = _ConfigScript(self._text, self._shell)
        settled: Collection[str] = ()
        if hook := self._shell.save_hook:
            settled = hook.merge(known.shared_cvars(), script.shared_cvars())
            settings = self._settings_to_save()
        changes = _changes(self._settings, settings)
        theirs = {
            each: script.line_of(each)
            for each, line in changes.items()
            if script.line_of(each) not in (known.line_of(each), line, "")
            and each.name not in settled
        }
        comments = [f"// replaced by the game: {line}" for line in theirs.values()]
        return script.with_changes(changes, comments), settings, [each.name for each in theirs]

    def _warn(self, error: UserError | OSError) -> None:
        if not self._warned:
            self._warned = True
            warn = self._shell.log.warn
            warn(f"{describe(error)}; settings will not be saved until that is fixed")


def _format_of(text: str) -> int:
    """The format that a config's first line states; 0 if it states none."""
    stated = re.match(_FIRST_LINE + r"(\d{1,9})", text)
    return int(stated[1]) if stated else 0


def _settings_of(shell: Shell, other_binds: Mapping[tuple[int, str], str]) -> dict[Setting, str]:
    """Each setting, with the line that saves it. That is "" for one which is not saved."""
    lines = {}
    for each in shell.cvars:
        saved = CvarFlag.ARCHIVE in each.flags and not each.flags & _NEVER_SAVED
        prefix = f"seat {each.seat} " if each.seat else ""
        line = f'{prefix}seta {quote([each.name])} "{each.own}"' if saved else ""
        lines[Setting("cvar", each.seat, each.name.lower())] = line
    binds = {(seat, key): text for seat in SEATS for key, text in shell.binds.of(seat).items()}
    binds |= other_binds
    for (seat, key), text in binds.items():
        if text:
            lines[Setting("bind", seat, key)] = f'seat {seat} bind {quote([key])} "{text}"'
    # A mod's bind comes and goes with the mod. Only what the player does to it is saved.
    for (seat, key), text in shell.binds.given.items():
        if binds.get((seat, key)) == text:
            lines[Setting("bind", seat, key)] = ""
        elif not binds.get((seat, key)):
            lines[Setting("bind", seat, key)] = f"seat {seat} unbind {quote([key])}"
    for name, text in shell.aliases.items():
        is_the_mods = shell.mod_aliases.get(name) == text
        lines[Setting("alias", 0, name)] = "" if is_the_mods else f'alias {name} "{text}"'
    return lines


def _whole_config(settings: Mapping[Setting, str]) -> str:
    ordered = sorted((each, line) for each, line in settings.items() if line)
    lines = [line for each, line in ordered if each.kind == "cvar"]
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
        self._text = text
        self._shell = shell
        self._statements: dict[Setting, list[Statement]] = defaultdict(list)
        # The settings that no later statement, such as an `exec`, might change again.
        self._final: set[Setting] = set()
        for statement in parse_config(text, CONFIG, Log()):
            self._note(statement)

    def line_of(self, setting: Setting) -> str:
        """The last statement that makes a setting, as it is written; "" if there is none."""
        found = self._statements[setting]
        return self._text[slice(*found[-1].span)] if found else ""

    def shared_cvars(self) -> dict[str, str]:
        """The value that the text gives each cvar that is not a seat's."""
        values = {}
        for setting, found in self._statements.items():
            if found and setting[:2] == ("cvar", 0):
                args = found[-1].args
                after_name = [arg.lower() for arg in args].index(setting.name) + 1
                values[setting.name] = " ".join(args[after_name:])
        return values

    def with_changes(self, changes: Mapping[Setting, str], comments: Collection[str] = ()) -> str:
        """The text with these changes: made in place where that has effect, and else at the end."""
        edits, added = [], [*comments]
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

    def with_names_restored(self) -> str:
        """The text with each `base.NAME` of release 2.0 as NAME, and the mod's NAME a comment."""
        changes: dict[Setting, str] = {}
        comments = []
        for stored in [each for each in self._statements if each.name.startswith(DISPLACED)]:
            variable = self._shell.cvars.find(stored.name.removeprefix(DISPLACED))
            if stored.kind == "cvar" and variable and variable.declared:
                ours = stored._replace(name=variable.name.lower())
                if mods_line := self.line_of(ours):
                    comments.append(f"// a mod's, in release 2.0: {mods_line}")
                changes |= {stored: "", ours: self.line_of(stored).replace(DISPLACED, "", 1)}
        return self.with_changes(changes, comments) if changes else self._text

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
