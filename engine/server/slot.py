"""A client as the server knows it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.common.clock import TICK_RATE, Clock
from engine.common.console.language import leading_number
from engine.common.usercmd import UserCommand
from engine.net.channel import Channel
from engine.net.connectionless import LOCAL, Address
from engine.net.limits import TokenBucket
from engine.server.feed import Feed, FeedReceipt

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
    def __init__(self, address: Address, token: bytes, clock: Clock) -> None:
        self.address = address
        self.channel: Channel[FeedReceipt | None] = Channel(token, clock)
        self.moves = MoveQueue()
        self.feed: Feed | None = None  # once the client has loaded this map
        self.commands = TokenBucket(clock, COMMAND_RATE, COMMAND_BURST)
        self.flooding = False
        self.new_userinfo: dict[str, str] | None = None
        self.snapshot_credit = TICK_RATE


@dataclass(eq=False)
class Slot:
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
    def ping(self) -> int:
        return round(self.connection.channel.ping * 1000) if self.connection else 0

    @property
    def snaps(self) -> int:
        asked = int(leading_number(self.userinfo.get("snaps", "")))
        return min(asked, TICK_RATE) if asked > 0 else TICK_RATE if self.local else REMOTE_SNAPS
