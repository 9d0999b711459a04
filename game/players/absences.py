"""Changing team, watching and leaving: what is kept of a player, so that none of those is a gain.

A life that is left under fire is lost, as if the attack had been fatal. Any other is only
interrupted: the next one lacks the health, armour and ammo that it had used up. A wait to respawn
goes on. Somebody who leaves and comes back is the same `Player`, so modes and mods remember them.
Nobody shares a team's win by changing sides, or by watching it be won.
"""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from engine.api import MAX_CLIENTS, Client, UserCommand, Vec, ticks
from game.combat import kill_avatar
from game.entities.monster import Monster
from game.entities.player import RESPAWN_DELAY
from game.match import Attack, Avatar, Hooks, Match, Player, Target
from game.mode import Mode
from game.settings import TIMELIMIT
from game.shared.configstrings import Score
from game.shared.movement import DASH_INTERVAL, DASH_TIME, MoveState
from game.shared.teams import SIDES, Team
from game.shared.weapons import SHOT_RADIUS
from game.weapons.projectile import ServerProjectile

UNDER_FIRE = ticks(3)  # after a hit
SHOT_FORESIGHT = 1.0  # seconds: a shot that would arrive this soon is an attack
MONSTER_RANGE = 320  # units: so is a monster that is this near, with no wall between
CHOOSING_TIME = ticks(10)  # in which somebody who was put on a losing side may choose the other


class _Supplies(NamedTuple):
    health: int
    armor: int
    state: MoveState  # for the ammo


@dataclass
class _Record:
    """What is known of a player since their last death."""

    issued: _Supplies | None = None  # what the rules gave their present or interrupted life
    last_hit: tuple[int, Attack] | None = None  # and its tick
    interrupted: Avatar | None = None
    respawn_tick: int = 0
    left_at: dict[Team, tuple[int, Vec]] = field(default_factory=dict)  # a tick, and a place


