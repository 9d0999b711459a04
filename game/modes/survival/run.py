"""The mode: waves and the breaks between them, the shared lives, and how a run ends.

A death takes a life from a shared stock. With none left, a player is out until the wave is cleared.
"""

from collections.abc import Iterator
from typing import Any

from engine.api import ticks
from game.mod import (
    NAILS,
    ROCKETS,
    Attack,
    Avatar,
    Danger,
    Duty,
    Match,
    Mission,
    Mode,
    Player,
    Target,
    Weapon,
    open_places,
)
from game.modes.survival.attacks import Hazard
from game.modes.survival.drone import Drone, Horde
from game.modes.survival.offers import Offers
from game.modes.survival.waves import PACK_RADIUS, Wave, boss_of
from game.shared.modes.survival import (
    CS_RUN,
    DAILY,
    FINISH,
    PLAY_ON,
    SEED,
    WINNING_WAVE,
    RunState,
    todays_seed,
)

START_LIVES = 3  # each boss that is beaten earns another
BREAK = ticks(3)  # before a wave, once everybody has chosen
OFFER_DELAY = ticks(1.2)  # after a wave, before the upgrades are offered
CHOOSING_TIME = ticks(20)  # after which the first on offer is taken
BOT_CHOOSING_TIME = ticks(2)
POINTS_PER_COST = 10  # a drone scores this times its cost
POINTS_PER_WAVE = 50  # clearing a wave scores this times the wave's number
FULL_HEALTH = 100
OWN_BLAST_SHARE = 0.5  # of the usual damage, as drones come close
RESTOCK_INTERVAL = ticks(1)  # rockets and nails never run out
SEED_LETTERS, SEED_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 6  # none looks like another
REGROUP_RADIUS = 160  # units within which bots keep to their leader
SAFE_ROCKET_RANGE = 170  # units: a bot fires no rockets at what is nearer


