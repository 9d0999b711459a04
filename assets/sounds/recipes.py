"""Every sound of the game, built with synth.py. The same recipe always gives the same file.

`python assets/sounds/recipes.py [FOLDER]` writes them, by default beside this script.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random

from synth import (
    Signal,
    Sweep,
    after,
    bandpass,
    crackle,
    decay,
    drive,
    fm,
    hold,
    lowpass,
    master,
    metal,
    mix,
    noise,
    pitch,
    reverb,
    saw,
    sine,
    tremolo,
    write,
)

# Instruments


def thump(seconds: float, hz: float) -> Signal:
    """A kick drum that falls to about `hz`: the weight of a shot or a blow."""
    return drive(decay(sine(seconds, (hz * 3, hz * 1.3, hz, hz * 0.8, hz * 0.7))), 2)


def burst(seconds: float, hz: Sweep, seed: int) -> Signal:
    """A puff of noise around `hz`."""
    return decay(bandpass(noise(seconds, seed), hz, resonance=0.9))


def whoosh(seconds: float, hz: Sweep, seed: int) -> Signal:
    return hold(bandpass(noise(seconds, seed), hz, resonance=2.5), seconds * 0.2, seconds * 0.8)


def latch(hz: float) -> Signal:
    """The click of a gun's mechanism."""
    return mix(burst(0.035, hz * 2.5, seed=1), 0.5 * metal(0.09, hz), 0.4 * thump(0.05, hz / 5))


def glass(seconds: float, hz: float) -> Signal:
    """A chime, doubled a little sharp so that it shimmers."""
    return decay(fm(seconds, hz, 3.0, 1.3) + 0.4 * sine(seconds, hz * 2.006), attack=0.002)


def horn(seconds: float, hz: float) -> Signal:
    section = mix(*(saw(seconds, hz * detune) for detune in (0.5, 0.995, 1.0, 1.006)))
    return hold(lowpass(section, (hz * 9, hz * 6, hz * 2), resonance=1.2), 0.012, seconds * 0.7)


def tune(
    instrument: Callable[[float, float], Signal], notes: str, step: float, seconds: float
) -> Signal:
    """Notes `step` apart that each last `seconds`. With no step they are a chord."""
    played = (instrument(seconds, pitch(note)) for note in notes.split())
    return mix(*(after(index * step, note) for index, note in enumerate(played)))


def grunt(seconds: float, hz: Sweep, vowel: tuple[Sweep, Sweep]) -> Signal:
    """A voice in a helmet: a rough buzz through the two formants of a vowel."""
    throat = tremolo(saw(seconds, hz), (48, 31), 0.45) + 0.25 * noise(seconds, seed=2)
    mouth = bandpass(throat, vowel[0], 5) + 0.6 * bandpass(throat, vowel[1], 7)
    return hold(drive(mouth + 0.2 * bandpass(throat, 2500, 8), 2), 0.012, seconds * 0.75)


# Weapons and impacts


def fire_rocket() -> Signal:
    motor = tremolo(bandpass(noise(0.65, seed=3), (700, 2200, 1300, 600)), (70, 40), 0.4)
    launch = mix(thump(0.28, 70), 1.8 * burst(0.16, (2600, 400), seed=4), 0.25 * metal(0.2, 240))
    return reverb(drive(mix(launch, 1.3 * hold(motor, 0.04, 0.6)), 2), 0.35, 0.2)


def fire_nail() -> Signal:
    bolt = 0.35 * decay(fm(0.07, (1500, 380), 1.41, 2))
    shot = mix(1.8 * burst(0.07, (4200, 1300), seed=5), 0.6 * thump(0.09, 140), bolt)
    return reverb(drive(mix(shot, after(0.04, 0.15 * latch(1500))), 1.8), 0.1, 0.15)


def fire_grenade() -> Signal:
    tube = decay(bandpass(noise(0.22, seed=6), (250, 480, 420), resonance=12))
    pop = mix(thump(0.2, 105), 1.4 * tube, 0.7 * burst(0.04, 1800, seed=7))
    return reverb(mix(drive(pop, 1.8), after(0.19, 0.2 * latch(800))), 0.25, 0.18)


def fire_rail() -> Signal:
    zap = decay(fm(0.4, (4200, 700, 260, 130), 1.5, 4))
    coils = decay(bandpass(saw(0.9, (112, 92)) + saw(0.9, (114, 95)), (5000, 1400, 500), 4))
    crack = mix(1.3 * burst(0.1, (7000, 2500), seed=8), 0.8 * thump(0.25, 65))
    return reverb(drive(mix(crack, 0.7 * zap, coils, 0.25 * metal(0.8, 1750)), 2.2), 0.5, 0.3)


