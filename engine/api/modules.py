"""The three modules, as main.py hands them to the engine."""

from typing import Any, NamedTuple, cast

from engine.api.cgame import CgameModule
from engine.api.game import GameModule
from engine.api.ui import UiModule


class Modules(NamedTuple):
    game: GameModule
    cgame: CgameModule
    ui: UiModule

    def exchange_registries(self, other: "Modules") -> None:
        """The modules stay the same objects, so that whatever holds one sees its new content."""
        for ours, theirs in zip(cast(Any, self), cast(Any, other), strict=True):
            ours.registry, theirs.registry = theirs.registry, ours.registry
