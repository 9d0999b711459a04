"""Finds a mod's methods that were meant to override ours, and that nothing will ever call."""

import difflib
import dis
import inspect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import CodeType, ModuleType

from engine.common.errors import MOD_PACKAGE, line_of

ATTRIBUTE_READS = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR")  # in Python's bytecode
LIKENESS = 0.7  # of two names, from 0 to 1, at which one is taken for a slip for the other


def misspelt_hooks(modules: Sequence[ModuleType]) -> list[str]:
    """A warning for each method that the mod never uses, and that is named like one of a base's."""
    suspects = [
        suspect
        for module in modules
        for _, kind in inspect.getmembers(module, inspect.isclass)
        if kind.__module__ == module.__name__
        for suspect in _named_like_a_hook(kind)
    ]
    used = {name for each in modules for name in _names_used_in(each)} if suspects else set()
    return [warning for name, warning in suspects if name not in used]


def _named_like_a_hook(kind: type) -> Iterator[tuple[str, str]]:
    """Each such method's name, and the warning."""
    bases = [each for each in kind.__mro__ if not each.__module__.startswith(MOD_PACKAGE)]
    inherited = {name: it for base in bases for name, it in vars(base).items()}
    hooks = [name for name, it in inherited.items() if inspect.isfunction(it) and name[0] != "_"]
    for name, method in vars(kind).items():
        if inspect.isfunction(method) and name[0] != "_" and name not in inherited:
            plain = name.lower().removeprefix("on_")
            if meant := difflib.get_close_matches(plain, hooks, 1, LIKENESS):
                problem = f"{kind.__name__}.{name} is never called: did you mean {meant[0]}?"
                yield name, f"{problem} ({line_of(method)})"


def _names_used_in(module: ModuleType) -> Iterator[str]:
    """The attributes that its code reads. The body of a class only stores its methods' names."""
    pending: list[CodeType] = []
    with suppress(OSError, TypeError):  # it is empty, or is a folder with no __init__.py
        pending.append(compile(inspect.getsource(module), module.__name__, "exec"))
    while pending:
        code = pending.pop()
        pending += (each for each in code.co_consts if isinstance(each, CodeType))
        yield from (it.argval for it in dis.get_instructions(code) if it.opname in ATTRIBUTE_READS)
