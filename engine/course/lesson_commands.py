"""The cvars and commands that only a lesson's scripts have."""

from collections.abc import Callable
from itertools import count

from engine.common.console.commands import Call, command
from engine.common.console.cvars import Cvar, CvarFlag
from engine.common.console.queue import When
from engine.common.errors import UserError
from engine.host.session import Session

MAX_LEG = 600  # steps
OPTIONS = tuple(
    Cvar(f"lesson_option{n}", "", CvarFlag.NONE, "x-ray", "The choice made in a goal's option.")
    for n in (1, 2, 3)
)


class SeatScripts:
    """What those commands have started. Each goes on, across steps, until it is told to stop."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.each_step: dict[tuple[str, int], Callable[[], object]] = {}  # by command and seat
        self.once: list[Callable[[], object]] = []
        session.after_step.append(self._step)
        session.shell.cvars.declare(OPTIONS)
        session.shell.commands.add("engine", (patrol, speedhack, reseed, queue), lambda _: self)

    def _step(self) -> None:
        once, self.once = self.once, []
        for act in (*once, *self.each_step.values()):
            act()


@command("lesson_patrol [STEPS] [BUTTON...]", "Hold each button in turn, for ever; alone, stop.")
def patrol(scripts: SeatScripts, call: Call) -> None:
    inputs = scripts.session.seats.inputs[call.seat]
    buttons = call.args[2:]
    steps = count()
    scripts.each_step.pop(("patrol", call.seat), None)
    if buttons:
        leg = call.integer(1, 1, MAX_LEG)
        scripts.each_step["patrol", call.seat] = lambda: inputs.tapped.add(
            buttons[next(steps) // leg % len(buttons)]
        )


@command("lesson_speedhack 0|1", "Cheat, by making and sending two user commands in each tick.")
def speedhack(scripts: SeatScripts, call: Call) -> None:
    seats = scripts.session.seats
    seat, inputs = seats[call.seat], seats.inputs[call.seat]
    scripts.each_step.pop(("speedhack", call.seat), None)
    if call.integer(1, 0, 1):
        scripts.each_step["speedhack", call.seat] = lambda: seat.send(inputs.read())


@command("lesson_reseed", "Have the seat's link lose and delay the same packets each time.")
def reseed(scripts: SeatScripts, call: Call) -> None:
    connection = scripts.session.seats[call.seat].connection
    connection.up.random.seed("up")
    connection.down.random.seed("down")


@command("lesson_queue now|insert|append TEXT", "Have cgame queue some text, as this step ends.")
def queue(scripts: SeatScripts, call: Call) -> None:
    state = scripts.session.seats[call.seat].state
    when = When.__members__.get(call.args[1].upper())
    if not (state and when):
        raise UserError("it needs now, insert or append, and a seat that is in play")
    scripts.once.append(lambda: state.queue(call.args[2], when))
