"""The mixer: sounds by name, placed in stereo, and ducked so that their sum cannot clip.

SDL adds its channels up and cuts off what does not fit. So each frame the mixer adds up the
highest peak that every voice still has ahead of it, and turns all of them down if that is too
much. The bound holds however the waves line up, and however late the next frame comes.
"""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from engine.api.media import Sound
from engine.common.errors import UserError
from engine.common.geometry import Vec, clamp

RATE = 44_100  # Hz
BUFFER = 512  # samples: 12 ms
FULL_SCALE = 32_768
CHANNELS = 24

NEAR = 120.0  # units: full volume within this
FAR = 1100.0  # units: silence beyond this
FALL_OFF = 1.5  # the power of the curve between the two
PAN_WIDTH = 540.0  # units to one side for the widest pan: the edge of the view
PAN_DEPTH = 0.75  # how much of the sound the far ear then loses

CEILING = 0.95  # of full scale
RECOVERY = 1.5  # gain a second that comes back after ducking
PEAK_STEP = 0.01  # seconds between the entries of `Sample.peaks`
DEVICE_LAG = 0.06  # seconds that the device may be behind a voice's age
LONGEST_FRAME = 0.04  # seconds; a longer one may have been spent before the voice began

KEY_MEMORY = 0.7  # seconds: seats with different pings hear of one happening this far apart
MAX_KEYS = 1024
STDERR = 2


class Gains(NamedTuple):
    left: float
    right: float


class Sample(NamedTuple):
    chunk: pygame.mixer.Sound
    peaks: list[float]  # the highest level from each `PEAK_STEP` to the end, 0 to 1


@dataclass(slots=True)
class Voice:
    """One playing of a sample."""

    sample: Sample
    gains: Gains
    asked_at: float  # seconds on the mixer's clock
    age: float = 0.0  # seconds played, at the least

    @property
    def peak(self) -> float:
        """The highest level that its sample has yet to reach."""
        step = int(max(0.0, self.age - DEVICE_LAG) / PEAK_STEP)
        return self.sample.peaks[min(step, len(self.sample.peaks) - 1)]

    @property
    def loudness(self) -> float:
        return self.peak * sum(self.gains)


