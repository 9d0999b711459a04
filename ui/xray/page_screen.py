"""X-ray's views and panels, laid out for a web page. It implements `PageScreen`."""

from collections.abc import Iterator, Sequence

from engine.api import PEERS, SERVER, TICK, Canvas, Rect, ShownEffect, UserError, Vec, clamp, theme
from engine.api.xray.lessons import LessonStep
from engine.api.xray.packets import Cause, Packet
from engine.api.xray.pages import PacketWords, PageMoment, PagePart, TracedEffect
from ui.xray import causes, layout, link_diagram, styles
from ui.xray.lesson_screen import LessonScreen
from ui.xray.panels import PADDING, PANELS, compare
from ui.xray.panels.packet import summary_of
from ui.xray.state import XrayState
from ui.xray.views import SideBySideViews
from ui.xray.widgets import Widgets

MATCH_VIEW = Vec(640, 400)  # units, as are the next three
LESSON_VIEW, WIDE_VIEW = 540, 700
PANEL_TOP = 1000  # below any view
# Shapes of a lesson's view, as its width over its height. In a wider one the HUD is too small.
WIDE, WITH_HUD, SHAPES = 2.9, 1.8, (1.2, 3.6)
# Each panel's width in units, in the pieces that a narrow page puts one under another.
PIECES = {
    "entity": (720,),
    "bytes": (540, 460),
    "compare": (530, 530),
    "talk": (352, 630),
    "clocks": (680, 231),
    "shots": (306, 600),
    "peers": (650, 357),
}


class _NoButtons(Widgets):
    """On a page they could not be pressed."""

    def button(self, *_: object, **__: object) -> None:
        pass


class PageScreen:
    colours = styles.SEGMENT_COLOURS

    def __init__(self, state: XrayState) -> None:
        self._state = state
        state.widgets = _NoButtons()
        self._views = SideBySideViews(state)
        self._lesson = lesson = state.xray.course.lesson
        self._causes: dict[object, Cause | None] = {}  # of the effects in the last frame
        self.panel: Sequence[PagePart] = ()
        self.opens_packets = bool(lesson and lesson.step.panel == "packet")
        compared = compare.titles(state.timeline.compared())
        if lesson:
            self._step = step = lesson.step
            self._shown: Sequence[int] = () if step.table else step.views
            self.seat = step.seat
            self.panel = _pieces_of(step.panel)
            names = [] if step.table else [state.name_of(who) for who in step.views] or compared
            size = _size_of_view(step, len(names))
        else:
            state.panel = ""
            self.seat = state.seat
            server = [] if state.probe.remote or compared else [SERVER]
            self._shown = [SERVER] if state.shows_guest else [*server, state.seat]
            if state.in_duel:
                self._shown = PEERS
                self.seat = state.seat = PEERS[0]
            names = [state.name_of(who) for who in self._shown] + compared * (not state.shows_guest)
            size = MATCH_VIEW
        self._area = Rect(0, 0, (size.x + layout.GAP) * len(names) - layout.GAP, size.y)
        boxes = layout.columns(self._area, len(names)) if names else []
        self.views = [PagePart(*each) for each in zip(names, boxes, strict=True)]

    def draw_views(self, canvas: Canvas) -> PageMoment:
        state, lesson = self._state, self._lesson
        state.widgets.begin(canvas)
        if lesson:
            on_show = state.xray.course.lesson is lesson and state.timeline.probe is state.probe
            if not (on_show and lesson.step is self._step):
                raise UserError("the page is not finished, as the lesson has left its step")
            LessonScreen.follow_step(state, lesson)
            if self.views:
                self._views.draw_lesson(canvas, self._area, lesson, playable=False)
        elif state.shows_guest or state.in_duel:
            self._views.draw_match(canvas, self._area)
        else:
            self._views.draw_in(canvas, [each.box for each in self.views], self._shown)
        selected = (state.packet, state.segment) if state.packet and state.segment else None
        return PageMoment(list(self._traced_effects()), selected, link_diagram.ends_of(state))

    def draw_panel(self, canvas: Canvas) -> None:
        first, last = self.panel[0].box, self.panel[-1].box
        whole = first._replace(width=last.right - first.x)
        canvas = canvas.region(whole)
        PANELS[self._step.panel].draw(canvas, theme.whole(canvas).inset(PADDING), self._state)

    def words(self, packet: Packet, now: float) -> PacketWords:
        self._state.packet = None  # so that it is labelled as any other is
        flying, lost = (link_diagram.label_of(packet, it, self._state) for it in (False, True))
        priority, tag, _ = flying or (0, "", None)
        titles = [styles.segment_title(each) for each in packet.segments]
        summaries = summary_of(packet, packet.sent - TICK), summary_of(packet, now)
        return PacketWords(summaries, titles, tag, lost[1] if lost else "", priority)

    def _traced_effects(self) -> Iterator[TracedEffect]:
        """Finding a cause is slow, so it is done once for as long as an effect lasts."""
        state, known, self._causes = self._state, self._causes, {}
        for view, who in enumerate(self._shown):
            for effect in state.clickable_effects(who):
                key = who, _identity(effect, state.probe.tick)
                cause = known[key] if key in known else causes.cause_of(effect, state.probe, who)
                self._causes[key] = cause
                if cause:
                    yield TracedEffect(view, effect, cause)


def _identity(effect: ShownEffect, tick: int) -> object:
    made = tick - effect.age if effect.age else 0
    return effect.name, effect.cause, effect.entity, effect.origin, effect.text, made


def _size_of_view(step: LessonStep, count: int) -> Vec:
    """The page shows a wide view, or one that is alone, across its whole width."""
    shape = clamp(step.view.width / step.view.height, *SHAPES)
    shape = min(shape, WITH_HUD) if step.hud else shape
    width = WIDE_VIEW if shape >= WIDE or count == 1 else LESSON_VIEW
    return Vec(width, round(width / shape))


def _pieces_of(panel: str) -> list[PagePart]:
    pieces, x = [], 0
    for width in PIECES.get(panel, ()):
        box = Rect(x, PANEL_TOP, width, PANELS[panel].height)
        pieces.append(PagePart(PANELS[panel].title, box))
        x += width
    return pieces
