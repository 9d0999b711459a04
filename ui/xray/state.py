"""The state that all the parts of an X-ray screen share, such as what the user has selected."""

from dataclasses import dataclass, field

from engine.api import MessageKind, Packet, PacketSegment, Probe, SegmentKind, UiHost
from ui.xray.widgets import Widgets

BY_INTEREST = (  # the most interesting first
    SegmentKind.REMOVAL,
    SegmentKind.UPDATE,
    SegmentKind.RELIABLE,
    SegmentKind.EVENT,
    SegmentKind.STAT,
    SegmentKind.INPUT,
)


def main_segment(packet: Packet) -> PacketSegment:
    """The most interesting segment of a packet, which labels it and is selected with it.

    A repair comes first, then what is not routine, then BY_INTEREST, then the newest entity.
    """

    def order(segment: PacketSegment) -> tuple[bool, bool, int, int]:
        rank = (*BY_INTEREST, SegmentKind.HEADER).index(segment.kind)
        return not segment.repairs, segment.routine, rank, -segment.entity

    return min(packet.segments, key=order)


@dataclass
class XrayState:
    host: UiHost
    probe: Probe
    widgets: Widgets
    seat: int = 1  # whose link is shown
    panel: str = "link"  # a key of PANELS, or "" for none
    overlays: set[str] = field(default_factory=lambda: {"ghosts", "flashes", "corrections"})
    # What the user has selected:
    packet: Packet | None = None
    segment: PacketSegment | None = None
    entity: int = 0
    message_kind: MessageKind | None = None  # the Talk panel lists only this kind
    # What a lesson's step sets:
    in_lesson: bool = False  # hides the buttons that would disturb the step's script
    since: float = float("-inf")  # effects and messages from before this time are hidden
    message_prefixes: tuple[str, ...] = ()  # the Talk panel lists only what starts with one
    followed_type: str = ""  # ghosts, flashes and costs are shown only for this entity type

    @property
    def highlighted(self) -> set[int]:
        """The ids of the entities that every view draws a ring around."""
        if self.panel == "packet" and self.packet and not self.in_lesson:
            return {segment.entity for segment in self.packet.segments}
        return {self.entity} if self.in_lesson or self.panel == "entity" else set()

    def select_packet(self, packet: Packet, segment: PacketSegment | None = None) -> None:
        self.panel, self.packet, self.segment = "packet", packet, segment or main_segment(packet)
        self.entity = self.segment.entity or self.entity

    def select_entity(self, entity: int) -> None:
        self.panel, self.entity = "entity", entity

    def cvar(self, name: str) -> float:
        """A cvar's value for the shown seat, in the match or lesson that the probe is on."""
        return float(self.probe.cvar(name, self.seat))

    def set_cvar(self, name: str, value: float) -> None:
        self.host.cvars.set(name, f"{value:g}", self.seat)
