"""Exercise 6: find from the acks what was lost, and have it sent again.

See it:    glassarena --mod . +lesson lab-repair
Grade it:  pytest -k repair
"""


class Repairer:
    """The server makes one for each client.

    The server sends an entity only when it changes. So if that packet is lost, the client never
    sees the rocket, or never sees it explode. Nobody tells you of a loss: you hear only of the
    packets that arrive.

    No packet is sent twice. You name entities, and the server sends each as it is by then. Name
    one as soon as the acks show that the client lacks it, and not if a later packet had it anyway.
    """

    def __init__(self) -> None:
        pass

    def sent(self, packet: int, entities: list[int]) -> None:
        """A packet has left, with news of the entities that have these ids. It may have none.

        Packets are numbered in order. Your repairs come through here too.
        """

    def acked(self, packet: int) -> list[int]:
        """The client has this packet. Return the ids of the entities to send again.

        No packet is acked twice. Acks come in order, unless one packet overtakes another. So one
        may come for a packet that you have taken for lost.
        """
        return []
