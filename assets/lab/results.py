"""Checks what a student's code gives back, so that a slip is blamed on their line and not ours."""

import math
import reprlib
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from engine.api import Vec, WrongResultError, clamp
from engine.common.errors import line_of
from game.mod import MoveState

FAR = 10_000  # units: a point that is further off the map is drawn here

Function = Callable[..., Any]


class ResultError(WrongResultError):
    """`problem` follows the function's name, as in "left `state` as None"."""

    def __init__(self, function: Function, problem: str) -> None:
        TypeError.__init__(self, f"{getattr(function, '__qualname__', function)} {problem}")
        self.line = line_of(function)


def wrong(function: Function, result: object, wanted: str, attribute: str = "") -> ResultError:
    """The error for a bad result or, with `attribute`, for one that a method left in `self`."""
    did = f"left self.{attribute} as" if attribute else "returned"
    shown = repr(result) if isinstance(result, Vec) else reprlib.repr(result)
    return ResultError(function, f"{did} {shown}, and not {wanted}")


def is_number(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def is_pair(value: object) -> bool:
    return isinstance(value, tuple) and len(value) == 2


def is_point(value: Any) -> bool:
    return is_pair(value) and all(map(is_number, value))


def point(function: Function, result: Any, attribute: str = "") -> Vec:
    if not is_point(result):
        raise wrong(function, result, "a Vec of finite numbers", attribute)
    return Vec(*(clamp(float(each), -FAR, FAR) for each in result))


def move_state(function: Function, result: object, attribute: str = "") -> MoveState:
    if isinstance(result, MoveState):
        vectors = result.origin, result.velocity
        if all(isinstance(each, Vec) and is_point(each) for each in vectors):
            return result
    raise wrong(function, result, "a MoveState of finite numbers", attribute)


def entity_ids(function: Function, result: object) -> list[int]:
    if isinstance(result, Iterable):
        ids = list(result)
        if all(isinstance(each, int) for each in ids):
            return ids
    raise wrong(function, result, "a list of entities' ids")
