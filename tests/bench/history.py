"""X-ray's history: what keeping it costs, and how long it takes to use, in CPU time."""

import gc
import random
import statistics
import time
import tracemalloc

from engine.api import SERVER, ticks
from tests.rig import Rig

MINUTE, FRAMES, SEEKS = ticks(72), 600, 40  # the first is all that the history keeps


def match_with_bots(home, seats):
    """Twelve bots, and seats that each follow one, so that every view is of a fight."""
    rig = Rig(home, draw=True, size=(1920, 1080))
    gc.freeze()  # as the program does
    numbers = range(1, seats + 1)
    rig.run(f"com_saveConfig 0; cl_seats {seats}; capturelimit 0; bot_skill 3; map foundry")
    rig.run("".join(f"seat {n} team spectator;" for n in numbers) + "wait 2; bot_minplayers 12; wait 5")
    return rig.run(";".join(f"seat {n} follow {seats + n}" for n in numbers))


def _timed(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def _share_of_a_frame(rig):
    """The recorder's two entry points are timed, as frames are drawn."""
    session, recorder, spent = rig.session, rig.engine.frontend.xray.recorder, [0.0]

    def timing(listener):
        def timed(*args):
            began = time.thread_time()
            listener(*args)
            spent[0] += time.thread_time() - began

        return timed

    hooks = (session.taps.listeners, recorder.on_tap), (session.after_step, recorder.after_step)
    for listeners, listener in hooks:
        listeners[listeners.index(listener)] = timing(listener)
    whole = _timed(lambda: rig.step(FRAMES))
    return f"{spent[0] / FRAMES * 1000:.2f} ms, {spent[0] / whole:.1%} of a frame"


def _memory(rig):
    """What is freed when the history is dropped, with every packet dissected."""
    recorder = rig.engine.frontend.xray.recorder
    rig.run("r_norefresh 1")
    tracemalloc.start()
    rig.step(MINUTE)
    for packets in recorder.history.packets.values():
        assert all(each.segments for each in packets)
    seconds = (recorder.history.end - recorder.history.start) / 60
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    del packets
    recorder._server = None
    recorder._begin()
    gc.collect()
    freed = held - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    rig.close()
    return f"{freed / 1e6:.0f} MB for {seconds:.0f} s"


def keeping(home):
    for seats in (1, 4):
        rig = match_with_bots(home, seats)
        rig.session.taps.listeners.remove(rig._record)
        yield f"{seats} seats: {_share_of_a_frame(rig.step(300))}; {_memory(rig)}"


def using(home):
    rig = match_with_bots(home, 1).run("r_norefresh 1")
    rig.session.taps.listeners.remove(rig._record)
    xray, rng, seeks = rig.step(MINUTE).run("xray 1").engine.frontend.xray, random.Random(1), []
    for _ in range(SEEKS):
        xray.seek(rng.uniform(*xray.probe.span))
        seeks.append(_timed(lambda: [xray.probe.cgame(who) for who in (SERVER, 1)]) * 1000)
    yield f"a seek takes {statistics.median(seeks):.0f} ms, and {max(seeks):.0f} at the worst"
    saving = _timed(lambda: xray.save_capture("bench"))
    size = (home / "captures" / "bench.capture").stat().st_size / 1e6
    opening = _timed(lambda: xray.open_capture("bench"))
    yield f"a capture of {size:.1f} MB is saved in {saving:.1f} s and opened in {opening:.1f} s"
    rig.close()
