"""The card that sets the two sides face to face, in the first part of a rung's countdown."""

from collections.abc import Sequence

from engine.api import TICK, Canvas, Colour, KeyPress, Rect, clamp, theme
from game.shared.configstrings import read_match
from game.shared.fighters import Fighter
from game.shared.opponents import Opponent
from game.shared.portraits import draw_bubble, draw_portrait
from game.shared.teams import PLAYER_COLOURS
from ui.interface import Overlay
from ui.keys import MenuAction, action_of
from ui.solo.career import Career
from ui.solo.menus import rules_of, targets_of
from ui.solo.rungs import Rung

LEAVES_AT = 1.6  # seconds before play, which the player has for finding themselves
SLIDE_TIME, FADE_TIME = 0.3, 0.2  # seconds
HEAD, FLOOR = 110, 168  # units: the room above the two sides, and below them
FRONT, BEHIND, STAGGER = 340, 220, 164  # units: portraits' sizes, and from one to the next
RAYS = 660  # units
SLANT, SPREAD = 50, 0.262  # units, of the line between the sides; from the middle, in widths
VERSUS = theme.centred(theme.bold(104, theme.GOLD))
NAME = theme.centred(theme.bold(44))
TITLE, CAPTION = theme.centred(theme.TITLE), theme.centred(theme.SMALL._replace(colour=theme.TEXT))

Figure = tuple[Fighter, Colour, str]  # with its paint and its name
SWARM = Fighter("Swarm", has_crest=False), theme.DANGER, "The swarm"  # if no opponent is an enemy


class VersusCard(Overlay):
    """The match runs under it, so a press only takes it away sooner."""

    _rung: Rung | None = None  # while it is up
    _shown_for = 0.0  # seconds
    _left = 0.0  # seconds until it has gone
    _dismissed = False

    @property
    def covers_view(self) -> bool:
        return self._is_shown and self._left >= FADE_TIME

    @property
    def _is_shown(self) -> bool:
        return bool(self._rung) and not (self._dismissed or self.ui.active or self.ui.xray.is_on)

    def think(self, seconds: float) -> None:
        match = read_match(self.host.configstring)
        self._left = (match.ends - self.host.tick()) * TICK - LEAVES_AT
        due = match.frozen and self._left > 0 and self.ui.in_play
        self._rung = self.ui.overlay(Career).rung if due else None
        self._shown_for = self._shown_for + seconds if self._rung else 0
        self._dismissed &= bool(self._rung)

    def key(self, press: KeyPress) -> bool:
        chosen = action_of(press) in (MenuAction.SELECT, MenuAction.CLICK)
        self._dismissed |= chosen and self._shown_for > SLIDE_TIME
        return False

    def draw(self, screen: Canvas) -> None:
        rung, player = self._rung, self.ui.seating.player(1)
        if not (rung and player and self._is_shown):
            return
        canvas = screen.fitted(1180, 720)
        staying = clamp(self._left / FADE_TIME, 0, 1)
        canvas.fill(theme.whole(canvas), theme.INK, staying)
        arrived = 1 - (1 - clamp(self._shown_for / SLIDE_TIME, 0, 1)) ** 3
        away = (1 - arrived * staying) * canvas.size.x / 2
        ours = [(player.fighter, player.colour, player.name), *_figures(rung, list(rung.allies))]
        self._draw_side(canvas, -1, away, ours)
        self._draw_side(canvas, 1, away, _figures(rung, list(rung.enemies)) or [SWARM])
        if not away:
            self._draw_words(canvas, rung)

    def _draw_side(self, canvas: Canvas, side: int, away: float, figures: Sequence[Figure]) -> None:
        """`side` is -1 for the left. The first figure is in front. `away` moves all outwards."""
        width, height = canvas.size
        floor = height - FLOOR
        middle, edge = width / 2 + side * (away + 5), width / 2 + side * width / 2
        colour = figures[0][1]
        corners = (middle + SLANT, HEAD), (edge, HEAD), (edge, floor), (middle - SLANT, floor)
        canvas.polygon(corners, _darkened(colour))
        canvas.line([corners[0], corners[3]], colour, 4)
        front = _front(canvas, side) + side * away
        band = canvas.region(Rect(0, HEAD, width, floor - HEAD))
        band.image(self.host.media.image("rays"), (front, band.size.y * 0.55), RAYS, paint=colour)
        places = (front, front + side * STAGGER, front - side * STAGGER)
        for index, (x, (fighter, paint, _)) in reversed(
            list(enumerate(zip(places, figures, strict=False)))
        ):
            size = BEHIND if index else FRONT
            draw_portrait(canvas, self.host.media, fighter, paint, (x, floor), size)
        canvas.fill(Rect(min(edge, middle - SLANT), floor, abs(edge - middle + SLANT), 5), colour)
        names = " · ".join(name for *_, name in figures)
        theme.fit(canvas, names, (front, floor + 42), NAME._replace(colour=colour), width * 0.44)

    def _draw_words(self, canvas: Canvas, rung: Rung) -> None:
        width, height = canvas.size
        middle, floor = width / 2, height - FLOOR
        canvas.text(f"RUNG {rung.number}  ·  {rung.title.upper()}", (middle, 42), TITLE)
        canvas.text("  ·  ".join(rules_of(self.ui, rung)), (middle, 84), CAPTION)
        canvas.text("VS", (middle, (HEAD + floor) / 2), VERSUS)
        if rung.star in rung.enemies:
            tip = _front(canvas, 1), floor - FRONT - 4
            draw_bubble(canvas, rung.star.greeting, tip, 24, PLAYER_COLOURS[rung.star.colour])
        mutators = self.ui.catalogue.known_mutators(rung.mutator)
        advice = [f"^3{each.title}:^7 {each.help}" for each in mutators]
        advice = advice or [f"^3{rung.star.name}:^7 {rung.star.style}"]
        for index, line in enumerate([*advice, targets_of(rung)]):
            theme.fit(canvas, line, (middle, floor + 98 + 32 * index), CAPTION, width - 40)


def _figures(rung: Rung, side: list[Opponent]) -> list[Figure]:
    """With the rung's star first."""
    side.sort(key=lambda each: each is not rung.star)
    return [(Fighter(it.name), PLAYER_COLOURS[it.colour], it.name) for it in side]


def _front(canvas: Canvas, side: int) -> float:
    """The x of a side's first figure."""
    return canvas.size.x * (0.5 + side * SPREAD)


def _darkened(colour: Colour) -> Colour:
    red, green, blue = (
        round(0.2 * it + 0.8 * ink) for it, ink in zip(colour, theme.INK, strict=True)
    )
    return red, green, blue
