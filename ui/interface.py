"""What is on screen: the stack of open menus, and the overlays beneath it.

A `Menu` is on a stack while it is open, and the top one takes the input. An `Overlay` lasts for
the whole run, is drawn under the menus, and is offered the input while no menu is open.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeVar

from engine.api import Canvas, ConnectionPhase, KeyPress, Override, Rect, UiHost, UserError, Vec
from engine.api.xray.controls import Xray
from game.shared.catalogue import Catalogue, Gametype
from game.shared.configstrings import read_gametype
from ui.keys import MenuAction, action_of
from ui.seating import Seating

T = TypeVar("T", bound="Overlay")
MenuFactory = Callable[["Interface", int], "Menu"]  # such as a subclass of Page; given the seat
OverlayFactory = Callable[["Interface"], "Overlay"]


class Interface:
    """The stack of open menus, over the overlays. Every menu and every command is given it."""

    def __init__(
        self, host: UiHost, menus: Mapping[str, MenuFactory], catalogue: Catalogue
    ) -> None:
        self.host = host
        self.menus = menus
        self.catalogue = catalogue
        self.xray = host.extension(Xray)
        self.seating = Seating(host)
        self.stack: list[Menu] = []
        self.held: set[tuple[int, str]] = set()  # (pad, key) for each key that is down
        self.last_pad = 0  # the pad that was pressed last; 0 is the keyboard or mouse
        self.seconds = 0.0  # since the start, for animations
        self._names: dict[Menu, str] = {}  # of the menus that were opened by name
        self._overlays: list[Overlay] = []  # the last is on top

    @property
    def active(self) -> bool:
        return bool(self.stack)

    @property
    def in_play(self) -> bool:
        """Whether a match or a demo has loaded, and is running."""
        return self.host.status.phase is ConnectionPhase.PLAYING

    @property
    def match_is_private(self) -> bool:
        """Whether the match is this machine's, and no other can join it."""
        read = self.host.cvars.read
        return (read("sv_running"), read("sv_public")) == ("1", "0") or self.xray.viewer.has_duel

    @property
    def is_paused(self) -> bool:
        return any(each.pauses for each in self.stack)

    @property
    def covers_view(self) -> bool:
        by_menu = bool(self.stack) and self.stack[-1].covers_view
        return by_menu or any(each.covers_view for each in self._overlays)

    @property
    def gametype(self) -> Gametype:
        """The mode of the match that is running."""
        return read_gametype(self.host.configstring, self.catalogue)

    @property
    def mutators(self) -> str:
        """The value of `g_mutators` for the next match."""
        return self.host.cvars.upcoming("g_mutators")

    def open(self, name: str, seat: int = 1) -> None:
        """Open a registered menu. If it is already on the stack, it comes to the top."""
        name = name.lower()
        if name not in self.menus:
            raise UserError(f"the menus are {', '.join(sorted(self.menus))}")
        menu = self.find(name) or self.menus[name](self, seat)
        self._names[menu] = name
        self.push(menu)

    def find(self, name: str) -> Menu | None:
        """The open menu that has this name, if any."""
        return next((menu for menu in self.stack if self._names.get(menu) == name), None)

    def overlay(self, kind: type[T]) -> T:
        """The one overlay of a registered class. As one is made, it can find those before it."""
        return next(each for each in self._overlays if isinstance(each, kind))

    def push(self, menu: Menu) -> None:
        self._set_stack([*(each for each in self.stack if each is not menu), menu])

    def close(self, menu: Menu) -> None:
        self._set_stack([each for each in self.stack if each is not menu])

    def close_all(self) -> None:
        self._set_stack([])

    def play_sound(self, sound: str) -> None:
        self.host.media.play(self.host.media.sound(sound))

    def show_message(self, seat: int, title: str, text: str) -> None:
        """Open a dialog. entry_points.py provides this, since a dialog is itself a menu."""
        raise NotImplementedError

    def notify(self, seat: int | None, text: str) -> None:
        """Tell one player, or all, something for a few seconds. It stops nobody."""
        raise NotImplementedError

    def attempt(self, act: Callable[[], object], seat: int = 1) -> bool:
        """Call `act`. If it raises UserError, show why it was refused, and return False."""
        try:
            act()
        except UserError as error:
            self.show_message(seat, "Refused", str(error))
            return False
        return True

    def set_cvar(self, name: str, value: str, seat: int = 1) -> bool:
        return self.attempt(lambda: self.host.cvars.set(name, value, seat), seat)

    def set_for_match(self, name: str, value: str) -> None:
        """Override a cvar until the server stops, or show why it was refused."""
        self.attempt(lambda: self.host.cvars.override(Override.MATCH, {name: value}))

    def run(self, *args: str, seat: int = 1) -> bool:
        """Run a command, or show why it was refused."""
        if refusal := self.host.run(*args, seat=seat):
            self.host.dismiss_notice()
            self.show_message(seat, "Refused", refusal)
        return not refusal

    def hints(self) -> list[tuple[str, str]]:
        """The keys that select and go back, on the device that was used last."""
        keys = ("A", "B") if self.last_pad else ("Enter", "Esc")
        return list(zip(keys, ("Select", "Back"), strict=True))

    def _set_stack(self, stack: list[Menu]) -> None:
        """Every change of the stack comes here, to keep `cl_paused` true and to call `closed`."""
        gone = [each for each in self.stack if each not in stack]
        self.stack = stack
        self.host.cvars.set("cl_paused", str(int(self.is_paused)))
        for menu in reversed(gone):
            self._names.pop(menu, None)
            menu.closed()


