"""Side by side: two observers of one seat, over the very same faults, each with its own cvars.

An observer is an extra client that is sent what the seat is sent, and has no say in the match. It
has a session of its own, so its cvars, its link and its history work as any seat's do. To the
match's server it is an ordinary connection, but for taking no slot.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.api.media import Media
from engine.api.xray.scores import SCORE_WINDOW, ClientScore, ScoreSample
from engine.common.clock import TICK, ticks
from engine.common.configstrings import MAX_CLIENTS
from engine.common.console.cvars import CvarFlag
from engine.common.errors import UserError
from engine.host.report import Comparison
from engine.host.session import Session
from engine.net.connectionless import LOCAL
from engine.net.transport import LocalTransport
from engine.record.history import History
from engine.record.recorder import Recorder
from engine.server.client import Connection
from engine.xray.probe import HistoryProbe, SessionProbe
from engine.xray.scorer import MAX_SAMPLES, ClientScorer

SEAT = 1  # an observer's, in its own session
MAX_JOINING = 600  # steps
NUMBERS = (MAX_CLIENTS + 1, MAX_CLIENTS + 2)  # past the slots, and the server view's writer
COMPARABLE = (  # the faults are left out, since the two must have the same
    *("net_model", "net_ordered", "snaps", "rate", "cl_interp"),
    *("cg_interpolate", "cg_extrapolate", "cg_classic"),
    *("lab_rocket", "lab_interpolate"),  # only while a student's lab is loaded
)


class ObserverRecord(NamedTuple):
    settings: Mapping[str, str]
    history: History
    steps: Mapping[int, int]  # of that history, by the match's tick
    samples: Sequence[ScoreSample]


class Observer:
    """Implements `ComparedClient`. It has the seat's cvars, but for those in `settings`.

    `number` is its seat at the server. It must be one that no slot or other observer has.
    """

    def __init__(
        self, match: Session, seat: int, number: int, session: Session, media: Media
    ) -> None:
        self._match = match
        self._observed = match.seats[seat]
        self._address = LOCAL, number
        self.session = session
        self.settings: Mapping[str, str] = {}
        self._cvars_seen: object = None
        session.seats.services = replace(session.seats.services, maps=match.client_maps)
        self._recorder = Recorder(session)
        self.probe = SessionProbe(session, self._recorder, media)
        session.seats.connect(lambda _: LocalTransport(match.server.port, number))
        self.seat = session.seats[SEAT]
        self._join()
        self._running = match.server.running
        self.scorer = ClientScorer(self._running, self.seat, number, session.taps)
        self._shown_tick = self._running.tick
        self._steps = {self._running.tick: self._recorder.history.end}  # of its history, by tick

    @property
    def connected(self) -> bool:
        """False once the seat has left or the map has changed, or its own link has timed out."""
        return bool(self._match.server.at(self._address) and self.session.seats.taken)

    def close(self) -> None:
        server = self._match.server
        self.session.stop()
        if client := server.at(self._address):
            server.remove(client, "left")
        server.serve(self._address)  # or its last packets would reach the next observer

    def send(self, seed: int) -> None:
        """Call this before the match's step. With one seed, a tick's packets meet the same fate."""
        self._follow_cvars()
        connection, tick = self.seat.connection, self._running.tick + 1
        if not self._match.paused:
            connection.up.random.seed(f"{seed} seat {SEAT} up {tick}")
            connection.down.random.seed(f"{seed} seat {SEAT} down {tick}")
        self._send()

    def receive(self) -> None:
        """Call this after the match's step."""
        self._receive()
        tick = self._running.tick
        if tick in self._steps:
            self.scorer.skip()
        else:
            self.scorer.sample()
            self._steps[tick] = self._recorder.history.end
            self._steps.pop(tick - MAX_SAMPLES, None)

    def show_moment_of(self, match: HistoryProbe) -> bool:
        """Seek to what the match's probe shows. Returns False if that is before it began."""
        self._shown_tick = match.tick
        self.probe.frame_fraction = match.fraction
        step = self._steps.get(match.tick, -1)
        self.probe.seek(None if match.live else (step - 1 + match.fraction) * TICK)
        return step >= self.probe.past.start

    def samples(self, count: int) -> list[ScoreSample]:
        return self.scorer.between(self._shown_tick - count, self._shown_tick)

    def report(self, count: int) -> Comparison:
        """Its means are of the last `count` ticks of the match, whatever moment is shown."""
        scorer, tick = self.scorer, self._running.tick
        score = ClientScore.of(scorer.between(tick - count, tick))
        means = score.bytes_per_second, score.error, score.staleness_ms, score.wait_ms
        return Comparison(*means, scorer.seen, scorer.missed)

    def record(self, first_tick: int) -> ObserverRecord:
        """What it takes to show it again, from a tick until now."""
        steps = {tick: step for tick, step in self._steps.items() if tick >= first_tick - 1}
        samples = self.scorer.between(-1, self._running.tick)
        return ObserverRecord(self.settings, self._recorder.history.copy(), steps, samples)

    def _join(self) -> None:
        """At once, since the match may be stopped, and over a link that has no faults yet."""
        server, state, clock = self._match.server, self._observed.state, self.session.clock
        assert state and state.slot is not None
        token = self.seat.connection.channel.token
        server.admit_observer(Connection(self._address, token, clock), state.slot)
        while not self.seat.playing and clock.steps < MAX_JOINING:
            self._send()
            server.serve(self._address)
            self._receive()

    def _send(self) -> None:
        """With no user commands, it predicts nothing."""
        self.session.clock.steps += 1
        self.session.seats.send(with_commands=False)

    def _receive(self) -> None:
        self.session.seats.receive(self.session.paused)
        for listener in self.session.after_step:
            listener()

    def _follow_cvars(self) -> None:
        theirs, own = self._match.shell.cvars, self.session.shell.cvars
        if self._cvars_seen != (theirs.modifications, self.settings, self._match.paused):
            self._cvars_seen = theirs.modifications, self.settings, self._match.paused
            own.set("cl_paused", str(int(self._match.paused)))
            for each in own.visible_to(SEAT):
                if CvarFlag.SEAT in each.flags and each.cvar.group != "client":
                    seats = theirs.string(each.name, self._observed.number)
                    own.set(each.name, self.settings.get(each.name, seats))


