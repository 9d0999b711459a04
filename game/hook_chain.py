"""Calls each of a match's Hooks in turn: the mode's, those that are always on, the mutators'."""

from game.match import Attack, Avatar, Hooks, Match, Player, Target
from game.shared.configstrings import Stage
from game.shared.items import ItemKind


class HookChain(Hooks):
    """`match.hooks`, which the rules call as if it were one Hooks."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.members: list[Hooks] = []

    def think(self) -> None:
        for each in self.members:
            each.think()

    def stage_changed(self, stage: Stage) -> None:
        for each in self.members:
            each.stage_changed(stage)

    def reset(self) -> None:
        for each in self.members:
            each.reset()

    def spawned(self, avatar: Avatar) -> None:
        for each in self.members:
            each.spawned(avatar)

    def despawning(self, avatar: Avatar) -> None:
        for each in self.members:
            each.despawning(avatar)

    def damage(self, victim: Target, attack: Attack) -> float:
        """Each is given the damage that the one before it returned."""
        for each in self.members:
            attack = attack._replace(damage=each.damage(victim, attack))
        return attack.damage

    def damaged(self, victim: Target, attack: Attack) -> None:
        for each in self.members:
            each.damaged(victim, attack)

    def killed(self, victim: Player, attack: Attack) -> None:
        for each in self.members:
            each.killed(victim, attack)

    def may_take(self, avatar: Avatar, kind: ItemKind) -> bool:
        return all(each.may_take(avatar, kind) for each in self.members)

    def picked_up(self, avatar: Avatar, kind: ItemKind) -> None:
        for each in self.members:
            each.picked_up(avatar, kind)

    @property
    def guards_items(self) -> bool:
        return any(each.guards_items for each in self.members)
