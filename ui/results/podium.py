"""The end of a cup: its first four on a podium that fills the screen."""

import math
from functools import partial
from random import Random

from engine.api import Canvas, Rect, clamp, theme, uncoloured
from game.shared.configstrings import PlayerInfo
from game.shared.portraits import draw_portrait
from game.shared.teams import PLAYER_COLOURS
from ui.couch.cup import Cup
from ui.couch.cup_setup import start_cup
from ui.interface import Interface
from ui.keys import MenuAction
from ui.results.after_match import AfterMatchPage, draw_wins
from ui.rows import Button, Row

COLUMNS = (0, -1, 1, 2)  # where each of the first four stands, from the champion
# By place: the step's height and the portrait's size, in units, and the numeral's colour.
PLACES = (
    (200, 276, theme.GOLD),
    (140, 220, (200, 210, 225)),
    (112, 205, (205, 127, 70)),
    (88, 190, theme.MUTED),
)
STEP_WIDTH, DEPTH, FLOOR = 268, 16, 84  # units; the last is the room below the steps
RAYS, TROPHY, CROWN = 900, 124, 30
RISE_TIME, RISE_GAP = 0.35, 0.2  # seconds for a fighter to come up, and from one to the next
CONFETTI, FALL_TIME = 90, 6.0  # pieces; seconds
BUTTON = (230, 42)  # units
TITLE = theme.centred(theme.bold(58))
NAME = theme.centred(theme.bold(32))


class PodiumMenu(AfterMatchPage):
    """Its rows lie side by side along the bottom, to leave the picture clear."""

    covers_view = True
    min_size = (1140, 720)

    def __init__(self, ui: Interface, seat: int, cup: Cup) -> None:
        super().__init__(ui, seat)
        self._cup = cup
        ranking = cup.ranking(self.host.configstring)[: len(COLUMNS)]
        self._wins = {each: cup.wins[each.name] for each in ranking}
        self._champions = [each for each in ranking if self._wins[each] >= cup.rules.goal]
        names = " and ".join(uncoloured(each.name) for each in self._champions)
        verb = "wins" if len(self._champions) == 1 else "win"
        self.title = f"{names} {verb} the cup" if names else "The cup is over"
        self._shown_for = 0.0  # seconds
        self._posing = False  # a photo is being taken, so the rows are left out
        self._has_photo = False
        ui.play_sound("victory")

    def rows(self) -> list[Row]:
        return self.with_leave(
            Button("Another cup", partial(start_cup, self.ui, self._cup.rules)),
            self.link("Change the game", "cup"),
            Button("Saved in screenshots" if self._has_photo else "Take a photo", self._photograph),
        )

    def act(self, action: MenuAction) -> None:
        turned = {MenuAction.LEFT: MenuAction.UP, MenuAction.RIGHT: MenuAction.DOWN}
        super().act(turned.get(action, action))

    def think(self, seconds: float) -> None:
        super().think(seconds)
        self._shown_for += seconds

    def draw(self, canvas: Canvas) -> None:
        width, height = canvas.size
        floor = height - FLOOR
        columns = COLUMNS[: len(self._wins)]
        middle = (min(columns, default=0) + max(columns, default=0)) / 2
        places = [width / 2 + (each - middle) * STEP_WIDTH for each in columns]
        colour = self._champions[0].colour if self._champions else theme.TRIM
        canvas.fill(theme.whole(canvas), theme.INK)
        canvas.gradient(Rect(0, 0, width, floor), colour, (0.04, 0.26), vertical=True)
        if places:
            at = places[0], floor - PLACES[0][0] - PLACES[0][1] / 2
            canvas.image(self.host.media.image("rays"), at, RAYS, paint=colour)
        canvas.fill(Rect(0, floor, width, FLOOR), theme.INK)
        canvas.gradient(Rect(0, floor, width, FLOOR), colour, (0.22, 0), vertical=True)
        self._draw_confetti(canvas.region(Rect(0, 0, width, floor)))
        for x, player in reversed(list(zip(places, self._wins, strict=True))):
            self._draw_place(canvas, x, floor, player)
        theme.fit(canvas, self.title.upper(), (width / 2, 92), TITLE, width - 2 * theme.PADDING)
        if not self._posing:
            count = len(self.rows())
            bar = Rect((width - count * BUTTON[0]) / 2, floor + 24, count * BUTTON[0], BUTTON[1])
            self.row_list.draw_across(canvas, bar, theme.LABEL._replace(size=22))
            draw_wins(self.ui, canvas)

    def _draw_place(self, canvas: Canvas, x: float, floor: float, player: PlayerInfo) -> None:
        """Those who won as many rounds share a place."""
        media = self.host.media
        wins, colour = self._wins[player], player.colour
        place = sum(each > wins for each in self._wins.values())
        height, size, metal = PLACES[place]
        step = Rect(x - STEP_WIDTH / 2 + 5, floor - height, STEP_WIDTH - 10, height)
        back = step.y - DEPTH
        top = [(step.x + DEPTH, back), (step.right - DEPTH, back), (step.right, step.y), step[:2]]
        canvas.polygon(top, theme.EDGE)
        # The last place comes up first, from behind its step.
        began = (len(PLACES) - 1 - place) * RISE_GAP
        hidden = (1 - clamp((self._shown_for - began) / RISE_TIME, 0, 1)) ** 3
        stage = canvas.region(Rect(0, 0, canvas.size.x, step.y - DEPTH / 3))
        foot = x, stage.size.y + size * hidden
        draw_portrait(stage, media, player.fighter, colour, foot, size)
        canvas.fill(step, theme.STEEL)
        canvas.gradient(step, colour, (0.55, 0.1), vertical=True)
        gleam = (step.x + 26, step.y), (step.x + 70, step.y), (step.x + 44, floor), (step.x, floor)
        canvas.polygon(gleam, theme.BRIGHT, 0.08)
        canvas.fill(step._replace(height=4), metal)
        theme.fit(canvas, player.name, (x, step.y + 30), NAME, step.width - 16)
        pitch = min(CROWN, (step.width - 20) / self._cup.rules.goal)
        for index in range(self._cup.rules.goal):
            at = x + (index + 0.5 - self._cup.rules.goal / 2) * pitch, step.y + 66
            if index < wins:
                canvas.image(media.image("crown"), at, pitch)
            else:
                canvas.circle(at, pitch / 6, theme.INK, alpha=0.6)
        if player in self._champions:
            canvas.image(media.image("trophy"), (x, floor - TROPHY * 0.38), TROPHY)

    def _draw_confetti(self, canvas: Canvas) -> None:
        random = Random(0)
        width, height = canvas.size
        colours = [theme.GOLD, *PLAYER_COLOURS.values()]
        for piece in range(CONFETTI):
            x = random.random() * width
            time = self._shown_for / FALL_TIME * random.uniform(0.7, 1.3) + random.random()
            at = x + 14 * math.sin(time * 18), time % 1 * height
            image = self.host.media.image(f"shard_{piece % 3}")
            angle = int(time * 30 + piece) % 12 * 30  # in steps, as the renderer caches each
            canvas.image(image, at, 24, angle, paint=colours[piece % len(colours)])

    def _photograph(self) -> None:
        self._posing = True
        self._has_photo = self.ui.run("screenshot")
        self._posing = False
