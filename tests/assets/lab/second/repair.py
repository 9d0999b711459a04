"""Keeps a set for each packet, and takes an entity out of the older ones."""


class Repairer:
    def __init__(self):
        self.packets = {}

    def sent(self, packet, entities):
        for held in self.packets.values():
            held.difference_update(entities)
        self.packets[packet] = set(entities)

    def acked(self, packet):
        self.packets.pop(packet, None)
        return {
            id for each in sorted(self.packets) if each < packet for id in self.packets.pop(each)
        }
