"""The three upgrades on offer between waves, as cards in a player's own part of the screen.

They are no menu: the match goes on, and only this player's controls are taken, to choose with.
"""

import math

from cgame.mod import ClientPlayer, HudPlace, Moment, Part
from engine.api import (
    ATTACK,
    TICK_RATE,
    XY,
    ZERO,
    Align,
    Canvas,
    Colour,
    Controls,
    Media,
    Rect,
    Sheet,
    TextStyle,
    Vec,
    theme,
    ticks,
)
from game.shared.modes.survival import FINISH, OFFERS, Card, read_build, read_card, read_run

QUIET = ticks(0.3)  # for which fire must be let go, so that nobody chooses by still fighting
TILT = 0.5  # of a stick, to move the focus
CARD, GAP, ABOVE = Vec(196, 176), 10, 108  # units, as are the rest
PANEL, PANEL_ICON = Vec(280, 156), 58  # on a shared screen
LINE = 17
HELP = TextStyle(14, theme.TEXT, align=Align.CENTRE, shadow=True)
VICTORY = theme.bold(48, theme.GOLD, Align.CENTRE)
NUMERALS = "", " II", " III", " IV", " V"

Shown = tuple[tuple[Card, int], ...]  # each card, and how many of it the player has already


class Offer(Part):
    hud_place = HudPlace.EACH_SEAT
    _names = ""  # on offer
    _focus = 0
    _quiet = 0  # ticks for which fire has been let go
    _side = 0  # the way that the stick or the keys are held
    _pointer: Vec | None = None
    _taking = False  # the press that took a card is still held, and must not fire
    _boxes: tuple[Rect, ...] = ()  # of the cards, in the last frame

    def think(self) -> None:
        view = self.view
        names = view.host.stat(OFFERS) if view.viewed_slot == view.host.slot else ""
        if names != self._names:
            self._names = names
            self._focus = (len(names.split()) - 1) // 2
            self._quiet = 0
            if names:
                view.play("victory" if FINISH in names.split() else "menu_join", key=names)

    def filter_controls(self, controls: Controls) -> Controls:
        firing = bool(controls.buttons & ATTACK)
        side = (controls.move.x > TILT) - (controls.move.x < -TILT)
        self._taking &= firing
        if self._names:
            self._move_focus(side if side != self._side else 0, controls.pointer)
            if firing and self._quiet >= QUIET:
                self.view.host.send_command("upgrade", str(self._focus + 1))
                self._taking = True
            self._quiet = 0 if firing else self._quiet + 1
        self._side = side
        self._pointer = controls.pointer
        if self._names:
            return controls._replace(move=ZERO, buttons=0)
        return controls._replace(buttons=controls.buttons & ~ATTACK) if self._taking else controls

    def _move_focus(self, step: int, pointer: Vec | None) -> None:
        focus = min(max(self._focus + step, 0), len(self._names.split()) - 1)
        if pointer is not None and (pointer != self._pointer or not self._quiet):
            at = self._on_canvas(pointer)
            focus = next((it for it, box in enumerate(self._boxes) if box.contains(at)), focus)
        if focus != self._focus:
            self._focus = focus
            self.view.play("menu_move")

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        view, slot = self.view, self.view.host.slot
        strings = view.host.configstring
        run = read_run(strings)
        self._boxes = ()
        if slot is None or not run.choosing:
            return
        seconds = max(0, math.ceil((run.deadline - moment.time) / TICK_RATE))
        if not self._names:
            if not view.host.shared_screen:
                style = theme.bold(16, theme.PALE, Align.CENTRE)
                at = canvas.size.x / 2, canvas.size.y - ABOVE
                canvas.text(f"Others are choosing: {seconds}", at, style)
            return
        build = read_build(strings, slot)
        shown = tuple((read_card(strings, it), build.count(it)) for it in self._names.split())
        focus = min(self._focus, len(shown) - 1)
        if view.host.shared_screen:
            panel = self._panel(canvas)
            top = Rect(panel.x, panel.y + 26, panel.width, PANEL_ICON)
            self._boxes = _row(top, len(shown), Vec(PANEL_ICON, PANEL_ICON))
            player = view.player(slot)
            heading = player.name, player.paint, seconds, self._hides_somebody(panel, moment)
            canvas.kept(_paint_panel, view.media, panel, self._boxes, shown, focus, heading)
        else:
            line = Rect(0, canvas.size.y - ABOVE - CARD.y, canvas.size.x, CARD.y)
            self._boxes = _row(line, len(shown), CARD)
            canvas.kept(_paint_cards, view.media, self._boxes, shown, focus, seconds)
        if shown[0][0].name == FINISH:
            canvas.text("YOU WIN", (canvas.size.x / 2, self._boxes[0].y - 56), VICTORY)
        if self._pointer is not None:  # the crosshair is under the cards
            canvas.image(view.media.image("crosshair"), self._on_canvas(self._pointer), 28)

    def _on_canvas(self, pointer: Vec) -> XY:
        return self.view.projection.project(self.view.projection.centre + pointer)

    def _hides_somebody(self, panel: Rect, moment: Moment) -> bool:
        """Whether a player who is not choosing is behind it."""
        view = self.view
        choosing = [each.host.slot for each in view.seats if each.host.stat(OFFERS)]
        others = (each for each in view.find(ClientPlayer) if each.slot not in choosing)
        return any(panel.contains(view.projection.project(it.position(moment))) for it in others)

    def _panel(self, canvas: Canvas) -> Rect:
        """On a shared screen the seats' panels are side by side along the bottom."""
        seats = list(self.view.seats)
        size = Vec(min(PANEL.x, canvas.size.x / len(seats) - GAP), PANEL.y)
        line = Rect(0, canvas.size.y - size.y - GAP, canvas.size.x, size.y)
        return _row(line, len(seats), size)[seats.index(self.view)]


