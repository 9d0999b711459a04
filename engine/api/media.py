"""Images and sounds: precached by name, used by handle."""

from collections.abc import Hashable
from typing import NewType, Protocol

from engine.api.scene import Image
from engine.common.geometry import Vec

Sound = NewType("Sound", int)


class Media(Protocol):
    def image(self, name: str) -> Image:
        """The handle of `sprites/NAME.svg`, in the assets or in a mod."""

    def sound(self, name: str) -> Sound:
        """The handle of `sounds/NAME.wav`, in the assets or in a mod."""

    def play(
        self, sound: Sound, offset: Vec | None = None, volume: float = 1, key: Hashable = None
    ) -> None:
        """Play a sound `offset` map units from the listener, or with None in their head.

        Seats that hear the same happening give the same `key`, and it plays once.
        """
