"""Rows that show a cvar and set it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from types import MappingProxyType

from engine.api import Colour, Level
from game.shared.teams import PLAYER_COLOURS, parse_colour
from ui.cvars import SCREEN
from ui.interface import Interface
from ui.rows import Button, Choice, Row, Slider
from ui.text_entry import TextEntry

MAX_TEXT = 64  # characters
SKILLS = MappingProxyType({"1": "Novice", "2": "Easy", "3": "Fair", "4": "Hard", "5": "Ruthless"})


class _Titles(Mapping[str, str]):
    """Each map's title, by its name. A row is made in each frame, so this copies nothing."""

    def __init__(self, maps: Mapping[str, Level]) -> None:
        self._maps = maps

    def __getitem__(self, name: str) -> str:
        return self._maps[name].title or name

    def __iter__(self) -> Iterator[str]:
        return iter(self._maps)

    def __len__(self) -> int:
        return len(self._maps)


@dataclass(frozen=True)
class CvarRows:
    """Makes rows for one seat's cvars. If a value is refused, a dialog says why."""

    ui: Interface
    seat: int = 1

    def read(self, name: str) -> str:
        return self.ui.host.cvars.read(name, self.seat)

    def set(self, name: str, value: str) -> bool:
        return self.ui.set_cvar(name, value, self.seat)

    def choice(self, label: str, name: str, options: Mapping[str, str], help: str = "") -> Row:
        """It shows the player's own choice, even while a rung or a cup's round overrides that."""
        value = self.ui.host.cvars.chosen(name, self.seat)
        return Choice(label, options, value, partial(self.set, name), help=help)

    def switch(self, label: str, name: str, help: str = "") -> Row:
        return self.choice(label, name, {"0": "Off", "1": "On"}, help)

    def slider(self, label: str, name: str, most: float, help: str = "", least: float = 0) -> Row:
        def choose(value: float) -> None:
            self.set(name, f"{value:.3g}")

        value = self.ui.host.cvars.number(name, self.seat)
        return Slider(label, (least, most), 0.05, value, choose, help=help)

    def text(self, label: str, name: str, help: str = "", limit: int = MAX_TEXT) -> Row:
        value = self.read(name)
        entry = partial(TextEntry, self.ui, self.seat, label, value, limit, partial(self.set, name))
        return Button(label, lambda: self.ui.push(entry()), value or "None", help=help)

    def password(self, name: str, help: str) -> Row:
        accept = partial(self.set, name)
        entry = partial(TextEntry, self.ui, self.seat, "Password", "", MAX_TEXT, accept, True)
        shown = "••••••" if self.read(name) else "None"
        return Button("Password", lambda: self.ui.push(entry()), shown, help=help)

    def screen(self) -> Row:
        options = {"auto": "Shared if it fits", "shared": "Shared", "split": "Split"}
        help = "One picture, or a view for each player."
        return self.choice("Screen", SCREEN.name, options, help)

    def bots(self, count: int, most: int, choose: Callable[[int], None], help: str) -> list[Row]:
        """The rows for the number of bots, which is no cvar, and for their skill."""
        counts = {each: str(each or "None") for each in range(most + 1)}
        skill = self.choice("Bot skill", "bot_skill", SKILLS, "How well the bots play.")
        return [Choice("Bots", counts, count, choose, help=help), skill]

    def map(self, name: str, maps: Mapping[str, Level], help: str) -> Choice[str]:
        """Its value is the cvar's map or, if that is not among `maps`, the first of them."""
        value = self.read(name) if self.read(name) in maps else next(iter(maps), "")
        return Choice("Map", _Titles(maps), value, partial(self.set, name), help=help)

    def colour(self, help: str = "", taken: Collection[Colour | None] = ()) -> Row:
        colour = parse_colour(self.read("color"))
        value = next((name for name, each in PLAYER_COLOURS.items() if each == colour), "Custom")
        options = {name: name.title() for name, it in PLAYER_COLOURS.items() if it not in taken}
        choose = partial(self.set, "color")
        return Choice("Colour", options, value, choose, help=help, colour=colour)
