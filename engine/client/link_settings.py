"""The cvars that describe a seat's link, and `netprofile`, which sets its faults all at once."""

from engine.common.console.commands import Call, command
from engine.common.console.cvars import Cvar, CvarFlag, CvarStore
from engine.net import faults

_LINK = CvarFlag.SEAT | CvarFlag.TEMP

# fmt: off
CVARS = (
    Cvar("snaps", "0", _LINK | CvarFlag.USERINFO, "link",
         "Packets a second from the server; 0 is 60 for a local seat, 20 for a remote one.",
         (0, 60)),
    Cvar("rate", "0", _LINK | CvarFlag.USERINFO, "link",
         "The most bytes a second that the server should send; 0 is no limit, and under 1000 "
         "counts as 1000.", (0, 1_000_000)),
    Cvar("cl_interp", "0", _LINK, "link",
         "How far behind the newest snapshot others are drawn, in ms; 0 is automatic.",
         (0.0, 1000.0)),
    *faults.CVARS,
)
# fmt: on


@command("netprofile NAME", f"Set the simulated link to one of {', '.join(faults.PROFILES)}.")
def netprofile(cvars: CvarStore, call: Call) -> None:
    for name, value in faults.profile(call.args[1]).items():
        cvars.set(name, value, call.seat)
