"""Who fragged whom, at the top right, from the server command `obituary VICTIM KILLER CAUSE`."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from cgame.clock import Moment
from cgame.effects import rumbles
from cgame.hud import layout
from cgame.hud.callouts import Callouts
from cgame.hud.element import OWN_BACKING, HudElement, fade_alpha, parse_slot
from cgame.hud.labels import NoticeRow, draw_notice
from cgame.view import HudPlace, View
from engine.api import Align, Canvas, Media, Rect, Sheet, TextStyle, theme, ticks, uncoloured
from game.shared import configstrings as cs

MAX_LINES, SHOW_TIME = 3, ticks(4)
MAX_NAME = 12  # characters
SIZE, ICON_WIDTH, PADDING = 15, 42, 7
WEAPON_ICON, OTHER_ICON = 34, 18  # the widths of the pictures
FRAG_SHAKE = 5  # units
FRAG_NOTICE_TIME = ticks(1.6)
FRAG_NOTICE = theme.bold(18, align=Align.CENTRE)


class StyledName(NamedTuple):
    text: str
    style: TextStyle


class Obituary(NamedTuple):
    """One line of the feed."""

    killer: StyledName
    icon: str
    victim: StyledName
    own: bool  # the viewed player is one of the two
    ends: float  # a tick


def _name(player: cs.PlayerInfo | None) -> StyledName:
    if not player:
        return StyledName("", FRAG_NOTICE)
    name = uncoloured(player.name)
    text = name if len(name) <= MAX_NAME else name[: MAX_NAME - 1] + "…"
    return StyledName(text, theme.bold(SIZE, player.paint, Align.RIGHT))


class KillFeed(HudElement):
    hud_place = HudPlace.WINDOW

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.lines: deque[Obituary] = deque(maxlen=MAX_LINES)

    def add(self, args: Sequence[str]) -> None:
        view = self.view
        if len(args) != 3 or (slot := parse_slot(args[0])) is None:
            return
        victim, by = view.player(slot), parse_slot(args[1])
        killer = None if by is None or by == slot else view.player(by)
        icons = {each.name: f"weapon_{each.name}" for each in view.weapons.values()}
        icon = (icons | {"barrel": "barrel"}).get(args[2], "skull") if killer else "skull"
        own, ends = view.viewed_slot in (slot, by), view.now.time + SHOW_TIME
        self.lines.append(Obituary(_name(killer), icon, _name(victim), own, ends))
        view.part(Callouts).obituary(slot, by if killer else None)
        if killer and by == view.host.slot:
            rumbles.rumble(view, rumbles.FRAG)
        if killer and by == view.viewed_slot:
            view.play("frag", key=slot)
            view.camera_rig.shake(FRAG_SHAKE)
            ally = "your team-mate " * view.is_ally(slot)
            view.part(FragNotice).show(f"Fragged {ally}^3{victim.name}")

    def think(self) -> None:
        if self.lines and self.lines[0].ends <= self.view.now.time:
            self.lines.popleft()

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self.view.camera_rig.fixed:
            return  # on a shared screen all have seen the frag, and the feed would hide a corner
        lists, top = layout.corner_list(canvas)
        for row, line in enumerate(self.lines):
            y, alpha = top + row * (layout.ROW + 3), fade_alpha(line.ends, moment)
            own = line.own and self.view.highlighted_slot is not None
            lists.kept(_paint_line, self.view.media, line._replace(own=own), y, alpha)


class FragNotice(HudElement):
    """Whom the viewed player has just fragged."""

    hud_place = HudPlace.OWN_VIEW
    _text, _ends = "", 0.0

    def shows(self, moment: Moment) -> bool:
        return moment.time < self._ends

    def show(self, text: str) -> None:
        self._text, self._ends = text, self.view.now.time + FRAG_NOTICE_TIME

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if alpha := fade_alpha(self._ends, moment):
            draw_notice(self.view, canvas, NoticeRow.EVENT, self._text, FRAG_NOTICE, alpha)


def _paint_line(sheet: Sheet, media: Media, line: Obituary, top: float, alpha: float) -> None:
    right, y = sheet.size.x - layout.MARGIN, top + layout.ROW / 2
    icon_right = right - PADDING - sheet.measure(*line.victim)
    left = icon_right - ICON_WIDTH - sheet.measure(*line.killer) - PADDING
    box = Rect(left, top, right - left, layout.ROW)
    theme.backing(sheet, box, OWN_BACKING if line.own else theme.INK, alpha)
    sheet.text(line.victim.text, (right - PADDING, y), line.victim.style, alpha)
    sheet.text(line.killer.text, (icon_right - ICON_WIDTH, y), line.killer.style, alpha)
    size = WEAPON_ICON if line.icon.startswith("weapon_") else OTHER_ICON
    sheet.image(media.image(line.icon), (icon_right - ICON_WIDTH / 2, y), size, 0, alpha)