class Audio:
    """Plays `sounds/NAME.wav` from the last of `folders` that has it."""

    def __init__(
        self, folders: Sequence[Path], audible: bool, notice: Callable[[str], None]
    ) -> None:
        self._files = {path.stem: path for each in folders for path in each.glob("sounds/*.wav")}
        self._handles: dict[str, Sound] = {}
        self._samples: dict[Sound, Sample] = {}
        self._channels = _open_device(notice) if audible else []
        self._playing: dict[pygame.mixer.Channel, Voice] = {}
        self._waiting: list[Voice] = []
        self._recent: dict[tuple[Sound, Hashable], Voice] = {}  # oldest first
        self._clock = 0.0
        self._duck = 1.0

    def sound(self, name: str) -> Sound:
        if name not in self._files:
            raise UserError(f"There is no sound {name!r}: no sounds/{name}.wav in the assets.")
        if name not in self._handles:
            handle = Sound(len(self._handles))
            if self._channels:
                self._samples[handle] = _load(self._files[name])
            self._handles[name] = handle
        return self._handles[name]

    def play(
        self, sound: Sound, offset: Vec | None = None, volume: float = 1, key: Hashable = None
    ) -> None:
        """Ask for a sound at the next `frame`. Those with the same `key` are one, the loudest."""
        gains = place(offset, volume)
        if not self._channels or not any(gains):
            return
        if earlier := self._recent.get((sound, key)):
            earlier.gains = max(earlier.gains, gains, key=sum)
            return
        voice = Voice(self._samples[sound], gains, self._clock)
        self._waiting.append(voice)
        if key is not None:
            self._recent[sound, key] = voice

    def frame(self, seconds: float, volume: float) -> None:
        """Let `seconds` pass and start what was asked for. `volume` is the master, 0 to 1."""
        self._clock += seconds
        self._forget_keys()
        self._playing = {
            channel: voice for channel, voice in self._playing.items() if channel.get_busy()
        }
        for voice in self._playing.values():
            voice.age += min(seconds, LONGEST_FRAME)
        starting = self._assign_channels()
        self._duck = min(self._duck + RECOVERY * seconds, self._headroom())
        gain = self._duck * clamp(volume, 0.0, 1.0)
        for channel, voice in self._playing.items():
            channel.set_volume(voice.gains.left * gain, voice.gains.right * gain)
        # Last, because the device's thread may mix between any two of these calls.
        for channel in starting:
            channel.play(self._playing[channel].sample.chunk)

    def close(self) -> None:
        if self._channels:
            pygame.mixer.quit()
        self._channels.clear()
        self._playing.clear()
        self._waiting.clear()

    def _forget_keys(self) -> None:
        while self._recent:
            key, oldest = next(iter(self._recent.items()))
            if self._clock - oldest.asked_at <= KEY_MEMORY and len(self._recent) <= MAX_KEYS:
                break
            del self._recent[key]

    def _assign_channels(self) -> list[pygame.mixer.Channel]:
        """Give each waiting voice a free channel, or the quietest one if it is louder than that."""
        assigned = []
        for voice in sorted(self._waiting, key=lambda voice: voice.loudness, reverse=True):
            channel = min(self._channels, key=self._loudness_on)
            if voice.loudness <= self._loudness_on(channel):
                break
            channel.stop()  # now, since SDL forgets a channel's panning when its sound ends
            self._playing[channel] = voice
            assigned.append(channel)
        self._waiting.clear()
        return assigned

    def _loudness_on(self, channel: pygame.mixer.Channel) -> float:
        return self._playing[channel].loudness if channel in self._playing else 0.0

    def _headroom(self) -> float:
        """The highest gain, up to 1, at which neither side can go over the ceiling."""
        left = sum(voice.peak * voice.gains.left for voice in self._playing.values())
        right = sum(voice.peak * voice.gains.right for voice in self._playing.values())
        return CEILING / max(left, right, CEILING)


def place(offset: Vec | None, volume: float) -> Gains:
    """How loud a sound `offset` from the listener is in each ear."""
    volume = clamp(volume, 0.0, 1.0)
    if offset is None:
        return Gains(volume, volume)
    volume *= clamp((FAR - offset.length) / (FAR - NEAR), 0.0, 1.0) ** FALL_OFF
    pan = clamp(offset.x / PAN_WIDTH, -1.0, 1.0) * PAN_DEPTH
    return Gains(volume * min(1.0, 1.0 - pan), volume * min(1.0, 1.0 + pan))


def _load(path: Path) -> Sample:
    try:
        chunk = pygame.mixer.Sound(path)
    except (pygame.error, OSError) as error:
        raise UserError(f"Cannot load the sound {path}: {error}") from error
    backwards = np.frombuffer(chunk.get_raw(), np.int16)[::-1] / FULL_SCALE
    ahead = np.maximum.accumulate(np.abs(backwards))[::-1]
    stride = 2 * round(PEAK_STEP * RATE)  # left and right are interleaved
    return Sample(chunk, ahead[::stride].tolist() or [0.0])


def _open_device(notice: Callable[[str], None]) -> list[pygame.mixer.Channel]:
    """The device's channels; none if there is no device."""
    try:
        with _muted_stderr():
            pygame.mixer.init(RATE, size=-16, channels=2, buffer=BUFFER, allowedchanges=0)
    except pygame.error as error:
        notice(f"No sound device, so the game is silent ({error}).")
        return []
    pygame.mixer.set_num_channels(CHANNELS)
    return [pygame.mixer.Channel(index) for index in range(CHANNELS)]


@contextmanager
def _muted_stderr() -> Iterator[None]:
    """Without a card, ALSA prints a page of its own, past `sys.stderr`."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # there may be no stderr
            saved = os.dup(STDERR)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, STDERR)
            os.dup2(nowhere.fileno(), STDERR)
        yield
