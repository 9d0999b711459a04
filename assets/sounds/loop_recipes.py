"""The music, and the ambience of each kind of map. Each is a loop with no seam.

`python assets/sounds/loop_recipes.py [FOLDER]` writes them, by default in the folder `loops`.
"""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from recipes import burst, glass, thump
from synth import (
    RATE,
    Signal,
    after,
    decay,
    fm,
    hold,
    lowpass,
    metal,
    mix,
    noise,
    pitch,
    reverb,
    saw,
    sine,
    write,
)

LOOP_RATE = 16_000  # Hz: there is little treble in these, and they are long
AMBIENCE = 16  # seconds

# Making loops


def looped(seconds: float, *sounds: tuple[float, Signal]) -> Signal:
    """Sounds at these times. Whatever rings on past the end is heard at the start."""
    total, count = mix(*(after(at, sound) for at, sound in sounds)), round(seconds * RATE)
    return np.asarray(np.pad(total, (0, -len(total) % count)).reshape(-1, count).sum(axis=0))


def air(hz: float, octaves: float, seed: int) -> Signal:
    """Noise in a band about `hz`. It is filtered by a Fourier transform, so its ends meet."""
    spectrum = np.fft.rfft(noise(AMBIENCE, seed))
    distance = np.log2(np.maximum(np.arange(len(spectrum)), 1) / AMBIENCE / hz) / octaves
    band = np.fft.irfft(spectrum * np.exp(-(distance**2)))
    return np.asarray(band / band.std())


def swell(times: int, depth: float) -> Signal:
    """A gain that dips this many times in a loop of ambience."""
    return 1 - depth * (1 + sine(AMBIENCE, times / AMBIENCE)) / 2


def drone(*partials: tuple[float, float]) -> Signal:
    """Steady tones, each a pitch and a gain. A pitch in sixteenths of a hertz fits the loop."""
    return mix(*(gain * sine(AMBIENCE, hz) for hz, gain in partials))


def far_off(gain: float, *sounds: tuple[float, Signal]) -> Signal:
    return gain * looped(AMBIENCE, *((at, reverb(sound, 1.6, 0.9)) for at, sound in sounds))


