"""The command line."""

import argparse
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import platformdirs

from engine.common.console.language import Args, parse
from engine.common.errors import UserError
from engine.common.version import __version__

MAX_SIDE = 8192  # pixels


@dataclass(frozen=True)
class Options:
    home: Path
    headless: bool = False
    dedicated: bool = False
    seed: int = 0
    size: tuple[int, int] | None = None
    mods: tuple[Path, ...] = ()
    commands: tuple[Args, ...] = ()
    new_mod: Path | None = None
    new_lab: Path | None = None
    site: Path | None = None


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see --help)")


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})[xX](\d{1,5})", text)
    if not found or not all(0 < int(side) <= MAX_SIDE for side in found.groups()):
        raise argparse.ArgumentTypeError(f'"{text}" is not a size like 1280x720, up to {MAX_SIDE}')
    return int(found[1]), int(found[2])


def parse_options(argv: Sequence[str]) -> Options:
    parser = _Parser(
        prog="glassarena",
        allow_abbrev=False,
        add_help=False,  # its -h would claim a command's argument, such as -hello
        description="A top-down arena shooter whose netcode you can see through.",
        epilog="Then any number of console commands, each with a + before it: +map foundry",
    )
    add = parser.add_argument
    add("--headless", action="store_true", help="no window or sound, on a virtual clock")
    add("--dedicated", action="store_true", help="a server only, with its console on the terminal")
    add("--home", type=Path, metavar="DIR", help="your folder: configs, maps, demos, screenshots")
    add("--seed", type=int, metavar="N", help="the same seed and script give the same match")
    add("--size", type=_size, metavar="WxH", help="the window's size")
    add("--mod", type=Path, metavar="NAME", action="append", default=[], help="a mod, or its path")
    add("--new-mod", type=Path, metavar="DIR", help="start a mod from the template, and exit")
    add("--new-lab", type=Path, metavar="DIR", help="start a student's netcode lab, and exit")
    add("--site", type=Path, metavar="DIR", help="build the course as web pages, and exit")
    add("--help", action="help", help="show this")
    add("--version", action="version", version=f"Glass Arena {__version__}")
    flags, words = parser.parse_known_args(argv)
    home = flags.home or platformdirs.user_data_path("glassarena", appauthor=False)
    return Options(
        home.expanduser().resolve(),
        flags.headless,
        flags.dedicated,
        secrets.randbits(32) if flags.seed is None else flags.seed,
        flags.size,
        tuple(flags.mod),
        _commands(words, parser),
        flags.new_mod and flags.new_mod.resolve(),
        flags.new_lab and flags.new_lab.resolve(),
        site=flags.site and flags.site.expanduser().resolve(),
    )


def _commands(words: Sequence[str], parser: _Parser) -> tuple[Args, ...]:
    commands: list[Args] = []
    for word in words:
        if re.match(r"--\w", word) or not (commands or word.startswith("+")):
            parser.error(f'unknown flag "{word}"')
        if commands and _needs_command(commands[-1]) and word[1:2] in ("+", "-") and word[0] == "+":
            commands[-1] += (word[1:],)
        elif word.startswith("+") and not (commands and _needs_command(commands[-1])):
            commands += [each.args for each in parse(word[1:])]
        else:
            commands[-1] += (word,)
    return tuple(commands)


def _needs_command(args: Args) -> bool:
    """After `seat 2` or `bind w`, a word such as +attack is an argument."""
    if args[0].lower() == "seat" and len(args) > 2:
        args = args[2:]
    return len(args) == 2 and args[0].lower() in ("seat", "bind")
