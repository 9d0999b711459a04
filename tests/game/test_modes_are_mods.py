"""Our modes and mutators use only what mods are offered. import-linter checks the modules that they
import; this checks the names and members."""

import ast
import enum
import math
import random
from pathlib import Path

import pytest

import main

FOLDERS = "game/modes", "game/mutators", "cgame/modes"
DECLARATIONS = "game/shared/modes/*.py"
STANDARD = {*dir(math), *dir(random.Random), *dir(Path), *dir(enum.Enum), *dir(list), *dir(dict)}
STANDARD |= {*dir(set), *dir(str), *dir(tuple)}


def nodes(*patterns):
    for path in (path for pattern in patterns for path in main.ROOT.glob(pattern)):
        yield from ast.walk(ast.parse(path.read_text("utf-8")))


def own_members(folder):
    for node in nodes(f"{folder}/*.py", DECLARATIONS):
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            yield getattr(node, "attr", None) or getattr(node, "id", None)


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_name_that_they_use_is_promised(folder):
    promised = set((main.ROOT / "tests/fixtures/names.txt").read_text("utf-8").split())
    used = set()
    for node in nodes(f"{folder}/*.py"):
        if isinstance(node, ast.Attribute):
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module.endswith((".api", ".mod")):
            used |= {each.name for each in node.names}
    assert sorted(used - promised - STANDARD - set(own_members(folder))) == []
