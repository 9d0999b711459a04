"""All that game, cgame and ui may import from the engine.

game.py, cgame.py and ui.py are the three contracts: read those first. Everything else here is a
type or a pure function that the contracts use. cgame and ui also import theme.py, to draw with.
"""

# Each name is here to be exported.
# ruff: noqa: F401
# mypy: implicit-reexport

from engine.api.canvas import Align, Canvas, Font, Sheet, TextStyle
from engine.api.cgame import (
    PEERS,
    CameraOverride,
    Cgame,
    CgameHost,
    CgameModule,
    Controls,
    DrawnEntity,
    PeerStatus,
    PredictionReport,
    SegmentFilter,
    SegmentKind,
    ShownEffect,
)
from engine.api.game import Client, Entities, Entity, Game, GameHost, GameModule
from engine.api.media import Media, Sound, Track
from engine.api.modules import Modules
from engine.api.registry import Registry
from engine.api.scene import (
    WHITE,
    Beam,
    Burst,
    Image,
    Light,
    Particles,
    Scene,
    Sprite,
    StillSprite,
    ThrownParticle,
)
from engine.api.ui import (
    ConnectionPhase,
    ConnectionStatus,
    DownloadProgress,
    KeyPress,
    ModListing,
    PadState,
    ServerListing,
    Ui,
    UiHost,
    UiModule,
)
from engine.common.clock import TICK, TICK_RATE, ticks
from engine.common.codec import (
    MAX_SPEED,
    Angle,
    Byte,
    Bytes,
    Coord,
    FiveBits,
    Long,
    Packed,
    Point,
    Short,
    String,
    ThreeBits,
    Tick,
    Velocity,
    Word,
    snap,
    unwrap,
)
from engine.common.collision import Collision, Hit
from engine.common.configstrings import (
    CS_MESSAGE,
    CS_MOTD,
    CS_NUMBERS,
    CS_SERVERINFO,
    CS_SYSTEMINFO,
    MAX_CLIENTS,
    decode_info,
    encode_info,
)
from engine.common.console.commands import Call, Command, Kind, command
from engine.common.console.copies import CvarCopy, Cvars
from engine.common.console.cvars import SEATS, Cvar, CvarFlag, Override
from engine.common.console.language import leading_number
from engine.common.console.queue import When
from engine.common.errors import Table, UserError, WrongResultError, mod_line
from engine.common.files import describe, replacing
from engine.common.geometry import XY, ZERO, Rect, Vec, clamp, heading, turn
from engine.common.line_editor import LineEditor
from engine.common.maps.level import TILE, Colour, Level, MapError, MapObject
from engine.common.mod_numbers import AUTO, told_numbers
from engine.common.schema import EntityType, EventType, Nothing, Reason, Stat, Tuning
from engine.common.taps import FIRST_GUEST, SERVER, ShotFired, ShotTarget, ShotTraced
from engine.common.text import closed, one_line, uncoloured
from engine.common.usercmd import ALT, ATTACK, DASH, FULL_TILT, SHOWN_AHEAD, USE, UserCommand
from engine.common.visibility import VIEW_LEAD, VIEW_SPAN, fits_one_screen, view_span
from engine.common.world import World
