"""A player's body, for the length of one life."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.api import UserCommand, Vec, heading, ticks
from game.player import Player
from game.registry import GameRegistry
from game.settings import FRIENDLY_FIRE, KNOCKBACK
from game.shared.items import MAX_HEALTH
from game.shared.messages import CUE, PLAYER, SPECTATOR, Cue, CueKind, PlayerUpdate
from game.shared.movement import MoveState, move, owner_update
from game.shared.obstacles import PLAYER_RADIUS, Obstacle
from game.shared.weapons import ROCKETS, Weapon
from game.targets import Attack, Target

if TYPE_CHECKING:
    from game.match import Match

QUAD_FACTOR = 3
SELF_DAMAGE = 0.4  # of one's own blast; its push is whole, to be ridden
ARMOR_SHARE = 2 / 3  # of each hit, while it lasts
MAX_PUSH_DAMAGE = 150  # more than this pushes no harder
SPARE_ROCKET = ticks(2)  # with none left, one comes this often, so nobody is ever helpless
PAIN_INTERVAL = ticks(0.25)


class Avatar(Target):
    type = PLAYER

    def __init__(self, match: Match, player: Player, origin: Vec) -> None:
        super().__init__(match, origin)
        self.player = player
        self.state = MoveState(origin, weapon=ROCKETS.number)
        self.give_weapon(ROCKETS)
        self.health, self.armor = MAX_HEALTH, 0
        self.quad_ends = 0  # a tick
        self.god = False
        self._next_pain = self._ran_dry = 0
        self._public: PlayerUpdate | None = None

    @property
    def aim(self) -> Vec:
        return heading(self.player.command.degrees)

    @property
    def quad(self) -> bool:
        return self.quad_ends > 0

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, PLAYER_RADIUS)

    def send(self, viewer: int | None) -> PlayerUpdate:
        player, state = self.player, self.state
        if viewer == player.slot:
            return owner_update(player.slot, state, player.command, self.quad)
        if not self._public:
            self._public = PlayerUpdate(
                player.slot,
                state.origin,
                player.command.degrees,
                state.weapon,
                self.quad,
                state.warped,
            )
        return self._public

    def changed(self) -> None:
        self._public = None
        self.origin = self.player.origin = self.state.origin
        super().changed()

    def run(self, command: UserCommand, previous: UserCommand) -> None:
        """One numbered command, one move."""
        before, match = self.state, self.match
        others = match.targets.within(self.origin, before.reach)
        others.remove(self)
        obstacles = [shape for each in others if (shape := each.obstacle)] if others else ()
        self.state, fired, pad = move(before, command, match.ground, obstacles)
        # Any input is answered, even if it changed nothing: the client may think that it did.
        if self.state != before or command[1:] != (0, 0, previous.aim, 0, 0):
            self.changed()
        if others and (command.move_x or command.move_y):
            for each in others:
                each.bumped(self.origin, Vec(command.move_x, command.move_y))
        if pad and pad.exit is not None:
            self.cue(CueKind.TELEPORT, pad.origin)
            self.cue(CueKind.TELEPORT)
        elif pad:
            self.cue(CueKind.BOOST)
        if fired:
            match.make_noise(self.origin, self.player)
            match.registry.triggers[fired.number](self)

    def think(self) -> None:
        tick = self.match.tick
        if 0 < self.quad_ends <= tick:
            self.quad_ends = 0
            self.changed()
        if self.state.rounds(ROCKETS.number):
            self._ran_dry = tick
        elif tick - self._ran_dry >= SPARE_ROCKET:
            self.give_ammo(ROCKETS, 1)
            self.changed()

    def attack(self, weapon: Weapon) -> Attack:
        return Attack(self.player, weapon.name, weapon.damage * (QUAD_FACTOR if self.quad else 1))

    def stops(self, shooter: Player | None) -> bool:
        return shooter is not self.player and not self._spared_by(shooter)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        match, player, attacker = self.match, self.player, attack.attacker
        push = min(attack.damage, MAX_PUSH_DAMAGE) * match.cvars[KNOCKBACK].value
        self.state = self.state.pushed(direction * push)
        self.changed()
        damage = round(attack.damage * (SELF_DAMAGE if attacker is player else 1))
        if self.god or damage <= 0 or self._spared_by(attacker) or match.referee.over:
            return
        absorbed = min(self.armor, round(damage * ARMOR_SHARE))
        self.armor -= absorbed
        self.health -= damage - absorbed
        player.hurt_from = (-direction).angle_degrees
        if attacker and attacker is not player:
            attacker.hits += 1
        if self.health <= 0:
            match.lives.kill(player, attack)
        elif match.tick >= self._next_pain:
            self._next_pain = match.tick + PAIN_INTERVAL
            self.cue(CueKind.PAIN)

    def give_weapon(self, weapon: Weapon) -> None:
        self.state = self.state._replace(owned=self.state.owned | 1 << weapon.number)
        self.give_ammo(weapon, weapon.ammo)

    def give_ammo(self, weapon: Weapon, rounds: int) -> None:
        rounds = min(weapon.max_ammo, self.state.rounds(weapon.number) + rounds)
        self.state = self.state.with_rounds(weapon.number, rounds)

    def warp(self, point: Vec) -> None:
        origin = self.match.ground.standing_room(point)
        self.state = self.state._replace(
            origin=origin, velocity=Vec(0, 0), warped=not self.state.warped
        )
        self.changed()

    def cue(self, kind: CueKind, origin: Vec | None = None) -> None:
        self.match.host.entities.emit(CUE, Cue(kind, self.player.slot), origin or self.origin)

    def _spared_by(self, attacker: Player | None) -> bool:
        ally = attacker is not None and attacker.is_ally(self.player)
        return ally and not self.match.cvars[FRIENDLY_FIRE].integer


def register(registry: GameRegistry) -> None:
    registry.entity_type(PLAYER)
    registry.entity_type(SPECTATOR)
    registry.event_type(CUE)
