"""Giving a bot a slot."""

from game.match import Match, Player
from game.shared.names import plain

# fmt: off
NAMES = (
    "Sprocket", "Ferrule", "Tappet", "Grommet", "Dynamo", "Rivet", "Solenoid", "Gimbal",
    "Trunnion", "Pinion", "Cotter", "Klaxon", "Magneto", "Flange", "Toggle", "Vernier",
    "Mandrel", "Shim", "Ballast", "Detent", "Armature", "Spigot", "Bobbin", "Fusebox",
)
# fmt: on


def recruit(match: Match, skill: int, name: str = "", team: str = "", filler: bool = False) -> None:
    """What a bot is goes in its userinfo, which outlasts the map."""
    userinfo = {"name": name or _fresh_name(match), "skill": str(skill), "team": team}
    match.host.add_bot(userinfo | {"filler": str(int(filler))})


def skill_of(bot: Player) -> int:
    return int(bot.client.userinfo["skill"])


def is_filler(player: Player) -> bool:
    return player.client.bot and player.userinfo_flag("filler")


def _fresh_name(match: Match) -> str:
    taken = {plain(each.name) for each in match.players}
    return match.random.choice([name for name in NAMES if plain(name) not in taken] or NAMES)
