"""The commands that make demos from a session's log, and play them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from engine.api.xray.controls import DemoStatus
from engine.common.console.commands import Call, command
from engine.common.console.cvars import SEATS, Cvar, CvarFlag
from engine.common.errors import UserError
from engine.common.files import GrowingFile, and_numbered, describe, write_new
from engine.host.session import Session
from engine.record.demo_seat import DemoSeat, playing_demo
from engine.record.files.container import DEMO
from engine.record.files.demo import DemoWriter
from engine.record.log import Step, ViewTrack
from engine.record.recorder import Recorder

# fmt: off
KEEP_DEMO = Cvar(
    "cl_keepDemo", "1", CvarFlag.ARCHIVE, "client", "1 records each map for savedemo.", (0, 1))
DEMO_SPEED = Cvar(
    "cl_demoSpeed", "1", CvarFlag.NONE, "client", "A demo's speed; 0 pauses it.", (0.0, 16.0))
# fmt: on


class _Recording(NamedTuple):
    """A demo that is written to its file as the match goes on."""

    writer: DemoWriter
    file: GrowingFile


@dataclass
class _WholeMap:
    """A demo in memory, from the start of a map. The history has only the last minute of that."""

    writer: DemoWriter
    packed: bytearray = field(default_factory=bytearray)
    full: bool = False


class Demos:
    """Implements `Demos` for ui. If writing a demo fails, it says so, and the match goes on."""

    def __init__(self, session: Session, recorder: Recorder) -> None:
        self._session = session
        self._recorder = recorder
        self._shell = session.shell
        self._recordings: dict[int, _Recording] = {}  # by seat
        self._whole_map: _WholeMap | None = None  # seat 1's
        recorder.listeners.append(self._add)
        session.seats.on_leave.append(self._seat_left)
        session.after_step.append(self._stop_at_end)
        self._shell.cvars.declare((KEEP_DEMO, DEMO_SPEED))
        self._shell.completers["DEMO"] = self.names
        commands = self.record, self.stoprecord, self.savedemo, self.playdemo, self.demoseek
        self._shell.commands.add("engine", commands, lambda _: self)

    @property
    def playing(self) -> DemoStatus | None:
        demo = playing_demo(self._session)
        return DemoStatus(demo.name, demo.position, demo.length) if demo else None

    def names(self) -> list[str]:
        return DEMO.names(self._shell.files)

    @property
    def speed(self) -> float:
        demo = playing_demo(self._session)
        return self._shell.cvars.number(DEMO_SPEED.name) if demo and demo.playing else 1

    @command(
        "record NAME", "Record this seat to demos/NAME.demo. An older one is renamed, not lost."
    )
    def record(self, call: Call) -> None:
        seat, logged = self._session.seats[call.seat], self._recorder.seats.get(call.seat)
        if not (logged and logged.state is seat.state):
            raise UserError("there is no live match to record")
        if call.seat in self._recordings:
            raise UserError("this seat is already being recorded: see stoprecord")
        path = self._path(call)
        if other := self._seat_recording(path):
            raise UserError(f"seat {other} is recording {path.name}: choose another name")
        writer = self._new_writer()
        first = writer.begin_map(logged.track, logged.take_keyframe(), logged.state.clock.newest)
        file = GrowingFile(path, first, keep_older=True)  # none is made unless the map fits
        self._recordings[call.seat] = _Recording(writer, file)
        if file.older:
            call.reply(f"the older {path.name} is now {file.older.name}")
        call.reply(f"recording {path.name}")

    @command("stoprecord", "Finish this seat's demo.")
    def stoprecord(self, call: Call) -> None:
        if self._session.seats[call.seat].number not in self._recordings:
            raise UserError("this seat is not being recorded")
        self._stop(call.seat)

    @command("savedemo NAME", "Save seat 1's view of this map so far. A name in use gets a number.")
    def savedemo(self, call: Call) -> None:
        if not (self._whole_map and self._whole_map.packed):
            raise UserError(f"no match is being kept for a demo: see {KEEP_DEMO.name}")
        writer = self._whole_map.writer
        demo = writer.hide_again(bytes(self._whole_map.packed) + writer.ending())
        path = write_new(and_numbered(self._path(call)), demo)
        call.reply(f"saved {path}")

    @command("playdemo DEMO...", "Play a demo, by its name or by its path.")
    def playdemo(self, call: Call) -> None:
        session = self._session
        try:
            path = DEMO.find(self._shell.files, call.rest(1), anywhere=not call.source.remote)
            self._stop(self._seat_recording(path))
            seat = DemoSeat(path, session.seats.services)
        except (UserError, OSError) as error:
            session.seats.notice = describe(error)
            raise

        def begin() -> None:
            session.stop()
            session.seats.taken[seat.number] = seat
            session.seats.notice = seat.missing_mods
            if seat.missing_mods:
                self._shell.log.warn(seat.missing_mods)

        session.begin_match(begin)

    @command("demoseek SECONDS", "Go to a moment of the demo that is playing.")
    def demoseek(self, call: Call) -> None:
        if not (demo := playing_demo(self._session)):
            raise UserError("no demo is playing")
        demo.seek(call.number(1, -1e6, 1e6))

    def _path(self, call: Call) -> Path:
        return DEMO.path(self._shell.files, call.args[1])

    def _new_writer(self) -> DemoWriter:
        return DemoWriter(self._session.modules.cgame.registry.schema, self._shell.passwords)

    def _seat_recording(self, path: Path) -> int:
        return next((seat for seat, it in self._recordings.items() if it.file.path == path), 0)

    def _add(self, track: ViewTrack, step: Step) -> None:
        if track.who == SEATS[0]:
            self._add_to_whole_map(track, step)
        try:
            if recording := self._recordings.get(track.who):
                recording.file.append(recording.writer.add(track, step))
        except UserError as error:  # the file is sound, and can be finished
            self._shell.log.warn(f"recording stops: {error}")
            self._stop(track.who)
        except OSError as error:
            self._shell.log.error(f"the demo is cut short: {describe(error)}")
            self._recordings.pop(track.who).file.close()

    def _add_to_whole_map(self, track: ViewTrack, step: Step) -> None:
        if step is track.steps[0]:
            wanted = self._shell.cvars.number(KEEP_DEMO.name)
            self._whole_map = _WholeMap(self._new_writer()) if wanted else None
        if (whole := self._whole_map) and not whole.full:
            try:
                whole.packed += whole.writer.add(track, step)
            except UserError:  # what it has so far can still be saved
                whole.full = True

    def _stop(self, seat: int) -> None:
        if recording := self._recordings.pop(seat, None):
            try:
                recording.file.append(recording.writer.ending())
                self._shell.log.print(f"recorded {recording.file.path}")
            except OSError as error:
                self._shell.log.error(f"the demo is cut short: {describe(error)}")
            recording.file.close()

    def _seat_left(self, seat: int) -> None:
        self._stop(seat)
        if seat == SEATS[0]:
            self._whole_map = None

    def _stop_at_end(self) -> None:
        if (demo := playing_demo(self._session)) and demo.finished:
            self._shell.log.print(f"the demo {demo.name} has ended")
            self._session.stop()