def explosion() -> Signal:
    fireball = decay(lowpass(noise(1.0, seed=9), (4500, 900, 400, 200)))
    rumble = decay(lowpass(noise(1.4, seed=10), (260, 90)), attack=0.05)
    blast = mix(0.9 * thump(0.55, 52), 2.2 * fireball, rumble, burst(0.06, 3000, seed=11))
    rubble = decay(bandpass(crackle(1.0, 130, seed=12), (3200, 1300), resonance=4))
    return reverb(mix(drive(blast, 3.5), after(0.14, 0.45 * rubble)), 0.6, 0.25)


def nail_impact() -> Signal:
    ricochet = 0.15 * decay(sine(0.13, (4300, 2500)), attack=0.01)
    return mix(burst(0.03, 4000, seed=14), 0.4 * metal(0.09, 2100), ricochet)


def grenade_bounce() -> Signal:
    knock = mix(metal(0.22, 610), 0.6 * thump(0.06, 170), 0.6 * burst(0.02, 2500, seed=15))
    return reverb(knock, 0.15, 0.15)


def crate_hit() -> Signal:
    boards = (decay(bandpass(noise(0.15, seed=hz), hz, resonance=9)) for hz in (210, 390, 730))
    splinters = decay(bandpass(crackle(0.16, 400, seed=16), 2200))
    return drive(mix(*boards, 0.7 * thump(0.1, 110), 0.8 * splinters), 1.5)


# Panes and doors


def splinter(seconds: float, hz: float) -> Signal:
    """One small piece of glass ringing: a few high modes that are in no key."""
    modes = ((1, 1), (1.47, 0.6), (2.09, 0.45), (2.56, 0.25))
    return mix(*(gain * decay(sine(seconds / by, hz * by)) for by, gain in modes if hz * by < 15e3))


def splinters(count: int, seconds: float, seed: int) -> Signal:
    """Pieces landing: thick and loud at first, and then a few small ones."""
    random = Random(seed)
    pieces = (
        (share**2, splinter(random.uniform(0.05, 0.22), random.uniform(2100, 4200 + 2600 * share)))
        for share in sorted(random.random() for _ in range(count))
    )
    return mix(*(after(late * seconds, (1.1 - late) * piece) for late, piece in pieces))


def glass_crack() -> Signal:
    creak = decay(bandpass(crackle(0.14, 900, seed=40), (3000, 5200), resonance=5))
    return reverb(mix(burst(0.02, 3400, seed=41), creak, 0.35 * splinter(0.25, 2350)), 0.2, 0.15)


def glass_shatter() -> Signal:
    snap = mix(1.5 * burst(0.05, 2800, seed=42), 0.8 * thump(0.16, 95), 0.6 * metal(0.3, 870))
    crash = decay(bandpass(noise(0.55, seed=43), (4200, 6500, 7500), resonance=1.2))
    grit = decay(bandpass(crackle(1.0, 500, seed=44), (5200, 6800), resonance=6))
    fall = after(0.03, 0.22 * splinters(70, 1.05, seed=45))
    return reverb(mix(drive(mix(snap, 1.3 * crash), 2), 0.7 * grit, fall), 0.5, 0.25)


def glass_grow() -> Signal:
    """The pieces landing, played backwards, and a chime as the pane is whole."""
    gather = splinters(36, 0.8, seed=46)[::-1]
    return reverb(mix(0.3 * gather, after(0.95, tune(glass, "E6 B6", 0.03, 0.4))), 0.4, 0.3)


def door_open() -> Signal:
    motor = hold(lowpass(saw(0.22, (90, 170)), 900), 0.03, 0.08)
    return reverb(mix(0.7 * latch(600), whoosh(0.3, (1400, 3600), seed=47), 0.4 * motor), 0.2, 0.15)


def door_close() -> Signal:
    motor = hold(lowpass(saw(0.36, (150, 85)), 800), 0.05, 0.06)
    shut = after(0.34, mix(thump(0.14, 85), 0.6 * latch(480)))
    return reverb(mix(0.4 * whoosh(0.36, (2600, 1000), seed=48), 0.3 * motor, shut), 0.25, 0.2)


# Players


