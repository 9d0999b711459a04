"""The frames of a long match, beside release 2.0's: python -m tests.bench.hitches --help"""

import argparse
import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
from bisect import bisect_right
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
RELEASE_2 = "b1f08be"
MATCH = "cl_seats 4; g_gametype 0; fraglimit 0; bot_minplayers 8; map foundry"
SECONDS, SECONDS_AT_144, RUNS = 300, 60, 3
BINS = (0.75, 1, 1.25, 1.5, 1.75, 2, 3, 5)  # where each ends, in medians
BAR = 40  # characters, for the fullest bin


def time_frames(folders, seconds, runs, *arguments):
    """For the program in each folder, the milliseconds of each frame of timed_match.py.

    A program's runs are identical, garbage collections included, so each frame's least time
    leaves out only the machine's noise.
    """
    rounds = [_take_turns(folders, seconds, arguments) for _ in range(runs)]
    return [list(map(min, zip(*alike, strict=True))) for alike in zip(*rounds, strict=True)]


def _take_turns(folders, seconds, arguments):
    """Each plays a second at a time, so a change in the machine's speed affects them alike."""
    command = [sys.executable, Path(__file__).with_name("timed_match.py"), *arguments]
    how = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    how["env"] = os.environ | {"PYTHONHASHSEED": "0"}
    costs = [[] for _ in folders]
    with ExitStack() as stack:
        processes = [
            stack.enter_context(subprocess.Popen(command, cwd=it, **how)) for it in folders
        ]
        for _ in range(seconds):
            for process, frames in zip(processes, costs, strict=True):
                print(file=process.stdin, flush=True)
                frames += json.loads(process.stdout.readline())
    return costs


def summary(costs):
    median, p99 = statistics.median(costs), statistics.quantiles(costs, n=100)[98]
    return (
        f"mean {statistics.mean(costs):.2f} ms, median {median:.2f} ms; "
        f"99th percentile {p99 / median:.2f} and longest {max(costs) / median:.2f} times the median"
    )


def histogram(costs):
    median = statistics.median(costs)
    counts = Counter(bisect_right(BINS, each / median) for each in costs)
    for index, low in enumerate((0, *BINS)):
        name = f"{low:.2f} to {BINS[index]:.2f}" if index < len(BINS) else f"{low:.2f} or more"
        bar = "#" * -(-BAR * counts[index] // max(counts.values()))
        yield f"{name:>14} {counts[index]:6} {bar}"


def compare(release, seconds, runs, rate, script=MATCH):
    ours, theirs = time_frames([ROOT, release], seconds, runs, script, f"--rate={rate}")
    for name, costs in (("release 2.0", theirs), ("now", ours)):
        yield f"{name}, {seconds} s at {rate} Hz: {summary(costs)}"
        yield from histogram(costs)
    yield f"a frame costs {sum(ours) / sum(theirs):.2f} of release 2.0's"
    yield f"a second costs {sum(ours) / seconds:.0f} ms"


def unpack_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE_2], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    return folder


def five_minutes(home):
    return compare(unpack_release(home), SECONDS, RUNS, 60)


def fast_display(home):
    return compare(unpack_release(home), SECONDS_AT_144, RUNS, 144)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--seconds", type=int, default=SECONDS, help="of game time")
    add("--runs", type=int, default=RUNS, help="of each program")
    add("--rate", type=int, default=60, help="frames a second")
    add("--script", default=MATCH, help="the commands that start the match")
    add("--release", type=Path, help="a folder that holds release 2.0; by default git gives it")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        release = options.release or unpack_release(Path(folder))
        for line in compare(release, options.seconds, options.runs, options.rate, options.script):
            print(line)


if __name__ == "__main__":
    main()
