"""A client as the server knows it: its slot, its connection, and the commands that it sends."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.common.clock import TICK_RATE, Clock
from engine.common.console.commands import Call
from engine.common.console.language import Args, leading_number
from engine.common.console.queue import Source
from engine.common.console.shell import MAX_COMMAND, Shell
from engine.common.errors import UserError
from engine.common.usercmd import UserCommand
from engine.net.channel import Channel
from engine.net.connectionless import LOCAL, Address
from engine.net.limits import TokenBucket
from engine.server.running_map import RunningMap
from engine.server.snapshot_writer import SentPacket, SnapshotWriter

REMOTE_SNAPS = 20  # a second, unless the client asks for another rate
COMMAND_RATE, COMMAND_BURST = 8, 40  # reliable commands from a remote client
MOVE_CREDIT = 60  # ticks that a client whose packets were held up may make good
MOVE_SLACK = 3  # commands that may wait, so that packets of three play out evenly


class MoveQueue:
    """Each numbered command runs once, in order, and on average no more than one a tick."""

    def __init__(self) -> None:
        self._waiting: deque[UserCommand] = deque(maxlen=2 * MOVE_CREDIT)
        self.newest = 0
        self._credit = 0

    def receive(self, commands: Iterable[UserCommand]) -> None:
        for command in commands:
            if command.number > self.newest:
                self.newest = command.number
                self._waiting.append(command)

    def clear(self) -> None:
        self._waiting.clear()

    def take(self, slack: int) -> list[UserCommand]:
        """This tick's: one, or two to catch up if earlier ticks went without."""
        self._credit = min(self._credit + 1, MOVE_CREDIT)
        count = min(1 + (len(self._waiting) > slack), len(self._waiting), self._credit)
        self._credit -= count
        return [self._waiting.popleft() for _ in range(count)]


class Connection:
    """The server's end of a connection. It lasts across maps, but for its snapshot writer."""

    def __init__(self, address: Address, token: bytes, clock: Clock) -> None:
        self.address = address
        self.channel: Channel[SentPacket | None] = Channel(token, clock)
        self.moves = MoveQueue()
        self.writer: SnapshotWriter | None = None  # once the client has loaded this map
        self.commands = TokenBucket(clock, COMMAND_RATE, COMMAND_BURST)
        self.flooding = False
        self.new_userinfo: dict[str, str] | None = None
        self.snapshot_credit = TICK_RATE


@dataclass(eq=False)
class ServerClient:
    """A person or a bot on the server. game sees it as a `Client`."""

    slot: int
    userinfo: dict[str, str]
    connection: Connection | None  # a bot has none
    session: dict[str, str] = field(default_factory=dict)

    @property
    def bot(self) -> bool:
        return self.connection is None

    @property
    def local(self) -> bool:
        return self.connection is None or self.connection.address[0] == LOCAL

    @property
    def address(self) -> str:
        return self.connection.address[0] if self.connection else ""

    @property
    def ping(self) -> int:
        return round(self.connection.channel.ping * 1000) if self.connection else 0

    @property
    def snaps(self) -> int:
        asked = int(leading_number(self.userinfo.get("snaps", "")))
        return min(asked, TICK_RATE) if asked > 0 else TICK_RATE if self.local else REMOTE_SNAPS


def run_client_command(shell: Shell, running: RunningMap, client: ServerClient, args: Args) -> None:
    """Run a client's command. It is looked up by exact name, and never enters the queue."""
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
