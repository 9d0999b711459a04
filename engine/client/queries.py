"""Questions to servers that need no connection: the list of those on the LAN, and rcon."""

import secrets
from collections.abc import Callable
from ipaddress import IPv4Address

from engine.api.ui import ServerListing
from engine.common.clock import Clock
from engine.common.console.language import leading_number
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.infostring import decode_info
from engine.common.text import one_line
from engine.net.connectionless import PREFIX, Address, pack, show, unpack
from engine.net.transport import UdpTransport
from engine.net.udp import UdpSocket, split_address

ANSWER_WAIT = 2.0  # seconds that a socket stays open for answers
PORTS_ASKED = 4
MAX_LISTED = 256


class ServerQueries:
    def __init__(self, shell: Shell, clock: Clock) -> None:
        self._shell, self._clock = shell, clock
        self.servers: dict[Address, ServerListing] = {}
        # For each open question: its deadline, what reads its answers, and what ends it.
        self._waiting: list[tuple[float, Callable[[], None], Callable[[], None]]] = []

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def step(self) -> None:
        for entry in list(self._waiting):
            deadline, listen, finish = entry
            listen()
            if self._clock.seconds > deadline:
                self._waiting.remove(entry)
                finish()

    def close(self) -> None:
        while self._waiting:
            self._waiting.pop()[2]()

    def find_servers(self) -> None:
        targets = [each for text in self._targets() for each in self._ports_of(text)]
        socket, asked = UdpSocket(self._shell.cvars.string("net_ip")), self._clock.seconds
        challenge, self.servers = secrets.token_hex(4), {}
        for target in targets:
            socket.send(target, pack(f"getinfo {challenge}"))

        def listen() -> None:
            for address, data in socket.receive():
                name, rest = unpack(data)
                info = decode_info(rest)
                ours = name == "infoResponse" and info.get("gamename") == "glassarena"
                if ours and info.get("challenge") == challenge and len(self.servers) < MAX_LISTED:
                    self._list(address, info, round((self._clock.seconds - asked) * 1000))

        self._waiting.append((asked + ANSWER_WAIT, listen, socket.close))

    def rcon(self, remote: str, text: str) -> None:
        cvars, log = self._shell.cvars, self._shell.log
        transport, answered = UdpTransport(remote, cvars.string("net_ip")), False
        problem = f"no answer from {remote}"
        transport.send(pack(f"rcon {cvars.string('rconpassword')} {text}"))

        def listen() -> None:
            nonlocal answered, problem
            try:
                packets = transport.receive()
            except UserError as error:
                problem, packets = str(error), []
            for name, rest in (unpack(data) for data in packets if data.startswith(PREFIX)):
                answered = True
                if name == "print" and rest:
                    log.print(rest.removesuffix("\n"))

        def finish() -> None:
            transport.close()
            if not answered:
                log.error(f"rcon: {problem}")

        self._waiting.append((self._clock.seconds + ANSWER_WAIT, listen, finish))

    def _targets(self) -> list[str]:
        return self._shell.cvars.string("net_discover").replace(",", " ").split()

    def _ports_of(self, text: str) -> list[Address]:
        host, port = split_address(text)
        try:
            IPv4Address(host)
        except ValueError:
            raise UserError(f'net_discover takes IPv4 addresses, not "{host[:40]}"') from None
        if ":" in text:
            return [(host, port)]
        first = int(self._shell.cvars.number("net_port"))
        return [(host, each) for each in range(first, min(first + PORTS_ASKED, 65536))]

    def _list(self, address: Address, info: dict[str, str], ping: int) -> None:
        name, map, gametype = (
            one_line(info.get(key, "")) for key in ("hostname", "mapname", "gametype")
        )
        players, capacity, locked = (
            int(leading_number(info.get(key, "")))
            for key in ("clients", "sv_maxclients", "g_needpass")
        )
        if address not in self.servers:
            self._shell.log.print(
                f"{show(address)}  {name}  {map}  {players}/{capacity}  {ping} ms"
            )
            self.servers[address] = ServerListing(
                show(address), name, map, gametype, players, capacity, bool(locked), ping
            )
