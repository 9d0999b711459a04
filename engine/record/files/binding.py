"""Reads the snapshots of a file that was written with other declarations than ours.

A file names its types, fields and stats, so it still plays after they have been renumbered. A name
that this release does not know is skipped, and a field that the file lacks gets its default.
"""

import dataclasses
from collections.abc import Mapping
from typing import Annotated, Any

from engine.api.registry import Registry
from engine.common import codec
from engine.common.codec import FieldKind, Reader
from engine.common.configstrings import CS_SHARED_MODS, decode_info
from engine.common.errors import UserError
from engine.common.messages import MessageLayout
from engine.common.schema import EntityType, EventType, Reason, Schema, Stat
from engine.common.text import one_line
from engine.common.version import DISPLACED, restore_names
from engine.net.snapshot import MAX_RECORD, Event, Record, Removal, StatValue, Update
from engine.record.files.container import Item

Declarations = dict[str, list[str]]  # the names of each message's fields, in the order recorded

RENAMED_FIELDS = {"with_launch": "audible"}  # by today's name, the one that older files have
MAX_FIELDS = 8 * MAX_RECORD  # of one message: each takes a bit at the least
_KINDS = {each.name: each for each in vars(codec).values() if isinstance(each, FieldKind)}
_STAT_KINDS = {"int": int, "float": float, "str": str}


def describe(schema: Schema) -> dict[str, object]:
    """What a file must store before any snapshot, so that any release can read those."""
    names = {key: [field.name for field in it.fields] for it, key in _layout_keys(schema).items()}
    return {"declarations": names, "wire": _describe_wire(schema)}


def _describe_wire(schema: Schema) -> dict[str, dict[str, Item]]:
    """The number of each type and stat, and the kinds of their fields: enough to decode them."""

    def kinds(layout: MessageLayout[Any]) -> list[str]:
        return [field.kind.name + "?" * field.optional for field in layout.fields]

    entities, events = schema.entities.values(), schema.events.values()
    return {
        "entities": {it.name: [it.number, kinds(it.update), kinds(it.removal)] for it in entities},
        "events": {it.name: [it.number, kinds(it.layout), it.repaired] for it in events},
        "stats": {it.name: [it.index, it.holds.__name__] for it in schema.stats.values()},
    }


def recorded_schema(wire: dict[str, dict[str, Item]], names: Declarations) -> Schema:
    """The inverse of `describe`."""
    schema = Schema()
    for name, (number, update, removal, *_) in wire["entities"].items():
        update = _message_of(update, names[f"{name} update"])
        removal = _message_of(removal, names[f"{name} removal"])
        schema.add_entity(EntityType(name, number, update, removal))
    for name, (number, kinds, repaired, *_) in wire["events"].items():
        message = _message_of(kinds, names[f"{name} event"])
        schema.add_event(EventType(name, number, message, repaired=repaired))
    for name, (index, holds, *_) in wire["stats"].items():
        schema.add_stat(Stat[Any](name, index, _STAT_KINDS[holds]))
    return schema


def _message_of(kinds: list[str], names: list[str]) -> type:
    if len(kinds) > MAX_FIELDS:
        raise UserError("a message has more fields than a packet can hold")
    fields = []
    for name, field in zip(kinds, names, strict=True):
        kind = _KINDS[name.removesuffix("?")]
        hint: Any = bool if kind is codec.FLAG else Annotated[object, kind]
        optional = name.endswith("?") and hint is not bool
        fields.append((field, hint | None if optional else hint))
    return dataclasses.make_dataclass("Recorded", fields)


def _layout_keys(schema: Schema) -> dict[MessageLayout[Any], str]:
    keys = {each.update: f"{each.name} update" for each in schema.entities.values()}
    keys |= {each.removal: f"{each.name} removal" for each in schema.entities.values()}
    return keys | {each.layout: f"{each.name} event" for each in schema.events.values()}


