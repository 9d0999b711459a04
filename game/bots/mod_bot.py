"""A bot that a mod's function drives. game/bot_api.py has what the function is given."""

import math
from collections.abc import Iterable
from random import Random
from typing import Any

from engine.api import VIEW_SPAN, ZERO, UserCommand, Vec, WrongResultError
from game.bot_api import BotFunction, BotMove, BotView, Seen
from game.entities.items import Item
from game.entities.solids import sees
from game.match import Avatar, GameEntity, Match, Missile
from game.navigation.navigator import RouteFollower

PROGRAM = "program"  # the key, in a bot's userinfo, of the name that its function has
BUTTONS = 0x0F


class ModBot:
    """It lasts for as long as its player is in the match."""

    def __init__(self, match: Match, think: BotFunction) -> None:
        self._match = match
        self._think = think
        self._route = RouteFollower(match.navigator)
        self._random = Random(match.random.getrandbits(64))
        self._memory: dict[str, Any] = {}

    def command(self, avatar: Avatar) -> UserCommand:
        move = self._think(self._view(avatar))
        if not _is_sound(move):
            raise WrongResultError(self._think, move, "a BotMove of two Vecs, buttons and a name")
        last = avatar.player.command
        degrees = move.aim.angle_degrees if move.aim else last.degrees
        impulse = self._match.registry.weapon_numbers.get(move.weapon, 0)
        wish = move.move.limited(1)
        return UserCommand.of(last.number + 1, wish, degrees, move.buttons & BUTTONS, impulse)

    def _view(self, avatar: Avatar) -> BotView:
        match, player, state = self._match, avatar.player, avatar.state
        here = avatar.origin
        enemies: list[Seen] = []
        allies: list[Seen] = []
        for each in match.targets:
            if not each.threat or each is avatar or not self._on_screen(here, each):
                continue
            if not isinstance(each, Avatar):
                enemies.append(Seen(each.type.name, each.origin, each.velocity))
            elif match.hooks.may_see(player, each):
                side = allies if each.player.is_ally(player) else enemies
                side.append(Seen(each.player.name, each.origin, each.velocity))
        shots = (
            Seen(each.weapon.name, each.origin, each.velocity)
            for each in match.index.of(Missile)
            if each.shooter is not player and self._on_screen(here, each)
        )
        items = (Seen(it.kind.name, it.origin) for it in match.index.of(Item) if not it.return_tick)
        usable = (each for each in match.weapons.values() if state.can_fire(each.number))

        def nearest_first(things: Iterable[Seen]) -> list[Seen]:
            return sorted(things, key=lambda each: math.dist(each.origin, here))

        def way_to(goal: Vec) -> Vec:
            waypoint = self._route.waypoint(here, goal)
            return (waypoint.point - here).normalized() if waypoint else ZERO

        return BotView(
            tick=match.tick,
            origin=here,
            velocity=avatar.velocity,
            health=avatar.health,
            armor=avatar.armor,
            weapon=avatar.weapon,
            ammo={each.name: state.rounds(each.number) for each in usable},
            reload=avatar.reload,
            can_dash=not state.dash,
            enemies=nearest_first(enemies),
            allies=nearest_first(allies),
            shots=nearest_first(shots),
            items=nearest_first(items),
            collision=match.collision,
            way_to=way_to,
            random=self._random,
            memory=self._memory,
        )

    def _on_screen(self, eye: Vec, entity: GameEntity) -> bool:
        x, y = entity.origin - eye
        in_view = abs(x) < VIEW_SPAN.x / 2 and abs(y) < VIEW_SPAN.y / 2
        return in_view and sees(self._match, eye, entity.origin)


def _is_sound(move: object) -> bool:
    if not isinstance(move, BotMove):
        return False
    ways = all(isinstance(each, Vec) and math.isfinite(each.length) for each in move[:2])
    return ways and isinstance(move.buttons, int) and isinstance(move.weapon, str)
