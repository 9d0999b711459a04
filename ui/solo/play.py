"""The Play menu: the ladder along its top, the chosen rung beside its rows, and other matches."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from engine.api import Canvas, Rect, Vec, theme
from game.shared.fighters import FIGHTERS
from game.shared.map_preview import draw_map
from game.shared.portraits import draw_portrait
from game.shared.teams import PLAYER_COLOURS
from ui.interface import Interface
from ui.keys import MenuAction
from ui.match_rules import read_level
from ui.page import Page
from ui.rows import Button, Choice, Row
from ui.solo.career import Career, start_rung, start_training
from ui.solo.menus import DETAIL, NAME, clock, draw_medal, rules_of, targets_of
from ui.solo.rungs import RUNGS, Medal, Rung

TILE_HEIGHT, TILE_GAP, MEDAL_SIZE = 104, 6, 30  # units, as are the next three
PORTRAIT, LINE, INSET = 196, 26, 12
ARROW_SHARE = 0.14  # of a value's box, at each end
LOCKED_ALPHA = 0.18


@dataclass
class RungRow(Choice[int]):
    """Left and right step through the rungs that are open. Selecting it plays the one shown."""

    play: Callable[[], None]

    def select(self) -> None:
        self.play()

    def click(self, across: float) -> None:
        if 0 <= across < ARROW_SHARE or across > 1 - ARROW_SHARE:
            super().click(across)
        else:
            self.play()


class PlayMenu(Page):
    title = "Play"
    width, space_beside, space_above = 500, 520, TILE_HEIGHT + 22
    min_size = (1050, 680)
    _pitch = 58

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._career = ui.overlay(Career)
        self._level = cache(partial(read_level, self.host))
        self._rung = self._career.next_rung
        self._tiles: list[Rect] = []  # as they were last drawn
        self._hovered: Rung | None = None

    def subtitle(self) -> str:
        medals = list(map(self._career.medal, RUNGS))
        return f"{sum(map(bool, medals))} of {len(RUNGS)} won, {medals.count(Medal.GOLD)} gold"

    def rows(self) -> list[Row]:
        rung = self._rung
        titles = {each.number: each.title for each in RUNGS if self._career.is_open(each)}
        play = partial(start_rung, self.ui, rung)
        seating = self.ui.seating
        fighters = f"You have {len(seating.fighters)} of {len(FIGHTERS)}. Medals unlock more."
        return [
            RungRow("Ladder", titles, rung.number, self._choose, play, help=targets_of(rung)),
            self.link("Survival", "survival", "A run of fifteen waves, alone or together."),
            Button("Single match", self._single, help="Any mode and map, with bots."),
            Button(
                "Training",
                partial(start_training, self.ui),
                "New? Start here" * self._career.is_new,
                colour=theme.GO,
                help="Learn to move, shoot and dash, in about two minutes.",
            ),
            self.link("Fighter", "fighter", fighters, seating.fighter(self.seat).name),
        ]

    def mouse_moved(self, at: Vec) -> None:
        super().mouse_moved(at)
        under = (rung for rung, tile in zip(RUNGS, self._tiles, strict=False) if tile.contains(at))
        self._hovered = next(filter(self._career.is_open, under), None)

    def act(self, action: MenuAction) -> None:
        if action is MenuAction.CLICK and self._hovered:
            self._rung = self._hovered
            self.row_list.focus = 0
            self.ui.play_sound("menu_move")
        else:
            super().act(action)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        pitch = (rect.width + TILE_GAP) / len(RUNGS)
        first = Rect(rect.x, rect.y, pitch - TILE_GAP, TILE_HEIGHT)
        self._tiles = [first._replace(x=rect.x + index * pitch) for index in range(len(RUNGS))]
        for rung, tile in zip(RUNGS, self._tiles, strict=True):
            self._draw_tile(canvas, tile, rung)

    def _draw_tile(self, canvas: Canvas, tile: Rect, rung: Rung) -> None:
        is_open = self._career.is_open(rung)
        colour = PLAYER_COLOURS[rung.star.colour]
        canvas.fill(tile, theme.PLATE, 0.7 if is_open else 0.3)
        if is_open:
            canvas.gradient(tile, colour, (0, 0.6 if rung is self._rung else 0.2), vertical=True)
        foot, alpha = (tile.centre.x, tile.bottom), 1 if is_open else LOCKED_ALPHA
        draw_portrait(canvas, self.host.media, rung.fighter, colour, foot, tile.width, alpha)
        number = NAME._replace(colour=theme.BRIGHT if is_open else theme.DISABLED)
        canvas.text(str(rung.number), (tile.x + 6, tile.y + 16), number)
        if medal := self._career.medal(rung):
            at = tile.right - MEDAL_SIZE / 2, tile.y + MEDAL_SIZE / 2 + 1
            draw_medal(canvas, self.host, at, medal, MEDAL_SIZE)
        if rung is self._rung or rung is self._hovered:
            canvas.outline(tile.inset(-2), theme.BRIGHT if rung is self._rung else theme.TRIM, 2)

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        rung = self._rung
        colour = PLAYER_COLOURS[rung.star.colour]
        stage = rect._replace(height=rect.height - 3 * LINE - INSET)
        canvas.fill(stage, theme.INK, 0.6)
        canvas.gradient(stage, colour, (0.4, 0))
        foot = stage.x + PORTRAIT / 2 + INSET, stage.bottom
        draw_portrait(canvas, self.host.media, rung.fighter, colour, foot, PORTRAIT)
        if level := self._level(rung.map):
            taken = PORTRAIT + INSET
            room = stage._replace(x=stage.x + taken, width=stage.width - taken)
            draw_map(canvas, level, room.inset(INSET))
        record = self._career.progress.rungs.get(rung.key)
        best = f"Best {clock(record.seconds)}" if record else ""
        y = stage.bottom + INSET + LINE / 2
        canvas.text(best, (rect.right, y), theme.right(DETAIL))
        room_left = rect.width - canvas.measure(best, DETAIL) - INSET
        theme.fit(canvas, _cast_of(rung), (rect.x, y), NAME._replace(colour=colour), room_left)
        lines = f"{rung.star.name}: {rung.star.style}", "  ·  ".join(rules_of(self.ui, rung))
        for index, line in enumerate(lines, 1):
            theme.fit(canvas, line, (rect.x, y + index * LINE), DETAIL, rect.width)

    def _choose(self, number: int) -> None:
        self._rung = RUNGS[number - 1]

    def _single(self) -> None:
        self.ui.seating.reset(self.ui.last_pad or 1)
        self.ui.open("match", self.seat)


def _cast_of(rung: Rung) -> str:
    sides = (("against", rung.enemies), ("with", rung.allies))
    text = "; ".join(f"{word} {', '.join(it.name for it in side)}" for word, side in sides if side)
    return text[0].upper() + text[1:]
