"""cgame's entry points: the engine's `Cgame` contract, which engine/api/cgame.py describes.

In each step the engine calls `make_command`, then hands over what the server has sent (`update`,
`remove`, `event` and the rest), and then calls `think`. Between steps it calls `draw`, any number
of times. This file only passes those calls on, to the entities and parts that the registry lists.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from cgame import drawing
from cgame.clock import Moment
from cgame.command_builder import CommandBuilder
from cgame.controlled import PlayerEntities
from cgame.hud.messages import MessageArea
from cgame.hud.scoreboard import draw_overview
from cgame.multiseat import screens
from cgame.precache import precache
from cgame.projectile import Projectile
from cgame.registry import CgameRegistry
from cgame.settings import INTERPOLATE, PREDICT
from cgame.shots import PredictedShots
from cgame.solids import Solids
from cgame.view import ClientEntity, Inspectable, P, Shot, View
from engine.api import (
    DASH,
    MAX_CLIENTS,
    SHOWN_AHEAD,
    CameraOverride,
    Canvas,
    Cgame,
    CgameHost,
    Controls,
    DrawnEntity,
    EntityType,
    EventType,
    PredictionReport,
    Reason,
    Rect,
    ShownEffect,
    UserCommand,
    Vec,
    heading,
)
from game.shared import configstrings as cs
from game.shared.teams import Team
from game.shared.weapons import read_tuning

MAX_LOGGED_COMMANDS, MAX_LOGGED_NAME = 64, 40  # unknown server commands; characters of each


class ClientGame(View):
    """One client's cgame, for the length of one map. Entities and parts know it only as a View."""

    def __init__(self, host: CgameHost, registry: CgameRegistry) -> None:
        super().__init__(host, registry.weapons, registry.items, registry.catalogue)
        self.registry = registry
        mutators = cs.read_mutators(host.configstring, registry.catalogue)
        self.move_world.rules = registry.move_rules(mutators)
        self._types: dict[int, EntityType[Any, Any]] = {}  # of the replicated entities, by id
        self._logged_commands: set[str] = set()
        self._add_part(Solids(self))
        self.player_entities = self._add_part(PlayerEntities(self, registry.prediction))
        self.prediction = self.player_entities.prediction
        self._command_builder = self._add_part(CommandBuilder(self))
        self._shots = self._add_part(
            PredictedShots(self, registry.entity_classes, registry.shot_predictors)
        )
        in_force = None, self.gametype, *mutators
        self._make_parts([kind for kind, rules in registry.parts if rules in in_force])

    def _add_part(self, part: P) -> P:
        self._parts[type(part)] = part
        return part

    def precache(self, window: Canvas, picture: Canvas, span: Vec) -> Iterator[None]:
        return precache(self, window, picture, span)

    # To the server.

    def make_command(self, number: int, controls: Controls) -> UserCommand:
        """Build this step's user command, and show its outcome without waiting for the server."""
        synchronous = self.cvars.read("g_synchronousClients") not in ("", "0")
        over = self.match.stage is cs.Stage.INTERMISSION
        self.predicting = bool(self.cvars[PREDICT].integer) and not (synchronous or over)
        interpolating = self.cvars[INTERPOLATE].integer
        view_time = self.host.view_time if interpolating else self.host.newest_tick
        for part in self.control_parts:
            controls = part.filter_controls(controls)
        command = self._command_builder.build(number, controls).with_view_time(view_time)
        # The server must not rewind a door that this shot was aimed past as prediction showed it.
        solids = self.part(Solids).all
        self.buttons = command.buttons
        may_shoot = command.buttons & ~DASH
        if may_shoot and any(each.is_shown_ahead(self.now) for each in solids):
            command = command._replace(buttons=command.buttons | SHOWN_AHEAD)
        moved = self.prediction.run(command)
        own = self.player_entities.own
        if moved and own and self.predicting:
            own.show_predicted(moved)
            if moved.fired:
                aim = heading(command.degrees)
                self._shots.fire(Shot(moved.fired, moved.state.origin, aim, number, moved.alt))
        return command

    # From the server.

    def update(
        self, entity: int, type: EntityType[Any, Any], message: Any, new: bool, tick: int
    ) -> None:
        self._find_or_create(entity, type, message).update(message, new, tick)

    def remove(
        self, entity: int, type: EntityType[Any, Any], reason: Reason, message: Any, tick: int
    ) -> None:
        """If every update was lost, the entity is created just to be told of its removal."""
        found = self._find_or_create(entity, type, message)
        del self.replicated[entity], self._types[entity]
        found.removed(reason, message, tick)

    def _find_or_create(self, id: int, type: EntityType[Any, Any], message: Any) -> ClientEntity:
        """The entity with this id. A new id goes to one's own predicted shot, if it is that."""
        if self._types.get(id) is not type:
            entity = self._shots.claim(type, message) or self.registry.entity_classes[type](self)
            entity.id = id
            self.replicated[id] = entity
            self._types[id] = type
        return self.replicated[id]

    def event(self, type: EventType[Any], message: Any, origin: Vec, tick: int) -> None:
        self.registry.event_handlers[type](self, message, origin, tick)

    def configstring_changed(self, index: int) -> None:
        strings = self.host.configstring
        for first in (cs.CS_PLAYERS, cs.CS_SCORES):
            if 0 <= index - first < MAX_CLIENTS:
                self._players[index - first] = cs.read_player(strings, index - first)
        if weapon := self.untuned.get(index - cs.CS_WEAPONS):
            self.weapons[weapon.number] = read_tuning(weapon, strings(index))
        if index == cs.CS_MATCH:
            self.match = cs.read_match(strings)
        for part in self._parts.values():
            part.configstring_changed(index)

    def server_command(self, args: Sequence[str]) -> None:
        """Run a registered handler. Any other command is logged once: none reaches the console."""
        logged = self._logged_commands
        name = args[0][:MAX_LOGGED_NAME]
        if handle := self.registry.server_commands.get(args[0]):
            handle(self, args[1:])
        elif name not in logged and len(logged) < MAX_LOGGED_COMMANDS:
            logged.add(name)
            self.host.print(f'ignored the server command "{name}"')

    # The end of each step.

    def think(self) -> None:
        self.now = Moment(self.host.time, self.prediction.newest, 1)
        viewed = self.player_entities.viewed
        own = self.player_entities.own
        pointer = self._command_builder.pointer if viewed is own else None
        self.camera_rig.think(
            viewed.pose(self.now) if viewed else None, pointer, self.host.shared_screen
        )
        self._shots.drop_unclaimed()
        for entity in list(self.entities):
            entity.think()
        self.schedule.run_due()
        for part in self.thinking_parts:
            part.think()

    # Each frame.

    def draw(self, canvas: Canvas, fraction: float, override: CameraOverride | None = None) -> None:
        drawing.draw_alone(self, canvas, fraction, override)

    def camera(self, fraction: float) -> Vec:
        return drawing.camera_centre(self, self.moment(fraction))

    # `MultiseatCgame`.

    @property
    def needs_view(self) -> bool:
        """A player who is waiting for a turn does not."""
        waiting = self.host.slot is not None and self.player(self.host.slot).team is Team.SPECTATOR
        return not (waiting and self.host.configstring(cs.CS_STANDINGS))

    def draw_split(
        self, window: Canvas, fraction: float, boxes: Mapping[Cgame, Rect], spare: Rect | None
    ) -> None:
        if spare:
            draw_overview(self, window.region(spare))
        screens.draw_split(cast(Mapping[View, Rect], boxes), window, fraction)

    def draw_shared(
        self, window: Canvas, fraction: float, seats: Sequence[Cgame], arena: Rect
    ) -> None:
        screens.draw_shared(cast(Sequence[View], seats), window, fraction, arena)

    def sharing_refused(self, why: str) -> None:
        self.part(MessageArea).print([f"^3The screen is split: {why}"])

    # `InspectedCgame`.

    def place(self, origins: Mapping[int, Vec], tick: int | None) -> None:
        for entity, origin in origins.items():
            if isinstance(found := self.replicated.get(entity), Projectile):
                found.place(origin, tick if self.cvars[INTERPOLATE].integer else None)

    def place_of(self, slot: int, fraction: float) -> Vec | None:
        found = self.player_entities.by_slot.get(slot)
        return found.position(self.moment(fraction)) if found else None

    def prediction_report(self) -> PredictionReport:
        it = self.prediction
        own = self.player_entities.own
        origin = own.position(self.now) if own else None
        return PredictionReport(
            origin, it.confirmed, it.shots, it.misses, it.last_miss, it.replayed
        )

    def clickable_effects(self) -> Iterator[ShownEffect]:
        for each in (*self._parts.values(), *self.entities):
            yield from each.clickable_effects()

    def save(self) -> dict[str, Sequence[float]]:
        return {name: saved for name, each in self._savers() if (saved := each.save_for_rewind())}

    def restore(self, saved: Mapping[str, Sequence[float]]) -> None:
        for name, each in self._savers():
            if name in saved and list(saved[name]) != list(each.save_for_rewind()):
                each.restore_for_rewind(saved[name])

    def _savers(self) -> Iterator[tuple[str, Inspectable]]:
        yield from ((kind.__name__, part) for kind, part in self._parts.items())
        yield from ((str(id), entity) for id, entity in self.replicated.items())

    def drawn(self, fraction: float) -> Iterator[DrawnEntity]:
        moment = self.moment(fraction)
        for id, entity in self.replicated.items():
            yield DrawnEntity(id, self._types[id].name, entity.position(moment))
