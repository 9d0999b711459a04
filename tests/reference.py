"""The names that are promised to mods, read from the source. To write docs/reference.md, run

    python -m tests.reference

tests/fixtures/names.txt says which names those are: a paragraph for each module and for each class.
`__init__` in a class's paragraph means that a mod may call the class.
"""

import ast
import builtins
import copy
import dataclasses
import importlib
import inspect
import re
import sys
from functools import cache
from typing import NamedTuple, TypeVar, TypeVarTuple

import main
from engine.common.files import write_atomically

PAGE = main.ROOT / "docs" / "reference.md"
NAMES = main.ROOT / "tests" / "fixtures" / "names.txt"
MODULES = ("engine.api", "game.mod", "cgame.mod", "ui.mod", "modtest")
OURS = ("engine", "game", "cgame", "ui", "modtest")
INTRODUCTION = """\
# Reference for mods

These names keep working in later releases. **All else is internal**, and may change, as may any
member of a class that is not listed here. [Modding](modding.md) shows how they are used.
A `Weapon` and an `Attack` are named tuples, so `_replace(damage=50)` gives a changed copy.
`python -m tests.reference` makes this page from the source.
"""


class Entry(NamedTuple):
    """One public name."""

    name: str
    signature: str
    summary: str
    types: tuple[ast.expr, ...]  # its annotations
    module: object  # where those are to be looked up

    def own_types(self):
        """The names in its annotations that are of this project, and not of Python or a library."""
        for name in (it.id for each in self.types for it in ast.walk(each) if hasattr(it, "id")):
            found = getattr(self.module, name, getattr(builtins, name, None))
            if found is None or find(self.module, name):
                yield from () if isinstance(found, TypeVar | TypeVarTuple) else (name,)


@cache
def promised():
    """The names in each paragraph of names.txt."""
    paragraphs = (each.partition(":") for each in NAMES.read_text("utf-8").split("\n\n"))
    return {group: names.split() for group, _, names in paragraphs}


@cache
def public():
    """Each public name of the modules, and the object."""
    modules = {name: importlib.import_module(name) for name in MODULES}
    return {it: getattr(modules[name], it) for name in MODULES for it in promised()[name]}


@cache
def source(module):
    text = inspect.getsource(module)
    return ast.parse(text), text.splitlines()


@cache
def find(module, name):
    """The module that defines a name, and the statement; None if it is not of this project."""
    if module.__name__.partition(".")[0] not in OURS:
        return None
    for node in source(module)[0].body:
        if isinstance(node, ast.ImportFrom) and name in (each.name for each in node.names):
            return find(importlib.import_module(node.module), name)
        if name in defined_by(node):
            return module, node
    return None


def defined_by(node):
    """The names that a statement gives values to. `self.x` counts as x."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = getattr(node, "targets", [node.target] if isinstance(node, ast.AnnAssign) else [])
    names = (it for each in targets for it in getattr(each, "elts", [each]))
    return [ast.unparse(each).removeprefix("self.") for each in names]


def summary_of(node, module):
    """A docstring, or the comment after a statement or on the lines above it."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return " ".join((ast.get_docstring(node) or "").split())
    lines = source(module)[1]
    text, above = lines[node.lineno - 1].partition("  # ")[2], node.lineno - 2
    while not text.strip()[:1].isupper() and lines[above].lstrip().startswith("# "):
        if "  # " in lines[node.lineno - 1].lstrip():
            break
        text, above = f"{lines[above].strip()[2:]} {text}", above - 1
    return text.strip()


def unquoted(annotation):
    is_text = isinstance(annotation, ast.Constant) and isinstance(annotation.value, str)
    return ast.parse(annotation.value, mode="eval").body if is_text else annotation


class AliasExpander(ast.NodeTransformer):
    """Spells out each alias that is not public, and drops the prefixes of our modules."""

    def __init__(self, module):
        self.module = module

    def visit_Attribute(self, node):
        """`cs.PlayerInfo` is shown, and checked, as `PlayerInfo`."""
        owner = getattr(self.module, ast.unparse(node.value), None)
        is_ours = inspect.ismodule(owner) and find(owner, node.attr)
        return ast.Name(node.attr) if is_ours else node

    def visit_Name(self, node):
        place = node.id not in public() and find(self.module, node.id)
        is_alias = place and isinstance(getattr(place[1], "value", None), ast.Subscript)
        return place[1].value if is_alias else node


