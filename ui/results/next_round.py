"""Between a cup's rounds, whoever is last chooses the next from three variants."""

from collections.abc import Sequence

from engine.api import Canvas, KeyPress, Rect, Vec, theme, uncoloured
from game.shared.configstrings import PlayerInfo
from game.shared.map_preview import draw_map
from game.shared.portraits import draw_portrait
from ui import keys
from ui.couch.cup import Cup, Variant, start_round
from ui.couch.lobby import MOVES
from ui.interface import Interface, Menu
from ui.keys import MenuAction, action_of

# Seconds: until the card with the focus is taken; the same if a bot chooses, and for each card that
# it looks at; for which a press, which may be meant for the screen before, is ignored.
TIME_LIMIT, BOT_TIME, BOT_GLANCE, QUIET = 10.0, 3.0, 0.6, 0.5
CARD, GAP, PICTURE = (340, 400), 22, 210  # units, as are the next three
HEAD, PORTRAIT, LIFT = 170, 170, 10
MAX_LINES, LINE = 3, 25
TITLE = theme.TITLE._replace(size=46)
RULE = theme.centred(theme.SMALL._replace(colour=theme.TEXT))


def last_place(ui: Interface, cup: Cup) -> PlayerInfo | None:
    """Of the seats and the bots, as a guest has no such screen. In a tie, a person chooses."""
    ours = set(map(ui.host.slot, ui.host.seats()))
    able = [each for each in cup.ranking(ui.host.configstring) if each.skill or each.slot in ours]
    return min(reversed(able), key=lambda it: (cup.wins[it.name], bool(it.skill)), default=None)


class NextRoundMenu(Menu):
    """The match is left running, so that a free pad can still join."""

    pauses = False
    min_size = (1110, 700)

    def __init__(
        self, ui: Interface, cup: Cup, offers: Sequence[Variant], chooser: PlayerInfo
    ) -> None:
        seat = next((each for each in ui.host.seats() if ui.host.slot(each) == chooser.slot), 0)
        super().__init__(ui, seat)  # 0 for a bot
        self._cup = cup
        self.offers = offers
        self.chooser = chooser
        self.focus = len(offers) // 2
        self._limit = TIME_LIMIT if seat else BOT_TIME
        self._shown_for = 0.0  # seconds
        self._cards: list[Rect] = []  # as they were last drawn
        self._over_card = False

    def think(self, seconds: float) -> None:
        if not self.ui.seating.match_is_over:
            self.close()
        elif not self.ui.is_paused:
            glances = self._shown_for // BOT_GLANCE
            self._shown_for += seconds
            if self._shown_for >= self._limit:
                self._choose()
            elif not self.seat and glances < self._shown_for // BOT_GLANCE < len(self.offers):
                self._move(self._cup.random.choice((-1, 1)))

    def key(self, press: KeyPress) -> None:
        device = self.ui.seating.device(press.seat)
        table = press.seat if press.pad or not device else device.keyboard
        bind = self.host.binds(table).get(press.key, "") if press.down else ""
        if bind == "togglemenu" and not press.repeat:
            self.ui.open("pause", press.seat)
        elif press.seat == self.seat and self._shown_for >= QUIET:
            fired = bind == "+attack" and not (press.repeat or keys.is_mouse(press.key))
            self.act(MenuAction.SELECT if fired else MOVES.get(bind) or action_of(press))

    def act(self, action: MenuAction | None) -> None:
        if action in (MenuAction.LEFT, MenuAction.RIGHT):
            self._move(1 if action is MenuAction.RIGHT else -1)
        elif action is MenuAction.SELECT or (action is MenuAction.CLICK and self._over_card):
            self._choose()

    def mouse_moved(self, at: Vec) -> None:
        under = [index for index, card in enumerate(self._cards) if card.contains(at)]
        self._over_card = bool(under) and self.seat == self.ui.seating.seat_of_keyboard(1)
        if self._over_card:
            self.focus = under[0]

    def back(self) -> None:
        self.ui.open("pause", self.host.seats()[0])

    def draw(self, canvas: Canvas) -> None:
        colour = self.chooser.colour
        count = len(self.offers)
        area = theme.middle(canvas, count * (CARD[0] + GAP) - GAP, HEAD + GAP + CARD[1] + 70)
        theme.dim_screen(canvas, 0.94)
        self._draw_head(canvas, area._replace(height=HEAD))
        top = area.y + HEAD + GAP + LIFT
        self._cards = [Rect(area.x + index * (CARD[0] + GAP), top, *CARD) for index in range(count)]
        for index, (card, variant) in enumerate(zip(self._cards, self.offers, strict=True)):
            focused = index == self.focus
            self._draw_card(canvas, card._replace(y=top - LIFT * focused), variant, focused)
        if self.seat:
            hints = [("Left", ""), ("Right", "Choose"), ("Fire", "Play it")]
            theme.hints(canvas, (area.x, area.bottom - 24), hints)
        left = 1 - self._shown_for / self._limit
        canvas.fill(Rect(area.x, area.y + HEAD, area.width, 5), theme.PLATE)
        canvas.fill(Rect(area.x, area.y + HEAD, area.width * left, 5), colour)

    def _draw_head(self, canvas: Canvas, rect: Rect) -> None:
        cup, who = self._cup, self.chooser
        foot = rect.x + PORTRAIT / 2, rect.bottom
        draw_portrait(canvas, self.host.media, who.fighter, who.colour, foot, PORTRAIT)
        left = rect.x + PORTRAIT + GAP
        room = rect.right - left
        title = f"{uncoloured(who.name)} chooses".upper()
        theme.fit(canvas, title, (left, rect.bottom - 82), TITLE._replace(colour=who.colour), room)
        text = f"Last place picks round {len(cup.rounds) + 1}."
        text += "  ^3It is match point." * cup.is_at_match_point
        theme.fit(canvas, text, (left, rect.bottom - 34), theme.LABEL, room)

    def _draw_card(self, canvas: Canvas, card: Rect, variant: Variant, focused: bool) -> None:
        level, mutator = self._cup.rules.maps[variant.map], variant.mutator
        theme.panel(canvas, card, self.chooser.colour if focused else theme.EDGE)
        inner, x = card.inset(14), card.centre.x
        title = f"{variant.mode.title}, on {level.title or level.name}"
        heading = theme.centred(theme.HEADING._replace(size=24))
        theme.fit(canvas, title, (x, card.y + 32), heading, inner.width)
        draw_map(canvas, level, inner._replace(y=card.y + 58, height=PICTURE))
        y = card.y + 58 + PICTURE + 32
        name = theme.centred(theme.TITLE._replace(size=34, colour=theme.GOLD))
        theme.fit(canvas, mutator.title if mutator else "Classic", (x, y), name, inner.width)
        rule = mutator.help if mutator else variant.mode.objective
        for index, line in enumerate(canvas.wrap(rule, RULE, inner.width)[:MAX_LINES]):
            canvas.text(line, (x, y + 34 + index * LINE), RULE)
        if focused:
            canvas.outline(card.inset(-3), self.chooser.colour, 4)
        else:
            canvas.fill(card, theme.INK, 0.25)

    def _move(self, step: int) -> None:
        self.focus = (self.focus + step) % len(self.offers)
        self.ui.play_sound("menu_move")

    def _choose(self) -> None:
        self.close()
        self.ui.play_sound("menu_select")
        self._cup.rounds.append(self.offers[self.focus])
        start_round(self.host, self.ui.seating, self._cup)
