"""The Network menu: host a match, join a server on the LAN, or connect to a typed address."""

from functools import partial

from engine.api import ServerListing, theme
from ui.cvar_rows import MAX_TEXT, CvarRows
from ui.cvars import ADDRESS
from ui.interface import Interface
from ui.page import Page
from ui.rows import Button, ListedRows, Row
from ui.text_entry import TextEntry

SEARCH_TIME = 2.0  # seconds


class JoinMenu(Page):
    title, width = "Network", 860
    min_size = (900, 440)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._search()

    def subtitle(self) -> str:
        if found := len(self.host.servers()):
            return f"{found} on the LAN"
        if self._refusal:
            return "Could not search"
        searching = self.ui.seconds < self._searched_at + SEARCH_TIME
        return "Searching…" if searching else "None on the LAN"

    def rows(self) -> ListedRows:
        """The servers come last, so that a late answer moves nothing under the focus."""
        search = self._refusal or "Look for servers on the LAN again."
        address = self.host.cvars.read(ADDRESS.name)
        players = "Up to four players on this computer can join together."
        fixed = [
            self.link("Host a match", "host", "Start a match that others on the LAN can join."),
            Button("Search again", self._search, help=search),
            Button("Join by address", self._type_address, address, help="HOST or HOST:PORT."),
            CvarRows(self.ui).password("password", "Needed only if the server has a password."),
            self.link("Players here", "players", players, str(len(self.ui.seating.seated()))),
        ]
        servers = self.host.servers()
        return ListedRows(len(servers), lambda index: self._listing(servers[index]), before=fixed)

    def _listing(self, server: ServerListing) -> Row:
        gametype = self.ui.catalogue.gametypes.get(server.gametype)
        mode = gametype.title if gametype else "Unknown mode"
        return Button(
            f"^2{server.hostname or server.address}",
            partial(self.ui.run, "connect", server.address),
            f"{server.map}    {server.players}/{server.capacity}    {server.ping} ms",
            colour=theme.GO,
            help=f"{mode} at {server.address}." + " It needs a password." * server.password,
        )

    def _search(self) -> None:
        self._searched_at = self.ui.seconds
        self._refusal = self.host.run("localservers")  # why it asked nobody

    def _type_address(self) -> None:
        last = self.host.cvars.read(ADDRESS.name)
        self.ui.push(TextEntry(self.ui, self.seat, "Address", last, MAX_TEXT, self._connect))

    def _connect(self, address: str) -> bool:
        return self.ui.set_cvar(ADDRESS.name, address) and self.ui.run("connect", address)