class Absences(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._records: dict[Player, _Record] = defaultdict(_Record)
        self._departed: deque[Player] = deque(maxlen=MAX_CLIENTS)  # the newest first

    def reset(self) -> None:
        self._records.clear()

    def damaged(self, victim: Target, attack: Attack) -> None:
        if isinstance(victim, Avatar) and attack.attacker is not victim.player:
            self._records[victim.player].last_hit = self.match.tick, attack

    def killed(self, victim: Player, attack: Attack) -> None:
        self._records.pop(victim, None)

    # Going:

    def step_out(self, player: Player) -> None:
        """Call this before a player leaves their team or the match. A bot has no say in that."""
        if player.is_bot or not player.playing or self.match.referee.over:
            return
        if self.match.scoring:
            self._interrupt_life(player)
        if self.match.cvars[TIMELIMIT].value and not self.match.gametype.coop:
            self._give_up_lead(player)

    def _interrupt_life(self, player: Player) -> None:
        if player.avatar and (attack := self._attack_on(player.avatar)):
            kill_avatar(player.avatar, attack)
        record = self._records[player]
        record.respawn_tick = max(record.respawn_tick, player.respawn_tick)
        if avatar := player.avatar:
            record.interrupted = avatar
            record.left_at[player.team] = self.match.tick, avatar.origin

    def remember(self, player: Player) -> None:
        """A player has left the match."""
        if not player.is_bot:
            self._departed.appendleft(player)

    def _attack_on(self, avatar: Avatar) -> Attack | None:
        """What it would escape by going now. A team-mate is not blamed for that death."""
        if avatar.shielded or avatar.god:
            return None
        hit = self._records[avatar.player].last_hit
        recent = hit[1] if hit and self.match.tick - hit[0] <= UNDER_FIRE else None
        attack = recent or self._coming_attack(avatar)
        if attack and attack.attacker:
            enemy = attack.attacker.playing and not attack.attacker.is_ally(avatar.player)
            return attack if enemy else attack._replace(attacker=None)
        return attack

    def _coming_attack(self, avatar: Avatar) -> Attack | None:
        match = self.match
        for each in match.entities:
            if isinstance(each, ServerProjectile) and avatar.stops(each.shooter):
                end = each.origin.moved(each.velocity, SHOT_FORESIGHT)
                hits = match.trace(each.origin, end, max(SHOT_RADIUS, each.weapon.splash / 2))
                if any(target is avatar for _, target in hits):
                    return each.attack
        for each in match.targets.within(avatar.origin, MONSTER_RANGE):
            if isinstance(each, Monster) and not match.collision.trace(each.origin, avatar.origin):
                return Attack(None, each.type.name, 0)
        return None

    def _give_up_lead(self, player: Player) -> None:
        """Or a leader could wait for the time limit where nobody can score against them."""
        match = self.match
        score = player.score
        if not match.gametype.teams:
            others = (each.score.points for each in match.players.playing() if each is not player)
            points = min(score.points, max(others, default=score.points))
            match.players.set_score(player, score._replace(points=points))
        elif match.players.on(player.team) == [player]:
            scores = match.system(Mode).scores
            match.system(Mode).award_team(player.team, min(scores.values()) - scores[player.team])

    # Coming back:

    def recognise(self, client: Client) -> Player | None:
        """The player who has left from this client's address: of its name, or else of its seat.

        A name is soon changed, so one who is remote is known by the address alone, as for votes.
        As it may be somebody else, they get back a negative score and deaths, but nothing good.
        """
        name = client.userinfo.get("name")
        known = [each for each in self._departed if each.client.address == client.address]
        by_name = (each for each in known if each.userinfo.get("name") == name)
        by_seat = (each for each in known if each.client.seat == client.seat)
        if not (player := next(by_name, None) or next(by_seat, None)):
            return None
        if (side := player.client.session["team"]) in SIDES:
            client.session.setdefault("team", side)
        self._departed.remove(player)
        player.client = client
        player.slot = client.slot
        player.begun = False
        player.command = UserCommand()
        player.name_override = ""
        player.hits = 0
        player.score = Score(min(0, player.score.points), deaths=player.score.deaths)
        return player

    def respawn_tick(self, player: Player) -> int:
        """The first tick at which a player may have a life."""
        return self._records[player].respawn_tick

    def place_for(self, player: Player) -> Vec | None:
        """Where they left their team, until a death would have taken them to a spawn as well."""
        left = self._records[player].left_at.get(player.team)
        return left[1] if left and self.match.tick - left[0] < RESPAWN_DELAY else None

    def resume(self, avatar: Avatar) -> None:
        """Call this for each new life, once the rules have equipped it."""
        record = self._records[avatar.player]
        issued = _Supplies(avatar.health, avatar.armor, avatar.state)
        if record.interrupted and record.issued:
            _carry_over(record.interrupted, record.issued, avatar)
        record.issued = issued
        record.interrupted = record.last_hit = None


def _carry_over(old: Avatar, issued: _Supplies, new: Avatar) -> None:
    """Take from a new life what the old one had used up. The two may not have begun alike."""
    new.health = max(1, new.health - max(0, issued.health - old.health))
    new.armor = max(0, new.armor - max(0, issued.armor - old.armor))
    for weapon in new.match.weapons.values():
        new.give_ammo(weapon, min(0, old.ammo(weapon) - issued.state.rounds(weapon.number)))
    dash = min(old.state.dash, DASH_INTERVAL - DASH_TIME)  # the wait, without the dash itself
    new.state = new.state._replace(cooldown=old.state.cooldown, dash=dash)
    new.shield_ends = old.shield_ends if old.shield_ends > new.match.tick else 0
    new.changed()


@dataclass
class _TimeOnSide:
    arrived: int  # how many ticks had been played when the player first had the map
    side: str  # the last that they chose
    chooses_until: int  # in ticks played; 0 unless they were put on a side that was behind
    served: int = 0  # ticks of play on that side
    deserted: bool = False  # they have left a side for one that was ahead of it


class WinShares(Hooks):
    """Keeps `Player.shares_win`. It goes by the team that a player chose, not one a mode forced."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._played = 0  # ticks
        self._records = WeakKeyDictionary[Player, _TimeOnSide]()

    def think(self) -> None:
        match = self.match
        if not (match.gametype.teams or match.gametype.coop):
            return
        for player in match.players:
            if player.begun:
                self._count(player)
        self._played += match.scoring

    def _count(self, player: Player) -> None:
        side = player.client.session["team"]
        scoring = self.match.scoring
        if not (record := self._records.get(player)):
            losing = any(self._is_behind(side, other) for other in SIDES)
            chooses_until = self._played + CHOOSING_TIME if losing else 0
            record = self._records[player] = _TimeOnSide(self._played, side, chooses_until)
        if player.wants_to_play:
            if side != record.side:
                if self._played < record.chooses_until:
                    record.arrived = 0  # so they must play half of the whole match for it
                else:
                    record.deserted |= self._is_behind(record.side, side)
                record.side = side
                record.served = 0
            record.served += scoring
        present = self._played + scoring - record.arrived
        player.shares_win = 2 * record.served >= present and not record.deserted

    def _is_behind(self, one: str, other: str) -> bool:
        scores = self.match.system(Mode).scores
        return one in SIDES and other in SIDES and scores[Team(one)] < scores[Team(other)]
