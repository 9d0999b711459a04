"""Images and sounds. A module asks for each by name, and then uses its handle."""

from collections.abc import Hashable
from enum import Enum
from typing import NewType, Protocol

from engine.api.scene import Image
from engine.common.geometry import Vec

Sound = NewType("Sound", int)  # a handle from `Media.sound`


class Track(Enum):
    """One loop plays on each of these at a time."""

    MUSIC = "music"
    AMBIENCE = "ambience"


class Media(Protocol):
    """Loads images and sounds, and plays the sounds."""

    def image(self, name: str) -> Image:
        """The handle of `sprites/NAME.svg` or `.png`, in the assets or in a mod."""

    def sound(self, name: str) -> Sound:
        """The handle of `sounds/NAME.wav` or `.ogg`, in the assets or in a mod."""

    def play(
        self, sound: Sound, offset: Vec | None = None, volume: float = 1, key: Hashable = None
    ) -> None:
        """Play a sound `offset` map units from the listener, or with None at the listener.

        Seats that hear the same thing give the same `key`, so that it plays once.
        """

    def loop(self, track: Track, name: str) -> None:
        """Play `sounds/loops/NAME.wav` or `.ogg`, if it exists, while this is called each step."""
