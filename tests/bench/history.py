"""X-ray's history: what keeping it costs, and how long it takes to use, in CPU time."""

import gc
import random
import statistics
import sys
import time
from enum import Enum
from itertools import pairwise

from engine.api import FIRST_GUEST, SERVER, TICK, World, ticks
from engine.common.schema import Schema
from engine.common.taps import Datagram
from engine.host.garbage import collecting
from tests.rig import Rig

KEPT, FRAMES, SEEKS = ticks(72), 300, 20


def match_with_bots(home, seats):
    """Twelve bots, and seats that each follow one, so that every view is of a fight."""
    rig = Rig(home, size=(1920, 1080))
    numbers = range(1, seats + 1)
    rig.run(f"cl_seats {seats}; capturelimit 0; bot_skill 3; map foundry")
    rig.run(
        "".join(f"seat {n} team spectator;" for n in numbers) + "wait 2; bot_minplayers 12; wait 5"
    )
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
    rig.run("r_norefresh 0").step(30)
    spent[0] = 0.0
    whole = _timed(lambda: rig.step(FRAMES))
    return f"{spent[0] / FRAMES * 1000:.2f} ms, {spent[0] / whole:.1%} of a frame"


def _memory(rig):
    """All that the history holds but its maps, with as many packets dissected as are ever kept."""
    history = rig.engine.frontend.xray.recorder.history
    assert all(each.segments for packets in history.packets.values() for each in packets)
    seen, waiting, size = set(), [history], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not (isinstance(each, World | Schema | Enum) or callable(each)):
            seen.add(id(each))
            size += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return f"{size / 1e6:.0f} MB for {(history.end - history.start) * TICK:.0f} s"


def _seeking(xray):
    """The least of three tries at each moment leaves out most of the machine's noise."""

    def seek(time):
        xray.probe._replays.clear()
        xray.timeline.seek(time)
        return _timed(lambda: [xray.probe.cgame(who) for who in (SERVER, 1)]) * 1000

    rng = random.Random(1)
    times = [rng.uniform(*xray.probe.span) for _ in range(SEEKS)]
    seeks = list(map(min, *([seek(time) for time in times] for _ in range(3))))
    return f"a seek takes {statistics.median(seeks):.0f} ms, and {max(seeks):.0f} at the worst"


def _capturing(captures, home):
    saving = _timed(lambda: captures.save("bench"))
    size = (home / "captures" / "bench.capture").stat().st_size / 1e6
    opening = _timed(lambda: captures.open("bench", False, lambda: None))
    return f"a capture of {size:.1f} MB is saved in {saving:.1f} s and opened in {opening:.1f} s"


def _measure(home, seats):
    rig = match_with_bots(home, seats)
    rig.session.taps.listeners.remove(rig._record)
    rig.run("r_norefresh 1").step(KEPT)
    yield _memory(rig)
    with collecting(rig.engine):  # as the program does
        yield f"keeping it takes {_share_of_a_frame(rig)}"
        xray = rig.run("r_norefresh 1; xray 1").engine.frontend.xray
        yield _seeking(xray)
        yield _capturing(rig.engine.frontend.captures, home)
    rig.close()


def one_seat(home):
    return _measure(home, 1)


def four_seats(home):
    return _measure(home, 4)


def beside_the_match(home):
    """In real time, with a password set, and a guest whose snapshots are timed as they leave."""
    rig, guest = match_with_bots(home, 4), Rig(home)
    guest.session.taps.listeners.remove(guest._record)
    with collecting(rig.engine):  # as the program does
        yield from _beside_the_match(rig, guest)
    guest.close(), rig.close()


def _beside_the_match(rig, guest):
    rig.session.taps.listeners.remove(rig._record)
    rig.run("r_norefresh 1; net_ip 127.0.0.1; net_port 0; sv_public 1; rconpassword sesame")
    rig.step(KEPT)
    port = rig.session.server.port.socket.address[1]
    guest.shell.queue.add(f"net_ip 127.0.0.1; connect 127.0.0.1:{port}")
    while not (guest.shell.queue.idle and guest.session.seats.taken):
        guest.step(), rig.step(), time.sleep(0)
    sent = []
    rig.session.taps.listeners.append(
        lambda tap: (
            isinstance(tap, Datagram)
            and tap.seat >= FIRST_GUEST
            and not tap.to_server
            and sent.append(time.perf_counter())
        )
    )
    for command in ("capture a", "export a.csv", "export a.pcap", "export a.gif", "playcapture a"):
        sent[:] = [last := time.perf_counter()]
        rig.shell.queue.add(command)
        while not rig.shell.queue.idle:
            seconds, last = time.perf_counter() - last, time.perf_counter()
            for each in (guest, rig):
                each.engine.frame(seconds, virtual=False)
            rig.engine.frontend.rest()
        assert not rig.err, rig.err
        gap = max(later - earlier for earlier, later in pairwise(sent))
        yield f"{command}: {last - sent[0]:.1f} s; the longest gap is {gap * 1000:.0f} ms"
