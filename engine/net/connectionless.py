"""Packets outside any connection: four 0xFF bytes, then text."""

PREFIX = b"\xff\xff\xff\xff"
PROTOCOL = "1"  # raised whenever the packets change

Address = tuple[str, int]
LOCAL = "local"  # the host in the address of a seat in this process; the port is the seat


def pack(text: str) -> bytes:
    return PREFIX + text.encode("utf-8", "replace")


def unpack(data: bytes) -> tuple[str, str]:
    """A packet's first word, and all that follows the space or line feed after it."""
    text = data.removeprefix(PREFIX).decode("utf-8", "replace").rstrip("\0")
    name = text.replace("\n", " ").partition(" ")[0]
    return name, text[len(name) + 1 :]


def show(address: Address) -> str:
    return f"{address[0]}:{address[1]}"
