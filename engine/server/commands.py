"""The server's own commands."""

from ipaddress import IPv4Network

from engine.common.console.commands import Call, Kind, command
from engine.common.errors import UserError
from engine.common.text import uncoloured
from engine.net.connectionless import show
from engine.server.connectionless import ConnectionlessHandler
from engine.server.server import Server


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


@command("kick PLAYER...", "Drop a player, by name or slot; or `allbots`.", Kind.CONSOLE)
def kick(server: Server, call: Call) -> None:
    game, who = server.running.game, uncoloured(call.rest(1)).casefold()
    if who == "allbots":
        slots = [slot for slot, client in server.slots.items() if client.bot]
    else:
        slots = [slot for slot in server.slots if str(slot) == who] or [
            slot for slot in server.slots if uncoloured(game.summary(slot)[0]).casefold() == who
        ]
        if len(slots) != 1:
            raise UserError(f'{len(slots)} players answer to "{who[:40]}": see status')
    for slot in slots:
        server.drop(slot, "kicked")


def _network(text: str) -> IPv4Network:
    """An address, a range such as 10.1.0.0/16, or Quake's form of that, 10.1.*.*."""
    parts = text.split(".")
    known = parts[: parts.index("*")] if "*" in parts else parts
    if len(parts) == 4 and set(parts[len(known) :]) == {"*"}:
        text = ".".join(known + ["0"] * (4 - len(known))) + f"/{8 * len(known)}"
    try:
        return IPv4Network(text, strict=False)
    except ValueError:
        raise UserError(f'"{text[:40]}" is not an IPv4 address or range') from None


@command("addip ADDRESS", "Ban an address, or a range such as 10.1.*.*.", Kind.CONSOLE)
def addip(connectionless: ConnectionlessHandler, call: Call) -> None:
    network = _network(call.args[1])
    if network not in connectionless.banned:
        connectionless.banned.append(network)
    call.reply(f"banned {network}")


@command("removeip ADDRESS", "Lift a ban.", Kind.CONSOLE)
def removeip(connectionless: ConnectionlessHandler, call: Call) -> None:
    network = _network(call.args[1])
    if network not in connectionless.banned:
        raise UserError(f"{network} is not banned: see listip")
    connectionless.banned.remove(network)
    call.reply(f"lifted the ban on {network}")


@command("listip", "List the bans.", Kind.CONSOLE)
def listip(connectionless: ConnectionlessHandler, call: Call) -> None:
    call.reply("\n".join(map(str, connectionless.banned)) or "nobody is banned")


SERVER_COMMANDS = (status, kick)
BAN_COMMANDS = (addip, removeip, listip)
