"""The front end's cvars: video, sound and input devices."""

from engine.common.console.cvars import SEATS, Cvar, CvarFlag

_F = CvarFlag

# fmt: off
CVARS = (
    Cvar("r_renderer", "auto", _F.ARCHIVE, "video",
         "What draws the picture. auto is gl if there is a graphics card for it.",
         choices=("auto", "gl", "software")),
    Cvar("r_brightness", "1", _F.ARCHIVE, "video",
         "Above 1, the arena's dim places are lighter; below 1, darker.", (0.5, 2.0)),
    Cvar("r_pixelSize", "0", _F.ARCHIVE, "video",
         "In software, 2 draws the arena at half resolution. 0 chooses, to hold the frame rate.",
         (0, 4)),
    Cvar("r_fullscreen", "0", _F.ARCHIVE, "video", "1 fills the display.", (0, 1)),
    Cvar("r_vsync", "0", _F.ARCHIVE, "video", "1 turns vsync on, so that nothing tears.", (0, 1)),
    Cvar("r_norefresh", "0", _F.NONE, "video", "1 draws nothing but screenshots.", (0, 1)),
    Cvar("com_maxfps", "0", _F.ARCHIVE, "video",
         "The limit on frames a second; 0 is the display's refresh rate.", (0, 1000)),
    Cvar("cg_drawFPS", "0", _F.ARCHIVE, "video", "1 shows the frame rate.", (0, 1)),
    Cvar("s_volume", "0.8", _F.ARCHIVE, "sound", "The master volume.", (0.0, 1.0)),
    Cvar("s_musicVolume", "0.7", _F.ARCHIVE, "sound", "The music's volume.", (0.0, 1.0)),
    Cvar("s_muteWhenUnfocused", "1", _F.ARCHIVE, "sound",
         "1 mutes the game while another window has the focus.", (0, 1)),
    Cvar("cl_viewSpan", "", _F.ROM | _F.USERINFO | _F.SEAT, "client",
         "The width and height of the map that this seat's view shows. Bots shoot from within it."),
    Cvar("in_keyboard", "{seat}", _F.SEAT, "input",
         "Which seat's keyboard and mouse binds control this seat; 0 is none.", (0, len(SEATS))),
    Cvar("in_pad", "{seat}", _F.SEAT, "input",
         "The number of this seat's pad; 0 is none.", (0, 64)),
    Cvar("in_mouse", "1", _F.ARCHIVE, "input",
         "1: the player on seat 1's keys aims with the mouse. 0: they aim the way they move.",
         (0, 1)),
    Cvar("in_deadZone", "0.2", _F.ARCHIVE | _F.SEAT, "input",
         "How far a stick may drift before it counts.", (0.0, 0.9)),
    Cvar("in_rumble", "1", _F.ARCHIVE | _F.SEAT, "input", "1 lets the pad rumble.", (0, 1)),
)
# fmt: on
