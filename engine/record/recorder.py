"""Records a session, whether anybody looks or not, and keeps its last minute. It only listens."""

from collections import deque
from collections.abc import Callable

from engine.api.xray.history import READING_INTERVAL, Correction, EntityNote, Mark, MarkKind
from engine.api.xray.packets import REMOVED, Packet
from engine.client.seat import Seat
from engine.common import taps
from engine.common.clock import TICK, ticks
from engine.common.schema import Reason
from engine.host.session import Session
from engine.record.history import History, between
from engine.record.link_log import read_links
from engine.record.log import PlacesInput, Step, ViewTrack, WireSnapshot
from engine.record.message_log import MessageRoutes
from engine.record.packet_log import Dissector, PacketLog, RecordedPacket
from engine.record.peer_log import PeerLog
from engine.record.real_link import RealLink
from engine.record.replay import LOOK_BACK
from engine.record.shot_log import ShotLog
from engine.record.tracks import SeatRecorder, ServerRecorder, input_of
from engine.rivals.peers.duel import running_duel

SHOWN = ticks(60)  # steps that can be gone back to
MIN_LOOK_BACK = ticks(2)
PAUSE_KEPT = ticks(1.5)  # of a pause in a menu, in which the link empties. The rest is left out.
FORGET_EVERY = ticks(0.25)  # freeing a whole second of it at once would slow that frame
MAX_MEMORY = 40_000_000  # bytes. A match that would need more has a shorter history.
# The bytes that Python takes for each of these, apart from its payload, by tracemalloc.
STEP_SIZE, PACKET_SIZE, KEYFRAME_SIZE, NOTE_SIZE, SHOT_SIZE = 900, 230, 3000, 250, 1300
PLACE_SIZE, READING_SIZE, DUEL_STEP_SIZE = 170, 500, 3400


