"""The chat line. What is typed goes as an argument, and is never parsed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.api import Call, Canvas, Command, ConnectionPhase, KeyPress, LineEditor, Rect, UserError
from game.shared.modes import MAX_CHAT
from ui import keys, theme
from ui.menu import Menu
from ui.widgets.line import draw_line

if TYPE_CHECKING:
    from ui.interface import Interface
    from ui.registry import UiRegistry

WIDTH, HEIGHT, TAG = 700, 44, 110  # units
LOW = 0.78  # of the way down the screen


class ChatLine(Menu):
    pauses = takes_pads = False

    def __init__(self, ui: Interface, seat: int, prompt: str, command: str) -> None:
        super().__init__(ui, seat)
        self._prompt, self._command = prompt, command
        self._line = LineEditor(MAX_CHAT)

    def key(self, press: KeyPress) -> None:
        if not press.down:
            return
        if press.key in keys.ENTER:
            self.close()
            if text := self._line.text.strip():
                self.host.run(self._command, text, seat=self.seat)
        else:
            self._line.key(press.key, press.ctrl)

    def text(self, typed: str) -> None:
        self._line.insert(typed)

    def draw(self, canvas: Canvas) -> None:
        tag = Rect((canvas.size.x - WIDTH) / 2, canvas.size.y * LOW, TAG, HEIGHT)
        canvas.fill(tag, theme.TRIM)
        canvas.text(self._prompt, tag.centre, theme.CAP._replace(size=22, colour=theme.INK))
        well = tag._replace(x=tag.right, width=WIDTH - TAG)
        draw_line(canvas, well, self._line, theme.LABEL, self.ui.seconds, secret=False)


def _opener(name: str, prompt: str, command: str, help: str) -> Command[Interface]:
    def run(ui: Interface, call: Call) -> None:
        if ui.host.status.phase is not ConnectionPhase.PLAYING:
            raise UserError("not in a match")
        if not any(isinstance(each, ChatLine) for each in ui.stack):
            ui.push(ChatLine(ui, call.seat, prompt, command))

    return Command(name, "", help, run)


def register(registry: UiRegistry) -> None:
    registry.command(
        _opener("messagemode", "ALL", "say", "Type a line to everyone."),
        _opener("messagemode2", "TEAM", "say_team", "Type a line to your team."),
        _opener("messagemode3", "TARGET", "tell_target", "Type a line to whom you aim at."),
    )
