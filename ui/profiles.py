"""Profiles: a person's name, colour and controls, which go with them to whichever seat they take.

Each profile is one saved cvar, `ui_profile1` and so on, in the form of a URL's query. Picking one
copies it into a seat's cvars and binds, where the usual menus edit it. Releasing the seat copies
those back. Meanwhile the seat's own settings wait in `ui_seatBackup`, which is saved too, so
nothing is lost if the game quits or is killed in the middle of an evening.
"""

from collections.abc import Iterable
from urllib.parse import parse_qsl, urlencode

from engine.api import SEATS, UiHost, UserError
from game.shared.names import check_name, plain
from game.shared.teams import PLAYER_COLOURS, parse_colour
from ui.cvars import SEAT_BACKUP
from ui.keys import CONTROLS, PAD

FORMAT = "1"
NUMBERS = range(1, 25)  # of the profiles
CVARS = ("name", "color", "cg_aimAssist", "in_deadZone", "in_rumble")

# A cvar's value by its name, and a bind's text by "pad:KEY", "keys1:KEY" or "keys2:KEY".
Settings = dict[str, str]


class Profiles:
    """The saved profiles, and which seat has which. A seat with none is a guest's: number 0."""

    def __init__(self, host: UiHost) -> None:
        self._host, self._cvars = host, host.cvars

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
        number = next((each for each in NUMBERS if not self._cvars.read(_cvar_of(each))), 0)
        if not number:
            raise UserError(f"there are {len(NUMBERS)} profiles already: delete one first")
        self._store(number, {"name": name, "color": self._cvars.read("color", seat)})
        return number

    def pick(self, seat: int, keyboard: int, number: int) -> None:
        """Give a seat a profile. `keyboard` is the half that it plays on, or 0 on a pad."""
        self.release(seat)
        if number:
            backup = self._settings_of(seat, keyboard)
            self._back_up(seat, backup | {"profile": str(number), "keyboard": str(keyboard)})
            self._apply(seat, keyboard, self._read(_cvar_of(number)), exactly=False)

    def release(self, seat: int) -> None:
        """Save the seat's profile, if it has one, and give the seat its own settings back."""
        backup = self._read(SEAT_BACKUP.name, seat)
        if self._cvars.read("color", seat) == backup.get("lent"):
            self._set("color", backup.get("wanted", ""), seat)
        if number := self.of(seat):
            keyboard = next((each for each in SEATS if str(each) == backup.get("keyboard")), 0)
            stored, prefix = self._read(_cvar_of(number)), _prefix(keyboard)
            kept = {key: value for key, value in stored.items() if not key.startswith(prefix)}
            self._store(number, kept | self._settings_of(seat, keyboard))
            self._apply(seat, keyboard, backup, exactly=True)
        self._back_up(seat, {})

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
                lent = next(
                    name for name, it in PLAYER_COLOURS.items() if it not in colours.values()
                )
                backup, wanted = self._read(SEAT_BACKUP.name, seat), self._cvars.read("color", seat)
                if backup.get("lent") != wanted:
                    backup["wanted"] = wanted
                self._back_up(seat, backup | {"lent": lent})
                self._set("color", lent, seat)
                colours[seat] = PLAYER_COLOURS[lent]
            taken.append(colours[seat])

    def _settings_of(self, seat: int, keyboard: int) -> Settings:
        binds = {_prefix(keyboard) + key: text for key, text in self._controls(seat, keyboard)}
        return {name: self._cvars.read(name, seat) for name in CVARS} | binds

    def _controls(self, seat: int, keyboard: int) -> list[tuple[str, str]]:
        """The key and the command of each control on the seat's device."""
        binds = self._host.binds(keyboard or seat).items()
        on_device = [each for each in binds if each[0].startswith(PAD) != bool(keyboard)]
        return [(key, text) for key, text in on_device if text in CONTROLS]

    def _apply(self, seat: int, keyboard: int, settings: Settings, exactly: bool) -> None:
        """Unless `exactly`, a control that the settings lack, such as a newer one, keeps its keys.

        A key that is bound to anything but a control is never taken.
        """
        for name in CVARS:
            if name in settings:
                self._set(name, settings[name], seat)
        table, prefix = keyboard or seat, _prefix(keyboard)
        binds = {k.removeprefix(prefix): it for k, it in settings.items() if k.startswith(prefix)}
        for key, text in self._controls(seat, keyboard):
            if key not in binds and (exactly or text in binds.values()):
                self._host.run("unbind", key, seat=table)
        for key, text in binds.items():
            old = self._host.binds(table).get(key)
            if text in CONTROLS and old != text and (old is None or old in CONTROLS):
                self._host.run("bind", key, text, seat=table)

    def _set(self, name: str, value: str, seat: int) -> None:
        """Set a cvar through the console, which reports a bad value from an edited config.cfg."""
        self._host.run("set", name, value, seat=seat)

    def _read(self, cvar: str, seat: int = 1) -> Settings:
        return dict(parse_qsl(self._cvars.read(cvar, seat), keep_blank_values=True))

    def _store(self, number: int, settings: Settings) -> None:
        self._host.run("seta", _cvar_of(number), urlencode({"format": FORMAT} | settings, safe=":"))

    def _back_up(self, seat: int, settings: Settings) -> None:
        self._cvars.set(SEAT_BACKUP.name, urlencode(settings, safe=":"), seat)


def _cvar_of(number: int) -> str:
    return f"ui_profile{number}"


def _prefix(keyboard: int) -> str:
    return f"keys{keyboard}:" if keyboard else "pad:"
