"""Turning mods on and off, and reading edited ones again, while the program runs.

Nothing is ever taken out of a registry. Three new ones are filled, by the game and then by the mods
that are wanted, and the modules are given those. If that fails, they keep the old ones.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from engine.api.modules import Modules
from engine.api.ui import ModListing
from engine.common.console.commands import Call, command
from engine.common.console.script_commands import run_mods_defaults
from engine.common.errors import ModError, UserError, mod_line
from engine.common.files import describe
from engine.common.mod import Mod, short_name
from engine.host.mod_library import ModLibrary, describe_mod
from engine.host.session import Session

LoadModules = Callable[[Sequence[Path]], Modules]  # makes the modules, with these mods applied


class ModSwitch:
    """A dedicated server has the mods of its command line, and none that a player has turned on."""

    def __init__(self, session: Session, library: ModLibrary, load: LoadModules) -> None:
        self._session = session
        self._shell = session.shell
        self._library = library
        self._load = load
        self._errors: dict[str, str] = {}  # why a mod was turned off, by its name in lower case
        self._remembered: set[Path] = set()  # of those that are on
        self._stamps = self._python_stamps()
        # Listeners. One of the second kind may raise UserError, to refuse the change.
        self.before_change: list[Callable[[], None]] = []
        self.after_change: list[Callable[[], None]] = []
        session.before_map.append(self._read_edits)
        session.on_fault.append(self._blame)
        self._shell.completers["MOD"] = lambda: sorted(library.sources())
        commands = self.modlist, self.loadmod, self.unloadmod
        self._shell.commands.add("engine", commands, lambda _: self)
        self._warn_of(self._mods)

    @property
    def _mods(self) -> list[Mod]:
        return self._session.modules.game.registry.mods

    @property
    def _sources(self) -> list[Path]:
        return [each.source for each in self._mods]

    def listings(self) -> list[ModListing]:
        on = {short_name(each).lower(): each for each in self._sources}
        listings = []
        for key, source in (self._library.sources() | on).items():
            example = source.parent == self._library.examples
            facts = *describe_mod(source), example, key in on, self._errors.get(key, "")
            listings.append(ModListing(short_name(source), *facts))
        return sorted(listings, key=lambda each: (each.example, each.title.lower()))

    def load_remembered(self) -> None:
        """Call this before any config runs. A mod that fails is turned off, and the rest load."""
        if self._session.dedicated:
            return
        try:
            names = self._library.remembered()
        except (UserError, OSError) as error:
            self._shell.log.warn(f"{describe(error)}; no mod is turned on")
            return
        interrupted = self._library.interrupted()
        for name in (each for each in names if not self._loaded(each)):
            try:
                if name == interrupted:
                    raise UserError(f"the mod {name} is off: it did not finish loading last time")
                self._add(self._library.named(name))
            except UserError as error:
                self._note_failure(name, str(error))
                self._shell.log.error(str(error))
                self._session.seats.notice = str(error)

    @command("modlist", "List the mods that are on, with their versions and their numbers.")
    def modlist(self, call: Call) -> None:
        lines = [f"{mod.title:24} {mod.source}" for mod in self._mods]
        numbers = {key: number for mod in self._mods for key, number in mod.numbers.items()}
        lines += (f"  {number:4} {key}" for key, number in sorted(numbers.items()))
        call.reply("\n".join(lines) or "no mod is loaded")

    @command("loadmod MOD...", "Turn on a mod in your mods/, or an example, and remember that.")
    def loadmod(self, call: Call) -> None:
        if not self._loaded(call.rest(1)):
            self._refuse_in_match()
            self._turn_on(self._library.named(call.rest(1)))

    @command("unloadmod MOD...", "Turn a mod off, and remember that.")
    def unloadmod(self, call: Call) -> None:
        if not (source := self._loaded(call.rest(1))):
            raise UserError(f'the mod "{call.rest(1)[:60]}" is not on: see modlist')
        self._refuse_in_match()
        self._turn_off(source)

    def _loaded(self, name: str) -> Path | None:
        return next((it for it in self._sources if short_name(it).lower() == name.lower()), None)

    def _refuse_in_match(self) -> None:
        if self._session.server.map or self._session.seats.taken:
            raise UserError("mods are turned on and off between matches: leave this one first")

    def _turn_on(self, source: Path) -> None:
        name = short_name(source)
        try:
            self._add(source)
        except UserError as error:
            self._note_failure(name, str(error))
            raise
        self._errors.pop(name.lower(), None)
        self._remember(name, on=True)
        run_mods_defaults(self._shell)

    def _turn_off(self, source: Path) -> None:
        self._use([each for each in self._sources if each != source])
        self._remember(short_name(source), on=False)
        run_mods_defaults(self._shell)

    def _add(self, source: Path) -> None:
        with self._library.loading(short_name(source)):
            self._use([*self._sources, source])
        self._remembered.add(source)

    def _note_failure(self, name: str, error: str) -> None:
        self._errors[name.lower()] = error
        self._remember(name, on=False)

    def _remember(self, name: str, on: bool) -> None:
        try:
            if not self._session.dedicated:
                self._library.remember(name, on)
        except (UserError, OSError) as error:
            self._shell.log.warn(f"{describe(error)}; the choice of mods is not saved")

    def _blame(self, error: Exception, in_match: bool) -> None:
        """A mod that fails under the menus could keep the player from turning it off."""
        line = mod_line(error)
        for source in [] if in_match else self._remembered.intersection(self._sources):
            if Path(line.rpartition(":")[0]).is_relative_to(source):
                name = short_name(source)
                reason = f"the mod {name} is turned off: {type(error).__name__}: {error} ({line})"
                self._note_failure(name, reason)
                self._session.seats.notice = reason
                with suppress(UserError):  # another mod needs it, or has been edited and broken
                    self._turn_off(source)

    def _read_edits(self) -> None:
        """Guests stay, unless they would now be refused. Seats join afresh, with the new cgame."""
        session = self._session
        if not self._shell.cvars.number("developer") or self._stamps == self._python_stamps():
            return
        before = self._terms_for_clients()
        session.seats.disconnect()
        try:
            self._use(self._sources)
        except UserError as error:
            self._shell.log.error(f"{error}; restarting with the mods as they were")
            return
        self._shell.log.print("the mods have been read again")
        for slot, client in list(session.server.slots.items()):
            if not (client.bot or client.local or before == self._terms_for_clients()):
                session.server.drop(slot, "the server's mods have changed")

    def _terms_for_clients(self) -> object:
        registry = self._session.modules.game.registry
        return registry.schema.checksum(), registry.shared_mods()

    def _python_stamps(self) -> set[tuple[Path, int]]:
        files = (each for mod in self._mods for each in mod.files if each.is_file())
        return {(each, each.stat().st_mtime_ns) for each in files}

    def _use(self, sources: Sequence[Path]) -> None:
        """Raises UserError, and then nothing has changed."""
        fresh = self._load(sources)
        known = {(each.source, *each.warnings) for each in self._mods}
        for listener in self.before_change:
            listener()
        try:
            self._exchange(fresh)
        except Exception as error:
            self._exchange(fresh)  # which now holds the old registries
            if isinstance(error, ModError):
                raise
            raise ModError(f"a mod is refused: {error}") from error
        self._stamps = self._python_stamps()
        self._warn_of([each for each in self._mods if (each.source, *each.warnings) not in known])

    def _exchange(self, other: Modules) -> None:
        self._session.exchange_registries(other)
        for listener in self.after_change:
            listener()

    def _warn_of(self, mods: Sequence[Mod]) -> None:
        for mod in mods:
            for warning in mod.warnings:
                self._shell.log.warn(f"the mod {mod.name}: {warning}")
