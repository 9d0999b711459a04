"""Exercise 6. Two clients watch a player fire, over the same losses. Their packets are counted."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from assets.lab.grading.trial import RANGE, FaultError, Link, Submission, Trial, ms
from assets.lab.replication import YOUR_REPAIR
from engine.api import ZERO, Vec, ticks
from engine.common.codec import Reader
from engine.common.taps import Datagram, Tap
from engine.net.channel import read_header
from engine.net.snapshot import Removal, Update, read_snapshot
from game.shared.weapons import ROCKETS

LINKS = Link(200, 0, 20), Link(100, 0, 25, burst=3), Link(300, 25, 15, burst=2)
OVERTAKING = Link(200, 90, 10)  # on this, acks come out of order
MIDDLE = Vec(260, 280)
FIRING, QUIET = ticks(6), ticks(1)
CLEAN = ticks(1)  # with no more losses, so that every repair can be finished
SLOWER = 3  # ticks by which the mean repair may take longer than ours
NEEDLESS = 0.12  # of the lost messages: so many more than ours may be sent without need


class Sent(NamedTuple):
    record: Update | Removal
    tick: int
    packet: int
    lost: bool


@dataclass
class Tally:
    """Listens to the packets that one client is sent."""

    trial: Trial
    last: dict[int, Sent] = field(default_factory=dict)  # by entity
    lost_packets: set[int] = field(default_factory=set)
    lost: int = 0  # messages
    needless: int = 0  # those that repeat one that was not lost
    delays: list[int] = field(default_factory=list)  # ticks from a lost message to its repeat

    def __call__(self, tap: Tap) -> None:
        if not isinstance(tap, Datagram) or tap.to_server:
            return
        tick = self.trial.match.tick
        reader = Reader(tap.data, tick)
        packet = read_header(reader).sequence
        if tap.lost:
            self.lost_packets.add(packet)
        schema = self.trial.session.modules.game.registry.schema
        for record in read_snapshot(reader, schema).records:
            if isinstance(record, Update | Removal):
                self._note(Sent(record, tick, packet, tap.lost))

    def _note(self, sent: Sent) -> None:
        before = self.last.get(sent.record.entity)
        self.last[sent.record.entity] = sent
        self.lost += sent.lost
        if before and before.record == sent.record:
            if before.lost:
                self.delays.append(sent.tick - before.tick)
            else:
                self.needless += 1
                self.last[sent.record.entity] = before  # the client has it, even if this is lost


def check(submission: Submission) -> str:
    tallies = []
    for seed, link in enumerate(LINKS):
        yours, ours = _play(submission, seed, link)
        _check_repaired(yours, link)
        _check_needless(yours, ours, link)
        _check_delay(yours, ours, link)
        tallies.append((yours, ours))
    _check_repaired(_play(submission, len(LINKS), OVERTAKING)[0], OVERTAKING)
    lost = sum(each.lost for each, _ in tallies)
    delay, our_delay = (ms(fmean(it for pair in tallies for it in pair[n].delays)) for n in (0, 1))
    return (
        f"{lost} lost messages are all made good. A repair takes {delay} ms, and ours {our_delay}."
    )


def _play(submission: Submission, seed: int, link: Link) -> tuple[Tally, Tally]:
    models = submission.lab.models
    trial = Trial(submission, seed, f"cl_seats 2; {RANGE}; g_knockback 0", models)
    trial.match.retune(ROCKETS, reload=5, max_ammo=200)
    trial.run("god; setviewpos 60 370; seat 2 god; seat 2 give all; wait 2")
    for name in (YOUR_REPAIR, "csqc"):
        trial.observe({"net_model": name}, models)
    trial.step(10)  # the change of model sends everything again, which is not counted
    yours, ours = Tally(trial), Tally(trial)
    for observer, tally in zip(trial.observers, (yours, ours), strict=True):
        observer.settings = {**observer.settings, **link.cvars}
        observer.session.taps.listeners.append(tally)
    inputs = trial.inputs(2)
    inputs.press("attack", "")
    for step in range(FIRING):
        inputs.aim = trial.random.uniform(0, 360)
        if step % 60 == 0:
            trial.wander(2, MIDDLE)
        elif step % 60 == 20:
            inputs.stick = ZERO
        trial.step()
    inputs.release("attack", "")
    trial.step(QUIET)
    for observer in trial.observers:
        observer.settings = {**observer.settings, "net_loss": "0"}
    trial.step(CLEAN)
    return yours, ours


def _check_repaired(yours: Tally, link: Link) -> None:
    if not (left := [each for each in yours.last.values() if each.lost]):
        return
    rockets = sum(each.record.type.name == "rocket" for each in left)
    seen = f"{len(left)} lost messages are never made good, so {rockets} rockets never explode"
    if not yours.delays:
        hint = "note what each packet held. One that is passed over by a later one's ack was lost."
    elif all(each.packet + 1 in yours.lost_packets for each in left):
        hint = "several packets in a row may be lost. Look at all those before the acked one."
    else:
        hint = "send every entity of a lost packet again, and again if that repair is lost too."
    raise FaultError(seen, link, hint)


def _check_needless(yours: Tally, ours: Tally, link: Link) -> None:
    if yours.needless <= ours.needless + NEEDLESS * ours.lost:
        return
    seen = f"{yours.needless} of your repairs are needless, and {ours.needless} of ours"
    if yours.needless > ours.lost:
        hint = "a packet with no ack may be on its way. Wait for a later one's, and repair it once."
    else:
        hint = "if a later packet had the entity, the client is getting newer news of it anyway."
    raise FaultError(seen, link, hint)


def _check_delay(yours: Tally, ours: Tally, link: Link) -> None:
    delay, our_delay = fmean(yours.delays), fmean(ours.delays)
    if delay > our_delay + SLOWER:
        seen = f"your repair leaves {ms(delay)} ms after the lost packet, and ours {ms(our_delay)}"
        raise FaultError(seen, link, "the first ack of any later packet is enough to show a loss.")
