"""Calls each of a match's Hooks in turn: the mode's, those that are always on, the mutators'."""

from collections.abc import Callable
from functools import cached_property
from math import isfinite
from numbers import Real

from engine.api import ALT, USE, WrongResultError
from game.match import Attack, Avatar, Hooks, Match, Missile, Player, Target
from game.shared.configstrings import Stage
from game.shared.items import ItemKind
from game.shared.weapons import Weapon


class HookChain(Hooks):
    """`match.hooks`, which the rules call as if it were one Hooks."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.members: list[Hooks] = []

    def set_members(self, members: list[Hooks]) -> None:
        """A call that is under way goes on through the old list."""
        self.members = members
        for cached in ("_hiders", "_bot_advisers"):
            vars(self).pop(cached, None)

    def think(self) -> None:
        for each in self.members:
            each.think()

    def stage_changed(self, stage: Stage) -> None:
        for each in self.members:
            each.stage_changed(stage)

    def reset(self) -> None:
        for each in self.members:
            each.reset()

    def player_joined(self, player: Player) -> None:
        for each in self.members:
            each.player_joined(player)

    def player_left(self, player: Player) -> None:
        for each in self.members:
            each.player_left(player)

    def spawned(self, avatar: Avatar) -> None:
        for each in self.members:
            each.spawned(avatar)

    def despawning(self, avatar: Avatar) -> None:
        for each in self.members:
            each.despawning(avatar)

    def pressed(self, avatar: Avatar, button: int) -> None:
        for each in self.members:
            each.pressed(avatar, button)

    def dashed(self, avatar: Avatar) -> None:
        for each in self.members:
            each.dashed(avatar)

    def parried(self, avatar: Avatar, rocket: Missile) -> None:
        for each in self.members:
            each.parried(avatar, rocket)

    def replaces_shot(self, avatar: Avatar, weapon: Weapon) -> bool:
        """Only the first that says so makes the shot."""
        return any(_ask(each.replaces_shot, avatar, weapon) for each in self.members)

    def weapon_fired(self, avatar: Avatar, weapon: Weapon) -> None:
        for each in self.members:
            each.weapon_fired(avatar, weapon)

    def alt_fired(self, avatar: Avatar, weapon: Weapon) -> None:
        for each in self.members:
            each.alt_fired(avatar, weapon)

    def launched(self, shot: Missile) -> None:
        for each in self.members:
            each.launched(shot)

    def struck(self, shot: Missile, target: Target | None) -> None:
        for each in self.members:
            each.struck(shot, target)

    def damage(self, victim: Target, attack: Attack) -> float:
        """Each is given the damage that the one before it returned."""
        for each in self.members:
            damage = each.damage(victim, attack)
            if damage is not attack.damage:
                if not (isinstance(damage, Real) and isfinite(damage)):
                    raise WrongResultError(each.damage, damage, "a number")
                attack = attack._replace(damage=damage)
        return attack.damage

    def damaged(self, victim: Target, attack: Attack) -> None:
        for each in self.members:
            each.damaged(victim, attack)

    def killed(self, victim: Player, attack: Attack) -> None:
        for each in self.members:
            each.killed(victim, attack)

    def may_take(self, avatar: Avatar, kind: ItemKind) -> bool:
        return all(_ask(each.may_take, avatar, kind) for each in self.members)

    def picked_up(self, avatar: Avatar, kind: ItemKind) -> None:
        for each in self.members:
            each.picked_up(avatar, kind)

    def may_see(self, viewer: Player, avatar: Avatar) -> bool:
        return all(_ask(each.may_see, viewer, avatar) for each in self._hiders)

    def bot_buttons(self, avatar: Avatar, enemy: Target | None) -> int:
        buttons = 0
        for each in self._bot_advisers:
            wanted = each.bot_buttons(avatar, enemy)
            if wanted not in (0, ALT, USE, ALT | USE):
                raise WrongResultError(each.bot_buttons, wanted, "0, ALT, USE or both")
            buttons |= wanted
        return buttons

    # Two hooks are asked for each player in each tick, so only those that override them are.

    @cached_property
    def _hiders(self) -> list[Hooks]:
        return [each for each in self.members if each.hides_players]

    @cached_property
    def _bot_advisers(self) -> list[Hooks]:
        return [it for it in self.members if type(it).bot_buttons is not Hooks.bot_buttons]

    @property
    def hides_players(self) -> bool:
        return bool(self._hiders)

    @property
    def guards_items(self) -> bool:
        return any(each.guards_items for each in self.members)


def _ask(hook: Callable[..., bool], *arguments: object) -> bool:
    """Call a hook that answers yes or no. One that has no `return` must not pass for a no."""
    if (answer := hook(*arguments)) is None:
        raise WrongResultError(hook, answer, "True or False")
    return answer
