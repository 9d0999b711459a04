"""What ui may ask of X-ray."""

from typing import Protocol


class Xray(Protocol):
    @property
    def speed(self) -> float:
        """How fast the match runs; 0 while it is paused."""
