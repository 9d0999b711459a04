"""A client as the server knows it: its slot, its connection, and the commands that it sends."""

import math
from dataclasses import dataclass, field

from engine.common.clock import TICK, TICK_RATE, Clock
from engine.common.configstrings import encode_info
from engine.common.console.commands import Call
from engine.common.console.language import Args, leading_number
from engine.common.console.queue import Source
from engine.common.console.shell import MAX_COMMAND, Shell
from engine.common.errors import UserError
from engine.common.taps import FIRST_GUEST
from engine.net.channel import MAX_PACKET, Channel, ReceivedPacket
from engine.net.connectionless import LOCAL, Address
from engine.net.download import MapSender
from engine.net.faults import Faults, TwoWayLink
from engine.net.limits import TokenBucket
from engine.net.sealing import Cipher
from engine.net.snapshot import snapshot_rate, write_head
from engine.server.auto_rate import AutoRate
from engine.server.input_buffer import InputBuffer
from engine.server.running_map import RunningMap
from engine.server.snapshot_writer import SentPacket, SnapshotWriter

MODEL_KEY = "net_model"  # in a userinfo: the replication model that the client asks for
COMMAND_RATE, COMMAND_BURST = 8, 40  # reliable commands from a remote client
MIN_RATE, MAX_RATE = 1000, MAX_PACKET * TICK_RATE  # bytes a second
NARROW = 2500  # bytes a second: a link is called narrow under this, and until it has twice this
MIN_BUDGET = 48  # bytes: a smaller snapshot would be mostly header, so it waits
MIN_SAVED = 72  # bytes that can be saved up, however low the rate
MAX_SAVED = 0.2  # seconds of `rate` that can be saved up for a busy moment
MAX_SAVED_NARROW = 0.06  # and of a rate that the server has found, where a burst would queue


class SendSchedule:
    """Decides when a client is sent a snapshot, and how large.

    That follows from its `snaps`, and from its `rate` or the one that the server has found,
    whichever is less.
    """

    def __init__(self) -> None:
        self.repair_due = False  # then a snapshot goes at once, between the regular ones
        self._due = TICK_RATE  # it gains `snaps` each step, and a snapshot takes TICK_RATE
        self._bytes = 0.0  # below 0 after a packet that had to go over its budget

    def step(self, snaps: int, rate: int, found: float = math.inf) -> int:
        """Returns the budget in bytes of this step's snapshot, or 0 if none is to be sent."""
        saved = min(rate * max(MAX_SAVED, 1 / snaps), found * max(MAX_SAVED_NARROW, 1 / snaps))
        self._due += snaps
        self._bytes = min(self._bytes + min(rate, found) * TICK, max(saved, MIN_SAVED))
        if (self._due < TICK_RATE and not self.repair_due) or self._bytes < MIN_BUDGET:
            return 0
        self._due %= TICK_RATE
        self.repair_due = False
        return min(int(self._bytes), MAX_PACKET)

    def steps_to_wait(self, snaps: int) -> int:
        """The next snapshot goes no sooner than this, unless a packet shows a loss meanwhile."""
        return 1 if self.repair_due else max(1, math.ceil((TICK_RATE - self._due) / snaps))

    def spend(self, size: int) -> None:
        self._bytes -= size

    @property
    def spent(self) -> bool:
        """Whether the rate has left no room for another snapshot."""
        return self._bytes < MIN_BUDGET