def parse_settings(text: str) -> dict[str, str]:
    """One client's cvars, from words such as `net_model full snaps 20`."""
    words, names = text.split(), {name.lower(): name for name in COMPARABLE}
    if len(words) % 2 or not all(word.lower() in names for word in words[::2]):
        raise UserError(f'"{text[:40]}" must give values to some of {", ".join(COMPARABLE)}')
    return {names[name.lower()]: value for name, value in zip(words[::2], words[1::2], strict=True)}


class SideBySide:
    """It keeps the two observers running, and makes new ones for each new map."""

    def __init__(
        self, match: Session, new_session: Callable[[int], Session], media: Media, seed: int = 0
    ) -> None:
        self._match = match
        self._new_session = new_session
        self._media = media
        self._seed = seed
        self.observers: list[Observer] = []
        self.settings: Sequence[Mapping[str, str]] = ()  # none while it is off
        self._seat = 1
        match.before_step.append(self._send)
        match.after_step.append(self._receive)

    def compare(self, seat: int, settings: Sequence[Mapping[str, str]]) -> None:
        """Observers that are running go on, with the new settings. With none, they stop."""
        if settings and not self._match.server.map:
            raise UserError("side by side needs a match whose server is in this game")
        for name, value in (pair for each in settings for pair in each.items()):
            if not (variable := self._match.shell.cvars.find(name)):
                raise UserError(f"there is no {name}: start the game with --mod and a lab's folder")
            variable.cvar.accept(value)
        if seat != self._seat or not settings:
            self._close_observers()
        self._seat = seat
        self.settings = settings
        self._start_observers()

    def shown(self, probe: HistoryProbe) -> list[Observer]:
        """The observers, at the moment that the match's probe shows; none if they lack it."""
        return [each for each in self.observers if each.show_moment_of(probe)]

    def report(self, seconds: float = SCORE_WINDOW * TICK) -> list[Comparison]:
        return [each.report(ticks(seconds)) for each in self.observers]

    def _send(self) -> None:
        self._close_if_disconnected()
        for observer in self.observers:
            observer.send(self._seed)

    def _receive(self) -> None:
        self._close_if_disconnected()
        for observer in self.observers:
            observer.receive()
        if self.settings and not self.observers:
            self._start_observers()

    def _start_observers(self) -> None:
        match, seat = self._match, self._match.seats.taken.get(self._seat)
        on_this_map = seat and seat.playing and seat.map_serial == match.server.map_serial
        has_slot = seat and seat.state and seat.state.slot in match.server.slots
        if self.settings and on_this_map and has_slot and not self.observers:
            self.observers = [
                Observer(match, self._seat, number, self._new_session(self._seed), self._media)
                for number in NUMBERS
            ]
        for observer, settings in zip(self.observers, self.settings, strict=False):
            observer.settings = settings

    def _close_if_disconnected(self) -> None:
        if not all(each.connected for each in self.observers):
            self._close_observers()

    def _close_observers(self) -> None:
        while self.observers:
            self.observers.pop().close()
