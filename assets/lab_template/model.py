"""Exercise 7: a replication model of your own, in as few bytes as you can.

See it:    glassarena --mod . +lesson lab-model
Grade it:  pytest -k model

README.md has the rules of the score, what is in a state, and some ideas. This first model works,
but badly: it sends everything, twice a second.
"""

import struct

HEAD = struct.Struct("<HB")  # an entity's id, and the length of its state


class Sender:
    """The server's half. It makes one for each client."""

    def write(self, packet: int, states: dict[int, bytes], room: int) -> bytes:
        """Return what to put in this packet: at most `room` bytes. There are 20 packets a second.

        `states` has each entity in the client's view, by its id, nearest first. Going away is a
        state like any other: an entity that is destroyed or leaves the view stays here for 3 s,
        with a state that says so. Packets are numbered in order, and any may be lost.
        """
        if packet % 10:
            return b""
        data = b""
        for entity, state in states.items():
            record = HEAD.pack(entity, len(state)) + state
            if len(data) + len(record) <= room:
                data += record
        return data

    def acked(self, packet: int) -> None:
        """Your Receiver has read this packet. Nobody tells you of one that is lost."""


class Receiver:
    """The client's half. It is on another machine, so all that it knows is what it has read."""

    def read(self, packet: int, data: bytes) -> dict[int, bytes]:
        """Return the states that this packet tells of, by id. The others stay as they are.

        Each must be a state that the Sender was given for that entity, byte for byte. No packet
        comes twice, but one may come after a later one. The game then ignores what is out of date.
        """
        states = {}
        while data:
            entity, length = HEAD.unpack_from(data)
            states[entity] = data[HEAD.size : HEAD.size + length]
            data = data[HEAD.size + length :]
        return states
