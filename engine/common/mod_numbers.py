"""The numbers that are kept for mods, and how the engine gives out those that a mod leaves to it.

They are given in order of name, once every mod has pinned what it wants. So a server and its
clients, which must have the same types and stats, number those alike whatever their order of
loading. They need not have the same modes, items or configstrings, and a demo may be played with
other mods than it was made with. So the server also tells each client, in CS_NUMBERS.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.common.configstrings import CONFIGSTRINGS, CS_NUMBERS, decode_info
from engine.common.errors import UserError

AUTO = -1  # in place of any number of a mod's, this leaves it to the engine

# The game's own content takes none of these.
MOD_NUMBERS = {
    "entity type": range(32, 64),
    "event": range(32, 64),
    "stat": range(128, 256),
    "configstring": range(768, CONFIGSTRINGS),
    "weapon": range(5, 17),
    "item": range(64, 128),
    "mode": range(16, 64),
}


class Claim(NamedTuple):
    """A mod's declaration that needs a number, or `span` of them in a row."""

    kind: str  # a key of MOD_NUMBERS
    name: str
    number: int
    span: int
    add: Callable[[int], None]  # registers it under a number
    line: str  # of the mod

    @property
    def key(self) -> str:
        return f"{self.kind} {self.name}"


class NumberTable:
    """The number of each of the mods' declarations, by its kind and name."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        """It starts with the numbers that are pinned."""
        self.numbers: dict[str, int] = {}
        self._taken: set[tuple[str, int]] = set()
        for claim in claims:
            if claim.number != AUTO:
                self._take(claim, claim.number)

    def give(self, claim: Claim) -> int:
        """The lowest that is free. game's and cgame's claims of one name get the same."""
        if claim.key not in self.numbers:
            numbers = MOD_NUMBERS[claim.kind]
            starts = range(numbers.start, numbers.stop - claim.span + 1)
            free = (each for each in starts if self._taken.isdisjoint(_run(claim, each)))
            if (number := next(free, None)) is None:
                raise UserError(f"there is no number left for the {claim.key}: turn a mod off")
            self._take(claim, number)
        return self.numbers[claim.key]

    def _take(self, claim: Claim, number: int) -> None:
        self.numbers[claim.key] = number
        self._taken |= _run(claim, number)


def _run(claim: Claim, first: int) -> set[tuple[str, int]]:
    return {(claim.kind, first + each) for each in range(claim.span)}


def told_numbers(configstring: Callable[[int], str], kind: str) -> dict[str, int]:
    """The server's numbers for one kind of declaration, by name."""
    allowed = {str(each): each for each in MOD_NUMBERS[kind]}
    return {
        key.removeprefix(f"{kind} "): allowed[number]
        for key, number in decode_info(configstring(CS_NUMBERS)).items()
        if key.startswith(f"{kind} ") and number in allowed
    }


def told_index(configstring: Callable[[int], str], name: str) -> int:
    """For a client's `index_of`. One that the server lacks gets an index that is always empty."""
    return told_numbers(configstring, "configstring").get(name, -CONFIGSTRINGS)
