"""A command from a client. It is looked up by exact name, and never enters the server's queue."""

from engine.common.console.commands import Call
from engine.common.console.language import Args
from engine.common.console.queue import Source
from engine.common.console.shell import MAX_COMMAND, Shell
from engine.common.errors import UserError
from engine.server.running_map import RunningMap
from engine.server.slot import Slot


def run_client_command(shell: Shell, running: RunningMap, client: Slot, args: Args) -> None:
    connection = client.connection
    assert connection
    warned = connection.flooding
    connection.flooding = not (client.local or connection.commands.take())
    if connection.flooding and warned:
        return

    def reply(text: str) -> None:
        for line in text.split("\n"):
            connection.channel.queue(("reply", line))

    try:
        if connection.flooding:
            raise UserError("too many commands: the server is ignoring some")
        if sum(map(len, args)) > MAX_COMMAND:
            raise UserError(f"a command may have at most {MAX_COMMAND} characters")
        offered = shell.commands.find(args[0])
        if not offered:
            raise UserError(f'the server knows no command "{args[0][:60]}"')
        command = offered.command
        if not command.kind.open_to_clients or offered.owner not in ("engine", "game"):
            raise UserError(f"{command.name} is refused: it is a {command.kind.value} command")
        if command.cheat and not shell.cvars.cheats:
            raise UserError(f"{command.name} is a cheat: start the map with devmap")
        running.game.client_may(client.slot, command.name)
        offered.run(Call(args, reply, Source(), client.slot))
    except UserError as error:
        connection.channel.queue(("error", str(error)))
