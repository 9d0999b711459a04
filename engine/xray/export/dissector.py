"""A Wireshark dissector: the declarations as Lua tables, put into a script that reads them."""

from collections.abc import Mapping
from ipaddress import IPv4Address
from typing import Any

from engine.common.codec import STEPS_PER_UNIT
from engine.common.files import Files
from engine.common.messages import MessageLayout
from engine.common.schema import Schema
from engine.common.usercmd import AIM_STEPS, BUTTON_NAMES, FULL_TILT, VIEW_STEPS
from engine.net.moves import MAX_COMMANDS
from engine.rivals.frames import PLACE_STEP
from engine.xray.export.packets import NETWORK, SERVER_HOST, SERVER_PORT

TEMPLATE = "wireshark.lua"  # among the game's own assets
PLACE = "local DECLARED = {}"  # its line that the tables replace
WIDTH = 100  # characters: a longer table has a line for each entry
PLAIN = frozenset(range(0x20, 0x7F)) - frozenset(b'"\\')  # bytes that need no escape in a string

Value = bool | int | str | list[Any] | Mapping[str, Any]


def dissector(files: Files, schema: Schema) -> str:
    template = (files.assets[0] / TEMPLATE).read_text("utf-8")
    return template.replace(PLACE, f"local DECLARED = {_lua(_declared(schema), '')}")


def _declared(schema: Schema) -> Value:
    return {
        "server": str(IPv4Address(NETWORK + bytes([SERVER_HOST]))),
        "port": SERVER_PORT,
        "steps_per_unit": STEPS_PER_UNIT,
        "place_step": PLACE_STEP,
        "aim_steps": AIM_STEPS,
        "view_steps": VIEW_STEPS,
        "full_tilt": FULL_TILT,
        "max_commands": MAX_COMMANDS,
        "buttons": [{"name": name, "bit": bit} for bit, name in BUTTON_NAMES.items()],
        "entities": [
            {
                "name": each.name,
                "number": number,
                "update": _fields(each.update),
                "removal": _fields(each.removal),
            }
            for number, each in sorted(schema.entities.items())
        ],
        "events": [
            {
                "name": each.name,
                "number": number,
                "repaired": bool(each.repaired),
                "fields": _fields(each.layout),
            }
            for number, each in sorted(schema.events.items())
        ],
        "stats": [
            {"name": each.name, "index": index, "kind": each.kind.name}
            for index, each in sorted(schema.stats.items())
        ],
    }


def _fields(layout: MessageLayout[Any]) -> Value:
    return [
        {"name": name, "kind": kind.name, "optional": optional}
        for name, kind, optional in layout.fields
    ]


def _lua(value: Value, indent: str) -> str:
    """A mapping's keys are our own words. A mod's names are only ever strings, and so never run."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return f"{value:d}"
    if isinstance(value, str):
        printable = "".join(each if each.isprintable() else " " for each in value).encode()
        return '"' + "".join(chr(it) if it in PLAIN else f"\\{it:03}" for it in printable) + '"'
    inner = indent + "  "
    if isinstance(value, list):
        entries = [_lua(each, inner) for each in value]
    else:
        entries = [f"{key} = {_lua(each, inner)}" for key, each in value.items()]
    line = f"{{ {', '.join(entries)} }}" if entries else "{}"
    if len(inner + line) < WIDTH - len("removal = ,"):
        return line
    return "{\n" + "".join(f"{inner}{each},\n" for each in entries) + indent + "}"
