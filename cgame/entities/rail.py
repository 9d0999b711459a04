"""A railgun's shot on a client. It hits at once, so it is an event, and not an entity.

The event says where the rail started and ended. One's own is predicted, and its event is ignored.
"""

from collections.abc import Iterator
from functools import partial

from cgame.camera import add_light
from cgame.clock import Moment
from cgame.effects.cues import show_shot
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.entities.bodies import ClientBody
from cgame.registry import CgameRegistry
from cgame.shots import PredictedShots
from cgame.solids import Solids
from cgame.view import ClientEntity, Shot, View
from engine.api import WHITE, Beam, Scene, SegmentFilter, SegmentKind, ShownEffect, Vec, ticks
from game.shared.flight import Flight
from game.shared.messages import RAIL, Rail
from game.shared.shapes import SEAM
from game.shared.weapons import RAILGUN

LIFE = ticks(0.55)
WIDTH = 8  # units
DIMMED = 0.4  # of its brightness, with flashes off; it then casts no light
BARREL = 36  # units from the shooter's centre to where the beam starts
LIGHT_RADIUS = 140  # units
MOTES = ParticleKind("spark", WHITE, life=55, reach=13, sizes=(9, 4))
MOTE_GAP = 11  # units
SPARKS = ParticleKind("spark", WHITE, life=26, reach=80, sizes=(11, 4))


class RailTrail(ClientEntity):
    """The beam that hangs in the air after a shot, and fades."""

    def __init__(self, view: View, start: Vec, end: Vec, slot: int, bounced: bool) -> None:
        super().__init__(view)
        self.predicting_slot = slot
        colour = view.player(slot).colour
        way, length = (end - start).normalized(), (end - start).length
        self.origin = start if bounced else start + way * min(BARREL, length)
        self.end = end
        self.colour = colour
        self._age = 0
        self._start = start
        self._slot = slot
        emit, along = view.part(ParticleSystem).emit, end - self.origin
        emit(MOTES._replace(paint=colour), self.origin, length / MOTE_GAP, along=along)
        emit(SPARKS._replace(paint=colour), end, 14, way.angle_degrees + 180, 80)

    def think(self) -> None:
        self._age += 1
        if self._age >= LIFE:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        left = (1 - self._age / LIFE) * (1 if self.view.flashes else DIMMED)
        scene.beams.append(Beam(self.origin, self.end, WIDTH * (1 + left) / 2, self.colour, left))
        add_light(scene, self.end, LIGHT_RADIUS, self.colour, 2 * left - 1)

    def clickable_effects(self) -> Iterator[ShownEffect]:
        """One's own rail comes from one's own input, and does not wait for any packet."""
        beam = "rail", self.origin, self.end, 2 * WIDTH
        if self.view.part(PredictedShots).predicts(self._slot, RAILGUN.number):
            yield ShownEffect(*beam, SegmentFilter(SegmentKind.INPUT), age=self._age)
        else:
            cause = SegmentFilter(SegmentKind.EVENT, RAIL.name)
            yield ShownEffect(*beam, cause, origin=self._start)


def _show(view: View, rail: Rail, origin: Vec, tick: int) -> None:
    if not rail.bounced:
        show_shot(view, rail.slot, RAILGUN, origin, tick)
    RailTrail(view, origin, rail.end, rail.slot, rail.bounced)


def _on_rail(view: View, rail: Rail, origin: Vec, tick: int) -> None:
    if not view.part(PredictedShots).predicts(rail.slot, RAILGUN.number):
        view.schedule.at(tick, partial(_show, view, rail, origin, tick))


def predict(view: View, shot: Shot) -> None:
    """Draw one's own rail. It goes through players and panes, and stops at anything else."""
    assert view.host.slot is not None
    props = [each.obstacle for each in view.find(ClientBody)]
    boxes = [box for box in view.part(Solids).shown if not box.fragile]
    first = Flight(shot.origin, shot.aim, view.world, shot.weapon.bounces)
    flight: Flight | None = first
    while flight:
        start, wall = flight.origin, flight.end
        entries = [shape.entry(start, wall, SEAM) for shape in props + boxes if shape]
        share = min((at for at in entries if at is not None), default=1)
        end = start.interpolate_to(wall, share)
        RailTrail(view, start, end, view.host.slot, bounced=flight is not first)
        flight = flight.rebound if share == 1 else None


def register(registry: CgameRegistry) -> None:
    registry.event_type(RAIL, _on_rail)
    registry.weapon(RAILGUN, predict)
