"""One match for the grader to measure: the real server and clients, on a virtual clock."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import main
from assets.lab.mod import Lab
from cgame.client_game import ClientGame
from engine.api import MAX_CLIENTS, TICK, Vec, heading
from engine.client.input import InputState
from engine.client.muted_media import MutedMedia
from engine.client.seat import Seat
from engine.common.files import Files
from engine.common.log import Log
from engine.host.commands import add_commands
from engine.host.models import Model
from engine.host.session import Session
from engine.rivals import RIVALS, net_model_cvar
from engine.xray.side_by_side import Observer
from game.mod import Avatar, Match

RANGE = "devmap lessons/range.tmx"  # 768 by 416 units, with a wall at x = 480 down to y = 192


class Submission(NamedTuple):
    file: Path
    lab: Lab  # of that file alone
    home: Path  # an empty folder
    match: int


class Link(NamedTuple):
    ping: int  # ms
    jitter: int  # ms
    loss: int  # percent
    burst: int = 1  # packets lost in a row, on average
    snaps: int = 20

    @property
    def cvars(self) -> dict[str, str]:
        names = "net_ping", "net_jitter", "net_loss", "net_burst", "snaps"
        return dict(zip(names, map(str, self), strict=True))

    def __str__(self) -> str:
        jitter = f", jitter {self.jitter} ms" if self.jitter else ""
        return f"ping {self.ping} ms{jitter}, {self.loss}% loss"


class FaultError(Exception):
    """What the grader saw that is wrong, and a hint."""

    def __init__(self, seen: str, link: Link | None, hint: str) -> None:
        super().__init__(f"{seen}{f' ({link})' if link else ''}.\nHint: {hint}")


class Trial:
    """Seat 1 is the student's. Observers watch it, as in Compare, but there may be any number."""

    def __init__(
        self, submission: Submission, seed: int, start: str, models: Sequence[Model] = ()
    ) -> None:
        self._seed = seed
        self._modules = main.load_modules()
        submission.lab.register_game(self._modules.game.registry)  # type: ignore[arg-type]
        submission.lab.register_cgame(self._modules.cgame.registry)  # type: ignore[arg-type]
        self._files = Files(submission.home, [main.ROOT / "assets"], [main.ROOT / "maps"])
        self.random = Random(seed)
        self.observers: list[Observer] = []
        self.session = self._new_session(models)
        self.run(f"g_gametype 0; fraglimit 0; {start}; wait 2")
        match = self.session.server.running.game
        assert isinstance(match, Match)
        self.match = match

    def _new_session(self, models: Sequence[Model]) -> Session:
        all_models = *RIVALS, *models
        media = MutedMedia(None)
        session = Session(self._modules, self._files, Log(), self._seed, media, all_models)
        add_commands(session)
        session.shell.cvars.declare([net_model_cvar(session.writers)])
        session.shell.cvars.set("cg_effects", "0")
        return session

    def run(self, text: str) -> None:
        self.session.shell.queue.add(text)
        while not self.session.shell.queue.idle:
            self.step()
        refusals = [each for each in self.session.shell.log.lines if each.startswith("^1")]
        assert not refusals, refusals

    def step(self, count: int = 1) -> None:
        for _ in range(count):
            for observer in self.observers:
                observer.send(self._seed)
            self.session.step()
            self.session.seats.shown(1.0)
            for observer in self.observers:
                observer.receive()

    def set(self, cvars: Mapping[str, str]) -> None:
        for name, value in cvars.items():
            self.session.shell.cvars.set(name, value)

    def observe(self, cvars: Mapping[str, str], models: Sequence[Model] = ()) -> Observer:
        """All observers on one link lose the packets of the same ticks."""
        number = MAX_CLIENTS + 1 + len(self.observers)
        observer = Observer(self.session, 1, number, self._new_session(models), MutedMedia(None))
        observer.settings = cvars
        self.observers.append(observer)
        return observer

    def avatar(self, seat: int) -> Avatar:
        state = self.session.seats[seat].state
        assert state and state.slot is not None
        avatar = self.match.players[state.slot].avatar
        assert avatar
        return avatar

    def inputs(self, seat: int) -> InputState:
        return self.session.seats.inputs[seat]

    def wander(self, seat: int, towards: Vec) -> None:
        """Start to run in a new direction, which leans towards a point to keep off the walls."""
        home = (towards - self.avatar(seat).origin).angle_degrees
        self.inputs(seat).stick = heading(home + self.random.uniform(-70, 70))


def view_of(seat: Seat) -> ClientGame:
    assert seat.state and isinstance(seat.state.cgame, ClientGame)
    return seat.state.cgame


def at_time(origins: Mapping[int, Vec], time: float) -> Vec:
    """Where something was between two ticks, given where it was after each."""
    tick = int(time)
    return origins[tick].interpolate_to(origins.get(tick + 1, origins[tick]), time - tick)


def ms(ticks: float) -> int:
    return round(ticks * TICK * 1000)
