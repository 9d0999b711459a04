"""The cvars of the engine's client side."""

from engine.common.console.cvars import SEATS, Cvar, CvarFlag
from engine.net.connectionless import password_cvar

_F = CvarFlag
_LINK = _F.SEAT | _F.TEMP

# fmt: off
CVARS = (
    Cvar("cl_seats", "1", _F.NONE, "client", "Players at this machine.", (1, len(SEATS))),
    Cvar("cl_paused", "0", _F.ROM, "client",
         "1 while a menu is up. Time stops if every player is local."),
    Cvar("snaps", "0", _LINK | _F.USERINFO, "link",
         "Packets a second from the server; 0 is 60 for a local seat, 20 for a remote one.",
         (0, 60)),
    Cvar("net_ping", "0", _LINK, "link", "Simulated round trip, in ms.", (0.0, 2000.0)),
    Cvar("net_jitter", "0", _LINK, "link",
         "The ms that each packet may be early or late.", (0.0, 1000.0)),
    Cvar("net_loss", "0", _LINK, "link", "Percent of packets lost, each way.", (0.0, 100.0)),
    Cvar("net_duplicate", "0", _LINK, "link",
         "Percent of packets that come twice, each way.", (0.0, 100.0)),
    Cvar("net_discover", "255.255.255.255", _F.NONE, "network",
         "The addresses that localservers asks; one with no port is asked on four from net_port."),
    password_cvar("password", "What to give a server that has a g_password."),
    Cvar("rconaddress", "", _F.NONE, "network", "Where rcon goes while you are not connected."),
    Cvar("cl_demoSpeed", "1", _F.NONE, "client", "A demo's speed; 0 pauses it.", (0.0, 16.0)),
    Cvar("com_saveConfig", "1", _F.INIT, "engine", "0 leaves config.cfg as it is.", (0, 1)),
)
# fmt: on