class Survival(Mode):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.wave = 0
        self.lives = START_LIVES
        self.score = 0
        self.state = RunState(self._choose_seed())
        self.horde = Horde(match, self._drone_died)
        self.offers = Offers(match, self.state.seed)
        self._places = open_places(match.world, PACK_RADIUS + 20)
        self._fight: Wave | None = None  # None between waves
        self._offers_from = 0  # a tick
        self._next_wave = match.tick + BREAK  # a tick; it is put off while anybody is choosing
        self._plays_on: bool | None = None  # what has been decided, after the winning wave
        self._finishing: set[Player] = set()  # who have chosen not to
        self._deserted = False  # the waves have had to wait, as nobody was playing
        self._returning: set[Player] = set()  # the dead who need no further life to come back
        match.retune(ROCKETS, damage=100, reload=ticks(0.65), splash=120)
        match.retune(NAILS, damage=18, reload=ticks(0.1))
        self._update()

    def reset(self) -> None:
        self._next_wave = self.match.tick + BREAK

    def player_joined(self, player: Player) -> None:
        self.offers.joined(player)

    def player_left(self, player: Player) -> None:
        self.offers.left(player)

    def may_spawn(self, player: Player) -> bool:
        return self.lives > 0 or not self._fight or player in self._returning

    def spawned(self, avatar: Avatar) -> None:
        self._returning.discard(avatar.player)
        avatar.give_weapon(NAILS)

    def damage(self, victim: Target, attack: Attack) -> float:
        own = isinstance(victim, Avatar) and attack.attacker is victim.player
        return attack.damage * (OWN_BLAST_SHARE if own else 1)

    def killed(self, victim: Player, attack: Attack) -> None:
        if not self._fight:  # a death between waves is free, however late
            self._returning.add(victim)
        elif self.lives:
            self.lives -= 1
            self._returning.add(victim)
            if not self.lives:
                self.match.centre_print(None, "^1No lives left")

    def think(self) -> None:
        match = self.match
        if not (match.scoring and match.players.playing()):
            self._next_wave = match.tick + BREAK
            self._deserted |= self.wave > 0
        elif not self._fight:
            self._run_break()
        elif self._fight.drones_left:
            self._fight.think()
        else:
            self._wave_cleared()
        if match.tick % RESTOCK_INTERVAL == 0:
            self._restock()
        left = self._fight.drones_left if self._fight else 0
        self.show_figures(wave=self.wave, lives=self.lives, drones=left, score=self.score)

    def check_limits(self) -> None:
        match, players = self.match, self.match.players.playing()
        earlier_win = players if self.state.won else []
        if match.time_is_up and self._deserted:
            self._finish(f"Time is up in wave {self.wave}", earlier_win)
        elif match.time_is_up:
            self._finish(f"Survived to wave {self.wave}", players)
        elif not self._fight and (0 < self.limit <= self.wave or self._plays_on is False):
            self._finish(f"Wave {self.wave} cleared: you win", players)
        elif players and not any(each.avatar or self.may_spawn(each) for each in players):
            result = "Won, and reached wave" if earlier_win else "Overrun in wave"
            self._finish(f"{result} {self.wave}", earlier_win)

    def choose(self, player: Player, name: str) -> None:
        """Take one of the things that are on offer to a player."""
        del self.offers.open[player]
        if name == PLAY_ON:  # one player's wish is enough, as the others lose nothing by it
            self._plays_on = True
            self.offers.open.clear()
            self._update(deadline=0)
        elif name == FINISH:
            self._finishing.add(player)
        else:
            self.offers.give(player, name)
            self._offer_to(player)

    def skip_to(self, wave: int) -> None:
        """Drop the wave that is being fought, and start this one after a break."""
        self._clear_arena()
        self.wave = wave - 1
        self._update(deadline=0)
        self._offers_from = self._next_wave = self.match.tick + BREAK

    # For bots:

    def mission(self, avatar: Avatar, duty: Duty) -> Mission | None:
        """Keep near the first person, or the first bot. That bot roams, and hunts stragglers."""
        leader = min(self.match.avatars(), key=lambda each: each.player.is_bot)
        if leader is not avatar:
            return Mission(leader.origin, REGROUP_RADIUS, detour=0.7)
        straggler = next((each for each in self.horde.drones if each.straggler), None)
        return Mission(straggler.origin, detour=0.7) if straggler else None

    def dangers(self) -> Iterator[Danger]:
        for each in self.match.entities:
            if isinstance(each, Drone | Hazard) and (danger := each.danger):
                yield danger

    def weapon_for(self, avatar: Avatar, distance: float) -> Weapon | None:
        """The weapon that it has more upgrades for."""
        families = self.offers.families(avatar.player)
        if distance < SAFE_ROCKET_RANGE or families["Nails"] > families["Rockets"]:
            return NAILS
        return ROCKETS if families["Rockets"] > families["Nails"] else None

    # Between waves:

    def _run_break(self) -> None:
        match, offers = self.match, self.offers
        if match.tick < self._offers_from:
            return
        for player in match.players:
            if not (player.playing and player.begun):
                offers.open.pop(player, None)
            elif player not in offers.open:
                self._offer_to(player)
        if offers.open and not self.state.deadline:
            self._update(deadline=match.tick + CHOOSING_TIME)
        left = self.state.deadline - match.tick
        bots_are_ready = left <= CHOOSING_TIME - BOT_CHOOSING_TIME
        for player in list(offers.open):
            if player.is_bot and bots_are_ready and player in offers.open:
                self.choose(player, offers.bots_choice(player))
            while player in offers.open and left <= 0:
                self.choose(player, offers.open[player][0])
        self._update(choosing=len(offers.open))
        if offers.open:
            self._next_wave = match.tick + BREAK
        elif self._is_deciding:
            self._plays_on = False
        elif match.tick >= self._next_wave:
            self._start_wave()

    @property
    def _is_deciding(self) -> bool:
        """Whether to play on. With a `wavelimit` there is nothing to decide."""
        return bool(self.state.won) and self._plays_on is None and not self.limit

    def _offer_to(self, player: Player) -> None:
        offers = self.offers
        if self._is_deciding:
            if player not in self._finishing:
                offers.open[player] = [FINISH, PLAY_ON]
        elif len(offers.build(player)) < self.wave and (names := offers.draw(player)):
            offers.open[player] = names

    def _start_wave(self) -> None:
        self.wave += 1
        self._fight = Wave(self.horde, self.wave, self.state.seed, self._places)
        newcomer = self._fight.newcomer.kind if self._fight.newcomer else -1
        self._update(deadline=0, began=self.match.tick, newcomer=int(newcomer))
        self.match.centre_print(None, f"Wave {self.wave}")

    def _wave_cleared(self) -> None:
        """Heal everyone, and restock the weapons that they have."""
        match, earned = self.match, boss_of(self.wave) is not None
        self._clear_arena()
        self._offers_from = match.tick + OFFER_DELAY
        self._next_wave = match.tick + BREAK
        self.score += self.wave * POINTS_PER_WAVE
        self.lives += earned
        self._update(won=int(self.wave >= WINNING_WAVE))
        for avatar in match.avatars():
            avatar.health = max(avatar.health, FULL_HEALTH)
            for weapon in filter(avatar.has_weapon, match.weapons.values()):
                avatar.give_weapon(weapon)
        match.centre_print(None, f"^2Wave {self.wave} cleared" + "\n^7An extra life" * earned)

    def _clear_arena(self) -> None:
        self._fight = None
        self._update(newcomer=-1)
        for each in list(self.match.entities):
            if isinstance(each, Drone | Hazard):
                each.destroy()

    # The rest:

    def _choose_seed(self) -> str:
        seed = self.match.cvars[SEED].string.lower()
        if seed == DAILY:
            return todays_seed()
        return seed or "".join(self.match.random.choices(SEED_LETTERS, k=SEED_LENGTH))

    def _update(self, **changes: Any) -> None:
        self.state = self.state._replace(**changes)
        self.match.host.set_configstring(CS_RUN, self.state.write())

    def _restock(self) -> None:
        for avatar in self.match.avatars():
            for weapon in filter(avatar.has_weapon, (ROCKETS, NAILS)):
                avatar.give_ammo(weapon, weapon.max_ammo)

    def _drone_died(self, drone: Drone, attack: Attack) -> None:
        if attack.attacker and self.match.scoring:
            self.score += drone.cost * POINTS_PER_COST
            self.award(attack.attacker, drone.cost * POINTS_PER_COST, frags=1)

    def _finish(self, result: str, winners: list[Player]) -> None:
        self.offers.open.clear()
        self._update(choosing=0)
        self.show_figures(wave=self.wave, score=self.score)
        self.finish(result, winners)
