"""A run's HUD: a boss's health, a new drone's introduction, one's upgrades, and the stragglers."""

from collections import Counter

from cgame.mod import HudPlace, Moment, Part, View, draw_arrow
from cgame.modes.survival.drones import GOLD, LOOKS, ClientDrone, kind_of, sprite_of
from engine.api import Align, Canvas, Colour, Media, Rect, Sheet, clamp, theme, ticks
from game.shared.modes.drones import BOSS_SEGMENTS, DroneKind, DroneUpdate
from game.shared.modes.survival import CS_BUILDS, CS_RUN, Card, read_build, read_card, read_run

BAR_TOP, BAR_WIDTH, BAR_HEIGHT = 70, 380, 32  # units, as are the rest
INTRODUCTION_TIME, FADE = ticks(5), ticks(0.4)
INTRODUCTION_SIZE = 400, 46
ICON, ICON_LEFT, ICONS_ABOVE, ICONS_BELOW = 23, 4, 116, 70


class StragglerArrows(Part):
    hud_place = HudPlace.OWN_VIEW

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        for drone in self.view.find(ClientDrone):
            if drone.latest and drone.latest.straggler:
                place = drone.position(moment)
                draw_arrow(self.view, canvas, place, drone.colour, sprite_of(drone.kind))


class Banner(Part):
    """Under the score bar: a wave's new drone and how to deal with it, and then a boss's health."""

    hud_place = HudPlace.WINDOW

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._run = read_run(view.host.configstring)

    def configstring_changed(self, index: int) -> None:
        if index == CS_RUN:
            before, self._run = self._run, read_run(self.view.host.configstring)
            newcomer = self._run.newcomer
            if before.newcomer != newcomer >= 0 and kind_of(newcomer).is_boss:
                self.view.play("boss", key=self._run.began)

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if self._run.newcomer < 0:
            return
        kind = kind_of(self._run.newcomer)
        if alpha := clamp((self._run.began + INTRODUCTION_TIME - moment.time) / FADE, 0, 1):
            canvas.kept(_paint_introduction, self.view.media, kind, alpha)
        elif kind.is_boss:
            for drone in self.view.find(ClientDrone):
                if drone.latest and drone.kind is kind:
                    canvas.kept(_paint_bar, kind, drone.health_left, _note(drone.latest))


def _note(boss: DroneUpdate) -> tuple[str, Colour] | None:
    if boss.immune:
        return "SHIELDED UNTIL IT RESTS", LOOKS[DroneKind.GUARDIAN].colour
    return ("RESTING: DOUBLE DAMAGE", GOLD) if boss.exposed else None


def _paint_bar(
    sheet: Sheet, kind: DroneKind, health: float, note: tuple[str, Colour] | None
) -> None:
    box = Rect((sheet.size.x - BAR_WIDTH) / 2, BAR_TOP, BAR_WIDTH, BAR_HEIGHT)
    colour = LOOKS[kind].colour
    theme.backing(sheet, box)
    sheet.text(f"THE {kind.name}", (box.x + 8, box.y + 10), theme.bold(13, colour))
    if note:
        sheet.text(note[0], (box.right - 8, box.y + 10), theme.bold(13, note[1], Align.RIGHT))
    pitch = (box.width - 13) / BOSS_SEGMENTS
    for index in range(BOSS_SEGMENTS):
        segment = Rect(box.x + 8 + index * pitch, box.bottom - 13, pitch - 3, 8)
        theme.meter(sheet, segment, min(1, health * BOSS_SEGMENTS - index), colour)


def _paint_introduction(sheet: Sheet, media: Media, kind: DroneKind, alpha: float) -> None:
    (width, height), (colour, advice, _) = INTRODUCTION_SIZE, LOOKS[kind]
    box = Rect((sheet.size.x - width) / 2, BAR_TOP, width, height)
    theme.backing(sheet, box, alpha=alpha)
    sheet.outline(box, colour, 1.5, alpha, theme.BACKING_RADIUS)
    sheet.image(media.image(sprite_of(kind)), (box.x + 28, box.centre.y), 40, -90, alpha, colour)
    title = f"BOSS: THE {kind.name}" if kind.is_boss else f"NEW: {kind.name}"
    sheet.text(title, (box.x + 56, box.y + 14), theme.bold(16, colour), alpha)
    sheet.text(advice, (box.x + 56, box.y + 33), theme.bold(14, theme.TEXT), alpha)


class Build(Part):
    """The viewed player's upgrades, as icons up the left side."""

    hud_place = HudPlace.OWN_VIEW

    def configstring_changed(self, index: int) -> None:
        slot = self.view.host.slot
        if slot is not None and index == CS_BUILDS + slot and self.view.host.configstring(index):
            self.view.play("upgrade", key=slot)

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        strings, slot = self.view.host.configstring, self.view.viewed_slot
        if slot is not None and (build := Counter(read_build(strings, slot))):
            cards = tuple((read_card(strings, name), level) for name, level in build.items())
            canvas.kept(_paint_build, self.view.media, cards)


def _paint_build(sheet: Sheet, media: Media, cards: tuple[tuple[Card, int], ...]) -> None:
    rows = max(1, int((sheet.size.y - ICONS_ABOVE - ICONS_BELOW) // (ICON + 2)))
    for index, (card, level) in enumerate(cards):
        column, row = divmod(index, rows)
        corner = (
            ICON_LEFT + column * (ICON + 2),
            sheet.size.y - ICONS_ABOVE - (row + 1) * (ICON + 2),
        )
        theme.backing(sheet, box := Rect(*corner, ICON, ICON))
        sheet.image(card.icon(media), box.centre, ICON - 4, paint=card.colour)
        if level > 1:
            sheet.text(str(level), (box.right - 6, box.bottom - 5), theme.bold(11))
