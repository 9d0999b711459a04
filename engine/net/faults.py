"""The cvars that make a link worse, and the simulated link that they set.

A seat has them as its own cvars. A host has a set of their values for each remote player.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from engine.common.clock import TICK, Clock
from engine.common.console.cvars import Cvar, CvarFlag
from engine.common.console.language import leading_number
from engine.common.errors import UserError
from engine.common.taps import Taps
from engine.net.link import LinkConditions, SimulatedLink

Faults = Mapping[str, str]  # values, by cvar. One that is left out has its default.

DIRECTIONS = ("both", "up", "down")  # up is from the client to the server
PROFILES = {
    "perfect": LinkConditions(),
    "lan": LinkConditions(ping=2, jitter=1),
    "wifi": LinkConditions(ping=30, jitter=15, loss=2, burst=3),
    "mobile": LinkConditions(ping=120, jitter=40, loss=4, duplicate=1, burst=4, rate=16_000),
    "satellite": LinkConditions(ping=600, jitter=20, loss=1, burst=2, rate=32_000),
}

_LINK = CvarFlag.SEAT | CvarFlag.TEMP

# fmt: off
CVARS = (
    Cvar("net_ping", "0", _LINK, "link", "Simulated round trip, in ms.", (0.0, 2000.0)),
    Cvar("net_jitter", "0", _LINK, "link",
         "The ms that each packet may be early or late.", (0.0, 1000.0)),
    Cvar("net_loss", "0", _LINK, "link", "Percent of packets lost.", (0.0, 100.0)),
    Cvar("net_burst", "1", _LINK, "link",
         "The mean number of packets lost in a row; 1 loses each by itself.", (1.0, 100.0)),
    Cvar("net_duplicate", "0", _LINK, "link", "Percent of packets that come twice.", (0.0, 100.0)),
    Cvar("net_rate", "0", _LINK, "link",
         "The link's bytes a second, with a queue of half a second; 0 is no limit.",
         (0, 1_000_000)),
    Cvar("net_faults", "both", _LINK, "link",
         "Which way all of these but the ping apply: both, up (to the server) or down.",
         choices=DIRECTIONS),
    Cvar("net_ordered", "0", _LINK, "link",
         "1 makes the link behave as TCP does: a lost packet holds up all those behind it.",
         (0, 1)),
)
# fmt: on
DEFAULTS: Faults = {each.name: each.default for each in CVARS}


def profile(name: str) -> Faults:
    """The values that a profile sets."""
    if (conditions := PROFILES.get(name.lower())) is None:
        raise UserError(f'there is no profile "{name[:40]}": try {", ".join(PROFILES)}')
    values = {f"net_{field}": f"{value:g}" for field, value in conditions._asdict().items()}
    return values | {"net_faults": "both"}


def parse(words: Sequence[str]) -> Faults:
    """The values that words such as `wifi net_loss 10` set. A profile clears what it leaves out."""
    values: dict[str, str] = {}
    remaining = iter(words)
    for word in remaining:
        if word.lower() in PROFILES:
            values = {**DEFAULTS, **profile(word)}
        elif (cvar := f"net_{word.lower().removeprefix('net_')}") not in DEFAULTS:
            raise UserError(f'"{word[:40]}" is none of {", ".join((*PROFILES, *DEFAULTS))}')
        elif (value := next(remaining, None)) is None:
            raise UserError(f"{word} needs a value")
        else:
            values[cvar] = value
    checked(values)
    return values


def checked(faults: Faults) -> Faults:
    """The values that are not defaults. Raises UserError for one that its cvar would refuse."""
    values = {each.name: each.accept(faults.get(each.name, each.default)) for each in CVARS}
    return {name: value for name, value in values.items() if value != DEFAULTS[name]}


class TwoWayLink:
    """The simulated link at one end of a connection. If it is `remote`, a real one lies beyond."""

    def __init__(
        self, who: int, remote: bool, clock: Clock, stream: Callable[[str], Random], taps: Taps
    ) -> None:
        self._remote = remote
        self._faults: Faults = {}
        self.up = SimulatedLink(who, True, clock, stream(f"seat {who} up"), taps)
        self.down = SimulatedLink(who, False, clock, stream(f"seat {who} down"), taps)

    @property
    def unread(self) -> float:
        """The seconds of a round trip in which a packet has come, and waits for a step to read it.

        A socket does not say when a packet came. On average it is half a step ago, at each end.
        """
        return self.up.unread + self.down.unread + TICK * self._remote

    def set_faults(self, faults: Faults) -> None:
        if faults is self._faults:
            return
        self._faults = faults
        values = {**DEFAULTS, **faults}
        numbers = (leading_number(values[f"net_{name}"]) for name in LinkConditions._fields)
        conditions = LinkConditions(*numbers)
        for link, direction in ((self.up, "up"), (self.down, "down")):
            faulty = values["net_faults"] in ("both", direction)
            link.conditions = conditions if faulty else LinkConditions(ping=conditions.ping)
            link.set_ordered(values["net_ordered"] == "1")
