"""The chat line. Its text is passed to `say` as one argument, so the console never parses it."""

from engine.api import Call, Canvas, Command, KeyPress, LineEditor, Rect, UserError, theme
from game.shared.names import MAX_CHAT
from ui import keys
from ui.interface import Interface, Menu
from ui.seating import KEYBOARDS
from ui.text_entry import draw_line

WIDTH, HEIGHT, PROMPT_WIDTH = 700, 44, 110  # units
LINE_Y = 0.78  # of the way down the screen


class ChatLine(Menu):
    pauses = takes_pads = False
    takes_text = True

    def __init__(self, ui: Interface, seat: int, prompt: str, command: str) -> None:
        super().__init__(ui, seat)
        self._prompt = prompt
        self._command = command
        self._line = LineEditor(MAX_CHAT)

    def key(self, press: KeyPress) -> None:
        if not press.down:
            return
        if press.key in keys.ENTER:
            self.close()
            text = self._line.text.strip()
            if text and (refusal := self.host.run(self._command, text, seat=self.seat)):
                self.ui.notify(self.seat, f"not sent: {refusal}")
        else:
            self._line.key(press.key, press.ctrl)

    def text(self, typed: str) -> None:
        self._line.insert(typed)

    def draw(self, canvas: Canvas) -> None:
        prompt = Rect((canvas.size.x - WIDTH) / 2, canvas.size.y * LINE_Y, PROMPT_WIDTH, HEIGHT)
        canvas.fill(prompt, theme.TRIM)
        canvas.text(self._prompt, prompt.centre, theme.CAP._replace(size=22, colour=theme.INK))
        field = prompt._replace(x=prompt.right, width=WIDTH - PROMPT_WIDTH)
        draw_line(canvas, field, self._line, theme.LABEL, self.ui.seconds, secret=False)


def _would_stop_another(ui: Interface, seat: int) -> bool:
    """Whether another seat is in play, and has nothing but the keyboard to play with."""
    if ui.seating.match_is_over or ui.is_paused:
        return False
    devices = (ui.seating.device(each) for each in ui.host.seats() if each != seat)
    return any(it and it.keyboard in KEYBOARDS and it.pad not in ui.host.pads() for it in devices)


def _chat_command(name: str, prompt: str, command: str, help: str) -> Command[Interface]:
    def run(ui: Interface, call: Call) -> None:
        if not ui.in_play:
            raise UserError("not in a match")
        if _would_stop_another(ui, call.seat):
            ui.notify(call.seat, "chat needs the whole keyboard, so it waits for the results")
        elif not any(isinstance(each, ChatLine) for each in ui.stack):
            ui.push(ChatLine(ui, call.seat, prompt, command))

    return Command(name, "", help, run)


COMMANDS = (
    _chat_command("messagemode", "ALL", "say", "Type a line to everyone."),
    _chat_command("messagemode2", "TEAM", "say_team", "Type a line to your team."),
    _chat_command(
        "messagemode3", "TARGET", "tell_target", "Type a line to the player you are aiming at."
    ),
)
