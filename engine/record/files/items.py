"""A log's inputs and keyframes, to and from the JSON that demos and captures store them as."""

import base64
from array import array
from collections.abc import Iterable, Mapping
from typing import Any

from engine.api.cgame import Controls
from engine.common.schema import Schema
from engine.record import log
from engine.record.files import binding
from engine.record.files.container import Item
from engine.record.files.values import number, read, vec, whole
from engine.record.log import Input, Keyframe, NamedSnapshot, WireSnapshot
from engine.rivals.reader import FULL_CVARS


class ItemWriter:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema

    def keyframe(self, keyframe: Keyframe) -> Item:
        saved = {name: list(values) for name, values in keyframe.saved.items()}
        return [dict(keyframe.configstrings), self.inputs(keyframe.held), saved]

    def inputs(self, inputs: Iterable[Input]) -> list[Item]:
        return [self._input(each) for each in inputs]

    def _input(self, given: Input) -> Item:
        match given:
            case WireSnapshot():
                return ["snapshot", given.tick, base64.b64encode(given.data).decode()]
            case NamedSnapshot():
                return self._input(WireSnapshot.of(given.unpack(self._schema)))
            case log.ConfigstringInput():
                return ["configstring", given.number, given.value]
            case log.CommandInput():
                return ["command", given.args]
            case log.OverridesInput():
                return ["overrides", given.values]
            case log.PlacesInput():
                return ["places", list(given.origins.items()), given.tick]
            case log.ControlsInput():
                return ["controls", given.number, *given.controls]
            case log.TypedInput():
                return ["typed", given.args]


class ItemReader:
    """It skips an item that it does not know. For a malformed one it raises one of `DAMAGE`."""

    def __init__(self, head: Mapping[str, Any], schema: Schema) -> None:
        self._binding = binding.RecordBinding(schema, dict(head["declarations"]))
        ours = all(head.get(key) == value for key, value in binding.describe(schema).items())
        foreign = "wire" in head and not ours
        self._foreign: Schema | None = None
        if foreign:
            self._foreign = binding.recorded_schema(head["wire"], head["declarations"])
        self.schema = self._foreign or schema  # that the file's bytes were written with

    def keyframe(self, configstrings: Any, held: list[Item], saved: Any) -> Keyframe:
        return Keyframe(
            {int(index): str(value) for index, value in configstrings.items() if value},
            self.inputs(held),
            {name: array("d", map(number, values)) for name, values in saved.items()},
        )

    def inputs(self, items: Iterable[Item]) -> tuple[Input, ...]:
        return tuple(each for each in map(self._input, items) if each)

    def _input(self, item: Item) -> Input | None:
        match item:
            case ["snapshot", tick, str(text), *_]:
                return self._snapshot(WireSnapshot(whole(tick), base64.b64decode(text)))
            case ["snapshot", tick, records, *sequence]:  # format 1
                bind = self._binding.read_record
                return NamedSnapshot(whole(tick), list(records), bind, *map(whole, sequence[:1]))
            case ["configstring", index, value, *_]:
                return log.ConfigstringInput(whole(index), str(value))
            case ["command", [name, *args], *_]:
                return log.CommandInput((str(name), *map(str, args)))
            case ["overrides", values, *_]:  # a file may set no cvar that a model would not
                return log.OverridesInput(dict(it for it in values.items() if it in FULL_CVARS))
            case ["places", places, *rest]:
                origins = {whole(entity): vec(origin) for entity, origin in places}
                tick = whole(rest[0]) if rest and rest[0] is not None else None
                return log.PlacesInput(origins, tick)
            case ["controls", serial, *controls]:
                return log.ControlsInput(whole(serial), read(Controls, controls))
            case ["typed", [name, *args], *_]:
                return log.TypedInput((str(name), *map(str, args)))
        return None

    def _snapshot(self, stored: WireSnapshot) -> log.StoredSnapshot:
        if not self._foreign:
            return stored
        records = [binding.name_record(each) for each in stored.unpack(self._foreign).records]
        return NamedSnapshot(stored.tick, records, self._binding.read_record)
