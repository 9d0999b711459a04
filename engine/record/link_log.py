"""Notes everybody's ping, loss and rate, as this end's channels have measured them."""

import math
from collections.abc import Iterator

from engine.api.xray.history import LinkReading
from engine.common.configstrings import encode_info
from engine.common.text import uncoloured
from engine.host.session import Session
from engine.net.faults import DEFAULTS
from engine.server.client import MODEL_KEY, ServerClient


def read_links(session: Session, now: float) -> Iterator[LinkReading]:
    """Those of the seats, and then of the guests."""
    server = session.server
    for seat in session.seats:
        name = session.shell.cvars.string("name", seat.number)
        slot = seat.state.slot if seat.state else None
        client = None if slot is None else server.slots.get(slot)
        faults = encode_info(seat.connection.hosts_faults)
        figures = seat.connection.channel.meter.figures(at_server=False)
        yield LinkReading(now, seat.number, uncoloured(name), *figures, _limit(client), faults)
    for slot, client in sorted(server.slots.items()):
        if client.connection and not client.local:
            name, _ = server.running.game.summary(slot)
            asked = {key: client.userinfo.get(key, "")[:16] for key in ("snaps", "rate", MODEL_KEY)}
            cvars = encode_info({**DEFAULTS, **client.connection.faults, **asked})
            figures = client.connection.channel.meter.figures(at_server=True)
            yield LinkReading(now, client.who, uncoloured(name), *figures, _limit(client), cvars)


def _limit(client: ServerClient | None) -> float | None:
    limit = client.connection.auto_rate.limit if client and client.connection else math.inf
    return limit if limit < math.inf else None
