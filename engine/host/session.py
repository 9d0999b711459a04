"""A session: a console, a server and the local seats, stepped together at 60 Hz.

It needs no screen. The program has one; the match behind the main menu is another.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from engine.api.media import Media
from engine.api.modules import Modules
from engine.client import link_settings
from engine.client import settings as client_settings
from engine.client.download import MapDownloader
from engine.client.muted_media import MutedMedia
from engine.client.printer import SharedPrinter
from engine.client.queries import ServerQueries
from engine.client.sealed_transport import SealedTransport
from engine.client.seat import SeatServices
from engine.client.seats import Seats
from engine.client.state import EntityReader
from engine.common.clock import Clock
from engine.common.console.cvars import Variable
from engine.common.console.shell import Shell
from engine.common.errors import UserError, mod_line
from engine.common.files import Files
from engine.common.log import Log
from engine.common.taps import Taps
from engine.common.world import MapLibrary, World
from engine.host.models import Model, models_of
from engine.net.connectionless import show
from engine.net.faults import TwoWayLink
from engine.net.sealing import Purpose
from engine.net.transport import LocalTransport, UdpTransport
from engine.net.udp import UdpSocket, split_address
from engine.server import settings as server_settings
from engine.server.connectionless import ConnectionlessHandler
from engine.server.server import Server
from engine.server.snapshot_writer import NewEntityWriter


class Session:
    """Everything that a match needs but a screen. Without `media` it is a dedicated server.

    commands.py gives its console the commands.
    """

    def __init__(
        self,
        modules: Modules,
        files: Files,
        log: Log,
        seed: int,
        media: Media | None,
        models: Sequence[Model] = (),
        always_public: bool = False,
    ) -> None:
        self.modules = modules
        self.dedicated = media is None
        self.always_public = always_public
        self.clock = Clock()
        self.taps = Taps()
        self.shell = shell = Shell(files, log, self.taps)
        self._given_models = models
        # The halves of those and of the mods' models. The server and the seats hold these tables.
        self.writers: dict[str, NewEntityWriter] = {}
        self._readers: dict[int | None, Callable[[], EntityReader]] = {}
        self._list_models()
        self.server = Server(
            modules.game,
            shell,
            self.writers,
            lambda guest: TwoWayLink(guest, True, self.clock, self.stream, self.taps),
        )
        self.connectionless = ConnectionlessHandler(self.server, shell, self.clock)
        self.queries = ServerQueries(shell)
        self.client_maps = MapLibrary(files, modules.game.map_classes)
        self.seats = Seats(
            SeatServices(
                modules.cgame,
                shell,
                self.clock,
                self.client_maps,
                MapDownloader(self.client_maps, shell),
                media or MutedMedia(None),
                self.stream,
                SharedPrinter(log, self.clock),
                self._readers,
            )
        )
        self.last_server = ""
        self.exit_code: int | None = None  # set when the program is to end
        # Listeners:
        self.before_step: list[Callable[[], None]] = []
        self.after_step: list[Callable[[], None]] = []
        self.on_new_match: list[Callable[[], None]] = []
        self.before_map: list[Callable[[], None]] = []  # that this server starts, or starts again
        self.on_fault: list[Callable[[Exception, bool], None]] = []  # and whether in a match
        self._seed = seed
        self._streams = Counter[str]()
        self._change: Callable[[], None] | None = None
        self._declare_modules_cvars()
        shell.cvars.declare(server_settings.CVARS + client_settings.CVARS + link_settings.CVARS)
        shell.cvars.listeners.append(self._cvar_changed)

    def _list_models(self) -> None:
        self.writers.clear()
        self._readers.clear()
        for each in (*self._given_models, *models_of(self.modules.game.registry.mods)):
            self.writers[each.name] = each.new_writer
            self._readers[each.mark] = each.new_reader

    def _declare_modules_cvars(self) -> None:
        cvars = self.shell.cvars
        cvars.names.mods = self.modules.game.registry.mods
        for module in self.modules:
            for refusal in cvars.declare(module.registry.cvars):
                self.shell.log.warn(f"{refusal}, so it has its default")

    def exchange_registries(self, other: Modules) -> None:
        """Take on other content. If a mod has a name of the engine's, this raises half way."""
        shell = self.shell
        shell.cvars.retire({it for module in self.modules for it in module.registry.cvars})
        shell.commands.remove(Modules._fields)
        self.modules.exchange_registries(other)
        self._list_models()
        shell.files.use_mods([each.folder for each in self.modules.game.registry.mods])
        for maps in (self.server.maps, self.client_maps):
            maps.use_classes(self.modules.game.map_classes)
        self._declare_modules_cvars()
        shell.cvars.forget_unused()
        for owner, module in self.modules._asdict().items():
            shell.commands.add_again(owner, module.registry.commands)

    def stream(self, name: str) -> Random:
        """A new random stream. Each use has its own, so that none disturbs another."""
        self._streams[name] += 1
        return Random(f"{self._seed} {name} {self._streams[name]}")

    @property
    def tick(self) -> int:
        """The local server's, or else the newest that a seat has heard of."""
        if self.server.map:
            return self.server.map.tick
        return max((seat.tick for seat in self.seats), default=0)

    @property
    def paused(self) -> bool:
        in_match = bool(self.server.map or self.seats.taken)
        return in_match and self.shell.cvars.string("cl_paused") == "1" and self.can_pause

    @property
    def can_pause(self) -> bool:
        """Whether nobody on another machine would have to wait."""
        return not self.seats.remote and all(each.local for each in self.server.slots.values())

    @property
    def served_from_elsewhere(self) -> bool:
        """Whether the seats are in a match that this session's server is not running."""
        return bool(self.seats.taken and not self.server.map)

    @property
    def online(self) -> bool:
        """Whether a socket is open. If so, even --headless must run in real time."""
        return bool(self.server.port.socket or self.seats.remote or self.queries.busy)

    def step(self) -> None:
        self.shell.step()
        self.advance()

    def advance(self) -> None:
        """One step of everything but the command queue."""
        self.apply_change()
        self.clock.steps += 1
        for listener in self.before_step:
            listener()
        self.exchange(self.paused)
        if self.server.map and not (self.dedicated or self.seats.taken):
            self.stop()
        for listener in self.after_step:
            listener()

    def exchange(self, paused: bool) -> None:
        """Run the seats, the server and the seats again. While paused, only packets move."""
        self.seats.send(with_commands=not paused)
        self.server.step(paused, self.connectionless.handle_packet)
        self.seats.receive(paused)

    def quit(self, code: int = 0) -> None:
        if self.exit_code is None:
            self.exit_code = code
        self.shell.queue.clear()

    # A module may call any of the next four in the middle of its own frame. So each only checks its
    # arguments and stops the command queue. `apply_change` makes the change before the next step.

    def start_map(self, world: World, cheats: bool) -> None:
        self.server.check_map(world, cheats)
        self._listen(starting=True)

        def start() -> None:
            for listener in self.before_map:
                listener()
            if self.served_from_elsewhere:
                self.seats.disconnect()
            self.server.start_map(world, cheats, self.stream("game"))
            if not self.dedicated:
                self.seats.connect(lambda seat: LocalTransport(self.server.port, seat))

        self.begin_match(start)

    def connect(self, remote: str) -> None:
        split_address(remote)

        def open_transport(seat: int) -> SealedTransport:
            cvar = self.shell.cvars.string
            udp = UdpTransport(remote, cvar("net_ip"))
            return SealedTransport(udp, Purpose.JOIN, cvar("password"), self.clock)

        def join() -> None:
            self.stop()
            self.last_server = remote
            self.seats.connect(open_transport)

        self.begin_match(join)

    def begin_match(self, begin: Callable[[], None]) -> None:
        def change() -> None:
            begin()
            for listener in self.on_new_match:
                listener()

        self._request(change)

    def disconnect(self) -> None:
        self._request(self.stop)

    def stop(self, reason: str = "the server has shut down") -> None:
        """End any match at once."""
        self._change = None
        self.seats.disconnect()
        self.server.stop(reason)

    def apply_change(self) -> None:
        change, self._change = self._change, None
        try:
            if change:
                change()
        except UserError as error:
            if mod_line(error):
                raise  # it is a fault in a mod, and no refusal
            self.seats.notice = str(error)
            self.shell.log.error(str(error))

    def _request(self, change: Callable[[], None]) -> None:
        self._change = change
        self.shell.queue.hold_until(self.settled)

    def settled(self) -> bool:
        """Whether every seat is in play on the server's present map. Commands wait for that."""
        server = self.server
        behind = server.map and any(each.map_serial != server.map_serial for each in self.seats)
        return not (self._change or behind) and self.seats.settled

    def _listen(self, starting: bool = False) -> None:
        """Open or close the server's socket, as the cvars now ask."""
        cvars = self.shell.cvars
        port = self.server.port
        if not (self.always_public or (cvars.number("sv_public") and not self.dedicated)):
            for slot in [slot for slot, each in self.server.slots.items() if not each.local]:
                self.server.drop(slot, "the host has closed the match")
            port.close()
        elif (starting or self.server.map) and not port.socket:
            try:
                port.socket = UdpSocket(cvars.string("net_ip"), int(cvars.number("net_port")))
            except UserError:
                if self.dedicated:  # it would be of no use
                    self.quit(1)
                raise
            self.shell.log.print(f"listening on {show(port.socket.address)}")

    def _cvar_changed(self, variable: Variable) -> None:
        if variable.name in ("cl_seats", "cl_vacant"):
            self.seats.follow_cvars()
            if not self.seats.settled:
                self.shell.queue.hold_until(self.settled)
        elif variable.name == "sv_public":
            self._listen()
