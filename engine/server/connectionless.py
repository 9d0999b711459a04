"""The server's answers to connectionless packets: queries, rcon, and requests for a slot."""

import hashlib
import hmac
import secrets

from engine.common.clock import Clock
from engine.common.configstrings import CS_SERVERINFO
from engine.common.console.language import parse
from engine.common.console.queue import Source, When
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.infostring import decode_info, encode_info
from engine.common.text import one_line
from engine.common.version import __version__
from engine.net.channel import MAX_PACKET, TOKEN_SIZE
from engine.net.connectionless import LOCAL, PREFIX, PROTOCOL, Address, pack, show, unpack
from engine.net.limits import RateLimiter
from engine.server.bans import BanList
from engine.server.server import Server

CHALLENGE_LIFE = 15  # seconds, at least; at most twice that
MAX_CHALLENGE = 128  # characters that a query may ask to have echoed
MAX_STATUS = 16_000  # bytes: Quake 3's tools expect the whole status in one packet
RCON_CHUNK = 1000  # bytes


def _same(given: str, secret: str) -> bool:
    """Compare in constant time, so that timing gives away nothing of the secret."""
    return hmac.compare_digest(
        *(hashlib.sha256(each.encode()).digest() for each in (given, secret))
    )


class ConnectionlessHandler:
    """Answers each packet that belongs to no connection, within the rate limits."""

    def __init__(self, server: Server, shell: Shell, clock: Clock) -> None:
        self._server, self._shell, self._clock = server, shell, clock
        self.bans = BanList(shell.files, shell.log)
        self._key = secrets.token_bytes(16)  # challenges derive from it, so none is stored
        # The rate and burst for each address. Four seats may join at once from one address.
        queries, joins = RateLimiter(clock, 5, 15), RateLimiter(clock, 20, 160)
        self._answers = {
            "getinfo": (self._info, queries),
            "getstatus": (self._status, queries),
            "rcon": (self._rcon, RateLimiter(clock, 2, 10)),
            "getchallenge": (self._challenge, joins),
            "connect": (self._connect, joins),
            "disconnect": (self._disconnect, joins),
        }

    def handle_packet(self, address: Address, data: bytes) -> None:
        name, rest = unpack(data)
        if name.lower() in self._answers:
            answer, limit = self._answers[name.lower()]
            if address[0] == LOCAL or limit.take(address[0]):
                answer(address, rest)

    def _send(self, address: Address, text: str, limit: int = MAX_PACKET) -> None:
        self._server.port.send(address, pack(text)[:limit])

    def _info(self, address: Address, rest: str) -> None:
        cvars, slots = self._shell.cvars, self._server.slots.values()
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

    def _rcon(self, address: Address, rest: str) -> None:
        """`rcon PASSWORD COMMAND`. Quake 3's clients look for the exact words of each refusal."""
        log, password = self._shell.log, self._shell.cvars.string("rconpassword")
        given, text = _split_password(rest, spaces=password.count(" "))
        if not password:
            output = "No rconpassword set on the server.\n"
        elif not _same(given, password):
            log.warn(f"rcon from {show(address)} refused: wrong password")
            output = "Bad rconpassword.\n"
        else:
            statements = list(parse(text))[:1]
            log.print(f"rcon from {show(address)}: {statements[0].args[0] if statements else ''}")
            with log.redirected() as lines:
                self._shell.queue.add_statements(statements, When.NOW, Source(remote=True))
            output = "".join(line + "\n" for line in lines)
        while True:
            chunk = output.encode()[:RCON_CHUNK].decode(errors="ignore")  # whole characters
            self._send(address, f"print\n{chunk}")
            if not (output := output[len(chunk) :]):
                break

    def _challenge_for(self, address: Address, periods_ago: int = 0) -> str:
        period = int(self._clock.seconds // CHALLENGE_LIFE) - periods_ago
        return hmac.new(self._key, f"{address} {period}".encode(), "sha256").hexdigest()[:16]

    def _challenge(self, address: Address, rest: str) -> None:
        self._send(address, f"challengeResponse {_echo(rest)} {self._challenge_for(address)}")

    def _connect(self, address: Address, rest: str) -> None:
        """`connect REQUEST\\nUSERINFO`, both info strings."""
        first, _, userinfo = rest.partition("\n")
        request = decode_info(first)
        try:
            token = bytes.fromhex(request.get("token", ""))
        except ValueError:
            return
        # The challenge proves that the sender receives at this address. A local seat needs none.
        challenges = [self._challenge_for(address, ago) for ago in (0, 1)]
        proven = address[0] == LOCAL or request.get("challenge") in challenges
        if not proven or len(token) != TOKEN_SIZE or token == PREFIX:
            return
        server, known = self._server, self._server.at(address)
        if known and known.connection and known.connection.channel.token != token:
            server.drop(known.slot, "connected again")
        try:
            if not server.at(address):
                self._check(address, request)
                bots = (client for client in server.slots.values() if client.bot)
                fillers = [bot.slot for bot in bots if bot.userinfo.get("filler") == "1"]
                if server.full and fillers:
                    server.drop(max(fillers), "made room for a player")
                server.admit(address, token, decode_info(userinfo))
            self._send(address, f"connectResponse {token.hex()}")
        except UserError as error:
            self._send(address, f"disconnect {token.hex()} {error}")

    def _check(self, address: Address, request: dict[str, str]) -> None:
        password = self._shell.cvars.string("g_password")
        if address[0] != LOCAL and (ban := self.bans.find(address[0])):
            raise UserError(f"you are banned from this server{ban.time_left}")
        if request.get("protocol") != PROTOCOL:
            raise UserError(f"the server runs another version, {__version__}")
        if password and address[0] != LOCAL and not _same(request.get("password", ""), password):
            raise UserError("wrong password: set the cvar password to the server's")
        self._check_mods(request)

    def _check_mods(self, request: dict[str, str]) -> None:
        """The lines after the reason let the client add which of its own mods or types differ."""
        registry, theirs = self._server.module.registry, request.get("mods", "").split()
        mods, schema = registry.shared_mods(), registry.schema
        if missing := [title for checksum, title in mods.items() if checksum not in theirs]:
            names = one_line(", ".join(missing))
            reason = f"the server needs the mod{'s' * (len(missing) > 1)} {names}"
            raise UserError(f"{reason}, which you must get and load with --mod\n{' '.join(mods)}")
        if request.get("schema") != schema.checksum():
            reason, listing = "the server has another version, or other mods", schema.fingerprints()
            raise UserError(f"{reason}\n{' '.join(mods)}\n{encode_info(listing)}")

    def _disconnect(self, address: Address, rest: str) -> None:
        client = self._server.at(address)
        if client and client.connection and rest == client.connection.channel.token.hex():
            self._server.drop(client.slot, "left")


def _split_password(text: str, spaces: int) -> tuple[str, str]:
    """Split an rcon request into its password and its command.

    Some clients put quotes round the password. Others do not, even if it has spaces in it.
    """
    text = text.strip(" \t\r\n")
    if text.startswith('"'):
        password, _, command = text[1:].partition('"')
        return password, command
    words = text.split(" ")
    return " ".join(words[: spaces + 1]), " ".join(words[spaces + 1 :])


def _printable(text: str) -> str:
    """Turn control characters into spaces: a query's answer often goes straight to a terminal."""
    return one_line(text).replace("\t", " ")


def _echo(rest: str) -> str:
    words = rest.split()
    return words[0][:MAX_CHALLENGE] if words else ""
