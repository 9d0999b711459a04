"""`peerduel`: two peers at this machine, in seats 1 and 2, over seat 1's simulated link."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.api.cgame import PEERS, Controls, InspectedView
from engine.api.media import Media
from engine.client.seat import Seat
from engine.common.clock import TICK_RATE
from engine.common.console.commands import Call, command
from engine.common.console.copies import Cvars
from engine.common.console.cvars import Cvar, CvarFlag
from engine.common.errors import UserError
from engine.common.world import World
from engine.host.report import PeerReport
from engine.host.session import Session
from engine.net import faults
from engine.net.transport import LocalTransport, ServerPort
from engine.rivals.peers.peer import MODELS, Peer

MAP = "lessons/duel.tmx"

# fmt: off
DELAY = Cvar(
    "peer_delay", "0", CvarFlag.TEMP, "link",
    "A duel's input delay, in ticks; 0 is automatic: none under rollback, and by the ping under "
    "lockstep.", (0, 30))
MAX_ROLLBACK = Cvar(
    "peer_maxRollback", "12", CvarFlag.TEMP, "link",
    "The most ticks that a peer predicts under rollback. Beyond that it stalls.", (1, 30))
# fmt: on


class Duel:
    """The peers share no objects but the map: only packets cross. One with no seat is scripted."""

    def __init__(self, model: str, world: World, session: Session, media: Media) -> None:
        self.world = world
        self.controls: dict[int, Controls] = {}  # by seat, for this step
        self._cvars = session.shell.cvars
        self._clock = clock = session.clock
        self._stepped = self._cvars_seen = -1
        self.link = faults.TwoWayLink(PEERS[0], False, clock, session.stream, session.taps)
        self.peers: dict[int, Peer[Any]] = {}
        cgame = session.modules.cgame
        for player, seat in enumerate(PEERS):
            cvars = Cvars(self._cvars, cgame.registry.cvars, seat)
            game = cgame.start_duel(world, player, cvars, media, session.stream(f"peer {seat}"))
            self.peers[seat] = Peer(model, player, game, clock)

    def step(self, paused: bool) -> None:
        """Each seat calls this, and the first call of a step counts. A pause moves only packets."""
        if self._stepped == self._clock.steps:
            return
        self._stepped = self._clock.steps
        self._follow_cvars()
        first, second = self.peers.values()
        for seat, peer in () if paused else self.peers.items():
            controls = self.controls.pop(seat, None)
            peer.set_delay(int(self._cvars.number(DELAY.name)))
            peer.take_controls(controls or peer.game.scripted_controls(peer.simulation.state))
        self.link.up.send(first.packet())
        self.link.down.send(second.packet())
        for peer, arrivals in (first, self.link.down.arrivals()), (second, self.link.up.arrivals()):
            for data in arrivals:
                peer.read(data, self.link.unread)
            peer.rollback = None
            if not paused:
                peer.run(int(self._cvars.number(MAX_ROLLBACK.name)))

    def _follow_cvars(self) -> None:
        if self._cvars_seen != self._cvars.modifications:
            self._cvars_seen = self._cvars.modifications
            self.link.set_faults({it: self._cvars.string(it, PEERS[0]) for it in faults.DEFAULTS})


class PeerSeat(Seat):
    """A seat that plays one of the peers. It has no server, and so no `state`."""

    def __init__(self, number: int, duel: Duel, session: Session) -> None:
        super().__init__(number, LocalTransport(ServerPort(), number), session.seats.services)
        self.duel = duel
        self._peer = duel.peers[number]
        connection, ways = self.connection, (duel.link.up, duel.link.down)
        connection.channel = self._peer.channel  # so that the link is measured as any seat's is
        connection.up, connection.down = ways if number == PEERS[0] else ways[::-1]

    @property
    def playing(self) -> bool:
        return True

    @property
    def view(self) -> InspectedView:
        return self._peer.view

    @property
    def tick(self) -> int:
        return self._peer.simulation.tick

    def send_command(self, args: Sequence[str]) -> None:
        raise UserError("a duel has no server to take that command")

    def send(self, controls: Controls | None) -> None:
        if controls:
            self.duel.controls[self.number] = controls

    def receive(self, paused: bool) -> None:
        self.duel.step(paused)
        if failure := self._peer.channel.failure:
            raise UserError(failure)


class DuelCommand:
    """Gives a session's console `peerduel`. A lesson's session duels on the lesson's own map."""

    def __init__(self, session: Session, media: Media, map: Path | None = None) -> None:
        self._session = session
        self._media = media
        self._map = map
        session.shell.cvars.declare((DELAY, MAX_ROLLBACK))
        session.shell.commands.add("engine", [DuelCommand.peerduel], lambda _: self)

    @command(
        "peerduel lockstep|rollback",
        "Start a duel of two peers with no server. With cl_seats 1, a script plays the second.",
    )
    def peerduel(self, call: Call) -> None:
        session, model = self._session, call.args[1].lower()
        if model not in MODELS:
            raise UserError(f"the models are {' and '.join(MODELS)}")
        world = session.client_maps.load(self._map or session.shell.files.find(MAP))

        def begin() -> None:
            session.stop()
            duel = Duel(model, world, session, self._media)
            session.seats.fill(lambda it: PeerSeat(it, duel, session) if it in PEERS else None)

        session.begin_match(begin)


def running_duel(session: Session) -> Duel | None:
    return next((it.duel for it in session.seats.taken.values() if isinstance(it, PeerSeat)), None)


def report_peers(session: Session) -> list[PeerReport]:
    duel = running_duel(session)
    return [_report(peer) for peer in duel.peers.values()] if duel else []


def _report(peer: Peer[Any]) -> PeerReport:
    tick, confirmed = peer.simulation.tick, peer.simulation.confirmed
    checksums = peer.simulation.checksums.items()
    recent = {str(at): checksum for at, checksum in checksums if at > confirmed - TICK_RATE}
    return PeerReport(tick, confirmed, peer.input_delay, peer.rollbacks, peer.desync, recent)
