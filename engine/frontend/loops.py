"""Music and ambience: long sounds that repeat, each on a channel of its own.

As with Quake's looping sounds, one plays for as long as a module keeps asking for it. So nothing
has to remember to stop it when a match is paused or ends.
"""

from collections.abc import Callable

import pygame

HOLD = 0.25  # seconds for which one request lasts
FADE = 0.7  # seconds


class LoopPlayer:
    """Plays one track. It fades a loop out before it starts another."""

    def __init__(
        self, channel: pygame.mixer.Channel, load: Callable[[str], pygame.mixer.Sound | None]
    ) -> None:
        self._channel, self._load = channel, load
        self._wanted, self._wanted_for = "", 0.0
        self._playing = ""
        self.fade = 0.0  # from 0, silent, to 1

    def ask_for(self, name: str) -> None:
        self._wanted, self._wanted_for = name, HOLD

    def restart(self) -> None:
        """Have the loop read from its file again."""
        self._playing, self.fade = "", 0.0

    def frame(self, seconds: float, volume: float) -> None:
        if self._wanted != self._playing and not self.fade:
            self._playing = self._wanted
            self._channel.stop()
            if chunk := self._load(self._wanted):
                self._channel.play(chunk, loops=-1, fade_ms=20)
        rising = self._wanted == self._playing and self._wanted_for > 0
        self._wanted_for -= seconds
        self.fade = min(1, max(0, self.fade + (seconds if rising else -seconds) / FADE))
        self._channel.set_volume(self.fade * volume, self.fade * volume)
