"""The replication models that ours is compared with. Each is really encoded, sent and played.

frames.py has their wire format, the writers their server's halves and reader.py their client's.
"""

from collections import ChainMap
from collections.abc import MutableMapping
from typing import Any

from engine.common.console.cvars import Cvar, CvarFlag
from engine.host.models import Model
from engine.rivals.delta_writer import DeltaWriter
from engine.rivals.frames import DELTA, DELTA_MARK, FULL, FULL_MARK
from engine.rivals.full_writer import FullWriter
from engine.rivals.reader import DeltaReader, FullReader
from engine.server.client import MODEL_KEY

RIVALS = (
    Model(DELTA, DELTA_MARK, DeltaWriter, DeltaReader),
    Model(FULL, FULL_MARK, FullWriter, FullReader),
)
MODELS = ("csqc", DELTA, FULL)


def net_model_cvar(others: MutableMapping[str, Any]) -> Cvar:
    """`others` has a session's models besides ours, by name. The choices follow it."""
    flags = CvarFlag.SEAT | CvarFlag.TEMP | CvarFlag.USERINFO
    help = (
        "How entities are sent: csqc (when they change), delta (as in Quake 3) or full (as in "
        "Quake 1)."
    )
    choices = ChainMap(others, {MODELS[0]: None})
    return Cvar(MODEL_KEY, MODELS[0], flags, "link", help, choices=choices)
