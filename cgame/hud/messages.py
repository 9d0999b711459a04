"""`print TEXT` and `chat CHANNEL NAME TEXT`: to the console, and for a while above the health."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cgame.hud import look
from cgame.moment import Moment
from cgame.part import Part
from cgame.registry import CgameRegistry
from engine.api import Canvas, closed, one_line, ticks
from game.shared import configstrings as cs

if TYPE_CHECKING:
    from cgame.view import View

MAX_ROWS, MAX_NOTICES, ROW = 5, 2, 19
MAX_LENGTH = 300  # characters on screen
WIDTH = 0.42  # of the view
NOTICE_TIME, CHAT_TIME = ticks(3), ticks(8)
NOTICE, CHAT = look.bold(14, look.MUTED), look.bold(16)
CHANNELS = {"all": ("", "^2"), "team": ("(team) ", "^5"), "tell": ("(private) ", "^6")}


class Message(NamedTuple):
    text: str
    ends: float  # a tick


class Messages(Part):
    """Chat goes on through an intermission, and no flood of notices pushes it out."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._notices: deque[Message] = deque(maxlen=MAX_NOTICES)
        self._chat: deque[Message] = deque(maxlen=MAX_ROWS)

    def print(self, args: Sequence[str]) -> None:
        self.view.host.print(text := " ".join(args))
        self._notices.append(Message(one_line(text[:MAX_LENGTH]), self.view.now.time + NOTICE_TIME))

    def chat(self, args: Sequence[str]) -> None:
        if len(args) == 3 and args[0] in CHANNELS:
            (label, colour), name, words = CHANNELS[args[0]], closed(args[1]), args[2]
            self.view.host.print(one_line(f"{label}{name}: {words}"))
            text = one_line(f"{label}{name}: {colour}{words}")
            self.view.play("chat", key=text)
            self._chat.append(Message(text[:MAX_LENGTH], self.view.now.time + CHAT_TIME))

    def think(self) -> None:
        for messages in (self._notices, self._chat):
            while messages and messages[0].ends <= self.view.now.time:
                messages.popleft()

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if not (self._notices or self._chat):
            return
        canvas, ratio = look.for_lists(canvas)
        playing = self.view.match.stage is not cs.Stage.INTERMISSION
        rows = [
            (row, style, look.fading(ends, moment))
            for messages, style in ((self._notices if playing else (), NOTICE), (self._chat, CHAT))
            for text, ends in messages
            for row in canvas.wrap(text, style, canvas.size.x * WIDTH)
        ]
        for up, (row, style, alpha) in enumerate(reversed(rows[-MAX_ROWS:])):
            at = look.MARGIN + 2, canvas.size.y - look.BOTTOM_BAR * ratio - 4 - up * ROW
            canvas.text(row, at, style, alpha)


def register(registry: CgameRegistry) -> None:
    registry.part(Messages)
    registry.server_command("print", lambda view, args: view.part(Messages).print(args))
    registry.server_command("chat", lambda view, args: view.part(Messages).chat(args))
