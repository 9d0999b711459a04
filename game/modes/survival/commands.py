"""How a player learns what is on offer and takes it, and two cheats for trying things out."""

from engine.api import Call, Kind, UserError, command
from game.mod import GameRegistry, Match, Mode, Player
from game.modes.survival.run import Survival
from game.shared.modes.survival import OFFERS


def _survival(match: Match, call: Call) -> Survival:
    if not isinstance(mode := match.system(Mode), Survival):
        raise UserError(f"{call.args[0]} is for survival")
    return mode


def _on_offer(player: Player) -> str:
    mode = player.avatar and player.avatar.match.system(Mode)
    return " ".join(mode.offers.open.get(player, ())) if isinstance(mode, Survival) else ""


@command("upgrade N", "In survival, take the Nth of the upgrades on offer.", Kind.PLAYER)
def upgrade(match: Match, call: Call) -> None:
    player, mode = match.players.caller(call), match.system(Mode)
    if isinstance(mode, Survival) and (names := mode.offers.open.get(player)):
        mode.choose(player, names[call.integer(1, 1, len(names)) - 1])
    else:
        call.reply("no upgrade is on offer")


@command("giveupgrade NAME", "In survival, get an upgrade.", Kind.PLAYER, cheat=True)
def giveupgrade(match: Match, call: Call) -> None:
    _survival(match, call).offers.give(match.players.caller(call), call.args[1].lower())


@command("setwave N", "In survival, go to a wave.", Kind.SERVER, cheat=True)
def setwave(match: Match, call: Call) -> None:
    _survival(match, call).skip_to(call.integer(1, 1, 999))


def register(registry: GameRegistry) -> None:
    registry.stat(OFFERS, _on_offer)
    registry.command(upgrade, giveupgrade, setwave)
