"""One client's view of one map: what the engine calls, and what holds cgame's parts together."""

from collections.abc import Hashable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from cgame.aiming import Aiming
from cgame.camera import Camera
from cgame.entities.player import Pilot
from cgame.entity import ClientEntity, DrawMask
from cgame.hud import HUD_SIZE, draw_overview
from cgame.lens import cropped
from cgame.moment import Moment
from cgame.part import Part
from cgame.prediction import Prediction
from cgame.registry import CgameRegistry
from cgame.settings import EFFECTS, PREDICT
from cgame.shots import Shot, Shots
from engine.api import (
    MAX_CLIENTS,
    VIEW_SPAN,
    CameraOverride,
    Canvas,
    CgameHost,
    Controls,
    DrawnEntity,
    EntityType,
    EventType,
    Reason,
    Scene,
    UserCommand,
    Vec,
    heading,
)
from game.shared import configstrings as cs
from game.shared import stats
from game.shared.movement import Ground
from game.shared.teams import SIDES

P = TypeVar("P", bound=Part)


class View:
    def __init__(self, host: CgameHost, registry: CgameRegistry) -> None:
        self.host, self.registry = host, registry
        self.world, self.cvars, self.media = host.world, host.cvars, host.media
        self.collision, self.ground = host.world.collision, Ground(host.world, registry.weapons)
        self.entities: dict[ClientEntity, None] = {}  # all of them, in order of birth
        self.replicated: dict[int, ClientEntity] = {}  # those that the server still speaks of
        self.pilots: dict[int, Pilot] = {}  # the players among those, by slot
        self._types: dict[int, EntityType[Any, Any]] = {}
        self._players = [cs.read_player(host.configstring, slot) for slot in range(MAX_CLIENTS)]
        self.match = cs.read_match(host.configstring)
        self.gametype = cs.read_gametype(host.configstring)
        self.now = Moment(host.time, 0, 1)  # the end of this step
        self.predicting = False
        self._refused: set[str] = set()
        self.prediction, self.shots = Prediction(self), Shots(self)
        self.aiming, self.camera_rig = Aiming(self), Camera(self)
        self._parts = {kind: kind(self) for kind in registry.parts}

    def part(self, kind: type[P]) -> P:
        """This view's instance of a registered part."""
        found = self._parts[kind]
        assert isinstance(found, kind)
        return found

    def player(self, slot: int) -> cs.PlayerInfo:
        """Under loss, an entity can come before its player's configstring: then a stand-in."""
        return (self._players[slot] if 0 <= slot < MAX_CLIENTS else None) or cs.PlayerInfo(slot)

    @property
    def viewed(self) -> int | None:
        """The slot whose eyes these are: one's own, or that of whoever is followed."""
        return None if self.host.slot is None else self.host.stat(stats.VIEWED)

    @property
    def own(self) -> Pilot | None:
        return self.pilots.get(self.host.slot) if self.host.slot is not None else None

    @property
    def subject(self) -> Pilot | None:
        """The entity that the camera follows; None between lives."""
        viewed = self.viewed
        return self.pilots.get(viewed) if viewed is not None else None

    def is_ally(self, slot: int) -> bool:
        team = self.player(slot).team
        return team in SIDES and self.viewed is not None and team is self.player(self.viewed).team

    def play(
        self, sound: str, origin: Vec | None = None, volume: float = 1, key: Hashable = None
    ) -> None:
        """A sound from a place in the arena, or with None in the listener's head."""
        offset = None if origin is None else origin - self.camera_rig.eye
        self.media.play(self.media.sound(sound), offset, volume, key)

    def moment(self, fraction: float) -> Moment:
        return Moment(self.now.time - 1 + fraction, self.now.predicted - 1 + fraction, fraction)

    def draw_entities(self, scene: Scene, moment: Moment, mask: DrawMask) -> None:
        bits = int(mask)  # a flag's own operators are slow
        for entity in sorted(self.entities, key=attrgetter("layer")):
            if int(entity.mask) & bits:
                entity.draw(scene, moment)

    # What the engine calls:

    def update(
        self, entity: int, type: EntityType[Any, Any], message: Any, new: bool, tick: int
    ) -> None:
        if self._types.get(entity) is not type:
            self._adopt(entity, type, message)
        self.replicated[entity].update(message, new, tick)

    def remove(
        self, entity: int, type: EntityType[Any, Any], reason: Reason, message: Any, tick: int
    ) -> None:
        if self._types.get(entity) is not type:
            self._adopt(entity, type, message)
        del self._types[entity]
        self.replicated.pop(entity).removed(reason, message, tick)

    def event(self, type: EventType[Any], message: Any, origin: Vec, tick: int) -> None:
        self.registry.event_handlers[type](self, message, origin, tick)

    def configstring_changed(self, index: int) -> None:
        strings = self.host.configstring
        for first in (cs.CS_PLAYERS, cs.CS_SCORES):
            if 0 <= index - first < MAX_CLIENTS:
                self._players[index - first] = cs.read_player(strings, index - first)
        if index == cs.CS_MATCH:
            self.match = cs.read_match(strings)
        for part in self._parts.values():
            part.configstring_changed(index)

    def server_command(self, args: Sequence[str]) -> None:
        """A server can reach this table and nothing else: least of all the console."""
        if handle := self.registry.server_commands.get(args[0]):
            handle(self, args[1:])
        elif (name := args[0][:40]) not in self._refused and len(self._refused) < 64:
            self._refused.add(name)
            self.host.print(f'ignored the server command "{name}"')

    def make_command(self, number: int, controls: Controls) -> UserCommand:
        synchronous = self.cvars.read("g_synchronousClients") not in ("", "0")
        over = self.match.stage is cs.Stage.INTERMISSION
        self.predicting = bool(self.cvars[PREDICT].integer) and not (synchronous or over)
        command = self.aiming.make_command(number, controls)
        if (moved := self.prediction.run(command)) and self.predicting and (own := self.own):
            own.predicted(moved)
            if moved.fired:
                self.shots.fire(
                    Shot(moved.fired, moved.state.origin, heading(command.degrees), number)
                )
        return command

    def think(self) -> None:
        self.now = Moment(self.host.time, self.prediction.number, 1)
        self.camera_rig.think()
        self.shots.think()
        for entity in list(self.entities):
            entity.think()
        for part in self._parts.values():
            part.think()

    def draw(self, canvas: Canvas, fraction: float, override: CameraOverride | None = None) -> None:
        moment, subject = self.moment(fraction), self.subject
        centre, span, hud = override or CameraOverride(
            self.camera_rig.centre(moment), VIEW_SPAN, hud=True
        )
        all_seeing = self.host.slot is None or (subject and subject.all_seeing)
        eye = None if all_seeing else self.camera_rig.eye_at(moment)
        span = cropped(span, canvas.size)
        scene = Scene(self.world.level, centre, span, eye, self.cvars[EFFECTS].integer)
        for part in self._parts.values():
            part.draw_world(scene, moment)
        self.draw_entities(scene, moment, DrawMask.VIEW)
        canvas.scene(scene)
        if hud:
            scale = self.cvars.number("ui_scale") or 1
            overlay = canvas.fitted(*(HUD_SIZE / scale))
            for part in self._parts.values():
                part.draw_hud(overlay, moment)

    def draw_overview(self, canvas: Canvas) -> None:
        draw_overview(self, canvas)

    def camera(self, fraction: float) -> Vec:
        return self.camera_rig.centre(self.moment(fraction))

    def misses(self) -> tuple[int, Vec]:
        return self.prediction.misses, self.prediction.last_miss

    def drawn(self, fraction: float) -> Iterator[DrawnEntity]:
        moment = self.moment(fraction)
        for number, entity in self.replicated.items():
            yield DrawnEntity(number, self._types[number].name, entity.position(moment))

    def _adopt(self, number: int, type: EntityType[Any, Any], message: Any) -> None:
        entity = self.shots.match(type, message) or self.registry.entity_classes[type](self)
        entity.id, self.replicated[number], self._types[number] = number, entity, type