def hit() -> Signal:
    return mix(glass(0.11, pitch("E6")), 0.6 * burst(0.015, 4500, seed=18), 0.5 * thump(0.05, 260))


def pain() -> Signal:
    blow = mix(0.7 * thump(0.1, 95), 0.5 * burst(0.05, 1300, seed=19))
    return mix(blow, after(0.015, grunt(0.24, (150, 160, 120, 95), ((680, 480), (1200, 950)))))


def death() -> Signal:
    """A crack, a tenth of a second's hush while the figure is held, and then a deep smash."""
    crack = mix(burst(0.025, 3000, seed=20), 0.5 * glass(0.09, pitch("D7")))
    crash = decay(bandpass(noise(0.4, seed=50), (1500, 3000, 4200), resonance=1.2))
    bell = 0.5 * tune(glass, "C5 F#5 C#6", 0, 0.55)
    smash = mix(
        drive(mix(1.2 * thump(0.3, 58), crash), 2), bell, 0.25 * splinters(30, 0.6, seed=51)
    )
    return reverb(mix(0.7 * crack, after(0.1, smash)), 0.45, 0.25)


def callout() -> Signal:
    return reverb(after(0.2, tune(glass, "E5 A5 C#6 E6 A6", 0.04, 0.35)), 0.4, 0.3)


def frag() -> Signal:
    stamp = mix(thump(0.16, 90), 0.6 * burst(0.05, 5000, seed=21))
    return reverb(mix(stamp, 0.7 * tune(glass, "A5 E6 A6", 0.045, 0.4)), 0.35, 0.25)


def spawn() -> Signal:
    gather = hold(tremolo(fm(0.32, (160, 660), 2, 2), (18, 50), 0.6), 0.2, 0.08)
    arrive = mix(0.7 * thump(0.16, 85), 0.35 * tune(glass, "E5 B5", 0, 0.45))
    layers = mix(0.4 * gather, 0.5 * whoosh(0.45, (600, 6000), seed=22), after(0.24, arrive))
    return reverb(layers, 0.4, 0.3)


def dash() -> Signal:
    jet = mix(whoosh(0.24, (700, 3800, 1500), seed=40), 0.5 * burst(0.05, 2400, seed=41))
    return reverb(mix(0.5 * thump(0.09, 120), jet), 0.15, 0.15)


def parry() -> Signal:
    clang = mix(metal(0.6, 880), 0.6 * metal(0.4, 1320), 0.7 * burst(0.03, 5000, seed=42))
    return reverb(mix(0.8 * thump(0.14, 90), clang, 0.4 * glass(0.5, pitch("A6"))), 0.4, 0.3)


def weapon_switch() -> Signal:
    slide = 0.3 * whoosh(0.11, (1400, 3200), seed=23)
    return mix(0.6 * latch(1150), slide, after(0.09, latch(780)))


def no_ammo() -> Signal:
    return mix(latch(1700), after(0.055, 0.45 * latch(1300)))


# Items and pads


def pickup_health() -> Signal:
    hiss = 0.35 * whoosh(0.25, (3000, 7000), seed=24)
    return reverb(mix(hiss, tune(glass, "C5 G5 C6", 0.06, 0.3)), 0.3, 0.25)


def pickup_armor() -> Signal:
    plate = mix(metal(0.45, 440), 0.7 * thump(0.13, 100), 0.5 * burst(0.06, 3200, seed=25))
    power = 0.3 * hold(lowpass(saw(0.3, (110, 220, 220)), (400, 3000), 3), 0.1, 0.15)
    return reverb(mix(0.7 * latch(620), after(0.07, mix(plate, power))), 0.3, 0.2)


def pickup_ammo() -> Signal:
    rounds = (after(index * 0.028, metal(0.09, hz)) for index, hz in enumerate((2300, 1850, 2600)))
    return reverb(mix(latch(700), 0.4 * mix(*rounds), after(0.11, latch(950))), 0.15, 0.15)


def pickup_weapon() -> Signal:
    rack = mix(latch(560), 0.5 * whoosh(0.14, (900, 2600), seed=26))
    ready = mix(1.3 * latch(840), 0.7 * thump(0.13, 95), 0.2 * tune(glass, "D5 A5", 0.04, 0.35))
    return reverb(mix(rack, after(0.13, ready)), 0.25, 0.2)


