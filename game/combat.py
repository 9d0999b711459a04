"""Damage: splash from a blast, what a hit does to a player, and death."""

from engine.api import Vec, heading, ticks
from game.match import Attack, Avatar, GameEntity, Match, Target
from game.registry import GameRegistry
from game.settings import KNOCKBACK
from game.shared.messages import CORPSE, CorpseUpdate, CueKind
from game.shared.obstacles import PLAYER_RADIUS
from game.spawning import RESPAWN_DELAY, remove_from_arena

SELF_DAMAGE = 0.4  # the share of their own blast that hurts a player; its push is not reduced
ARMOR_SHARE = 2 / 3  # the share of each hit that armour absorbs, until it runs out
MAX_PUSH_DAMAGE = 150  # more damage than this pushes no harder
PAIN_INTERVAL = ticks(0.25)  # between one player's cries of pain
CORPSE_LIFE = ticks(8)


def blast(match: Match, origin: Vec, radius: float, attack: Attack, spare: Target | None) -> None:
    """Deal splash damage, which falls from full at `origin` to none at `radius`.

    Walls, glass and crates protect what is behind them. `spare` is left out: it is for a target
    that has already taken the direct hit.
    """
    match.make_noise(origin, None)
    targets = match.targets.within(origin, radius + PLAYER_RADIUS)
    cover = [each for each in targets if each.blocks_splash]
    for target in targets:
        if target is spare or not target.alive or match.collision.trace(origin, target.origin):
            continue
        if cover and _is_behind_cover(target, origin, cover):
            continue
        away = target.origin - origin
        share = 1 - max(0, away.length - PLAYER_RADIUS) / radius
        direction = away.normalized() or heading(match.random.uniform(0, 360))
        target.hurt(Attack(attack.attacker, attack.cause, attack.damage * share), direction)


def _is_behind_cover(target: Target, origin: Vec, cover: list[Target]) -> bool:
    # The radius of -1 shrinks each shape, so that a blast on a crate's face is not inside it.
    shapes = (each.obstacle for each in cover if each is not target)
    return any(each and each.entry(origin, target.origin, -1) is not None for each in shapes)


def hurt_avatar(avatar: Avatar, attack: Attack, direction: Vec) -> None:
    """Push a player, take armour and health, and kill them at 0. The immune are pushed too."""
    match, player, attacker = avatar.match, avatar.player, attack.attacker
    push = min(attack.damage, MAX_PUSH_DAMAGE) * match.cvars[KNOCKBACK].value
    avatar.state = avatar.state.pushed(direction * push)
    avatar.changed()
    damage = round(attack.damage * (SELF_DAMAGE if attacker is player else 1))
    if avatar.god or damage <= 0 or avatar.is_immune_to(attacker) or match.referee.over:
        return
    absorbed = min(avatar.armor, round(damage * ARMOR_SHARE))
    avatar.armor -= absorbed
    avatar.health -= damage - absorbed
    player.hurt_from = (-direction).angle_degrees
    if attacker and attacker is not player:
        attacker.hits += 1
    match.host.trace_event(
        "hit",
        attacker=attacker.slot if attacker else None,
        victim=player.slot,
        weapon=attack.cause,
        damage=damage,
        fatal=avatar.health <= 0,
    )
    if avatar.health <= 0:
        kill_avatar(avatar, attack)
    elif match.tick >= avatar.next_pain_tick:
        avatar.next_pain_tick = match.tick + PAIN_INTERVAL
        avatar.cue(CueKind.PAIN)


def kill_avatar(avatar: Avatar, attack: Attack) -> None:
    """Replace a player with a corpse, tell everyone, and have the mode score the death."""
    match, player, killer = avatar.match, avatar.player, attack.attacker
    avatar.cue(CueKind.DEATH)
    Corpse(match, avatar).spawn()
    remove_from_arena(match, player)
    player.respawn_tick = match.tick + RESPAWN_DELAY
    player.killer = killer.name if killer and killer is not player else ""
    killer_slot = str(killer.slot) if killer and killer in match.players else ""
    match.host.send_command(None, "obituary", str(player.slot), killer_slot, attack.cause)
    if match.referee.scoring:
        match.mode.killed(player, killer)


class Corpse(GameEntity):
    """It is only for show. The server leaves it where the player died, and clients slide it."""

    type = CORPSE

    def __init__(self, match: Match, avatar: Avatar) -> None:
        super().__init__(match, avatar.origin)
        player, velocity = avatar.player, avatar.state.velocity
        angle = player.command.degrees
        self._update = CorpseUpdate(self.origin, angle, player.slot, velocity, match.tick)
        self._end_tick = match.tick + CORPSE_LIFE

    def send(self, viewer: int | None) -> CorpseUpdate:
        return self._update

    def think(self) -> None:
        if self.match.tick >= self._end_tick:
            self.destroy()


def register(registry: GameRegistry) -> None:
    registry.entity_type(CORPSE)
