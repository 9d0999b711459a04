"""The mixer: loads sounds by name, pans them in stereo, and keeps their sum from clipping.

SDL adds its channels together and cuts off whatever exceeds full scale, which crackles. To prevent
that, each frame the mixer takes the highest peak that each playing sound has still to reach, and
adds those up. If the total is too high, it turns every sound down ("ducking"). Since that is the
worst case, it holds however the waves line up, and however late the next frame comes.
"""

import io
import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from engine.api.media import Sound, Track
from engine.common.assets import LOOPS, SOUNDS
from engine.common.errors import UserError
from engine.common.geometry import Vec, clamp

RATE = 44_100  # Hz
BUFFER = 512  # samples: 12 ms
FULL_SCALE = 32_768
CHANNELS = 24  # for sounds; each track has one more

NEAR = 120.0  # units: full volume within this
FAR = 1100.0  # units: silence beyond this
FALL_OFF = 1.5  # the exponent of the volume curve between NEAR and FAR
PAN_WIDTH = 540.0  # units: a sound this far to one side, at the view's edge, is panned the most
PAN_DEPTH = 0.75  # the share of such a sound that the other ear loses

CEILING = 0.95  # the most that the mix may reach, as a share of full scale
LOOP_PEAK = 0.25  # no loop of ours goes above this, and room is kept for it
RECOVERY = 1.5  # how fast the gain comes back after ducking, per second
PEAK_STEP = 0.01  # seconds between the entries of `Sample.peaks`
DEVICE_LAG = 0.06  # seconds by which the device's playback may trail `Voice.age`
# Seconds. A longer frame counts as this long, as most of it may have passed before a voice began.
LONGEST_FRAME = 0.04

# Seconds for which a sound's key is remembered: seats with different pings can learn of the same
# event this far apart.
KEY_MEMORY = 0.7
MAX_KEYS = 1024
LOOP_HOLD = 0.25  # seconds for which one request for a loop lasts
LOOP_FADE = 0.7  # seconds
SIGNATURES = (b"RIFF", b"OggS")  # how a WAV and an OGG file begin
STDERR = 2  # its file descriptor


class Gains(NamedTuple):
    """A volume for each ear, from 0 to 1."""

    left: float
    right: float


class Sample(NamedTuple):
    """A loaded sound file."""

    chunk: pygame.mixer.Sound
    peaks: list[float]  # for each `PEAK_STEP`, the highest level from then to the end, 0 to 1


@dataclass(slots=True)
class Voice:
    """One use of a sample, which is playing or about to play."""

    sample: Sample
    gains: Gains
    asked_at: float  # seconds on the mixer's clock
    age: float = 0.0  # seconds played so far; it errs on the low side

    @property
    def peak(self) -> float:
        """The highest level that its sample has yet to reach."""
        step = int(max(0.0, self.age - DEVICE_LAG) / PEAK_STEP)
        return self.sample.peaks[min(step, len(self.sample.peaks) - 1)]

    @property
    def loudness(self) -> float:
        return self.peak * sum(self.gains)


class LoopPlayer:
    """Plays one track, of music or ambience. It fades a loop out before it starts another.

    As with Quake's looping sounds, one plays for as long as a module keeps asking for it. So
    nothing has to remember to stop it when a match is paused or ends.
    """

    def __init__(
        self, channel: pygame.mixer.Channel, load: Callable[[str], pygame.mixer.Sound | None]
    ) -> None:
        self._channel = channel
        self._load = load
        self._wanted, self._wanted_for = "", 0.0
        self._playing = ""
        self.fade = 0.0  # from 0, silent, to 1

    def ask_for(self, name: str) -> None:
        self._wanted, self._wanted_for = name, LOOP_HOLD

    def restart(self) -> None:
        """Have the loop read from its file again."""
        self._playing = ""
        self.fade = 0.0

    def frame(self, seconds: float, volume: float) -> None:
        if self._wanted != self._playing and not self.fade:
            self._playing = self._wanted
            self._channel.stop()
            if chunk := self._load(self._wanted):
                self._channel.play(chunk, loops=-1, fade_ms=20)
        rising = self._wanted == self._playing and self._wanted_for > 0
        self._wanted_for -= seconds
        self.fade = clamp(self.fade + (seconds if rising else -seconds) / LOOP_FADE, 0, 1)
        self._channel.set_volume(self.fade * volume, self.fade * volume)


