class Repairer:
    def __init__(self):
        self.last_sent_in = {}  # by entity, until it is acked or lost

    def sent(self, packet, entities):
        for entity in entities:
            self.last_sent_in[entity] = packet

    def acked(self, packet):
        lost = [entity for entity, last in self.last_sent_in.items() if last < packet]
        self.last_sent_in = {it: last for it, last in self.last_sent_in.items() if last > packet}
        return lost