def say_missing_mods(file: str, configstrings: Mapping[int, str], registry: Registry[Any]) -> str:
    """A sentence about the mods that a file was recorded with, and that are not on; or ""."""
    on = {each.name for each in registry.mods}
    needed = decode_info(configstrings.get(CS_SHARED_MODS, ""))
    if not (missing := [title for name, title in needed.items() if name not in on]):
        return ""
    mods = f"the mod{'s' * (len(missing) > 1)} {one_line(', '.join(missing))[:200]}"
    return f"{file} needs {mods}: until that is on, some of it is not shown"


def name_record(record: Record) -> Item:
    """A record in the form that `RecordBinding` reads, and that format 1 stored."""
    match record:
        case Update(type, entity, message, size):
            return ["update", type.name, size, entity, _values(type.update, message)]
        case Removal(type, entity, reason, message, size):
            values = _values(type.removal, message) if reason is Reason.DESTROYED else []
            return [reason.value, type.name, size, entity, values]
        case Event(event, serial, tick, origin, message, size):
            return ["event", event.name, size, serial, tick, origin, _values(event.layout, message)]
        case StatValue(stat, value, size):
            return ["stat", stat.name, size, value]


def _values(layout: MessageLayout[Any], message: object) -> list[object]:
    values = (getattr(message, field.name) for field in layout.fields)
    return [list(value) if isinstance(value, bytes) else value for value in values]


class RecordBinding:
    """Reads a file's records as this release's, by matching the recorded names to the schema."""

    def __init__(self, schema: Schema, recorded: Declarations) -> None:
        def recorded_name(name: str, message: str) -> str:
            return DISPLACED + name if f"{DISPLACED}{name} {message}" in recorded else name

        fields = restore_names(recorded)
        self._recorded = {it: fields.get(key, ()) for it, key in _layout_keys(schema).items()}
        self._entities = {recorded_name(it.name, "update"): it for it in schema.entities.values()}
        self._events = {recorded_name(it.name, "event"): it for it in schema.events.values()}
        self._stats = {it.name: it for it in schema.stats.values()}

    def read_record(self, item: Item) -> Record | None:
        """Convert one record. It is None if this release has no type or stat of that name."""
        kind, name, size, *rest = item
        if kind == "stat" and (ours := self._stats.pop(name.removeprefix(DISPLACED), None)):
            self._stats[name] = ours  # stats are not declared, so only a value shows the prefix
        if kind == "stat" and (stat := self._stats.get(name)):
            return StatValue(stat, stat.fit(rest[0]), size)
        if kind == "event" and (event := self._events.get(name)):
            origin, message = _fit(codec.POINT, rest[2]), self._message(event.layout, rest[3])
            return Event(event, rest[0], int(rest[1]), origin, message, size)
        if type := self._entities.get(name):
            if kind == "update":
                return Update(type, int(rest[0]), self._message(type.update, rest[1]), size)
            if kind == Reason.DESTROYED.value:
                message = self._message(type.removal, rest[1])
                return Removal(type, int(rest[0]), Reason.DESTROYED, message, size)
            if kind == Reason.OUT_OF_VIEW.value:
                return Removal(type, int(rest[0]), Reason.OUT_OF_VIEW, None, size)
        return None

    def _message(self, layout: MessageLayout[Any], values: list[Any]) -> object:
        recorded = dict(zip(self._recorded[layout], values, strict=False))
        for name, older in RENAMED_FIELDS.items():
            if older in recorded:
                recorded.setdefault(name, recorded[older])
        arguments = []
        for field, declared in zip(layout.fields, dataclasses.fields(layout.message), strict=True):
            if (value := recorded.get(field.name)) is not None:
                arguments.append(_fit(field.kind, value))
            elif field.name not in recorded and declared.default is not dataclasses.MISSING:
                arguments.append(declared.default)
            elif field.kind is codec.FLAG:
                arguments.append(False)
            else:
                arguments.append(None if field.optional else field.kind.read(Reader(bytes(8))))
        return layout.message(*arguments)


def _fit(kind: FieldKind, value: Any) -> Any:
    """Encode and decode a JSON value, so that cgame gets only values that a packet could hold."""
    if kind is codec.FLAG:
        return bool(value)
    if kind.bits:
        return int(value) % (1 << kind.bits)
    wire = kind.write(bytes(map(int, value)) if kind is codec.BYTES else value)
    return kind.read(Reader(wire, value if kind is codec.TICK else 0))
