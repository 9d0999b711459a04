"""The server: read the clients' packets, run a tick, and send each its snapshot."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from engine.api.game import GameModule
from engine.common.clock import TICK_RATE
from engine.common.codec import Reader, WireError
from engine.common.configstrings import decode_info, encode_info
from engine.common.console.copies import Cvars
from engine.common.console.language import Args
from engine.common.console.shell import Shell
from engine.common.errors import UserError
from engine.common.maps.level import MapError
from engine.common.taps import GuestJoined, ReliableArrived
from engine.common.visibility import CELL, why_not_shared
from engine.common.world import MapLibrary, World
from engine.net import connectionless
from engine.net.channel import read_header
from engine.net.connectionless import Address
from engine.net.download import MapSender, cannot_download
from engine.net.faults import Faults, TwoWayLink
from engine.net.moves import read_moves
from engine.net.sealing import MAX_CONNECTIONLESS
from engine.net.transport import ServerPort
from engine.server.client import MODEL_KEY, Connection, ServerClient, run_client_command
from engine.server.running_map import RunningMap
from engine.server.snapshot_writer import NewEntityWriter, SendOnce, SnapshotWriter

DISCONNECT_COPIES = 3  # nothing repairs the packet that ends a connection, so it is repeated


class Server:
    def __init__(
        self,
        module: GameModule,
        shell: Shell,
        models: Mapping[str, NewEntityWriter],
        new_link: Callable[[int], TwoWayLink],
    ) -> None:
        """`models` are the replication models besides ours, by name. `new_link` is for a guest."""
        self.module = module
        self._shell = shell
        self._models = models
        self._new_link = new_link
        self.faults_for_all: Faults = {}  # each guest who joins is given these
        self.port = ServerPort()
        self.maps = MapLibrary(shell.files, module.map_classes)
        self.slots: dict[int, ServerClient] = {}
        self.map: RunningMap | None = None
        self.map_serial = 0  # counts the maps, from 1 to 255, to tell their packets apart
        self._by_address: dict[Address, ServerClient] = {}

    @property
    def running(self) -> RunningMap:
        if not self.map:
            raise UserError("no match is running: start one with map")
        return self.map

    def check_map(self, world: World, cheats: bool) -> None:
        """Raise MapError if it cannot be started, with the cvars as they will be then."""
        if not encode_info({"mapname": world.level.name}):
            raise MapError(f"{world.level.path.name}: a map's name cannot hold \", ; or \\")
        self.module.check(world, Cvars(self._shell.cvars, self.module.registry.cvars), cheats)

    def start_map(self, world: World, cheats: bool, random: Random) -> None:
        """Begin a map. Whoever is connected stays, and is sent it."""
        if not (self.map and self.map.world is world):
            for warning in (*world.level.warnings, *self.module.warnings(world)):
                self._shell.log.warn(warning)
        cvars = self._shell.cvars
        cvars.start_map(cheats)
        cvars.set("mapname", world.level.name)
        cvars.set("sv_cheats", str(int(cheats)))
        cvars.set("sv_running", "1")
        for slot in sorted(self.slots)[int(cvars.number("sv_maxclients")) :]:
            self.drop(slot, "the server has fewer slots now")
        self._remove_observers(lambda _: True)
        self.map_serial = self.map_serial % 255 + 1
        staying, self.slots = self.slots, {}
        self.map = RunningMap(self.module, world, random, self._shell, self)
        self.map.start()
        for _, client in sorted(staying.items()):
            self._send_gamestate(client)

    def stop(self, reason: str) -> None:
        for client in self._by_address.values():
            self._send_disconnect(client, reason)
        self.slots.clear()
        self._by_address.clear()
        self.map = None
        self.faults_for_all = {}
        self.port.close()
        self._shell.cvars.end_map()
        for name, value in (("sv_running", "0"), ("sv_cheats", "0"), ("mapname", "")):
            self._shell.cvars.set(name, value)

    def step(self, paused: bool, handle_connectionless: Callable[[Address, bytes], None]) -> None:
        """`handle_connectionless` is given the packets that belong to no connection."""
        packets = self.port.receive()
        if not self.map:
            return
        self.map.cvars.refresh()
        for address, data in packets:
            if data.startswith(connectionless.PREFIX):
                handle_connectionless(address, data)
            elif client := self._by_address.get(address):
                self._receive(client, data)
        for client, link in self._links():
            for data in link.up.arrivals():
                if self.slots.get(client.slot) is client:  # its last packet may have got it dropped
                    self._read_packet(client, data, link.unread)
        self.map.publish_cvars()
        if not paused:
            self._tick(self.map)
        self.map.send_configstrings()
        for address, client in list(self._by_address.items()):
            if address in self._by_address:  # an observer goes with the client that it observes
                self._send_snapshot(client)
        for client, link in self._links():
            assert client.connection
            for data in link.down.arrivals():
                self.port.send(client.connection.address, data, client.connection.cipher)

    def steps_until_sending(self) -> float:
        """If no packet comes, none is sent in the steps before this one. The next step is 1."""
        steps = math.inf
        for client in self._by_address.values():
            connection = client.connection
            assert connection
            if connection.download or connection.faults:
                return 1
            steps = min(steps, connection.schedule.steps_to_wait(client.snaps))
        return steps

    def serve(self, address: Address) -> None:
        """Read one local client's packets and answer it, between steps."""
        packets = self.port.receive_from(address)
        if client := self.at(address):
            for data in packets:
                self._receive(client, data)
            self._send_snapshot(client)

    def at(self, address: Address) -> ServerClient | None:
        return self._by_address.get(address)

    def admit(self, connection: Connection, userinfo: Mapping[str, str]) -> None:
        client = ServerClient(self._free_slot(), dict(userinfo), connection)
        self._by_address[connection.address] = client
        if not client.local:
            self._shell.taps.emit(GuestJoined(client.who))
            connection.link = self._new_link(client.who)
            connection.set_faults(self.faults_for_all)
        self._send_gamestate(client)

    def admit_observer(self, connection: Connection, slot: int) -> None:
        """It stays until the client in `slot` leaves, or the map changes."""
        client = ServerClient(slot, {}, connection, observer=True)
        self._by_address[connection.address] = client
        self._send_map(client, connection)

    def add_bot(self, userinfo: Mapping[str, str]) -> None:
        self._send_gamestate(ServerClient(self._free_slot(), dict(userinfo), None))

    def drop(self, slot: int, reason: str) -> None:
        self.remove(self.slots[slot], reason)

    def remove(self, client: ServerClient, reason: str) -> None:
        if client.connection:
            del self._by_address[client.connection.address]
            self._send_disconnect(client, reason)
            if client.connection.writer:
                self.running.entities.remove_writer(client.number)
        if not client.observer:
            del self.slots[client.slot]
            self._remove_observers(lambda each: each.slot == client.slot)
            self.running.game.client_disconnect(client.slot, reason)

    def send(self, slot: int | None, *args: str) -> None:
        """Send a reliable command to one slot's client, or with None to every slot's."""
        for client in self.slots.values():
            if client.connection and slot in (None, client.slot):
                client.connection.channel.reliable.queue(args)

    def send_configstring(self, index: int, value: str) -> None:
        observers = (each for each in self._by_address.values() if each.observer)
        for client in (*self.slots.values(), *observers):
            if client.connection:
                client.connection.channel.reliable.queue(("cs", str(index), value))

    def override_userinfo(self, slot: int, key: str, value: str | None) -> None:
        client = self.slots[slot]
        if client.overrides.get(key) == value:
            return
        overrides = {name: each for name, each in client.overrides.items() if name != key}
        if value is not None:
            overrides[key] = value
        if decode_info(info := encode_info(overrides)) != overrides:
            raise ValueError(f"userinfo cannot hold the key {key[:40]!r} with {str(value)[:40]!r}")
        client.overrides = overrides
        self.send(slot, "overrides", info)
        self.running.game.client_userinfo(slot)

    @property
    def full(self) -> bool:
        return len(self.slots) >= self._shell.cvars.number("sv_maxclients")

    def _free_slot(self) -> int:
        if self.full:
            raise UserError(f"the server is full ({len(self.slots)} slots)")
        return next(slot for slot in range(len(self.slots) + 1) if slot not in self.slots)

    def _remove_observers(self, chosen: Callable[[ServerClient], bool]) -> None:
        for client in [each for each in self._by_address.values() if each.observer]:
            if chosen(client):
                self.remove(client, "there is nothing more to observe")

    def _send_gamestate(self, client: ServerClient) -> None:
        """Put a client in its slot on this map."""
        self.running.send_configstrings()  # to the others, so that this client is not told twice
        self.slots[client.slot] = client
        client.overrides = {}
        if client.connection:
            self._send_map(client, client.connection)
        self.running.game.client_connect(client)
        if client.bot:
            self.running.game.client_begin(client.slot)

    def _send_map(self, client: ServerClient, connection: Connection) -> None:
        """Send a client all the configstrings, and then tell it what to load."""
        connection.writer = connection.download = None
        connection.channel.reliable.queue(("newmap",))
        for index, value in self.running.configstrings.items():
            connection.channel.reliable.queue(("cs", str(index), value))
        self._send_load(client, connection)

    def _send_load(self, client: ServerClient, connection: Connection) -> None:
        level = self.running.world.level
        reliable = connection.channel.reliable
        # Only a local seat can load by path. A name keeps the packets the same on any machine.
        where = str(level.path) if client.local and not self.maps.lists(level.path) else level.name
        numbers = self.map_serial, client.slot, self.running.tick, level.checksum
        reliable.queue(("load", *map(str, numbers), where))
        if client.overrides:
            reliable.queue(("overrides", encode_info(client.overrides)))

    def _serve_download(self, client: ServerClient, connection: Connection, request: str) -> None:
        """Answer a client that lacks the map. engine/net/download.py has the conversation."""
        running = self.running
        if connection.writer:  # it is playing, so it has the map
            return
        try:
            if request == "havemap":
                connection.download = None
                self._send_load(client, connection)
            elif not self._shell.cvars.number("sv_allowDownload"):
                raise UserError("the server's sv_allowDownload is 0")
            elif request == "mapinfo":
                archive = running.archive
                self.send(client.slot, "mapinfo", str(len(archive.data)), archive.digest)
            elif request == "download":
                connection.download = MapSender(running.archive.data, connection.channel.reliable)
        except UserError as error:
            self.drop(client.slot, cannot_download(running.world.level.name, str(error)))

    def _links(self) -> list[tuple[ServerClient, TwoWayLink]]:
        """The guests, each with the simulated link that the host may put faults on."""
        connected = ((each, each.connection) for each in self._by_address.values())
        return [(client, it.link) for client, it in connected if it and it.link]

    def _receive(self, client: ServerClient, data: bytes) -> None:
        connection = client.connection
        assert connection
        opened = connection.cipher.open(data) if connection.cipher else data
        if not opened or not opened.startswith(connection.channel.token):
            return
        if connection.link:
            connection.link.up.send(opened)
        else:
            self._read_packet(client, opened)

    def _read_packet(self, client: ServerClient, data: bytes, unread: float = 0) -> None:
        connection = client.connection
        running = self.running
        assert connection
        try:
            reader = Reader(data, running.tick)
            header = read_header(reader)
            moves = read_moves(reader, connection.inputs.newest)
            arrival = connection.channel.receive(header, len(data), unread)
        except WireError as error:
            if self._shell.cvars.number("developer"):
                self._shell.log.warn(f"a bad packet from slot {client.slot}: {error}")
            return
        if not arrival:
            return
        connection.acknowledge(arrival, running.tick)
        connection.find_rate(arrival, enabled=bool(self._shell.cvars.number("sv_autoRate")))
        if moves.map_serial == self.map_serial:
            if not connection.writer:
                self._begin(client, connection)
            connection.inputs.receive(moves.commands)
        for args in arrival.commands:
            self._run_reliable(client, connection, args)

    def _run_reliable(self, client: ServerClient, connection: Connection, args: Args) -> None:
        has_slot = self.slots.get(client.slot) is client  # not an observer, nor one just dropped
        if has_slot and client.local:
            self._shell.taps.emit(ReliableArrived(client.seat, args))
        match args:
            case ("userinfo", info):
                connection.new_userinfo = decode_info(info)
                self._apply_userinfo(client, connection)
            case ("command", _, *_) if has_slot:
                run_client_command(self._shell, self.running, client, args[1:])
            case (request, serial) if has_slot and serial == str(self.map_serial):
                self._serve_download(client, connection, request)

    def _begin(self, client: ServerClient, connection: Connection) -> None:
        running = self.running
        stats = self.module.registry.schema.stats.values()
        readers = {stat: partial(running.game.stat, client.slot, stat) for stat in stats}
        connection.writer = running.entities.add_writer(client.number, client.slot, readers)
        connection.download = None
        connection.inputs.clear()
        if not client.observer:
            running.game.client_begin(client.slot)

    def _apply_userinfo(self, client: ServerClient, connection: Connection) -> None:
        """Give game the client's newest userinfo, as soon as the flood limit allows."""
        if connection.new_userinfo is not None and (client.local or connection.commands.take()):
            client.sent_userinfo = connection.new_userinfo
            connection.new_userinfo = None
            if self.slots.get(client.slot) is client:
                self.running.game.client_userinfo(client.slot)

    def _tick(self, running: RunningMap) -> None:
        running.tick += 1
        for client in list(self._by_address.values()):
            if client.connection and client.connection.writer and not client.observer:
                for command in client.connection.inputs.take():
                    running.game.client_move(client.slot, command)
        running.game.frame()
        running.entities.end_tick()

    def _send_snapshot(self, client: ServerClient) -> None:
        connection = client.connection
        running = self.running
        assert connection
        if failure := connection.channel.failure:
            self.remove(client, failure)
            return
        self._apply_userinfo(client, connection)
        if connection.download:
            self._send_download(client, connection, connection.download)
            return
        budget = connection.schedule.step(client.snaps, client.rate, connection.auto_rate.rate)
        if connection.writer:
            self._move_viewpoint(client, connection.writer, sending=budget > 0)
        if budget:
            if connection.writer:
                model = self._models.get(client.userinfo.get(MODEL_KEY, ""), SendOnce)
                connection.writer.use_model(model, running.entities.by_id.values(), running.tick)
            self._send(connection, client.write_snapshot(running, budget))

    def _move_viewpoint(self, client: ServerClient, writer: SnapshotWriter, sending: bool) -> None:
        running = self.running
        eye = running.game.viewpoint(client.slot)
        cl_screen = self.slots[client.slot].userinfo.get("cl_screen", "")
        if not why_not_shared(cl_screen, not self.port.socket, running.world.level):
            writer.eye = eye
            running.entities.set_viewpoint(writer, None)
        # Events are culled as they happen, so after a jump the PVS cannot wait for a snapshot.
        elif sending or math.dist(eye, writer.eye) > CELL:
            running.entities.set_viewpoint(writer, eye)

    def _send_download(
        self, client: ServerClient, connection: Connection, download: MapSender
    ) -> None:
        """With no snapshots to send yet, the map gets a whole packet in every step."""
        download.step()
        if budget := connection.schedule.step(TICK_RATE, client.rate, connection.auto_rate.rate):
            self._send(connection, connection.channel.send_commands(None, budget))

    def _send(self, connection: Connection, packet: bytes) -> None:
        connection.schedule.spend(len(packet))
        connection.auto_rate.sent(len(packet), held_back=connection.schedule.spent)
        if connection.link:
            connection.link.down.send(packet)
            connection.link.set_faults(connection.faults)
        else:
            self.port.send(connection.address, packet)

    def _send_disconnect(self, client: ServerClient, reason: str) -> None:
        connection = client.connection
        assert connection
        packet = connectionless.pack(f"disconnect {connection.channel.token.hex()} {reason}")
        for _ in range(DISCONNECT_COPIES):
            self.port.send(connection.address, packet[:MAX_CONNECTIONLESS], connection.cipher)
