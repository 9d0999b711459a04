"""Turns a history into the lines of a capture. capture_reader.py is its mirror."""

import base64
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from engine.api.xray.packets import Packet, PacketSegment, step_at
from engine.common.errors import UserError
from engine.common.files import Files, write_keeping_older, write_new
from engine.common.schema import Schema
from engine.common.work import Work, in_thread
from engine.common.world import World
from engine.record.files.binding import describe
from engine.record.files.container import CAPTURE, Item, Packer
from engine.record.files.items import ItemWriter
from engine.record.history import History
from engine.record.log import ViewTrack
from engine.record.packet_log import RecordedPacket


def write_capture(
    files: Files, path: Path | None, history: History, schema: Schema
) -> Work[tuple[Path, Path | None]]:
    """With no path it is numbered. Returns its path, and that to which an older one has moved."""
    packer, writer = Packer(CAPTURE), _CaptureWriter(history, schema)
    packed = bytearray()
    try:
        for line in writer.lines():
            packed += packer.pack(line)
            yield packer.steps / (history.end - writer.first + 2)
    except UserError as error:
        raise UserError(f"the capture is not saved: {error}") from None
    whole = bytes(packed + packer.ending())
    if path:
        return path, (yield from in_thread(lambda: write_keeping_older(path, whole)))
    numbered = files.numbered(f"{CAPTURE.folder}/xray", CAPTURE.suffix)
    return (yield from in_thread(lambda: write_new(numbered, whole))), None


class _CaptureWriter:
    def __init__(self, history: History, schema: Schema) -> None:
        self._history = history
        self._schema = schema
        self.first = min([history.start, *(each.first for each in history.tracks)])  # a step
        self._items = ItemWriter(schema)
        self._head = describe(schema)
        self._worlds: list[World] = []
        self._numbers: dict[Packet, int] = {}  # counting the packets that have been written

    def lines(self) -> Iterator[object]:
        history = self._history
        first = self.first
        yield {"first": first, "start": history.start, "remote": history.remote, **self._head}
        events, packets = self._events(), defaultdict(list)
        for packet in (each for seat in history.packets.values() for each in seat):
            if (step := step_at(packet.sent)) >= history.start:
                packets[step].append(packet)
        for step in range(first, history.end + 1):
            views = [item for track in history.tracks for item in self._view_items(track, step)]
            yield [*views, *map(self._packet, packets[step]), *events[step]]

    def _view_items(self, track: ViewTrack, number: int) -> Iterator[Item]:
        if not track.first <= number <= track.last:
            return
        step, began = track[number], number == track.first
        if began:
            if track.world not in self._worlds:
                self._worlds.append(track.world)
                yield ["map", track.world.level.package.to_json()]
            world = self._worlds.index(track.world)
            yield ["track", track.who, world, track.slot, track.seed, dict(track.tuning)]
        if began or step.cvars is not track[number - 1].cvars:
            yield ["cvars", track.who, dict(step.cvars)]
        if step.keyframe:
            yield ["keyframe", track.who, *self._items.keyframe(step.keyframe)]
        state = step.silence, step.thinks, step.playing
        yield ["step", track.who, self._items.inputs(step.inputs), step.clocks[1:], *state]

    def _packet(self, packet: Packet) -> Item:
        """One that HEAD's declarations can decode is stored as its bytes alone."""
        self._numbers[packet] = len(self._numbers)
        raw = isinstance(packet, RecordedPacket) and packet.dissector.schema is self._schema
        segments = [] if raw else [self._segment(packet, each) for each in packet.segments]
        return [
            *("packet", packet.seat, packet.to_server, base64.b64encode(packet.data).decode()),
            *(packet.tick, packet.due, packet.lost, packet.duplicate, packet.overtaken),
            *((None, None) if raw else (packet.sequence, segments)),
            *(packet.sent, packet.estimated, packet.awaits_ack),
        ]

    def _segment(self, packet: Packet, segment: PacketSegment) -> Item:
        words = "\n".join(
            f"{size}\t{name}\t{' '.join(value.splitlines())}"
            for name, value, size in packet.fields(segment)
        )
        repairs = self._numbers.get(segment.repairs) if segment.repairs else None
        return [
            *(segment.kind, segment.name, segment.size, segment.entity, segment.serial),
            *(segment.detail, segment.origin, segment.routine, repairs, words),
        ]

    def _events(self) -> dict[int, list[Item]]:
        """The items of everything but the views and the packets, by step."""
        history = self._history
        timed: list[tuple[float, Item]] = [
            *((each.time, ["message", *each[1:]]) for each in history.messages),
            *((each.time, ["note", *each[1:]]) for each in history.notes),
            *((each.time, ["correction", *each[1:]]) for each in history.corrections),
            *((each.time, ["mark", *each[1:]]) for each in history.marks),
            *((each.time, ["link", *each[1:]]) for each in history.readings),
            *((each.time, ["shot", vars(each)]) for each in history.shots),
        ]
        events = defaultdict(list)
        for time, item in timed:
            events[step_at(time)].append(item)
        return events
