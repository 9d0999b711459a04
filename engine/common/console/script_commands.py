"""The commands for scripting and key binding: `exec`, `vstr`, `wait`, `alias`, `bind` and so on."""

from dataclasses import replace
from pathlib import Path

from engine.common.console.backed_up import BackedUpFile
from engine.common.console.binds import key_name
from engine.common.console.commands import Call, command
from engine.common.console.cvars import MAX_NAME, SEATS, CvarFlag, check_value
from engine.common.console.language import leading_number, parse_config, quote, read_config
from engine.common.console.queue import Source, When
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.files import CONFIG, DEFAULTS, describe


@command("echo [TEXT...]", "Print the arguments.")
def echo(shell: Shell, call: Call) -> None:
    call.reply(call.rest(1).rstrip(" "))


@command("exec CONFIG", "Run a file from your folder; .cfg is added to a bare name.")
def exec_(shell: Shell, call: Call) -> None:
    source = call.source._replace(file="", command_line=False, module="", failed=None)
    if shell.files.in_home(call.args[1], ".cfg") == shell.files.in_home(DEFAULTS):
        if not source.adds_binds:  # a mod need not run ours, which has been run already
            _exec_defaults(shell, source)
        return
    path = shell.files.find(call.args[1], ".cfg")
    _exec_file(shell, path, source._replace(file=path.name))


def _exec_defaults(shell: Shell, source: Source) -> None:
    """Run the game's default.cfg, then any in the user's folder, and then each mod's."""
    game, *mods = shell.files.assets
    sources = {folder: source._replace(file=DEFAULTS) for folder in (game, shell.files.home)}
    for folder in mods:
        sources[folder] = _source_for_mod(folder, source)
    for folder, each in reversed(sources.items()):  # each goes to the front of the queue
        try:
            if (folder / DEFAULTS).exists():
                _exec_file(shell, folder / DEFAULTS, each)
        except (UserError, OSError) as error:  # the others must still run
            shell.log.error(f"{folder}: {describe(error)}")


def run_mods_defaults(shell: Shell) -> None:
    """The mods have changed: take back the binds and aliases of the old, and give the new theirs.

    What the player has done with a mod's key stays, and so does any value that they have set.
    """
    binds = shell.binds
    moved = {at: binds.of(at[0]).get(at[1], "") for at in binds.given}
    moved = {at: text for at, text in moved.items() if text != binds.given[at]}
    chosen = [(it, it.own) for it in shell.cvars if it.own != it.default or not it.declared]
    binds.take_back_offers()
    binds.offered.clear()
    for name, text in shell.mod_aliases.items():
        if shell.aliases.get(name) == text:
            del shell.aliases[name]
    shell.mod_aliases.clear()
    aliases = dict(shell.aliases)
    for folder in (each for each in shell.files.assets[1:] if (each / DEFAULTS).exists()):
        source = _source_for_mod(folder, Source())
        try:
            statements = parse_config(read_config(folder / DEFAULTS), source.file, shell.log)
            shell.queue.add_statements(statements, When.NOW, source)
        except (UserError, OSError) as error:
            shell.log.error(f"{folder}: {describe(error)}")
    shell.aliases |= aliases
    for (seat, key), text in moved.items():
        binds.bind(seat, key, text)
    for variable, value in chosen:
        if variable.own != value:
            shell.cvars.set(variable.name, value, variable.seat or 1)


def _source_for_mod(folder: Path, source: Source) -> Source:
    return source._replace(file=f"{folder.name}/{DEFAULTS}", adds_binds=True)


def _exec_file(shell: Shell, path: Path, source: Source) -> None:
    if shell.files.is_config(path):
        text = BackedUpFile(path, shell.log).read().text
    else:
        text = read_config(path)
    statements = parse_config(text, source.file, shell.log)
    shell.queue.insert(statements, source, f"exec {source.file}", len(text))


@command("vstr CVAR", "Run a cvar's text.")
def vstr(shell: Shell, call: Call) -> None:
    variable = shell.cvars.find(call.args[1], call.seat)
    if not variable:
        raise UserError(f'vstr: there is no cvar "{call.args[1][:60]}"')
    if variable.declared and CvarFlag.SECRET in variable.flags:
        raise UserError(f"vstr: {variable.name} is a secret")
    shell.insert(variable.string, call, f"vstr {variable.name}")


