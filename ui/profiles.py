"""Profiles: a person's name, looks and controls, which go with them to whichever seat they take.

Each profile is one saved cvar, `ui_profile1` and so on, in the form of a URL's query. Picking one
overrides the seat's cvars and replaces its binds, and then the usual menus edit it. Meanwhile the
seat's own binds wait in `ui_seatBackup`, with the profile's number.

Who has which profile is never saved, since another copy of the game may share the file. Each save
copies the seat's edits to its profile, and stores the seat's own binds as the seat's.
"""

import secrets
from collections.abc import Iterable, Mapping
from urllib.parse import parse_qsl, urlencode

from engine.api import SEATS, Override, UiHost, UserError
from game.shared.names import check_name, plain
from game.shared.teams import PLAYER_COLOURS, parse_colour
from ui.cvars import SEAT_BACKUP
from ui.keys import CONTROLS, PAD

FORMAT = "1"
NUMBERS = range(1, 25)  # of the profiles
CVARS = ("name", "color", "fighter", "cg_aimAssist", "in_deadZone", "in_rumble")

# A cvar's value by its name, and a bind's text by "pad:KEY", "keys1:KEY" or "keys2:KEY". A
# profile also has an "id", which tells it from one that another copy has given the same number.
Settings = dict[str, str]


