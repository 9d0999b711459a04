"""Listens to all the taps of one session. While X-ray is off there is no probe, and no cost."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import groupby

from engine.api.cgame import Cgame
from engine.api.media import Media
from engine.api.xray import (
    ClientEffect,
    EncodingCost,
    EntityHistory,
    LoggedMessage,
    Packet,
    SegmentFilter,
    SegmentKind,
)
from engine.common.clock import TICK
from engine.common.geometry import Rect
from engine.common.taps import SERVER, Datagram, Tap
from engine.common.visibility import Visibility
from engine.host.report import current_tick
from engine.host.session import Session
from engine.server.snapshot_writer import SnapshotWriter
from engine.xray import message_log
from engine.xray.costs import EncodingCosts
from engine.xray.dissect import dissect
from engine.xray.histories import EntityHistories
from engine.xray.link_monitor import LinkMonitor
from engine.xray.server_view import ServerView

MAX_MESSAGES = 400


class SessionProbe:
    """Implements `Probe` for ui."""

    def __init__(self, session: Session, media: Media) -> None:
        self._session, self._media = session, media
        self._schema = session.modules.cgame.registry.schema
        self._reaches = {each.name: each.reach for each in self._schema.entities.values()}
        self._monitors: dict[int, LinkMonitor] = defaultdict(LinkMonitor)
        self._costs: dict[int, EncodingCosts] = defaultdict(EncodingCosts)
        self._histories = EntityHistories()
        self._messages: deque[LoggedMessage] = deque(maxlen=MAX_MESSAGES)
        self._server_view: ServerView | None = None
        self._hidden: tuple[int, list[Rect]] = (-1, [])  # for the last PVS that was asked about
        self.fraction = 1.0
        session.taps.listeners.append(self._on_tap)
        session.after_step.append(self._after_step)
        self._after_step()

    def close(self) -> None:
        self._session.taps.listeners.remove(self._on_tap)
        self._session.after_step.remove(self._after_step)
        if self._server_view:
            self._server_view.close()

    @property
    def now(self) -> float:
        return self._session.clock.seconds - (1 - self.fraction) * TICK

    @property
    def tick(self) -> int:
        return current_tick(self._session)

    def cgame(self, who: int) -> Cgame | None:
        if who == SERVER:
            return self._server_view.state.cgame if self._server_view else None
        seat = self._session.seats.taken.get(who)
        return seat.state.cgame if seat and seat.state and seat.playing else None

    def cvar(self, name: str, seat: int) -> str:
        return self._session.shell.cvars.string(name, seat)

    def reach(self, type: str) -> int:
        return self._reaches[type]

    def packets(self, seat: int) -> Sequence[Packet]:
        return self._monitors[seat].packets

    def drop(self, packet: Packet) -> None:
        packet.datagram.lost |= not packet.settled

    def armed_drops(self, seat: int) -> set[SegmentFilter]:
        return self._monitors[seat].armed_drops

    def traffic(self, seat: int) -> Sequence[Mapping[SegmentKind, int]]:
        return self._monitors[seat].traffic

    def costs(self, seat: int) -> Mapping[str, EncodingCost]:
        return self._costs[seat].by_type()

    def restart_costs(self) -> None:
        self._costs.clear()

    def history(self, entity: int) -> EntityHistory | None:
        return self._histories.history(entity)

    def updated(self, seat: int, entity: int) -> float:
        return self._histories.updated(seat, entity)

    def effects(self) -> Sequence[ClientEffect]:
        return self._histories.effects

    def messages(self) -> Sequence[LoggedMessage]:
        return self._messages

    def hidden(self, seat: int) -> Sequence[Rect]:
        if not (writer := self._writer(seat)):
            return ()
        if (cells := writer.pvs.get(0, 0)) != self._hidden[0]:
            self._hidden = cells, _outside(cells, self._session.server.running.world.visibility)
        return self._hidden[1]

    def _writer(self, number: int) -> SnapshotWriter | None:
        """The server's snapshot writer for a local seat."""
        seat = self._session.seats.taken.get(number)
        slot = seat.state.slot if seat and seat.state else None
        client = self._session.server.slots.get(slot) if slot is not None else None
        return client.connection.writer if client and client.connection else None

    def _on_tap(self, tap: Tap) -> None:
        self._follow_map()
        now = self._session.clock.seconds
        if isinstance(tap, Datagram):
            packet = dissect(tap, self._schema, self.tick)
            self._monitors[tap.seat].sent(packet)
            if not (tap.to_server or self._session.paused) and (writer := self._writer(tap.seat)):
                self._costs[tap.seat].count(packet, self._session.server.running.entities, writer)
        elif message := message_log.message_for(tap, now):
            self._messages.append(message)
        else:
            self._histories.on_tap(tap, now)

    def _after_step(self) -> None:
        self._follow_map()
        now, running = self._session.clock.seconds, self._session.server.map
        answers: deque[LoggedMessage] = deque()  # what this step's packets caused goes after them
        while self._messages and self._messages[-1].time == now:
            answers.appendleft(self._messages.pop())
        for monitor in self._monitors.values():
            for packet in monitor.settle(now):
                self._messages += message_log.messages_in(packet, now)
        self._messages += answers
        if running and not self._server_view:
            self._server_view = ServerView(self._session, running, self._media)
            for replicated in running.entities.living():
                self._histories.entries_of(replicated.entity.id, replicated.entity.type.name)
        if self._server_view:
            self._server_view.step()

    def _follow_map(self) -> None:
        """Forget the last map's entities when a new one starts, since ids start again."""
        if self._server_view and self._server_view.running is not self._session.server.map:
            self._server_view, self._histories, self._hidden = None, EntityHistories(), (-1, [])
            self.restart_costs()


def _outside(cells: int, visibility: Visibility) -> list[Rect]:
    """The cells that are not in a set, joined along each row."""
    rects = []
    grid = [(visibility.rect_of(cell), cells >> cell & 1) for cell in range(visibility.cell_count)]
    for (_, seen), run in groupby(grid, key=lambda each: (each[0].y, each[1])):
        if not seen:
            row = [rect for rect, _ in run]
            rects.append(row[0]._replace(width=row[-1].right - row[0].x))
    return rects
