"""The cvars that X-ray offers for making a link worse, and for coping with that.

This one table gives the Link panel its controls, the sign its words, `netreset` what to clear, and
lessons what a goal may let the student set.
"""

from typing import NamedTuple


class Slider(NamedTuple):
    low: float
    high: float
    step: float
    form: str = "{:g}"  # of the figure beside it
    zero: str = ""  # what 0 means, if not 0


class Control(NamedTuple):
    """It is a switch, unless it has a slider or choices."""

    cvar: str
    label: str
    sign: str  # what the sign says while it is changed; "" leaves it out
    slider: Slider | None = None
    choices: tuple[str, ...] = ()
    preference: bool = False  # a player's own config may set it
    on_server: bool = False  # it is the server's, and not a seat's


# fmt: off
FAULTS = (
    Control("net_ping", "Ping", "ping {} ms", Slider(0, 600, 20, "{:g} ms")),
    Control("net_jitter", "Jitter", "jitter {} ms", Slider(0, 150, 5, "{:g} ms")),
    Control("net_loss", "Loss", "loss {}%", Slider(0, 60, 2, "{:g}%")),
    Control("net_burst", "In runs", "", Slider(1, 20, 1, "of {:g}")),
    Control("net_duplicate", "Doubles", "duplicates {}%", Slider(0, 50, 2, "{:g}%")),
    Control("net_rate", "Bytes/s", "link {} B/s", Slider(0, 16_000, 500, "{:,g}", "any")),
    Control("net_faults", "Faults go", "", choices=("both", "up", "down")),
    Control("net_ordered", "Ordered, as TCP is", "ordered link"),
)
NETCODE = (
    Control("snaps", "Snaps", "{} snapshots/s", Slider(0, 60, 5, "{:g}/s", "auto"),
            preference=True),
    Control("rate", "Rate", "rate {} B/s", Slider(0, 10_000, 1000, "{:,g}", "any"),
            preference=True),
    Control("cl_interp", "Delay", "delay {} ms", Slider(0, 300, 10, "{:g} ms", "auto"),
            preference=True),
    Control("net_model", "Model", "{} model", choices=("csqc", "delta", "full")),
    Control("cg_predict", "Predict my moves", "no prediction"),
    Control("cg_predictShots", "Predict my shots", "shots not predicted"),
    Control("cg_extrapolate", "Extrapolate rockets", "no extrapolation"),
    Control("cg_interpolate", "Interpolate others", "no interpolation"),
    Control("sv_lagComp", "Lag compensation", "", on_server=True),
    Control("sv_maxRewind", "Up to", "", Slider(0, 1000, 50, "{:g} ms"), on_server=True),
    Control("cg_reconcile", "Reconcile my moves", "no reconciliation"),
    Control("sv_autoRate", "Find the link's width", "", on_server=True),
)
PEER_NETCODE = (
    Control("peer_delay", "Delay", "", Slider(0, 20, 1, "{:g} ticks", "auto")),
    Control("peer_maxRollback", "Limit", "", Slider(1, 20, 1, "{:g} ticks")),
    Control("peer_build", "Build", "", choices=("same", "running", "rockets", "blasts")),
)
# fmt: on
CONTROLS = {each.cvar: each for each in (*FAULTS, *NETCODE, *PEER_NETCODE)}
