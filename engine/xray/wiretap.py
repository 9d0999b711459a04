"""One seat's link: its packets, which of them are repairs, and where the bytes go."""

from collections import Counter, deque

from engine.api.xray import TRAFFIC_SLICE, Cargo, Packet, Parcel, Wanted

KEPT = 1500  # packets
SLICES = 41  # of traffic
ROUNDING = 1e-6  # seconds

Subject = tuple[bool, object]  # a direction, and what is spoken of


class Wiretap:
    def __init__(self) -> None:
        self.packets: deque[Packet] = deque(maxlen=KEPT)
        self.traps: set[Wanted] = set()
        self.traffic: deque[Counter[Cargo]] = deque([Counter()], maxlen=SLICES)
        self._slice: int | None = None
        self._flying: list[Packet] = []
        self._last_word: dict[Subject, tuple[Packet, Parcel]] = {}  # until it is known to arrive
        self._streaming: set[int] = set()  # the entities that the last snapshot updated

    def sent(self, packet: Packet) -> None:
        self.packets.append(packet)
        self._flying.append(packet)
        self._find_repairs(packet)
        if not packet.flight.to_server:
            self._find_routine(packet)
            sprung = {trap for trap in self.traps if any(map(trap.matches, packet.parcels))}
            self.traps -= sprung
            packet.flight.lost |= bool(sprung)
        packet.notable = not all(parcel.routine for parcel in packet.parcels)

    def settle(self, now: float) -> list[Packet]:
        """Count the packets that the link has just delivered, and return them."""
        if self._slice != (current := int(now / TRAFFIC_SLICE)):
            self._slice = current
            self.traffic.append(Counter())
        delivered = []
        for packet in self._flying:
            packet.settled = packet.flight.due <= now + ROUNDING
            if packet.settled and not packet.flight.lost:
                delivered.append(packet)
                self._count(packet)
        self._flying = [packet for packet in self._flying if not packet.settled]
        return delivered

    def _count(self, packet: Packet) -> None:
        for parcel in packet.parcels:
            self.traffic[-1][parcel.cargo] += len(parcel.data)
            subject = _subject(packet, parcel)
            if subject in self._last_word and self._last_word[subject][0] is packet:
                del self._last_word[subject]

    def _find_repairs(self, packet: Packet) -> None:
        """No bit on the wire says "repair": it is a lost parcel, said again."""
        for parcel in packet.parcels:
            if subject := _subject(packet, parcel):
                earlier, said = self._last_word.get(subject, (packet, parcel))
                same = parcel.serial is not None or said.data == parcel.data
                if earlier.flight.lost and earlier.sequence != packet.sequence and same:
                    parcel.repairs = said.repairs or earlier
                self._last_word[subject] = packet, parcel

    def _find_routine(self, packet: Packet) -> None:
        updates = [parcel for parcel in packet.parcels if parcel.cargo is Cargo.UPDATE]
        for parcel in updates:
            parcel.routine = parcel.entity in self._streaming and not parcel.repairs
        self._streaming = {parcel.entity for parcel in updates}


def _subject(packet: Packet, parcel: Parcel) -> Subject | None:
    """None for what is never repaired."""
    if parcel.serial is not None:
        return packet.flight.to_server, (parcel.cargo, parcel.serial)
    if parcel.entity or parcel.cargo is Cargo.STAT:
        return packet.flight.to_server, parcel.entity or parcel.name
    return None
