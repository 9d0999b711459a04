"""Errors that are the fault of the input or of a mod, and the line of the mod that is to blame."""

import inspect
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

MOD_PACKAGE = "glassarena_mod_"  # how the name of each mod's Python package begins


class UserError(Exception):
    """Something typed, saved or received is wrong. It is shown as one line, with no traceback."""


class ModError(UserError):
    """A mod cannot be loaded."""


class MissingAssetError(UserError):
    """A sprite or a sound was asked for that there is no file of."""


class WrongResultError(TypeError):
    """A mod's function has returned what it must not. No traceback shows a call that has ended."""

    def __init__(self, function: Callable[..., Any], result: object, wanted: str) -> None:
        name = getattr(function, "__qualname__", "a function")
        super().__init__(f"{name} returned {result!r:.40}, and not {wanted}")
        self.line = line_of(function)


class NotInTableError(KeyError):
    def __str__(self) -> str:
        return str(self.args[0])  # a KeyError would put it in quotes


class Table(dict[K, V]):
    """A dict that mods look things up in. `explain` says why a key is not there."""

    def __init__(
        self, explain: Callable[[Any], str], items: Mapping[K, V] | Iterable[tuple[K, V]] = ()
    ) -> None:
        super().__init__(items)
        self._explain = explain

    def __missing__(self, key: K) -> V:
        raise NotInTableError(self._explain(key))


def line_of(function: Callable[..., Any]) -> str:
    """Where a function is defined, as FILE:LINE; "" for another kind of callable."""
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else ""


def mod_line(error: BaseException | None = None) -> str:
    """The innermost line of a mod, as FILE:LINE, or "" if no mod is involved.

    It is looked for in an error's traceback or, with none, in the calls now being made.
    """
    if isinstance(error, WrongResultError):
        return error.line
    frames = traceback.walk_stack(inspect.currentframe())
    if error:
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    for frame, number in frames:
        if str(frame.f_globals.get("__name__")).startswith(MOD_PACKAGE):
            return f"{frame.f_code.co_filename}:{number}"
    return ""