class Menu:
    """A screen on the stack. `seat` is the seat that opened it, which it acts for."""

    pauses = True  # `cl_paused` is set while it is open
    covers_view = False  # it fills the screen, so no seat is drawn under it
    takes_pads = True  # if not, the pads keep controlling their players
    takes_text = False  # if so, `text` is called, even for the console's key
    takes_function_keys = False  # if not, they run their binds
    min_size = (720, 440)  # units: it gets this much room, however large ui_scale is
    host: UiHost  # the engine
    seat: int  # the seat that opened it

    def __init__(self, ui: Interface, seat: int) -> None:
        self.ui = ui
        self.host = ui.host
        self.seat = seat
        self.back_button: Rect | None = None  # a click here does what ESC does

    def key(self, press: KeyPress) -> None:
        action = action_of(press)
        if action is MenuAction.BACK:
            self.back()
        elif action:
            self.act(action)

    def act(self, action: MenuAction) -> None:
        """Respond to a key that has a meaning in menus, other than BACK."""

    def text(self, typed: str) -> None:
        pass

    def mouse_moved(self, at: Vec) -> None:
        pass

    def back(self) -> None:
        self.ui.play_sound("menu_back")
        self.close()

    def close(self) -> None:
        """Take it off the screen."""
        self.ui.close(self)

    def closed(self) -> None:
        """Called when it leaves the stack, for whatever reason."""

    def think(self, seconds: float) -> None:
        """Called in each frame with its length, even while another menu is over this one."""

    def draw(self, canvas: Canvas) -> None:
        pass


class Overlay:
    """A layer between the arena and the menus. It is offered input before the seats are.

    Some draw nothing, and only follow the match. `Interface.overlay` finds one by its class.
    """

    def __init__(self, ui: Interface) -> None:
        self.ui = ui
        self.host = ui.host

    @property
    def covers_view(self) -> bool:
        """Whether it fills the screen. Then no seat is drawn, and the main menu does not open."""
        return False

    def key(self, press: KeyPress) -> bool:
        """Whether it takes a key, a click or ESCAPE. Seats get every release, even one it takes."""
        return False

    def pointer(self, pixel: Vec) -> bool:
        """Whether it takes the mouse at this place. Then a cursor shows, and no seat aims."""
        return False

    def pad_changed(self, pad: int, plugged: bool) -> None:
        pass

    def think(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        """`canvas` is the whole screen, in pixels."""

    def shutdown(self) -> None:
        """The program is about to exit, and any match has been stopped."""
