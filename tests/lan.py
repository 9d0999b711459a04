"""Engines in one process that talk through real sockets on 127.0.0.1. See the fixture `lan`."""

from tests.arenas import write_map
from tests.relay import Relay, arrivals, open_socket

OUT_OF_BAND = b"\xff\xff\xff\xff"
LOOPBACK = "net_ip 127.0.0.1; net_port 0"


class Lan:
    """A server and its clients, stepped in turn."""

    def __init__(self, new_rig, home, settings="", dedicated=True, mods=()):
        write_map(home)
        self._new_rig, self.clients = new_rig, []
        self.relay = None
        self.server = new_rig(dedicated=dedicated, mods=mods)
        self.server.session.always_public = dedicated
        self.server.run(f"{LOOPBACK}; sv_public 1; {settings}; devmap room")
        self.address = self.server.session.server.port.socket.address
        self.stranger = open_socket()

    @property
    def public_address(self):
        return f"127.0.0.1:{(self.relay.address if self.relay else self.address)[1]}"

    def through_relay(self):
        """From now on, new clients reach the server through a relay."""
        self.relay = Relay(self.address, lambda: self.server.session.clock.seconds)
        return self.relay

    def close(self):
        self.stranger.close()
        if self.relay:
            self.relay.close()

    def step(self, count=1):
        for _ in range(count):
            for rig in (*self.clients, self.server):
                rig.step()
                if self.relay:
                    self.relay.step()
        return self

    def until(self, done, limit=600):
        for _ in range(limit):
            if done():
                return self
            self.step()
        raise AssertionError(f"not within {limit} steps\n{self.server.err}")

    def run(self, rig, text):
        rig.shell.queue.add(text)
        for _ in range(5000):
            self.step()
            if rig.shell.queue.idle:
                return rig
        raise AssertionError(rig.err)

    def join(self, settings="", **options):
        return self.run(self.connect(settings, **options), "wait 10")

    def connect(self, settings="", **options):
        """A new client, which has only begun to connect."""
        self.clients.append(rig := self._new_rig(**options))
        rig.run(f"{LOOPBACK}; {settings}").shell.queue.add(f"connect {self.public_address}")
        return rig.step()

    def ask(self, text, times=1):
        for _ in range(times):
            self.stranger.sendto(OUT_OF_BAND + text.encode(), self.address)
        self.step(2)
        return [data.removeprefix(OUT_OF_BAND).decode() for data, _ in arrivals(self.stranger)]

    def console(self, settings=""):
        """A client that has not joined, and whose rcon goes to the server."""
        self.clients.append(rig := self._new_rig())
        return rig.run(f"{LOOPBACK}; rconaddress {self.public_address}; {settings}")
