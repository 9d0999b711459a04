"""Exercise 7. The student's model and our three are sent one match of bots, over the same links.

The figures are the Compare panel's. The score is the student's bytes a second, averaged over the
links. It counts only if their model is about as good as the worst of ours in all else.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from assets.lab.grading.alone import Read, reads_alike
from assets.lab.grading.trial import FaultError, Link, Submission, Trial
from assets.lab.mod import Lab
from assets.lab.replication import checked_read, checked_write, own_model
from assets.lab.results import ResultError
from engine.api import ticks
from engine.api.xray.scores import ClientScore
from engine.host.models import Model
from engine.net.snapshot import REMOTE_SNAPS

LINKS = Link(30, 0, 0), Link(120, 40, 5, burst=2), Link(200, 10, 15)
OURS = {"send-once": "csqc", "delta": "delta", "full": "full"}
MATCH = "bot_skill 3; bot_minplayers 8; devmap foundry; god; give all"
KEYS = "forward", "back", "moveleft", "moveright", "attack"
WARM_UP, SCORED = ticks(1.5), ticks(12)
MARGIN = 1.1  # times the worst of our models' error, and of their first sight
PATIENCE = 2 * REMOTE_SNAPS  # packets: a state that lasts so long must have reached the client
MAX_LATE = 0.01  # of such states may fail to, as a link can lose every try


class Audit:
    """Stands between the game and one client's Sender and Receiver, and checks what passes."""

    def __init__(self, lab: Lab) -> None:
        self._sender: Any = lab.code["Sender"]()
        self._receiver: Any = lab.code["Receiver"]()
        self.reads: list[Read] = []
        self.lasting = self.late = 0  # states that lasted for PATIENCE, and those not read by then
        self._given: dict[int, set[bytes]] = defaultdict(set)  # by entity
        self._since: dict[int, tuple[bytes, int]] = {}  # its present state, and since which packet
        self._client_has: dict[int, tuple[int, bytes]] = {}  # from the newest packet that had it

    def model(self, name: str) -> Model:
        return own_model(lambda: self, lambda: self, name)

    def write(self, packet: int, states: dict[int, bytes], room: int) -> bytes:
        for id, state in states.items():
            self._given[id].add(state)
            if id not in self._since or self._since[id][0] != state:
                self._since[id] = state, packet
            elif packet == self._since[id][1] + PATIENCE:
                self.lasting += 1
                self.late += id not in self._client_has or self._client_has[id][1] != state
        return checked_write(self._sender, packet, states, room)

    def acked(self, packet: int) -> None:
        self._sender.acked(packet)

    def read(self, packet: int, data: bytes) -> dict[int, bytes]:
        states = checked_read(self._receiver, packet, data)
        self.reads.append((packet, data, states))
        for id, state in states.items():
            if state not in self._given[id]:
                problem = (
                    f"returned [{state.hex(' ')}] for entity {id}, which it never had.\n"
                    "Hint: packets are lost and overtaken. Rely only on one that has been acked."
                )
                raise ResultError(self._receiver.read, problem)
            self._client_has[id] = max(self._client_has.get(id, (0, b"")), (packet, state))
        return states


def check(submission: Submission) -> str:
    audits = [Audit(submission.lab) for _ in LINKS]
    models = [audit.model(f"yours-{index}") for index, audit in enumerate(audits)]
    clients = [(link, model.name) for link, model in zip(LINKS, models, strict=True)]
    yours = _play(submission, clients, models)
    ours = _our_scores(submission.match)
    table = "\n".join(_table({"yours": yours, **ours}))
    try:
        for index, link in enumerate(LINKS):
            _check_link(link, yours[index], [each[index] for each in ours.values()], audits[index])
        if _score(yours) > _score(ours["full"]):
            seen = (
                f"you send {_score(yours):,} bytes a second, and full only {_score(ours['full']):,}"
            )
            raise FaultError(seen, None, "do not send a state that the client has acked.")
        if not reads_alike(submission.file, [each.reads for each in audits], submission.home):
            seen = "alone in another process, your Receiver does not make the same of its packets"
            hint = "it may know only what it has read. Keep all state in `self`, and share none."
            raise FaultError(seen, None, hint)
    except FaultError as fault:
        fault.args = (f"{fault}\n\n{table}",)
        raise
    return f"your score is {_score(yours):,} bytes a second. Lower is better.\n\n{table}"


