"""Turns the lines of a capture back into a history. capture_writer.py is its mirror.

An item that this release does not know is skipped, and so is any part of one beyond those it knows.
"""

import base64
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from engine.api.cgame import SegmentKind
from engine.api.xray.history import (
    ClockSample,
    Correction,
    EntityNote,
    LinkReading,
    LoggedMessage,
    Mark,
    ShotRecord,
)
from engine.api.xray.packets import Packet, PacketSegment
from engine.common.clock import TICK
from engine.common.errors import UserError
from engine.common.geometry import Vec, clamp
from engine.common.log import Log
from engine.common.maps.package import MapPackage
from engine.common.schema import Schema
from engine.common.version import restore_names
from engine.common.work import Work, in_thread
from engine.common.world import MapLibrary, World
from engine.net.channel import MAX_PACKET
from engine.record.files.container import CAPTURE, DAMAGE, Item, Unpacker, cause_of
from engine.record.files.items import ItemReader
from engine.record.files.values import number, read, seat_number, whole
from engine.record.history import History
from engine.record.log import Keyframe, Step, ViewTrack
from engine.record.packet_log import Dissector, RecordedPacket, StoredPacket
from engine.rivals.frames import FULL
from engine.rivals.reader import FULL_CVARS

MAX_MAPS = 32


class _StoredSegment(NamedTuple):
    kind: SegmentKind
    name: str
    size: int
    entity: int
    serial: int | None
    detail: str
    origin: Vec | None
    routine: bool
    repairs: int | None  # counting the file's packets from 0
    words: str


def read_capture(path: Path, schema: Schema, maps: MapLibrary, log: Log) -> Work[History]:
    """Raises UserError, unless there is some of it that can be shown."""
    file = yield from in_thread(lambda: Unpacker(path, CAPTURE))
    reader = None
    fault = "" if file.complete else "is cut short"
    try:
        for index, line in enumerate(map(file.parse, file.lines_from(0))):
            yield index / file.steps
            if reader:
                reader.read_step(line)
            else:
                reader = _CaptureReader(line, file.format, schema, maps)
    except DAMAGE as error:
        fault = f"is damaged ({cause_of(error)})"
    if not reader or reader.history.end < reader.history.start:
        raise UserError(f"{path.name} {fault or 'ends'} before its first moment")
    history = reader.history
    if fault:
        seconds = (history.end - history.start) * TICK
        log.warn(f"{path.name} {fault}: showing its first {seconds:.1f} s")
    return history


