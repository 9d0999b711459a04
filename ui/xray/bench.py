"""What X-ray's parts share: the probe, the controls, and what the user has picked out."""

from dataclasses import dataclass, field

from engine.api import Cargo, Packet, Parcel, Probe, Topic, UiHost
from ui.xray.controls import Controls

BY_INTEREST = (Cargo.REMOVAL, Cargo.UPDATE, Cargo.RELIABLE, Cargo.EVENT, Cargo.STAT, Cargo.INPUT)


def headline(packet: Packet) -> Parcel:
    """The parcel that a packet is known by. Of two alike, the younger entity's is the news."""

    def dullness(parcel: Parcel) -> tuple[bool, bool, int, int]:
        rank = (*BY_INTEREST, Cargo.HEADER).index(parcel.cargo)
        return not parcel.repairs, parcel.routine, rank, -parcel.entity

    return min(packet.parcels, key=dullness)


@dataclass
class Bench:
    host: UiHost
    probe: Probe
    controls: Controls
    seat: int = 1  # whose link is shown
    panel: str = "link"
    overlays: set[str] = field(default_factory=lambda: {"ghosts", "flashes", "corrections"})
    packet: Packet | None = None
    parcel: Parcel | None = None
    entity: int = 0
    topic: Topic | None = None
    # A lesson narrows the panels, and takes away what would spoil its script:
    guided: bool = False
    since: float = float("-inf")
    only: tuple[str, ...] = ()
    follow: str = ""

    @property
    def lit(self) -> set[int]:
        """The entities to point at, in every view."""
        if self.panel == "packet" and self.packet and not self.guided:
            return {parcel.entity for parcel in self.packet.parcels}
        return {self.entity} if self.guided or self.panel == "entity" else set()

    def pick_packet(self, packet: Packet, parcel: Parcel | None = None) -> None:
        self.panel, self.packet, self.parcel = "packet", packet, parcel or headline(packet)
        self.entity = self.parcel.entity or self.entity

    def pick_entity(self, entity: int) -> None:
        self.panel, self.entity = "entity", entity

    def number(self, cvar: str) -> float:
        return float(self.probe.cvar(cvar, self.seat))

    def set(self, cvar: str, value: float) -> None:
        self.host.cvars.set(cvar, f"{value:g}", self.seat)