class Profiles:
    """The saved profiles, and which seat has which. A seat with none is a guest's: number 0."""

    def __init__(self, host: UiHost) -> None:
        self._host = host
        self._cvars = host.cvars
        self._copied: dict[int, Settings] = {}  # by seat, as they were last copied to its profile
        self._picked: set[int] = set()  # the seats whose cvars `pick` has overridden
        host.set_save_hook(self)

    def names(self) -> dict[int, str]:
        """By number, in alphabetical order."""
        stored = {number: self._read(_cvar_of(number)) for number in NUMBERS}
        names = {n: it.get("name", "") for n, it in stored.items() if it.get("format") == FORMAT}
        names |= {n: self._cvars.read("name", seat) for seat in SEATS if (n := self.of(seat))}
        return dict(sorted(names.items(), key=lambda each: plain(each[1])))

    def of(self, seat: int) -> int:
        number = self._read(SEAT_BACKUP.name, seat).get("profile", "")
        return next((each for each in NUMBERS if str(each) == number), 0)

    def free_for(self, seat: int) -> dict[int, str]:
        """The names of the profiles that no other seat has."""
        taken = {self.of(other) for other in SEATS if other != seat}
        return {number: name for number, name in self.names().items() if number not in taken}

    def find_or_create(self, name: str, seat: int) -> int:
        """The number of the profile with this name. A new one starts as the seat is now."""
        check_name(name)
        if known := [n for n, each in self.names().items() if plain(each) == plain(name)]:
            if known[0] not in self.free_for(seat):
                raise UserError("that profile is in use at another seat")
            return known[0]
        if not (number := self._free_number({})):
            raise UserError(f"there are {len(NUMBERS)} profiles already: delete one first")
        looks = {each: self._cvars.read(each, seat) for each in ("color", "fighter")}
        self._store(number, {"id": secrets.token_hex(4), "name": name, **looks})
        return number

    def pick(self, seat: int, keyboard: int, number: int) -> None:
        """Give a seat a profile. `keyboard` is the half that it plays on, or 0 on a pad."""
        self.release(seat)
        if number:
            own = {name: self._cvars.read(name, seat) for name in (*CVARS, SEAT_BACKUP.name)}
            self._cvars.override(Override.PROFILE, own, seat)
            self._picked.add(seat)
            binds = self._binds_of(seat, keyboard)
            self._back_up(seat, binds | {"profile": str(number), "keyboard": str(keyboard)})
            self._apply(seat, keyboard, self._read(_cvar_of(number)), exactly=False)

    def release(self, seat: int) -> None:
        """Save the seat's profile, if it has one, and give the seat its own settings back.

        Release 2.0 saved a profile's cvars as the seat's, and the seat's own in its backup, with
        any colour that was lent. Those are put back too.
        """
        backup = self._read(SEAT_BACKUP.name, seat)
        if self._cvars.read("color", seat) == backup.get("lent"):
            self._set("color", backup.get("wanted", ""), seat)
        if self.of(seat):
            self._copy_to_profile(seat)
            self._apply(seat, _keyboard_of(backup), backup, exactly=True)
        self._cvars.end_overrides(Override.SEAT, seat)
        # Running a saved config clears the backup. What has been set since is the seat's own.
        since = {} if self.of(seat) else {name: self._cvars.chosen(name, seat) for name in CVARS}
        self._cvars.end_overrides(Override.PROFILE, seat)
        for name, value in since.items():
            self._cvars.set(name, value, seat)
        self._picked.discard(seat)
        self._back_up(seat, {})
        self._copied.pop(seat, None)

    def delete(self, seat: int) -> None:
        """Delete the seat's profile."""
        if number := self.of(seat):
            self.release(seat)
            self._host.run("unset", _cvar_of(number))

    def separate_colours(self, seats: Iterable[int]) -> None:
        """Lend another colour to each seat that has an earlier one's. Guests give way first."""
        colours = {seat: parse_colour(self._cvars.read("color", seat)) for seat in seats}
        taken = []
        for seat in sorted(colours, key=lambda each: not self.of(each)):
            if colours[seat] in taken:
                used = colours.values()
                lent = next(name for name, it in PLAYER_COLOURS.items() if it not in used)
                self._cvars.override(Override.SEAT, {"color": lent}, seat)
                colours[seat] = PLAYER_COLOURS[lent]
            taken.append(colours[seat])

    def before_save(self) -> dict[tuple[int, str], str]:
        """This and `merge` implement the engine's `SaveHook`."""
        for seat in SEATS:
            if bool(self.of(seat)) != (seat in self._picked):  # a config has changed its backup
                self.release(seat)
        binds = {}
        for seat in filter(self.of, SEATS):
            self._copy_to_profile(seat)
            backup = self._read(SEAT_BACKUP.name, seat)
            keyboard = _keyboard_of(backup)
            for key, text in self._rebinding(seat, keyboard, backup, exactly=True).items():
                binds[keyboard or seat, key] = text
        return binds

    def merge(self, known: Mapping[str, str], stored: Mapping[str, str]) -> list[str]:
        """Take in the profiles that another copy of the game has made, changed or deleted."""
        return [
            cvar
            for number, cvar in ((each, _cvar_of(each)) for each in NUMBERS)
            if known.get(cvar) != stored.get(cvar)
            and self._merge_one(number, _parse(known.get(cvar, "")), stored)
        ]

    def _merge_one(self, number: int, known: Settings, stored: Mapping[str, str]) -> bool:
        """Returns False if ours is to be saved over theirs."""
        cvar = _cvar_of(number)
        ours, theirs = self._read(cvar), _parse(stored.get(cvar, ""))
        seats = [seat for seat in SEATS if self.of(seat) == number]
        if _is_same(ours, theirs) and ours != known:
            self._store(number, _with_changes(theirs, known, ours))
            return True
        if not ours and _is_same(known, theirs):
            return False  # we have deleted it, and they have changed it
        if ours and not _is_same(ours, theirs) and (ours != known or seats):
            free = self._free_number(stored)
            if not (theirs and free):
                return False
            self._store(free, ours)
            for seat in seats:
                self._back_up(seat, self._read(SEAT_BACKUP.name, seat) | {"profile": str(free)})
        if theirs:
            self._host.run("seta", cvar, stored[cvar])
        elif ours:
            self._host.run("unset", cvar)
        return True

    def _free_number(self, stored: Mapping[str, str]) -> int:
        """The first that neither this copy nor `stored` has a profile for; 0 if there is none."""
        unused = (each for each in NUMBERS if not self._cvars.read(_cvar_of(each)))
        return next((each for each in unused if not stored.get(_cvar_of(each))), 0)

    def _copy_to_profile(self, seat: int) -> None:
        """Copy what has changed at the seat. The rest may have been changed by another copy."""
        number = self.of(seat)
        keyboard = _keyboard_of(self._read(SEAT_BACKUP.name, seat))
        profile = self._read(_cvar_of(number))
        binds = {key: text for key, text in profile.items() if key.startswith(_prefix(keyboard))}
        now = {name: self._cvars.chosen(name, seat) for name in CVARS}
        now |= self._binds_of(seat, keyboard)
        changed = _with_changes(profile, self._copied.get(seat, binds), now) if profile else now
        self._copied[seat] = now
        if changed != profile:
            self._store(number, changed)

    def _binds_of(self, seat: int, keyboard: int) -> Settings:
        """The bind of each control on the seat's device."""
        binds = self._host.binds(keyboard or seat).items()
        on_device = [each for each in binds if each[0].startswith(PAD) != bool(keyboard)]
        return {_prefix(keyboard) + key: text for key, text in on_device if text in CONTROLS}

    def _apply(self, seat: int, keyboard: int, settings: Settings, exactly: bool) -> None:
        for name in CVARS:
            if name in settings:
                self._set(name, settings[name], seat)
        for key, text in self._rebinding(seat, keyboard, settings, exactly).items():
            command = ("bind", key, text) if text else ("unbind", key)
            self._host.run(*command, seat=keyboard or seat)

    def _rebinding(self, seat: int, keyboard: int, settings: Settings, exactly: bool) -> Settings:
        """The binds to change, by key, for the seat's device to have these settings; "" unbinds.

        Unless `exactly`, a control that the settings lack, such as a newer one, keeps its keys. A
        key that is bound to anything but a control is never taken.
        """
        prefix = _prefix(keyboard)
        changes = {}
        binds = {k.removeprefix(prefix): it for k, it in settings.items() if k.startswith(prefix)}
        for setting, text in self._binds_of(seat, keyboard).items():
            if setting not in settings and (exactly or text in binds.values()):
                changes[setting.removeprefix(prefix)] = ""
        for key, text in binds.items():
            old = self._host.binds(keyboard or seat).get(key)
            if text in CONTROLS and old != text and (old is None or old in CONTROLS):
                changes[key] = text
        return changes

    def _set(self, name: str, value: str, seat: int) -> None:
        """Set a cvar through the console, which reports a bad value from an edited config.cfg."""
        self._host.run("set", name, value, seat=seat)

    def _read(self, cvar: str, seat: int = 1) -> Settings:
        return _parse(self._cvars.read(cvar, seat))

    def _store(self, number: int, settings: Settings) -> None:
        self._host.run("seta", _cvar_of(number), urlencode({"format": FORMAT} | settings, safe=":"))

    def _back_up(self, seat: int, settings: Settings) -> None:
        self._cvars.set(SEAT_BACKUP.name, urlencode(settings, safe=":"), seat)


def _cvar_of(number: int) -> str:
    return f"ui_profile{number}"


def _parse(query: str) -> Settings:
    return dict(parse_qsl(query, keep_blank_values=True))


def _is_same(one: Settings, other: Settings) -> bool:
    """Whether these are two versions of one profile."""
    return bool(one and other) and one.get("id") == other.get("id")


def _with_changes(settings: Settings, before: Settings, after: Settings) -> Settings:
    """Apply to `settings` the changes that lead from `before` to `after`."""
    left = {key: value for key, value in settings.items() if key in after or key not in before}
    return left | {key: value for key, value in after.items() if value != before.get(key)}


def _keyboard_of(backup: Settings) -> int:
    return next((each for each in SEATS if str(each) == backup.get("keyboard")), 0)


def _prefix(keyboard: int) -> str:
    return f"keys{keyboard}:" if keyboard else "pad:"
