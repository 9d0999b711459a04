"""Who fragged whom, at the top right, from `obituary VICTIM KILLER CAUSE`."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cgame.hud import arguments, look
from cgame.hud.element import Element
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Align, Canvas, Media, Rect, Sheet, TextStyle, ticks, uncoloured
from game.shared import configstrings as cs

if TYPE_CHECKING:
    from cgame.view import View

KEPT, SHOWN = 3, ticks(4)
MAX_NAME = 12  # characters
SIZE, ICON_WIDTH, PADDING = 15, 42, 7
PRAISE_TIME, PRAISE_HEIGHT = ticks(1.6), 0.72  # of the view
PRAISE = look.bold(20, align=Align.CENTRE)


class Name(NamedTuple):
    text: str
    style: TextStyle


class Obituary(NamedTuple):
    killer: Name
    icon: str
    victim: Name
    own: bool  # the viewed player is one of the two
    ends: float  # a tick


def _name(player: cs.PlayerInfo | None) -> Name:
    if not player:
        return Name("", PRAISE)
    name = uncoloured(player.name)
    text = name if len(name) <= MAX_NAME else name[: MAX_NAME - 1] + "…"
    return Name(text, look.bold(SIZE, player.paint, Align.RIGHT))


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
        own, ends = view.viewed in (slot, by), view.now.time + SHOWN
        self.lines.append(Obituary(_name(killer), icon, _name(victim), own, ends))
        if killer and by == view.viewed:
            view.play("frag", key=slot)
            self._praise = f"Fragged {'your team-mate ' * view.is_ally(slot)}^3{victim.name}"
            self._praise_ends = view.now.time + PRAISE_TIME

    def think(self) -> None:
        if self.lines and self.lines[0].ends <= self.view.now.time:
            self.lines.popleft()

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        lists, top = look.corner(canvas)
        for row, line in enumerate(self.lines):
            y, alpha = top + row * (look.ROW + 3), look.fading(line.ends, moment)
            lists.kept(_paint_line, self.view.media, line, y, alpha)
        if alpha := look.fading(self._praise_ends, moment):
            at = canvas.size.x / 2, canvas.size.y * PRAISE_HEIGHT
            canvas.text(self._praise, at, PRAISE, alpha)


def _paint_line(sheet: Sheet, media: Media, line: Obituary, top: float, alpha: float) -> None:
    right, y = sheet.size.x - look.MARGIN, top + look.ROW / 2
    icon_right = right - PADDING - sheet.measure(*line.victim)
    left = icon_right - ICON_WIDTH - sheet.measure(*line.killer) - PADDING
    box = Rect(left, top, right - left, look.ROW)
    sheet.fill(box, look.OWN if line.own else look.INK, look.PLATE_ALPHA * alpha, look.RADIUS)
    sheet.text(line.victim.text, (right - PADDING, y), line.victim.style, alpha)
    sheet.text(line.killer.text, (icon_right - ICON_WIDTH, y), line.killer.style, alpha)
    size = 34 if line.icon.startswith("weapon_") else 18
    sheet.image(media.image(line.icon), (icon_right - ICON_WIDTH / 2, y), size, 0, alpha)


def register(registry: CgameRegistry) -> None:
    registry.part(KillFeed)
    registry.server_command("obituary", lambda view, args: view.part(KillFeed).add(args))
