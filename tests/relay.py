"""A relay on 127.0.0.1 that stands for a network. It shares no code with the simulated link."""

import random
import socket
import statistics
from collections import deque
from functools import partial
from typing import NamedTuple

MAX_QUEUE = 0.5  # seconds


def open_socket():
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.bind(("127.0.0.1", 0))
    opened.setblocking(False)
    return opened


def arrivals(opened):
    while True:
        try:
            yield opened.recvfrom(65536)
        except BlockingIOError:
            return
        except ConnectionResetError:  # Windows, of a packet that we sent to a closed port
            continue


def _send(opened, address, data):
    opened.sendto(data, address)


class Relay:
    """Stands between the clients and the server, and records all that they send.

    `up` and `down` turn each packet into the list of those that go on in its place. They
    then cross `up_wire` or `down_wire`, which are perfect until they are told otherwise.
    """

    def __init__(self, server, clock):
        self._server = server
        self._front = open_socket()
        self._backs = {}  # a socket for each client
        self.address = self._front.getsockname()
        self.seen_up, self.seen_down = [], []
        self.up = self.down = lambda data: [data]
        self.up_wire, self.down_wire = Wire(clock, 1), Wire(clock, 2)

    def step(self):
        for data, client in arrivals(self._front):
            self.seen_up.append(data)
            if client not in self._backs:
                self._backs[client] = open_socket()
            for each in self.up(data):
                self.up_wire.put(each, partial(_send, self._backs[client], self._server))
        for client, back in self._backs.items():
            for data, _ in arrivals(back):
                self.seen_down.append(data)
                for each in self.down(data):
                    self.down_wire.put(each, partial(_send, self._front, client))
        self.up_wire.release()
        self.down_wire.release()

    def impair(self, ping=0, loss=0, width=0):
        """Milliseconds, percent each way, and bytes a second each way."""
        for wire in (self.up_wire, self.down_wire):
            wire.delay, wire.loss, wire.width = ping / 2000, loss / 100, width

    def send_up(self, data):
        """To the server, from the address that it knows the first client by."""
        next(iter(self._backs.values())).sendto(data, self._server)

    def send_down(self, data):
        self._front.sendto(data, next(iter(self._backs)))

    def close(self):
        for each in (self._front, *self._backs.values()):
            each.close()


class Crossing(NamedTuple):
    time: float
    size: int
    delay: float | None  # None if it was lost


class Wire:
    """One direction of a bad network. It keeps its own count of what it does."""

    def __init__(self, clock, seed):
        self.delay = self.loss = self.width = 0  # seconds, a share, and bytes a second
        self.crossings = []
        self._clock = clock
        self._random = random.Random(seed)
        self._busy_until = 0
        self._held = deque()

    def put(self, data, deliver):
        now = self._clock()
        start = max(now, self._busy_until) if self.width else now
        if self._random.random() < self.loss or start - now > MAX_QUEUE:
            self.crossings.append(Crossing(now, len(data), None))
            return
        self._busy_until = start + (len(data) / self.width if self.width else 0)
        self._held.append((self._busy_until + self.delay, now, data, deliver))

    def release(self):
        while self._held and self._held[0][0] <= self._clock() + 1e-9:
            _, came, data, deliver = self._held.popleft()
            deliver(data)
            self.crossings.append(Crossing(came, len(data), self._clock() - came))

    def count(self, start, end):
        """The mean delay, the share that was lost, and the bytes a second that were not."""
        crossings = [each for each in self.crossings if start <= each.time < end]
        delivered = [each for each in crossings if each.delay is not None]
        return (
            statistics.mean(each.delay for each in delivered),
            1 - len(delivered) / len(crossings),
            sum(each.size for each in delivered) / (end - start),
        )
