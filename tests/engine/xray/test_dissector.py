"""The exported Wireshark dissector reads every packet just as X-ray does."""

import random
from collections import Counter
from dataclasses import replace
from operator import attrgetter
from types import SimpleNamespace

import pytest

from engine.api import Vec
from engine.common import codec
from engine.common.usercmd import BUTTON_NAMES, VIEW_STEPS, UserCommand
from engine.common.work import finish
from engine.net.channel import Fragment
from engine.record import dissect
from engine.xray.export import packets as packet_files
from tests import tshark
from tests.engine.host.test_mods import HOMING, write_mod
from tests.tshark import needs_tshark
from tests.ui.xray.user import SIZE, User

ROUGH = "net_ping 120; net_jitter 40; net_loss 15; net_duplicate 5"
WEAPONS = ("nail", "rail", "grenade", "rocket", "seeker")
FIGHT = "; ".join(
    f"give all; setviewpos 960 740; weapon {name}; aim {70 * turn}; +attack; +dash; +moveleft; "
    f"wait 30; -dash; -moveleft; aim {70 * turn + 2}; +back; wait 45; -back; -attack"
    for turn, name in enumerate(WEAPONS)
)
HOSTILE = 'x"]] os.exit(3) --\\\n%s é'

# A mod with every wire type, and with names that are not fit for Lua or for a filter.
ZOO = f"""
@dataclass(frozen=True)
class All:
    byte: Byte = 200
    few: ThreeBits = 5
    several: FiveBits = 21
    short: Short = -300
    word: Word = 60000
    long: Long = -2_000_000_000
    coord: Coord = 8000.125
    angle: Angle = 90
    string: String = "café"
    bytes: Bytes = b"\\x00\\xff"
    empty: Bytes = b""
    origin: Point = Vec(1.5, 8191)
    velocity: Velocity = Vec(-4000, 0.25)
    when: Tick = 7
    lit: bool = False
    maybe: Short | None = None
    maybe_few: ThreeBits | None = 2
    removal: Byte = 1
TYPES = EntityType({HOSTILE!r}, 41, All, All, no_cull=True), EntityType("sequence", 42, All, All)
NEWS = EventType("zoo news", 41, All, reach=9000, repaired=True)
STATS = Stat("zoo int", 210, int), Stat("zoo float", 211, float), Stat("zoo text", 212, str)
class Animal(GameEntity):
    age = 0
    def think(self):
        self.age += 1
        if self.age % 20 == 0:
            self.changed()
        if self.age == 90:
            self.match.host.entities.emit(NEWS, self.send(), self.origin)
            type(self)(self.match, self.origin).spawn()
            self.destroy()
    def send(self, *_):
        turn = self.age // 20
        return All(few=turn, lit=turn % 2 == 1, maybe=turn or None, string="é" * turn)
    def send_removal(self, *_): return All(lit=True)
KINDS = [type("Kind", (Animal,), {{"type": each}}) for each in TYPES]
def place(match, placed):
    for kind in KINDS: kind(match, Vec(960, 700)).spawn()
def register_game(r):
    for each in TYPES: r.entity_type(each)
    r.event_type(NEWS)
    for stat, value in zip(STATS, (-5_000_000_000, 0.1, "grüß")):
        r.stat(stat, lambda _, it=value: it)
    r.command(command("zoo", "", Kind.SERVER)(lambda match, call: place(match, None)))
def register_cgame(r):
    for each in TYPES: r.entity_type(each, ClientEntity)
    r.event_type(NEWS, lambda *_: None)
    for stat in STATS: r.stat(stat)
"""


def export(rig, name):
    assert not rig.engine.frontend.ui.host.run("export", name)
    rig.engine.frontend.jobs.close()  # so that no step passes, even with a socket open
    return rig.home / name


def delivered(rig):
    """The packets that are in the pcap, in its order."""
    probe = rig.engine.frontend.xray.probe
    sent = sorted(probe.packets(1), key=attrgetter("sent"))
    arrived = (each for each in sent if each.delivered(probe.span.end))
    return sorted(arrived, key=attrgetter("due"))


def labels_of(packet, schema, monkeypatch):
    """X-ray's fields as (name, offset, size, value), with each value before it is put in words."""
    seen, label = [], dissect._LabellingReader.label

    def keep(reader, name, value):
        seen.append((name, reader._start, reader.offset - reader._start, value))
        return label(reader, name, value)

    with monkeypatch.context() as patch:
        patch.setattr(dissect._LabellingReader, "label", keep)
        fields = dissect.read_fields(packet, schema)
    assert {at: size for _, at, size, _ in seen if size} == {
        at: each.size for at, each in fields.items()
    }
    return seen


def parts_of(item):
    return {each.name: each.value for each in item.children}


def is_set(value):
    return {"1": True, "0": False, "True": True, "False": False}[value]


