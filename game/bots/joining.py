"""Adding bots to a match and removing them, and the commands `addbot` and `order`.

A filler is a bot that `bot_minplayers` added, and that leaves again when a person needs its place.
A bot from `addbot` stays until it is kicked.
"""

from collections.abc import Mapping

from engine.api import MAX_CLIENTS, Call, Cvar, CvarFlag, Kind, UserError, command
from game.bots.bot import BotRunner
from game.bots.mod_bot import PROGRAM
from game.bots.skills import SKILLS, Characters, skill_of
from game.bots.tactics import Order
from game.commands.teams import join
from game.match import Match, Player
from game.mode import Duty, Mode
from game.registry import GameRegistry
from game.shared.names import check_name, plain
from game.shared.opponents import opponent_named
from game.shared.teams import SIDES, Team

# fmt: off
ENABLE = Cvar(
    "bot_enable", "1", CvarFlag.NONE, "bots", "0 refuses addbot, and sends all bots away.", (0, 1))
MIN_PLAYERS = Cvar(
    "bot_minplayers", "0", CvarFlag.NONE, "bots",
    "Bots fill the match up to this many players, and leave as people join.", (0, MAX_CLIENTS))
SKILL = Cvar(
    "bot_skill", "2", CvarFlag.ARCHIVE, "bots",
    "The skill of the bots that fill in, and addbot's default.", (min(SKILLS), max(SKILLS)))

NAMES = (
    "Sprocket", "Ferrule", "Tappet", "Grommet", "Dynamo", "Rivet", "Solenoid", "Gimbal",
    "Trunnion", "Pinion", "Cotter", "Klaxon", "Magneto", "Flange", "Toggle", "Vernier",
    "Mandrel", "Shim", "Ballast", "Detent", "Armature", "Spigot", "Bobbin", "Fusebox",
)
# fmt: on


def add_bot(match: Match, skill: int, name: str = "", team: str = "", filler: bool = False) -> None:
    """Add a bot. Its settings go in its userinfo, so that it keeps them on the next map."""
    userinfo = {"name": name or _fresh_name(match), "skill": str(skill), "team": team}
    if opponent := opponent_named(name):
        userinfo["color"] = opponent.colour
    if name.lower() in match.registry.bots:
        userinfo[PROGRAM] = name.lower()
    match.host.add_bot(userinfo | {"filler": str(int(filler))})


def is_filler(player: Player) -> bool:
    return player.is_bot and player.userinfo_flag("filler")


def _fresh_name(match: Match) -> str:
    taken = {plain(each.name) for each in match.players}
    return match.random.choice([name for name in NAMES if plain(name) not in taken] or NAMES)


class FillerBots:
    """Adds and removes fillers to keep to `bot_minplayers`, and moves them to even the teams."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._last_inputs: object = None  # the `_inputs` that it last acted on

    def think(self) -> None:
        if self._inputs() == self._last_inputs:
            return
        self._drop_unwanted()
        while len(self._fillers()) > self._wanted():
            self.make_room()
            self._let_people_play()
        for _ in range(self._wanted() - len(self._fillers())):
            add_bot(self._match, self._match.cvars[SKILL].integer, filler=True)
        self._even_the_teams()
        self._last_inputs = self._inputs()

    def make_room(self) -> None:
        """Drop a filler, if there is one: a spectator, or else the larger team's lowest scorer."""
        players = self._match.players

        def expendable(filler: Player) -> tuple[bool, int, int]:
            return not filler.playing, len(players.on(filler.team)), -filler.score.points

        if fillers := self._fillers():
            self._match.host.drop(max(reversed(fillers), key=expendable).slot, "making room")

    def _inputs(self) -> object:
        """All that its decisions depend on, so that it can do nothing until one changes."""
        cvars = self._match.cvars
        return cvars[ENABLE], cvars[MIN_PLAYERS], cvars[SKILL], self._match.players.changes

    def _fillers(self) -> list[Player]:
        return list(filter(is_filler, self._match.players))

    def _wanted(self) -> int:
        """How many fillers there should be."""
        cvars = self._match.cvars
        others = [each for each in self._match.players if not is_filler(each)]
        places = cvars[MIN_PLAYERS].integer if cvars[ENABLE].integer else 0
        places = min(places, self._match.system(Mode).max_players)
        slots = int(cvars.number("sv_maxclients"))
        return max(0, min(places - sum(each.wants_to_play for each in others), slots - len(others)))

    def _drop_unwanted(self) -> None:
        """Drop every bot if bots are off, and any filler whose skill is no longer `bot_skill`."""
        cvars, host = self._match.cvars, self._match.host
        for player in self._match.players:
            if player.is_bot and not cvars[ENABLE].integer:
                host.drop(player.slot, "bots are off")
            elif is_filler(player) and skill_of(player) != cvars[SKILL].integer:
                host.drop(player.slot, "bot_skill changed")

    def _let_people_play(self) -> None:
        """If the mode has only a few places, people get them first."""
        if self._match.system(Mode).max_players < MAX_CLIENTS:
            for player in self._match.players:
                if player.wants_to_play and not player.playing and not is_filler(player):
                    join(self._match, player, Team.FREE)

    def _even_the_teams(self) -> None:
        players = self._match.players
        smaller, larger = sorted(SIDES, key=lambda team: len(players.on(team)))
        surplus = (len(players.on(larger)) - len(players.on(smaller))) // 2
        movable = filter(is_filler, reversed(players.on(larger)))
        for filler in sorted(movable, key=lambda each: each.score.points)[:surplus]:
            join(self._match, filler, smaller)


