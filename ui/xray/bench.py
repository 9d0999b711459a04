"""What X-ray's parts share: the probe, the controls, and what the user has picked out."""

from dataclasses import dataclass, field

from engine.api import MessageKind, Packet, PacketSegment, Probe, SegmentKind, UiHost
from ui.xray.controls import Controls

BY_INTEREST = (
    SegmentKind.REMOVAL,
    SegmentKind.UPDATE,
    SegmentKind.RELIABLE,
    SegmentKind.EVENT,
    SegmentKind.STAT,
    SegmentKind.INPUT,
)


def headline(packet: Packet) -> PacketSegment:
    """The segment that a packet is known by. Of two alike, the younger entity's is the news."""

    def dullness(segment: PacketSegment) -> tuple[bool, bool, int, int]:
        rank = (*BY_INTEREST, SegmentKind.HEADER).index(segment.kind)
        return not segment.repairs, segment.routine, rank, -segment.entity

    return min(packet.segments, key=dullness)


@dataclass
class Bench:
    host: UiHost
    probe: Probe
    controls: Controls
    seat: int = 1  # whose link is shown
    panel: str = "link"
    overlays: set[str] = field(default_factory=lambda: {"ghosts", "flashes", "corrections"})
    packet: Packet | None = None
    segment: PacketSegment | None = None
    entity: int = 0
    topic: MessageKind | None = None
    # A lesson narrows the panels, and takes away what would spoil its script:
    guided: bool = False
    since: float = float("-inf")
    only: tuple[str, ...] = ()
    follow: str = ""

    @property
    def lit(self) -> set[int]:
        """The entities to point at, in every view."""
        if self.panel == "packet" and self.packet and not self.guided:
            return {segment.entity for segment in self.packet.segments}
        return {self.entity} if self.guided or self.panel == "entity" else set()

    def pick_packet(self, packet: Packet, segment: PacketSegment | None = None) -> None:
        self.panel, self.packet, self.segment = "packet", packet, segment or headline(packet)
        self.entity = self.segment.entity or self.entity

    def pick_entity(self, entity: int) -> None:
        self.panel, self.entity = "entity", entity

    def number(self, cvar: str) -> float:
        return float(self.probe.cvar(cvar, self.seat))

    def set(self, cvar: str, value: float) -> None:
        self.host.cvars.set(cvar, f"{value:g}", self.seat)
