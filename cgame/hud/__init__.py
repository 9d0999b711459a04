"""The HUD: one file for each thing on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.registry import CgameRegistry
from engine.api import Canvas, Vec

if TYPE_CHECKING:
    from cgame.view import View

HUD_SIZE = Vec(800, 540)  # the least that a HUD element's canvas has, in its own units


def draw_overview(view: View, canvas: Canvas) -> None:
    pass


def register(registry: CgameRegistry) -> None:
    registry.server_command("print", lambda view, args: view.host.print(" ".join(args)))
    for name in ("cp", "obituary", "flag", "chat", "pings", "teaminfo"):
        registry.server_command(name, lambda view, args: None)