def pickup_quad() -> Signal:
    stack = mix(*(saw(1.2, pitch(note)) for note in ("D2", "A2", "D3", "F3", "A3")))
    surge = tremolo(drive(lowpass(stack, (250, 4500, 1800, 400), 4), 3), (7, 22), 0.4)
    sparkle = after(0.15, 0.3 * tune(glass, "D5 A5 D6 F6 A6", 0.07, 0.5))
    return reverb(mix(thump(0.5, 55), hold(surge, 0.05, 0.8), sparkle), 0.6, 0.35)


def item_respawn() -> Signal:
    swell = hold(fm(0.2, (400, 990), 2, 1), 0.15, 0.05)
    air = whoosh(0.3, (1500, 6000), seed=27)
    return reverb(mix(0.35 * swell, 0.4 * air, after(0.16, glass(0.35, pitch("B5")))), 0.35, 0.35)


def boost() -> Signal:
    turbine = decay(lowpass(saw(0.5, (90, 300, 480)), (700, 4000), 2), attack=0.04)
    air = whoosh(0.5, (400, 2400, 4200), seed=28)
    return reverb(mix(0.7 * thump(0.15, 80), 0.8 * turbine, air), 0.25, 0.2)


def teleport() -> Signal:
    warp = tremolo(fm(0.55, (1500, 170, 520, 2100), 1.5, 5), (45, 14), 0.7)
    air = whoosh(0.55, (6000, 600, 5000), seed=29)
    return reverb(mix(0.6 * hold(warp, 0.01, 0.4), 0.8 * air, 0.5 * thump(0.25, 60)), 0.5, 0.45)


# The match


def flag_taken() -> Signal:
    cloth = tremolo(whoosh(0.25, (700, 2500), seed=30), 28, 0.8)
    return reverb(mix(0.7 * cloth, tune(horn, "A4 Eb5 A4 Eb5", 0.12, 0.19)), 0.45, 0.3)


def flag_dropped() -> Signal:
    pole = mix(0.6 * metal(0.3, 380), 0.6 * thump(0.14, 90), after(0.1, 0.3 * metal(0.2, 395)))
    return reverb(mix(pole, tune(horn, "F4 B3", 0.15, 0.3)), 0.45, 0.3)


def flag_returned() -> Signal:
    chimes = 0.35 * tune(glass, "G5 E5 C6", 0.1, 0.5)
    return reverb(mix(tune(horn, "G4 E4 C5", 0.1, 0.26), chimes), 0.5, 0.3)


def flag_captured() -> Signal:
    chord = mix(0.7 * tune(horn, "C4 G4 C5 E5", 0, 0.95), thump(0.35, 60))
    shine = mix(0.6 * burst(0.9, 7000, seed=31), 0.3 * tune(glass, "C6 E6 G6 C7", 0.07, 0.5))
    return reverb(mix(tune(horn, "C4 E4 G4", 0.11, 0.17), after(0.33, mix(chord, shine))), 0.7, 0.3)


def countdown() -> Signal:
    note = mix(0.6 * horn(0.2, pitch("A4")), glass(0.28, pitch("A4")))
    return reverb(mix(note, 0.7 * thump(0.1, 110), 0.4 * burst(0.02, 3500, seed=32)), 0.3, 0.25)


def fight() -> Signal:
    gong = mix(1.3 * thump(0.45, 55), metal(1.1, 220), burst(0.7, (6000, 3500), seed=33))
    return reverb(drive(mix(0.8 * tune(horn, "A3 E4 A4 A5", 0, 0.7), gong), 1.8), 0.6, 0.3)


def match_point() -> Signal:
    """Two heartbeats, and a chord that does not resolve."""
    beats = (after(start, 1.4 * thump(0.3, 50)) for start in (0, 0.2, 0.62, 0.82))
    chord = mix(0.5 * tune(horn, "A2 E3 Bb3 E4", 0, 1.1), 0.25 * tune(glass, "E6 Bb6", 0.1, 0.8))
    return reverb(mix(*beats, after(0.62, chord)), 0.8, 0.35)


def match_end() -> Signal:
    chords = (("F3 C4 F4 A4", 0.0, 0.3), ("G3 D4 G4 B4", 0.26, 0.3), ("A3 E4 A4 C#5", 0.52, 1.2))
    hits = (
        after(start, mix(0.6 * tune(horn, notes, 0, seconds), thump(0.25, 62)))
        for notes, start, seconds in chords
    )
    return reverb(mix(*hits, after(0.52, 0.5 * burst(1.1, 6500, seed=34))), 0.7, 0.35)


