"""Damage: splash from a blast, what a hit does to a player, and death."""

from engine.api import Vec, heading, ticks
from game.match import Attack, Avatar, GameEntity, Match, Target
from game.roster import RosterEntry
from game.settings import FRIENDLY_FIRE, KNOCKBACK
from game.shared.configstrings import Score
from game.shared.messages import CORPSE, CorpseUpdate, CueKind
from game.shared.shapes import PLAYER_RADIUS, SEAM, Box, Shape
from game.shared.weapons import SELF_DAMAGE

ARMOR_SHARE = 2 / 3  # the share of each hit that armour absorbs, until it runs out
MAX_PUSH_DAMAGE = 150  # more damage than this pushes no harder
PAIN_INTERVAL = ticks(0.25)  # between one player's cries of pain
CORPSE_LIFE = ticks(8)


def is_immune(avatar: Avatar, attacker: RosterEntry | None) -> bool:
    """Whether the attacker is a team-mate, and friendly fire is off."""
    ally = attacker is not None and attacker.is_ally(avatar.player)
    return ally and not avatar.match.cvars[FRIENDLY_FIRE].integer


def blast(match: Match, origin: Vec, radius: float, attack: Attack, spare: Target | None) -> None:
    """Deal splash damage, which falls from full at `origin` to none at `radius`.

    Walls, glass, crates and solids protect what is behind them. `spare` is left out: it is for a
    target that has already taken the direct hit.
    """
    targets = match.targets.within(origin, radius + PLAYER_RADIUS)
    # The shapes are taken first, so that a pane protects from the blast that breaks it.
    cover = [(each, shape) for each in targets if each.blocks_splash and (shape := each.obstacle)]
    for target in targets:
        point = _exposed_point(target, origin)
        if target is spare or not target.alive or match.collision.trace(origin, point):
            continue
        if any(_shelters(shape, origin, point) for owner, shape in cover if owner is not target):
            continue
        away = point - origin
        share = 1 - max(0, away.length - PLAYER_RADIUS) / radius
        direction = away.normalized() or heading(match.random.uniform(0, 360))
        if share > 0:
            felt = attack._replace(damage=attack.damage * share, point=origin, splash=True)
            target.hurt(felt, direction)


def _exposed_point(target: Target, origin: Vec) -> Vec:
    """Where a blast is felt: at a target's centre, or just off the nearest part of a solid."""
    if isinstance(box := target.obstacle, Box):
        nearest = box.nearest(origin)
        return nearest + (origin - nearest).normalized()
    return target.origin


def _shelters(shape: Shape, origin: Vec, point: Vec) -> bool:
    # A crate is shrunk, so that a blast on its face is not inside it.
    return shape.entry(origin, point, SEAM if isinstance(shape, Box) else -1) is not None


def hurt_avatar(avatar: Avatar, attack: Attack, direction: Vec) -> None:
    """Push a player, take armour and health, and kill them at 0. The immune are pushed too."""
    match = avatar.match
    player = avatar.player
    attacker = attack.attacker
    if avatar.shielded:
        return
    push = min(attack.damage, MAX_PUSH_DAMAGE) * match.cvars[KNOCKBACK].value
    avatar.push(direction * push)
    if avatar.god or attack.damage <= 0 or is_immune(avatar, attacker) or match.referee.over:
        return
    attack = attack._replace(direction=direction)
    if attacker is player:
        attack = attack._replace(damage=attack.damage * SELF_DAMAGE)
    damage = round(match.hooks.damage(avatar, attack))
    if damage <= 0 or not avatar.alive:  # a hook may have killed it
        return
    absorbed = min(avatar.armor, round(damage * ARMOR_SHARE))
    taken = absorbed + min(avatar.health, damage - absorbed)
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
    match.hooks.damaged(avatar, attack._replace(damage=taken))
    if avatar.health <= 0:
        kill_avatar(avatar, attack)
    elif match.tick >= avatar.next_pain_tick:
        avatar.next_pain_tick = match.tick + PAIN_INTERVAL
        avatar.cue(CueKind.PAIN)


def kill_avatar(avatar: Avatar, attack: Attack) -> None:
    """Replace a player with a corpse, tell everyone, and count the frag and the death."""
    if not avatar.alive:
        return
    match = avatar.match
    player = avatar.player
    killer = attack.attacker
    avatar.cue(CueKind.DEATH)
    Corpse(match, avatar).spawn()
    avatar.destroy()
    player.killer = killer.name if killer and killer is not player else ""
    killer_slot = str(killer.slot) if killer and killer in match.players else ""
    match.host.send_command(None, "obituary", str(player.slot), killer_slot, attack.cause)
    if match.scoring:
        match.players.award(player, Score(deaths=1))
        if killer and killer.is_enemy(player):
            match.players.award(killer, Score(frags=1))
    match.hooks.killed(player, attack)


class Corpse(GameEntity):
    """It is only for show. The server leaves it where the player died, and clients shatter it."""

    type = CORPSE

    def __init__(self, match: Match, avatar: Avatar) -> None:
        super().__init__(match, avatar.origin)
        player = avatar.player
        velocity = avatar.state.velocity
        angle = player.command.degrees
        self._update = CorpseUpdate(self.origin, angle, player.slot, velocity, match.tick)
        self._end_tick = match.tick + CORPSE_LIFE

    def send(self, viewer: int | None) -> CorpseUpdate:
        return self._update

    def think(self) -> None:
        if self.match.tick >= self._end_tick:
            self.destroy()
