"""The lobby's four cards, and which of them each key is for."""

from collections.abc import Callable

from engine.api import SEATS, Canvas, ConnectionPhase, KeyPress, Rect, Vec
from ui import keys, theme
from ui.actions import Action, action_of
from ui.couch import KEYBOARDS, Device
from ui.interface import Interface
from ui.menu import HEADER, HINTS, Menu
from ui.menus.lobby.card import CARD, Card
from ui.overlay import Overlay

GAP = 14  # units
PAD_JOINS = ("PAD0_RIGHTTRIGGER", "PAD0_A", "PAD0_START")
MOVES = (
    ("+forward", Action.UP),
    ("+back", Action.DOWN),
    ("+moveleft", Action.LEFT),
    ("+moveright", Action.RIGHT),
)


class Lobby(Menu):
    """When everyone is ready it opens the menu that `then` makes, or with none it closes."""

    needs = (1264, 720)

    def __init__(self, ui: Interface, seat: int, then: Callable[[], Menu] | None) -> None:
        super().__init__(ui, seat)
        self._couch, self._then = ui.couch, then
        if self._couch.in_match:
            self._couch.one_device_each(ui.last_pad)
        else:
            self._couch.empty()
        self._cards = {each: Card(ui, each, self._leave, self._go_on) for each in SEATS}

    def key(self, press: KeyPress) -> None:
        if not press.down:
            return
        if keys.is_mouse(press.key):
            self._mouse(press)
        elif press.pad:
            self._pad(press)
        else:
            self._keyboard(press)

    def point(self, at: Vec) -> None:
        for seat in self._couch.seated():
            self._cards[seat].column.point(at)

    def closed(self) -> None:
        if not self._couch.seated():
            self._couch.reset()

    def back(self) -> None:
        if self._then:
            self._couch.reset()
        super().back()

    def draw(self, canvas: Canvas) -> None:
        width = len(SEATS) * (CARD[0] + GAP) - GAP
        area = theme.middle(canvas, width, HEADER + CARD[1] + HINTS)
        theme.veil(canvas, 0.92 if self._couch.in_match else 0.72)  # the HUD must not show
        y = area.y + HEADER / 2 - 2
        canvas.text("WHO IS PLAYING?", (area.x, y), theme.TITLE)
        advice = "Try your controls: each lights up" if self._couch.seated() else ""
        canvas.text(advice, (area.right, y), theme.right(theme.LABEL))
        free = [seat for seat in SEATS if not self._couch.device(seat)]
        for place, (seat, card) in enumerate(self._cards.items()):
            rect = Rect(area.x + place * (CARD[0] + GAP), area.y + HEADER, *CARD)
            if seat in free:
                card.draw_empty(canvas, rect, self._invitations() if seat == free[0] else [])
            else:
                card.draw(canvas, rect)
        hints = [("Fire", "Join, select"), ("Esc", "Back")]
        if self.host.pads() and not self._couch.in_match:
            hints[1:1] = ("Start", "Ready"), ("B", "Leave seat")
        self.back_button = theme.hints(canvas, (area.x, area.bottom - HINTS * 0.4), hints)

    def _invitations(self) -> list[tuple[str, str, str]]:
        """For each free device: its icon, its name and its fire key."""
        offers = []
        for keyboard in KEYBOARDS:
            fire = keys.keys_for(self.host.binds(keyboard), "+attack", pad=False)
            if fire and not self._couch.seat_of_keyboard(keyboard):
                typed = min(fire, key=keys.is_mouse)
                offers.append(("icon_keyboard", f"Keyboard {keyboard}", keys.label(typed)))
        return [*offers, ("icon_pad", "Any pad", "RT")]

    def _mouse(self, press: KeyPress) -> None:
        """The mouse can work every card."""
        if action_of(press) is Action.BACK:
            self.back()
        elif action_of(press) is Action.CLICK:
            cards = (self._cards[seat] for seat in self._couch.seated())
            if card := next((each for each in cards if each.column.hovered is not None), None):
                card.column.act(Action.CLICK)
            elif not self._couch.seat_of_keyboard(KEYBOARDS[0]):
                self._join(Device(keyboard=KEYBOARDS[0]))

    def _pad(self, press: KeyPress) -> None:
        seat, action = self._couch.seat_of_pad(press.pad), action_of(press)
        if not seat:
            if press.key in PAD_JOINS and not press.repeat:
                self._join(Device(pad=press.pad))
            elif action is Action.BACK and not self._couch.seated():
                self.back()
        elif press.key == "PAD0_START" and action:
            self._cards[seat].toggle_ready()
        elif action is Action.BACK:
            self.back() if self._couch.in_match else self._leave(seat)
        else:
            self._steer(seat, press, self.host.binds(seat).get(press.key, ""), action)

    def _keyboard(self, press: KeyPress) -> None:
        """A key is for the half of the keyboard that binds it; any other is for the first there."""
        binds = {each: self.host.binds(each).get(press.key, "") for each in KEYBOARDS}
        seats = {each: self._couch.seat_of_keyboard(each) for each in KEYBOARDS}
        owner = next((each for each in KEYBOARDS if binds[each]), None)
        anyone = next(filter(None, seats.values()), None)
        if owner and (seat := seats[owner]):
            self._steer(seat, press, binds[owner], None)
        elif (owner and binds[owner] == "+attack") or (press.key in keys.ENTER and not anyone):
            if not press.repeat:
                self._join(Device(keyboard=owner or KEYBOARDS[0]))
        elif anyone:
            self._steer(anyone, press, "", action_of(press))

    def _steer(self, seat: int, press: KeyPress, bind: str, action: Action | None) -> None:
        if bind == "+attack" and not press.repeat:
            action = None if self._trying_controls(seat, press) else Action.SELECT
        if action := action or dict(MOVES).get(bind):
            self._cards[seat].column.act(action)

    def _trying_controls(self, seat: int, press: KeyPress) -> bool:
        """Whether another of this seat's own controls is down, so that fire is only a test."""
        others = {key for pad, key in self.ui.held if pad == press.pad} - {press.key}
        if not press.pad and (device := self._couch.device(seat)):
            others &= self.host.binds(device.keyboard).keys()
        return bool(others)

    def _join(self, device: Device) -> None:
        if seat := self._couch.join(device):
            self._cards[seat].greet()
            self.ui.play("menu_join")

    def _leave(self, seat: int) -> None:
        self._couch.leave(seat)
        self.ui.play("menu_back")
        for each in SEATS[seat - 1 :]:
            self._cards[each].greet()

    def _go_on(self) -> None:
        if all(self._cards[seat].ready for seat in self._couch.seated()):
            for card in self._cards.values():
                card.greet()
            if self._then:
                self.ui.push(self._then())
            elif self._couch.in_match:
                self.ui.close_all()
            else:
                self.close()


class Latecomers(Overlay):
    """In a match, fire on a pad that has no seat takes one."""

    def __init__(self, ui: Interface) -> None:
        self._ui, self._couch = ui, ui.couch

    def key(self, press: KeyPress) -> bool:
        wants = press.down and press.key in PAD_JOINS and not self._couch.seat_of_pad(press.pad)
        host = self._ui.host
        live = wants and host.status.phase is ConnectionPhase.PLAYING and host.slot(1) is not None
        if joined := bool(live and self._couch.join(Device(pad=press.pad))):
            self._ui.play("menu_join")
        return joined
