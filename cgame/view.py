"""One client's view of one map, and the base classes of the two kinds of thing that are in it.

A ClientEntity is anything with a place in the arena. A Part is anything that a view has exactly
one of. The View holds them all and each holds the View, which is why the three share this file.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Enum, IntEnum, IntFlag, auto
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from cgame.camera import CameraRig, ScreenProjection
from cgame.clock import Moment, Schedule
from cgame.settings import FLASHES
from engine.api import (
    MAX_CLIENTS,
    ZERO,
    CameraOverride,
    Canvas,
    CgameHost,
    Collision,
    Controls,
    Cvars,
    Media,
    Reason,
    Scene,
    ShownEffect,
    UserError,
    Vec,
    World,
    told_numbers,
)
from game.shared import configstrings as cs
from game.shared import stats
from game.shared.catalogue import Catalogue
from game.shared.items import ItemKind, weapon_item
from game.shared.movement import MoveWorld
from game.shared.shapes import Obstacle
from game.shared.teams import SIDES
from game.shared.weapons import Weapon, read_tuning

P = TypeVar("P", bound="Part")
E = TypeVar("E", bound="ClientEntity")
N = TypeVar("N", Weapon, ItemKind)


def _renumbered(ours: Mapping[int, N], told: Mapping[str, int]) -> dict[int, N]:
    kept = {number: each for number, each in ours.items() if each.name not in told}
    return kept | {told[each.name]: each for each in ours.values() if each.name in told}


class View:
    """What entities and parts may read and call. client_game.py keeps it up to date."""

    def __init__(
        self,
        host: CgameHost,
        weapons: Mapping[int, Weapon],
        items: Mapping[int, ItemKind],
        catalogue: Catalogue,
    ) -> None:
        self.host: CgameHost = host  # the engine
        self.cvars: Cvars = host.cvars  # those that cgame has declared
        self.media: Media = host.media  # sprites and sounds
        self.world: World = host.world  # the map
        self.collision: Collision = host.world.collision  # its walls
        # These go by the server's numbers, which for a mod's need not be ours.
        told = told_numbers(host.configstring, "weapon")
        renumbered = _renumbered(weapons, told).items()
        self.untuned = {number: each.numbered(number) for number, each in renumbered}
        self.weapons = {  # with this match's figures
            number: read_tuning(weapon, host.configstring(cs.CS_WEAPONS + number))
            for number, weapon in self.untuned.items()
        }
        self.items = _renumbered(items, told_numbers(host.configstring, "item"))
        self.items |= {each.number: each for each in map(weapon_item, self.untuned.values())}
        self.move_world = MoveWorld(host.world, self.weapons)
        self.now: Moment = Moment(host.time, 0, 1)  # the end of this step
        # Calls that wait for the interpolated clock
        self.schedule: Schedule = Schedule(lambda: self.now.time)
        self.buttons: int = 0  # those of this client's newest command, such as ALT and USE
        self.predicting = False  # whether this client's player is shown ahead of the server
        self.bare = False  # whether it shows only what the server has, as in X-ray's SERVER view
        self.camera_rig = CameraRig(host.world.level.size, host.cvars)
        self.projection: ScreenProjection = ScreenProjection()  # of the frame being drawn
        self.last_camera: CameraOverride | None = None  # as that frame's scene ended up
        self.seats: Sequence[View] = (self,)  # in that frame: every view that is in the window
        self.entities: dict[ClientEntity, None] = {}  # all of them, as a set that keeps its order
        self.replicated: dict[int, ClientEntity] = {}  # by id: those sent, and not yet removed
        self._parts: dict[type[Part], Part] = {}
        self._unmade: list[type[Part]] = []
        # Most parts have only one or two of the hooks. Those that have each, in drawing order:
        self.thinking_parts: list[Part] = []
        self.world_parts: list[Part] = []
        self.hud_parts: list[Part] = []
        self.control_parts: list[Part] = []
        # Parsed from configstrings:
        self._players = [cs.read_player(host.configstring, slot) for slot in range(MAX_CLIENTS)]
        self.match = cs.read_match(host.configstring)
        self.gametype = cs.read_gametype(host.configstring, catalogue)

    def part(self, kind: type[P]) -> P:
        """This view's instance of a registered part."""
        found = self._parts.get(kind) or self._make_part(kind)
        assert isinstance(found, kind)
        return found

    def _make_parts(self, kinds: Sequence[type[Part]]) -> None:
        """A constructor may ask for a later part, which is then made early but keeps its place."""
        order = [*self._parts, *kinds]
        self._unmade = list(kinds)
        self._parts = {kind: self.part(kind) for kind in order}
        parts = self._parts.items()
        self.thinking_parts = [it for kind, it in parts if kind.think is not Part.think]
        self.world_parts = [it for kind, it in parts if kind.draw_world is not Part.draw_world]
        self.hud_parts = [it for kind, it in parts if kind.draw_hud is not Part.draw_hud]
        self.control_parts = [
            it for kind, it in parts if kind.filter_controls is not Part.filter_controls
        ]

    def _make_part(self, kind: type[Part]) -> Part:
        if kind not in self._unmade:
            raise UserError(f"{kind.__name__} is not a part of this view, or is still being made")
        self._unmade.remove(kind)
        self._parts[kind] = kind(self)
        return self._parts[kind]

    def parts(self) -> Iterable[Part]:
        """All of them, in drawing order."""
        return self._parts.values()

    def find(self, kind: type[E]) -> list[E]:
        """The replicated entities of one class."""
        return [each for each in self.replicated.values() if isinstance(each, kind)]

    def player(self, slot: int) -> cs.PlayerInfo:
        """A player's name, team and score.

        Under loss, a player's entity can arrive before their configstring. Until that comes, and
        for an empty slot, the result has default values.
        """
        return (self._players[slot] if 0 <= slot < MAX_CLIENTS else None) or cs.PlayerInfo(slot)

    def connected_players(self) -> list[cs.PlayerInfo]:
        return [each for each in self._players if each]

    @property
    def viewed_slot(self) -> int | None:
        """The player whom the camera and HUD show: oneself, or whoever a spectator follows.

        It is None in X-ray's view of the server, which belongs to no player.
        """
        return None if self.host.slot is None else self.host.stat(stats.VIEWED)

    @property
    def highlighted_slot(self) -> int | None:
        """The player whom the window's HUD picks out. With several seats it favours none."""
        return self.viewed_slot if len(self.seats) == 1 else None

    @property
    def eye(self) -> Vec:
        """Where the viewed player is or, between lives, last was."""
        return self.camera_rig.eye

    def is_ally(self, slot: int) -> bool:
        """Whether this player is on the viewed player's team."""
        team = self.player(slot).team
        viewed = self.viewed_slot
        together = team in SIDES or self.gametype.coop
        return together and viewed is not None and team is self.player(viewed).team

    @property
    def flashes(self) -> bool:
        """Whether anything may flash, flicker or blink. Each effect that would must ask."""
        return bool(self.cvars[FLASHES].integer)

    def play(
        self, sound: str, origin: Vec | None = None, volume: float = 1, key: Hashable = None
    ) -> None:
        """Play a sound from a place in the arena or, with no origin, from no direction.

        Seats share one pair of speakers. If several play a sound with one `key`, it is heard once.
        """
        offset = None if origin is None else origin - self.camera_rig.ear
        self.media.play(self.media.sound(sound), offset, volume, key)

    def moment(self, fraction: float) -> Moment:
        """The instant this far through the last step: 0 is its start, and 1 is `now`."""
        return Moment(self.now.time - 1 + fraction, self.now.predicted - 1 + fraction, fraction)

    def draw_entities(self, scene: Scene, moment: Moment, mask: DrawMask) -> None:
        """Draw each entity whose mask shares a bit with this one, lowest layer first."""
        bits = int(mask)  # a flag's own operators are slow
        for entity in sorted(self.entities, key=attrgetter("layer")):
            if int(entity.mask) & bits:
                entity.draw(scene, moment)


