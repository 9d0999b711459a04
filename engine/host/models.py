"""A replication model: a way to keep a client's entities up to date.

Ours needs no entry here. Its halves are `SendOnce`, in engine/server/snapshot_writer.py, and
`PlainReader`, in engine/client/state.py. A session may be given others, which clients can ask for.
A mod may list more in `MOD_MODELS`, as the lab does.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.client.state import EntityReader
from engine.common.mod import Mod
from engine.server.snapshot_writer import NewEntityWriter


class Model(NamedTuple):
    name: str  # by which a client's userinfo asks for it
    mark: int | None  # one of `MODEL_MARKS`, which begins its part of a snapshot; None for records
    new_writer: NewEntityWriter  # the server's half, for one client on one map
    new_reader: Callable[[], EntityReader]  # the client's half


def models_of(mods: Iterable[Mod]) -> list[Model]:
    return [each for mod in mods for each in getattr(mod.package, "MOD_MODELS", ())]
