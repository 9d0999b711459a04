"""The game's configstrings: where each is, and how it is written and read."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.api import (
    CS_NUMBERS,
    CS_SERVERINFO,
    MAX_CLIENTS,
    WHITE,
    Colour,
    Vec,
    decode_info,
    encode_info,
    leading_number,
    told_numbers,
)
from game.shared.catalogue import Catalogue, Gametype, Mutator
from game.shared.fighters import ACE, ROBOT, Fighter, parse_fighter
from game.shared.opponents import Opponent, opponent_named
from game.shared.teams import SIDES, TEAM_COLOURS, Team, parse_colour

CS_WARMUP = 5  # the tick at which the warm-up ends; empty outside one
CS_FLAG_STATUS = 23
CS_PLAYERS = 32  # one for each slot
CS_MATCH = 96
CS_TEAM_SCORES = 97
CS_VOTE = 98
CS_STANDINGS = 99
CS_SCORES = 100  # one for each slot
CS_FIGURES = 200
CS_PANES = 201  # "1" if the map has panes. In an old demo, a mod's objects may have that class
CS_SUMMARY = 204  # at intermission
CS_TRAINING = 205  # in the training room
CS_WEAPONS = 208  # one for each weapon's number, so up to 224: the figures that a mod has changed
# 300 to 367 are survival's: see modes/survival.py.
CS_MODS = 768  # the first that is left to mods

COLUMN = "+"  # in a player's configstring, how the key of a mod's column of the scoreboard begins

Strings = Callable[[int], str]  # a host's `configstring` method, which reads one by its index


def _numbers(text: str, count: int) -> list[int]:
    """Exactly `count` whole numbers from the text. Any that is missing or malformed is 0."""
    return [int(leading_number(word)) for word in (text.split() + [""] * count)[:count]]


class FlagStatus(IntEnum):
    """CS_FLAG_STATUS is two of these digits: the red flag's, then the blue flag's."""

    AT_BASE = 0
    TAKEN = 1
    DROPPED = 2


def read_flag_status(strings: Strings) -> dict[Team, FlagStatus]:
    """Empty in a mode with no flags."""
    digits = zip(SIDES, strings(CS_FLAG_STATUS), strict=False)
    return {team: FlagStatus(int(digit)) for team, digit in digits if digit in "012"}


def read_team_scores(strings: Strings) -> dict[Team, int]:
    return dict(zip(SIDES, _numbers(strings(CS_TEAM_SCORES), 2), strict=True))


def read_serverinfo(strings: Strings, key: str) -> str:
    return decode_info(strings(CS_SERVERINFO)).get(key, "")


def read_gametype(strings: Strings, catalogue: Catalogue) -> Gametype:
    """A mod's is known by its title, as the server's number for it need not be ours."""
    value = read_serverinfo(strings, "g_gametype")
    for title, number in told_numbers(strings, "mode").items() if strings(CS_NUMBERS) else ():
        if str(number) == value:
            ours = (key for key, each in catalogue.gametypes.items() if each.title == title)
            return catalogue.gametype(next(ours, ""))
    return catalogue.gametype(value)


def read_mutators(strings: Strings, catalogue: Catalogue) -> list[Mutator]:
    return catalogue.known_mutators(read_serverinfo(strings, "g_mutators"))


def read_figures(strings: Strings) -> dict[str, int]:
    """The numbers that the mode shows, by name: survival's `wave`, for example."""
    info = decode_info(strings(CS_FIGURES))
    return {name: int(leading_number(value)) for name, value in info.items()}


class Score(NamedTuple):
    """One player's score, at CS_SCORES + slot. Players are ranked by `points`."""

    points: int = 0
    frags: int = 0
    deaths: int = 0
    captures: int = 0

    def write(self) -> str:
        return " ".join(map(str, self))


class PlayerInfo(NamedTuple):
    """What every client knows of a player, whether or not it can see them."""

    slot: int
    name: str = "?"
    team: Team = Team.FREE
    colour: Colour = WHITE  # their own choice
    skill: int = 0  # a bot's; 0 for a person
    score: Score = Score()
    opponent: Opponent | None = None  # which of the named opponents a bot is
    fighter: Fighter = ACE  # what they look like
    columns: tuple[tuple[str, str], ...] = ()  # the title and the value of each

    def column(self, title: str) -> str:
        """What `set_column` gave them under this title; "" if nothing."""
        return dict(self.columns).get(title, "")

    @property
    def paint(self) -> Colour:
        """The colour to draw them in: their team's, or with no team their own."""
        return TEAM_COLOURS.get(self.team, self.colour)


def read_player(strings: Strings, slot: int) -> PlayerInfo | None:
    """None if the slot is empty."""
    text = strings(CS_PLAYERS + slot)
    return _parse_player(slot, text, strings(CS_SCORES + slot)) if text else None


@lru_cache(maxsize=4 * MAX_CLIENTS)  # the menus ask for everyone in each frame
def _parse_player(slot: int, text: str, score: str) -> PlayerInfo | None:
    if not (info := decode_info(text)):
        return None
    fighter = parse_fighter(info.get("opponent") or info.get("fighter", ""))
    return PlayerInfo(
        slot,
        info.get("name", "?"),
        next((team for team in Team if team == info.get("team")), Team.FREE),
        parse_colour(info.get("color", "")) or WHITE,
        int(leading_number(info.get("skill", ""))),
        Score(*_numbers(score, len(Score._fields))),
        opponent_named(info.get("opponent", "")),
        fighter or (ROBOT if "skill" in info else ACE),
        columns=tuple((key[1:], text) for key, text in info.items() if key.startswith(COLUMN)),
    )


