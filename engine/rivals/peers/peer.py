"""One end of a duel: it takes its player's controls, sends and reads packets, and runs the game."""

import math
from typing import Generic, TypeVar

from engine.api.cgame import Controls, DuelGame, InspectedView, PeerStatus
from engine.common.clock import TICK, Clock, ticks
from engine.common.codec import Reader
from engine.net.channel import Channel, read_header
from engine.rivals.peers.packet import MAX_COMMANDS, Progress, read_payload, write_payload
from engine.rivals.peers.simulation import Rollback, Simulation
from engine.rivals.peers.time_sync import TimeSync

S = TypeVar("S")

LOCKSTEP, ROLLBACK = MODELS = "lockstep", "rollback"
TOKEN = b"peer"  # of TOKEN_SIZE bytes
CHECK_EVERY = 10  # packets, of which one has a checksum
SPARE_DELAY = 2  # ticks by which lockstep's automatic delay exceeds the journey, for a lost packet
DELAY_EVERY = ticks(0.25)  # between changes of that delay


class Peer(Generic[S]):
    """In each step, call `take_controls`, `packet`, `read` for each packet that came, and `run`."""

    view: InspectedView  # of the last step

    def __init__(self, model: str, player: int, game: DuelGame[S], clock: Clock) -> None:
        self.model = model
        self.game = game
        self.simulation = Simulation(game.first_state(), game.step)
        self.own_input = self.simulation.inputs[player]
        self.others_input = self.simulation.inputs[1 - player]
        # Each packet's receipt is the number of the newest command in it.
        self.channel: Channel[int] = Channel(TOKEN, clock)
        self.input_delay = 0  # ticks
        self.stalled = 0  # steps, so far
        self.skipped = False  # in the last step, to let the other catch up
        self.rollback: Rollback[S] | None = None  # in the last step
        self.rollbacks = 0
        self.desync: int | None = None  # a tick
        self._clock = clock
        self._time_sync = TimeSync()
        self._acknowledged = 0
        self._unused_buttons = 0
        self._their_checksums: dict[int, int] = {}  # by tick, until ours is confirmed
        self._show(self.simulation.state)

    def set_delay(self, delay: int) -> None:
        """0 is automatic: none under rollback, and under lockstep what the ping needs."""
        if delay or self.model == ROLLBACK:
            self.input_delay = delay
        elif self._clock.steps % DELAY_EVERY == 0 or not self.input_delay:
            journey = round(self.channel.meter.recent_ping / 2 / TICK, 3)
            self.input_delay = math.ceil(journey) + SPARE_DELAY

    def take_controls(self, controls: Controls) -> None:
        """They are for the tick `input_delay` after the next, so that they arrive in time for it.

        In a stall that tick has its command already. A button then waits for the one after.
        """
        command = self.game.make_command(self.simulation.state, controls)
        buttons = self._unused_buttons = self._unused_buttons | command.buttons
        for tick in range(self.own_input.newest + 1, self.simulation.tick + self.input_delay + 2):
            self.own_input.add(command._replace(number=tick, buttons=buttons))
            self._unused_buttons = 0

    def packet(self) -> bytes:
        """A command is in each packet until one is acknowledged, so a loss costs only a step."""
        simulation = self.simulation
        check = simulation.confirmed, simulation.checksums[simulation.confirmed]
        due = self.channel.sent % CHECK_EVERY == 0
        progress = Progress(simulation.tick, self._time_sync.advantage, *(check if due else ()))
        commands = self.own_input.after(self._acknowledged)[:MAX_COMMANDS]
        newest = self._acknowledged + len(commands)
        return self.channel.send(lambda _: (write_payload(progress, commands), newest))

    def read(self, data: bytes, unread: float) -> None:
        """`unread` is as for `Channel.receive`."""
        reader = Reader(data, self.simulation.tick)
        if not (arrival := self.channel.receive(read_header(reader), len(data), unread)):
            return
        self._acknowledged = max([self._acknowledged, *arrival.delivered])
        progress, commands = read_payload(reader)
        for command in commands:
            self.others_input.add(command)
        if self.model == ROLLBACK:  # under lockstep, the leader's stalls do this
            self._time_sync.measure(self.simulation.tick, progress.tick, progress.advantage)
        if progress.confirmed is not None and progress.checksum is not None:
            self._their_checksums[progress.confirmed] = progress.checksum

    def run(self, max_rollback: int) -> None:
        """Mend any wrong prediction, and then run one more tick unless it has to wait."""
        simulation, shown = self.simulation, self.simulation.state
        self.rollback = simulation.correct()
        self.rollbacks += self.rollback is not None
        before = simulation.state
        can_advance = simulation.can_advance(max_rollback if self.model == ROLLBACK else 0)
        self.stalled = 0 if can_advance else self.stalled + 1
        self.skipped = can_advance and self._time_sync.skips(self._clock.steps)
        if can_advance and not self.skipped:
            simulation.advance()
        simulation.confirm()
        self._compare_checksums()
        self.game.play_sounds(shown, simulation.state)
        self._show(before)

    def _compare_checksums(self) -> None:
        """A desync is only reported. No state is ever sent, so nothing could mend it."""
        ours = self.simulation.checksums
        for tick in sorted(it for it in self._their_checksums if it <= self.simulation.confirmed):
            theirs = self._their_checksums.pop(tick)
            if self.desync is None and ours.get(tick, theirs) != theirs:
                self.desync = tick

    def _show(self, before: S) -> None:
        status = PeerStatus(self.model, self.input_delay, self.stalled, self.desync)
        self.view = self.game.view(before, self.simulation.state, status)
