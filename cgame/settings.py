"""cgame's cvars. One that only a single file reads is declared in that file instead."""

from typing import NamedTuple

from engine.api import Cvar, CvarFlag, UserError
from game.shared.fighters import FIGHTERS, parse_fighter
from game.shared.names import check_name
from game.shared.teams import PLAYER_COLOURS, parse_colour

_F = CvarFlag
_PERSONAL = _F.ARCHIVE | _F.SEAT


class EffectLevel(NamedTuple):
    """How much is made at one value of cg_effects."""

    particle_share: float  # of the particles that an effect asks for
    shard_spacing: float  # units of a broken pane for each shard


# A row for each value of cg_effects, which takes its range from here.
EFFECT_LEVELS = (
    EffectLevel(particle_share=0.3, shard_spacing=16),
    EffectLevel(particle_share=0.7, shard_spacing=11),
    EffectLevel(particle_share=1, shard_spacing=8),
    EffectLevel(particle_share=1, shard_spacing=8),  # what Ultra adds is the renderer's
)


def _check_colour(value: str) -> None:
    if not parse_colour(value):
        raise UserError(f"color is 1 to 8, #rrggbb, or one of {', '.join(PLAYER_COLOURS)}")


def _check_fighter(value: str) -> None:
    if not parse_fighter(value):
        names = ", ".join(each.key for each in FIGHTERS)
        raise UserError(f"fighter is 1 to {len(FIGHTERS)}, or one of {names}")


# fmt: off
NAME = Cvar(
    "name", "Player {seat}", _PERSONAL | _F.USERINFO, "player",
    "Your name. The server shows its first 20 characters.", on_change=check_name)
COLOUR = Cvar(
    "color", "{seat}", _PERSONAL | _F.USERINFO, "player",
    "Your rail's colour, and without teams your own: 1 to 8, a name or #rrggbb.",
    on_change=_check_colour)
FIGHTER = Cvar(
    "fighter", "{seat}", _PERSONAL | _F.USERINFO, "player",
    "What you look like: a fighter's name, or its number.", on_change=_check_fighter)
AIM_ASSIST = Cvar(
    "cg_aimAssist", "1", _PERSONAL, "player", "1 steadies an aim by keys or stick.", (0, 1))
PREDICT_ITEMS = Cvar(
    "cg_predictItems", "1", _PERSONAL | _F.USERINFO, "prediction",
    "1 shows a pick-up before the server confirms it.", (0, 1))
PREDICT = Cvar(
    "cg_predict", "1", _F.SEAT, "prediction", "1 moves you before the server answers.", (0, 1))
RECONCILE = Cvar(
    "cg_reconcile", "1", _F.SEAT, "prediction",
    "1 corrects your predicted place by the server's; 0 lets the two drift apart.", (0, 1))
PREDICT_SHOTS = Cvar(
    "cg_predictShots", "1", _F.SEAT, "prediction",
    "1 shows your own shots before the server answers.", (0, 1))
EXTRAPOLATE = Cvar(
    "cg_extrapolate", "1", _F.SEAT, "prediction",
    "1 flies projectiles; 0 leaves each where its update put it.", (0, 1))
INTERPOLATE = Cvar(
    "cg_interpolate", "1", _F.SEAT, "prediction",
    "1 moves others smoothly; 0 jumps to each update.", (0, 1))
SHAKE = Cvar("cg_shake", "1", _F.ARCHIVE, "video", "How much blasts shake the view.", (0.0, 1.0))
FLASHES = Cvar(
    "cg_flashes", "1", _F.ARCHIVE, "video",
    "0 turns off all that flashes, flickers or blinks.", (0, 1))
EFFECTS = Cvar(
    "cg_effects", "2", _F.ARCHIVE, "video",
    "0: few particles and no moving lights; 1: lights cast no shadows; 2: they do; "
    "3: with OpenGL, adds bloom, truer shadows and glints on glass.",
    (0, len(EFFECT_LEVELS) - 1))

CVARS = (NAME, COLOUR, FIGHTER, AIM_ASSIST, PREDICT_ITEMS, PREDICT, RECONCILE, PREDICT_SHOTS,
         EXTRAPOLATE, INTERPOLATE, SHAKE, FLASHES, EFFECTS)
# fmt: on
