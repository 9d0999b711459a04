"""The commands that work X-ray's screen, so that a script can set up a figure."""

from engine.api import TICK, Call, Override, SegmentFilter, SegmentKind, UserError, command
from engine.api.xray.history import TimeSpan
from engine.api.xray.lessons import OVERLAYS
from ui.interface import Interface
from ui.xray import causes
from ui.xray.link_status import reset_link
from ui.xray.overlay import XrayOverlay
from ui.xray.panels import PANELS
from ui.xray.panels.traffic import FILTERS
from ui.xray.state import XrayState

MAX_NUMBER = 999  # of a lesson's step
WATCHABLE = {"xray": "1", "net_ping": "300", "snaps": "20"}
MAX_STEPS = 3600


def _state(ui: Interface) -> XrayState:
    if not (screen := ui.overlay(XrayOverlay).current_screen()):
        raise UserError("X-ray is off: switch it on with xray 1")
    return screen.state


def _time(state: XrayState, call: Call, index: int) -> float:
    """A moment: seconds after the history's start or, with a minus sign, before its end."""
    (start, end), seconds = state.probe.span, call.number(index)
    if abs(seconds) > end - start + TICK:
        raise UserError(f"the history is only {end - start:.2f} s long")
    return (end if call.args[index].startswith("-") else start) + seconds


@command(
    "lesson [NUMBER|NAME] [STEP]",
    "Play a lesson, by its number or its name, from its start or a step; alone, list them.",
)
def lesson(ui: Interface, call: Call) -> None:
    course = ui.xray.course
    if not call.arg(1):
        listed = course.listings()
        call.reply("\n".join(f"{each.number}  {each.title}  ({each.name})" for each in listed))
        return
    step = call.integer(2, 1, MAX_NUMBER) if call.arg(2) else None
    course.start(call.args[1], step)
    ui.close_all()


@command("xray_start", "Open X-ray, on a link slow enough to watch, until the server stops.")
def start(ui: Interface, call: Call) -> None:
    ui.host.cvars.override(Override.MATCH, WATCHABLE)


@command(
    "xray_seek SECONDS|tick|live [TICK]",
    "Pause X-ray at seconds from its history's start, or its end if negative, or at a tick.",
)
def seek(ui: Interface, call: Call) -> None:
    state = _state(ui)
    if state.in_demo:
        raise UserError("a demo has demoseek for that")
    if call.args[1].lower() == "live":
        state.timeline.go_live()
    elif call.args[1].lower() != "tick":
        state.timeline.seek(_time(state, call, 1))
    elif (time := state.probe.time_of(call.integer(2, 0, 1 << 40))) is not None:
        state.timeline.seek(time)
    else:
        raise UserError(f"the history does not hold tick {call.args[2]}")


@command("xray_step [COUNT]", "Pause X-ray, and go on by some ticks, or back if COUNT is negative.")
def step(ui: Interface, call: Call) -> None:
    _state(ui).timeline.step(call.integer(1, -MAX_STEPS, MAX_STEPS) if call.arg(1) else 1)


@command("xray_speed SPEED", "Play X-ray's match or history at 0.01 to 1 times speed; 0 pauses.")
def speed(ui: Interface, call: Call) -> None:
    timeline = _state(ui).timeline
    rate = call.number(1, 0, 1)
    timeline.pause(not rate)
    if rate:
        timeline.rate = max(rate, 0.01)


@command(
    "xray_span [FROM] [TO]", "Choose the part to export, as xray_seek counts; alone, clear it."
)
def span(ui: Interface, call: Call) -> None:
    state = _state(ui)
    if not call.arg(1):
        state.probe.selection = None
        return
    ends = _time(state, call, 1), _time(state, call, 2) if call.arg(2) else state.probe.now
    state.probe.selection = TimeSpan(*sorted(ends))


@command(f"xray_panel {'|'.join(PANELS)}|none", "Show one of X-ray's panels.")
def panel(ui: Interface, call: Call) -> None:
    if (name := call.args[1].lower()) not in (*PANELS, "none"):
        raise UserError(f"the panels are {', '.join(PANELS)} and none")
    _state(ui).show_panel(name if name in PANELS else "")


@command("xray_overlays [NAME...]", f"Draw these overlays and no others: {', '.join(OVERLAYS)}.")
def overlays(ui: Interface, call: Call) -> None:
    if not (names := {*call.rest(1).lower().split()}) <= {*OVERLAYS}:
        raise UserError(f"the overlays are {', '.join(OVERLAYS)}")
    _state(ui).overlays = names


