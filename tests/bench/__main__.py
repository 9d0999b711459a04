"""Every figure in docs/performance.md, and the table of models: python -m tests.bench [NAME...]"""

import argparse
import tempfile
from pathlib import Path

from tests.bench import bandwidth, frames, history, hitches, link, models, server, start

BENCHMARKS = {
    "down": bandwidth.down,
    "up": bandwidth.up,
    "link": link.through_a_relay,
    "models": models.table,
    "server": server.bots,
    "projectiles": server.projectiles,
    "frame": frames.four_seats,
    "hitches": hitches.five_minutes,
    "144hz": hitches.fast_display,
    "xray": frames.xray,
    "history": history.one_seat,
    "history4": history.four_seats,
    "saving": history.beside_the_match,
    "latency": frames.key_to_picture,
    "start": start.launch_and_map,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    for name in parser.parse_args().names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as home:
            for line in BENCHMARKS[name](Path(home)):
                print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
