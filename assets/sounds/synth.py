"""A small synthesiser: sources, filters and effects over arrays of samples.

Times are in seconds and pitches in Hz. A `Sweep` is one pitch, or several to glide through.
"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]
Sweep = float | tuple[float, ...]

RATE = 32_000  # Hz
PEAK = 0.8  # of full scale: no sound goes above this
FADE_IN = 0.001  # seconds
FADE_OUT = 0.02  # seconds
DYING_AWAY = 5.0  # time constants in a decay: it ends 43 dB down
INAUDIBLE = 0.003  # of a sound's peak: a tail below this is cut off
RUMBLE = 35.0  # Hz: below this is only DC and wasted headroom
LOUDNESS_WINDOW = 0.1  # seconds that the ear averages over
LOUDNESS_BASS = 150.0  # Hz: small speakers give little below this
METAL_MODES = (1.0, 1.59, 2.14, 2.65, 3.52, 4.41)  # inharmonic, like a struck plate's
SEMITONES = "C C# D Eb E F F# G Ab A Bb B"


def pitch(note: str) -> float:
    """The pitch of a note such as "F#4"."""
    from_middle_c = SEMITONES.split().index(note[:-1]) + 12 * (int(note[-1]) - 4)
    return 261.63 * 2 ** (from_middle_c / 12)


def glide(sweep: Sweep, count: int) -> Signal:
    """A pitch for each of `count` samples, moving evenly in octaves."""
    stops = np.log(np.atleast_1d(sweep))
    position = np.linspace(0, len(stops) - 1, count)
    return np.asarray(np.exp(np.interp(position, np.arange(len(stops)), stops)))


def sine(seconds: float, hz: Sweep) -> Signal:
    return np.sin(_phase(seconds, hz))


def saw(seconds: float, hz: Sweep) -> Signal:
    """A sawtooth, built from the harmonics that fit so that it does not alias."""
    phase = _phase(seconds, hz)
    harmonics = np.arange(1, min(40, int(RATE / 2 / np.max(hz))) + 1)
    return np.asarray(np.sin(np.outer(phase, harmonics)) @ (0.6 / harmonics))


def fm(seconds: float, hz: Sweep, ratio: float, depth: float) -> Signal:
    """Frequency modulation by a tone at `ratio` times the pitch. It starts bright, and mellows."""
    phase = _phase(seconds, hz)
    return np.sin(phase + depth * decay(np.sin(phase * ratio)))


def noise(seconds: float, seed: int) -> Signal:
    return np.random.default_rng(seed).uniform(-1, 1, round(seconds * RATE))


def crackle(seconds: float, per_second: float, seed: int) -> Signal:
    """Clicks at random times and of random loudness."""
    ticks = np.abs(noise(seconds, seed)) < per_second / RATE
    return ticks * noise(seconds, seed + 1)


def metal(seconds: float, hz: float) -> Signal:
    """A struck plate: its higher modes are weaker and die sooner."""
    modes = [(hz * ratio, ratio) for ratio in METAL_MODES if hz * ratio < RATE / 2]
    return _unit(mix(*(decay(sine(seconds / ratio**0.6, at)) / ratio**0.7 for at, ratio in modes)))


def lowpass(signal: Signal, hz: Sweep, resonance: float = 0.7) -> Signal:
    return _unit(_filter(signal, hz, resonance)[0])


def bandpass(signal: Signal, hz: Sweep, resonance: float = 1.5) -> Signal:
    return _unit(_filter(signal, hz, resonance)[1])


def decay(signal: Signal, attack: float = 0.001) -> Signal:
    """The envelope of something struck: it rises at once, and dies away to nothing."""
    fall = np.exp(np.linspace(0, -DYING_AWAY, len(signal)))
    return np.asarray(signal * (fall - fall[-1]) * _ramp(len(signal), attack))


def hold(signal: Signal, attack: float, release: float) -> Signal:
    """The envelope of something blown: it rises, stays level, and falls."""
    return signal * _ramp(len(signal), attack) * _ramp(len(signal), release)[::-1] ** 2


def tremolo(signal: Signal, hz: Sweep, depth: float) -> Signal:
    return signal * (1 - depth * (1 + sine(len(signal) / RATE, hz)) / 2)


def drive(signal: Signal, amount: float) -> Signal:
    """Distort softly. This adds overtones, by which a bass note is heard on small speakers."""
    return _unit(np.tanh(_unit(signal) * amount))


def after(seconds: float, signal: Signal) -> Signal:
    """Delay a signal."""
    return np.pad(signal, (round(seconds * RATE), 0))


def mix(*layers: Signal) -> Signal:
    total = np.zeros(max(map(len, layers)))
    for layer in layers:
        total[: len(layer)] += layer
    return total


def reverb(signal: Signal, seconds: float, wet: float) -> Signal:
    """Add the echo of a hall, by convolving with noise that loses its treble as it fades."""
    echo = after(0.015, decay(lowpass(noise(seconds, seed=0), (6000, 1200))))
    count = len(signal) + len(echo)
    tail = np.fft.irfft(np.fft.rfft(signal, count) * np.fft.rfft(echo, count), count)
    return mix(signal, tail * wet / np.linalg.norm(echo))


def master(signal: Signal, decibels: float) -> Signal:
    """Bring the loudest moment to `decibels` of full scale, round off peaks, and fade the ends."""
    window = round(LOUDNESS_WINDOW * RATE)
    heard = np.pad(_filter(signal, LOUDNESS_BASS)[2], window)
    energy = np.cumsum(heard**2)
    loudest = np.sqrt(np.max(energy[window:] - energy[:-window]) / window)
    signal = _filter(np.tanh(signal * 10 ** (decibels / 20) / loudest / PEAK), RUMBLE)[2] * PEAK
    signal /= max(1.0, np.max(np.abs(signal)) / PEAK)
    end = np.flatnonzero(np.abs(_unit(signal)) > INAUDIBLE)[-1]
    return hold(signal[:end], FADE_IN, FADE_OUT)


def write(path: Path, signal: Signal, rate: int = RATE) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(rate)
        file.writeframes(np.round(signal * np.iinfo(np.int16).max).astype("<i2").tobytes())


def _phase(seconds: float, hz: Sweep) -> Signal:
    return np.cumsum(glide(hz, round(seconds * RATE))) * 2 * np.pi / RATE


def _ramp(count: int, seconds: float) -> Signal:
    return np.minimum(np.arange(count) / (seconds * RATE), 1.0)


def _unit(signal: Signal) -> Signal:
    """Scale a signal so that its peak is 1."""
    return signal / float(np.max(np.abs(signal)))


def _filter(signal: Signal, hz: Sweep, resonance: float = 0.7) -> tuple[Signal, Signal, Signal]:
    """The low, band and high outputs of a state-variable filter, which is stable while swept."""
    steps = np.tan(np.pi * glide(hz, len(signal)) / RATE)
    outputs = []
    band_state = low_state = 0.0
    for sample, step in zip(signal.tolist(), steps.tolist(), strict=True):
        feedback = 1 / resonance + step
        high = (sample - feedback * band_state - low_state) / (1 + step * feedback)
        band = band_state + step * high
        low = low_state + step * band
        band_state, low_state = band + step * high, low + step * band
        outputs.append((low, band, high))
    lows, bands, highs = np.array(outputs).T
    return lows, bands, highs
