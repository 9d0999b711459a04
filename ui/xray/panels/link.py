"""The Link panel. One page makes the link worse; the other sets how the netcode copes with that."""

from functools import partial

from engine.api import FIRST_GUEST, Canvas, Rect, SegmentFilter, SegmentKind, theme
from engine.api.xray.link import CONTROLS, FAULTS, NETCODE, PEER_NETCODE, Control
from game.shared.rocket import ROCKET
from ui.xray import layout, styles
from ui.xray.link_status import reset_link
from ui.xray.state import XrayState

ROWS, SIDE, LABEL, FIGURE = 4, 104, 86, 74  # a count, then units
TEXT = styles.BODY._replace(size=20)
KEYS = ("^5[ ]^7 choose", "^5- =^7 change")
PAGES = {"Faults": FAULTS, "Netcode": NETCODE}  # each has room for 3 columns of ROWS
DROPS = {  # each button loses the next packet to the client that holds such a segment
    "Drop a rocket update": SegmentFilter(SegmentKind.UPDATE, ROCKET.name),
    "Drop a removal": SegmentFilter(SegmentKind.REMOVAL),
    "Drop a reliable command": SegmentFilter(SegmentKind.RELIABLE),
}


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    body, side = layout.cut_right(rect, rect.width - SIDE - 12, gap=12)
    cells = (cell for each in layout.columns(body, 3, 20) for cell in layout.rows(each, ROWS, 6))
    page = FAULTS if state.shows_guest else PAGES[state.link_page]  # a guest's netcode is theirs
    for control in PEER_NETCODE if page is NETCODE and state.in_duel else page:
        draw_control(canvas, next(cells), control, state)
    if page is FAULTS:
        _draw_profile(next(cells), state)
        armed = state.probe.armed_drops(state.seat)
        for label, segments in () if state.in_duel else DROPS.items():
            toggle = partial(armed.symmetric_difference_update, {segments})
            state.widgets.button(next(cells), label, toggle, lit=segments in armed)
    if not state.probe.live:
        canvas.fill(body.inset(-4), theme.STEEL, 0.5)
        words = "As it was then"
        styles.tag(canvas, words, styles.tag_rect(canvas, words, body.centre), theme.TEXT)
    *pages, hint, reset = layout.rows(side, ROWS, 6)
    if state.shows_guest:
        state.widgets.button(pages[0], "Set for all", partial(_set_for_all, state))
        state.widgets.button(pages[1], "Reset all", partial(_set_faults, state, "all", "perfect"))
    else:
        for box, name in zip(pages, PAGES, strict=True):
            show = partial(setattr, state, "link_page", name)
            state.widgets.button(box, name, show, lit=name == state.link_page)
    for box, text in zip(layout.rows(hint, len(KEYS), 0), KEYS, strict=True):
        canvas.text(text, box.centre, theme.centred(styles.BODY._replace(size=16)))
    state.widgets.button(reset, "Reset", partial(_reset, state))


def draw_control(canvas: Canvas, row: Rect, control: Control, state: XrayState) -> None:
    value, choose = state.cvar(control.cvar), partial(_set, state, control)
    if slider := control.slider:
        theme.fit(canvas, control.label, (row.x + 4, row.centre.y), TEXT, LABEL)
        track = Rect(row.x + LABEL, row.y, row.width - LABEL - FIGURE, row.height)
        state.widgets.slider(track, slider, value, choose)
        figure = slider.form.format(value) if value or not slider.zero else slider.zero
        theme.fit(canvas, figure, (row.right, row.centre.y), theme.right(styles.STRONG), FIGURE)
    elif control.choices:
        chosen = state.probe.cvar(control.cvar, state.seat).lower()
        state.widgets.choice(row, control.label, control.choices, chosen, choose)
    else:
        state.widgets.switch(row, control.label, bool(value), choose)


def _draw_profile(row: Rect, state: XrayState) -> None:
    def choose(name: str) -> None:
        if state.shows_guest:
            _set_faults(state, _slot(state), name)
        elif state.probe.live:
            state.host.run("netprofile", name, seat=state.seat)

    profiles = state.xray.viewer.link_profiles
    same = (
        name
        for name, cvars in profiles.items()
        if all(state.cvar(cvar) == value for cvar, value in cvars.items())
    )
    state.widgets.choice(row, "Profile", list(profiles), next(same, "custom"), choose)


def _set(state: XrayState, control: Control, value: float | str) -> None:
    text = value if isinstance(value, str) else f"{value:g}"
    if lesson := state.xray.course.lesson:
        lesson.set_cvar(control.cvar, text)
    elif state.shows_guest:
        _set_faults(state, _slot(state), control.cvar, text)
    elif state.probe.live and not (control.on_server and state.probe.remote):
        state.host.cvars.set(control.cvar, text, state.seat)


def _slot(state: XrayState) -> str:
    return str(state.seat - FIRST_GUEST)


def _set_faults(state: XrayState, player: str, *settings: str) -> None:
    if state.probe.live:
        state.host.run("faults", player, *settings)


def _set_for_all(state: XrayState) -> None:
    """Give every guest the faults of the one who is shown."""
    pairs = ((each.cvar, state.probe.cvar(each.cvar, state.seat)) for each in FAULTS)
    _set_faults(state, "all", *(word for pair in pairs for word in pair))


def _reset(state: XrayState) -> None:
    if state.shows_guest:
        _set_faults(state, _slot(state), "perfect")
        return
    if state.probe.live:
        reset_link(state.host)
    for control in CONTROLS.values():
        if control.on_server:
            _set(state, control, state.host.cvars.default(control.cvar))
