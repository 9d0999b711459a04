"""Upgrades to rockets. They work on those that other upgrades and parries make, too."""

import math

from engine.api import clamp, heading, ticks, turn
from game.mod import (
    NAILS,
    Attack,
    Avatar,
    Match,
    Missile,
    Monster,
    Player,
    Target,
    Upgrade,
    Weapon,
    monsters_near,
)
from game.modes.survival.upgrades.effects import Patch, SmallRocket, beyond, is_rocket, shockwave
from game.shared.modes.drones import PatchUpdate

FAMILY = "Rockets"


class Fragment(SmallRocket):
    """It does not split again."""


class Split(Upgrade):
    name, family, title = "split", FAMILY, "Split rockets"
    help = "A rocket that explodes splits into three small ones."

    def struck(self, shot: Missile, target: Target | None) -> None:
        if not (self.owns(shot) and is_rocket(shot)) or isinstance(shot, Fragment):
            return
        onwards = shot.velocity.angle_degrees + (0 if isinstance(target, Monster) else 180)
        for way in (heading(onwards + degrees) for degrees in (-50, 0, 50)):
            if origin := beyond(target, way) if isinstance(target, Monster) else shot.origin + way:
                Fragment(shot.avatar, way, origin).spawn()


class Seekers(Upgrade):
    name, family, title = "seekers", FAMILY, "Seekers"
    help = "Your rockets turn towards drones, and hit 50% harder."
    interval, sight, turn_step = 4, 260, 30  # ticks, units and degrees

    def __init__(self, match: Match, player: Player, level: int) -> None:
        super().__init__(match, player, level)
        self._rockets: list[Missile] = []

    def launched(self, shot: Missile) -> None:
        if self.owns(shot) and is_rocket(shot):
            shot.attack = shot.attack._replace(damage=shot.attack.damage * 1.5)
            self._rockets.append(shot)

    def think(self) -> None:
        if self.match.tick % self.interval == 0:
            young = self.match.tick - ticks(2)  # or one might circle its drone for ever
            self._rockets = [it for it in self._rockets if it.alive and it.fired_tick > young]
            for rocket in self._rockets:
                self._steer(rocket)

    def _steer(self, rocket: Missile) -> None:
        course = rocket.velocity.angle_degrees
        near = monsters_near(self.match, rocket.origin, self.sight)
        turns = [turn(course, (each.origin - rocket.origin).angle_degrees) for each in near]
        if abs(needed := min(turns, key=abs, default=0)) > 2:
            degrees = course + clamp(needed, -self.turn_step, self.turn_step)
            rocket.velocity = heading(degrees, rocket.velocity.length)


class Napalm(Upgrade):
    name, family, title = "napalm", FAMILY, "Napalm"
    help = "Your rockets leave blue fire, which burns only drones."
    _last: Patch | None = None

    def struck(self, shot: Missile, target: Target | None) -> None:
        if not (self.owns(shot) and is_rocket(shot)):
            return
        small = isinstance(shot, SmallRocket)
        burning = self._last and self._last.alive and math.dist(self._last.origin, shot.origin) < 40
        if not (small and burning):  # or a stream of small rockets would pile fire on fire
            fire = PatchUpdate(shot.origin, 40 if small else 70, self.match.tick + ticks(3), True)
            self._last = Patch(self.match, Attack(self.player, self.name, 16), fire)
            self._last.spawn()


class Pod(Upgrade):
    name, family, title, most = "pod", FAMILY, "Rocket pod", 2
    help = "Each rocket, and every sixth nail, brings a small rocket with it."
    _nails = 0

    def weapon_fired(self, avatar: Avatar, weapon: Weapon) -> None:
        if self.owns(avatar):
            self._nails += 1
            if weapon.name != NAILS.name or self._nails % 6 == 0:
                side = self.match.random.uniform(-8, 8)
                SmallRocket(avatar, heading(avatar.aim.angle_degrees + side)).spawn()


class BlastSuit(Upgrade):
    name, family, title = "suit", FAMILY, "Blast suit"
    help = "Bombers and your own blasts cannot hurt you. Rockets blast wider."

    def damage(self, victim: Target, attack: Attack) -> float:
        return 0 if self.owns(victim) and attack.splash else attack.damage

    def struck(self, shot: Missile, target: Target | None) -> None:
        if self.owns(shot) and is_rocket(shot) and not isinstance(shot, SmallRocket):
            shockwave(self.match, shot.origin, 170, Attack(self.player, self.name, 25), fire=True)


UPGRADES = Split, Seekers, Napalm, Pod, BlastSuit
