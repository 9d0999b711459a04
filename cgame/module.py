"""The cgame module, which main.py hands to the engine. `load` lists all that it contains."""

from collections.abc import Callable, Sequence
from random import Random

from cgame import classic, command_builder, settings
from cgame.client_game import ClientGame
from cgame.duel.peer_game import BUILD, PeerGame
from cgame.effects.cues import Parries
from cgame.effects.debris import Debris
from cgame.effects.explosion import Scorches
from cgame.effects.particles import ParticleSystem
from cgame.effects.ring import TrainingRing
from cgame.effects.scenery import PadsAndBases, Soundtrack
from cgame.entities import (
    bodies,
    corpse,
    door,
    flag,
    grenade,
    item,
    nail,
    pane,
    player,
    rail,
    rocket,
)
from cgame.hud import (
    aiming,
    callouts,
    centre_print,
    countdown,
    flags,
    flashes,
    gauges,
    kill_feed,
    messages,
    notices,
    score_bar,
    scoreboard,
    speech,
    team_overlay,
)
from cgame.modes import king_of_the_hill, last_one_standing, survival
from cgame.multiseat import nameplate, seat_marker
from cgame.registry import CgameRegistry
from cgame.view import View
from engine.api import CgameHost, Cvars, Media, World
from game.shared.catalogue import Catalogue
from game.shared.stats import STATS

ENTITIES = player, rocket, nail, grenade, rail, item, flag, bodies, corpse, pane, door
MODES = king_of_the_hill, last_one_standing  # those with a half of their own here

# These two are in drawing order.
EFFECTS = Scorches, PadsAndBases, TrainingRing, Debris, ParticleSystem, Soundtrack, Parries
HUD = (
    # Over the arena:
    *(flashes.DamageIndicator, flashes.BonusFlash, aiming.NameTags, seat_marker.SeatMarker),
    *(gauges.DashMeter, flags.FlagArrows, speech.SpeechBubble, callouts.Callouts),
    # Along the top and bottom:
    *(gauges.Vitals, gauges.WeaponBar, score_bar.ScoreBar, flags.FlagIcons, nameplate.Nameplate),
    # Lists:
    *(kill_feed.KillFeed, kill_feed.FragNotice, team_overlay.TeamOverlay),
    *(notices.Standings, notices.RunningVote, messages.MessageArea),
    # In the middle:
    *(notices.PlayerStatus, flags.CarrierNotice, countdown.Countdown),
    *(centre_print.CentrePrint, centre_print.PrivateCentrePrint, aiming.Crosshair),
    *(scoreboard.Scoreboard, notices.ConnectionWarning),
)
SERVER_COMMANDS: dict[str, Callable[[View, Sequence[str]], None]] = {
    "cp": lambda view, args: view.part(centre_print.CentrePrint).show(args),
    "print": lambda view, args: view.part(messages.MessageArea).print(args),
    "chat": speech.on_chat,
    "obituary": lambda view, args: view.part(kill_feed.KillFeed).add(args),
    "pings": lambda view, args: view.part(scoreboard.Scoreboard).read_pings(args),
    "teaminfo": lambda view, args: view.part(team_overlay.TeamOverlay).read(args),
    "flag": flags.on_flag_command,
}


class Module:
    """The engine calls `start` for each seat, on each map. All of those share the registry."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.registry = CgameRegistry(catalogue)

    def start(self, host: CgameHost) -> ClientGame:
        return ClientGame(host, self.registry)

    def start_duel(
        self, world: World, player: int, cvars: Cvars, media: Media, random: Random
    ) -> PeerGame:
        return PeerGame(world, player, cvars, media, random)


def load(catalogue: Catalogue) -> Module:
    """`catalogue` is game's list of modes and mutators."""
    module = Module(catalogue)
    registry = module.registry
    registry.cvar(*settings.CVARS, score_bar.GAME_CLOCK, team_overlay.DRAW, team_overlay.WANTED)
    registry.command(flashes.bf, scoreboard.show_scores, scoreboard.hide_scores)
    for name, handle in SERVER_COMMANDS.items():
        registry.server_command(name, handle)
    for stat in STATS:
        registry.stat(stat)
    for effect in EFFECTS:
        registry.part(effect)
    for file in (command_builder, *ENTITIES, *MODES):
        file.register(registry)
    for element in HUD:
        registry.part(element)
    survival.register(registry)  # last, as its cards go over the HUD
    classic.register(registry)
    registry.cvar(BUILD)
    return module