@command("wait [STEPS...]", "Hold the queue for a number of 60 Hz steps, or for one.")
def wait(shell: Shell, call: Call) -> None:
    steps = int(leading_number(call.args[1])) if len(call.args) == 2 else 1
    shell.queue.wait(1 if steps < 0 else steps)


@command("seat 1|2|3|4 COMMAND...", "Run a command, or set a per-seat cvar, for that seat.")
def seat(shell: Shell, call: Call) -> None:
    source = call.source._replace(seat=call.integer(1, SEATS[0], SEATS[-1]))
    inner = replace(call, args=call.args[2:], source=source, seated=True)
    if inner.args[0].lower() == "seat":
        raise UserError("a line names one seat")
    if len(inner.args) == 1 and not set(inner.args[0]).isdisjoint(" ;"):
        shell.insert(inner.args[0], inner, "seat")
    else:
        shell.route(inner)


@command("alias [NAME] [COMMAND...]", "Name some commands; show one alias, or all.")
def alias(shell: Shell, call: Call) -> None:
    name = call.arg(1).lower()
    if len(call.args) <= 2:
        if name and name not in shell.aliases:
            raise UserError(f'there is no alias "{name}"')
        for each in [name] if name else sorted(shell.aliases):
            _show(shell, call, each, shell.aliases[each])
        return
    check_value(name + call.rest(2), "an alias")
    if quote([name]) != name or len(name) > MAX_NAME:
        raise UserError(f'"{name[:MAX_NAME]}" cannot be the name of an alias')
    registered = shell.commands.find(name)
    if shell.cvars.find(name) or (registered and registered.owner == "engine"):
        raise UserError(f"{name} is a cvar or an engine command, so the alias would never run")
    shell.aliases[name] = call.rest(2)
    if call.source.adds_binds:
        shell.mod_aliases[name] = call.rest(2)


@command("unalias NAME", "Remove an alias.")
def unalias(shell: Shell, call: Call) -> None:
    if shell.aliases.pop(call.args[1].lower(), None) is None:
        raise UserError(f'there is no alias "{call.args[1]}"')


@command("bind KEY [COMMAND...]", "Say what a key does, or show it.")
def bind(shell: Shell, call: Call) -> None:
    key = key_name(call.args[1])
    if len(call.args) > 2 and call.source.adds_binds:
        shell.binds.offer(call.seat, key, call.rest(2))
    elif len(call.args) > 2:
        shell.binds.bind(call.seat, key, call.rest(2))
        rivals = [each for each in SEATS if each != call.seat and key in shell.binds.of(each)]
        # These two files bind one seat after another, so a clash may be gone by their end.
        rebinding_all = call.source.file in (CONFIG, DEFAULTS)
        if rivals and not (key.startswith("PAD0_") or rebinding_all):
            shell.log.warn(f"{key} is now bound for both seat {call.seat} and seat {rivals[0]}")
    elif text := shell.binds.of(call.seat).get(key):
        _show(shell, call, key, text)
    else:
        call.reply(f"{key} is not bound")


@command("unbind KEY", "Make a key do nothing.")
def unbind(shell: Shell, call: Call) -> None:
    if not call.source.adds_binds:
        shell.binds.bind(call.seat, call.args[1], "")


@command("unbindall", "Remove all of a seat's binds.")
def unbindall(shell: Shell, call: Call) -> None:
    if not call.source.adds_binds:
        # A saved config begins with this, and has no line that would bring a mod's binds back.
        shell.binds.clear(call.seat, keep_given=bool(call.source.file))


@command("bindlist", "List a seat's binds.")
def bindlist(shell: Shell, call: Call) -> None:
    for key, text in sorted(shell.binds.of(call.seat).items()):
        _show(shell, call, key, text)


def _show(shell: Shell, call: Call, name: str, script: str) -> None:
    call.reply(f'{name} "{shell.passwords.hide_in_script(script)}"')


COMMANDS = (echo, exec_, vstr, wait, seat, alias, unalias, bind, unbind, unbindall, bindlist)