@command("xray_seat SEAT|NAME...", "Show a seat in X-ray, or a remote player's link.")
def seat(ui: Interface, call: Call) -> None:
    state, wanted = _state(ui), call.rest(1).casefold()
    links = state.probe.links()
    found = [each for each in state.links() if str(each) == wanted]
    found = found or [each.who for each in links if each.name.casefold() == wanted]
    if not found:
        who = f"seat {wanted[:8]}" if wanted.isdecimal() else f'"{call.rest(1)[:40]}"'
        raise UserError(f"{who} is not in the match")
    state.show_seat(found[0])


@command("xray_shot [NUMBER]", "Go to a shot's verdict: 1 is the first, and -1 or none the last.")
def shot(ui: Interface, call: Call) -> None:
    state = _state(ui)
    if not (shots := state.listed_shots()):
        raise UserError("the history holds no shot by or at this seat")
    number = call.integer(1, -len(shots), len(shots)) if call.arg(1) else -1
    state.select_shot(shots[number - (number > 0)])


@command(
    "xray_compare [LEFT] [RIGHT]",
    'Run two clients side by side, each with cvars such as "net_model full"; alone, stop.',
)
def compare(ui: Interface, call: Call) -> None:
    state = _state(ui)
    state.timeline.compare(state.seat, (call.arg(1), call.arg(2)) if call.args[1:] else ())
    state.show_panel("compare")


@command("netreset", "Make every seat's link perfect, and undo the Link panel's other settings.")
def netreset(ui: Interface, call: Call) -> None:
    reset_link(ui.host)


@command(
    "xray_select WHAT [NAME...]",
    "Select an entity by its number, an effect on show, or a packet, as in removal rocket.",
)
def select(ui: Interface, call: Call) -> None:
    state, what = _state(ui), call.rest(1).lower()
    kind, _, name = what.partition(" ")
    if what.isdecimal():
        state.select_entity(call.integer(1, 1, 0xFFFF))
    elif kind in list(SegmentKind):
        wanted = SegmentFilter(SegmentKind(kind), name)
        if not (found := causes.newest(state.probe, state.seat, wanted)):
            raise UserError(f"no packet has held {what}")
        state.select_packet(*found)
    elif effects := [it for it in state.clickable_effects(state.seat) if it.name == what]:
        state.select_cause(effects[-1])
    else:
        raise UserError(f'"{what[:40]}" is no effect on show, and none of {", ".join(SegmentKind)}')


@command("xray_filter [WORD...]", "List only some packets: up or down, a fate, and a kind.")
def filter_(ui: Interface, call: Call) -> None:
    state, chosen = _state(ui), dict[str, str]()
    for word in call.rest(1).lower().split():
        if not (name := next((name for name in FILTERS if word in FILTERS[name]), None)):
            words = (each for options in FILTERS.values() for each in options[1:])
            raise UserError(f"the filters are {', '.join(words)}")
        chosen[name] = word
    state.filters = chosen
    state.show_panel("list")


@command("capture [NAME]", "Save the last minute as captures/NAME.capture; with no name, numbered.")
def capture(ui: Interface, call: Call) -> None:
    ui.xray.captures.save(call.arg(1))


@command("playcapture CAPTURE...", "Open a capture in X-ray, by its name or by its path.")
def playcapture(ui: Interface, call: Call) -> None:
    ui.xray.captures.open(call.rest(1), not call.source.remote, opened=ui.close_all)


@command("stopcapture", "Close the capture that is open.")
def stopcapture(ui: Interface, call: Call) -> None:
    if ui.xray.captures.shown:
        ui.xray.viewer.close()


@command(
    "export FILE",
    "Write X-ray's history as .html, .csv, .pcap, .svg or .gif, or a .lua for Wireshark.",
)
def export(ui: Interface, call: Call) -> None:
    overlay = ui.overlay(XrayOverlay)
    screen = overlay.current_screen()
    shown = screen.state.seat if screen and not call.seated else call.seat
    ui.xray.captures.export(call.args[1], shown, overlay.copy_of_screen)


@command("stopexport", "Cancel any capture or export that is being written or opened.")
def stopexport(ui: Interface, call: Call) -> None:
    ui.xray.jobs.cancel()


SHOWING = (lesson, start, seek, step, speed, panel, overlays, seat, shot, select, filter_)
FILES = (export, capture, playcapture, stopcapture, stopexport)
COMMANDS = (*SHOWING, compare, netreset, span, *FILES)
