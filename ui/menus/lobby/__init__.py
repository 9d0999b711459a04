"""The lobby, where each player takes a seat with their own device."""

from ui.menus.lobby.screen import Latecomers, Lobby

__all__ = ["Latecomers", "Lobby"]
