"""A seat's end of its connection: the handshake, the channel and the simulated link."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from engine.api.registry import Registry
from engine.common.clock import TICK_RATE, Clock
from engine.common.configstrings import decode_info, encode_info
from engine.common.console.cvars import CvarFlag
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.net.channel import BLANK_TAG, TOKEN_SIZE, Channel
from engine.net.connectionless import PREFIX, pack, unpack
from engine.net.faults import DEFAULTS, Faults, TwoWayLink
from engine.net.sealing import MAX_CONNECTIONLESS
from engine.net.snapshot import snapshot_rate
from engine.net.transport import Transport

RETRY = 0.5  # seconds
TIMEOUT = 8.0  # seconds
MIN_PACKET_RATE = 20  # a second; otherwise a seat sends as often as it asks to be sent to
NARROW_INTERVAL = 4  # steps between packets, while the server finds the link narrow
MAX_BACKLOG = 4 * 1024 * 1024  # bytes of reliable commands, enough for any script that one execs


class Handshake:
    """Sends `connect` until the server answers. A remote transport first exchanges keys.

    An answer counts only if it quotes the token, so that none meant for an earlier seat does.
    """

    def __init__(
        self, transport: Transport, token: bytes, registry: Registry[Any], clock: Clock
    ) -> None:
        self._transport = transport
        self._schema = registry.schema
        self._clock = clock
        self._mods = registry.shared_mods()
        self._token = token.hex()
        self.accepted = False
        self._began = self._next_try = clock.seconds

    def request(self, userinfo: Mapping[str, str]) -> None:
        now = self._clock.seconds
        if now - self._began > TIMEOUT:
            raise UserError(f"no answer from {self._transport.remote or 'the server'}")
        if now < self._next_try:
            return
        self._next_try = now + RETRY
        request = {
            "token": self._token,
            "schema": self._schema.checksum(),
            "mods": " ".join(self._mods),
        }
        # A userinfo too long for this packet follows, whole, on the channel.
        packet = pack(f"connect {encode_info(request)}\n{encode_info(userinfo)}")
        self._transport.send(packet[:MAX_CONNECTIONLESS])

    def handle_packet(self, data: bytes) -> None:
        """Raises UserError, with the reason, if the server refuses or drops this seat."""
        name, rest = unpack(data)
        token, _, rest = rest.partition(" ")
        if token != self._token:
            return
        if name == "connectResponse":
            self.accepted = True
        elif name == "disconnect":
            raise UserError(self._explain(*rest.split("\n", 2)))

    def _explain(self, reason: str, server_mods: str | None = None, listing: str = "") -> str:
        """Add to a refusal what only this end knows: which of our mods or declarations differ."""
        if server_mods is None:
            return reason
        if extra := [title for key, title in self._mods.items() if key not in server_mods.split()]:
            return f"{reason}; turn off {', '.join(extra)}"
        differing = decode_info(listing).items() ^ self._schema.fingerprints().items()
        names = ", ".join(sorted({name for name, _ in differing}))
        return f"{reason}; what differs: {names}" if listing else reason

    def leave(self) -> None:
        self._transport.send(pack(f"disconnect {self._token}"))


class ServerConnection:
    """It moves packets, and does not look inside them. It raises UserError if it is refused."""

    def __init__(
        self,
        seat: int,
        transport: Transport,
        registry: Registry[Any],
        shell: Shell,
        clock: Clock,
        stream: Callable[[str], Random],
    ) -> None:
        self._seat = seat
        self._transport = transport
        self._shell = shell
        self._clock = clock
        self.remote = transport.remote
        token = BLANK_TAG if self.remote else _new_token(stream("token"))
        # Each packet's receipt is the number of the newest user command in it.
        self.channel: Channel[int] = Channel(token, clock, MAX_BACKLOG)
        self._handshake = Handshake(transport, token, registry, clock)
        self.link = TwoWayLink(seat, bool(self.remote), clock, stream, shell.taps)
        self.up, self.down = self.link.up, self.link.down
        self.hosts_faults: Faults = {}  # those that the server says it puts on this connection
        self.narrow = False  # the server says so
        self._cvars_seen = -1
        self._userinfo = ""
        self._packet_interval = 1  # steps

    def send_command(self, *args: str) -> None:
        self._follow_cvars()  # so that `name x; say hello` arrives in that order
        self.channel.reliable.queue(args)

    def send(self, moves: Callable[[], tuple[bytes, int]]) -> None:
        """Call this once a step. If a packet is due, `moves` gives its payload and its receipt."""
        self._follow_cvars()
        if not self._handshake.accepted:
            self._handshake.request(self._shell.cvars.info(CvarFlag.USERINFO, self._seat))
            return
        if self._packet_is_due():
            self.up.send(self.channel.send(lambda _: moves()))
        for data in self.up.arrivals():
            self._transport.send(data)

    def receive(self) -> list[bytes]:
        """The channel's packets that have come through the link."""
        for data in self._transport.receive():
            if data.startswith(PREFIX):
                self._handshake.handle_packet(data)
            elif data.startswith(self.channel.token):
                self._handshake.accepted = True
                self.down.send(data)
        return self.down.arrivals()

    def close(self) -> None:
        self._handshake.leave()
        self._transport.close()

    def _packet_is_due(self) -> bool:
        """A loss is reported at once, if there is room, since its repair waits for the report."""
        if self.narrow:
            return self._clock.steps % NARROW_INTERVAL == 0
        return self._clock.steps % self._packet_interval == 0 or self.channel.owes_loss_report

    def _follow_cvars(self) -> None:
        """Act on any cvars that have changed: the link's, and the userinfo."""
        cvars = self._shell.cvars
        seat = self._seat
        if self._cvars_seen == cvars.modifications:
            return
        self._cvars_seen = cvars.modifications
        self.link.set_faults({name: cvars.string(name, seat) for name in DEFAULTS})
        snaps = snapshot_rate(cvars.number("snaps", seat), local=not self.remote)
        self._packet_interval = round(TICK_RATE / max(snaps, MIN_PACKET_RATE))
        pairs = cvars.info(CvarFlag.USERINFO, seat)
        if (userinfo := encode_info(pairs)) != self._userinfo:
            self._userinfo = encode_info(pairs, self._shell.log.warn)
            self.channel.reliable.queue(("userinfo", userinfo))


def _new_token(random: Random) -> bytes:
    """Its top bit is clear, so that no packet of the channel looks like a connectionless one."""
    token = random.randbytes(TOKEN_SIZE)
    return bytes([token[0] & 0x7F]) + token[1:]
