"""The server's answers to connectionless packets: queries, rcon, and requests for a slot."""

from collections.abc import Callable
from functools import partial

from engine.common.clock import Clock
from engine.common.codec import WireError
from engine.common.configstrings import CS_SERVERINFO, decode_info, encode_info
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.text import one_line
from engine.net.channel import BLANK_TAG, MAX_PACKET
from engine.net.connectionless import LOCAL, PROTOCOL, Address, pack, unpack
from engine.net.limits import RateLimiter
from engine.net.sealing import MAX_CONNECTIONLESS, SEALED, Cipher, Purpose
from engine.server.bans import BanList
from engine.server.client import Connection
from engine.server.key_exchange import Exchange, KeyExchanges, refuse_if_banned
from engine.server.rcon import Rcon
from engine.server.server import Server

MAX_CHALLENGE = 128  # characters that a query may ask to have echoed
MAX_STATUS = 16_000  # bytes: Quake 3's tools expect the whole status in one packet
ABANDONED_AFTER = 2.0  # seconds of silence, after which another client may have a client's address


class ConnectionlessHandler:
    """Answers each packet that belongs to no channel, within the rate limits."""

    def __init__(self, server: Server, shell: Shell, clock: Clock) -> None:
        self._server = server
        self._shell = shell
        self._clock = clock
        self.bans = BanList(shell.files, shell.log)
        self._rcon = Rcon(shell, clock)
        self._exchanges = keys = KeyExchanges(shell, clock, self.bans, self._rcon)
        # The rate and burst for each address. Several seats may join at once from one address.
        queries = RateLimiter(clock, 5, 15)
        joins = partial(RateLimiter, clock, 20, 160)  # each step of joining has a limit of its own
        self._sealed_limit = joins()
        step = self._exchange_step
        self._clear_text: dict[str, tuple[Callable[[Address, str], None], RateLimiter]] = {
            "getinfo": (self._info, queries),
            "getstatus": (self._status, queries),
            "rcon": (self._plain_rcon, self._rcon.limit),
            "getchallenge": (partial(step, keys.challenge, "challengeResponse"), joins()),
            "exchange": (partial(step, keys.exchange, "exchangeResponse"), joins()),
            "prove": (partial(step, keys.prove, "proveResponse"), joins()),
        }

    def handle_packet(self, address: Address, data: bytes) -> None:
        if address[0] == LOCAL:
            self._join_or_leave(address, data, None)
        elif data.startswith(SEALED):
            if self._sealed_limit.take(address[0]):
                self._handle_sealed(address, data)
        else:
            name, rest = unpack(data)
            if name.lower() in self._clear_text:
                answer, limit = self._clear_text[name.lower()]
                if limit.take(address[0]):
                    answer(address, rest)

    def _handle_sealed(self, address: Address, data: bytes) -> None:
        """It is from a client that has joined, or from one that has just exchanged keys."""
        client = self._server.at(address)
        exchange = self._exchanges.at(address)
        cipher = client.connection.cipher if client and client.connection else None
        if cipher and (packet := cipher.open(data)):
            self._join_or_leave(address, packet, cipher)
        elif exchange and exchange.cipher and (packet := exchange.cipher.open(data)):
            if exchange.purpose is Purpose.RCON:
                self._sealed_rcon(address, packet, exchange)
            else:
                self._join_or_leave(address, packet, exchange.cipher)

    def _send(self, address: Address, text: str, limit: int = MAX_PACKET) -> None:
        self._server.port.send(address, pack(text)[:limit])

    def _reply(self, address: Address, text: str, cipher: Cipher | None) -> None:
        """Send to a local seat, or else sealed."""
        self._server.port.send(address, pack(text)[:MAX_CONNECTIONLESS], cipher)

    def _info(self, address: Address, rest: str) -> None:
        cvars = self._shell.cvars
        slots = self._server.slots.values()
        info = {
            "challenge": _echo(rest),
            "protocol": PROTOCOL,
            "gamename": "glassarena",
            "mapname": cvars.string("mapname"),
            "clients": str(len(slots)),
            "g_humanplayers": str(sum(not each.bot for each in slots)),
            "sv_maxclients": cvars.string("sv_maxclients"),
            "gametype": cvars.string("g_gametype"),
            "g_needpass": str(int(bool(cvars.string("g_password")))),
            "hostname": cvars.string("sv_hostname")[:128],
        }
        self._send(address, f"infoResponse\n{_printable(encode_info(info))}")

    def _status(self, address: Address, rest: str) -> None:
        running = self._server.running
        info = running.configstrings[CS_SERVERINFO] + encode_info({"challenge": _echo(rest)})
        lines = ["statusResponse", info]
        for slot, client in sorted(self._server.slots.items()):
            name, score = running.game.summary(slot)
            lines.append(f'{score} {client.ping} "{name}"')
        self._send(address, "\n".join(map(_printable, lines)) + "\n", MAX_STATUS)

    def _plain_rcon(self, address: Address, rest: str) -> None:
        for chunk in self._rcon.run_plain(address, rest):
            self._send(address, f"print\n{chunk}")

    def _sealed_rcon(self, address: Address, packet: bytes, exchange: Exchange) -> None:
        """engine/client/queries.py has the conversation."""
        name, text = unpack(packet)
        if name == "rcon":
            chunks = exchange.rcon_answer = exchange.rcon_answer or self._rcon.run(address, text)
            for index, chunk in enumerate(chunks):
                self._reply(address, f"print {index} {len(chunks)}\n{chunk}", exchange.cipher)

    def _exchange_step(
        self, step: Callable[[Address, list[str]], str], answer: str, address: Address, rest: str
    ) -> None:
        try:
            self._send(address, f"{answer} {_echo(rest)} {step(address, rest.split())}")
        except UserError as refusal:
            self._send(address, f"disconnect {_echo(rest)} {refusal}")
        except WireError:
            pass  # the client asks again

    def _join_or_leave(self, address: Address, packet: bytes, cipher: Cipher | None) -> None:
        """The packet is a local seat's, or else `cipher` has opened it."""
        name, rest = unpack(packet)
        client = self._server.at(address)
        if name == "connect":
            self._connect(address, rest, cipher)
        elif name == "disconnect" and client and client.connection:
            connection = client.connection
            if cipher is connection.cipher and rest == connection.channel.token.hex():
                self._server.remove(client, "left")

    def _connect(self, address: Address, rest: str, cipher: Cipher | None) -> None:
        """`connect REQUEST\\nUSERINFO`, both info strings."""
        first, _, userinfo = rest.partition("\n")
        request = decode_info(first)
        token = BLANK_TAG if cipher else bytes.fromhex(request["token"])
        server = self._server
        known = self._server.at(address)
        old = known.connection if known else None
        if known and old and (old.channel.token, old.cipher) != (token, cipher):
            if cipher and old.channel.silence < ABANDONED_AFTER:
                return  # or whoever can send from a player's address could throw them out
            server.remove(known, "connected again")
        try:
            if not server.at(address):
                self._admit(Connection(address, token, self._clock, cipher), request, userinfo)
            self._reply(address, f"connectResponse {token.hex()}", cipher)
        except UserError as error:
            self._reply(address, f"disconnect {token.hex()} {error}", cipher)

    def _admit(self, connection: Connection, request: dict[str, str], userinfo: str) -> None:
        server = self._server
        if connection.cipher:
            refuse_if_banned(self.bans, connection.address)
        self._check_mods(request)
        bots = (client for client in server.slots.values() if client.bot)
        fillers = [bot.slot for bot in bots if bot.userinfo.get("filler") == "1"]
        if server.full and fillers:
            server.drop(max(fillers), "made room for a player")
        if not server.full:  # or else the exchange stays, so that a lost refusal can be repeated
            self._exchanges.forget(connection.address)  # a cipher must never serve two channels
        server.admit(connection, decode_info(userinfo))

    def _check_mods(self, request: dict[str, str]) -> None:
        """The lines after the reason let the client add which of its own mods or types differ."""
        registry = self._server.module.registry
        theirs = request.get("mods", "").split()
        mods = registry.shared_mods()
        schema = registry.schema
        if missing := [title for checksum, title in mods.items() if checksum not in theirs]:
            names = one_line(", ".join(missing))
            reason = f"the server needs the mod{'s' * (len(missing) > 1)} {names}"
            raise UserError(f"{reason}, which you must get and turn on\n{' '.join(mods)}")
        if request.get("schema") != schema.checksum():
            reason = "the server has another version, or other mods"
            listing = schema.fingerprints()
            raise UserError(f"{reason}\n{' '.join(mods)}\n{encode_info(listing)}")


def _printable(text: str) -> str:
    """Turn control characters into spaces: a query's answer often goes straight to a terminal."""
    return one_line(text).replace("\t", " ")


def _echo(rest: str) -> str:
    words = rest.split()
    return words[0][:MAX_CHALLENGE] if words else ""
