"""Offering upgrades between waves, and keeping what each player has taken."""

from collections import Counter
from random import Random
from weakref import WeakKeyDictionary

from engine.api import UserError
from game.mod import Match, Player, Upgrade
from game.shared.modes.survival import CS_BUILDS, CS_UPGRADES, ENDINGS, Card, write_cards

CHOICES = 3


class Offers:
    """A player is owed one upgrade for each wave that has been cleared, even if they came late."""

    def __init__(self, match: Match, seed: str) -> None:
        self._match = match
        self._seed = seed
        self._builds = WeakKeyDictionary[Player, list[str]]()  # kept for one who leaves, too
        self._running: dict[Player, list[Upgrade]] = {}
        self.open: dict[Player, list[str]] = {}  # the names on offer to each who has yet to choose
        cards = (Card(it.name, it.family, it.title, it.help) for it in match.upgrades.values())
        match.host.set_configstring(CS_UPGRADES, write_cards([*ENDINGS, *cards]))

    def build(self, player: Player) -> list[str]:
        """The names of the upgrades that a player has taken, in order."""
        return self._builds.setdefault(player, [])

    def draw(self, player: Player) -> list[str]:
        """What a player's next offer holds. One seed and the same picks give the same offers."""
        build, upgrades = self.build(player), self._match.upgrades
        place = self._match.players.playing().index(player)
        names = sorted(upgrades)
        Random(f"{self._seed} offer {len(build)} {place}").shuffle(names)
        return [it for it in names if build.count(it) < upgrades[it].most][:CHOICES]

    def give(self, player: Player, name: str) -> None:
        if not (kind := self._match.upgrades.get(name)):
            raise UserError(f"the upgrades are {', '.join(self._match.upgrades)}")
        if self.build(player).count(name) >= kind.most:
            raise UserError(f"{name} cannot be taken again")
        self.open.pop(player, None)
        self.build(player).append(name)
        upgrade = self._start(player, name)
        if player.avatar:
            upgrade.spawned(player.avatar)
        self._publish(player)

    def families(self, player: Player) -> Counter[str]:
        """How many upgrades of each family a player has."""
        return Counter(self._match.upgrades[name].family for name in self.build(player))

    def bots_choice(self, player: Player) -> str:
        """A bot leans towards the families that it has begun."""
        names, upgrades = self.open[player], self._match.upgrades
        if names[0] not in upgrades:
            return names[0]
        families = self.families(player)
        weights = [1 + families[upgrades[name].family] for name in names]
        return self._match.random.choices(names, weights)[0]

    def joined(self, player: Player) -> None:
        for name in self.build(player):
            self._start(player, name)
        self._publish(player)

    def left(self, player: Player) -> None:
        for upgrade in self._running.pop(player, ()):
            self._match.remove_hooks(upgrade)
        self.open.pop(player, None)
        self._match.host.set_configstring(CS_BUILDS + player.slot, "")

    def _start(self, player: Player, name: str) -> Upgrade:
        running = self._running.setdefault(player, [])
        level = 1 + sum(each.name == name for each in running)
        running.append(upgrade := self._match.upgrades[name](self._match, player, level))
        self._match.add_hooks(upgrade)
        return upgrade

    def _publish(self, player: Player) -> None:
        self._match.host.set_configstring(CS_BUILDS + player.slot, " ".join(self.build(player)))
