"""A player: one client's part in the match, from life to life."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from engine.api import ZERO, Client, UserCommand, Vec, closed
from game.shared.configstrings import Score
from game.shared.teams import SIDES, Team

if TYPE_CHECKING:
    from game.avatar import Avatar
    from game.spectator import Spectator


@dataclass(eq=False)
class Player:
    client: Client
    team: Team = Team.SPECTATOR
    name: str = ""
    stand_in: str = ""  # in winner stays on: whoever has this seat's controls
    begun: bool = False
    score: Score = field(default_factory=Score)
    command: UserCommand = field(default_factory=UserCommand)  # the last that it sent
    avatar: Avatar | None = None  # while alive
    spectator: Spectator | None = None  # while watching
    following: Player | None = None
    origin: Vec = ZERO  # where it looks from, alive or not
    respawns: int = 0  # the tick of its next life
    hits: int = 0
    hurt_from: float = 0  # degrees
    killer: str = ""
    chatter: int = 0  # the tick until which its recent chat counts against it
    next_vote: int = 0  # the first tick at which it may call one

    @cached_property
    def slot(self) -> int:
        return self.client.slot

    @property
    def playing(self) -> bool:
        return self.team is not Team.SPECTATOR

    @property
    def label(self) -> str:
        """Its name, for a sentence: any colour in it ends with it."""
        return closed(self.name)

    def is_ally(self, other: Player) -> bool:
        return other is not self and self.team is other.team and self.team in SIDES

    def asks_for(self, key: str) -> bool:
        """Whether a switch in its userinfo is on."""
        return self.client.userinfo.get(key, "0") != "0"
