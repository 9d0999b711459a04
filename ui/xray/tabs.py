"""The tabs of X-ray's match screen: a few groups, and beside them the panels of the open one."""

from functools import partial

from engine.api import Canvas, Rect, Sheet, theme
from ui.xray import layout, styles
from ui.xray.panels import PANELS, groups_of
from ui.xray.state import XrayState

NEXT, GROUP, TAB = 44, 98, 104  # units: the widths of F3's button, of a group, and of a tab at most
GAP, UNDERLINE = 3, 3  # units
STYLE = theme.centred(styles.STRONG._replace(size=20))


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> Rect:
    """Returns the room beside the groups, which is empty while no panel is open."""
    widgets = state.widgets
    next_panel, rect = layout.cut_left(rect, NEXT, gap=4)
    widgets.button(next_panel, "", partial(_next_panel, state, 1), key="F3")
    widgets.shortcut("PAD0_LEFTSHOULDER", partial(_next_panel, state, -1))
    groups = groups_of(state)
    row, rest = layout.cut_left(rect, len(groups) * (GROUP + GAP) - GAP)
    for box, title in zip(layout.columns(row, len(groups), GAP), groups, strict=True):
        names = list(groups[title])
        is_open = state.panel in names
        canvas.kept(_paint_group, box, title, is_open)
        widgets.clickable(box, partial(state.show_panel, "" if is_open else names[0]))
        if is_open and len(names) > 1:
            _draw_panel_tabs(canvas, rest, names, state)
    return rest


def _draw_panel_tabs(canvas: Canvas, rect: Rect, names: list[str], state: XrayState) -> None:
    rect = rect._replace(width=min(rect.width, len(names) * TAB))
    canvas.kept(layout.fill_background, rect)
    for box, name in zip(layout.columns(rect, len(names), gap=0), names, strict=True):
        canvas.kept(_paint_tab, box, PANELS[name].title, name == state.panel)
        state.widgets.clickable(box, partial(state.show_panel, name))


def _next_panel(state: XrayState, direction: int) -> None:
    names = ["", *(name for group in groups_of(state).values() for name in group)]
    index = names.index(state.panel) if state.panel in names else 0
    state.show_panel(names[(index + direction) % len(names)])


def _paint_group(sheet: Sheet, box: Rect, title: str, is_open: bool) -> None:
    sheet.fill(box, theme.TRIM if is_open else theme.PLATE, radius=6)
    style = STYLE._replace(colour=theme.INK if is_open else theme.TEXT)
    theme.fit(sheet, title, box.centre, style, box.width - 4)


def _paint_tab(sheet: Sheet, box: Rect, title: str, lit: bool) -> None:
    style = STYLE._replace(colour=theme.TRIM if lit else theme.TEXT)
    theme.fit(sheet, title, box.centre, style, box.width - 4)
    if lit:
        line = Rect(box.x + theme.RADIUS, box.bottom - UNDERLINE, box.width, UNDERLINE)
        sheet.fill(line._replace(width=box.width - 2 * theme.RADIUS), theme.TRIM)
