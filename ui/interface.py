"""What the engine calls: a stack of menus, over the overlays."""

from engine.api import Canvas, ConnectionPhase, KeyPress, UiHost, UserError, Vec
from ui import theme
from ui.couch import Couch
from ui.menu import Menu
from ui.menus.dialogs import Message
from ui.menus.loading import LoadingScreen
from ui.menus.unplugged import Unplugged
from ui.registry import UiRegistry
from ui.settings import SCALE


class Interface:
    def __init__(self, host: UiHost, registry: UiRegistry) -> None:
        self.host, self.registry = host, registry
        self.couch = Couch(host)
        self.stack: list[Menu] = []
        self.held: set[tuple[int, str]] = set()  # the keys that are down, each after its pad
        self.last_pad = 0  # of the last key; 0 is the keyboard or mouse
        self.seconds = 0.0
        self._names: dict[Menu, str] = {}
        self._drawn: tuple[Menu, Vec, float] | None = None  # with its origin and pixel, in units
        self._over_back = self._was_remote = False
        self._phase = ConnectionPhase.IDLE
        self._loading = LoadingScreen(self)
        self._overlays = [make(self) for make in registry.overlays]

    # What menus call:

    def open(self, name: str, seat: int = 1) -> None:
        """A menu that is already on the stack comes to the top."""
        name = name.lower()
        if name not in self.registry.menus:
            raise UserError(f"the menus are {', '.join(sorted(self.registry.menus))}")
        menu = self.find(name) or self.registry.menus[name](self, seat)
        self._names[menu] = name
        self.push(menu)

    def find(self, name: str) -> Menu | None:
        return next((menu for menu in self.stack if self._names.get(menu) == name), None)

    def push(self, menu: Menu) -> None:
        self._restack([*(each for each in self.stack if each is not menu), menu])

    def close(self, menu: Menu) -> None:
        self._restack([each for each in self.stack if each is not menu])

    def play(self, sound: str) -> None:
        self.host.media.play(self.host.media.sound(sound))

    def set(self, name: str, value: str, seat: int = 1) -> bool:
        """Set a cvar, or show why it was refused."""
        try:
            self.host.cvars.set(name, value, seat)
        except UserError as error:
            self.push(Message(self, seat, "Refused", str(error)))
            return False
        return True

    def run(self, *args: str, seat: int = 1) -> bool:
        """Run a command, or show why it was refused."""
        if refusal := self.host.run(*args, seat=seat):
            self.host.dismiss_notice()
            self.push(Message(self, seat, "Refused", refusal))
        return not refusal

    def hints(self) -> list[tuple[str, str]]:
        keys = ("A", "B") if self.last_pad else ("Enter", "Esc")
        return list(zip(keys, ("Select", "Back"), strict=True))

    # What the engine calls:

    @property
    def active(self) -> bool:
        return bool(self.stack)

    @property
    def takes_pads(self) -> bool:
        return any(each.takes_pads for each in self.stack)

    @property
    def covers_view(self) -> bool:
        return self._loading.covers_view or any(each.covers_view for each in self._overlays)

    def escape(self, seat: int) -> None:
        if self.stack:
            self.stack[-1].back()
        elif not self._offer(KeyPress("ESCAPE", True, seat)):
            self.open(
                "pause" if self.host.status.phase is ConnectionPhase.PLAYING else "main", seat
            )

    def close_all(self) -> None:
        self._restack([])

    def key(self, press: KeyPress) -> bool:
        if press.down:
            self.held.add((press.pad, press.key))
            self.last_pad = press.pad
        else:
            self.held.discard((press.pad, press.key))
        if not (self.takes_pads if press.pad else self.active):
            return self._offer(press)
        if not press.down:
            self._offer(press)
        elif press.is_function_key and not self.stack[-1].takes_function_keys:
            return False
        if press.down and not press.repeat and press.key == "MOUSE1" and self._over_back:
            self._over_back = False
            self.stack[-1].back()
        else:
            self.stack[-1].key(press)
        return True

    def text(self, typed: str) -> None:
        if self.stack:
            self.stack[-1].text(typed)

    def pointer(self, pixel: Vec) -> bool:
        self._over_back = False
        if not self.stack:
            return any(each.pointer(pixel) for each in reversed(self._overlays))
        if self._drawn and self._drawn[0] is self.stack[-1]:
            menu, origin, unit = self._drawn
            at = origin + pixel * unit
            self._over_back = bool(menu.back_button and menu.back_button.contains(at))
            menu.point(at)
        return True

    def pad_changed(self, pad: int, plugged: bool) -> None:
        seat = self.couch.seat_of_pad(pad)
        if seat and not plugged and self.host.status.phase is not ConnectionPhase.IDLE:
            self.push(Unplugged(self, seat, pad))

    def think(self, seconds: float) -> None:
        self.seconds += seconds
        status = self.host.status
        if status.phase is ConnectionPhase.IDLE and self._phase is not ConnectionPhase.IDLE:
            self._restack([each for each in self.stack if self._names.get(each) == "main"])
        self._phase = status.phase
        self.couch.think()
        for overlay in self._overlays:
            overlay.think(seconds)
        for menu in self.stack:
            menu.think(seconds)
        if status.phase is ConnectionPhase.IDLE and not (self.stack or self.covers_view):
            self.open("main")
        if status.notice and (self.stack or status.phase is ConnectionPhase.PLAYING):
            self.host.dismiss_notice()
            # A map that is refused at the console must not stop the local match that goes on.
            if status.address or any(each.pauses for each in self.stack):
                title = "Disconnected" if self._was_remote else "Cannot go on"
                self.push(Message(self, 1, title, status.notice))
        self._was_remote = bool(status.address)

    def draw(self, canvas: Canvas) -> None:
        for overlay in (*self._overlays, self._loading):
            overlay.draw(canvas)
        if self.stack:
            menu, scale = self.stack[-1], self.host.cvars[SCALE].value
            sides = zip(menu.needs, theme.SCREEN, strict=True)
            fitted = canvas.fitted(*(max(needed, side / scale) for needed, side in sides))
            origin = fitted.locate((0, 0))
            self._drawn = menu, origin, fitted.locate((1, 0)).x - origin.x
            menu.draw(fitted)

    def _offer(self, press: KeyPress) -> bool:
        return any(each.key(press) for each in (self._loading, *reversed(self._overlays)))

    def _restack(self, stack: list[Menu]) -> None:
        gone, self.stack = [each for each in self.stack if each not in stack], stack
        self.host.cvars.set("cl_paused", str(int(any(each.pauses for each in stack))))
        for menu in reversed(gone):
            self._names.pop(menu, None)
            menu.closed()
