"""Three calls of SDL that an OpenGL window needs, and that pygame's Window does not offer."""

import ctypes
import sys
from functools import cache

import pygame


@cache
def _sdl() -> ctypes.CDLL:
    """The copy that pygame has loaded. Except on Windows, it is found through pygame's own code."""
    sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
    sdl.SDL_GL_GetProcAddress.restype = sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    return sdl


def function_address(name: str) -> int:
    """Where an OpenGL function of the current context is, or 0."""
    return _sdl().SDL_GL_GetProcAddress(name.encode()) or 0


def set_vsync(on: bool) -> None:
    _sdl().SDL_GL_SetSwapInterval(int(on))


def size_in_pixels(window: pygame.Window) -> tuple[int, int]:
    """On a high-DPI display this is more than the window's `size`."""
    handle = ctypes.c_void_p(_sdl().SDL_GetWindowFromID(window.id))
    width, height = ctypes.c_int(), ctypes.c_int()
    _sdl().SDL_GL_GetDrawableSize(handle, ctypes.byref(width), ctypes.byref(height))
    return max(1, width.value), max(1, height.value)