ACKNOWLEDGEMENTS: Mapping[Duty, tuple[str, ...]] = {
    Duty.ATTACK: ("Attacking.", "Going in.", "On the offensive."),
    Duty.DEFEND: ("Defending.", "On guard.", "Nothing gets past me."),
    Duty.ESCORT: ("Escorting.", "Lead the way.", "Right behind you."),
    Duty.ROAM: ("Roaming.", "I'll use my own judgement.", "Off the leash."),
}


@command(
    "addbot [NAME] [SKILL] [red|blue|free] [DELAY] [ALTNAME]",
    "Add a bot, of skill 1 to 5, or a mod's bot by its name. With no name it picks its own. The "
    "last two are Quake 3's: the delay is ignored, and ALTNAME is used in place of NAME.",
    Kind.CONSOLE,
)
def addbot(match: Match, call: Call) -> None:
    current = match.cvars.number  # the masters: game's copies lag a frame behind a `set`
    if not current(ENABLE.name):
        raise UserError("bots are off: set bot_enable 1")
    name, team = (call.arg(5) or call.arg(1)).strip(), call.arg(3).lower()
    check_name(name)
    skill = call.number(2, min(SKILLS), max(SKILLS)) if call.arg(2) else current(SKILL.name)
    if call.arg(4):
        call.number(4)  # a word here is a mistake, such as a name with a space and no quotes
    if team not in ("", *SIDES, Team.FREE):
        raise UserError(f'a bot\'s team is red, blue or free, not "{team[:40]}"')
    if len(list(match.players)) >= current("sv_maxclients"):
        match.system(FillerBots).make_room()
    add_bot(match, round(skill), name, team)


@command(
    f"order {'|'.join(Duty)}|next",
    "Tell your team's bots what to do; roam leaves it to them, and next takes the four in turn.",
    Kind.PLAYER,
)
def order(match: Match, call: Call) -> None:
    caller, word = match.players.caller(call), call.arg(1).lower()
    orders = match.system(BotRunner).orders
    if word == "next":
        duties, last = list(Duty), orders.get(caller.team)
        word = duties[(duties.index(last.duty) + 1) % len(duties) if last else 0]
    if word not in list(Duty):
        raise UserError(f'there is no order "{word[:40]}": there are {", ".join(Duty)}')
    if caller.team not in SIDES:
        raise UserError("only a player on the red or the blue team can give orders")
    team = match.players.on(caller.team)
    if not (bots := [each for each in team if each.is_bot]):
        raise UserError("there are no bots on your team")
    orders[caller.team] = Order(Duty(word), caller, caller.origin)
    for listener in team:
        match.host.send_command(listener.slot, "print", f"{caller.label} orders the bots to {word}")
    for bot in bots:
        answer = match.random.choice(ACKNOWLEDGEMENTS[Duty(word)])
        for listener in team:
            match.host.send_command(listener.slot, "chat", "team", bot.name, answer)


def register(registry: GameRegistry) -> None:
    registry.cvar(ENABLE, MIN_PLAYERS, SKILL)
    registry.command(addbot, order)
    registry.hooks(Characters)
    registry.system(FillerBots)
    registry.system(BotRunner)
