"""The packets, one after another: as a CSV table, or as a pcap file for tcpdump and Wireshark."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from engine.api.cgame import SegmentKind
from engine.api.xray.packets import Packet, PacketSegment
from engine.common.text import one_line
from engine.common.work import Work, counted

COLUMNS = (
    *("tick", "seat", "direction", "sequence", "bytes", "fate", "delay_ms", "time_ms"),
    *("duplicate", "overtaken", "repairs", *(f"{kind}_bytes" for kind in SegmentKind), "contents"),
    "delay_is",
)
NETWORK = bytes([192, 0, 2])  # set aside for examples
SERVER_HOST, SERVER_PORT = 1, 27960
SEAT_HOSTS, SEAT_PORTS = 10, 50000  # a seat's number is added to these


def packet_table(packets: list[Packet], start: float, end: float) -> Work[str]:
    """Times count from `start`. A packet that is not known by `end` to have come is in flight."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for done, packet in counted(packets):
        yield done
        fate = "lost" if packet.lost else "delivered" if packet.delivered(end) else "in_flight"
        sizes = Counter[SegmentKind]()
        for segment in packet.segments:
            sizes[segment.kind] += segment.size
        contents = (describe(it) for it in packet.segments if it.kind is not SegmentKind.HEADER)
        writer.writerow(
            (
                *(packet.tick, packet.seat, "up" if packet.to_server else "down"),
                *(packet.sequence, len(packet.data) or "", fate),
                _ms(packet.due - packet.sent) if fate == "delivered" else "",
                _ms(packet.sent - start),
                *(int(packet.duplicate), int(packet.overtaken)),
                packet.repairs.sequence if packet.repairs else "",
                *(sizes[kind] if packet.data else "" for kind in SegmentKind),
                "; ".join(contents) if packet.data else "unknown",
                ("estimated" if packet.estimated else "exact") * (fate == "delivered"),
            )
        )
    return out.getvalue()


def describe(segment: PacketSegment) -> str:
    """It starts with its kind, and never with a player's text, which could be taken for a formula.

    Nor does it hold a semicolon, at which some spreadsheets would start a new cell.
    """
    name = segment.detail if segment.kind is SegmentKind.RELIABLE else segment.name
    entity = f" {segment.entity}" * bool(segment.entity)
    text = one_line(f"{segment.kind} {name}{entity}").replace(";", ",")
    return "".join(each if each.isprintable() else " " for each in text)


def _ms(seconds: float) -> str:
    return f"{max(0, seconds) * 1000:.1f}"


def pcap(packets: Iterable[Packet], start: float) -> Work[bytes]:
    """Each is a UDP datagram, stamped with the time of its arrival, counting from `start`."""
    import dpkt  # type: ignore[import-untyped]  # it is slow to import, and seldom needed

    file = io.BytesIO()
    writer = dpkt.pcap.Writer(file)
    for done, packet in counted(sorted(packets, key=attrgetter("due"))):
        yield done
        ends = [(SERVER_HOST, SERVER_PORT), (SEAT_HOSTS + packet.seat, SEAT_PORTS + packet.seat)]
        (source, source_port), (target, target_port) = ends[::-1] if packet.to_server else ends
        udp = dpkt.udp.UDP(sport=source_port, dport=target_port, data=packet.data)
        udp.ulen = len(udp)
        ip = dpkt.ip.IP(
            src=NETWORK + bytes([source]),
            dst=NETWORK + bytes([target]),
            p=dpkt.ip.IP_PROTO_UDP,
            data=udp,
        )
        frame = dpkt.ethernet.Ethernet(src=_mac(source), dst=_mac(target), data=ip)
        writer.writepkt(bytes(frame), round(max(0, packet.due - start), 6))
    return file.getvalue()


def _mac(host: int) -> bytes:
    return bytes([2, 0, 0, 0, 0, host])  # the 2 says that no maker gave it