class Audio:
    """The mixer. A sound's file is in `sounds/`, in the last of `folders` that has it.

    If `use_device` is false, or there is no device, every call still works, silently.
    """

    def __init__(
        self, folders: Sequence[Path], use_device: bool, warn: Callable[[str], None]
    ) -> None:
        self._folders = folders
        self._handles: dict[str, Sound] = {}
        self._samples: dict[Sound, Sample] = {}
        self._channels = _open_device(warn) if use_device else []
        self._loops = {
            track: LoopPlayer(pygame.mixer.Channel(CHANNELS + index), self._load_loop)
            for index, track in enumerate(Track if self._channels else ())
        }
        self._playing: dict[pygame.mixer.Channel, Voice] = {}
        self._waiting: list[Voice] = []  # these start at the next `frame`
        self._by_key: dict[tuple[Sound, Hashable], Voice] = {}  # oldest first
        self._clock = 0.0
        self._ducking_gain = 1.0

    def sound(self, name: str) -> Sound:
        """Return a sound's handle, loading its file the first time."""
        return self._handles[name] if name in self._handles else self.read(name)

    def read(self, name: str) -> Sound:
        """Load a sound's file, even if it has been loaded before. Its handle stays the same."""
        path = SOUNDS.find(name, self._folders)
        handle = self._handles.get(name, Sound(len(self._handles)))
        if self._channels:
            self._samples[handle] = _load(path)
        else:
            _check_signature(path)
        self._handles[name] = handle
        return handle

    def play(
        self, sound: Sound, offset: Vec | None = None, volume: float = 1, key: Hashable = None
    ) -> None:
        """Start a sound at the next `frame`, `offset` away from the listener.

        Calls with the same `key` play the sound once, at the loudest of their volumes. That is how
        an explosion that four seats hear comes out of the speakers once.
        """
        gains = stereo_gains(offset, volume)
        if not self._channels or not any(gains):
            return
        if earlier := self._by_key.get((sound, key)):
            earlier.gains = max(earlier.gains, gains, key=sum)
            return
        voice = Voice(self._samples[sound], gains, self._clock)
        self._waiting.append(voice)
        if key is not None:
            self._by_key[sound, key] = voice

    def loop(self, track: Track, name: str) -> None:
        if self._loops:
            self._loops[track].ask_for(name)

    def restart_loops(self) -> None:
        for player in self._loops.values():
            player.restart()

    def frame(self, seconds: float, volume: float, music: float = 1) -> None:
        """Start the waiting sounds and set all volumes. `volume` is the master; both are 0 to 1."""
        self._clock += seconds
        self._expire_keys()
        self._playing = {
            channel: voice for channel, voice in self._playing.items() if channel.get_busy()
        }
        for voice in self._playing.values():
            voice.age += min(seconds, LONGEST_FRAME)
        starting = self._assign_channels()
        self._ducking_gain = min(self._ducking_gain + RECOVERY * seconds, self._max_safe_gain())
        gain = self._ducking_gain * clamp(volume, 0.0, 1.0)
        for channel, voice in self._playing.items():
            channel.set_volume(voice.gains.left * gain, voice.gains.right * gain)
        for track, player in self._loops.items():
            player.frame(min(seconds, LONGEST_FRAME), gain * (music if track is Track.MUSIC else 1))
        # New sounds start only once every volume is set, as SDL's thread may mix at any moment.
        for channel in starting:
            channel.play(self._playing[channel].sample.chunk)

    def close(self) -> None:
        if self._channels:
            pygame.mixer.quit()
        self._channels.clear()
        self._loops.clear()
        self._playing.clear()
        self._waiting.clear()

    def _load_loop(self, name: str) -> pygame.mixer.Sound | None:
        exists = name in LOOPS.names(self._folders)
        return _read(LOOPS.find(name, self._folders)) if exists else None

    def _expire_keys(self) -> None:
        while self._by_key:
            key, oldest = next(iter(self._by_key.items()))
            if self._clock - oldest.asked_at <= KEY_MEMORY and len(self._by_key) <= MAX_KEYS:
                break
            del self._by_key[key]

    def _assign_channels(self) -> list[pygame.mixer.Channel]:
        """Give each waiting voice a free channel, or else take a quieter voice's channel."""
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

    def _max_safe_gain(self) -> float:
        """The highest gain, up to 1, at which neither ear's mix can exceed `CEILING`."""
        left = right = 0.0
        for voice in self._playing.values():
            peak = voice.peak
            left += peak * voice.gains.left
            right += peak * voice.gains.right
        loops = sum(LOOP_PEAK * player.fade for player in self._loops.values())
        return CEILING / max(left + loops, right + loops, CEILING)


def stereo_gains(offset: Vec | None, volume: float) -> Gains:
    """How loud a sound `offset` from the listener is in each ear."""
    volume = clamp(volume, 0.0, 1.0)
    if offset is None:
        return Gains(volume, volume)
    volume *= clamp((FAR - offset.length) / (FAR - NEAR), 0.0, 1.0) ** FALL_OFF
    pan = clamp(offset.x / PAN_WIDTH, -1.0, 1.0) * PAN_DEPTH
    return Gains(volume * min(1.0, 1.0 - pan), volume * min(1.0, 1.0 + pan))


def _read(path: Path) -> pygame.mixer.Sound:
    try:
        return pygame.mixer.Sound(io.BytesIO(path.read_bytes()))
    except (pygame.error, OSError) as error:
        raise UserError(f"cannot load the sound {path}: {error}") from error


def _check_signature(path: Path) -> None:
    """With no device nothing can be decoded, so this is all the checking that a file gets."""
    with suppress(OSError), path.open("rb") as file:
        if file.read(4) in SIGNATURES:
            return
    raise UserError(f"cannot load the sound {path}: it is not a WAV or an OGG file")


def _load(path: Path) -> Sample:
    chunk = _read(path)
    backwards = np.frombuffer(chunk.get_raw(), np.int16)[::-1] / FULL_SCALE
    ahead = np.maximum.accumulate(np.abs(backwards))[::-1]
    stride = 2 * round(PEAK_STEP * RATE)  # left and right are interleaved
    return Sample(chunk, ahead[::stride].tolist() or [0.0])


def _open_device(warn: Callable[[str], None]) -> list[pygame.mixer.Channel]:
    """Open the sound device and return its channels. Without a device, warn and return none."""
    try:
        with _muted_stderr():
            pygame.mixer.init(RATE, size=-16, channels=2, buffer=BUFFER, allowedchanges=0)
    except pygame.error as error:
        warn(f"No sound device, so the game is silent ({error}).")
        return []
    pygame.mixer.set_num_channels(CHANNELS + len(Track))
    return [pygame.mixer.Channel(index) for index in range(CHANNELS)]


@contextmanager
def _muted_stderr() -> Iterator[None]:
    """Discard what C libraries print: with no sound card, ALSA prints a page of errors."""
    with ExitStack() as undo:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # there may be no stderr
            saved = os.dup(STDERR)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, STDERR)
            os.dup2(nowhere.fileno(), STDERR)
        yield
