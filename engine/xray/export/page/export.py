"""`export NAME.html`: one file that plays a part of a history, or of a demo."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.api.canvas import Canvas
from engine.api.cgame import SegmentKind
from engine.api.xray.history import TimeSpan
from engine.api.xray.lessons import Lesson
from engine.api.xray.packets import Packet, step_at
from engine.api.xray.pages import PacketWords, PageMoment, PagePart, PageScreen
from engine.common.clock import TICK
from engine.common.geometry import Rect
from engine.common.maps.level import TILE, Colour
from engine.common.taps import SERVER
from engine.common.work import Work, counted, in_thread
from engine.record.demo_seat import DemoSeat
from engine.record.history import History
from engine.record.replay import TrackReplay
from engine.xray.export.page.art import Art, ArtSource
from engine.xray.export.page.document import Templates, pack
from engine.xray.export.page.recording import Recording
from engine.xray.probe import HistoryProbe

LOOK_BACK = 10  # seconds before the page begins, in which an effect's cause is looked for
DRAWING = 0.9  # the share of the work
DEMO_VIEW = Rect(0, 0, 960, 540)
LESSON_TILE = 56  # pixels: a lesson's views are close up


class PageTools(NamedTuple):
    """What the front end provides for making pages."""

    assets: Path
    art: ArtSource
    screen: Callable[[int], PageScreen]  # as `UiWithPages.page_screen`

    def templates(self) -> Templates:
        return Templates(self.assets, self.art.fonts)


class Words(NamedTuple):
    title: str  # "" for the map's
    paragraphs: Sequence[str]
    table: Sequence[Sequence[str]] = ()


def page_of_history(
    tools: PageTools,
    probe: HistoryProbe,
    history: History,
    span: TimeSpan,
    seat: int,
    lesson: Lesson | None,
) -> Work[bytes]:
    """Call this with X-ray on. `history` is a copy of the probe's, which this may alter."""
    art = Art(tools.art, LESSON_TILE if lesson else TILE)
    recording = Recording(tools.screen(seat), art, lesson.step.speed if lesson else 1)
    steps = list(range(step_at(span.start), step_at(span.end) + 1))
    span = TimeSpan(steps[0] * TICK, steps[-1] * TICK)
    remote = "The server was on another machine, so this has the client's end only."
    words = Words("", [remote] * history.remote)
    if lesson:
        step, caption = lesson.step, lesson.caption
        if caption and step.question:
            caption = f"^2{step.question.choices[step.question.answer]}.^7 {caption}"
        texts = step.title, step.watch, caption
        words = Words(lesson.listing.title, texts, lesson.table)

    def work() -> Work[bytes]:
        replays: dict[int, TrackReplay] = {}
        for packets in history.packets.values():
            packets[:] = [each for each in packets if each.sent > span.start - LOOK_BACK]
        for packet in history.packets.get(seat, ()):
            _ = packet.segments  # or the first frame would dissect them all at once
            yield 0
        for who in {SERVER, seat}:
            with probe.at(history, replays, span.start):
                probe.cgame(who)
            yield 0
        for done, number in counted(steps):
            with probe.at(history, replays, number * TICK):
                recording.add_frame(lesson.readings() if lesson else (), number == steps[-1])
            yield done * DRAWING
        with probe.at(history, replays, span.end):
            packing = recording.packed(probe, span)
        return (yield from _document(tools, art, (yield from packing), words))

    return work()


def page_of_demo(tools: PageTools, demo: DemoSeat, seconds: float) -> Work[bytes]:
    """It has so many seconds around the moment that is shown."""
    start = max(0, min(demo.position - seconds / 2, demo.length - seconds))
    span = TimeSpan(start, min(start + seconds, demo.length))
    art, replay = Art(tools.art, TILE), demo.silent_replay()
    screen = _DemoScreen()
    recording = Recording(screen, art)
    for done, step in counted(list(range(step_at(span.start), step_at(span.end)))):
        screen.draw = partial(replay.at(step).draw, fraction=1.0, override=None)
        recording.add_frame()
        yield done * DRAWING
    note = "A demo holds what one client was told, so it has no server's view and no packets."
    run = yield from recording.packed(None, span)
    return (yield from _document(tools, art, run, Words(demo.name, [note])))


class _DemoScreen:
    """Implements `PageScreen`, with one view and no link."""

    views = (PagePart("CLIENT 1", DEMO_VIEW),)
    panel = ()
    opens_packets = False
    seat = 1
    draw: Callable[[Canvas], None]

    @property
    def colours(self) -> Mapping[SegmentKind, Colour]:
        return {}

    def draw_views(self, canvas: Canvas) -> PageMoment:
        self.draw(canvas.region(DEMO_VIEW))
        return PageMoment()

    def draw_panel(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def words(self, packet: Packet, now: float) -> PacketWords:
        raise NotImplementedError


def _document(tools: PageTools, art: Art, run: object, words: Words) -> Work[bytes]:
    data = {"run": (yield from pack(run)), "art": (yield from pack((yield from art.packed())))}
    templates = yield from in_thread(tools.templates)
    title = words.title or art.title
    fill = partial(templates.fill, "export.html", title=title, words=words, data=data)
    return (yield from in_thread(fill))