class Shot(NamedTuple):
    """A shot that prediction says this client's newest command has fired."""

    weapon: Weapon
    origin: Vec
    aim: Vec  # a unit vector
    number: int  # of the command
    alt: bool = False  # it is the weapon's other shot

    @property
    def tick(self) -> int:
        """When it was at `origin`, on the predicted clock."""
        return self.number - 1


class DrawMask(IntFlag):
    """Which passes draw an entity. With NONE, it is drawn only if other code calls its `draw`."""

    NONE = 0
    VIEW = 1  # the other bits are for a part that makes a pass of its own, with `draw_entities`


class HudPlace(Enum):
    """Where a part's `draw_hud` draws, when several seats are in the window."""

    EACH_PICTURE = auto()  # in each view of a split screen; on a shared one, for the first seat
    EACH_SEAT = auto()  # in each view of a split screen; on a shared one, for every seat
    OWN_VIEW = auto()  # in each view of a split screen, and not on a shared one
    WINDOW = auto()  # once, for the first seat, over the whole window


class Layer(IntEnum):
    """Drawing order, lowest first."""

    FLOOR = 0
    ITEM = 1
    BODY = 2
    PLAYER = 3
    AIR = 4
    TOP = 5  # over explosions


class Inspectable:
    """What X-ray asks of a part or an entity. Most need none of it.

    X-ray shows a past moment by giving a new cgame the last 1.6 s of input before it, and the last
    10 s of commands. The last two hooks are for state that builds up over longer than that.
    """

    def clickable_effects(self) -> Iterable[ShownEffect]:
        """What it shows that can be clicked, to find the packet that caused it."""
        return ()

    def save_for_rewind(self) -> Sequence[float]:
        """Such state, as numbers. A capture stores them, so do not change what they mean."""
        return ()

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        """Take on the state that `save_for_rewind` gave in the real match."""


