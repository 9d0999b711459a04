"""A seat: one local player, and a whole client, with its own connection and its own cgame."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from engine.api.cgame import CgameModule, Controls, InspectedView
from engine.api.media import Media
from engine.client.connection import NARROW_INTERVAL, ServerConnection
from engine.client.download import MapDownloader, WantedMap
from engine.client.input import InputState
from engine.client.printer import SharedPrinter
from engine.client.state import ClientCallbacks, ClientState, EntityReader, PlainReader
from engine.common.clock import Clock
from engine.common.codec import Reader, WireError
from engine.common.configstrings import CONFIGSTRINGS, decode_info
from engine.common.console.cvars import SEATS
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.taps import ConfigstringChanged, MapLoaded
from engine.common.usercmd import UserCommand
from engine.common.world import MapLibrary
from engine.net import faults
from engine.net.channel import read_header
from engine.net.moves import MAX_COMMANDS, NO_MAP, write_moves
from engine.net.snapshot import read_snapshot
from engine.net.transport import Transport


@dataclass(frozen=True)
class SeatServices:
    """What the seats of one session have in common."""

    module: CgameModule
    shell: Shell
    clock: Clock
    maps: MapLibrary
    downloader: MapDownloader
    media: Media
    stream: Callable[[str], Random]  # a named stream of randomness
    printer: SharedPrinter
    models: Mapping[int | None, Callable[[], EntityReader]]  # besides ours, by their marks
    inputs: dict[int, InputState] = field(default_factory=lambda: {n: InputState() for n in SEATS})


class Seat:
    """Its methods raise UserError when the connection ends."""

    def __init__(self, number: int, transport: Transport, services: SeatServices) -> None:
        self.number = number
        self._services = services
        self._shell = services.shell
        self._schema = services.module.registry.schema
        self.connection = ServerConnection(
            number,
            transport,
            services.module.registry,
            self._shell,
            services.clock,
            services.stream,
        )
        self.configstrings: dict[int, str] = {}
        self.state: ClientState | None = None
        self.map_serial = NO_MAP
        self.ready = True  # False holds a new map back, while its pictures are prepared
        self.last_command = 0
        self.unacknowledged: deque[UserCommand] = deque(maxlen=MAX_COMMANDS)
        self._readers: dict[int | None, EntityReader] = {None: PlainReader()}  # ours has no mark
        self._readers |= {mark: new_reader() for mark, new_reader in services.models.items()}
        self._wanted: WantedMap | None = None  # while the map is being downloaded
        self._map_began = 0  # snapshots up to this sequence are of an earlier map

    @property
    def playing(self) -> bool:
        """Whether it has the map, a snapshot and every stat, and so can be shown."""
        state = self.state
        stats = self._schema.stats
        return bool(state and state.clock.started and len(state.receiver.stats) == len(stats))

    @property
    def view(self) -> InspectedView | None:
        """What it shows, once it is playing."""
        return self.state.cgame if self.state and self.playing else None

    @property
    def tick(self) -> int:
        """The newest that it has heard of."""
        return self.state.clock.newest if self.state else 0

    def send_command(self, args: Sequence[str]) -> None:
        self.connection.send_command("command", *args)

    def send(self, controls: Controls | None) -> None:
        """The first half of a step: make a user command, unless paused, and send a packet."""
        if self.state:
            self.state.begin_step()
            if controls and self.playing:
                self.last_command += 1
                self.unacknowledged.append(self.state.make_command(self.last_command, controls))
        while self.connection.narrow and len(self.unacknowledged) > 2 * NARROW_INTERVAL:
            self.unacknowledged.popleft()  # it has been sent twice, and there is no room for more
        serial = self.map_serial if self.ready else NO_MAP
        self.connection.send(lambda: (write_moves(serial, self.unacknowledged), self.last_command))

    def receive(self, paused: bool) -> None:
        """The second half, after the server's tick: read the packets, and let cgame think."""
        channel = self.connection.channel
        for data in self.connection.receive():
            try:
                self._read_packet(data)
            except WireError as error:
                if self._shell.cvars.number("developer"):
                    self._shell.log.warn(f"seat {self.number}: a bad packet: {error}")
        if channel.failure:
            raise UserError(channel.failure)
        if self._wanted and self._services.downloader.fetch(channel.reliable, self._wanted):
            self._wanted = None
        if self.state:
            self.state.silence = channel.silence
            if not paused:
                self.state.think()

    def leave(self) -> None:
        self._stop_downloading()
        self.connection.close()

    def _read_packet(self, data: bytes) -> None:
        reader = Reader(data, self.state.clock.newest if self.state else 0)
        header = read_header(reader)
        snapshot = read_snapshot(reader, self._schema) if reader.remaining else None
        model = self._readers.get(reader.peek() if reader.remaining else None)
        if not model:
            raise WireError("a snapshot of an unknown replication model")
        connection = self.connection
        if not (arrival := connection.channel.receive(header, len(data), connection.link.unread)):
            return
        acked = max(arrival.delivered, default=0)
        while self.unacknowledged and self.unacknowledged[0].number <= acked:
            self.unacknowledged.popleft()
        for args in arrival.commands:
            self._run_reliable(args)
        if snapshot and self.state and arrival.sequence > self._map_began:
            self.state.override_cvars(model.cvars)
            model.read(self.state, arrival.sequence, snapshot, reader)

    def _run_reliable(self, args: tuple[str, ...]) -> None:
        """Run a reliable command. A server can ask only these, and none reaches the console."""
        match args:
            case ("newmap",):
                self.configstrings = {}
                self.state = None
                self.map_serial = NO_MAP
                self.unacknowledged.clear()
                self._stop_downloading()
            case ("cs", index, value):
                self._set_configstring(_whole_number(index, CONFIGSTRINGS), value)
            case ("load", serial, slot, tick, checksum, where):
                wanted = WantedMap(_whole_number(serial, 256), where, _whole_number(checksum))
                self._load(wanted, _whole_number(slot, 256), _whole_number(tick))
            case ("overrides", info) if self.state:
                self.state.override_userinfo(decode_info(info))
            case ("command", _, *_) if self.state:
                self.state.server_command(args[1:])
            case ("overrides" | "command", *_):
                pass  # the map is still being downloaded, so there is no cgame to tell
            case ("mapinfo" | "chunk", *_):
                self._services.downloader.receive(self.connection.channel.reliable, args)
            case ("narrow", narrow):
                self.connection.narrow = narrow == "1"
            case ("faults", info):
                self.connection.hosts_faults = _read_faults(info)
            case ("reply", text):
                self._reply(text)
            case ("error", text):
                self._shell.log.error(text)
            case _:
                raise WireError("an unknown reliable command")

    def _reply(self, text: str) -> None:
        """Print the answer to this seat's command, even if another seat just had the same one."""
        self._services.printer.forget(text)
        if self.state:
            self.state.server_command(("print", text))
        else:
            self._shell.log.print(text)

    def _set_configstring(self, index: int, value: str) -> None:
        if self.state:
            self.state.set_configstring(index, value)
        else:  # it is part of the state that the map will start with
            self.configstrings[index] = value
            if not value:
                del self.configstrings[index]
            self._shell.taps.emit(ConfigstringChanged(self.number, index, value))

    def _stop_downloading(self) -> None:
        self._wanted = None
        self._services.downloader.cancel(self.connection.channel.reliable)

    def _load(self, wanted: WantedMap, slot: int, tick: int) -> None:
        services = self._services
        local = not self.connection.remote
        world = services.maps.matching(wanted.name, wanted.checksum, anywhere=local)
        if not world:
            self._wanted = wanted
            return
        self.map_serial = wanted.serial
        self._map_began = self.connection.channel.received
        self.state = ClientState(
            services.module,
            services.shell,
            self._callbacks(),
            world,
            slot,
            tick,
            self.configstrings,
            services.stream(f"cgame {self.number}"),
        )
        services.shell.taps.emit(MapLoaded(self.number))

    def _callbacks(self) -> ClientCallbacks:
        services = self._services
        seat = self.number
        say = partial(services.printer.print, seat)
        return ClientCallbacks(seat, services.media, services.inputs[seat], say, self.send_command)


def _read_faults(info: str) -> faults.Faults:
    try:
        return faults.checked(decode_info(info))
    except UserError as error:
        raise WireError(str(error)) from None


def _whole_number(text: str, limit: int = 1 << 48) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 16 and int(text) < limit):
        raise WireError("a reliable command has a bad number")
    return int(text)
