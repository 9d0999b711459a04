"""What ordinary play shows of the link: a sign while it is made worse, and the lagometer."""

from collections.abc import Mapping, Sequence

from engine.api import SEATS, Canvas, KeyPress, Rect, UiHost, clamp, leading_number, theme
from engine.api.xray.link import CONTROLS, FAULTS
from ui.interface import Overlay
from ui.xray import layout, styles

KEY = "F9"
SIGNED = tuple(each for each in CONTROLS.values() if each.sign)
STYLE = styles.BODY._replace(size=17, colour=styles.AMBER)
SIGN_HEIGHT, MARGIN = 48, 10  # units
SIGN_TOP, GRAPH_TOP = 0.5, 0.6  # shares of the screen's height
SIGN_TOP_IN_DUEL = 0.08  # its camera is still, so the sign would hide a player
MAX_WORDS = 3
WIDTH, HEIGHT, PITCH = 132, 78, 2  # units, of the lagometer
FULL_PING = 0.4  # seconds of ping that fill the lower graph
FULL_SPARE = 3  # buffered ticks that fill the upper graph


def reset_link(host: UiHost) -> None:
    """Put every seat's CONTROLS back to their defaults, and take any faults off the guests."""
    if host.cvars.number("sv_running"):
        host.run("faults", "all", "perfect")
    for seat in SEATS:
        for name in (each.cvar for each in CONTROLS.values() if not each.on_server):
            if host.cvars.read(name, seat) != host.cvars.default(name):
                host.cvars.set(name, host.cvars.default(name), seat)


def name_faults(cvars: Mapping[str, str]) -> list[str]:
    """The sign's words for those of these values that make a link worse."""
    values = ((each, cvars.get(each.cvar, "")) for each in FAULTS if each.sign)
    return [each.sign.format(value) for each, value in values if leading_number(value)]


def _listed(words: Sequence[str]) -> str:
    return ", ".join(words[:MAX_WORDS]) + "…" * (len(words) > MAX_WORDS)


class LinkSign(Overlay):
    """It names the faults that are being simulated, and has a key that clears them."""

    _names_preferences = False  # not until the Link panel may have set them
    _words: Sequence[str] = ()
    _words_for: object = None

    def think(self, seconds: float) -> None:
        self._names_preferences |= self.ui.xray.is_on and self.ui.xray.shows_match

    def text(self) -> str:
        """What is changed at this machine; "" while the sign is not shown."""
        host = self.host
        if not self._shown:
            return ""
        words = self._changed_cvars()
        if guests := host.status.guests_with_faults:
            words = [f"faults for {guests} remote player{'s' * (guests > 1)}", *words]
        return _listed(words)

    def _changed_cvars(self) -> Sequence[str]:
        """The sign's words for them. Reading them all is too slow to do in every frame."""
        cvars, seats = self.host.cvars, self.host.seats()
        if self._words_for != (inputs := (cvars.changes, tuple(seats), self._names_preferences)):
            named = [it for it in SIGNED if self._names_preferences or not it.preference]
            values = ((it, cvars.read(it.cvar, seat)) for seat in seats for it in named)
            changed = {it.sign: value for it, value in values if value != cvars.default(it.cvar)}
            self._words = [sign.format(value) for sign, value in changed.items()]
            self._words_for = inputs
        return self._words

    def hosts_text(self) -> str:
        """What a remote server says that it does to the link."""
        return _listed(name_faults(self.host.status.hosts_faults)) if self._shown else ""

    def key(self, press: KeyPress) -> bool:
        if press.key == KEY and press.down and self._has_key and self.text():
            reset_link(self.host)
            return True
        return False

    def draw(self, canvas: Canvas) -> None:
        status = self.host.status
        if not (status.guests_with_faults or status.hosts_faults or self._changed_cvars()):
            return  # as in nearly every frame
        signs = []
        if text := self.text():
            signs.append(
                (f"Simulated: {text}", f"{KEY if self._has_key else 'netreset'} clears it")
            )
        if text := self.hosts_text():
            signs.append((f"Simulated: {text}", "The host has set this"))
        for index, lines in enumerate(signs):
            sheet = canvas.fitted(*layout.SCREEN)
            width = max(sheet.measure(line, STYLE) for line in lines) + 2 * MARGIN
            share = SIGN_TOP_IN_DUEL if self.ui.xray.viewer.has_duel else SIGN_TOP
            top = sheet.size.y * share + index * (SIGN_HEIGHT + MARGIN)
            box = Rect(MARGIN, top, width, SIGN_HEIGHT)
            sheet.fill(box, theme.INK, 0.75, radius=6)
            for row, line, colour in zip((14, 34), lines, (styles.AMBER, theme.TEXT), strict=True):
                sheet.text(line, (box.x + MARGIN, box.y + row), STYLE._replace(colour=colour))

    @property
    def _shown(self) -> bool:
        xray = self.ui.xray
        return self.ui.in_play and not (xray.is_on or xray.demos.playing)

    @property
    def _has_key(self) -> bool:
        return KEY not in self.host.binds(1)


class LagometerOverlay(Overlay):
    """Two graphs, with a bar for each step.

    The upper shows the ticks of snapshots that the client has buffered, and hangs below its line
    when they are late. The lower shows ping, with a tall red bar for a lost packet.
    """

    def draw(self, canvas: Canvas) -> None:
        wanted = self.host.cvars.number("cg_lagometer") and not self.ui.xray.is_on
        if not (wanted and (samples := self.ui.xray.recent.lag())):
            return
        canvas = canvas.fitted(*layout.SCREEN)
        box = Rect(canvas.size.x - WIDTH - MARGIN, canvas.size.y * GRAPH_TOP, WIDTH, HEIGHT)
        canvas.fill(box, theme.INK, 0.75, radius=6)
        inner = box.inset(6)
        middle, shown = inner.y + 30, samples[-int(inner.width / PITCH) :]
        for index, sample in enumerate(shown):
            ping, spare, lost = sample.ping, sample.newest - sample.interpolated, sample.missed
            x, rise = inner.x + index * PITCH, 9 * clamp(spare / FULL_SPARE, -1, 1)
            colour = styles.CLIENT_COLOUR if rise >= 0 else styles.AMBER
            canvas.fill(Rect(x, middle - max(rise, 0), PITCH, abs(rise) + 2), colour)
            height = 24 if lost else 1 + 16 * min(1, ping / FULL_PING)
            colour = styles.LOST if lost else theme.TEXT
            canvas.fill(Rect(x, inner.bottom - height, PITCH, height), colour)
        text = f"{shown[-1].ping * 1000:.0f} ms, {sum(each.missed for each in shown)} lost"
        theme.fit(canvas, text, (inner.x, inner.y + 8), styles.BODY._replace(size=17), inner.width)
