"""Runs tshark with a dissector that the game has exported, and reads the tree that it gives."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

needs_tshark = pytest.mark.skipif(
    os.name != "posix" or not shutil.which("tshark"), reason="tshark is not installed"
)


class Item(NamedTuple):
    """One line of a packet's tree. Its offset counts from the start of the UDP payload."""

    filter: str
    offset: int
    size: int
    value: str
    title: str
    children: list["Item"]

    @property
    def name(self):
        return self.filter.rpartition(".")[2]


class Decoded(NamedTuple):
    items: list[Item]
    notes: list[str]  # the filters of its expert notes


def run(script: Path, pcap: bytes, *options: str) -> str:
    """tshark runs no Lua as root. Nobody else can read a test's folder, so the script is copied."""
    user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
    if user:
        import pwd

        user["group"] = pwd.getpwnam("nobody").pw_gid
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(script, folder / "script.lua")
        (folder / "packets.pcap").write_bytes(pcap)
        for path in (folder, *folder.iterdir()):
            path.chmod(0o755)
        done = subprocess.run(
            ["tshark", "-n", "-X", "lua_script:script.lua", "-r", "packets.pcap", *options],
            cwd=folder,
            env={"HOME": name, "PATH": os.environ["PATH"], "LC_ALL": "C.UTF-8"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=120,
            **user,
        )
    assert done.returncode == 0, done.stderr
    assert "Lua" not in done.stderr
    return done.stdout


def decode(script: Path, pcap: bytes) -> list[Decoded]:
    decoded = []
    for packet in ElementTree.fromstring(run(script, pcap, "-T", "pdml", "-J", "glassarena _ws")):
        names = [each.get("name", "") for each in packet.iter()]
        errors = [each for each in names if each.startswith(("_ws.lua.error", "_ws.malformed."))]
        assert not errors, ElementTree.tostring(packet)[-1500:]
        (ours,) = [each for each in packet if each.get("name") == "glassarena"]
        notes = [each for each in names if each in ("glassarena.damaged", "glassarena.sealed")]
        decoded.append(Decoded(_items(ours, int(ours.get("pos"))), notes))
    return decoded


def _items(element, start):
    return [
        Item(
            each.get("name"),
            int(each.get("pos")) - start,
            int(each.get("size")),
            each.get("show"),
            each.get("showname"),
            _items(each, start),
        )
        for each in element
        if each.get("name").startswith("glassarena.") and not each.get("hide")
    ]
