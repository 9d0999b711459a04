"""The rules that mods add to movement. game and cgame each keep them, and must keep the same."""

from collections.abc import Collection
from typing import TypeVar

from engine.api import Registry, Tuning, UserError
from game.shared.catalogue import Mutator
from game.shared.movement import MoveRule

T = TypeVar("T")


class MoveRuleRegistry(Registry[T]):
    def __init__(self) -> None:
        super().__init__()
        self._move_rules: dict[str, tuple[MoveRule, Mutator | None]] = {}

    def movement(self, rule: MoveRule, mutator: Mutator | None = None) -> None:
        """Call `rule` before each move of a player: in any match, or in those with a mutator.

        Register it on both ends, so that it is predicted. It must use nothing but its arguments.
        """
        name = f"movement rule {rule.__name__}"
        if name in self._move_rules:
            raise UserError(f"the {name} clashes with another of that name")
        self.tuning(Tuning(name, 1))  # so that a client that lacks it is refused
        self._move_rules[name] = rule, mutator

    def move_rules(self, mutators: Collection[Mutator]) -> list[MoveRule]:
        """Those of a match, by name, as the two ends may have loaded their mods in any order."""
        names = {each.name for each in mutators}
        rules = (self._move_rules[name] for name in sorted(self._move_rules))
        return [rule for rule, mutator in rules if not mutator or mutator.name in names]