class ClientEntity(Inspectable):
    """Something in the arena: sent by the server, as a rocket is, or made here, as an explosion is.

    Constructing one adds it to the view. It then thinks and is drawn until it calls `delete`.
    """

    mask = DrawMask.VIEW  # which passes draw it
    layer = Layer.AIR  # what it is drawn over and under
    predicting_slot: int | None = None  # on a shared screen, that seat draws it

    def __init__(self, view: View) -> None:
        self.view: View = view  # the view that it is in
        self.id: int = 0  # the server's number for it; 0 if the server has not sent it
        self.origin: Vec = ZERO  # set it in `update`
        view.entities[self] = None

    def update(self, message: Any, new: bool, tick: int) -> None:
        """The server has sent its whole state, in the snapshot of `tick`.

        `new` means that it has just come into this client's view. It may have been spawned long
        before.
        """

    def removed(self, reason: Reason, message: Any, tick: int) -> None:
        """It has been destroyed, or has left this client's view. No more updates will come.

        If every update was lost, this is the first call that it gets. An override may put off
        `delete`, to fade out for example.
        """
        self.delete()

    def think(self) -> None:
        """Called once in each 60 Hz step, after the step's messages."""

    def position(self, moment: Moment) -> Vec:
        """Where it is shown at this moment."""
        return self.origin

    def draw(self, scene: Scene, moment: Moment) -> None:
        """Add its sprites and lights to the scene."""

    @property
    def obstacle(self) -> Obstacle | None:
        """If it blocks players, its shape, at the place where the server last said it was."""
        return None

    def delete(self) -> None:
        """Leave the view: it no longer thinks, and is not drawn."""
        self.view.entities.pop(self, None)


class Part(Inspectable):
    """Anything that a view has one of, such as a HUD element or the particle system.

    Override the hooks that you need. Frames can be skipped, so the two that draw must change
    nothing that later steps depend on.
    """

    hud_place = HudPlace.EACH_PICTURE  # where `draw_hud` draws
    draws_for_server = False  # whether `draw_world` also runs for X-ray's bare SERVER view

    def __init__(self, view: View) -> None:
        self.view: View = view  # the view that it was made for

    def think(self) -> None:
        """Called once in each 60 Hz step, after the entities have thought."""

    def configstring_changed(self, index: int) -> None:
        """Called when the server has changed a configstring. `host.configstring` reads it."""

    def filter_controls(self, controls: Controls) -> Controls:
        """Called in each step with what this seat asks for. Return what its player is to do."""
        return controls

    def replaces_shot(self, shot: Shot) -> bool:
        """This client is predicted to fire. Return True if you show that, in the weapon's place."""
        return False

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        """Add to the scene, before the entities do."""

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        """Draw over the scene. At `ui_scale 1` the canvas is at least 640 by 400 units."""
