"""The commands that start, join, leave and inspect a match, and who runs all the others."""

from collections.abc import Mapping

from engine.api.cgame import Cgame
from engine.client.input import INPUT_COMMANDS
from engine.client.link_settings import netprofile
from engine.common.configstrings import CS_SERVERINFO, CS_SYSTEMINFO, decode_info, encode_info
from engine.common.console import cvar_commands, help_commands, script_commands
from engine.common.console.commands import Call, Command, Kind, command
from engine.common.console.cvars import CvarFlag
from engine.common.console.language import quote
from engine.common.errors import UserError
from engine.common.maps.level import MapError
from engine.host.session import Session
from engine.server.commands import BAN_COMMANDS, SERVER_COMMANDS


def _start(session: Session, name: str, cheats: bool, anywhere: bool) -> None:
    maps = session.server.maps
    try:
        session.start_map(maps.load(maps.find(name, anywhere)), cheats)
    except UserError as error:
        session.seats.notice = str(error)
        raise


@command("map MAP", "Start a match on a map, given by name or by path.")
def map_(session: Session, call: Call) -> None:
    _start(session, call.args[1], cheats=False, anywhere=not call.source.remote)


@command("devmap MAP", "Start a match with cheats allowed.")
def devmap(session: Session, call: Call) -> None:
    _start(session, call.args[1], cheats=True, anywhere=not call.source.remote)


@command("map_restart [0]", "Start the map again, from its file as it is now.", Kind.CONSOLE)
def map_restart(session: Session, call: Call) -> None:
    server = session.server
    cheats = session.shell.cvars.cheats
    world = server.running.world
    try:
        saved = server.maps.load(world.level.path)
        if saved is not world:
            server.check_map(saved, cheats)
        world = saved
    except MapError as error:  # the end of a match runs this command, so it must not fail for this
        session.shell.log.warn(f"{error}; restarting the map as it was")
    session.start_map(world, cheats)


@command("maplist", "List the maps.")
def maplist(session: Session, call: Call) -> None:
    call.reply("\n".join(session.server.maps.names()))


@command("disconnect", "Leave the match, and end it if the server is local.")
def disconnect(session: Session, call: Call) -> None:
    session.disconnect()


def _configstrings(session: Session, call: Call) -> Mapping[int, str]:
    if session.dedicated or call.slot is not None:
        return session.server.running.configstrings
    return session.seats[call.seat].configstrings


def _info_command(name: str, index: int, flag: CvarFlag) -> Command[Session]:
    def run(session: Session, call: Call) -> None:
        if session.served_from_elsewhere:
            info = _configstrings(session, call).get(index, "")
        else:
            info = encode_info(session.shell.cvars.info(flag), session.shell.log.warn)
        for key, value in decode_info(info).items():
            call.reply(f"{key:20} {value}")

    return Command(name, "", f"Show the {name}.", run, Kind.BOTH)


@command("configstrings", "List the configstrings that are set.")
def configstrings(session: Session, call: Call) -> None:
    for index, value in sorted(_configstrings(session, call).items()):
        call.reply(f"{index:4}: {value}")


@command("cmd COMMAND...", "Send a command to the server, whatever it would mean here.")
def cmd(session: Session, call: Call) -> None:
    session.shell.refuse_password(call.args[1:])
    session.seats[call.seat].send_command(call.args[1:])


@command("connect HOST:PORT", "Join a server with every seat. The port is 27960 if not given.")
def connect(session: Session, call: Call) -> None:
    session.connect(call.args[1])


@command("reconnect", "Join the last server again.")
def reconnect(session: Session, call: Call) -> None:
    if not session.last_server:
        raise UserError("there is no server to go back to: use connect")
    session.connect(session.last_server)


@command("localservers", "Look for servers on the LAN.")
def localservers(session: Session, call: Call) -> None:
    session.queries.find_servers()


@command("rcon COMMAND...", "Run a command at a remote server's console.")
def rcon(session: Session, call: Call) -> None:
    cvars = session.shell.cvars
    remote = session.seats.remote or cvars.string("rconaddress")
    if not remote:
        raise UserError("rcon needs a remote server: connect to one, or set rconaddress")
    if not cvars.string("rconpassword"):
        raise UserError("set rconpassword first")
    session.queries.rcon(remote, call.args[1] if len(call.args) == 2 else quote(call.args[1:]))


def _cgame(session: Session, call: Call) -> Cgame:
    seat = session.seats[call.seat]
    if not seat.state:
        raise UserError("that needs a server" if seat.playing else "the map is still loading")
    return seat.state.cgame


def add_commands(session: Session) -> None:
    """Give a session's console its commands, each with the object that it acts on."""
    shell = session.shell
    add = session.shell.commands.add
    for table in (cvar_commands, script_commands, help_commands):
        add("engine", table.COMMANDS, lambda _: shell)
    infos = (
        _info_command("serverinfo", CS_SERVERINFO, CvarFlag.SERVERINFO),
        _info_command("systeminfo", CS_SYSTEMINFO, CvarFlag.SYSTEMINFO),
    )
    matches = map_, devmap, map_restart, maplist, disconnect, configstrings
    add("engine", (*matches, *infos), lambda _: session)
    add("engine", SERVER_COMMANDS, lambda _: session.server)
    add("engine", BAN_COMMANDS, lambda _: session.connectionless.bans)
    add("game", session.modules.game.registry.commands, lambda _: session.server.running.game)
    if not session.dedicated:
        add("engine", (cmd, connect, reconnect, localservers, rcon), lambda _: session)
        add("engine", INPUT_COMMANDS, lambda call: session.seats.inputs[call.seat])
        add("engine", [netprofile], lambda _: shell.cvars)
        add("cgame", session.modules.cgame.registry.commands, lambda call: _cgame(session, call))
        shell.forward = lambda call: session.seats[call.seat].send_command(call.args)
        shell.server_is_remote = lambda: bool(session.seats.remote)
