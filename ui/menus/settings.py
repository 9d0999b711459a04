"""The settings menus. Each row sets a cvar that is saved."""

from collections.abc import Sequence

from engine.api import SEATS, Canvas, Rect, theme
from game.shared.names import MAX_NAME
from ui.cvar_rows import CvarRows
from ui.page import Page
from ui.rows import Choice, Row

NOTE = theme.SMALL._replace(colour=theme.TEXT)
NOTE_PITCH = 26  # units
NOTE_LINES = 2


class SettingsMenu(Page):
    title, width = "Settings", 560

    def rows(self) -> list[Row]:
        return [
            self.link("Player", "player", "Name, colour, fighter, aim assist and pad settings."),
            self.link("Controls", "controls", "What each key and button does."),
            self.link("Video", "video", "The window, the size of text, and effects."),
            self.link("Sound", "sound", "The volume, the music, and sound in the background."),
            self.link("Mods", "mods", "New rules, weapons and bots: the examples, and your own."),
        ]


class PlayerMenu(Page):
    title = "Player"

    def rows(self) -> list[Row]:
        cvars, seats = CvarRows(self.ui, self.seat), {seat: str(seat) for seat in SEATS}
        fighter = self.ui.seating.fighter(self.seat)
        return [
            Choice("Seat", seats, self.seat, self._choose, help="Each seat has its own settings."),
            cvars.text("Name", "name", "The name that other players see.", MAX_NAME),
            cvars.colour("The colour of your rail, and of you if there are no teams."),
            self.link("Fighter", "fighter", "What you look like.", fighter.name),
            cvars.switch("Mouse aim", "in_mouse", "Off: keyboard 1 aims the way that it moves."),
            cvars.switch("Aim assist", "cg_aimAssist", "Helps you aim with keys or a stick."),
            cvars.switch("Team overlay", "cg_drawTeamOverlay", "Show your team-mates' health."),
            cvars.slider("Dead zone", "in_deadZone", 0.5, "Raise it if a stick moves by itself."),
            cvars.switch("Rumble", "in_rumble", "The pad shakes when you are hit."),
        ]

    def _choose(self, seat: int) -> None:
        self.seat = seat


class VideoMenu(Page):
    title = "Video"
    _note: Sequence[str] = ()  # the lines that say why there is no OpenGL

    def draw(self, canvas: Canvas) -> None:
        self._note = ()
        self.space_above = 0
        if reason := self.host.why_no_opengl:
            text = f"^3Drawing in software:^7 {reason}."
            self._note = canvas.wrap(text, NOTE, self.width - 2 * theme.PADDING)[:NOTE_LINES]
            self.space_above = (len(self._note) + 0.4) * NOTE_PITCH
        super().draw(canvas)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        for index, line in enumerate(self._note):
            canvas.text(line, (rect.x, rect.y + (index + 0.2) * NOTE_PITCH), NOTE)

    def rows(self) -> list[Row]:
        cvars = CvarRows(self.ui)
        scales = {f"{scale:g}": f"{scale:.0%}" for scale in (0.75, 0.9, 1, 1.1, 1.25, 1.5)}
        effects = {"0": "Low", "1": "Medium", "2": "High", "3": "Ultra"}
        renderers = {"auto": "Automatic", "gl": "OpenGL", "software": "Software"}
        sizes = {"0": "Automatic", "1": "Full", "2": "Half", "3": "A third", "4": "A quarter"}
        detail = "Of the arena, in software. Automatic may also cut effects."
        shortcut = "Alt+Enter also switches this. On a Mac, Option+Return."
        return [
            cvars.switch("Fullscreen", "r_fullscreen", shortcut),
            cvars.switch("Vsync", "r_vsync", "Stops tearing, but adds a little delay."),
            cvars.choice("Renderer", "r_renderer", renderers, "OpenGL needs a graphics card."),
            cvars.choice("Resolution", "r_pixelSize", sizes, detail),
            cvars.slider("Brightness", "r_brightness", 2, "Of the arena's dim places.", least=0.5),
            cvars.choice("UI scale", "ui_scale", scales, "The size of menus and the HUD."),
            cvars.slider("Screen shake", "cg_shake", 1, "How much blasts shake the view."),
            cvars.switch("Flashes", "cg_flashes", "Off: nothing flashes, flickers or blinks."),
            cvars.choice("Effects", "cg_effects", effects, "Fewer run faster. Ultra needs OpenGL."),
            cvars.switch("Frame rate", "cg_drawFPS", "Shown in the top right corner."),
        ]


class SoundMenu(Page):
    title = "Sound"

    def rows(self) -> list[Row]:
        cvars, background = CvarRows(self.ui), {"1": "Silent", "0": "Audible"}
        help = "Whether you hear the game while you use another window."
        return [
            cvars.slider("Volume", "s_volume", 1, "The loudness of all sounds."),
            cvars.slider("Music", "s_musicVolume", 1, "The loudness of the music alone."),
            cvars.choice("In background", "s_muteWhenUnfocused", background, help),
        ]
