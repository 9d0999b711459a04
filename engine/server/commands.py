"""The server's own commands."""

import math
import time

from engine.common.console.commands import Call, Kind, command
from engine.common.errors import UserError
from engine.common.text import uncoloured
from engine.net import faults
from engine.net.connectionless import show
from engine.server.bans import Ban, BanList, parse_network
from engine.server.server import Server

MAX_BAN = 525_600  # minutes: a year


@command("status", "List the players, with their slots and pings.", Kind.SERVER)
def status(server: Server, call: Call) -> None:
    running = server.running
    call.reply(f"map: {running.world.level.name}")
    call.reply(f"slot score ping {'name':20} address")
    for slot, client in sorted(server.slots.items()):
        name, score = running.game.summary(slot)
        if not client.connection:
            address = "bot"
        elif client.local:
            address = f"seat {client.connection.address[1]}"
        else:  # only the server's console is told where people are
            address = show(client.connection.address) if call.slot is None else "remote"
        call.reply(f"{slot:4} {score:5} {client.ping:4} {uncoloured(name):20} {address}")


def _slot_of(server: Server, player: str) -> int:
    """`player` is a slot or a name."""
    game = server.running.game
    who = uncoloured(player).casefold()
    slots = [slot for slot in server.slots if str(slot) == who] or [
        slot for slot in server.slots if uncoloured(game.summary(slot)[0]).casefold() == who
    ]
    if len(slots) != 1:
        raise UserError(f'{len(slots)} players answer to "{who[:40]}": see status')
    return slots[0]


@command("kick PLAYER...", "Drop a player, by name or slot; or `allbots`.", Kind.CONSOLE)
def kick(server: Server, call: Call) -> None:
    if server.running and call.rest(1).lower() == "allbots":
        slots = [slot for slot, client in server.slots.items() if client.bot]
    else:
        slots = [_slot_of(server, call.rest(1))]
    for slot in slots:
        server.drop(slot, "kicked")


@command(
    "faults PLAYER|all [SETTING...]",
    "Make a remote player's link worse, with a profile or with pairs such as `net_ping 200`.",
    Kind.CONSOLE,
)
def faults_(server: Server, call: Call) -> None:
    changes = faults.parse(call.args[2:])
    if server.running and call.args[1].lower() == "all":
        slots = [slot for slot, client in server.slots.items() if not client.local]
        server.faults_for_all = faults.checked({**server.faults_for_all, **changes})
    else:
        slots = [_slot_of(server, call.args[1])]
    for slot in slots:
        connection = server.slots[slot].connection
        name = uncoloured(server.running.game.summary(slot)[0])
        if not (connection and connection.link):
            raise UserError(f"{name} is not on another machine: a seat has cvars such as net_ping")
        connection.set_faults(faults.checked({**connection.faults, **changes}))
        if not changes:
            words = (f"{cvar} {value}" for cvar, value in connection.faults.items())
            call.reply(f"{name}: {' '.join(words) or 'no faults'}")


@command("addip ADDRESS [MINUTES]", "Ban an address, or a range such as 10.1.*.*.", Kind.CONSOLE)
def addip(bans: BanList, call: Call) -> None:
    ends = int(time.time()) + 60 * call.integer(2, 1, MAX_BAN) if call.arg(2) else math.inf
    ban = bans.add(Ban(parse_network(call.args[1]), ends))
    call.reply(f"banned {ban.network}{ban.time_left}")


@command("removeip ADDRESS", "Lift a ban.", Kind.CONSOLE)
def removeip(bans: BanList, call: Call) -> None:
    bans.remove(network := parse_network(call.args[1]))
    call.reply(f"lifted the ban on {network}")


@command("listip", "List the bans.", Kind.CONSOLE)
def listip(bans: BanList, call: Call) -> None:
    lines = [f"{ban.network}{ban.time_left}" for ban in bans.in_force().values()]
    call.reply("\n".join(lines) or "nobody is banned")


SERVER_COMMANDS = (status, kick, faults_)
BAN_COMMANDS = (addip, removeip, listip)
