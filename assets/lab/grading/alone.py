"""Runs a student's Receiver in a process of its own, where there is no Sender and no server."""

import pickle
import subprocess
import sys
from pathlib import Path

from assets.lab.grading.loading import load_exercise
from assets.lab.replication import checked_read

ROOT = Path(__file__).parents[3]
START = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import _main; _main()"

Read = tuple[int, bytes, dict[int, bytes]]  # a packet's number and data, and what was made of it


def reads_alike(file: Path, clients: list[list[Read]], scratch: Path) -> bool:
    """Whether a new Receiver for each client makes the same of the same packets."""
    (saved := scratch / "reads").write_bytes(pickle.dumps(clients))
    command = [sys.executable, "-P", "-c", START, str(ROOT), str(file), str(saved)]
    return subprocess.run(command, capture_output=True).returncode == 0


def _main() -> None:
    file, saved = map(Path, sys.argv[2:])
    new_receiver = load_exercise(file).Receiver
    for reads in pickle.loads(saved.read_bytes()):
        receiver = new_receiver()
        if any(checked_read(receiver, packet, data) != states for packet, data, states in reads):
            sys.exit(1)