def victory() -> Signal:
    """A fanfare that climbs to A major, with glass on top."""
    climb = 0.6 * tune(horn, "E4 A4 C#5", 0.14, 0.2)
    last = mix(0.5 * tune(horn, "A3 E4 A4 C#5 E5", 0, 1.5), thump(0.3, 62))
    sparkle = 0.4 * tune(glass, "A5 C#6 E6 A6", 0.09, 0.7)
    return reverb(mix(climb, after(0.45, last), after(0.6, sparkle)), 0.8, 0.35)


def defeat() -> Signal:
    """Three chords that sink to A minor."""
    chords = (("D3 A3 F4", 0.0, 0.5), ("B2 Ab3 D4", 0.45, 0.5), ("A2 E3 C4", 0.9, 1.6))
    sinking = (after(start, tune(horn, notes, 0, seconds)) for notes, start, seconds in chords)
    return reverb(mix(*sinking, after(0.9, 1.5 * thump(0.5, 48))), 0.9, 0.4)


# Survival


def boss() -> Signal:
    """Two low horns a tritone apart, over a gong."""
    calls = mix(tune(horn, "A2 A3", 0, 0.6), after(0.55, tune(horn, "Eb2 Eb3 A3", 0, 1.3)))
    return reverb(
        drive(mix(0.7 * calls, thump(0.4, 50), after(0.55, metal(1.2, 130))), 2), 0.8, 0.35
    )


def upgrade() -> Signal:
    return reverb(
        mix(latch(800), 0.8 * thump(0.15, 85), tune(glass, "E5 A5 E6", 0.06, 0.45)), 0.5, 0.3
    )


def laser_charge() -> Signal:
    return hold(tremolo(saw(0.55, (300, 600, 1500)), (18, 50), 0.6), 0.3, 0.08)


def shell_falling() -> Signal:
    return mix(0.8 * thump(0.12, 120), 0.4 * hold(sine(0.9, (1900, 1500, 800)), 0.25, 0.3))


def zap() -> Signal:
    return decay(drive(tremolo(bandpass(noise(0.2, seed=50), (5000, 2200)), (90, 60), 0.9), 3))


def shockwave() -> Signal:
    return reverb(mix(thump(0.22, 65), 0.7 * burst(0.25, (1800, 300), seed=51)), 0.25, 0.2)


# Menus


def chat() -> Signal:
    return reverb(tune(glass, "B5 F#6", 0.06, 0.14), 0.15, 0.2)


def menu_move() -> Signal:
    return mix(glass(0.06, pitch("A5")), 0.6 * burst(0.012, 3800, seed=35), 0.4 * thump(0.03, 220))


def menu_select() -> Signal:
    return reverb(mix(0.6 * latch(1100), tune(glass, "E5 B5", 0.05, 0.2)), 0.2, 0.2)


def menu_back() -> Signal:
    return reverb(mix(0.5 * latch(750), tune(glass, "E5 A4", 0.05, 0.16)), 0.18, 0.2)


def menu_join() -> Signal:
    plug = mix(latch(700), 0.7 * thump(0.14, 90))
    return reverb(mix(plug, tune(glass, "A4 E5 A5 C#6", 0.055, 0.33)), 0.35, 0.3)


# Decibels of full scale at the loudest moment. The more often a sound comes, the quieter it is.
LEVELS: dict[float, tuple[Callable[[], Signal], ...]] = {
    -12: (explosion,),
    -14: (glass_shatter, death),
    -15: (fire_rail, parry, pickup_quad, flag_captured, fight, match_end, victory),
    -16: (boss,),
    -18: (defeat, callout, match_point, upgrade),
    -17: (fire_rocket, fire_grenade, frag, flag_taken, flag_dropped, flag_returned),
    -20: (pain, spawn, boost, teleport, countdown, pickup_health, pickup_armor, pickup_weapon),
    -22: (glass_crack,),
    -24: (laser_charge, shell_falling, zap, shockwave),
    -23: (fire_nail, hit, dash, grenade_bounce, crate_hit, pickup_ammo, menu_select, menu_join),
    -26: (item_respawn, weapon_switch, chat, menu_back, glass_grow, door_open, door_close),
    -30: (nail_impact, no_ammo, menu_move),
}


def main(folder: Path) -> None:
    for decibels, recipes in LEVELS.items():
        for recipe in recipes:
            write(folder / f"{recipe.__name__}.wav", master(recipe(), decibels))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