def _row(line: Rect, count: int, size: Vec) -> tuple[Rect, ...]:
    """Boxes of one size, centred on a line."""
    left = line.centre.x - (count * (size.x + GAP) - GAP) / 2
    return tuple(Rect(left + index * (size.x + GAP), line.y, *size) for index in range(count))


def _title(card: Card, taken: int) -> str:
    return card.title + NUMERALS[min(taken, len(NUMERALS) - 1)]


def _paint_frame(sheet: Sheet, box: Rect, card: Card, focused: bool) -> None:
    sheet.fill(box, theme.STEEL if focused else theme.INK, 0.97 if focused else 0.9, theme.RADIUS)
    if focused:
        sheet.gradient(box.inset(2)._replace(height=box.height / 2), card.colour, (0.35, 0), True)
    edge = card.colour if focused else theme.EDGE
    sheet.outline(box, edge, 3 if focused else 1, radius=theme.RADIUS)


def _paint_words(sheet: Sheet, box: Rect, card: Card, taken: int) -> None:
    title = theme.bold(19, theme.BRIGHT, Align.CENTRE)
    theme.fit(sheet, _title(card, taken), (box.centre.x, box.y), title, box.width)
    for index, line in enumerate(sheet.wrap(card.help, HELP, box.width)[: int(box.height // LINE)]):
        sheet.text(line, (box.centre.x, box.y + 22 + index * LINE), HELP)


def _paint_cards(
    sheet: Sheet, media: Media, boxes: tuple[Rect, ...], shown: Shown, focus: int, seconds: int
) -> None:
    middle, bottom = sheet.size.x / 2, boxes[0].bottom
    for index, (box, (card, taken)) in enumerate(zip(boxes, shown, strict=True)):
        box = box._replace(y=box.y - 8 * (index == focus))
        _paint_frame(sheet, box, card, index == focus)
        family = theme.bold(11, theme.BRIGHT if index == focus else card.colour)
        sheet.text(card.family.upper(), (box.x + 10, box.y + 14), family)
        sheet.image(card.icon(media), (box.centre.x, box.y + 45), 62, paint=card.colour)
        _paint_words(sheet, Rect(box.x + 10, box.y + 94, box.width - 20, 4 * LINE), card, taken)
    style = theme.bold(14, theme.TEXT, Align.CENTRE)
    hint = f"Move or point to choose  ·  Fire to take it  ·  ^3{seconds}"
    width = sheet.measure(hint, style) + 20
    theme.backing(sheet, Rect(middle - width / 2, bottom + 5, width, 22))
    sheet.text(hint, (middle, bottom + 16), style)


def _paint_panel(
    sheet: Sheet,
    media: Media,
    panel: Rect,
    boxes: tuple[Rect, ...],
    shown: Shown,
    focus: int,
    heading: tuple[str, Colour, int, bool],
) -> None:
    name, colour, seconds, see_through = heading
    sheet.fill(panel, theme.INK, 0.25 if see_through else 0.88, theme.RADIUS)
    sheet.outline(panel, colour, 2, radius=theme.RADIUS)
    theme.fit(sheet, name, (panel.x + 10, panel.y + 14), theme.bold(15, colour), panel.width / 2)
    note = f"Fire takes it  ·  ^3{seconds}"
    sheet.text(note, (panel.right - 10, panel.y + 14), theme.bold(13, theme.PALE, Align.RIGHT))
    for index, (box, (card, _)) in enumerate(zip(boxes, shown, strict=True)):
        _paint_frame(sheet, box, card, index == focus)
        sheet.image(card.icon(media), box.centre, box.width - 12, paint=card.colour)
    words = Rect(panel.x + 6, boxes[0].bottom + 15, panel.width - 12, 2 * LINE)
    _paint_words(sheet, words, *shown[focus])
