"""What ui provides so that X-ray can be recorded for a web page. docs/browser.md describes those.

ui draws on a canvas that keeps the calls, and the page's script makes the same calls again.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from engine.api.canvas import Canvas
from engine.api.cgame import SegmentKind, ShownEffect
from engine.api.xray.packets import Cause, Packet
from engine.common.geometry import Rect
from engine.common.maps.level import Colour


class PagePart(NamedTuple):
    """A rectangle of the canvas, which the page places wherever it fits."""

    label: str  # for those who cannot see it
    box: Rect


class TracedEffect(NamedTuple):
    view: int  # an index of the screen's `views`
    effect: ShownEffect
    cause: Cause


class PageMoment(NamedTuple):
    """What the page needs of one moment, besides its drawing."""

    effects: Sequence[TracedEffect] = ()
    selected: Cause | None = None  # what a lesson points at
    ends: Sequence[Sequence[str]] = ()  # for each end of the link: its name, and then some facts


class PacketWords(NamedTuple):
    summaries: tuple[str, str]  # while it crosses the link, and afterwards
    titles: Sequence[str]  # of its segments
    tag: str  # while it crosses the link; "" for none
    lost_tag: str
    tag_priority: int  # 0 is placed first


class PageScreen(Protocol):
    """X-ray as it was set up when this was made. It draws whichever moment its probe shows."""

    @property
    def views(self) -> Sequence[PagePart]: ...
    @property
    def panel(self) -> Sequence[PagePart]:
        """The pieces of a lesson's panel, from the left. The page has a Packet panel of its own."""

    @property
    def opens_packets(self) -> bool:
        """Whether that is the lesson's panel."""

    @property
    def seat(self) -> int:
        """Whose link is shown."""

    @property
    def colours(self) -> Mapping[SegmentKind, Colour]: ...

    def draw_views(self, canvas: Canvas) -> PageMoment:
        """Raises UserError if a lesson has left the step that this was made for."""

    def draw_panel(self, canvas: Canvas) -> None: ...

    def words(self, packet: Packet, now: float) -> PacketWords: ...


class UiWithPages(Protocol):
    """What more ui provides than `Ui`."""

    def page_screen(self, seat: int) -> PageScreen:
        """X-ray must be on. A lesson's step chooses its own seat."""
