"""A check that `import pygame` gives pygame-ce. The two projects install into the same folder."""

import os

from engine.common.errors import UserError

REMEDY = "run `pip uninstall pygame pygame-ce`, and then `pip install pygame-ce`"


def require_pygame_ce() -> None:
    """Raise UserError, with the cause and the remedy, unless pygame-ce can be imported."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame
    except ImportError as error:
        raise UserError(f"pygame-ce cannot be loaded ({error}): {REMEDY}") from error
    if not getattr(pygame, "IS_CE", False):
        raise UserError(f"plain pygame has been installed over pygame-ce, or without it: {REMEDY}")
