"""The server's half of a living player. user_commands.py moves it, and combat.py hurts it."""

from engine.api import ShotTraced, Vec, ticks
from game.combat import hurt_avatar, is_immune
from game.match import Attack, Avatar, GameEntity, Match, Player, Target
from game.roster import RosterEntry
from game.settings import SPAWN_SHIELD
from game.shared.messages import PLAYER, PlayerUpdate
from game.shared.movement import owner_update, public_update
from game.shared.shapes import PLAYER_RADIUS, Obstacle
from game.shared.weapons import ROCKETS
from game.weapons.parry import can_be_parried, parry, send_back

RESPAWN_DELAY = ticks(2)
SPARE_ROCKET_INTERVAL = ticks(2)  # a player with no rockets gets one after this long


class ServerAvatar(Avatar):
    """An Avatar with the rules attached: what is sent of it, its timers, and what shots do."""

    type = PLAYER

    def __init__(self, match: Match, player: Player, origin: Vec) -> None:
        super().__init__(match, player, origin)
        self._had_rockets_tick = 0
        self._warped = self.state.warped  # as of the last `changed`
        self._update_for_others: PlayerUpdate | None = None  # cached until the next change
        self._hidden_from: set[int] = set()  # the slots that a hook keeps it from
        if shield := ticks(match.cvars[SPAWN_SHIELD].value):
            self.shield_ends = match.tick + shield
        self.give_weapon(ROCKETS)

    def send(self, viewer: int | None) -> PlayerUpdate | None:
        """Its owner gets the whole state, to predict from. Others get what they need to draw it."""
        player = self.player
        if viewer == player.slot:
            return owner_update(player.slot, self.state, player.command, self.quad, self.shielded)
        if viewer is not None and self.match.hooks.hides_players and self._hides_from(viewer):
            return None
        if not self._update_for_others:
            aim = player.command.degrees
            update = public_update(player.slot, self.state, aim, self.quad, self.shielded)
            self._update_for_others = update
        return self._update_for_others

    def _hides_from(self, slot: int) -> bool:
        """A spectator is sent what the player that they follow is sent."""
        viewer = self.match.players[slot]
        viewer = viewer.following or viewer
        return viewer is not self.player and not self.match.hooks.may_see(viewer, self)

    def changed(self) -> None:
        """Call this after any change to `state`: it also copies the origin out of it."""
        self._update_for_others = None
        if self.state.warped != self._warped:
            self._warped = self.state.warped
            self.history.clear()
        self.origin = self.player.origin = self.state.origin
        super().changed()

    def move_to(self, origin: Vec) -> None:
        """A client cannot foresee this, so for a player it is a teleport."""
        self.warp(origin)

    def think(self) -> None:
        tick = self.match.tick
        if 0 < self.quad_ends <= tick:
            self.quad_ends = 0
            self.changed()
        if self.shielded and self.match.referee.state.frozen:  # its time starts with play
            self.shield_ends += 1
        elif 0 < self.shield_ends <= tick:
            self.drop_shield()
        if self.state.rounds(ROCKETS.number) or not self.has_weapon(ROCKETS):
            self._had_rockets_tick = tick
        elif tick - self._had_rockets_tick >= SPARE_ROCKET_INTERVAL:
            self.give_ammo(ROCKETS, 1)
        if self.match.hooks.hides_players:
            self._follow_hiding()

    def _follow_hiding(self) -> None:
        """Have the engine call `send` again if a client has just gained or lost the right to it."""
        people = (each.slot for each in self.match.players if not each.is_bot)
        hidden_from = set(filter(self._hides_from, people))
        if hidden_from != self._hidden_from:
            self._hidden_from = hidden_from
            self.changed()

    def destroy(self) -> None:
        """Its player respawns as after a death, but nothing is scored or announced."""
        if self.player.avatar is self:
            self.player.avatar = None
            self.player.respawn_tick = self.match.tick + RESPAWN_DELAY
            self.match.hooks.despawning(self)
        super().destroy()

    # As a Target:

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, PLAYER_RADIUS)

    @property
    def velocity(self) -> Vec:
        return self.state.velocity

    def stops(self, shooter: RosterEntry | None) -> bool:
        return shooter is not self.player and not is_immune(self, shooter)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        if self.alive:
            hurt_avatar(self, attack, direction)

    def turns_back(self, shot: GameEntity, point: Vec) -> bool:
        if self.state.dashing and can_be_parried(shot):
            parry(self, shot, point)
            return True
        return False

    def parry(self, aim: Vec, damage: float = 0) -> None:
        send_back(self, aim, damage)

    def trace(
        self, end: Vec, radius: float = 0, bounce: Vec | None = None
    ) -> list[tuple[Vec, Target]]:
        match = self.match
        start = self.origin if bounce is None else bounce
        if wall := match.collision.trace(start, end):
            end = wall.origin
        sight = self.sight
        targets = match.targets
        gone = [(it, it.shape_in(sight)) for it in targets.lately_removed if it.stops(self.player)]
        if cover := targets.hits_among(gone, start, end, radius):
            end = start.interpolate_to(end, cover[0][0])
        shapes = [(it, it.shape_in(sight)) for it in targets if it.stops(self.player)]
        hits = targets.hits_among(shapes, start, end, radius)
        if bounce is None:
            match.host.tap_shot(ShotTraced(end, radius, tuple(target.id for _, target in hits)))
        return [(start.interpolate_to(end, fraction), target) for fraction, target in hits]