def check_command(item, command):
    parts = parts_of(item)
    assert int(item.value) == command.number % 0x10000
    for name in ("move_x", "move_y", "buttons", "impulse"):
        assert int(parts[name]) == getattr(command, name)
    assert float(parts["aim"]) == pytest.approx(command.degrees)
    assert ("view_time" in parts) == (command.view_time is not None)
    if command.view_time is not None:
        assert float(parts["view_time"]) == command.view_time % (0x10000 / VIEW_STEPS)
    for bit, name in BUTTON_NAMES.items():
        assert is_set(parts[name]) == bool(command.buttons & bit)


def check_value(item, name, value, data):
    if isinstance(value, UserCommand):
        check_command(item, value)
    elif isinstance(value, Fragment):
        arguments = [each.value for each in item.children]
        wanted = dissect._command_in(value)
        assert arguments[len(arguments) - len(wanted) :] == [shown(each) for each in wanted]
        assert len(arguments) - len(wanted) == (arguments[:1] == ["command"])
    elif isinstance(value, Vec):
        assert tuple(map(float, parts_of(item).values())) == value
    elif isinstance(value, tuple):
        assert item.value == dissect._show(value)
    elif name in ("token", "tag", "flags"):
        assert item.value == data[item.offset : item.offset + item.size].hex(":")
    elif isinstance(value, bytes):
        assert parts_of(item).get("bytes", "") == value.hex(":")
    elif isinstance(value, bool):
        assert item.value == name if item.name == "flipped" else is_set(item.value)
    elif isinstance(value, str):
        assert item.value == shown(value)
    elif isinstance(value, float):
        assert float(item.value) == pytest.approx(value, rel=1e-12)
    else:  # Wireshark has only the low 16 bits of a tick
        assert int(item.value) in (value, value % 0x10000 if "tick" in name else value)


def shown(text):
    """XML turns a line feed in an attribute into a space, and so does the dissector in a name."""
    return text.replace("\n", " ")


def check_packet(packet, decoded, schema, monkeypatch):
    assert not decoded.notes
    segments = [(each.offset, each.size) for each in packet.segments]
    assert [(each.offset, each.size) for each in decoded.items] == segments
    # X-ray lists no flag that is clear, and the reason for a removal is part of its type's byte.
    items = [
        item
        for segment in decoded.items
        for item in segment.children
        if item.filter != "glassarena.reason" and not item.title.endswith(": False")
    ]
    labels = labels_of(packet, schema, monkeypatch)
    assert len(items) == len(labels)
    flags = None
    for item, (name, offset, size, value) in zip(items, labels, strict=True):
        flags = (offset, size) if name == "flags" else flags
        assert (item.offset, item.size) == ((offset, size) if size else flags)
        is_stat = name == "value" and item.filter.startswith("glassarena.stat.")
        is_half = item.name in ("x", "y") and item.filter.endswith(name.replace(" ", "."))
        assert is_stat or is_half or item.name.rstrip("_") in (name.replace(" ", "_"), "flipped")
        check_value(item, name, value, packet.data)


def check_all(rig, monkeypatch):
    """Returns how often each filter was met."""
    script, pcap = export(rig, "ga.lua"), export(rig, "ga.pcap").read_bytes()
    schema, met = rig.session.modules.cgame.registry.schema, Counter()
    for packet, decoded in zip(delivered(rig), tshark.decode(script, pcap), strict=True):
        check_packet(packet, decoded, schema, monkeypatch)
        met.update(it.filter for each in decoded.items for it in (each, *each.children))
    return {name.removeprefix("glassarena."): count for name, count in met.items()}


@pytest.fixture
def fight(new_rig, tmp_path):
    def play(model="csqc"):
        rig = new_rig(mods=(HOMING, write_mod(tmp_path / "zoo", ZOO)))
        rig.run(f"{ROUGH}; net_model {model}; g_gametype 4; devmap foundry; bot_minplayers 4")
        rig.run(f"xray 1; zoo; say héllo; {FIGHT}; kill; wait 30").args("say", "long " * 200)
        assert not rig.step(40).err
        return rig

    return play


@needs_tshark
@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "its_own"),
    [
        ("csqc", {"rocket.start_tick"}),
        ("delta", {"baseline_age", "flipped", "player.origin.x"}),
        ("full", {"keep_as", "unchanged", "flipped", "nail.place", "now_at", "heading"}),
    ],
)
def test_every_field_of_a_fight_is_where_and_what_xray_says(fight, monkeypatch, model, its_own):
    met = check_all(fight(model), monkeypatch)
    framing = {"missing", "overtaken", "reliable.text", "command", "event.serial", "reason"}
    content = {"rocket.removal", "nail", "grenade", "event.rail", "seeker", "stat.health"}
    zoo = {"sequence_.bytes", "sequence_.removal.long", "event.zoo_news.few", "stat.zoo_text"}
    assert framing | content | zoo | its_own <= met.keys()


