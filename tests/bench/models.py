"""The table of replication models in docs/replication.md, from X-ray's side-by-side clients.

Each watches a seat that runs, turns and fires at random among bots. On one link and with one seed,
all four see the same match and lose the packets of the same ticks.
"""

import math
import random

from engine.api.xray.scores import ClientScore
from engine.common.clock import TICK_RATE
from engine.common.taps import CgameEvent
from tests.rig import Rig

SECONDS = 45
SEEDS = (1, 2)
LINKS = ((30, 0), (30, 10), (200, 0), (200, 10))  # the ping in ms, and the loss in percent
PAIRS = (
    {"send-once": "net_model csqc", "delta": "net_model delta"},
    {"full": "net_model full", "send-once, ordered": "net_model csqc net_ordered 1"},
)
MATCH = "g_gametype 0; fraglimit 0; bot_skill 3; bot_minplayers 8; snaps 20; xray 1; map foundry"
KEYS = "forward", "back", "moveleft", "moveright", "attack"
COLUMNS = (
    *("Ping, loss", "Model", "Bytes/s", "With UDP and IP"),
    *("Error", "First sight", "Missed", "Explosions"),
)


def table(home):
    yield _row(COLUMNS)
    yield "|---" * len(COLUMNS) + "|"
    for ping, loss in LINKS:
        link = f"{ping} ms, {loss}%"
        for pair in PAIRS:
            runs = [_play(home, seed, ping, loss, *pair.values()) for seed in SEEDS]
            for side, name in enumerate(pair):
                score = ClientScore.of([each for run in runs for each in run[side][0]])
                cells = (
                    *(link, name, f"{score.bytes_per_second:,}"),
                    *(f"{score.wire_bytes_per_second:,}", score.error, f"{score.wait_ms} ms"),
                    f"{score.missed / (score.got + score.missed):.1%}",
                    sum(run[side][1] for run in runs),
                )
                yield _row(cells)
                link = ""


def _row(cells):
    return f"| {' | '.join(map(str, cells))} |"


def _play(home, seed, ping, loss, left, right):
    """For each of the two clients: its samples, and how many explosions it showed."""
    rig, rng = Rig(home, seed=seed), random.Random(seed)
    rig.run(f'{MATCH}; net_ping {ping}; net_loss {loss}; xray_compare "{left}" "{right}"; wait 180')
    timeline, explosions = rig.engine.frontend.xray.timeline, ([], [])
    for client, shown in zip(timeline.compared(), explosions, strict=True):
        client.session.taps.listeners.append(lambda tap, shown=shown: _note_explosion(tap, shown))
    for step in range(SECONDS * TICK_RATE):
        rig.session.seats.inputs[1].aim = (
            200 * math.sin(step / 61) + 40 * math.sin(step / 13)
        ) % 360
        if step % 12 == 0:
            rig.shell.queue.add(rng.choice("+-") + rng.choice(KEYS))
            rig.forget()
        rig.step()
    samples = [each.samples(SECONDS * TICK_RATE) for each in timeline.compared()]
    assert all(len(each) == SECONDS * TICK_RATE for each in samples)
    rig.close()
    return list(zip(samples, map(len, explosions), strict=True))


def _note_explosion(tap, shown):
    if isinstance(tap, CgameEvent) and tap.event == "explosion":
        shown.append(tap.entity)
