"""Sends each state once, and again if it is lost."""


class Sender:
    def __init__(self):
        self.sent = {}  # by entity: the state that the client has, or soon will
        self.waiting = {}  # by entity: the packet that had it, until that is acked or lost

    def write(self, packet, states, room):
        self.sent = {id: state for id, state in self.sent.items() if id in states}
        data = b""
        for id, state in states.items():
            record = id.to_bytes(2, "little") + bytes([len(state)]) + state
            if self.sent.get(id) != state and len(data) + len(record) <= room:
                data += record
                self.sent[id] = state
                self.waiting[id] = packet
        return data

    def acked(self, packet):
        for id, sent_in in list(self.waiting.items()):
            if sent_in < packet:
                self.sent.pop(id, None)
            if sent_in <= packet:
                del self.waiting[id]


class Receiver:
    def read(self, packet, data):
        states = {}
        while data:
            end = 3 + data[2]
            states[int.from_bytes(data[:2], "little")] = data[3:end]
            data = data[end:]
        return states
