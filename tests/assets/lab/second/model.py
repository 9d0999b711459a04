"""As Quake 3: all that differs from the last packet that was acked, and of that only the bytes."""


def differences(old, new):
    changed = [index for index in range(len(new)) if old[index] != new[index]]
    mask = sum(1 << index for index in changed).to_bytes((len(new) + 7) // 8, "little")
    return mask + bytes(new[index] for index in changed)


class Sender:
    def __init__(self):
        self.frames, self.base = {0: {}}, 0

    def write(self, packet, states, room):
        age = packet - self.base if self.base and packet - self.base < 256 else 0
        old = self.frames[self.base] if age else {}
        frame, data = dict(old), bytes([age])
        for id, state in states.items():
            if len(old.get(id, b"")) == len(state):
                record = (id | 0x8000).to_bytes(2, "little") + differences(old[id], state)
            else:
                record = id.to_bytes(2, "little") + bytes([len(state)]) + state
            resent = self.frames.get(packet - 1, {}).get(id) != state
            if (old.get(id) != state or resent) and len(data) + len(record) <= room:
                data += record
                frame[id] = state
        self.frames[packet] = frame
        return data

    def acked(self, packet):
        self.base = max(self.base, packet)


class Receiver:
    def __init__(self):
        self.frames = {}

    def read(self, packet, data):
        old, news, rest = self.frames[packet - data[0]] if data[0] else {}, {}, iter(data[1:])

        def take(count):
            return bytes(next(rest) for _ in range(count))

        for low in rest:
            flag, id = divmod(low + 256 * next(rest), 0x8000)
            if flag:
                mask = int.from_bytes(take((len(old[id]) + 7) // 8), "little")
                news[id] = bytes(
                    next(rest) if mask >> n & 1 else it for n, it in enumerate(old[id])
                )
            else:
                news[id] = take(next(rest))
        self.frames[packet] = old | news
        return news
