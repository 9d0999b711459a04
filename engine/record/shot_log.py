"""Records each shot that the server fires, with what is needed to explain a hit or a miss."""

from collections import defaultdict, deque
from collections.abc import Mapping

from engine.api.xray.history import ShotDelay, ShotRecord
from engine.common import taps
from engine.common.clock import TICK, ticks
from engine.common.geometry import clamp, heading
from engine.record.tracks import SeatRecorder
from engine.server.server import Server

RANGE = 12_000  # units: across the largest map
ARRIVALS_KEPT = ticks(1)  # no command waits longer in the input buffer


class ShotLog:
    """It lasts for one map."""

    def __init__(self, server: Server) -> None:
        self._server = server
        # By slot: for each recent tick, the newest command that the server had at its end.
        self._arrivals: dict[int, deque[int]] = defaultdict(lambda: deque(maxlen=ARRIVALS_KEPT))
        self._projectiles: dict[int, tuple[int, ShotRecord]] = {}  # by entity, each with its slot
        # In this step:
        self._fired: list[tuple[int, ShotRecord]] = []
        self._landed: list[tuple[int, ShotRecord]] = []
        self._hits: list[Mapping[str, object]] = []
        self._awaiting_projectile = False

    def on_tap(self, tap: taps.Tap, now: float) -> None:
        match tap:
            case taps.ShotFired():
                self._fired.append((tap.slot, self._record(tap, now)))
                self._awaiting_projectile = True
            case taps.ShotTraced(_, radius, entities) if self._fired:
                shot = self._fired[-1][1]
                self._awaiting_projectile = False
                if not shot.instant:  # a shotgun's first pellet stands for them all
                    shot.instant = True
                    shot.end = tap.end
                    shot.radius = radius
                    shot.hit = bool(shot.target and entities[:1] == (shot.target.entity,))
                    self._landed.append(self._fired[-1])
            case taps.EntityLife("spawn", entity) if self._awaiting_projectile:
                self._projectiles[entity] = self._fired[-1]
                self._awaiting_projectile = False
            case taps.EntityLife("destroy", entity) if entity in self._projectiles:
                self._landed.append(self._projectiles.pop(entity))
            case taps.GameEvent("hit", keys):
                self._hits.append(keys)

    def end_step(self, now: float, seats: Mapping[int, SeatRecorder]) -> list[ShotRecord]:
        """Complete the records of the shots that have landed. Returns those that were fired."""
        for slot, client in self._server.slots.items():
            if client.connection:
                self._arrivals[slot].append(client.connection.inputs.newest)
        for slot, shot in self._landed:
            shot.landed = now
            self._add_damage(slot, shot)
        for slot, shot in self._fired:
            self._add_seats(slot, shot, {each.state.slot: each for each in seats.values()})
        fired = [shot for _, shot in self._fired]
        self._fired, self._landed, self._hits = [], [], []
        self._awaiting_projectile = False
        return fired

    def _record(self, tap: taps.ShotFired, now: float) -> ShotRecord:
        running, command = self._server.running, tap.command
        end = tap.origin + heading(command.degrees, RANGE)
        wall = running.world.collision.trace(tap.origin, end)
        return ShotRecord(
            time=now,
            tick=running.tick,
            shooter=tap.name,
            seat=0,
            weapon=tap.weapon,
            command=command.number,
            view_time=command.view_time,
            delay=self._delay(tap),
            rewind=(running.tick - tap.rewound_to) * TICK,
            origin=tap.origin,
            end=wall.origin if wall else end,
            target=tap.target,
        )

    def _delay(self, tap: taps.ShotFired) -> ShotDelay:
        """Split the age of the shooter's picture. What is not ping or waiting is interpolation."""
        connection, command = self._server.slots[tap.slot].connection, tap.command
        if not connection or command.view_time is None:
            return ShotDelay()
        age = max(0, self._server.running.tick - command.view_time) * TICK
        held = [newest for newest in self._arrivals[tap.slot] if newest >= command.number]
        # It waited at the client for as many steps as there were later commands in its packet.
        at_client = (held[0] if held else connection.inputs.newest) - command.number
        buffering = min(age, (at_client + len(held) + 1) * TICK)
        ping = clamp(connection.channel.meter.recent_ping, 0, age - buffering)
        return ShotDelay(ping, age - buffering - ping, buffering)

    def _add_damage(self, slot: int, shot: ShotRecord) -> None:
        for hit in self._hits:
            victim, damage = hit.get("victim"), hit.get("damage")
            own = (hit.get("attacker"), hit.get("weapon")) == (slot, shot.weapon)
            if own and victim != slot and isinstance(damage, int):
                shot.damage += damage
                shot.hit |= not (shot.instant and shot.target) or victim == shot.target.slot

    def _who(self, slot: int) -> int:
        client = self._server.slots.get(slot)
        return client.who if client else 0

    def _add_seats(
        self, slot: int, shot: ShotRecord, by_slot: Mapping[int | None, SeatRecorder]
    ) -> None:
        shot.seat = self._who(slot)
        if not shot.target:
            return
        shot.target_seat = self._who(shot.target.slot)
        if victim := by_slot.get(shot.target.slot):
            # A fatal hit on a perfect link has already taken the player from their screen.
            recent = (each.clocks.origin for each in victim.track.steps[:-3:-1])
            shot.target_saw = next((origin for origin in recent if origin is not None), None)
        place = shot.target.present if shot.target_saw is None else shot.target_saw
        shot.covered = bool(self._server.running.world.collision.trace(shot.origin, place))