def entry(name, node, module):
    if not isinstance(node, ast.ClassDef):
        node = AliasExpander(module).visit(copy.deepcopy(node))
    summary = summary_of(node, module)
    if isinstance(node, ast.FunctionDef):
        arguments = [each for each in ast.walk(node.args) if isinstance(each, ast.arg)]
        annotations = [*(each.annotation for each in arguments), node.returns]
        types = tuple(unquoted(each) for each in annotations if each)
        returns = ast.unparse(types[-1])
        if any("property" in ast.unparse(each) for each in node.decorator_list):
            return Entry(name, f"{name}: {returns}", summary, types, module)
        takes = re.sub(r"^(self|cls)(, )?", "", ast.unparse(node.args)).replace("=", " = ")
        takes = re.sub(r"'(\w+)'(?=,|$)", r"\1", takes) if "= '" not in takes else takes
        arrow = f" -> {returns}" * (returns != "None")
        return Entry(name, f"{name}({takes}){arrow}", summary, types, module)
    if isinstance(node, ast.ClassDef):
        return Entry(name, name, summary, (), module)
    value = node.value and ast.unparse(node.value)
    value = value and re.sub(r"field\(default_factory=(\w+)\)", r"\1()", value)
    if isinstance(node, ast.AnnAssign):
        in_class = isinstance(node.target, ast.Name)
        default = f" = {value}" if value and in_class and len(value) < 30 else ""
        kind = unquoted(node.annotation)
        return Entry(name, f"{name}: {ast.unparse(kind)}{default}", summary, (kind,), module)
    shown = len(value) < 60 and not re.match(r"auto\(|Annotated|NewType|Weapon|'", value)
    return Entry(name, name + f" = {value}" * shown, summary, (), module)


@cache
def member(kind, name):
    """The entry for a member of a class, which may be inherited. So may its summary."""
    found = []
    for base in kind.__mro__:
        if not (place := find(sys.modules[base.__module__], base.__name__)):
            continue
        module, definition = place
        body = list(definition.body)
        steps = [it for each in body if defined_by(each) == ["__init__"] for it in each.body]
        body += [each for each in steps if ast.unparse(each).startswith("self.")]
        for node in (each for each in body if name in defined_by(each)):
            found.append(entry(name, node, module))
            if isinstance(node, ast.Assign) and ast.unparse(node).startswith("self."):
                found[-1] = found[-1]._replace(signature="")  # it needs an annotation
    if not found:
        raise LookupError(f"{kind.__name__} has no {name}")
    summary = next((each.summary for each in found if each.summary), "")
    return next((each for each in found if each.signature), found[0])._replace(summary=summary)


def constructor(kind):
    """A record's constructor is shown with its public fields."""
    if not (hasattr(kind, "_fields") or dataclasses.is_dataclass(kind)):
        made = member(kind, "__init__")
        signature = made.signature.replace("__init__", kind.__name__)
        return made._replace(signature=signature, summary=made.summary or "Makes one.")
    listed = {name for each in kind.__mro__ for name in promised().get(each.__name__, ())}
    takes = []
    for name, parameter in inspect.signature(kind).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in takes:
            takes.append("*")
        if name in listed:
            takes.append(member(kind, name).signature)
    return Entry("__init__", f"{kind.__name__}({', '.join(takes)})", "Makes one.", (), None)


def members(kind):
    names = promised().get(kind.__name__, ())
    return [constructor(kind) if each == "__init__" else member(kind, each) for each in names]


def entries():
    """Each module's name, each of its public names' entries, and for a class its members'."""
    for module_name in MODULES:
        module = importlib.import_module(module_name)
        for name in promised()[module_name]:
            home, node = find(module, name)
            inside = members(getattr(module, name)) if isinstance(node, ast.ClassDef) else None
            yield module_name, entry(name, node, home), inside


def table(rows):
    """Fields and constants whose names say it all share a row, unless the constructor has them."""
    made = next((it.signature for it in rows if it.name == "__init__"), "")
    bare = [f"`{it.signature}`" for it in rows if not it.summary and it.signature not in made]
    cells = [
        (f"`{it.signature}`", it.summary[0].upper() + it.summary[1:]) for it in rows if it.summary
    ]
    cells += [(", ".join(bare), "")] if bare else []
    lines = ("| " + " | ".join(each.replace("|", r"\|") for each in row) + " |" for row in cells)
    return "\n".join(("| Name | What it is |", "|---|---|", *lines))


def page():
    everything, kinds, index, parts, shown = list(entries()), public(), [], [], set()
    for module in MODULES:
        own = [(it, inside) for name, it, inside in everything if name == module]
        classes = sorted((each for each in own if each[1] is not None), key=lambda it: it[0].name)
        links = ", ".join(f"[{it.name}](#{it.name.lower()})" for it, _ in classes)
        index.append(f"| [`{module}`](#{module.replace('.', '')}) | {links} |")
        parts.append(f"## {module}")
        if plain := [it for it, inside in own if inside is None]:
            parts.append(table(plain))
        for it, inside in (each for each in classes if each[0].name not in shown):
            shown.add(it.name)
            bases = [each.__name__ for each in kinds[it.name].__mro__[1:] if each in kinds.values()]
            base = next((f" It extends [{n}](#{n.lower()})." for n in bases), "")
            parts += [f"### {it.name}", it.summary + base, *([table(inside)] if inside else [])]
    contents = "\n".join(("| Import from | Classes |", "|---|---|", *index))
    return "\n\n".join((INTRODUCTION.rstrip(), contents, *parts)) + "\n"


if __name__ == "__main__":
    write_atomically(PAGE, page())