class Connection:
    """The server's end of a connection. All of it but the snapshot writer lasts across maps."""

    def __init__(
        self, address: Address, token: bytes, clock: Clock, cipher: Cipher | None = None
    ) -> None:
        self.address = address
        self.cipher = cipher  # a local seat has none
        self.link: TwoWayLink | None = None  # a local seat's is at its own end
        self.faults: Faults = {}  # that the host has put on `link`
        self.channel: Channel[SentPacket | None] = Channel(token, clock)
        self.inputs = InputBuffer()
        self.schedule = SendSchedule()
        self.auto_rate = AutoRate(self.channel, clock)
        self.writer: SnapshotWriter | None = None  # once the client has loaded this map
        self.download: MapSender | None = None  # while the client is being sent this map
        self.commands = TokenBucket(clock, COMMAND_RATE, COMMAND_BURST)
        self.flooding = False
        self.new_userinfo: dict[str, str] | None = None  # waiting for the flood limit
        self._narrow = False

    def acknowledge(self, arrival: ReceivedPacket[SentPacket | None], tick: int) -> None:
        """Tell the writer which of its snapshots a client's packet has shown to be in, or lost."""
        for sent in arrival.delivered:
            if sent and self.writer and sent.writer is self.writer:  # not an earlier map's
                sent.writer.delivered(sent)
        for sent in arrival.lost:
            if sent and self.writer and sent.writer is self.writer:
                self.schedule.repair_due |= sent.writer.lost(sent, tick)

    def find_rate(self, arrival: ReceivedPacket[SentPacket | None], enabled: bool) -> None:
        """A link that is narrow one way may well be so the other, so the client is told."""
        auto_rate = self.auto_rate
        if enabled:
            auto_rate.acknowledged(arrival)
        else:
            auto_rate.lift()
        if self._narrow != (auto_rate.limit < NARROW * (2 if self._narrow else 1)):
            self._narrow = not self._narrow
            self.channel.reliable.queue(("narrow", str(int(self._narrow))))

    def set_faults(self, faults: Faults) -> None:
        """They begin after the next packet, which tells the client, even of a blackout."""
        if faults != self.faults:
            self.faults = faults
            self.channel.reliable.queue(("faults", encode_info(faults)))


@dataclass(eq=False)
class ServerClient:
    """A person or a bot on the server, which game sees as a `Client`; or else an observer.

    An observer is sent the entities, stats and configstrings that the client in `slot` is sent. It
    has no say in the match, and game never hears of it.
    """

    slot: int
    sent_userinfo: dict[str, str]
    connection: Connection | None  # a bot has none
    session: dict[str, str] = field(default_factory=dict)
    overrides: dict[str, str] = field(default_factory=dict)  # of its userinfo, by game
    observer: bool = False

    @property
    def number(self) -> int:
        """Its bit in the server's sets of clients. An observer's seat is past the slots."""
        return self.seat if self.observer else self.slot

    @property
    def userinfo(self) -> dict[str, str]:
        return self.sent_userinfo | self.overrides if self.overrides else self.sent_userinfo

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
    def seat(self) -> int:
        return self.connection.address[1] if self.connection and self.local else 0

    @property
    def who(self) -> int:
        """What taps call it: its seat, or FIRST_GUEST plus its slot. A bot is 0."""
        return self.seat if self.local else FIRST_GUEST + self.slot

    @property
    def ping(self) -> int:
        return round(self.connection.channel.meter.recent_ping * 1000) if self.connection else 0

    @property
    def snaps(self) -> int:
        return snapshot_rate(leading_number(self.userinfo.get("snaps", "")), self.local)

    @property
    def rate(self) -> int:
        asked = leading_number(self.userinfo.get("rate", ""))
        return int(min(max(asked, MIN_RATE), MAX_RATE)) if asked > 0 else MAX_RATE

    def write_snapshot(self, running: RunningMap, budget: int) -> bytes:
        """This tick's packet. Until the client has loaded the map, it holds only commands."""
        assert self.connection
        writer, channel = self.connection.writer, self.connection.channel

        def fill(used: int) -> tuple[bytes, SentPacket | None]:
            if not writer:
                return b"", None
            head = write_head(running.tick)
            used += len(head)
            records, sent = writer.fill(
                running.tick, budget - used, MAX_PACKET - used, channel.sent
            )
            return head + records, sent

        if writer and writer.model.whole:  # then commands and events need not wait either
            budget = MAX_PACKET
        return channel.send(fill, budget)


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
            connection.channel.reliable.queue(("reply", line))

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
        connection.channel.reliable.queue(("error", str(error)))
