"""The server's cvars."""

import ipaddress

from engine.common.configstrings import MAX_CLIENTS
from engine.common.console.cvars import Cvar, CvarFlag
from engine.common.errors import UserError
from engine.common.version import __version__
from engine.net.connectionless import password_cvar
from engine.net.udp import DEFAULT_PORT

_F = CvarFlag


def _check_ip(value: str) -> None:
    try:
        ipaddress.IPv4Address(value)
    except ValueError:
        raise UserError(f'net_ip takes an IPv4 address, not "{value[:40]}"') from None


# fmt: off
CVARS = (
    Cvar("sv_running", "0", _F.ROM, "server", "1 while this process runs the server."),
    Cvar("sv_cheats", "0", _F.ROM | _F.SYSTEMINFO, "server", "1 on a map started with devmap."),
    Cvar("mapname", "", _F.ROM | _F.SERVERINFO, "server", "The running map."),
    Cvar("sv_version", __version__, _F.ROM | _F.SERVERINFO, "server", "The server's release."),
    Cvar("sv_hostname", "Glass Arena", _F.ARCHIVE | _F.SERVERINFO, "server",
         "The server's name in lists."),
    Cvar("sv_maxclients", "16", _F.SERVERINFO | _F.LATCH, "server",
         "Slots for players and bots.", (1, MAX_CLIENTS)),
    Cvar("g_motd", "", _F.NONE, "server", "The message of the day, shown while the map loads."),
    Cvar("sv_public", "0", _F.NONE, "network",
         "1 lets other machines join a local match. A dedicated server always does.", (0, 1)),
    Cvar("sv_allowDownload", "1", _F.NONE, "network",
         "1 sends the running map, with its tilesets, to a player who lacks it.", (0, 1)),
    Cvar("sv_autoRate", "1", _F.NONE, "network",
         "1 finds each link's width, and sends no more. A client's `rate` is still a ceiling.",
         (0, 1)),
    Cvar("net_ip", "0.0.0.0", _F.NONE, "network",
         "The address that sockets are bound to; 0.0.0.0 is all.", on_change=_check_ip),
    Cvar("net_port", str(DEFAULT_PORT), _F.NONE, "network",
         "The server's UDP port; 0 takes any free one.", (0, 65535)),
    password_cvar("g_password", "What remote players must give as their `password`."),
    password_cvar("rconpassword", "The password of rcon, at both ends. With none, rcon is off."),
    Cvar("sv_plainRcon", "0", _F.NONE, "network",
         "1 takes Quake 3's clear-text rcon from any address, and not only from loopback.", (0, 1)),
    Cvar("developer", "0", _F.NONE, "engine",
         "1 reports bad packets, prediction misses and tracebacks.", (0, 1)),
)
# fmt: on
