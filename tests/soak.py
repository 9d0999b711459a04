"""Seeded matches with everything going wrong at once, checked as they run.

python -m tests.soak [--minutes 120] [--seed 1] [--draw] [--renderer gl]
"""

import argparse
import dataclasses
import itertools
import math
import random
import sys
import tempfile
from pathlib import Path

from cgame.projectile import Projectile
from engine.api import TICK_RATE, UserError
from engine.client.link_settings import CVARS
from engine.common.taps import ServerCommandRun
from engine.host.garbage import collecting
from engine.net.connectionless import LOCAL
from engine.net.faults import DIRECTIONS, PROFILES
from engine.rivals import MODELS
from game.shared.teams import SIDES
from tests.rig import Rig

BUTTONS = ("forward", "back", "moveleft", "moveright", "attack", "dash")
SETTLING = 20 * TICK_RATE  # steps that a paused match may take to converge, faults and all
CLEAN_DELAY = 3  # ticks between packets at `snaps 20`, which is all the delay of a perfect link


class Soak:
    def __init__(self, rig, seed, map_seconds=90):
        self.rig, self.rng, self._map_seconds = rig, random.Random(seed), map_seconds
        catalogue = rig.session.modules.game.registry.catalogue
        self._modes = itertools.cycle(self._shuffled(catalogue.gametypes.values()))
        self._mutators = itertools.cycle(self._shuffled(_mutator_lists(catalogue)))
        self._maps = itertools.cycle(self._shuffled(rig.session.server.maps.names()))
        self.played = set()  # the numbers of modes, and the names of mutators
        self.seconds = self.convergences = self.delay_checks = self._numbered = 0
        self._heard = {}  # by seat: its connection, and the last numbered command that came
        self._disorder = []
        rig.session.taps.listeners.append(self._listen)
        rig.run("cl_seats 4; g_intermission 2; fraglimit 12; capturelimit 2; g_warmup 1")
        rig.run("duellimit 2; hilllimit 10")

    def play(self, seconds):
        for _ in range(seconds):
            if self.seconds % self._map_seconds == 0:
                self._start_next_match()
            self.seconds += 1
            self._meddle()
            for _ in range(TICK_RATE // 6):
                self._numbered += 1
                self.rig.match.host.send_command(None, "numbered", str(self._numbered))
                self.rig.step(6)
                self._check_world()
            if self.seconds % 5 == 0:
                self.check_convergence()
            if self.seconds % 29 == 0:
                self.check_delay()
            assert not self._disorder, f"reliable commands out of order: {self._disorder[0]}"
            assert "disconnected" not in self.rig.err, self.rig.err
            self.rig.forget()

    def _shuffled(self, things):
        return self.rng.sample(things := list(things), len(things))

    def _start_next_match(self):
        """Modes, mutators and maps each come round in turn, so a short run has them all."""
        mode, mutators, maps = next(self._modes), next(self._mutators), self.rig.session.server.maps
        name = next(each for each in self._maps if mode.suits(maps.load(maps.find(each)).level))
        rules = f'g_gametype {mode.number}; g_mutators "{mutators}"'
        self.rig.run(f"{rules}; bot_minplayers {self.rng.randint(4, 12)}; devmap {name}")
        self.played |= {self.rig.match.gametype.number, *self.rig.cvar("g_mutators").split()}

    def _meddle(self):
        rng, rig = self.rng, self.rig
        for seat in rig.session.seats:
            keys = ";".join(rng.choice("+-") + button for button in BUTTONS)
            link = (
                f"net_ping {rng.choice((0, 60, 200, 400))}; net_jitter {rng.choice((0, 40))};"
                f"net_loss {rng.choice((0, 10, 35))}; net_duplicate {rng.choice((0, 10))};"
                f"net_burst {rng.choice((1, 4))}; net_rate {rng.choice((0, 0, 4000))};"
                f"net_faults {rng.choice(DIRECTIONS)}; snaps {rng.choice((0, 20, 10))};"
                f"rate {rng.choice((0, 0, 2000))}; cl_interp {rng.choice((0, 0, 150))}"
            )
            model = f"net_model {rng.choice(MODELS)}; net_ordered {rng.choice((0, 0, 0, 1))}"
            profile = f"netprofile {rng.choice(list(PROFILES))}"
            team = f"team {rng.choice(('red', 'blue', 'free', 'spectator'))}"
            deed = rng.choice(
                [""] * 10
                + [link, link, profile, model, team, team, "follow", "kill", "give all", "weapnext"]
            )
            rig.shell.queue.add(f"{keys}; aim {rng.randrange(360)}; {deed}", seat=seat.number)
        joining = [f"cl_seats {rng.choice((1, 3, 4, 4, 4))}"] * 3
        rig.run(rng.choice([""] * 60 + [*joining, "map_restart", "kick allbots"]))

    def _listen(self, tap):
        if isinstance(tap, ServerCommandRun) and tap.args[0] == "numbered":
            seat, number = self.rig.seat(tap.seat), int(tap.args[1])
            connection, last = self._heard.get(tap.seat, (None, 0))
            if connection is seat and number != last + 1:
                self._disorder.append(f"seat {tap.seat} got {number} after {last}")
            self._heard[tap.seat] = seat, number

    def _check_world(self):
        match = self.rig.match
        for entity in match.entities:
            if entity.type.name != "spectator":
                radius = 13.9 if entity.type.name == "player" else 0
                inside = match.collision.blocked(entity.origin, radius)
                assert not inside, f"{entity.type.name} {entity.id} is in a wall at {entity.origin}"
        flags = [entity for entity in match.entities if entity.type.name == "flag"]
        assert [flag.team for flag in flags] == list(SIDES if match.gametype.flags else ())
        assert all(flag.carrier.alive for flag in flags if flag.carrier), "a ghost has a flag"
        for seat in self.rig.session.seats:
            view = seat.state and seat.state.cgame
            for each in view.entities if view else ():
                if isinstance(each, Projectile):
                    assert each.age(view.now) < 20 * TICK_RATE, "a projectile lives for ever"

    def check_convergence(self):
        """Pause, and leave the links as bad as they are."""
        rig = self.rig
        rig.until(lambda: rig.session.seats.settled, SETTLING)  # while loading, ESC is Cancel
        for _ in range(SETTLING // 2):  # on a slow link, the last results may still be up
            if rig.session.paused:
                break
            if rig.match.referee.over:
                return
            rig.run("togglemenu; wait")
        assert rig.session.paused
        for _ in range(SETTLING // 5):
            rig.step(5)
            if not (
                differences := [
                    each for seat in rig.session.seats for each in differences_of(rig, seat)
                ]
            ):
                break
        assert not differences, f"a client has not converged: {differences[0]}\n{self._links()}"
        self.convergences += 1
        for _ in range(4):
            if rig.session.paused:
                rig.run("togglemenu; wait")

    def _links(self):
        names = [each.name for each in CVARS]
        return "\n".join(
            f"seat {seat.number} "
            + "; ".join(f"{n} {self.rig.cvar(n, seat.number)}" for n in names)
            for seat in self.rig.session.seats
        )

    def check_delay(self):
        """Cut every link, mend it, and two seconds later find no delay left over.

        A link that the server had found narrow has five seconds, to be found wide.
        """
        rig = self.rig
        self._set_every_link("net_loss 100", self.rng.randrange(15, 120))
        narrow = [it for it in rig.session.seats if self._connection(it).auto_rate.limit < math.inf]
        self._set_every_link(
            "netprofile perfect; snaps 20; rate 0; cl_interp 0; net_ordered 0", 120
        )
        self._check_no_delay(each for each in rig.session.seats if each not in narrow)
        if narrow:
            rig.step(3 * TICK_RATE)
            self._check_no_delay(narrow)

    def _set_every_link(self, commands, steps):
        for seat in self.rig.session.seats:
            self.rig.shell.queue.add(commands, seat=seat.number)
        self.rig.run().step(steps)

    def _connection(self, seat):
        return self.rig.session.server.at((LOCAL, seat.number)).connection

    def _check_no_delay(self, seats):
        rig = self.rig
        if rig.match.referee.over or rig.tick < 4 * TICK_RATE or rig.session.paused:
            return
        for seat in seats:
            waiting = len(self._connection(seat).inputs)
            assert waiting <= CLEAN_DELAY + 2, f"seat {seat.number} has {waiting} commands waiting"
            behind = rig.tick - seat.state.time
            assert behind <= CLEAN_DELAY + 2, f"seat {seat.number} draws {behind} ticks behind"
        self.delay_checks += 1


def differences_of(rig, seat):
    """How a seat differs from what the server has for it."""
    running, match = rig.session.server.map, rig.match
    if seat.map_serial != rig.session.server.map_serial or not seat.playing:
        yield f"seat {seat.number} is not on this map"
        return
    slot, receiver, visibility = seat.state.slot, seat.state.receiver, running.world.visibility
    if seat.configstrings != running.configstrings:
        yield f"seat {seat.number}'s configstrings"
    for stat in match.registry.stats:
        if receiver.stats.get(stat) != stat.fit(match.stat(slot, stat)):
            yield f"seat {seat.number}'s stat {stat.name}"
    eye, wanted = visibility.cell_of(match.viewpoint(slot)), {}
    for entity in match.entities:
        type, message = entity.type, entity.send(slot)
        seen = visibility.visible_from(eye, type.reach) >> visibility.cell_of(entity.origin) & 1
        if message and (seen or type.no_cull or getattr(message, "straggler", False)):
            wanted[entity.id] = _comparable(type, message)
    held = {
        number: _comparable(each.type, each.message) for number, each in receiver.present.items()
    }
    for number in sorted(wanted.keys() | held.keys()):
        if wanted.get(number) != held.get(number):
            yield f"seat {seat.number}'s {(wanted.get(number) or held[number])[0]} {number}"
    if seat.state.cgame.replicated.keys() != held.keys():
        yield f"seat {seat.number}'s cgame"


def _mutator_lists(catalogue):
    """Values of `g_mutators`: none, and each mutator with up to one other that it goes with."""
    yield ""
    names = list(catalogue.mutators)
    for name, following in zip(names, names[1:] + names[:1], strict=True):
        try:
            catalogue.check_mutators(pair := f"{name} {following}")
        except UserError:
            pair = name
        yield pair


def _comparable(type, message):
    """As on the wire, less the command number, which goes up while a player stands still."""
    if type.name in ("player", "spectator"):
        message = dataclasses.replace(
            message, command=None, aim=0 if type.name == "spectator" else message.aim
        )
    return type.name, type.update.write(message)


def resident_megabytes():
    """Linux alone says; elsewhere, watch the process."""
    status = Path("/proc/self/statm")
    return int(status.read_text().split()[1]) * 4096 / 1e6 if status.exists() else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=10, help="of game time")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--draw", action="store_true", help="a 1080p frame, twice a second")
    parser.add_argument("--renderer", choices=("software", "gl"), default="software")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        rig = Rig(Path(home), seed=options.seed, size=(1920, 1080))
        rig.run(f"r_renderer {options.renderer}")
        if options.draw:
            rig.session.after_step.append(
                lambda: rig.session.clock.steps % 30 or rig.engine.frontend.draw()
            )
        soak = Soak(rig, options.seed)
        try:
            with collecting(rig.engine):  # as the program does
                for minute in range(1, options.minutes + 1):
                    soak.play(60)
                    checks, megabytes = soak.convergences, resident_megabytes()
                    print(f"minute {minute}: {checks} checks, {megabytes:.0f} MB", flush=True)
        except Exception:
            print(
                f"FAILED in second {soak.seconds}: repeat with --seed {options.seed}",
                file=sys.stderr,
            )
            raise
        finally:
            rig.close()


if __name__ == "__main__":
    main()
