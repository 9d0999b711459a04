"""UDP over IPv4. Sending and receiving never block the frame."""

import select
import socket
from concurrent.futures import Future
from threading import Thread

from engine.common.errors import UserError
from engine.net.channel import MAX_PACKET
from engine.net.connectionless import Address

DEFAULT_PORT = 27960
READS_PER_STEP = 256  # so that a flood cannot stop the match


class UdpSocket:
    def __init__(self, ip: str, port: int = 0) -> None:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.bind((ip, port))
        except OSError as error:
            self._socket.close()
            raise UserError(f"cannot open UDP {ip}:{port}: {error.strerror}") from None
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        self._socket.setblocking(False)
        self.address: Address = self._socket.getsockname()
        # Steps that are being run late, and were due before anything had come. They get nothing.
        self.quiet_steps = 0

    def send(self, address: Address, data: bytes) -> OSError | None:
        """A failure is returned and not raised: to a channel, it is one more lost packet."""
        try:
            self._socket.sendto(data, address)
        except OSError as error:
            return error
        return None

    def receive(self) -> list[tuple[Address, bytes]]:
        if self.quiet_steps:
            self.quiet_steps -= 1
            return []
        packets = []
        for _ in range(READS_PER_STEP):
            try:
                data, address = self._socket.recvfrom(MAX_PACKET + 1)
            except BlockingIOError:
                break
            except OSError:  # Windows reports an unreachable peer, or a long packet, here
                continue
            if len(data) <= MAX_PACKET:
                packets.append((address, data))
        return packets

    def wait(self, seconds: float) -> None:
        """Sleep for this long, or until a packet comes."""
        select.select([self._socket], [], [], seconds)

    def close(self) -> None:
        self._socket.close()


def split_address(text: str) -> Address:
    host, colon, port = text.strip().partition(":")
    if not colon:
        port = str(DEFAULT_PORT)
    if not host or not (port.isascii() and port.isdigit() and 0 < int(port[:6]) < 65536):
        raise UserError(f'"{text[:80]}" is not an address: write HOST or HOST:PORT')
    return host, int(port)


def look_up(text: str) -> Future[Address]:
    """Resolve a host's name on another thread, because that can take seconds."""
    host, port = split_address(text)
    found: Future[Address] = Future()

    def ask() -> None:
        try:
            found.set_result((socket.gethostbyname(host), port))
        except (OSError, ValueError, TypeError):
            found.set_exception(UserError(f'cannot find the host "{host[:80]}"'))

    Thread(target=ask, daemon=True).start()
    return found