def test_the_test_mod_has_every_wire_type(new_rig, tmp_path):
    schema = new_rig(mods=(write_mod(tmp_path / "zoo", ZOO),)).session.modules.cgame.registry.schema
    used = {each.kind for each in (*schema.entities[41].update.fields, *schema.stats.values())}
    assert used == {each for each in vars(codec).values() if isinstance(each, codec.FieldKind)}


@needs_tshark
@pytest.mark.slow
def test_a_remote_connection_is_read_once_opened_and_noted_while_sealed(lan, monkeypatch):
    net = lan()
    relay = net.through_relay()
    rig = net.run(net.join("xray 1"), "+attack; wait 60")
    assert {"tag", "rocket", "command"} <= check_all(rig, monkeypatch).keys()

    monkeypatch.setattr(packet_files, "NETWORK", bytes([198, 51, 100]))
    ways = (True, relay.seen_up), (False, relay.seen_down)
    wire = [replace(delivered(rig)[0], to_server=up, data=it) for up, seen in ways for it in seen]
    script, pcap = rig.home / "ga.lua", finish(packet_files.pcap(wire, 0))
    for packet, decoded in zip(wire, tshark.decode(script, pcap), strict=True):
        clear = packet.data.startswith(b"\xff" * 4) and packet.data[4:10] != b"sealed"
        assert decoded.notes == ([] if clear else ["glassarena.sealed"])
    assert "up, connectionless: getchallenge" in tshark.run(script, pcap)


@needs_tshark
@pytest.mark.slow
def test_filters_pick_packets_and_the_info_column_says_what_they_hold(room):
    rig = room(before="xray 1").place(1, 600, 300).fire(180).step(60).place(1, 700, 200).fire(0)
    script, pcap = export(rig.step(9), "ga.lua"), export(rig, "ga.pcap").read_bytes()

    def lines(wanted):
        return tshark.run(script, pcap, "-Y", wanted).splitlines()

    first, second = (each["entity"] for each in rig.events("spawn", type="rocket"))
    (line,) = lines("glassarena.rocket.origin.x > 650")
    assert "Glass Arena" in line
    assert f"update rocket {second}" in line
    (line,) = lines(f"glassarena.rocket.removal && glassarena.entity == {first}")
    assert f"removal rocket {first}" in line
    attacks = lines("glassarena.command.attack == 1")
    assert attacks
    assert all(" up, " in each and each.endswith(", attack") for each in attacks)
    assert not lines("quake3 || !glassarena")


@needs_tshark
@pytest.mark.slow
@pytest.mark.parametrize("model", ["csqc", "delta", "full"])
def test_a_damaged_packet_gets_a_note_just_when_xray_cannot_read_it(fight, model):
    rig, chance, broken = fight(model), random.Random(1), []
    for packet in delivered(rig)[::3]:
        data = bytearray(packet.data)
        for _ in range(chance.randrange(3)):
            data[chance.randrange(4, len(data))] = chance.choice((0, 0xFF, chance.randrange(256)))
        endless = data[: chance.randrange(9, len(data) + 1)] + b"\xff" * 9 + b"\x7f"
        for each in (data, data[: chance.randrange(1, len(data))], endless):
            broken.append(replace(packet, data=bytes(each)))
    decoded = tshark.decode(export(rig, "ga.lua"), finish(packet_files.pcap(broken, 0)))
    schema, verdicts = rig.session.modules.cgame.registry.schema, Counter()
    for packet, found in zip(broken, decoded, strict=True):
        unreadable = dissect.read_fields(packet, schema)[0].name == "unreadable"
        assert found.notes == ["glassarena.damaged"] * unreadable, packet.data.hex()
        verdicts[unreadable] += 1
    assert min(verdicts[True], verdicts[False]) > 100


@needs_tshark
@pytest.mark.slow
def test_a_mods_name_stays_text(new_rig, tmp_path):
    script = export(new_rig(mods=(write_mod(tmp_path / "zoo", ZOO),)), "ga.lua")
    assert script.read_bytes().isascii()
    leaving = bytes(9) + bytes([1, 0, 0x80 | 41, 7, 0])
    packet = SimpleNamespace(seat=1, to_server=False, due=0, data=b"\x01" + leaving[1:])
    (decoded,) = tshark.decode(script, finish(packet_files.pcap([packet], 0)))
    assert decoded.items[-1].title == f"removal {shown(HOSTILE)} 7"


def test_it_is_exported_with_no_match(rig):
    assert 'name = "rocket"' in export(rig, "ga.lua").read_text()
    assert "wireshark -X lua_script:xray0000.lua" in rig.run("export .lua").out


@pytest.mark.slow
def test_the_export_panel_offers_it(new_rig):
    user = User(new_rig(size=SIZE).run("xray 1; devmap foundry; xray_panel export"))
    user.press(*["]"] * 7, "ENTER")
    assert (user.rig.home / "exports" / "xray0000.lua").exists()
    assert "xray0000.lua" in user.state.xray.jobs.outcome
