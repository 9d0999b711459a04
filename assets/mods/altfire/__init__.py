"""Other fire gives each weapon a second use: a fan of rockets, a blast of nails, grenades that you
set off yourself, and a shock wave from the railgun.

`retune` gives a weapon its other shot, so the trigger, the ammo and the reload are predicted. The
shock wave hits at once, and so is tested against what its shooter saw.
"""

from dataclasses import dataclass

from cgame.mod import CgameRegistry, ClientEntity, Moment, Part, Shot, View
from engine.api import ALT, AUTO, Angle, Byte, EventType, Scene, Sprite, Vec, heading
from game.mod import (
    GRENADES,
    NAILS,
    RAILGUN,
    ROCKETS,
    Avatar,
    GameRegistry,
    Grenade,
    Hooks,
    Match,
    Mutator,
    Nail,
    Rocket,
    Target,
    Weapon,
)

MOD_NAME = "Other fire"

ALTFIRE = Mutator(
    "altfire",
    "Other fire",
    "Each weapon has a second shot, on Other fire.",
    excludes={"instagib": "every shot must be a rail"},
)
SMALL_ROCKETS = ROCKETS._replace(damage=50, splash=80)
SHOCK = RAILGUN._replace(damage=55)
SHOCK_RANGE, SHOCK_RADIUS = 220, 34  # units
SHOCK_PUSH = 500  # units a second
SHOCK_TIME = 12  # ticks for which it is drawn


@dataclass(frozen=True)
class Shock:
    slot: Byte
    aim: Angle


SHOCKED = EventType("altfire shock", AUTO, Shock, reach=SHOCK_RANGE)


class OtherShots(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        match.retune(ROCKETS, alt_reload=75, alt_ammo=2)
        match.retune(NAILS, alt_reload=45, alt_ammo=6)
        match.retune(RAILGUN, alt_reload=50, alt_ammo=1)

    def alt_fired(self, avatar: Avatar, weapon: Weapon) -> None:
        if weapon.name == ROCKETS.name:
            for degrees in (-11, 0, 11):
                Rocket(avatar, SMALL_ROCKETS, aim=avatar.aim.rotated_degrees(degrees)).fire()
        elif weapon.name == NAILS.name:
            for degrees in (-12, -7, -2, 2, 7, 12):
                Nail(avatar, aim=avatar.aim.rotated_degrees(degrees)).fire()
        elif weapon.name == RAILGUN.name:
            self.shock(avatar)

    def shock(self, avatar: Avatar) -> None:
        aim = avatar.aim
        for _, target in avatar.trace(avatar.origin + aim * SHOCK_RANGE, SHOCK_RADIUS):
            if isinstance(target, Avatar):
                target.push(aim * SHOCK_PUSH)
            target.hurt(avatar.attack(SHOCK), aim)
        shock = Shock(avatar.player.slot, aim.angle_degrees)
        self.match.host.entities.emit(SHOCKED, shock, avatar.origin)

    def pressed(self, avatar: Avatar, button: int) -> None:
        """Setting grenades off is no shot, so it need not wait for the reload."""
        if button == ALT and avatar.weapon.name == GRENADES.name:
            for each in list(self.match.entities):
                if isinstance(each, Grenade) and each.shooter is avatar.player:
                    each.strike(each.origin, None)

    def bot_buttons(self, avatar: Avatar, enemy: Target | None) -> int:
        way = enemy.origin - avatar.origin if enemy else Vec(0, 0)
        aimed = avatar.aim.dot(way.normalized()) > 0.98 and avatar.weapon.alt_reload
        return ALT if aimed and SMALL_ROCKETS.splash + 40 < way.length < SHOCK_RANGE else 0


def register_game(registry: GameRegistry) -> None:
    registry.event_type(SHOCKED)
    registry.mutator(ALTFIRE, OtherShots)


class Wave(ClientEntity):
    def __init__(self, view: View, origin: Vec, aim: Vec) -> None:
        super().__init__(view)
        self.origin, self.aim, self.began = origin, aim, view.now.time
        wall = view.collision.trace(origin, origin + aim * SHOCK_RANGE)
        self.end = wall.origin if wall else origin + aim * SHOCK_RANGE
        view.play("boost", origin, key=origin)

    def think(self) -> None:
        if self.view.now.time - self.began >= SHOCK_TIME:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        share = max(0, moment.time - self.began) / SHOCK_TIME
        image = self.view.media.image("altfire_wave")
        for lag in (1.0, 0.75, 0.5):
            place = self.origin.interpolate_to(self.end, min(1, 2.5 * share) * lag)
            scene.glows.append(Sprite(image, place, self.aim.angle_degrees, lag, 1 - share))


class OwnWaves(Part):
    """One's own wave is shown at once, and the server's word of it is then left out."""

    predicted = 0  # how many the server has yet to report

    def replaces_shot(self, shot: Shot) -> bool:
        if is_shock := shot.alt and shot.weapon.name == RAILGUN.name:
            Wave(self.view, shot.origin, shot.aim)
            self.predicted += 1
        return is_shock


def on_shock(view: View, shock: Shock, origin: Vec, tick: int) -> None:
    own = view.part(OwnWaves)
    if shock.slot == view.viewed_slot and own.predicted:
        own.predicted -= 1
    else:
        view.schedule.at(tick, lambda: Wave(view, origin, heading(shock.aim)))


def register_cgame(registry: CgameRegistry) -> None:
    registry.event_type(SHOCKED, on_shock)
    registry.mutator(ALTFIRE, OwnWaves)