class Recorder:
    """A new connection starts a new history. The old one stays until then, so it can be saved."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._routes = MessageRoutes(session.modules)
        self.listeners: list[Callable[[ViewTrack, Step], None]] = []  # given each step of each seat
        self._skipped = 0  # steps that have been left out of the history
        self._quiet = 0  # steps of this pause since a seat last had news
        self._server: ServerRecorder | None = None
        self._connected: list[Seat] = []
        self._begin()
        session.taps.listeners.append(self.on_tap)
        session.after_step.append(self.after_step)

    def close(self) -> None:
        self._session.taps.listeners.remove(self.on_tap)
        self._session.after_step.remove(self.after_step)
        if self._server:
            self._server.close()

    def start_afresh(self) -> None:
        """The mods have changed, so the history's bytes can no longer be read."""
        if self._server:
            self._server.close()
        self._server = None
        self._routes = MessageRoutes(self._session.modules)
        self._begin()

    def link(self, seat: int) -> PacketLog:
        if seat not in self._links:
            self._links[seat] = PacketLog(self._dissector, between_peers=bool(self._peers))
        return self._links[seat]

    def drop(self, packet: Packet) -> None:
        if self.link(packet.seat).drop(packet):
            self.history.marks.append(Mark(self.history.end * TICK, packet.seat, MarkKind.LOSS))

    @property
    def _step(self) -> int:
        return self._session.clock.steps - self._skipped

    def _begin(self) -> None:
        self.history = History(self._step, self._step)
        self._dissector = Dissector(self._session.modules.cgame.registry.schema)
        self._links: dict[int, PacketLog] = {}
        self._real_links: dict[int, RealLink] = {}
        self._hosts_faults: list[object] = []  # at the last reading of the links
        self.seats: dict[int, SeatRecorder] = {}
        duel = running_duel(self._session)
        self._peers = duel and PeerLog(duel, self._session.shell.cvars)
        self._shots = ShotLog(self._session.server)
        self._sent: list[Packet] = []  # in this step
        self._sizes: deque[tuple[int, int]] = deque()  # each stretch's last step, and its memory
        self._counted = self._step  # the last step whose memory is in `_sizes`

    def _follow_connection(self) -> None:
        seats = list(self._session.seats.taken.values())
        if seats != self._connected:
            if seats and not any(seat in self._connected for seat in seats):
                if self._server:
                    self._server.close()
                self._begin()
                self.history.remote = bool(self._session.seats.remote)
                self._server = None
            self._connected = seats

    def on_tap(self, tap: taps.Tap) -> None:
        if type(tap) is taps.EntityUpdated and not tap.new:  # most taps are these
            return
        self._follow_connection()
        session, now = self._session, self._step * TICK
        if isinstance(tap, taps.Datagram):
            self._log_packet(tap)
        elif isinstance(tap, taps.GuestJoined):  # the slot's last guest had other numbers
            self._links.pop(tap.who, None)
            self._real_links.pop(tap.who, None)
        elif isinstance(tap, taps.MapLoaded):
            seat = session.seats[tap.seat]
            assert seat.state
            self.seats[tap.seat] = SeatRecorder(session, seat, seat.state, self._step)
            self.history.tracks.append(self.seats[tap.seat].track)
        elif self._connected:
            if (given := input_of(tap)) and given[0] in self.seats:
                self.seats[given[0]].inputs.append(given[1])
            if message := self._routes.message_for(tap, now):
                self.history.messages.append(message)
                self._quiet = 0
            elif note := _note_for(tap, now):
                self.history.notes.append(note)
            self._shots.on_tap(tap, now)

    def _log_packet(self, datagram: taps.Datagram) -> None:
        history, who = self.history, datagram.seat
        packet = self.link(who).sent(datagram, self._session.tick, self._skipped * TICK)
        if not history.is_real(who):
            self._sent.append(packet)
            return
        if who not in self._real_links:
            self._real_links[who] = RealLink(history, who, at_server=not history.remote)
        self._real_links[who].add(packet, datagram)

    def after_step(self) -> None:
        self._follow_connection()
        self._follow_maps()
        if not self._connected:
            return
        sent, self._sent = self._sent, []
        news = not self._session.paused or any(each.has_news for each in self.seats.values())
        self._quiet = 0 if news else self._quiet + 1
        if self._quiet > PAUSE_KEPT:
            self._skip_step(sent)
            return
        history, step = self.history, self._step
        history.start = max(history.start, step - SHOWN)
        history.end = step
        now = step * TICK
        for packet in sent:
            history.packets[packet.seat].append(packet)
            if packet.lost:
                history.marks.append(Mark(now, packet.seat, MarkKind.LOSS))
        for link in self._links.values():
            link.end_step(self._session.clock.seconds)
        self._read_links(step)
        for seat in self.seats.values():
            self._end_seats_step(seat, step)
        if self._server:
            self._server.end_step(step)
            history.shots += self._shots.end_step(now, self.seats)
        if self._peers:
            self._end_duels_step(self._peers, now)
        if step >= self._counted + FORGET_EVERY:
            self._forget_the_oldest()

    def _read_links(self, step: int) -> None:
        """Also as soon as the host changes a fault, since the Link panel shows it from here."""
        clients = self._session.server.slots.values()
        faults: list[object] = [each.connection.faults for each in clients if each.connection]
        if step % READING_INTERVAL == 0 or faults != self._hosts_faults:
            self._hosts_faults = faults
            self.history.readings += read_links(self._session, step * TICK)

    def _follow_maps(self) -> None:
        session, running = self._session, self._session.server.map
        for number, each in list(self.seats.items()):
            seat = session.seats.taken.get(number)
            if seat is not each.seat or seat.state is not each.state:
                del self.seats[number]
        if self._server and self._server.running is not running:
            self._server = None
            self._shots = ShotLog(session.server)
        if running and not self._server:
            self._server = ServerRecorder(session, running, self._step)
            self.history.tracks.append(self._server.track)

    def _skip_step(self, sent: list[Packet]) -> None:
        self._skipped += 1
        for packet in reversed(sent):
            self.link(packet.seat).leave_out(packet)
        for seat in self.seats.values():
            seat.inputs.clear()

    def _end_seats_step(self, seat: SeatRecorder, step: int) -> None:
        before = seat.report
        history = self.history
        number = seat.seat.number
        logged = seat.end_step(step)
        for listener in self.listeners:
            listener(seat.track, logged)
        report, now = seat.report, step * TICK
        if report.shots > before.shots:
            history.marks.append(Mark(now, number, MarkKind.SHOT))
        if report.misses > before.misses:
            history.marks.append(Mark(now, number, MarkKind.CORRECTION))
            history.corrections.append(
                Correction(now, number, report.confirmed, report.last_miss, report.replayed)
            )

    def _end_duels_step(self, peers: PeerLog, now: float) -> None:
        history, jumps = self.history, list(peers.jumps(now))
        history.duel.append(peers.sample(now))
        history.corrections += jumps
        history.marks += (Mark(now, each.seat, MarkKind.CORRECTION) for each in jumps)

    def _forget_the_oldest(self) -> None:
        history, sizes = self.history, self._sizes
        sizes.append((history.end, _memory(history, self._counted + 1)))
        self._counted = history.end
        forgotten = None
        while len(sizes) > 1 and (
            sizes[0][0] < history.end - SHOWN - LOOK_BACK
            or sum(size for _, size in sizes) > MAX_MEMORY
        ):
            forgotten = sizes.popleft()[0]
        if forgotten is None:
            return
        history.forget_before(forgotten)
        length = history.end - forgotten  # short of memory, most of the look-back goes first
        look_back = max(length - SHOWN, min(MIN_LOOK_BACK, length // 2))
        history.start = max(history.start, forgotten + look_back)
        for packets in history.packets.values():
            for to_server in (False, True):
                recorded = (each for each in packets if isinstance(each, RecordedPacket))
                if oldest := next((it for it in recorded if it.to_server == to_server), None):
                    oldest.previous = None


def _note_for(tap: taps.Tap, now: float) -> EntityNote | None:
    match tap:
        case taps.EntityLife(event, entity, type, _):
            text = "spawned" if event == "spawn" else REMOVED[Reason.DESTROYED]
            return EntityNote(now, taps.SERVER, entity, type, text)
        case taps.EntityUpdated(seat, entity, type, True, _):
            return EntityNote(now, seat, entity, type, "first seen")
        case taps.EntityRemoved(seat, entity, type, reason, _):
            return EntityNote(now, seat, entity, type, REMOVED[Reason(reason)])
        case taps.CgameEvent(seat, event, entity, origin):
            return EntityNote(now, seat, entity, "", event, origin)
    return None


def _memory(history: History, first: int) -> int:
    """Roughly, the bytes that the steps from `first` on take."""
    last, size = history.end, 0
    for track in history.tracks:
        size += sum(map(_memory_of_step, track.steps[max(0, first - track.first) :]))
    for packets in history.packets.values():
        for packet in reversed(packets):
            if packet.sent < (first - 0.5) * TICK:
                break
            size += PACKET_SIZE + len(packet.data)
    size += sum(NOTE_SIZE + len(each.text) for each in between(history.messages, first, last))
    size += NOTE_SIZE * len(between(history.notes, first, last))
    size += READING_SIZE * len(between(history.readings, first, last))
    size += DUEL_STEP_SIZE * len(between(history.duel, first, last))
    return size + SHOT_SIZE * len(between(history.shots, first, last))


def _memory_of_step(step: Step) -> int:
    given = (*step.inputs, *step.keyframe.held) if step.keyframe else step.inputs
    payload = sum(len(each.data) for each in given if isinstance(each, WireSnapshot))
    payload += sum(PLACE_SIZE * len(it.origins) for it in given if isinstance(it, PlacesInput))
    return STEP_SIZE + KEYFRAME_SIZE * bool(step.keyframe) + payload
