"""The engine's side of its contract with ui."""

from collections.abc import Sequence
from typing import TypeVar

from engine.api.media import Media
from engine.api.ui import ConnectionPhase, ConnectionStatus, ServerListing
from engine.common.console.copies import Cvars
from engine.common.console.language import Statement
from engine.common.console.queue import Source, When
from engine.common.console.shell import SaveHook
from engine.common.maps.level import Level
from engine.common.mod_numbers import told_index
from engine.frontend.devices import keyboard
from engine.frontend.devices.analog import AnalogInput
from engine.frontend.loading import MapLoader
from engine.frontend.split_screen import SplitScreen
from engine.frontend.video import Video
from engine.host.mod_switch import ModSwitch
from engine.host.session import Session

T = TypeVar("T")


class FrontendUiHost:
    """Implements `UiHost`. engine/api/ui.py says what each call does."""

    def __init__(
        self,
        session: Session,
        media: Media,
        extensions: Sequence[object],
        split_screen: SplitScreen,
        loader: MapLoader,
        analog: AnalogInput,
        video: Video,
        mods: ModSwitch,
    ) -> None:
        self._session = session
        self._shell = session.shell
        self._seats = session.seats
        self._split_screen = split_screen
        self._loader = loader
        self._video = video
        self._extensions = extensions
        self.media = media
        self.files = session.shell.files
        self.cvars = Cvars(session.shell.cvars, session.modules.ui.registry.cvars)
        # These calls are answered by other objects, as they are.
        self.warn = session.shell.log.warn
        self.binds = session.shell.binds.of
        self.seats = split_screen.shown_seats
        self.draw_seat = split_screen.draw_seat
        self.key_character = keyboard.character_on
        self.pads = analog.sticks
        self.mods = mods.listings

    @property
    def status(self) -> ConnectionStatus:
        seats = self._seats
        if not seats.taken:
            phase = ConnectionPhase.IDLE
        elif any(seat.playing for seat in seats):
            phase = ConnectionPhase.PLAYING
        elif seats.remote and not any(seat.configstrings for seat in seats):
            phase = ConnectionPhase.CONNECTING
        else:
            phase = ConnectionPhase.LOADING
        level, progress = self._loader.level, self._loader.progress
        download = seats.services.downloader.progress
        faults = {key: it for seat in seats for key, it in seat.connection.hosts_faults.items()}
        clients = self._session.server.slots.values()
        guests = sum(bool(each.connection and each.connection.faults) for each in clients)
        about_link = download, faults, guests
        return ConnectionStatus(phase, seats.remote, level, progress, seats.notice, *about_link)

    def extension(self, kind: type[T]) -> T:
        return next(each for each in self._extensions if isinstance(each, kind))

    def set_save_hook(self, hook: SaveHook) -> None:
        self._shell.save_hook = hook

    def dismiss_notice(self) -> None:
        self._seats.notice = ""

    @property
    def shared_screen(self) -> bool:
        return self._split_screen.shared

    @property
    def why_no_opengl(self) -> str:
        return self._video.why_no_opengl

    def slot(self, seat: int) -> int | None:
        taken = self._seats.taken.get(seat)
        return taken.state.slot if taken and taken.state and taken.state.live else None

    def configstring(self, index: int) -> str:
        first = next(iter(self._seats.taken.values()), None)
        return first.configstrings.get(index, "") if first else ""

    def index_of(self, name: str) -> int:
        return told_index(self.configstring, name)

    def tick(self) -> int:
        return self._session.tick

    def map_names(self) -> list[str]:
        return self._session.client_maps.names()

    def level(self, name: str) -> Level:
        maps = self._session.client_maps
        return maps.load(maps.find(name)).level

    def servers(self) -> list[ServerListing]:
        return list(self._session.queries.servers.values())

    def queue(self, text: str, when: When = When.NOW, seat: int = 1) -> None:
        self._shell.queue.add(text, when, seat, module="ui")

    def queue_for_match(self, text: str) -> None:
        self._shell.queue.start(text, Source(module="ui", temporary=True))

    def run(self, *args: str, seat: int = 1) -> str:
        reasons: list[str] = []
        source = Source(seat, module="ui", failed=lambda _, reason: reasons.append(reason))
        self._shell.queue.add_statements([Statement(args, 0)], When.NOW, source)
        return "".join(reasons)
