"""Turns a history into the lines of a capture. reader.py is its mirror."""

import base64
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import fields

from engine.api.packets import Packet, PacketSegment, SegmentKind, step_at
from engine.api.xray import LoggedMessage
from engine.client.demo.binding import declare, write_record
from engine.client.state import CommandInput, ConfigstringInput, ControlsInput, PlacesInput
from engine.common.console.cvars import CvarFlag, CvarStore
from engine.common.schema import Schema
from engine.common.world import World
from engine.xray.capture.file import Item
from engine.xray.history import History, StoredSnapshot, ViewInput, ViewTrack, shareable_bytes

MIN_SECRET = 4  # characters: a shorter password is hidden only where its cvar is named


class Secrets:
    """Takes passwords out of text.

    The history never holds a password cvar's value, or a command that sets one. But an alias, a
    bind or a line of chat may spell one out.
    """

    def __init__(self, cvars: CvarStore) -> None:
        secret = [each for each in cvars if CvarFlag.SECRET in each.flags]
        self._names = [each.name.lower() for each in secret]
        self._values = [each.string for each in secret if len(each.string) >= MIN_SECRET]

    def hide(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, "*" * len(value))
        return text

    def hide_bytes(self, data: bytes) -> bytes:
        for value in (each.encode("utf-8", "replace") for each in self._values):
            data = data.replace(value, b"*" * len(value))
        return data

    def hide_command(self, text: str) -> str:
        """As `hide`, and also cut off whatever follows the name of a password cvar."""
        ends = [at + len(name) for name in self._names if (at := text.lower().find(name)) >= 0]
        return self.hide(f"{text[: min(ends)]} (hidden)" if ends else text)


class CaptureWriter:
    def __init__(self, history: History, schema: Schema, secrets: Secrets) -> None:
        self._history, self._schema, self._secrets = history, schema, secrets
        self._worlds: list[World] = []
        self._numbers: dict[Packet, int] = {}  # counting the packets that have been written

    def lines(self) -> Iterator[object]:
        history = self._history
        first = min((each.first for each in history.tracks), default=history.start)
        first = min(first, history.start)
        yield {
            "first": first,
            "start": history.start,
            "remote": history.remote,
            "declarations": declare(self._schema),
        }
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
            yield ["cvars", track.who, self._texts(step.cvars)]
        if step.keyframe:
            configstrings, held, saved = step.keyframe
            numbers = {name: list(values) for name, values in saved.items()}
            yield ["keyframe", track.who, self._texts(configstrings), self._snapshot(held), numbers]
        state, inputs = (step.silence, step.thinks, step.playing), map(self._input, step.inputs)
        yield ["step", track.who, list(inputs), step.clocks[1:], *state]

    def _texts(self, texts: Mapping[str, str] | Mapping[int, str]) -> dict[str, str]:
        return {str(key): self._secrets.hide(text) for key, text in texts.items()}

    def _input(self, given: ViewInput) -> Item:
        if isinstance(given, ControlsInput):
            return ["controls", given.number, *given.controls[:5]]
        if isinstance(given, ConfigstringInput):
            return ["configstring", given.number, self._secrets.hide(given.value)]
        if isinstance(given, CommandInput):
            return [
                "typed" if given.typed else "command",
                list(map(self._secrets.hide, given.args)),
            ]
        if isinstance(given, PlacesInput):
            return ["places", list(given.origins.items())]
        return ["snapshot", *self._snapshot(given)]

    def _snapshot(self, stored: StoredSnapshot) -> Item:
        tick, records = stored.unpack(self._schema)
        return [tick, [write_record(each, self._schema) for each in records]]

    def _packet(self, packet: Packet) -> Item:
        self._numbers[packet] = len(self._numbers)
        data = self._secrets.hide_bytes(shareable_bytes(packet, self._history))
        return [
            *("packet", packet.seat, packet.to_server, base64.b64encode(data).decode()),
            *(packet.tick, packet.due, packet.lost, packet.duplicate, packet.overtaken),
            *(packet.sequence, [self._segment(packet, each) for each in packet.segments]),
        ]

    def _segment(self, packet: Packet, segment: PacketSegment) -> Item:
        told = "\n".join(
            f"{size}\t{name}\t{' '.join(value.splitlines())}"
            for name, value, size in packet.fields(segment)
        )
        hide = self._secrets.hide if segment.kind is SegmentKind.RELIABLE else str
        repairs = self._numbers.get(segment.repairs) if segment.repairs else None
        return [
            *(segment.kind, hide(segment.name), segment.size, segment.entity, segment.serial),
            *(hide(segment.detail), segment.origin, segment.routine, repairs, hide(told)),
        ]

    def _events(self) -> dict[int, list[Item]]:
        """The items of everything but the views and the packets, by step."""
        history = self._history
        timed: list[tuple[float, Item]] = [
            *((each.time, self._message(each)) for each in history.messages),
            *((each.time, ["note", *each[1:]]) for each in history.notes),
            *((each.time, ["correction", *each[1:]]) for each in history.corrections),
            *((each.time, ["mark", *each[1:]]) for each in history.marks),
        ]
        for shot in history.shots:
            timed.append(
                (shot.time, ["shot", {it.name: getattr(shot, it.name) for it in fields(shot)}])
            )
        events = defaultdict(list)
        for time, item in timed:
            events[step_at(time)].append(item)
        return events

    def _message(self, message: LoggedMessage) -> Item:
        path = [each.value for each in message.path]
        return [
            "message",
            message.seat,
            message.kind,
            path,
            self._secrets.hide_command(message.text),
        ]
