"""X-ray's engine half."""

from collections.abc import Callable

from engine.api.media import Media
from engine.session import Session


class Instrument:
    def __init__(self, session: Session, media: Media, private: Callable[[int], Session]) -> None:
        self.speed = 1.0

    def frame(self, seconds: float) -> None:
        pass

    def close(self) -> None:
        pass