def read_players(strings: Strings) -> list[PlayerInfo]:
    """Everyone, best score first."""
    players = filter(None, (read_player(strings, slot) for slot in range(MAX_CLIENTS)))
    return sorted(players, key=lambda each: (-each.score.points, each.score.deaths))


class Stage(StrEnum):
    """How far a match has got."""

    WARMUP = "warmup"
    PLAY = "play"
    SUDDEN_DEATH = "suddendeath"
    INTERMISSION = "intermission"


class MatchState(NamedTuple):
    """The stage of the match and its clock, at CS_MATCH."""

    stage: Stage = Stage.PLAY
    began: int = 0  # the tick at which the clock started
    ends: int = 0  # the tick at which this stage runs out; 0 if it does not
    result: str = ""  # at intermission: who won, as a sentence
    winners: tuple[int, ...] = ()  # at intermission: their slots; none if everybody lost
    round: int = 0  # how many times play has started
    frozen: bool = False  # this warm-up is a countdown, in which players can only turn

    def write(self) -> str:
        info = {name: str(value) for name, value in self._asdict().items()}
        winners = " ".join(map(str, self.winners))
        return encode_info(info | {"winners": winners, "frozen": "1" * self.frozen})


def read_match(strings: Strings) -> MatchState:
    return _parse_match(strings(CS_MATCH))


@lru_cache(maxsize=8)  # ui reads it in every frame
def _parse_match(text: str) -> MatchState:
    info = decode_info(text)
    stage = next((each for each in Stage if each == info.get("stage")), Stage.PLAY)
    began, ends, round = (_numbers(info.get(key, ""), 1)[0] for key in ("began", "ends", "round"))
    winners = tuple(int(leading_number(each)) for each in info.get("winners", "").split())
    return MatchState(stage, began, ends, info.get("result", ""), winners, round, "frozen" in info)


class Standing(NamedTuple):
    """One person's record in winner stays on."""

    name: str
    wins: int = 0
    losses: int = 0


def write_standings(standings: Iterable[Standing]) -> str:
    return "".join(f"\\{name}\\{wins} {losses}" for name, wins, losses in standings)


def read_standings(strings: Strings) -> list[Standing]:
    """Winner stays on: the two who are playing, then the queue in order."""
    pairs = decode_info(strings(CS_STANDINGS)).items()
    return [Standing(name, *_numbers(record, 2)) for name, record in pairs]


class Vote(NamedTuple):
    """The vote that is running, at CS_VOTE."""

    yes: int
    no: int
    ends: int  # a tick
    motion: str

    def write(self) -> str:
        return " ".join(map(str, self))


def read_vote(strings: Strings) -> Vote | None:
    if not (text := strings(CS_VOTE)):
        return None
    yes, no, ends = _numbers(text, 3)
    return Vote(yes, no, ends, text.split(" ", 3)[-1])


# Each award's title, and its caption, in which {} is the figure that earned it.
AWARDS = {
    "flawless": ("Flawless", "won without dying"),
    "parries": ("Return to sender", "rockets turned back: {}"),
    "streak": ("Unstoppable", "{} frags in one life"),
    "multiple": ("All at once", "{} frags in quick succession"),
    "accuracy": ("Sharpshooter", "{}% of shots hit"),
    "weapons": ("Collector", "frags with {} weapons"),
}


class Award(NamedTuple):
    kind: str  # a key of AWARDS
    slot: int
    figure: int


class Highlight(NamedTuple):
    """When and where something happened."""

    tick: int
    origin: Vec


class Summary(NamedTuple):
    """What the server tells everybody when a match ends, at CS_SUMMARY."""

    accuracy: Mapping[int, int]  # percent, by slot, of each player who fired
    awards: list[Award]
    deciding: Highlight | None  # the moment to replay

    def write(self) -> str:
        info = {str(slot): str(percent) for slot, percent in self.accuracy.items()}
        info |= {kind: f"{slot} {figure}" for kind, slot, figure in self.awards}
        if self.deciding:
            tick, (x, y) = self.deciding
            info["deciding"] = f"{tick} {x:.0f} {y:.0f}"
        return encode_info(info)


def read_summary(strings: Strings) -> Summary:
    """It is empty until the match has ended."""
    accuracy, awards, deciding = {}, [], None
    for key, value in decode_info(strings(CS_SUMMARY)).items():
        match [int(leading_number(word)) for word in value.split()]:
            case [percent] if key.isdecimal():
                accuracy[int(leading_number(key))] = percent
            case [slot, figure] if key in AWARDS:
                awards.append(Award(key, slot, figure))
            case [tick, x, y] if key == "deciding":
                deciding = Highlight(tick, Vec(x, y))
    return Summary(accuracy, awards, deciding)


RING_RADIUS = 44  # units, of the training room's ring


class Drill(StrEnum):
    """The training room's, in order. game/bots/training.py runs them."""

    MOVE = "move"
    FIRE = "fire"
    DASH = "dash"
    SWITCH = "switch"
    PARRY = "parry"
    FIGHT = "fight"


class TrainingState(NamedTuple):
    drill: Drill
    done: bool  # it has just been done, and the next is about to be set
    ring: Vec | None  # where the player should go

    def write(self) -> str:
        ring = f" {self.ring.x:.0f} {self.ring.y:.0f}" if self.ring else ""
        return f"{self.drill} {int(self.done)}{ring}"


def read_training(strings: Strings) -> TrainingState | None:
    """None on any map but the training room."""
    match strings(CS_TRAINING).split():
        case [drill, done, *ring] if drill in list(Drill):
            place = Vec(*map(leading_number, ring)) if len(ring) == 2 else None
            return TrainingState(Drill(drill), done == "1", place)
    return None