def finish(loop: Signal, decibels: float) -> Signal:
    """Resample a loop, set its level, and start it where its wave is nearest to rest.

    A player resamples it again without knowing that it is a loop, and would click anywhere else.
    """
    count = len(loop) * LOOP_RATE // RATE
    spectrum = np.fft.rfft(loop)[: count // 2 + 1]
    spectrum[: round(30 * len(loop) / RATE)] = 0  # nothing under 30 Hz
    loop = np.fft.irfft(spectrum, count)
    loop *= 10 ** (decibels / 20) / loop.std()
    motion = sum(np.abs(np.roll(loop, shift)) for shift in range(-1, 3))
    return np.roll(loop, -int(np.argmin(np.asarray(motion)[: LOOP_RATE // 4])))


# Music


@cache
def pad(seconds: float, notes: str) -> Signal:
    """A soft chord that swells and fades."""
    tones, partials = [pitch(note) for note in notes.split()], {1: 0.8, 1.004: 0.2, 2: 0.2}
    chord = mix(*(gain * sine(seconds, hz * by) for hz in tones for by, gain in partials.items()))
    return hold(chord / len(tones), seconds * 0.3, seconds * 0.5)


@cache
def chime(note: str) -> Signal:
    return reverb(glass(1.6, pitch(note)), 1.4, 0.6)


@cache
def bass(note: str) -> Signal:
    return decay(lowpass(saw(0.45, pitch(note)), (900, 250, 150), resonance=1.1), attack=0.006)


def melody(
    instrument: Callable[[str], Signal], gain: float, step: float, start: float, notes: str
) -> list[tuple[float, Signal]]:
    """A note each `step` seconds. A dot is a rest."""
    steps = enumerate(notes.split())
    return [(start + at * step, gain * instrument(note)) for at, note in steps if note != "."]


def music_menu() -> Signal:
    """Four slow chords in A minor, with a few notes of glass over each."""
    beat = 1.0
    phrases = (
        ("A2 E3 B3 C4", "E5 . . B4 C5 . . . . . A4 . . . . ."),
        ("F2 C3 A3 E4", ". . A4 . C5 . E5 . . . G5 . . . . ."),
        ("C3 G3 D4 E4", "G5 . . E5 D5 . . . . . C5 . . . . ."),
        ("E2 B2 G3 D4", ". . B4 . D5 . G4 . . . . . B4 . . ."),
    )
    sounds = []
    for index, (chord, tune) in enumerate(phrases):
        start = index * 8 * beat
        sounds += [(start, pad(11 * beat, chord)), *melody(chime, 0.22, beat / 2, start, tune)]
    return looped(32 * beat, *sounds)


def music_match() -> Signal:
    """Sixteen bars at 120 beats a minute: a pulse and a bass line, which leave room for shots."""
    eighth, kick, hat = 0.25, thump(0.22, 55), burst(0.04, 5500, seed=1)
    phrases = (
        ("A2", "G2", "A3 C4 E4", ". . . ."),
        ("F2", "E2", "A3 C4 F4", "E5 . C5 . . A4"),
        ("D2", "F2", "A3 D4 F4", ". . . ."),
        ("E2", "G2", "G3 B3 E4", "D5 . B4 . . E5"),
    )
    sounds = []
    for index, (root, turn, chord, tune) in enumerate(phrases):
        start, line = index * 32 * eighth, f"{root} . . {root} . . {root} . "
        sounds += melody(bass, 0.5, eighth, start, line * 3 + f"{root} . . {root} . {turn} . .")
        sounds += melody(chime, 0.13, eighth, start + 16 * eighth, tune)
        sounds.append((start, 0.3 * pad(36 * eighth, chord)))
        sounds += [(start + at * eighth, 0.4 * kick) for at in range(0, 32, 4)]
        sounds += [(start + at * eighth, 0.09 * hat) for at in range(2, 32 if index else 0, 4)]
    return looped(128 * eighth, *sounds)


# Ambience


def factory() -> Signal:
    """Mains hum, a fan, and now and then a hammer in another hall."""
    hum = drone((100, 0.7), (150.25, 0.35), (200.125, 0.25))
    blows = (2.0, metal(0.9, 190)), (2.7, 0.6 * metal(0.9, 190)), (10.3, metal(1.2, 131))
    return hum + 0.7 * air(320, 1.3, seed=2) * swell(3, 0.3) + far_off(2, *blows)


def reactor() -> Signal:
    """Two low tones that beat, and a vent that breathes."""
    core = drone((82.5, 0.9), (83, 0.6), (165.25, 0.5), (247.5, 0.15)) * swell(8, 0.35)
    return core + 0.35 * air(1400, 0.9, seed=3) * swell(2, 0.9) + 0.3 * air(200, 1, seed=4)


def rain() -> Signal:
    """Rain on a glass roof, with a few larger drops."""
    drops = np.random.default_rng(5).uniform((0, 1500, 0.3), (AMBIENCE, 3400, 1), (70, 3))
    patter = looped(AMBIENCE, *((at, gain * decay(sine(0.03, hz))) for at, hz, gain in drops))
    return 0.8 * air(2400, 1.4, seed=6) * swell(2, 0.3) + 0.5 * air(300, 1, seed=7) + 3 * patter


def garden() -> Signal:
    """Leaves, a fountain, and two birds."""
    chirp, trill = hold(sine(0.09, (2700, 3900, 3300)), 0.02, 0.05), decay(sine(0.07, (4300, 3000)))
    birds = [(at, chirp) for at in (1.5, 1.7, 9.2, 9.4, 9.6)]
    birds += [(5.6 + 0.08 * index, 0.6 * trill) for index in range(6)]
    water = 0.4 * air(1700, 0.7, seed=8) * swell(77, 0.3)
    return air(600, 1.6, seed=9) * swell(2, 0.7) + water + far_off(2, *birds)


def glacier() -> Signal:
    """Wind that whistles, and ice that shifts."""
    gusts = air(420, 0.25, seed=10) * swell(2, 0.9) + 0.6 * air(690, 0.15, seed=11) * swell(3, 1)
    cracks = (4.1, decay(fm(0.35, (1900, 300), 1.4, 2))), (12.6, decay(fm(0.5, (900, 140), 1.4, 3)))
    return gusts + 0.5 * air(220, 1.4, seed=12) + far_off(2, *cracks)


def abbey() -> Signal:
    """A stone hall: a faint organ fifth, a draught, and a bell."""
    organ = drone((110, 0.5), (165.125, 0.35), (220.25, 0.2), (330, 0.1)) * swell(1, 0.6)
    return organ + 0.45 * air(260, 1.2, seed=13) * swell(2, 0.5) + far_off(2, (6, metal(4, 220)))


# Decibels of full scale, on average. In a match they stay under the effects.
LEVELS = {
    -28: (music_menu,),
    -32: (music_match,),
    -37: (factory, reactor, rain, garden, glacier, abbey),
}


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for decibels, recipes in LEVELS.items():
        for recipe in recipes:
            write(folder / f"{recipe.__name__}.wav", finish(recipe(), decibels), LOOP_RATE)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "loops")
