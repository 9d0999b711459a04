"""Which device, profile and team each seat at this machine has.

The devices are kept only in the cvars `cl_seats`, `cl_vacant`, `in_keyboard` and `in_pad`, so a
script can seat players just as the lobby does.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.api import SEATS, ConnectionPhase, UiHost
from game.shared.configstrings import PlayerInfo, Stage, read_match, read_player
from game.shared.fighters import ACE, FIGHTERS, Fighter, parse_fighter
from game.shared.teams import SIDES, Team
from ui.profiles import Profiles

KEYBOARDS = (1, 2)  # the seats whose binds are the two halves of the keyboard


class Device(NamedTuple):
    """What a seat is played with: the number of a keyboard half or a pad, or both. 0 is none."""

    keyboard: int = 0
    pad: int = 0


class Seating:
    """Seats and unseats players, for the lobby and the other menus."""

    def __init__(self, host: UiHost) -> None:
        self._host = host
        self._cvars = host.cvars
        self.profiles = Profiles(host)
        self.fighters: Sequence[Fighter] = FIGHTERS  # those on offer; the career keeps this
        self._chosen_teams: dict[int, Team] = {}  # what each seat has asked for
        self._pending_teams: dict[int, Team] = {}  # the server refuses `team` at the results

    @property
    def in_match(self) -> bool:
        return self._host.status.phase is not ConnectionPhase.IDLE

    @property
    def match_is_over(self) -> bool:
        return read_match(self._host.configstring).stage is Stage.INTERMISSION

    def think(self) -> None:
        """Send each pending change of team, unless the results are up."""
        if self._pending_teams and not self.match_is_over:
            for seat in [each for each in self._pending_teams if self.player(each)]:
                self._host.run("team", self._pending_teams.pop(seat), seat=seat)
            if not self.in_match:
                self._pending_teams.clear()

    def device(self, seat: int) -> Device | None:
        """None if nobody has the seat."""
        device = Device(self._number("in_keyboard", seat), self._number("in_pad", seat))
        return device if any(device) and seat <= self._number("cl_seats") else None

    def seated(self) -> list[int]:
        return [seat for seat in SEATS if self.device(seat)]

    def seat_of_pad(self, pad: int) -> int | None:
        return next((seat for seat in self.seated() if self._number("in_pad", seat) == pad), None)

    def seat_of_keyboard(self, keyboard: int) -> int | None:
        mine = (seat for seat in self.seated() if self._number("in_keyboard", seat) == keyboard)
        return next(mine, None)

    def player(self, seat: int) -> PlayerInfo | None:
        """The seat's player as the server lists it, if the seat is in a match."""
        slot = self._host.slot(seat)
        return None if slot is None else read_player(self._host.configstring, slot)

    def name(self, seat: int) -> str:
        player = self.player(seat)
        return player.name if player else self._cvars.read("name", seat)

    def fighter(self, seat: int) -> Fighter:
        return parse_fighter(self._cvars.read("fighter", seat)) or ACE

    def team(self, seat: int) -> Team:
        if player := self.player(seat):
            return self._pending_teams.get(seat, player.team)
        return self._chosen_teams.get(seat, SIDES[(seat - 1) % len(SIDES)])

    def side(self, seat: int) -> Team:
        """The team for the seat's next match that has teams."""
        teams = self.team(seat), self._chosen_teams.get(seat), SIDES[(seat - 1) % len(SIDES)]
        return next(team for team in teams if team and team is not Team.FREE)

    def pick_profile(self, seat: int, number: int) -> None:
        self.profiles.pick(seat, self._number("in_keyboard", seat), number)
        self.profiles.separate_colours(self.seated())

    def release_profiles(self) -> None:
        for seat in SEATS:
            self.profiles.release(seat)

    def choose_team(self, seat: int, team: Team) -> None:
        self._chosen_teams[seat] = team
        self._pending_teams.pop(seat, None)
        if self.player(seat):
            self._pending_teams[seat] = team
            self.think()

    def one_device_each(self, pad_in_use: int) -> None:
        """Leave each seat either its keyboard or its pad, so that someone can join on the other."""
        for seat in self.seated():
            keyboard, pad = self._number("in_keyboard", seat), self._number("in_pad", seat)
            if pad and (pad == pad_in_use or keyboard not in KEYBOARDS):
                self.assign(seat, Device(pad=pad))
            else:
                self.assign(seat, Device(keyboard=keyboard))

    def join(self, device: Device) -> int | None:
        """Give a device the first free seat, if there is one."""
        seat = next((each for each in SEATS if not self.device(each)), None)
        if seat:
            self.assign(seat, device)
            self._chosen_teams.pop(seat, None)
            self._cvars.set("cl_vacant", "0", seat)
            self._cvars.set("cl_seats", str(max(seat, self._number("cl_seats"))))
            self.profiles.separate_colours(self.seated())
        return seat

    def leave(self, seat: int) -> None:
        """Free a seat. Outside a match, the later seats move up to close the gap.

        In a match they cannot, or they would lose their connections and scores. So the seat is
        left vacant.
        """
        later = [each for each in self.seated() if each > seat]
        self.profiles.release(seat)
        if not self.in_match:
            for each in later:
                profile = self.profiles.of(each)
                self.profiles.release(each)
                self._swap(seat, each)
                self.profiles.pick(seat, self._number("in_keyboard", seat), profile)
                seat = each
        else:
            self._cvars.set("cl_vacant", "1", seat)
        self.assign(seat, Device())
        self._cvars.set("cl_seats", str(max(self.seated(), default=1)))
        self.profiles.separate_colours(self.seated())

    def assign(self, seat: int, device: Device) -> None:
        self._cvars.set("in_keyboard", str(device.keyboard), seat)
        self._cvars.set("in_pad", str(device.pad), seat)

    def give_pad(self, seat: int, pad: int) -> None:
        """Give a seat this pad. A seat that had it gets the first seat's old pad in exchange."""
        for other in SEATS:
            if self._number("in_pad", other) == pad:
                self._cvars.set("in_pad", self._cvars.read("in_pad", seat), other)
        self._cvars.set("in_pad", str(pad), seat)

    def unseat_all(self) -> None:
        self.reset()
        self.assign(SEATS[0], Device())

    def reset(self, pad: int = 1) -> None:
        """Go back to one player, who may use the keyboard or this pad."""
        self._chosen_teams.clear()
        self.release_profiles()
        self._cvars.set("cl_seats", "1")
        for seat in SEATS:
            self.assign(seat, Device(seat, pad if seat == 1 else seat))

    def _swap(self, one: int, other: int) -> None:
        """Swap two seats' devices and lobby settings. A default name, "Player N", does not move."""
        for name in ("in_keyboard", "in_pad", "name", "color", "fighter", "cg_aimAssist"):
            values = {seat: self._cvars.read(name, seat) for seat in (one, other)}
            for source, target in ((one, other), (other, one)):
                default = values[source] == f"Player {source}"
                self._cvars.set(name, f"Player {target}" if default else values[source], target)
        self._chosen_teams[one] = self.team(other)

    def _number(self, name: str, seat: int = 1) -> int:
        return int(self._cvars.number(name, seat))
