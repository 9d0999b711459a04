"""The server's CPU time."""

import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from engine.api import UserCommand, Vec
from engine.common.codec import Reader
from engine.net.channel import Channel, read_header
from engine.net.connectionless import LOCAL
from engine.net.moves import write_moves
from engine.server.client import Connection
from game.weapons.rocket import Rocket
from tests.arenas import thing, write_map
from tests.bench.hitches import ROOT, unpack_release
from tests.rig import Rig

WARM_UP, SECONDS = 10, 60
TICKS = 300
MATCH = "g_gametype 0; fraglimit 99; sv_maxclients 17; bot_skill 4; bot_minplayers 17; map foundry"
WAYS = ("forward", "moveleft", "back", "moveright")
# A client's packets can fall in three ways between the server's, and one of them is cheaper. Real
# clocks drift through all three. Here the two ends share a clock, so this moves on to the next.
SHIFT = "snaps 21; wait 21; snaps 0; wait 9"


def _start(stack, command, home, stdout=subprocess.DEVNULL):
    environment = os.environ | {"HOME": str(home), "PYTHONUNBUFFERED": "1"}
    streams = {"stdin": subprocess.PIPE, "stdout": stdout, "stderr": subprocess.DEVNULL}
    process = stack.enter_context(subprocess.Popen(command, env=environment, text=True, **streams))
    stack.callback(process.terminate)
    return process


def _serve_one_client(stack, folder, home):
    """Start the dedicated server that is in `folder`, and its client, who runs about and fires."""
    home.mkdir()
    legs = (
        f"+{way}; aim {turn * 70}; {SHIFT if turn % 8 == 0 else 'wait 30'}; -{way}"
        for turn, way in enumerate(WAYS * (WARM_UP + SECONDS))
    )
    (home / "play.cfg").write_text("\n".join(["+attack", *legs]))
    program = [sys.executable, folder / "main.py", "--home", home, "--seed", "1"]
    script = f"+net_ip 127.0.0.1; net_port 0; {MATCH}"
    server = _start(stack, [*program, "--dedicated", script], home, subprocess.PIPE)
    port = next(line for line in server.stdout if "listening on" in line).split(":")[-1].strip()
    script = f"+r_norefresh 1; net_ip 127.0.0.1; name Person; connect 127.0.0.1:{port}"
    _start(stack, [*program, "--headless", f"{script}; exec play.cfg"], home)
    return server


def _check_who_played(server):
    log, _ = server.communicate("quit\n")
    assert "Person joined" in log
    assert "Person left" not in log


def _openarena(stack, path, home):
    settings = {"dedicated": 1, "net_ip": "127.0.0.1", "net_enabled": 1, "net_port": 27999,
                "sv_maxclients": 17, "fraglimit": 0, "g_gametype": 0}  # fmt: skip
    settings |= {f"sv_master{number}": '""' for number in range(1, 6)}
    (home / ".openarena/baseoa").mkdir(parents=True)
    (home / ".openarena/baseoa/bots.cfg").write_text("map oa_dm1\nwait\n" + "addbot Sarge 4\n" * 16)
    words = [word for name, value in settings.items() for word in ("+set", name, str(value))]
    return _start(stack, [path, *words, "+exec", "bots.cfg"], home)


def _shares_of_a_core(processes):
    """In percent, while they run side by side in real time. It reads Linux's /proc."""

    def used(process):
        fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    time.sleep(WARM_UP)
    before = [used(each) for each in processes]
    time.sleep(SECONDS)
    return [100 * (used(a) - b) / SECONDS for a, b in zip(processes, before, strict=True)]


def bots(home):
    """With nobody connected a server runs its ticks in bunches, which is cheaper. So one is."""
    release = unpack_release(home / "release")
    with ExitStack() as stack:
        servers = [
            _serve_one_client(stack, folder, home / name)
            for folder, name in ((ROOT, "now"), (release, "before"))
        ]
        path = shutil.which("openarena-server", path="/usr/games")
        peers = [_openarena(stack, path, home)] if path else []
        ours, before, *others = _shares_of_a_core(servers + peers)
        for server in servers:
            _check_who_played(server)
    yield f"16 bots and one client: {ours:.1f}% of a core"
    yield f"release 2.0, likewise: {before:.1f}%; ours is {ours / before:.2f} of that"
    for theirs in others:
        yield f"openarena-server, 16 bots: {theirs:.1f}%; ours is {ours / theirs:.1f} times that"


class _Client:
    """Just enough of one to run about and acknowledge what it is sent."""

    def __init__(self, session, number):
        self._server, self._address = session.server, (LOCAL, number)
        self._channel, self._number = Channel(bytes([number] * 4), session.clock), 0
        self._server.port.to_seats[number] = self._inbox = []
        connection = Connection(self._address, self._channel.token, session.clock)
        self._server.admit(connection, {"snaps": "20"})

    def step(self, rng):
        while self._inbox:
            self._channel.receive(read_header(Reader(self._inbox.pop(0))))
        if self._number % 30 == 0:
            self._move = Vec(rng.uniform(-1, 1), rng.uniform(-1, 1)).normalized()
        self._number += 1
        if self._number % 3 == 0:
            numbers = range(self._number - 2, self._number + 1)
            moves = write_moves(
                self._server.map_serial, [UserCommand.of(n, self._move, n) for n in numbers]
            )
            packet = self._channel.send(lambda used: (moves, None))
            self._server.port.from_seats.append((self._address, packet))


def _tick_cost(home, name, count):
    """Milliseconds. Each rocket that ends is replaced at once, and nobody dies."""
    rig, rng = Rig(home, dedicated=True), random.Random(1)
    rig.run(f"g_gametype 0; fraglimit 0; sv_maxclients 32; devmap {name}")
    rig.session.taps.listeners.clear()
    clients = [_Client(rig.session, number) for number in range(1, 33)]
    spent = fired = 0
    for tick in range(-180, TICKS):
        for client in clients:
            client.step(rng)
        avatars = rig.match.avatars()
        for avatar in avatars:
            avatar.god = True
        flying = sum(isinstance(each, Rocket) for each in rig.match.entities)
        shooters = rng.choices(avatars, k=count - flying) if avatars else ()
        began = time.process_time()
        for avatar in shooters:
            avatar.player.command = avatar.player.command._replace(aim=rng.randrange(4096))
            Rocket(avatar).spawn()
        rig.step()
        if tick >= 0:
            spent, fired = spent + time.process_time() - began, fired + len(shooters)
    rig.close()
    return spent / TICKS * 1000, fired / TICKS * 60


def projectiles(home):
    """32 clients at 20 snapshots a second: in an empty field, and crammed into a shipped map."""
    spawns = [thing("spawn", 340 + n % 6 * 680, 340 + n // 6 * 680) for n in range(36)]
    write_map(home, name="field", size=(4096, 4096), furniture=spawns)
    for name in ("field", "foundry"):
        (few, _), (many, rate) = (_tick_cost(home, name, count) for count in (100, 1000))
        yield (
            f"{name}: a tick with 100 rockets {few:.1f} ms, with 1,000 {many:.1f} ms "
            f"({many / few:.1f}x), of which {rate:.0f} a second explode"
        )