@cache
def _our_scores(match: int) -> Mapping[str, Sequence[ClientScore]]:
    """By model, for each link. Observers have no say in a match, so it is the student's too."""
    with TemporaryDirectory() as home:
        clients = [(link, name) for name in OURS.values() for link in LINKS]
        scores = iter(_play(Submission(Path(), Lab(), Path(home), match), clients))
    return {name: [next(scores) for _ in LINKS] for name in OURS}


def _play(
    submission: Submission, clients: Sequence[tuple[Link, str]], models: Sequence[Model] = ()
) -> list[ClientScore]:
    """Each client has a link and a model's name. They watch a player who runs about at random."""
    trial = Trial(submission, submission.match, MATCH, models)
    for link, name in clients:
        own = [each for each in models if each.name == name]
        trial.observe({"net_model": name, **link.cvars}, own)
    inputs = trial.inputs(1)
    for step in range(WARM_UP + SCORED):
        inputs.aim = round(200 * math.sin(step / 61) + 40 * math.sin(step / 13)) % 360
        if step % 12 == 0:
            act = trial.random.choice((inputs.press, inputs.release))
            act(trial.random.choice(KEYS), "")
        trial.step()
    tick = trial.match.tick
    return [ClientScore.of(each.scorer.between(tick - SCORED, tick)) for each in trial.observers]


def _limits(ours: Sequence[ClientScore]) -> tuple[int, int]:
    """Of the error and of first sight, on one link."""
    error, wait = max(each.error for each in ours), max(each.wait_ms for each in ours)
    return math.ceil(error * MARGIN), math.ceil(wait * MARGIN)


def _check_link(link: Link, yours: ClientScore, ours: Sequence[ClientScore], audit: Audit) -> None:
    max_error, max_wait = _limits(ours)
    if yours.error > max_error:
        seen = f"your client's error is {yours.error} units, and the limit is {max_error}"
        hint = "send what moves often, and a removal at once: what is drawn too long counts too."
        raise FaultError(seen, link, hint)
    if yours.wait_ms > max_wait:
        seen = f"your client's first sight takes {yours.wait_ms} ms, and the limit is {max_wait}"
        raise FaultError(seen, link, "send a new entity at once, and again soon if that is lost.")
    if audit.late > MAX_LATE * audit.lasting:
        seen = (
            f"{audit.late} of the {audit.lasting} states that lasted 2 s never reached the client"
        )
        raise FaultError(seen, link, "a state may be lost. Send it again until it is acked.")


def _score(scores: Sequence[ClientScore]) -> int:
    return round(fmean(each.bytes_per_second for each in scores))


def _table(scores: Mapping[str, Sequence[ClientScore]]) -> Iterator[str]:
    def row(name: str, size: object, error: object = "", wait: object = "") -> str:
        return f"  {name:10}{size:>9}{error:>8}{wait:>13}".rstrip()

    yield row("", "bytes/s", "error", "first sight")
    for index, link in enumerate(LINKS):
        yield str(link)
        for name, each in ((name, its[index]) for name, its in scores.items()):
            yield row(name, f"{each.bytes_per_second:,}", each.error, f"{each.wait_ms} ms")
        error, wait = _limits([scores[name][index] for name in OURS])
        yield row("limit", "", error, f"{wait} ms")
    yield "mean of the links"
    yield from (row(name, f"{_score(each):,}") for name, each in scores.items())
