"""Who fragged whom, at the top right, from `obituary VICTIM KILLER CAUSE`."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cgame.hud import arguments, look
from cgame.hud.element import Element
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Align, Canvas, Rect, ticks
from game.shared import configstrings as cs

if TYPE_CHECKING:
    from cgame.view import View

KEPT, SHOWN = 4, ticks(5)
SIZE, NAME_WIDTH, ICON_WIDTH, PADDING = 15, 104, 42, 7
PRAISE_TIME, PRAISE_HEIGHT = ticks(1.6), 0.78  # of the view
PRAISE = look.bold(20, align=Align.CENTRE)


class Obituary(NamedTuple):
    victim: cs.PlayerInfo
    killer: cs.PlayerInfo | None
    icon: str
    ends: float  # a tick


class KillFeed(Element):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.lines: deque[Obituary] = deque(maxlen=KEPT)
        self._praise, self._praise_ends = "", 0.0

    def add(self, args: Sequence[str]) -> None:
        view = self.view
        if len(args) != 3 or (slot := arguments.slot(args[0])) is None:
            return
        victim, by = view.player(slot), arguments.slot(args[1])
        killer = None if by is None or by == slot else view.player(by)
        icons = {each.name: f"weapon_{each.name}" for each in view.registry.weapons.values()}
        icon = (icons | {"barrel": "barrel"}).get(args[2], "skull") if killer else "skull"
        self.lines.append(Obituary(victim, killer, icon, view.now.time + SHOWN))
        if killer and by == view.viewed:
            view.play("frag", key=slot)
            self._praise = f"Fragged {'your team-mate ' * view.is_ally(slot)}^3{victim.name}"
            self._praise_ends = view.now.time + PRAISE_TIME

    def think(self) -> None:
        if self.lines and self.lines[0].ends <= self.view.now.time:
            self.lines.popleft()

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        top = look.corner_top(canvas)
        for row, line in enumerate(self.lines):
            self._draw_line(
                canvas, line, top + row * (look.ROW + 3), look.fading(line.ends, moment)
            )
        if alpha := look.fading(self._praise_ends, moment):
            canvas.text(
                self._praise, (canvas.size.x / 2, canvas.size.y * PRAISE_HEIGHT), PRAISE, alpha
            )

    def _draw_line(self, canvas: Canvas, line: Obituary, top: float, alpha: float) -> None:
        players = [each for each in (line.victim, line.killer) if each]
        styles = [look.bold(SIZE, each.paint, Align.RIGHT) for each in players]
        names = [look.shortened(canvas, each.name, styles[0], NAME_WIDTH) for each in players]
        widths = [canvas.measure(name, styles[0]) for name in names]
        right, width = canvas.size.x - look.MARGIN, sum(widths) + ICON_WIDTH + 2 * PADDING
        box, y = Rect(right - width, top, width, look.ROW), top + look.ROW / 2
        look.plate(canvas, box, alpha)
        if any(each.slot == self.view.viewed for each in players):
            canvas.outline(box, look.BRIGHT, 1, alpha, look.RADIUS)
        gap = right - PADDING - widths[0]
        for name, style, x in zip(names, styles, (right - PADDING, gap - ICON_WIDTH), strict=False):
            canvas.text(name, (x, y), style, alpha)
        size = 34 if line.icon.startswith("weapon_") else 18
        canvas.image(self.view.media.image(line.icon), (gap - ICON_WIDTH / 2, y), size, alpha=alpha)


def register(registry: CgameRegistry) -> None:
    registry.part(KillFeed)
    registry.server_command("obituary", lambda view, args: view.part(KillFeed).add(args))