class _CaptureReader:
    def __init__(
        self, head: Mapping[str, Any], format: int, schema: Schema, maps: MapLibrary
    ) -> None:
        self._format = format
        self._maps = maps
        self._items = ItemReader(head, schema)
        first = whole(head["first"])
        self.history = History(max(first, whole(head["start"])), first - 1, bool(head["remote"]))
        self._worlds: list[World] = []
        self._packets: list[Packet] = []
        self._dissector = Dissector(self._items.schema)
        self._newest: dict[tuple[int, bool], RecordedPacket] = {}  # by seat and direction
        self._copied: dict[bytes, Packet] = {}  # the last that had these bytes
        # By who:
        self._tracks: dict[int, ViewTrack] = {}
        self._cvars: dict[int, dict[str, str]] = {}
        self._keyframes: dict[int, Keyframe] = {}

    def read_step(self, items: list[Item]) -> None:
        step = self.history.end + 1
        for item in items:
            self._read_view_item(item, step)
            self._read_event(item, step * TICK)
        self.history.end = step

    def _read_view_item(self, item: Item, step: int) -> None:
        match item:
            case ["map", package, *_]:
                if len(self._worlds) == MAX_MAPS:
                    raise UserError(f"a capture may hold {MAX_MAPS} maps at the most")
                self._worlds.append(self._maps.unpack(MapPackage.from_json(package)))
            case ["track", who, world, slot, seed, tuning, *_]:
                figures = {str(name): number(value) for name, value in tuning.items()}
                slot, seed = None if slot is None else whole(slot), whole(seed)
                track = ViewTrack(seat_number(who), self._worlds[world], slot, seed, figures, step)
                self._tracks[who] = track
                self.history.tracks.append(track)
            case ["cvars", who, values, *_]:
                self._cvars[who] = restore_names({name: str(it) for name, it in values.items()})
                if self._format == 1 and self._cvars[who].get("net_model") == FULL:
                    self._cvars[who].update(FULL_CVARS)  # cgame itself then looked at the model
            case ["keyframe", who, configstrings, held, saved, *_]:
                inputs = [["snapshot", *held]] if self._format == 1 else held
                self._keyframes[who] = self._items.keyframe(configstrings, inputs, saved)
            case ["step", who, inputs, clocks, silence, thinks, playing, *_]:
                track, keyframe = self._tracks[who], self._keyframes.pop(who, None)
                if track.last != step - 1 or not (track.steps or keyframe):
                    raise UserError("a view lacks a step or a keyframe")
                given = self._items.inputs(inputs)
                sample = read(ClockSample, [step * TICK, *clocks])
                state = number(silence), bool(thinks), bool(playing)
                track.steps.append(Step(keyframe, given, self._cvars[who], sample, *state))

    def _read_event(self, item: Item, now: float) -> None:
        history = self.history
        match item:
            case ["packet", *fields]:
                self._packets.append(packet := self._packet(fields, now))
                history.packets[packet.seat].append(packet)
            case ["message", seat, kind, [_, *_] as path, text, *rest]:
                rest = rest or [str(text).split()[:1]]  # format 1 has only the text
                history.messages.append(read(LoggedMessage, [now, seat, kind, path, text, *rest]))
            case ["note", *fields]:
                history.notes.append(read(EntityNote, [now, *fields]))
            case ["correction", _, _, _, [_, *_], *_]:  # it has replayed one place or more
                history.corrections.append(read(Correction, [now, *item[1:]]))
            case ["mark", *fields]:
                history.marks.append(read(Mark, [now, *fields]))
            case ["link", *fields]:
                history.readings.append(read(LinkReading, [now, *fields]))
            case ["shot", keys, *_]:
                history.shots.append(read(ShotRecord, keys | {"time": now}))

    def _packet(self, item: Item, now: float) -> Packet:
        seat, to_server, text, tick, due, lost, duplicate, overtaken, sequence, segments = item[:10]
        sent, estimated, awaits_ack, *_ = item[10:] or (now, False, False)
        data = base64.b64decode(text)
        sent = clamp(number(sent), now - TICK, now)
        head = seat_number(seat), bool(to_server), data, whole(tick), sent, max(sent, number(due))
        fate = bool(lost), bool(duplicate), bool(overtaken), bool(estimated), bool(awaits_ack)
        if segments is None:
            return self._link_up(
                RecordedPacket(*head, *fate, dissector=self._dissector, previous=None)
            )
        parts, words, offset = [], {}, 0
        for fields in segments:
            it = read(_StoredSegment, fields)
            about = it.entity, it.serial, it.detail, it.origin, it.routine
            repaired = None if it.repairs is None else self._packets[it.repairs]
            parts.append(PacketSegment(it.kind, it.name, offset, it.size, *about, repaired))
            words[offset] = it.words
            offset += abs(it.size)
        if not parts or offset != len(data):
            raise UserError("a packet's segments do not add up to it")
        return StoredPacket(*head, *fate, number=whole(sequence), words=words, parts=parts)

    def _link_up(self, packet: RecordedPacket) -> Packet:
        """Join it to those before it, as in the match, so that its repairs can be found."""
        if not 0 < len(packet.data) <= MAX_PACKET:
            raise UserError("a packet is empty, or too large")
        way = packet.seat, packet.to_server
        packet.previous = self._newest.get(way)
        twin = self._copied.get(packet.data)
        if twin and (twin.sent == packet.sent or not packet.duplicate):  # the simulated link's copy
            packet.data = twin.data
        self._newest[way] = self._copied[packet.data] = packet
        return packet
